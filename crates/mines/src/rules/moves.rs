use super::Mark;

/// A player's action on one card. Input from every device is turned into a move before it is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Turn(usize),
    Chord(usize),
    /// Cycles the card's mark: none, flag, and then a question mark if those are enabled.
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
    #[error("that card is off the board")]
    OffBoard,
    #[error("the game is over")]
    GameOver,
    #[error("the game is paused")]
    Paused,
    #[error("that card is already open")]
    AlreadyOpen,
    #[error("that card is flagged; take the flag off first")]
    Flagged,
    #[error("a chord needs an open number")]
    NotANumber,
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
    /// No board that can be cleared without guessing was found. The game is still waiting for its first card.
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
