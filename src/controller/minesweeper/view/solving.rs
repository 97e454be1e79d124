//! A puzzle on the table, and the player's answer to it.

use mines::solver::{Hint, HintRequest};
use mines::{Move, SetupError};

use crate::OperateConnector;
use crate::learning::puzzles::{Puzzle, Task};

pub struct Solving {
    puzzle: Puzzle,
    connector: OperateConnector,
    answer: Option<usize>,
    /// What is known of the answer's card, or the solution once the player has asked for that.
    explanation: Option<Hint>,
    shows_solution: bool,
    /// The step of the explanation's proof, once it is being gone through.
    step: Option<usize>,
}

impl Solving {
    pub(super) fn new(puzzle: Puzzle) -> Result<Self, SetupError> {
        let mut connector = OperateConnector::new(0);
        connector.begin(puzzle.seen.as_game()?);
        Ok(Self { puzzle, connector, answer: None, explanation: None, shows_solution: false, step: None })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn connector(&self) -> &OperateConnector {
        &self.connector
    }

    /// `None` until it is answered.
    pub fn is_right(&self) -> Option<bool> {
        self.answer.map(|card| self.puzzle.answers.contains(&card))
    }

    pub fn explanation(&self) -> Option<&Hint> {
        self.explanation.as_ref()
    }

    pub fn step(&self) -> Option<usize> {
        self.step
    }

    pub fn shows_solution(&self) -> bool {
        self.shows_solution
    }

    /// Goes through the explanation's proof, and after a wrong answer on to the solution.
    pub fn explain_further(&mut self) {
        self.step = self.explanation.as_ref().and_then(|hint| hint.step_after(self.step));
        if self.step.is_none() && self.is_right() == Some(false) {
            (self.explanation, self.shows_solution) = (Some(self.puzzle.solution.clone()), true);
        }
    }

    /// The first card that is chosen is the answer. A flag counts as a choice only where a bomb is asked for.
    pub(super) fn click(&mut self, play: Move) {
        let (card, game) = (play.index(), self.connector.game());
        let is_a_choice = matches!(play, Move::Turn(_)) || self.puzzle.task == Task::Bomb;
        if self.answer.is_none() && is_a_choice && game.cards().get(card).is_some_and(|card| card.can_turn())
        {
            (self.answer, self.explanation) = (Some(card), HintRequest::about(game).about_card(card));
        }
    }
}
