//! Game modes. RMV and EVF store the same numbers for them, and RAWVF stores their names.

use mines::{Deal, Snapshot, SpecialGame};

/// The modes that we can play, by number. They differ only in how the bombs were placed, or in the player's help.
const PLAYABLE: [&str; 11] = [
    "Classic",
    "UPK",
    "Cheat",
    "Density",
    "Win7",
    "NG",
    "Strong solvable",
    "Weak solvable",
    "To be solvable",
    "Strong guessable",
    "Weak guessable",
];
/// Modes in which one click sets off further chords or flags. They are numbered after the playable ones.
const UNPLAYABLE: [&str; 6] = [
    "Recursive chording",
    "Recursive flags",
    "Recursive chording and flags",
    "NG recursive chording",
    "NG recursive flags",
    "NG recursive chording and flags",
];

/// A mode that our rules can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(u16);

impl Mode {
    pub const CLASSIC: Self = Self(0);
    pub const BOARD_SEEN_BEFORE: Self = Self(1);
    pub const ASSISTED: Self = Self(2);
    const OPENING: Self = Self(4);
    const NO_GUESS: Self = Self(5);
    /// A guess that cannot be avoided never loses. FreeSweeper calls it Lucky.
    const LUCKY: Self = Self(8);

    /// Fails if the mode cannot be played. The error is its name, or its number if it has no name.
    pub fn playable(number: u16) -> Result<Self, String> {
        match usize::from(number).checked_sub(PLAYABLE.len()) {
            None => Ok(Self(number)),
            Some(beyond) => Err(UNPLAYABLE.get(beyond).map_or(number.to_string(), |&name| name.into())),
        }
    }

    /// `None` for a name that is not known.
    pub(super) fn number_of(name: &str) -> Option<u16> {
        (0..)
            .zip(PLAYABLE.iter().chain(&UNPLAYABLE))
            .chain([(Self::LUCKY.0, &"Lucky")])
            .find_map(|(number, known)| known.eq_ignore_ascii_case(name).then_some(number))
    }

    pub(super) fn of(played: &Snapshot) -> Self {
        match (played.game.special(), played.game.setup().deal()) {
            _ if played.assisted => Self::ASSISTED,
            (Some(SpecialGame::Challenge(_)), _) => Self::BOARD_SEEN_BEFORE,
            (_, Deal::Classic) => Self::CLASSIC,
            (_, Deal::Opening) => Self::OPENING,
            _ => Self::NO_GUESS,
        }
    }

    pub fn number(self) -> u16 {
        self.0
    }

    pub fn name(self) -> &'static str {
        PLAYABLE[usize::from(self.0)]
    }

    /// Whether the player had no help, and no way to know the board.
    pub fn is_fair(self) -> bool {
        self != Self::ASSISTED && self != Self::BOARD_SEEN_BEFORE
    }
}
