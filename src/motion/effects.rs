//! The samples of each kind of effect, and how a card that was not sampled borrows from one that was.

use serde::{Deserialize, Serialize};

use super::track::{Pose, Track};
use crate::connector::{WAVE_START_MS, WAVE_SWEEP_MS};

/// In cards. Every card of an Expert board is within this of every other.
const REACH: i32 = 30;

/// A value for each place around a card, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Around<T>(Vec<T>);

impl<T: Copy + Default> Around<T> {
    pub fn sample(mut at: impl FnMut(i32, i32) -> T) -> Self {
        let places = (-REACH..=REACH).flat_map(|down| (-REACH..=REACH).map(move |across| (down, across)));
        Self(places.map(|(down, across)| at(down, across)).collect())
    }

    /// A place that is out of reach gets the last value in its direction, and how many times as far away it is.
    fn at(&self, down: i32, across: i32) -> (T, f32) {
        let times = (down.unsigned_abs().max(across.unsigned_abs()) as f32 / REACH as f32).max(1.0);
        let [row, col] = [down, across].map(|cards| (cards as f32 / times).round() as i32 + REACH);
        (self.0.get((row * (2 * REACH + 1) + col) as usize).copied().unwrap_or_default(), times)
    }
}

/// What a flip is told about its card, apart from the times.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FlipParameters {
    pub clicked: bool,
    pub way: f32,
    pub force: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flip(pub Vec<(FlipParameters, Track)>);

impl Flip {
    pub fn pose(&self, push: FlipParameters, progress: f32) -> Pose {
        let distance = |other: &FlipParameters| {
            let unlike = f32::from(u8::from(other.clicked != push.clicked)) + (other.way - push.way).abs();
            100.0 * unlike + (other.force - push.force).abs()
        };
        let nearest = self.0.iter().min_by(|one, other| distance(&one.0).total_cmp(&distance(&other.0)));
        nearest.map_or_else(Pose::default, |(_, track)| track.at(progress))
    }
}

/// For each card: its wait in milliseconds at each of [`Wave::COLUMN_TIMES`], its flip's share of the theme's
/// flip-time, its way and its force.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wave {
    pub usual: Around<[f32; 5]>,
    pub losing: Around<[f32; 5]>,
}

pub struct Turn {
    pub wait_ms: f32,
    pub share_of_flip_time: f32,
    pub push: FlipParameters,
}

impl Wave {
    /// The connector's shortest and longest durations. What a card gets depends on the width of its board.
    pub const COLUMN_TIMES: [f32; 2] = [WAVE_START_MS as f32, (WAVE_START_MS + WAVE_SWEEP_MS) as f32];

    pub fn turn(&self, down: i32, across: i32, column_time: f32, is_lost: bool) -> Turn {
        let ([early, late, share, way, force], times) =
            if is_lost { &self.losing } else { &self.usual }.at(down, across);
        let [first, last] = Self::COLUMN_TIMES;
        let wait = early * times + (late - early) * (column_time - first) / (last - first);
        Turn {
            // However a file was made, its cards have to turn in the end.
            wait_ms: wait.clamp(0.0, 20_000.0),
            share_of_flip_time: share.clamp(0.0, 10.0),
            push: FlipParameters { clicked: (down, across) == (0, 0), way, force },
        }
    }
}

/// The track of each card of a view, row by row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealtView {
    pub rows: u8,
    pub cols: u8,
    pub cards: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal(pub Vec<DealtView>);

impl Deal {
    /// As rows and columns: the three levels, and what fits the usual panels.
    pub const VIEWS: [[u8; 2]; 6] = [[9, 9], [16, 16], [16, 30], [5, 8], [8, 6], [9, 17]];

    /// `card` counts from the corner of the `view`, and both are a row and a column. The nearest view that was sampled is
    /// stretched over this one.
    pub fn pose(&self, view: [i32; 2], card: [i32; 2], progress: f32) -> Pose {
        let stretch = |dealt: &DealtView| {
            [view[0] as f32 / f32::from(dealt.rows), view[1] as f32 / f32::from(dealt.cols)]
        };
        let misfit = |dealt: &&DealtView| stretch(dealt).map(|times| times.max(1.0 / times)).iter().product();
        let nearest = self.0.iter().min_by(|one, other| f32::total_cmp(&misfit(one), &misfit(other)));
        let Some(dealt) = nearest else { return Pose::default() };
        let times = stretch(dealt);
        let [row, col] = [0, 1].map(|way| usize::from(((card[way] as f32 + 0.5) / times[way]) as u8));
        let track = dealt.cards.get(row * usize::from(dealt.cols) + col);
        let mut pose = track.map_or_else(Pose::default, |track| track.at(progress));
        (pose[0], pose[1]) = (pose[0] * times[1], pose[1] * times[0]);
        pose
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Celebration {
    pub milliseconds: u16,
    /// In cards.
    pub width: f32,
    pub distances: Around<f32>,
    pub card: Track,
    pub flag: Track,
}

impl Celebration {
    pub fn distance(&self, down: i32, across: i32) -> f32 {
        let (distance, times) = self.distances.at(down, across);
        distance * times
    }
}
