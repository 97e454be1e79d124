//! Says which puzzle a position holds, and how hard it is.

use formats::VisiblePosition;
use mines::Game;
use mines::solver::{Advice, Hint, HintRequest, Odds, Pattern, Reason};
use review::Proof;

use super::{Puzzle, Task};
use crate::learning::Lesson;

/// A guess is clearly best if every other card is this much riskier, and only a few share its risk.
const CLEAR_LEAD: f64 = 0.08;
const MOST_BEST_GUESSES: usize = 4;
/// With so many layouts left, the solver searches for its guess for longer than a puzzle may take.
const SLOW_ENDGAMES: std::ops::Range<f64> = 100.0..10_001.0;
/// With fewer cards to choose from, luck would solve too many.
const FEWEST_CHOICES: usize = 5;
/// The rating points that are added each time the numbers to read for an answer double.
const TWICE_THE_SEARCH: f64 = 110.0;

impl Puzzle {
    /// `step` is the position's simplest sure step, or `None` if no card is safe.
    pub(super) fn at(game: &Game, step: Option<Hint>) -> Option<Self> {
        let seen = VisiblePosition::of(game);
        let Odds { chances, ln_layouts, .. } = seen.position.odds().ok().filter(|odds| odds.exact)?;
        let choices: Vec<usize> = (0..chances.len()).filter(|&card| game.cards()[card].can_turn()).collect();
        let least = choices.iter().map(|&card| chances[card]).fold(1.0, f64::min);
        let (task, wanted) = match step.as_ref().map(|step| (step.advice, step.reason)) {
            Some((Advice::Bombs, _)) => (Task::Bomb, 1.0),
            Some((_, Reason::BombTotal)) => (Task::UseTheTotal, 0.0),
            Some(_) => (Task::SafeCard, 0.0),
            None => (Task::BestGuess, least),
        };
        // A proof is exactly 0 or 1, but equal risks can differ by a rounding error.
        let leeway = if task == Task::BestGuess { 1e-9 } else { 0.0 };
        let (answers, others): (Vec<usize>, Vec<usize>) =
            choices.iter().partition(|&&card| (chances[card] - wanted).abs() <= leeway);
        if choices.len() < FEWEST_CHOICES || answers.len() > others.len() {
            return None;
        }
        let lead = others.iter().map(|&card| chances[card] - least).fold(1.0, f64::min);
        let (solution, reasoning) = match step {
            Some(step) => {
                let reasoning = difficulty_of_proof(&step);
                (step, reasoning)
            }
            None if SLOW_ENDGAMES.contains(&ln_layouts.exp()) => return None,
            None if lead >= CLEAR_LEAD && answers.len() <= MOST_BEST_GUESSES => {
                let guess = Hint::bare(Advice::Guess, Reason::NothingSafe, *answers.first()?);
                (Hint { risk: least, least_risk: least, ..guess }, 1450.0 - 1500.0 * lead.min(0.25))
            }
            None => return None,
        };
        let is_unread = |&card: &usize| game.cards()[card].value > Some(0) && !game.is_finished_number(card);
        let search = (0..chances.len()).filter(is_unread).count() as f64 / answers.len() as f64;
        let difficulty = reasoning + TWICE_THE_SEARCH * (1.0 + search).log2();
        Some(Self { task, seen, answers, lesson: Proof::of(&solution).map(Lesson::on), solution, difficulty })
    }

    /// Whether the guess that wins most often is among the answers. It takes a search, so it is asked last.
    pub(super) fn is_sound(&self, game: &Game) -> bool {
        let is_an_answer = |best: Hint| self.answers.contains(&best.cards[0]);
        self.task != Task::BestGuess || HintRequest::about(game).best_move().is_some_and(is_an_answer)
    }
}

fn difficulty_of_proof(step: &Hint) -> f64 {
    let numbers = step.numbers.len().min(12) as f64;
    let subtracting = if step.bombs.is_empty() { 0.0 } else { 90.0 };
    subtracting
        + match (step.reason, step.pattern.as_ref().map(|&(pattern, _)| pattern)) {
            (Reason::TwoNumbers, Some(Pattern::OneOne)) => 700.0,
            (Reason::TwoNumbers, Some(_)) => 780.0,
            (Reason::TwoNumbers, None) => 950.0,
            (Reason::Group, _) => 1080.0 + 80.0 * numbers,
            (Reason::BombTotal, _) => 1100.0 + 50.0 * numbers,
            _ => 250.0,
        }
}
