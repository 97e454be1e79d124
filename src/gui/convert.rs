//! The backend's values as the markup's enums and structs.

use super::markup::{
    AnimationSpeed, CardMark, DealKind, GameKind, GameSetup, GameState, GameSummary, HintAdvice, HintReason,
    LanguageChoice, LevelKind, MouseButton, Refusal, RefusedProperty, SnakeState, TilesState, Way,
};
use crate::OperateConnector;
use crate::companions::Direction;
use crate::companions::snake::Stage as SnakeStage;
use crate::companions::twenty48::Stage as Twenty48Stage;
use crate::mines::{Button, Deal, Game, Layout, Level, MAX_SIDE, Mark, Setup, SetupError, Status};
use crate::solver::{Advice, Reason};
use crate::store::{GameChoice, Language, Speed};

/// What the markup gets for a face-down card, and for a move that turns nothing over.
pub const NO_VALUE: i32 = -2;

pub fn state(game: &Game) -> GameState {
    match game.status() {
        Status::Playing if game.started() => GameState::Playing,
        Status::Playing => GameState::Ready,
        Status::Won => GameState::Won,
        Status::Lost => GameState::Lost,
    }
}

/// Empty until the game ends, since the 3BV tells something about the hidden layout.
pub fn summary(connector: &OperateConnector) -> GameSummary {
    let game = connector.game();
    if game.status() == Status::Playing {
        return GameSummary::default();
    }
    // Whole milliseconds, as in the record, so that the two round alike.
    let seconds = connector.elapsed().as_millis() as f32 / 1000.0;
    GameSummary {
        seconds,
        cleared: game.cleared_share(),
        three_bv: game.layout().map_or(0, Layout::three_bv) as i32,
        efficiency: game.solved_three_bv() as f32 / connector.clicks().max(1) as f32,
        three_bv_per_second: if seconds > 0.0 { game.solved_three_bv() as f32 / seconds } else { 0.0 },
    }
}

impl From<Setup> for GameSetup {
    fn from(setup: Setup) -> Self {
        Self {
            rows: setup.grid().rows() as i32,
            cols: setup.grid().cols() as i32,
            bombs: setup.bombs() as i32,
            deal: setup.deal().into(),
            level: match setup.level() {
                Some(Level::Beginner) => LevelKind::Beginner,
                Some(Level::Intermediate) => LevelKind::Intermediate,
                Some(Level::Expert) => LevelKind::Expert,
                None => LevelKind::Custom,
            },
        }
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        let (property, max) = match error {
            SetupError::Rows => (RefusedProperty::Rows, MAX_SIDE),
            SetupError::Cols => (RefusedProperty::Cols, MAX_SIDE),
            SetupError::Bombs { max } => (RefusedProperty::Bombs, max),
            SetupError::BombOffBoard(_) => (RefusedProperty::Bombs, 0),
        };
        Self { property, max: max as i32 }
    }
}

/// Converts both ways between two enums that have the same variants.
macro_rules! mirror {
    ($ours:ident, $theirs:ident: $($variant:ident),+) => {
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                match value { $($ours::$variant => Self::$variant),+ }
            }
        }

        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                match value { $($theirs::$variant => Self::$variant),+ }
            }
        }
    };
}

mirror!(Deal, DealKind: NoGuess, Opening, Classic);
mirror!(Advice, HintAdvice: Safe, Bombs, WrongFlag, Guess);
mirror!(Reason, HintReason: FirstCard, OneNumber, TwoNumbers, Group, BombTotal, NothingSafe, TooTangled);
mirror!(Speed, AnimationSpeed: Normal, Fast, Off);
mirror!(Language, LanguageChoice: System, English, Chinese);
mirror!(GameChoice, GameKind: Mines, Twenty48, Snake);
mirror!(Direction, Way: Up, Down, Left, Right);
mirror!(Twenty48Stage, TilesState: Playing, Won, Lost);
mirror!(SnakeStage, SnakeState: Ready, Playing, Paused, Won, Lost);
mirror!(Mark, CardMark: None, Flag, Question);
mirror!(Button, MouseButton: Left, Right, Middle);
