use super::Mark;

/// Input becomes a move first and is applied second, whatever device it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Turn(usize),
    Chord(usize),
    /// Steps to the next mark.
    Mark(usize),
    SetMark(usize, Mark),
}

impl Move {
    pub fn index(self) -> usize {
        let (Self::Turn(index) | Self::Chord(index) | Self::Mark(index) | Self::SetMark(index, _)) = self;
        index
    }
}

/// Why a move changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The index is past the last card.
    #[error("that card is off the board")]
    OffBoard,
    /// The game is won or lost.
    #[error("the game is over")]
    GameOver,
    /// The game is paused.
    #[error("the game is paused")]
    Paused,
    /// The card is face up.
    #[error("that card is already open")]
    AlreadyOpen,
    /// The card has a flag.
    #[error("that card is flagged; take the flag off first")]
    Flagged,
    /// A chord needs a face-up number.
    #[error("a chord needs an open number")]
    NotANumber,
    /// A chord needs as many flags as its number says.
    #[error("a chord on that {number} needs exactly {number} flagged around it, not {flags}")]
    FlagsDiffer {
        /// The card's value.
        number: usize,
        /// The flags around it.
        flags: usize,
    },
    /// Every neighbour of the chorded number is open or flagged.
    #[error("nothing is left to turn over around that card")]
    NothingToTurn,
    /// No board that keeps the no-guess promise was found. The game is still waiting for its first card.
    #[error("no board that needs no guess was found for these settings")]
    NoFairBoard,
    /// No move has been made, or the game is won.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// A daily board or a challenge begins at the same card for everyone.
    #[error("this board begins at {row} {col}")]
    BeginsElsewhere {
        /// That card's row.
        row: usize,
        /// Its column.
        col: usize,
    },
}
