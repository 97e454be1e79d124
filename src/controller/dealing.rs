//! Choosing a board, dealing it and playing on it.

use mines::solver::DealOrder;
use mines::{Deal, Grid, Layout, Mark, Move, MoveError, Setup, SetupError};

use super::{Change, Controller, Job};
use crate::store::LevelChoice;

#[derive(Default)]
pub struct Dealing {
    /// A seed was given for this run.
    pub is_seeded: bool,
    /// As many finger-sized cards as the screen holds.
    room: Option<Grid>,
    refusal: Option<SetupError>,
    /// The first card that no fair board was found for.
    refused_first_card: Option<usize>,
}

impl Controller {
    /// Why the last attempt to deal kept the current game.
    pub fn refusal(&self) -> Option<SetupError> {
        self.dealing.refusal
    }

    /// Deals from the connector's properties, whatever they are.
    pub fn reconstruction(&mut self) {
        self.dealing.refusal = self.connector.reconstruction().err();
    }

    /// Deals the chosen level again.
    pub fn new_game(&mut self) {
        self.deal_next_board_as(self.connector.deal());
    }

    /// Deals a board and makes it the level. If it is impossible, nothing changes but [`Self::refusal`].
    pub fn choose_board(&mut self, rows: i32, cols: i32, bombs: i32) {
        if let Some(setup) = self.deal(rows, cols, bombs, self.connector.deal()) {
            self.settings.level = setup.into();
        }
    }

    pub fn choose_fit_screen(&mut self) {
        self.settings.level = LevelChoice::FitScreen;
        self.new_game();
    }

    /// A game in progress or a replay is kept, and the deal applies from the next one.
    pub fn choose_deal(&mut self, deal: Deal) {
        if self.connector.game().in_progress() || !self.shows_own_game() {
            self.connector.set_deal(deal);
            self.dealing.refusal = None;
        } else {
            self.deal_next_board_as(deal);
        }
    }

    /// The board of the "Fit screen" level.
    pub fn fit_screen_board(&self) -> Option<Setup> {
        self.dealing.room.map(Setup::filling)
    }

    /// A "Fit screen" board follows the screen until it is played.
    pub fn set_room(&mut self, room: Grid) {
        let has_changed = self.dealing.room.replace(room) != Some(room);
        let game = self.connector.game();
        let is_untouched = !game.started()
            && game.special().is_none()
            && !self.connector.assisted()
            && self.shows_own_game();
        if has_changed && self.settings.level == LevelChoice::FitScreen && is_untouched && game.grid() != room
        {
            self.new_game();
        }
    }

    /// The bombs that make `grid` as dense as the chosen level.
    pub fn bombs_as_dense_on(&self, grid: Grid) -> usize {
        self.next_board().bombs_as_dense_on(grid, self.connector.deal())
    }

    /// Makes a move. Returns the card's value if it is now face up. While a slow deal runs that is 0, since the first
    /// card of such a deal is always blank.
    pub fn play(&mut self, play: Move) -> Option<i8> {
        if self.is_doing(Job::Deal) || !self.shows_own_game() {
            return None;
        }
        let play = self.at_required_card(play);
        match self.connector.order_for(play) {
            Some(order) if order.may_be_slow() => {
                self.jobs.start(
                    Job::Deal,
                    move || order.deal(),
                    move |this, layout| this.deliver(order, layout),
                );
                return Some(0);
            }
            Some(order) => self.deliver(order, order.deal()),
            None => self.connector.play(play).ok()?,
        }
        self.connector.cards().get(play.index())?.value
    }

    /// After [`Change::NoFairBoard`], plays the same first card on an opening deal.
    pub fn settle_for_opening(&mut self) {
        if let Some(first) = self.dealing.refused_first_card.take() {
            self.connector.settle_for_opening();
            self.play(Move::Turn(first));
        }
    }

    pub fn retry(&mut self) {
        if !self.shows_own_game() {
            return;
        }
        if self.connector.game().started() || self.connector.assisted() {
            self.connector.retry();
        } else {
            // Nothing has been seen, so a daily board keeps its first try.
            self.connector.begin(self.connector.game().restarted());
        }
    }

    pub fn undo(&mut self) {
        if self.shows_own_game() && !self.withholds_help() && self.connector.undo().is_ok() {
            self.reveal(self.connector.game().fingerprint());
            self.wait_for_resume(false);
        }
    }

    pub(super) fn drop_deal_under_way(&mut self) {
        self.jobs.cancel(Job::Deal);
        self.dealing.refused_first_card = None;
    }

    /// The connector's properties if they make a board, and else the board on the table.
    pub(super) fn next_board(&self) -> Setup {
        let connector = &self.connector;
        Grid::new(connector.plat_rows(), connector.plat_cols())
            .and_then(|grid| Setup::new(grid, connector.bomb_count(), Deal::Classic))
            .unwrap_or(connector.game().setup())
    }

    /// Where everyone begins at the same card, a first click anywhere turns that one.
    fn at_required_card(&mut self, play: Move) -> Move {
        let (Move::Turn(_), Some(start)) = (play, self.connector.game().required_card()) else { return play };
        if self.connector.cards()[start].mark == Mark::Flag {
            _ = self.connector.play(Move::SetMark(start, Mark::None));
        }
        Move::Turn(start)
    }

    fn deal_next_board_as(&mut self, deal: Deal) {
        let fitted = self.fit_screen_board().filter(|_| self.settings.level == LevelChoice::FitScreen);
        let board = fitted.unwrap_or(self.next_board());
        self.deal(board.grid().rows() as i32, board.grid().cols() as i32, board.bombs() as i32, deal);
    }

    /// The connector's properties change only if the board can be dealt, so that "New" goes on working.
    fn deal(&mut self, rows: i32, cols: i32, bombs: i32, deal: Deal) -> Option<Setup> {
        let checked = Grid::new(rows, cols).and_then(|grid| Setup::new(grid, bombs, deal));
        self.dealing.refusal = checked.err();
        let setup = checked.ok()?;
        self.connector.set_shape(setup);
        self.connector.set_deal(deal);
        self.reconstruction();
        Some(setup)
    }

    fn deliver(&mut self, order: DealOrder, layout: Option<Layout>) {
        // The first move clears the notice about the game before.
        self.notices.clear_feedback();
        // `flipmine generate` can print the boards of a seed.
        if self.dealing.is_seeded {
            self.assist_own_game();
        }
        if self.connector.deliver(order, layout) == Err(MoveError::NoFairBoard) {
            self.dealing.refused_first_card = Some(order.first);
            self.report(Change::NoFairBoard);
        }
    }
}
