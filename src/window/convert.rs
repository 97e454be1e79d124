//! The backend's values as the markup's enums and structs.

use mines::solver::{Advice, Finding, GuessReason, Reason};
use mines::{Button, Deal, Grid, Level, MAX_SIDE, Mark, Setup, SetupError};
use minigames::Direction;
use minigames::snake::Stage as SnakeStage;
use minigames::twenty48::Stage as Twenty48Stage;
use review::{Loss, MomentKind, Verdict};
use slint::{Model, ModelRc, SharedString, VecModel};

use super::markup::{
    AnimationSpeed, CardMark, DealKind, Direction as MarkupDirection, Finding as MarkupFinding, GameKind,
    GameSetup, GamesShown as MarkupGamesShown, GuessReason as MarkupGuessReason, GuideStep, HintAdvice,
    HintReason, HistoryOrder, IdleState, LessonKind, LevelKind, LevelsShown as MarkupLevelsShown, LossKind,
    MomentKind as MarkupMomentKind, MouseButton, PuzzleTask, Refusal, RefusedProperty, SnakeState,
    TilesState, Verdict as MarkupVerdict,
};
use crate::controller::{GamesShown, IdleState as KioskIdleState, LevelsShown, Order};
use crate::learning::Lesson;
use crate::learning::guide::Step;
use crate::learning::puzzles::Task;
use crate::store::{GameChoice, Language, Speed};

pub fn list<T: Clone + 'static>(items: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from_iter(items))
}

/// Keeps the markup's elements if it can, so that one with the focus keeps it and can animate.
pub fn refill<T: Clone + 'static>(model: &VecModel<T>, items: Vec<T>) {
    if model.row_count() == items.len() {
        items.into_iter().enumerate().for_each(|(at, item)| model.set_row_data(at, item));
    } else {
        model.set_vec(items);
    }
}

pub fn seconds(milliseconds: u64) -> f32 {
    milliseconds as f32 / 1000.0
}

pub fn row_and_col(grid: Grid, card: usize) -> (i32, i32) {
    let (row, col) = grid.row_col(card);
    (row as i32, col as i32)
}

pub fn loss_kind(loss: Option<Loss>) -> LossKind {
    match loss {
        None => LossKind::None,
        Some(Loss::BadLuck) => LossKind::BadLuck,
        Some(Loss::PoorGuess) => LossKind::PoorGuess,
        Some(Loss::NeedlessGuess) => LossKind::NeedlessGuess,
        Some(Loss::Misread) => LossKind::Misread,
        Some(Loss::WrongFlag) => LossKind::WrongFlag,
        Some(Loss::FirstCard) => LossKind::FirstCard,
        Some(Loss::Unknown) => LossKind::Unknown,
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
            _ => (RefusedProperty::Bombs, 0),
        };
        Self { property, max: max as i32 }
    }
}

impl From<Language> for SharedString {
    fn from(language: Language) -> Self {
        language.folder().into()
    }
}

/// `Deal` may gain variants, so it cannot be matched in full from here.
const DEALS: [(Deal, DealKind); 5] = [
    (Deal::NoGuess, DealKind::NoGuess),
    (Deal::Opening, DealKind::Opening),
    (Deal::Classic, DealKind::Classic),
    (Deal::NoGuessEasy, DealKind::NoGuessEasy),
    (Deal::NoGuessHard, DealKind::NoGuessHard),
];

impl From<Deal> for DealKind {
    fn from(deal: Deal) -> Self {
        DEALS.into_iter().find(|pair| pair.0 == deal).unwrap_or_default().1
    }
}

impl From<DealKind> for Deal {
    fn from(kind: DealKind) -> Self {
        DEALS.into_iter().find(|pair| pair.1 == kind).unwrap_or_default().0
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

mirror!(Advice, HintAdvice: Safe, Bombs, WrongFlag, Guess, Undecided);
mirror!(Reason, HintReason: FirstCard, OneNumber, TwoNumbers, Group, BombTotal, NothingSafe, TooTangled);
mirror!(GuessReason, MarkupGuessReason: Safest, Unavoidable, WinsMost, SafestTeachesNothing, AvertsFiftyFifty, LeadsOn, LeavesBetterOdds);
mirror!(Finding, MarkupFinding: Reads, Suppose, HasAll, NeedsAll, Narrows, Decides, TooMany, TooFew, Breaks);
mirror!(Verdict, MarkupVerdict: Safe, Forced, Risky, Needless, Blunder, Unknown);
mirror!(MomentKind, MarkupMomentKind: Guess, Mistake, Deduction, Hesitation);
mirror!(GamesShown, MarkupGamesShown: All, Won, Lost, Unfinished, Daily, Challenges, Assisted, Pinned);
mirror!(LevelsShown, MarkupLevelsShown: All, Beginner, Intermediate, Expert, Custom);
mirror!(Order, HistoryOrder: Newest, Oldest, Fastest, Furthest);
mirror!(Step, GuideStep: Begin, Read, Flag, Turn, Chord, Unflag, Caught, Finish);
mirror!(Lesson, LessonKind: OneNumber, OneOne, OneTwo, OneTwoOne, OneTwoTwoOne, AfterFlags, Group, BombTotal, OwnGuesses);
mirror!(Task, PuzzleTask: SafeCard, Bomb, UseTheTotal, BestGuess);
mirror!(Speed, AnimationSpeed: Normal, Fast, Off);
mirror!(GameChoice, GameKind: Mines, Twenty48, Snake);
mirror!(Direction, MarkupDirection: Up, Down, Left, Right);
mirror!(Twenty48Stage, TilesState: Playing, Won, Lost);
mirror!(SnakeStage, SnakeState: Ready, Playing, Paused, Won, Lost);
mirror!(KioskIdleState, IdleState: Awake, Demonstration, Blank);
mirror!(Mark, CardMark: None, Flag, Question);
mirror!(Button, MouseButton: Left, Right, Middle);
