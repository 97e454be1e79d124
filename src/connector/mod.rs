//! `OperateConnector`: properties in, events out. It knows nothing of Slint.

mod event;
mod properties;

use std::time::Duration;

use rand::{Rng, RngExt, SeedableRng};

pub use event::{AnimType, Event};

use crate::mines::{
    Card, Changes, Deal, Game, Generator, Grid, Layout, Level, Move, MoveError, Setup, SetupError, Status,
    Stopwatch,
};

/// The wave of a move: its nearest card has turned after this long...
const WAVE_START_MS: usize = 200;
/// ...and a card a whole board's width away this much later.
const WAVE_SWEEP_MS: usize = 1000;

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
    stopwatch: Stopwatch,
    now: Duration,
    /// One seed for each board. Effects have their own generator, so that they never change a board.
    board_seeds: Generator,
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
            stopwatch: Stopwatch::default(),
            now: Duration::ZERO,
            board_seeds: Generator::seed_from_u64(seed),
            effects: Generator::seed_from_u64(!seed),
            events: Vec::new(),
        }
    }

    /// Deals a new game from the properties. If they are impossible, the current game is kept.
    pub fn reconstruction(&mut self) -> Result<(), SetupError> {
        let setup = Setup::new(Grid::new(self.plat_rows, self.plat_cols)?, self.bomb_count, self.deal)?;
        self.begin(Game::new(setup));
        Ok(())
    }

    /// Starts a game on a given board, which stays as it is: its first card can be a bomb.
    pub fn load(&mut self, layout: Layout) {
        self.begin(Game::loaded(layout));
    }

    /// Starts the current board again.
    pub fn retry(&mut self) {
        self.begin(self.game.restarted());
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
    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    /// Playing time since the first card was turned over.
    pub fn elapsed(&self) -> Duration {
        self.stopwatch.elapsed(self.now)
    }

    /// Takes the events that have happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn clock_running(&self) -> bool {
        self.stopwatch.is_running()
    }

    pub(crate) fn play(&mut self, play: Move) -> Result<(), MoveError> {
        if self.game.needs_layout_for(play) {
            let mut generator = Generator::seed_from_u64(self.board_seeds.next_u64());
            self.game.place(self.game.setup().scatter(play.index(), &mut generator), play.index());
        }
        let changes = self.game.apply(play, self.question_marks)?;
        self.stopwatch.set_running(self.game.started() && self.status() == Status::Playing, self.now);
        self.report(play.index(), &changes);
        Ok(())
    }

    fn begin(&mut self, game: Game) {
        self.game = game;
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
            let duration = (WAVE_START_MS + (WAVE_SWEEP_MS * distance).div_ceil(cols)) as u32;
            Some(Event::BlankClearing { index, board: cards[index].value?, duration })
        }));
        match self.game.status() {
            Status::Playing => {}
            Status::Won => self.events.push(Event::GameWin),
            Status::Lost => self.events.push(Event::GameFailure),
        }
    }
}
