//! The player's own game, and the next one. This part owns the connector, and nothing else changes it.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use formats::replay::{Action, Input, MouseLog, Replay};
use mines::solver::DealRequest;
use mines::{Deal, Game, Grid, Layout, Mark, Move, MoveError, Setup, SetupError, Snapshot};

use crate::controller::job::{Job, Workers};
use crate::controller::{Change, Outbox, Signal};
use crate::store::{LevelChoice, NextDeal};
use crate::{AnimType, Event, OperateConnector};

/// The connector's properties, as a front end has them. They need not make a possible board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Properties {
    pub rows: i32,
    pub cols: i32,
    pub bombs: i32,
    pub deal: Deal,
    pub question_marks: bool,
    pub anim_pinned: bool,
    pub anim_type: AnimType,
}

pub struct Play {
    connector: OperateConnector,
    /// What the mouse has done in this game since it came to the table.
    mouse_log: MouseLog,
    /// The level is "Fit screen".
    fits_screen: bool,
    /// As many finger-sized cards as the screen holds.
    room: Option<Grid>,
    refusal: Option<SetupError>,
    /// The first card that no fair board was found for.
    refused_first_card: Option<usize>,
    /// A seed was given for this run.
    is_seeded: bool,
    dealing: Job<(DealRequest, Option<Layout>)>,
    outbox: Outbox,
}

impl Play {
    pub fn new(mut connector: OperateConnector, outbox: &Outbox, workers: &Workers) -> Self {
        connector.take_events();
        outbox.changed(Change::NextDeal);
        Self {
            connector,
            mouse_log: MouseLog::default(),
            fits_screen: false,
            room: None,
            refusal: None,
            refused_first_card: None,
            is_seeded: false,
            dealing: workers.job(),
            outbox: outbox.clone(),
        }
    }

    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    /// `None` until the bombs are placed.
    pub fn replay(&self) -> Option<Replay> {
        Replay::of(&self.connector.to_snapshot(), &self.mouse_log)
    }

    pub fn properties(&self) -> Properties {
        let connector = &self.connector;
        Properties {
            rows: connector.plat_rows(),
            cols: connector.plat_cols(),
            bombs: connector.bomb_count(),
            deal: connector.deal(),
            question_marks: connector.question_marks(),
            anim_pinned: connector.anim_pinned(),
            anim_type: connector.anim_type(),
        }
    }

    pub fn set_properties(&mut self, properties: Properties) {
        if properties == self.properties() {
            return;
        }
        let connector = &mut self.connector;
        connector.set_plat_rows(properties.rows);
        connector.set_plat_cols(properties.cols);
        connector.set_bomb_count(properties.bombs);
        connector.set_deal(properties.deal);
        connector.set_question_marks(properties.question_marks);
        connector.set_anim_pinned(properties.anim_pinned);
        // Setting the effect also pins it, so it is set only when it has changed.
        if properties.anim_type != connector.anim_type() {
            connector.set_anim_type(properties.anim_type);
        }
        self.outbox.changed(Change::NextDeal);
    }

    /// The properties as they are saved.
    pub fn next_deal(&self) -> NextDeal {
        let Properties { deal, question_marks, anim_pinned, anim_type, .. } = self.properties();
        let level = if self.fits_screen { LevelChoice::FitScreen } else { self.next_board().into() };
        NextDeal { level, deal, deal_effect: anim_pinned.then_some(anim_type), question_marks }
    }

    pub fn set_next_deal(&mut self, NextDeal { level, deal, deal_effect, question_marks }: NextDeal) {
        self.set_fits_screen(level == LevelChoice::FitScreen);
        let mut properties =
            Properties { deal, question_marks, anim_pinned: deal_effect.is_some(), ..self.properties() };
        properties.anim_type = deal_effect.unwrap_or(properties.anim_type);
        if let LevelChoice::Board(board) = level {
            (properties.rows, properties.cols, properties.bombs) =
                (board.rows as i32, board.cols as i32, board.bombs as i32);
        }
        self.set_properties(properties);
    }

