//! The worked example that begins each lesson.

use mines::solver::{Advice, Finding, Hint, ProofStep, Reason};

use super::{Attempt, Cell, Drill, Lesson};

/// A drill that solves itself, one thought at a time.
pub struct Example {
    pub attempt: Attempt,
}

impl Example {
    /// `None` for the player's own positions, which teach nothing new.
    pub fn of(lesson: Lesson) -> Option<Self> {
        let rows: &[&str] = match lesson {
            Lesson::OneNumber => &["00000", "011--", "01bs?", "0-s??"],
            Lesson::OneOne => &["00000", "11---", "??s??"],
            Lesson::OneTwo => &["00000", "-12--", "s??b?"],
            Lesson::OneTwoOne => &["00000", "-121-", "sbsbs"],
            Lesson::OneTwoTwoOne => &["000000", "-1221-", "ssbbss"],
            Lesson::AfterFlags => &["--F--", "-23--", "s??b?"],
            Lesson::Group => &["-?s?-", "1-2-1", "-?-?-"],
            Lesson::BombTotal => &["01?s", "01?s"],
            Lesson::OwnGuesses => return None,
        };
        let drill = Drill::read(rows, (lesson == Lesson::BombTotal).then_some(1))?;
        Some(Self { attempt: Attempt::new(drill) })
    }

    /// Reads the next number, or draws the conclusion, or marks its cards and starts on the next.
    pub fn go_on(&mut self) {
        let attempt = &mut self.attempt;
        if attempt.step.is_some() {
            return attempt.next_step();
        }
        if let Some(Hint { cards, advice, .. }) = attempt.explanation.take() {
            cards.into_iter().for_each(|card| attempt.mark(card, advice == Advice::Bombs));
        }
        attempt.ask_for_help();
        if let Some(hint) = attempt.explanation.as_mut().filter(|hint| hint.reason != Reason::Group) {
            hint.steps = readings(hint, &attempt.drill, &attempt.marked);
        }
        attempt.next_step();
    }
}

/// What each of the hint's numbers says on its own. The one that decides the cards comes last.
fn readings(hint: &Hint, drill: &Drill, marked: &[usize]) -> Vec<ProofStep> {
    let is_a_known_bomb = |card: usize| drill.cells[card] == Cell::Flag || hint.bombs.contains(&card);
    let clues = drill.excerpt().clues();
    let clues =
        hint.numbers.iter().rev().filter_map(|&number| clues.iter().find(|clue| clue.number == number));
    let steps = clues.map(|&whole| {
        let mut clue = whole;
        clue.cards =
            whole.cards.iter().filter(|&card| !is_a_known_bomb(card) && !marked.contains(&card)).collect();
        clue.bombs -= whole.cards.iter().filter(|&card| is_a_known_bomb(card)).count();
        ProofStep { finding: Finding::Reads, clue: Some(clue), decided: Vec::new() }
    });
    // Two numbers that say the same need only one reading.
    let mut steps: Vec<ProofStep> =
        steps.filter(|step| step.clue.is_some_and(|clue| clue.bombs > 0)).collect();
    steps.dedup_by_key(|step| step.clue.map(|clue| clue.cards));
    steps
}
