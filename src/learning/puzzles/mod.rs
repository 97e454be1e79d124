//! Puzzles: positions from real deals, made and graded as they are wanted.

mod grade;
mod maker;
mod progress;

use formats::VisiblePosition;
use mines::solver::Hint;

pub use self::maker::PuzzleRequest;
pub use self::progress::PuzzleProgress;
use super::Lesson;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    SafeCard,
    Bomb,
    /// A safe card that only the count of bombs proves.
    UseTheTotal,
    BestGuess,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub task: Task,
    /// Each of its flags is on a card that is provably a bomb.
    pub seen: VisiblePosition,
    /// Every card that is a right answer.
    pub answers: Vec<usize>,
    /// The easiest of them, with its reason.
    pub solution: Hint,
    /// The lesson that teaches that reason. A guess has none.
    pub lesson: Option<Lesson>,
    /// The rating of a player who would solve it half of the time.
    pub difficulty: f64,
}
