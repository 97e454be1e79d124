//! The cards that are turning, and the poses that the markup has given for their flips.

use std::collections::BTreeMap;

use crate::platform::slint_private;
use crate::window::markup::{CardData, FlipBook, Pose, Turning};

/// A flip has a pose for each stretch of this many milliseconds, which is shorter than a frame at 60 Hz.
const STEP_MS: i64 = 10;

pub enum Progress {
    Lying {
        face_up: bool,
    },
    /// From 0 to 1.
    Turning(f32, Pose),
}

#[derive(Default)]
pub struct Flips {
    /// By row and column, each with the time at which its wait ends.
    under_way: BTreeMap<(i32, i32), (i64, Turning)>,
    /// By all of a turning but its wait, and then by the step.
    poses: BTreeMap<(i64, bool, u32, u32, i64), Pose>,
    now: i64,
}

impl Flips {
    pub fn start(&mut self, row: i32, col: i32, turning: Turning) {
        self.under_way.insert((row, col), (milliseconds().saturating_add(turning.wait), turning));
    }

    pub fn any(&self) -> bool {
        !self.under_way.is_empty()
    }

    pub fn forget_poses(&mut self) {
        self.poses.clear();
    }

    /// Reads the clock, and ends the flips whose time is over.
    pub fn begin_frame(&mut self) {
        self.now = milliseconds();
        self.under_way.retain(|_, (start, turning)| self.now < start.saturating_add(turning.time));
        if !self.any() {
            self.forget_poses();
        }
    }

    pub fn progress(&mut self, markup: &FlipBook, card: &CardData) -> Progress {
        let Some((start, turning)) = self.under_way.get(&(card.row, card.col)).filter(|_| card.face_up)
        else {
            return Progress::Lying { face_up: card.face_up };
        };
        if self.now <= *start {
            return Progress::Lying { face_up: false };
        }
        let step = (self.now - start + STEP_MS / 2) / STEP_MS;
        let progress = ((step * STEP_MS) as f32 / turning.time as f32).min(1.0);
        let key = (turning.time, turning.clicked, turning.way.to_bits(), turning.force.to_bits(), step);
        let pose = self.poses.entry(key).or_insert_with(|| markup.invoke_flip(progress, turning.clone()));
        Progress::Turning(progress, pose.clone())
    }
}

fn milliseconds() -> i64 {
    slint_private::now().as_millis() as i64
}