    /// The connector's properties if they make a board, and else the board on the table.
    pub fn next_board(&self) -> Setup {
        let Properties { rows, cols, bombs, .. } = self.properties();
        let board = Grid::new(rows, cols).and_then(|grid| Setup::new(grid, bombs, Deal::Classic));
        board.unwrap_or(self.connector.game().setup())
    }

    pub fn set_fits_screen(&mut self, fits_screen: bool) {
        self.fits_screen = fits_screen;
        self.outbox.changed(Change::NextDeal);
    }

    /// The board of the "Fit screen" level.
    pub fn fit_screen_board(&self) -> Option<Setup> {
        self.room.map(Setup::filling)
    }

    /// A "Fit screen" board follows the screen until it is played, if it `is_shown`.
    pub fn set_room(&mut self, room: Grid, is_shown: bool) {
        let has_changed = self.room.replace(room) != Some(room);
        let game = self.connector.game();
        let is_untouched = !game.started() && game.special().is_none() && !self.connector.assisted();
        if has_changed && self.fits_screen && is_shown && is_untouched && game.grid() != room {
            self.deal_level();
        }
        self.outbox.changed(Change::NextDeal);
    }

    /// Why the last attempt to deal kept the current game.
    pub fn refusal(&self) -> Option<SetupError> {
        self.refusal
    }

    /// Deals from the properties, whatever they are.
    pub fn reconstruction(&mut self) {
        self.refusal = self.connector.reconstruction().err();
        if self.refusal.is_none() {
            self.on_new_game();
        }
        self.outbox.changed(Change::NextDeal);
    }

    /// Deals the chosen level.
    pub fn deal_level(&mut self) {
        self.connector
            .set_shape(self.fit_screen_board().filter(|_| self.fits_screen).unwrap_or(self.next_board()));
        self.reconstruction();
    }

    /// Starts a game on a board that was dealt elsewhere.
    pub fn begin(&mut self, game: Game) {
        self.connector.begin(game);
        self.on_new_game();
    }

    pub fn retry(&mut self) {
        if self.connector.game().started() || self.connector.assisted() {
            self.connector.retry();
            self.on_new_game();
        } else {
            // Nothing has been seen, so a daily board keeps its first try.
            self.begin(self.connector.game().restarted());
        }
    }

    /// Puts a game in progress on the table, paused. If it was dealt as a level, the next deal has its shape.
    pub fn restore(&mut self, snapshot: Snapshot) {
        if snapshot.game.special().is_none() && !snapshot.game.is_imported() {
            self.connector.set_shape(snapshot.game.setup());
        }
        self.cancel_deal();
        self.mouse_log = MouseLog::of_saved(&snapshot);
        self.connector.restore(snapshot);
    }

    /// Makes a move. Returns the card's value if it is now face up. While a slow deal runs that is 0, since the first
    /// card of such a deal is always blank.
    pub fn make(&mut self, play: Move) -> Option<i8> {
        if self.is_dealing() {
            return None;
        }
        let (play, clicks) = (self.at_required_card(play), self.connector.clicks());
        let was_made = match self.connector.order_for(play) {
            Some(order) if order.may_be_slow() => {
                self.dealing.start(move || (order, order.deal()));
                self.credit_mouse();
                return Some(0);
            }
            Some(order) => self.deliver(order, order.deal()),
            None => self.connector.play(play).is_ok(),
        };
        if !was_made && self.connector.clicks() > clicks {
            let (game, milliseconds) = (self.connector.game(), self.connector.elapsed_milliseconds());
            self.mouse_log.add_wasted(play, game.grid(), game.moves().len(), milliseconds);
        }
        self.credit_mouse();
        self.connector.cards().get(play.index()).filter(|_| was_made)?.value
    }

    /// Flags the neighbours of a number that must all be bombs.
    pub fn flag_around(&mut self, number: usize) {
        self.connector.flag_bombs_beside(number);
        self.credit_mouse();
    }

