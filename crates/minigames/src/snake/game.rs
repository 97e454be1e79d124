use std::collections::{BTreeSet, VecDeque};

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Field, Square};
use crate::{Direction, Generator};

/// The time between steps at the start of a game, in milliseconds, for each speed.
const SPEEDS: [u32; 5] = [500, 300, 200, 140, 100];
/// Each meal shortens the time between steps by 1% of its starting value, down to this percentage.
const SHORTEST_STEP: u32 = 55;
/// Without walls a snake could run on for ever, so it pauses when nobody has steered it for this many milliseconds.
const LONGEST_UNSTEERED: u32 = 30_000;
const FIRST_LENGTH: i32 = 3;
const MOST_QUEUED_TURNS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Waiting for the player to steer for the first time.
    Ready,
    Playing,
    Paused,
    Won,
    Lost,
}

/// The result of one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    StoodStill,
    Moved { ate: bool },
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// From 1 to 5. It is also the score for each meal.
    pub speed: u32,
    pub wraps: bool,
    /// The snake passes through the walls and itself, and sets no record.
    pub practice: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { speed: 3, wraps: false, practice: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// The best scores: with walls, and with wrap-around.
    best: [u32; 2],
    /// The options for the next game.
    pub wanted: Options,
    /// The head's easing curve, as an index into the markup's list. `None` uses the mode's default.
    pub curve: Option<u8>,
    options: Options,
    field: Field,
    stage: Stage,
    /// Tail first.
    body: VecDeque<Square>,
    heading: Direction,
    food: Option<Square>,
    meals: u32,
    #[serde(skip)]
    turns: VecDeque<Direction>,
    #[serde(skip)]
    unsteered_milliseconds: u32,
}

impl Game {
    pub fn new(field: Field, options: Options, generator: &mut Generator) -> Self {
        let tail = (field.cols / 4 - 1).max(0);
        let mut game = Self {
            best: [0; 2],
            wanted: options,
            curve: None,
            options,
            field,
            stage: Stage::Ready,
            body: (tail..tail + FIRST_LENGTH).map(|col| (col, field.rows / 2)).collect(),
            heading: Direction::Right,
            food: None,
            meals: 0,
            turns: VecDeque::new(),
            unsteered_milliseconds: 0,
        };
        game.place_food(generator);
        game
    }

    pub fn start_again(&mut self, field: Field, generator: &mut Generator) {
        let curve = self.curve.filter(|_| self.wanted.practice == self.options.practice);
        *self = Self { best: self.best, curve, ..Self::new(field, self.wanted, generator) };
    }

    /// Starts a new game with these options. A paused game outside practice is kept, and they apply to the next one.
    pub fn choose(&mut self, options: Options, field: Field, generator: &mut Generator) {
        self.wanted = Options { speed: options.speed.clamp(1, SPEEDS.len() as u32), ..options };
        if self.stage != Stage::Paused || self.options.practice {
            self.start_again(field, generator);
        }
    }

