//! `OperateConnector`: properties in, events out. It knows nothing of Slint.

mod event;
mod properties;
mod snapshot;

use std::time::Duration;

pub use event::{AnimType, Event};
use mines::solver::{DealRequest, Seeds};
use mines::{
    Card, Changes, Deal, Game, Generator, Grid, Layout, Level, Mark, Move, MoveError, Setup, SetupError,
    Snapshot, Status, Stopwatch, WastedClick,
};
use rand::{RngExt, SeedableRng};

/// The wave of a move: its nearest card has turned after this long...
pub(crate) const WAVE_START_MS: usize = 200;
/// ...and a card a whole board's width away this much later.
pub(crate) const WAVE_SWEEP_MS: usize = 1000;

/// A key that is stuck must not grow a saved game for ever.
const MOST_WASTED_CLICKS: usize = 10_000;

/// In milliseconds, for a card that is `distance` columns from the click on a board of `cols`.
pub(crate) fn column_time(distance: usize, cols: usize) -> u32 {
    (WAVE_START_MS + (WAVE_SWEEP_MS * distance).div_ceil(cols)) as u32
}

/// The backend of the game, mirroring the Qt class `Operate_Connector`.
///
/// Cards are numbered `row * cols + col`, from 0. Signals queue up until [`Self::take_events`].
#[derive(Debug)]
pub struct OperateConnector {
    bomb_count: i32,
    plat_rows: i32,
    plat_cols: i32,
    anim_type: AnimType,
    anim_pinned: bool,
    deal: Deal,
    question_marks: bool,
    game: Game,
    assisted: bool,
    try_id: u32,
    paused: bool,
    clicks: u32,
    /// The clock at each of the game's moves, in milliseconds.
    move_times: Vec<u32>,
    wasted: Vec<WastedClick>,
    replaced: Option<Snapshot>,
    stopwatch: Stopwatch,
    now: Duration,
    /// One seed for each board. Effects have their own generator, so that they never change a board.
    board_seeds: Seeds,
    effects: Generator,
    events: Vec<Event>,
}

impl OperateConnector {
    /// A connector with a Beginner game on the table. The seed and each first card decide the boards.
    pub fn new(seed: u64) -> Self {
        let setup = Level::Beginner.setup(Deal::default());
        Self {
            bomb_count: setup.bombs() as i32,
            plat_rows: setup.grid().rows() as i32,
            plat_cols: setup.grid().cols() as i32,
            anim_type: AnimType::Random,
            anim_pinned: false,
            deal: setup.deal(),
            question_marks: false,
            game: Game::new(setup),
            assisted: false,
            try_id: 0,
            paused: false,
            clicks: 0,
            move_times: Vec::new(),
            wasted: Vec::new(),
            replaced: None,
            stopwatch: Stopwatch::default(),
            now: Duration::ZERO,
            board_seeds: Seeds::new(seed),
            effects: Generator::seed_from_u64(!seed),
            events: Vec::new(),
        }
    }

    /// Deals a new game from the properties. If they are impossible, the current game is kept.
    ///
    /// ```
    /// # use flipmine::{OperateConnector, SetupError};
    /// let mut connector = OperateConnector::new(1);
    /// connector.set_bomb_count(80);
    /// assert_eq!(connector.reconstruction(), Err(SetupError::Bombs { max: 72 }));
    /// assert_eq!(connector.bombs_left(), 10);
    /// ```
    pub fn reconstruction(&mut self) -> Result<(), SetupError> {
        let setup = Setup::new(Grid::new(self.plat_rows, self.plat_cols)?, self.bomb_count, self.deal)?;
        self.begin(Game::new(setup));
        Ok(())
    }

    /// Starts a game on a given board, which stays as it is: its first card can be a bomb.
    pub fn load(&mut self, layout: Layout) {
        self.begin(Game::loaded(layout));
    }

