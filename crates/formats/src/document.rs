//! What a file can hold. These types know nothing of any format.

use mines::solver::Position;
use mines::{Card, Deal, Game, Layout, Mark, Setup, SetupError, Status};

use super::{Cause, FormatError};
use crate::replay::Replay;

/// The parsed content of a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Document {
    Board(SharedBoard),
    Replay(Replay),
    Position(VisiblePosition),
}

impl Document {
    pub fn layout(&self) -> Result<&Layout, FormatError> {
        match self {
            Self::Board(SharedBoard { layout, .. }) | Self::Replay(Replay { layout, .. }) => Ok(layout),
            Self::Position(_) => Err(Cause::OnlyAPosition.into()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SharedBoard {
    pub layout: Layout,
    pub first: Option<usize>,
    pub milliseconds_to_beat: Option<u32>,
}

impl From<Layout> for SharedBoard {
    fn from(layout: Layout) -> Self {
        Self { layout, first: None, milliseconds_to_beat: None }
    }
}

/// A position with the player's flags. They are kept apart from it, because a flag can be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisiblePosition {
    pub position: Position,
    /// Indexed by card.
    pub is_flagged: Vec<bool>,
}

impl VisiblePosition {
    pub fn of(game: &Game) -> Self {
        let is_flagged = game.cards().iter().map(|card| card.mark == Mark::Flag).collect();
        Self { position: Position::of(game), is_flagged }
    }

    /// A loss turns every card over, so the position worth having is the one before it.
    pub fn before_any_loss(game: &Game) -> Self {
        let before_loss = (game.status() == Status::Lost).then(|| game.before_last_move()).flatten();
        Self::of(before_loss.as_ref().unwrap_or(game))
    }

    /// A game that shows this position, for display only: it has no bomb layout.
    pub fn as_game(&self) -> Result<Game, SetupError> {
        let cards = self.cards().map(|(number, is_flagged)| {
            let mut card = Card::default();
            (card.value, card.mark) =
                (number.map(u8::cast_signed), if is_flagged { Mark::Flag } else { Mark::None });
            card
        });
        Ok(Game::showing(
            Setup::new(self.position.grid, self.position.bombs, Deal::Classic)?,
            cards.collect(),
        ))
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = (Option<u8>, bool)> {
        self.position.numbers.iter().copied().zip(self.is_flagged.iter().copied())
    }
}