    /// Returns whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        let (has_started, was_assisted) = (self.connector.game().started(), self.connector.assisted());
        let was_undone = self.connector.undo().is_ok();
        if was_undone {
            self.connector.set_assisted(has_started || was_assisted);
            self.cancel_deal();
            self.mouse_log.cut_back_to(self.connector.game().moves().len());
        }
        was_undone
    }

    /// After [`Signal::NoFairBoard`], plays the same first card on an opening deal.
    pub fn settle_for_opening(&mut self) {
        if let Some(first) = self.refused_first_card.take() {
            self.connector.settle_for_opening();
            self.make(Move::Turn(first));
        }
    }

    pub fn is_dealing(&self) -> bool {
        self.dealing.is_running()
    }

    pub(super) fn cancel_deal(&mut self) {
        self.dealing.cancel();
        self.refused_first_card = None;
    }

    pub fn take_dealt_board(&mut self) {
        if let Some((order, layout)) = self.dealing.take_answer() {
            self.deliver(order, layout);
        }
    }

    /// `place` is in the units of a replay. If the input `asks_for_move`, the next move counts as made by it.
    pub(super) fn log_mouse(&mut self, action: Action, [x, y]: [i16; 2], asks_for_move: bool) {
        if self.connector.status() == crate::Status::Playing && !self.connector.paused() && !self.is_dealing()
        {
            let input = Input { milliseconds: self.connector.elapsed_milliseconds(), action, x, y };
            self.mouse_log.add(input, self.connector.game().moves().len(), asks_for_move);
        }
    }

    pub(super) fn set_seeded(&mut self, is_seeded: bool) {
        self.is_seeded = is_seeded;
    }

    pub(super) fn set_time(&mut self, now: Duration) {
        self.connector.set_time(now);
    }

    pub(super) fn set_paused(&mut self, paused: bool) {
        self.connector.set_paused(paused);
    }

    pub(super) fn mark_assisted(&mut self) {
        self.connector.set_assisted(true);
    }

    pub(crate) fn spare_seed(&mut self) -> u64 {
        self.connector.spare_seed()
    }

    /// The game in progress that the last new or restored one took the place of.
    pub(crate) fn take_replaced(&mut self) -> Option<Snapshot> {
        self.connector.take_replaced()
    }

    /// The connector's events about the cards. Those about its properties are reported here.
    pub fn take_events(&mut self) -> Vec<Event> {
        let mut events = self.connector.take_events();
        if events.extract_if(.., |event| !event.is_about_cards()).count() > 0 {
            self.outbox.changed(Change::NextDeal);
        }
        events
    }

    /// Call it once the new game is on the table, so that the game before keeps its own id.
    fn on_new_game(&mut self) {
        self.cancel_deal();
        self.mouse_log = MouseLog::default();
        self.connector.set_try_id(new_try_id());
    }

    fn credit_mouse(&mut self) {
        // A first click that waits for its board makes its move when that arrives.
        let moves = self.connector.game().moves().len() + usize::from(self.is_dealing());
        self.mouse_log.credit(moves, self.connector.elapsed_milliseconds());
    }

    /// Where everyone begins at the same card, a first click anywhere turns that one.
    fn at_required_card(&mut self, play: Move) -> Move {
        let (Move::Turn(_), Some(start)) = (play, self.connector.game().required_card()) else { return play };
        if self.connector.cards()[start].mark == Mark::Flag {
            _ = self.connector.play(Move::SetMark(start, Mark::None));
        }
        Move::Turn(start)
    }

    /// Places a board that was dealt to order. Returns whether there was a fair one.
    fn deliver(&mut self, order: DealRequest, layout: Option<Layout>) -> bool {
        // The first move clears the notice about the game before.
        self.outbox.clear_feedback();
        // `flipmine generate` can print the boards of a seed.
        if self.is_seeded {
            self.connector.set_assisted(true);
        }
        let is_fair = self.connector.deliver(order, layout) != Err(MoveError::NoFairBoard);
        if !is_fair {
            self.refused_first_card = Some(order.first);
            self.outbox.signal(Signal::NoFairBoard);
        }
        is_fair
    }
}

/// It does not come from the game's seed, which two copies of the game can share.
pub fn new_try_id() -> u32 {
    RandomState::new().hash_one(()) as u32 | 1
}