    /// Flags the neighbours of a number that must all be bombs, as one click. Returns whether there were any.
    pub(crate) fn flag_bombs_beside(&mut self, number: usize) -> bool {
        let (clicks, bombs) = (self.clicks, self.game.bombs_beside(number));
        let flagged =
            bombs.into_iter().filter(|&card| self.play(Move::SetMark(card, Mark::Flag)).is_ok()).count() > 0;
        self.clicks = clicks.saturating_add(flagged.into());
        flagged
    }

    /// Starts the current board again, as an assisted game.
    pub fn retry(&mut self) {
        self.begin(self.game.restarted());
        self.assisted = self.game.layout().is_some();
    }

    /// Turns a card over and returns its `MapBomb` value.
    pub fn is_bomb(&mut self, index: usize) -> Result<i8, MoveError> {
        self.play(Move::Turn(index))?;
        self.game.cards()[index].value.ok_or(MoveError::NothingToTurn)
    }

    /// Turns over the unflagged neighbours of a number that has exactly that many flags around it.
    pub fn chord(&mut self, index: usize) -> Result<(), MoveError> {
        self.play(Move::Chord(index))
    }

    /// Steps a face-down card to its next mark.
    pub fn cycle_mark(&mut self, index: usize) -> Result<(), MoveError> {
        self.play(Move::Mark(index))
    }

    /// Every card's value: -1 for a bomb, else the bombs around it. `None` until the bombs are placed.
    pub fn map_bomb(&self) -> Option<&[i8]> {
        self.game.layout().map(Layout::values)
    }

    /// The cards as the player sees them.
    pub fn cards(&self) -> &[Card] {
        self.game.cards()
    }

    /// Rows and columns of the game on the table, which can differ from those of the next deal.
    pub fn shape(&self) -> (usize, usize) {
        (self.game.grid().rows(), self.game.grid().cols())
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        self.game.status()
    }

    /// Bombs less flags, which can be negative.
    pub fn bombs_left(&self) -> i32 {
        self.game.bombs_left()
    }

