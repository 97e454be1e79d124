//! A hint as the markup's data, for the table and for a drill.

use std::collections::BTreeMap;

use mines::Grid;
use mines::solver::{Advice, Hint, Odds, Pattern};
use slint::ModelRc;

use crate::window::convert::{list, row_and_col};
use crate::window::markup::{HintData, HintMark, HintNumber, HintRole};

/// A hint that rests on the bomb total involves every number. Only those nearest to its card are drawn.
const MOST_MARKS: usize = 300;

/// `value_of` gives a face-up card's number.
pub fn data(hint: &Hint, grid: Grid, value_of: impl Fn(usize) -> i32) -> HintData {
    let number = |which: usize| {
        let Some(&card) = hint.numbers.get(which) else { return HintNumber::default() };
        let (row, col) = row_and_col(grid, card);
        let (needs, own) = hint.pair.map_or((0, 0), |pair| {
            (pair[which].bombs, pair[which].cards.without(&pair[1 - which].cards).len())
        });
        HintNumber { value: value_of(card), row, col, needs: needs as i32, own: own as i32 }
    };
    let (row, col) = row_and_col(grid, subject_of(hint));
    let pattern = hint.pattern.as_ref().map_or("", |(pattern, _)| match pattern {
        Pattern::OneOne => "1-1",
        Pattern::OneTwo => "1-2",
        Pattern::OneTwoOne => "1-2-1",
        Pattern::OneTwoTwoOne => "1-2-2-1",
    });
    HintData {
        shown: true,
        advice: hint.advice.into(),
        reason: hint.reason.into(),
        first: number(0),
        second: number(1),
        numbers: hint.numbers.len() as i32,
        cards: hint.cards.len() as i32,
        pattern: pattern.into(),
        risk: Odds::percent(hint.risk),
        least_risk: Odds::percent(hint.least_risk),
        guess_reason: hint.guess_reason.into(),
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
    pub fn of(hint: &Hint, has_flag: impl Fn(usize) -> bool) -> Self {
        let mut marks = Self { subject: subject_of(hint), ..Self::default() };
        if let Some([first, second]) = hint.pair {
            marks.ring(first.cards.iter().chain([first.number]));
            marks.ring_as_second(second.cards.iter().chain([second.number]));
        } else {
            marks.ring(hint.numbers.iter().chain(hint.bombs.iter().filter(|&&card| has_flag(card))).copied());
        }
        marks.stamp(hint.bombs.iter().copied().filter(|&card| !has_flag(card)), HintRole::Given);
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

    fn on(&mut self, card: usize) -> &mut HintMark {
        self.by_card.entry(card).or_default()
    }
}
