//! One moment of an animation, which the designer's scrubber holds on the board.

use slint::{ComponentHandle, Model};

use super::flips::Progress;
use crate::connector::column_time;
use crate::window::markup::{AppWindow, CardData, FlipBook, OperateConnector, Table, Turning, WavePlace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    /// Every card that is face up turns at once.
    Flip,
    /// They turn as if the last move had turned them all.
    Wave,
    Deal,
    Celebration,
}

pub struct Still {
    pub animation: Animation,
    pub progress: f32,
    /// Of the wave, in milliseconds.
    length: i64,
}

impl Still {
    pub fn new(window: &AppWindow, animation: Animation, progress: f32) -> Self {
        let cards = window.global::<Table>().get_cards();
        let turnings =
            cards.iter().filter(|card| card.face_up).map(|card| turning(window, card.row, card.col));
        Self {
            animation,
            progress,
            length: turnings.map(|turning| turning.wait + turning.time).max().unwrap_or(0),
        }
    }

    /// How far the flip of the card at that place has got. It is below 0 while the card waits.
    pub fn progress_of(&self, window: &AppWindow, row: i32, col: i32) -> f32 {
        let Turning { wait, time, .. } = turning(window, row, col);
        (self.progress * self.length as f32 - wait as f32) / time.max(1) as f32
    }

    pub(super) fn flip_of(&self, window: &AppWindow, card: &CardData) -> Progress {
        let progress = match self.animation {
            Animation::Flip if card.face_up => self.progress,
            Animation::Wave if card.face_up => self.progress_of(window, card.row, card.col),
            animation => return Progress::Lying { face_up: card.face_up && animation != Animation::Deal },
        };
        if progress <= 0.0 || progress >= 1.0 {
            return Progress::Lying { face_up: progress > 0.0 };
        }
        let pose = window.global::<FlipBook>().invoke_flip(progress, turning(window, card.row, card.col));
        Progress::Turning(progress, pose)
    }
}

fn turning(window: &AppWindow, row: i32, col: i32) -> Turning {
    let (last, cols) =
        (window.global::<Table>().get_last_move(), window.global::<OperateConnector>().get_setup().cols);
    let (down, across) = (row - last.row, col - last.col);
    let column_time = column_time(across.unsigned_abs() as usize, cols.max(1) as usize).into();
    window.global::<FlipBook>().invoke_turning(WavePlace { down, across, column_time, lost: last.lost })
}
