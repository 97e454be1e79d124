//! Plays random deals until a position is near enough to the puzzle that is wished for.

use mines::solver::{Dealer, Hint, HintRequest};
use mines::{Deal, Game, Generator, Grid, Move, Setup};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::{Puzzle, Task};
use crate::learning::Lesson;
use crate::learning::lesson::{chord_everywhere, flag_sure_bombs};

/// Rows, columns and bombs. The largest fits the smallest screen.
const BOARDS: [(usize, usize, usize); 4] = [(5, 7, 7), (7, 8, 12), (8, 10, 18), (9, 11, 23)];
/// The search ends after this many positions, or at a puzzle with so small a miss.
const MOST_POSITIONS: usize = 150;
const NEAR_ENOUGH: f64 = 40.0;
/// How far off the wished difficulty a puzzle may be, for the sake of its task or of its lesson.
const WORTH_OF_THE_TASK: f64 = 120.0;
const WORTH_OF_THE_LESSON: f64 = 400.0;
/// Above this difficulty, a position that one number solves is no use.
const HARDEST_WITH_ONE_NUMBER: f64 = 900.0;

#[derive(Clone, Copy, Debug)]
pub struct PuzzleRequest {
    pub difficulty: f64,
    /// A lesson that is due. With none, the task is chosen at random.
    pub lesson: Option<Lesson>,
    pub seed: u64,
}

struct Search {
    wanted: PuzzleRequest,
    task: Task,
    positions: usize,
    best: Option<(f64, Puzzle)>,
}

impl Puzzle {
    pub fn make(wanted: PuzzleRequest) -> Self {
        let mut generator = Generator::seed_from_u64(wanted.seed);
        let tasks =
            [Task::SafeCard, Task::SafeCard, Task::Bomb, Task::Bomb, Task::UseTheTotal, Task::BestGuess];
        let mut search =
            Search { wanted, task: tasks[generator.random_range(0..tasks.len())], positions: 0, best: None };
        loop {
            if let Some(game) = deal(&mut generator) {
                search.play(game, &mut generator);
            }
            if let Some((_, puzzle)) = search.is_over().then(|| search.best.take()).flatten() {
                return puzzle;
            }
        }
    }
}

impl Search {
    fn is_over(&self) -> bool {
        self.best.as_ref().is_some_and(|&(miss, _)| miss < NEAR_ENOUGH || self.positions >= MOST_POSITIONS)
    }

    /// Plays as a person would: single numbers first, and anything harder only when those run out.
    fn play(&mut self, mut game: Game, generator: &mut Generator) {
        let wants_easy =
            self.wanted.difficulty < HARDEST_WITH_ONE_NUMBER || self.wanted.lesson == Some(Lesson::OneNumber);
        while game.in_progress() && !self.is_over() {
            let moves = game.moves().len();
            for round in [flag_sure_bombs, chord_everywhere] {
                if wants_easy && generator.random_ratio(1, 3) {
                    self.consider(&game);
                }
                round(&mut game);
            }
            if game.moves().len() == moves {
                let Some(step) = self.consider(&game) else { return };
                step.moves().for_each(|play| _ = game.apply(play, false));
            }
        }
    }

    /// Returns the position's sure step, if it has one.
    fn consider(&mut self, game: &Game) -> Option<Hint> {
        let step = HintRequest::about(game).sure_step();
        self.positions += 1;
        if let Some(puzzle) = Puzzle::at(game, step.clone()) {
            let miss = self.distance_from(&puzzle);
            if self.best.as_ref().is_none_or(|best| miss < best.0) && puzzle.is_sound(game) {
                self.best = Some((miss, puzzle));
            }
        }
        step
    }

    fn distance_from(&self, puzzle: &Puzzle) -> f64 {
        let off_topic = match self.wanted.lesson {
            Some(due) => WORTH_OF_THE_LESSON * f64::from(puzzle.lesson != Some(due)),
            None => WORTH_OF_THE_TASK * f64::from(puzzle.task != self.task),
        };
        (puzzle.difficulty - self.wanted.difficulty).abs() + off_topic
    }
}

fn deal(generator: &mut Generator) -> Option<Game> {
    let &(rows, cols, bombs) = BOARDS.choose(generator)?;
    let setup = Setup::new(Grid::new(rows, cols).ok()?, bombs, Deal::Opening).ok()?;
    let first = generator.random_range(0..rows * cols);
    let mut game = Game::loaded(Dealer::new(setup, first).deal(generator.next_u64())?);
    game.apply(Move::Turn(first), false).ok().map(|_| game)
}