    /// Picks one of `count` curves at random, but not the `present` one.
    pub fn pick_curve(&mut self, present: i32, count: i32, generator: &mut Generator) {
        let count = count.clamp(2, 256);
        self.curve = Some(((present.rem_euclid(count) + generator.random_range(1..count)) % count) as u8);
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn field(&self) -> Field {
        self.field
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Tail first.
    pub fn body(&self) -> &VecDeque<Square> {
        &self.body
    }

    pub fn head(&self) -> Square {
        self.body.back().copied().unwrap_or_default()
    }

    pub fn heading(&self) -> Direction {
        self.heading
    }

    pub fn food(&self) -> Option<Square> {
        self.food
    }

    pub fn score(&self) -> u32 {
        self.meals.saturating_mul(self.options.speed)
    }

    /// The best score for this game's mode: walls or wrap-around.
    pub fn best(&self) -> u32 {
        self.best[usize::from(self.options.wraps)]
    }

    pub fn step_milliseconds(&self) -> u32 {
        SPEEDS[self.options.speed as usize - 1] * 100_u32.saturating_sub(self.meals).max(SHORTEST_STEP) / 100
    }

    /// Starts or resumes the game, and queues a turn. Each step takes one turn. Straight on and reversing are ignored.
    pub fn steer(&mut self, direction: Direction) {
        self.set_paused(false);
        let last = self.turns.back().copied().unwrap_or(self.heading);
        if self.stage == Stage::Playing
            && direction.is_perpendicular_to(last)
            && self.turns.len() < MOST_QUEUED_TURNS
        {
            self.turns.push_back(direction);
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.unsteered_milliseconds = 0;
        self.stage = match self.stage {
            Stage::Playing if paused => Stage::Paused,
            Stage::Ready | Stage::Paused if !paused => Stage::Playing,
            stage => stage,
        };
    }

    /// Advances the snake by one square. It grows if it eats.
    pub fn step(&mut self, generator: &mut Generator) -> Outcome {
        if self.unsteered_milliseconds >= LONGEST_UNSTEERED {
            self.set_paused(true);
        }
        if self.stage != Stage::Playing {
            return Outcome::StoodStill;
        }
        self.unsteered_milliseconds += self.step_milliseconds();
        self.heading = self.turns.pop_front().unwrap_or(self.heading);
        let (next, through_wall) = self.field.beyond(self.head(), self.heading);
        // The square that the tail is leaving is free. Food is never there, so the tail does leave.
        let bites = self.body.iter().skip(1).any(|&square| square == next);
        if !self.options.practice && (bites || (through_wall && !self.options.wraps)) {
            self.stage = Stage::Lost;
            return Outcome::Crashed;
        }
        self.body.push_back(next);
        let ate = self.food == Some(next);
        if ate {
            self.eat(generator);
        } else {
            self.body.pop_front();
        }
        Outcome::Moved { ate }
    }

    fn eat(&mut self, generator: &mut Generator) {
        self.meals = self.meals.saturating_add(1);
        if !self.options.practice {
            self.best[usize::from(self.options.wraps)] = self.best().max(self.score());
        }
        self.place_food(generator);
        // In practice the snake can lie on itself, and so be as long as the field without covering it.
        if self.food.is_none() || self.room_left() == 0 {
            (self.stage, self.food) = (Stage::Won, None);
        }
    }

    fn room_left(&self) -> usize {
        ((self.field.cols * self.field.rows) as usize).saturating_sub(self.body.len())
    }

    /// In practice, adds a segment, which lies on the tail until the next step.
    pub fn grow(&mut self) {
        if let (true, Some(&tail)) = (self.options.practice && self.room_left() > 1, self.body.front()) {
            self.body.push_front(tail);
        }
    }

    fn place_food(&mut self, generator: &mut Generator) {
        let taken: BTreeSet<Square> = self.body.iter().copied().collect();
        let free: Vec<Square> = self.field.squares().filter(|square| !taken.contains(square)).collect();
        self.food = (!free.is_empty()).then(|| free[generator.random_range(0..free.len() as u32) as usize]);
    }

    /// Whether the game is still running, with the same length, options and curve as in `earlier`.
    pub fn has_only_moved_since(&self, earlier: &Self) -> bool {
        let state = |game: &Self| (game.stage, game.body.len(), game.wanted, game.curve);
        self.stage == Stage::Playing && state(self) == state(earlier)
    }

    pub fn is_possible(&self) -> bool {
        let (field, body) = (self.field, &self.body);
        let joined = |(&from, &to): (&Square, &Square)| {
            field.direction(from, to).is_some() || (self.options.practice && from == to)
        };
        field == Field::near(field.cols, field.rows)
            && [self.options, self.wanted]
                .iter()
                .all(|options| (1..=SPEEDS.len() as u32).contains(&options.speed))
            && (FIRST_LENGTH as usize..=field.squares().count()).contains(&body.len())
            && body.iter().chain(&self.food).all(|&square| field.holds(square))
            && body.iter().zip(body.iter().skip(1)).all(joined)
            && self.food.map_or(self.stage == Stage::Won, |food| !body.contains(&food))
    }

    /// The score that discarding this game would lose: zero unless it is in progress and not practice.
    pub fn score_at_stake(&self) -> u32 {
        if matches!(self.stage, Stage::Playing | Stage::Paused) && !self.options.practice {
            self.score()
        } else {
            0
        }
    }

    pub fn keep_best_of(&mut self, other: &Self) {
        self.best = [0, 1].map(|walls| self.best[walls].max(other.best[walls]));
    }
}
