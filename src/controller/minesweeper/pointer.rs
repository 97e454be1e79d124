//! Says which move the mouse, a finger or a key is asking for. It makes none: the front end does, on the connector.

use formats::replay::Action;
use mines::{Game, Mouse, Move};

use crate::controller::{Change, Outbox};

/// What a click or a tap asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(Move),
    /// Flags the neighbours of this number, which must all be bombs.
    FlagAround(usize),
}

/// A card that is pointed at, and what decides the meaning of a press on it.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub game: &'a Game,
    /// `None` off the board.
    pub card: Option<usize>,
    /// Taps and left clicks place flags.
    pub flag_mode: bool,
    /// A plain click on a number chords.
    pub click_chords: bool,
    /// A click on a number flags its neighbours, if they must all be bombs.
    pub click_flags: bool,
}

impl Aim<'_> {
    pub fn tap(self) -> Option<Intent> {
        self.tapped().map(|play| self.intent(play))
    }

    fn tapped(self) -> Option<Move> {
        Some(Self { click_chords: true, ..self }.clicked(Move::Turn(self.card?)))
    }

    fn clicked(self, play: Move) -> Move {
        match if self.click_chords { play.or_chord(self.game) } else { play } {
            Move::Turn(card) if self.flag_mode => Move::Mark(card),
            other => other,
        }
    }

    fn intent(self, play: Move) -> Intent {
        let may_flag = self.click_flags && matches!(play, Move::Turn(_) | Move::Chord(_));
        if may_flag && !self.game.bombs_beside(play.index()).is_empty() {
            Intent::FlagAround(play.index())
        } else {
            Intent::Play(play)
        }
    }
}

pub struct Pointer {
    mouse: Mouse,
    pending: Option<Move>,
    outbox: Outbox,
}

impl Pointer {
    pub fn new(outbox: &Outbox) -> Self {
        Self { mouse: Mouse::default(), pending: None, outbox: outbox.clone() }
    }

    /// The move that letting go would make.
    pub fn pending(&self) -> Option<Move> {
        self.pending
    }

    pub fn use_mouse(&mut self, action: Action, aim: Aim) -> Option<Intent> {
        let play = action.on(&mut self.mouse, aim.card);
        self.set_pending(self.mouse.pending(aim.card).map(|play| aim.clicked(play)));
        play.map(|play| aim.intent(aim.clicked(play)))
    }

    pub fn put_finger_on(&mut self, aim: Aim) {
        self.set_pending(aim.tapped());
    }

    /// Ends any press without a move.
    pub fn let_go(&mut self) {
        self.mouse = Mouse::default();
        self.set_pending(None);
    }

    fn set_pending(&mut self, pending: Option<Move>) {
        if std::mem::replace(&mut self.pending, pending) != pending {
            self.outbox.changed(Change::PressedCards);
        }
    }
}