    /// Gives the connector a reading of any steady clock. Call it before a move and before [`Self::elapsed`].
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use flipmine::{Layout, OperateConnector};
    /// let mut connector = OperateConnector::new(1);
    /// connector.load(Layout::new(2, 2, [0])?);
    /// connector.set_time(Duration::from_secs(10));
    /// connector.is_bomb(3)?;
    /// connector.set_time(Duration::from_secs(14));
    /// assert_eq!(connector.elapsed(), Duration::from_secs(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Playing time since the first card was turned over.
    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.now)
    }

    /// Whether the clock is stopped and moves are refused.
    pub fn paused(&self) -> bool {
        self.paused
    }

    /// Sets [`Self::paused`]. Only a game in progress can be paused.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused && self.game.in_progress();
        self.update_clock();
    }

    /// Takes the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The game on the table, as the solver and the file formats take it.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The clicks of this game, wasted ones included.
    pub fn clicks(&self) -> u32 {
        self.clicks
    }

    /// A seed for 2048, Snake or the drills. It follows from the connector's seed, but changes none of its boards.
    pub(crate) fn spare_seed(&mut self) -> u64 {
        self.effects.random()
    }

    /// The clock as moves and replays record it.
    pub(crate) fn elapsed_milliseconds(&self) -> u32 {
        self.elapsed().as_millis().try_into().unwrap_or(u32::MAX)
    }

    pub(crate) fn clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    /// Takes the last move back, a losing one included. The game then counts as assisted.
    pub fn undo(&mut self) -> Result<(), MoveError> {
        let earlier = self.game.can_undo().then(|| self.game.before_last_move()).flatten();
        self.game = earlier.ok_or(MoveError::NothingToUndo)?;
        self.move_times.pop();
        self.wasted.retain(|click| click.moves <= self.move_times.len());
        if !self.game.started() {
            self.stopwatch = Stopwatch::default();
        }
        self.assisted = true;
        self.paused = false;
        self.update_clock();
        self.events.push(Event::Restored);
        Ok(())
    }

    /// Whether the player had help in this game: a hint, the odds, an undo or a retry.
    pub fn assisted(&self) -> bool {
        self.assisted
    }

    pub(crate) fn set_assisted(&mut self, assisted: bool) {
        self.assisted = assisted;
    }

    /// The board that has to be dealt before `play` can be made, if any.
    pub(crate) fn order_for(&mut self, play: Move) -> Option<DealRequest> {
        let setup = self.game.setup();
        self.game.needs_layout_for(play).then(|| DealRequest {
            setup,
            first: play.index(),
            seed: self.board_seeds.next_seed(),
        })
    }

    /// Places a board that was dealt to order, unless the game has moved on, and turns its first card over.
    pub(crate) fn deliver(&mut self, order: DealRequest, layout: Option<Layout>) -> Result<(), MoveError> {
        if order.setup == self.game.setup() && self.game.needs_layout_for(Move::Turn(order.first)) {
            self.game.place(layout.ok_or(MoveError::NoFairBoard)?, Some(order.first));
            self.play(Move::Turn(order.first))?;
        }
        Ok(())
    }

    /// Lets a game that found no fair board go on as an opening deal.
    pub(crate) fn settle_for_opening(&mut self) {
        let setup = self.game.setup();
        if let (None, Ok(setup)) =
            (self.game.layout(), Setup::new(setup.grid(), setup.bombs(), Deal::Opening))
        {
            self.game.set_setup(setup);
        }
    }

    pub(crate) fn play(&mut self, play: Move) -> Result<(), MoveError> {
        if self.paused {
            return Err(MoveError::Paused);
        }
        if let Some(order) = self.order_for(play) {
            return self.deliver(order, order.deal());
        }
        let outcome = self.game.apply(play, self.question_marks);
        // Wasted clicks count against efficiency, but the right press of a two-button chord is not one.
        let counts = !matches!(
            (play, &outcome),
            (Move::Mark(_) | Move::SetMark(..), Err(_)) | (_, Err(MoveError::GameOver | MoveError::OffBoard))
        );
        self.clicks = self.clicks.saturating_add(counts.into());
        if counts && outcome.is_err() && self.wasted.len() < MOST_WASTED_CLICKS {
            let (moves, milliseconds) = (self.move_times.len(), self.elapsed_milliseconds());
            self.wasted.push(WastedClick { play, moves, milliseconds });
        }
        let changes = outcome?;
        self.move_times.resize(self.game.moves().len(), self.elapsed_milliseconds());
        self.update_clock();
        self.report(play.index(), &changes);
        Ok(())
    }

    fn update_clock(&mut self) {
        self.stopwatch.set_running(self.game.in_progress() && !self.paused, self.now);
    }

    pub(crate) fn begin(&mut self, game: Game) {
        self.set_aside_current();
        self.game = game;
        self.clicks = 0;
        self.move_times.clear();
        self.wasted.clear();
        self.assisted = false;
        self.paused = false;
        self.stopwatch = Stopwatch::default();
        if !self.anim_pinned {
            let effect = AnimType::ALL[self.effects.random_range(0..AnimType::ALL.len())];
            self.change_anim_type(effect);
        }
        self.events.push(Event::Dealt);
    }

    fn report(&mut self, clicked: usize, changes: &Changes) {
        let (cards, cols) = (self.game.cards(), self.game.grid().cols());
        let marks = changes.marked.iter().map(|&index| Event::Marked { index, mark: cards[index].mark });
        self.events.extend(marks);
        if self.game.status() == Status::Lost {
            let fatal = changes.turned.iter().filter(|&&index| cards[index].fatal);
            self.events.extend(fatal.map(|&index| Event::Exploded { index }));
        }
        self.events.reserve(changes.turned.len() + 1);
        self.events.extend(changes.turned.iter().filter_map(|&index| {
            let distance = (index % cols).abs_diff(clicked % cols);
            let duration = column_time(distance, cols);
            Some(Event::BlankClearing { index, board: cards[index].value?, duration })
        }));
        match self.game.status() {
            Status::Playing => {}
            Status::Won => self.events.push(Event::GameWin),
            Status::Lost => self.events.push(Event::GameFailure),
        }
    }
}
