//! A hint as the markup's data, for the table and for a drill.

use std::collections::BTreeMap;

use mines::solver::{self, Advice, Finding, Hint, Odds};
use mines::{Game, Grid, Mark};
use slint::ModelRc;

use crate::window::convert::{list, row_and_col};
use crate::window::markup::{HintData, HintMark, HintNumber, HintRole, ProofStep};

/// A hint that rests on the bomb total involves every number. Only those nearest to its card are drawn.
const MOST_MARKS: usize = 300;

/// `step` is the step of its proof that is on show, and `value_of` gives a face-up card's number.
pub fn data(hint: &Hint, step: Option<usize>, grid: Grid, value_of: impl Fn(usize) -> i32) -> HintData {
    let number = |which: usize| {
        let Some(&card) = hint.numbers.get(which) else { return HintNumber::default() };
        let (row, col) = row_and_col(grid, card);
        let (needs, own) = hint.pair.map_or((0, 0), |pair| {
            (pair[which].bombs, pair[which].cards.without(&pair[1 - which].cards).len())
        });
        HintNumber { value: value_of(card), row, col, needs: needs as i32, own: own as i32 }
    };
    let shown = step.and_then(|step| hint.steps.get(step));
    let clue = shown.and_then(|shown| shown.clue);
    let (row, col) = row_and_col(grid, clue.map_or(subject_of(hint), |clue| clue.number));
    let step = ProofStep {
        place: step.map_or(0, |step| step as i32 + 1),
        count: hint.steps.len() as i32,
        finding: shown.map(|shown| shown.finding.into()).unwrap_or_default(),
        value: clue.map_or(0, |clue| value_of(clue.number)),
        needs: clue.map_or(0, |clue| clue.bombs as i32),
        has_known_bombs: !hint.bombs.is_empty(),
    };
    HintData {
        shown: true,
        advice: hint.advice.into(),
        reason: hint.reason.into(),
        first: number(0),
        second: number(1),
        numbers: hint.numbers.len() as i32,
        cards: hint.cards.len() as i32,
        pattern: hint.pattern.as_ref().map_or("", |(pattern, _)| pattern.name()).into(),
        risk: Odds::percent(hint.risk),
        least_risk: Odds::percent(hint.least_risk),
        guess_reason: hint.guess_reason.into(),
        step,
        row,
        col,
    }
}

fn subject_of(hint: &Hint) -> usize {
    hint.cards.first().copied().unwrap_or_default()
}

/// What is drawn over each card.
#[derive(Default)]
pub struct Marks {
    by_card: BTreeMap<usize, HintMark>,
    subject: usize,
}

impl Marks {
    pub fn of(hint: &Hint, step: Option<usize>, has_flag: impl Fn(usize) -> bool) -> Self {
        let mut marks = Self { subject: subject_of(hint), ..Self::default() };
        marks.stamp(hint.bombs.iter().copied().filter(|&card| !has_flag(card)), HintRole::Given);
        if let Some(steps) = step.and_then(|step| hint.steps.get(..=step)) {
            return marks.with_steps(steps);
        }
        if let Some([first, second]) = hint.pair {
            marks.ring([first.number].into_iter());
            marks.ring_as_second([second.number].into_iter());
            marks.stamp(first.cards.iter().filter(|&card| second.cards.contains(card)), HintRole::Shaded);
        } else {
            marks.ring(hint.numbers.iter().chain(hint.bombs.iter().filter(|&&card| has_flag(card))).copied());
        }
        let role = match hint.advice {
            Advice::Safe => HintRole::Safe,
            Advice::Bombs => HintRole::Bomb,
            Advice::WrongFlag => HintRole::WrongFlag,
            Advice::Guess | Advice::Undecided => HintRole::Guess,
        };
        marks.stamp(hint.cards.iter().copied(), role);
        marks
    }

    pub fn ring(&mut self, cards: impl Iterator<Item = usize>) {
        cards.for_each(|card| self.on(card).first = true);
    }

    pub fn ring_as_second(&mut self, cards: impl Iterator<Item = usize>) {
        cards.for_each(|card| self.on(card).second = true);
    }

    pub fn stamp(&mut self, cards: impl Iterator<Item = usize>, role: HintRole) {
        cards.for_each(|card| self.on(card).role = role);
    }

    pub fn into_model(self, grid: Grid) -> ModelRc<HintMark> {
        let mut marks = Vec::from_iter(self.by_card);
        marks.sort_by_key(|&(card, _)| grid.distance(card, self.subject));
        list(marks.into_iter().take(MOST_MARKS).map(|(card, mark)| {
            let (row, col) = row_and_col(grid, card);
            HintMark { row, col, ..mark }
        }))
    }

    /// All that has been supposed so far, with the last step's number and the numbers that it leans on.
    fn with_steps(mut self, steps: &[solver::ProofStep]) -> Self {
        let is_supposed = steps.first().is_some_and(|step| step.finding == Finding::Suppose);
        for &(card, is_bomb) in steps.iter().flat_map(|step| &step.decided) {
            let mark = self.on(card);
            (mark.role, mark.supposed) = (if is_bomb { HintRole::Bomb } else { HintRole::Safe }, is_supposed);
        }
        let Some((last, earlier)) = steps.split_last() else { return self };
        self.ring(last.clue.iter().map(|clue| clue.number));
        for card in last.clue.iter().flat_map(|clue| clue.cards.iter()) {
            let mark = self.on(card);
            mark.role = if mark.role == HintRole::None { HintRole::Shaded } else { mark.role };
        }
        if !matches!(last.finding, Finding::HasAll | Finding::NeedsAll) {
            let open =
                earlier.iter().filter(|step| matches!(step.finding, Finding::Narrows | Finding::Decides));
            self.ring_as_second(open.filter_map(|step| Some(step.clue?.number)));
        }
        self
    }

    fn on(&mut self, card: usize) -> &mut HintMark {
        self.by_card.entry(card).or_default()
    }
}

/// A hint about the cards of `game`, and its marks.
pub fn on_table(hint: &Hint, step: Option<usize>, game: &Game) -> (HintData, Marks) {
    let cards = game.cards();
    let marks = Marks::of(hint, step, |card| cards[card].mark == Mark::Flag);
    (data(hint, step, game.grid(), |card| cards[card].value.map_or(0, i32::from)), marks)
}
