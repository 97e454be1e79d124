//! The figures that players compare, for the whole game and for any point in it.

mod clicks;
mod regions;
mod zini;

use formats::replay::{Outcome, Replay};

pub use self::clicks::Clicks;
use self::regions::Regions;
pub use self::zini::zini_clicks;

#[derive(Clone, Debug)]
pub struct Figures {
    pub three_bv: usize,
    pub openings: usize,
    pub islands: usize,
    pub zini: usize,
    /// The 3BV that was solved after each move.
    solved: Vec<usize>,
    clicks: Vec<(usize, Clicks)>,
}

impl Figures {
    pub fn of(replay: &Replay, outcome: &Outcome) -> Self {
        let (openings, islands) = (Regions::openings(&replay.layout), Regions::islands(&replay.layout));
        Self {
            three_bv: replay.layout.three_bv(),
            openings: openings.sizes.len(),
            islands: islands.sizes.len(),
            zini: zini_clicks(&replay.layout).len(),
            solved: solved_after_each_move(replay, outcome, openings, &islands),
            clicks: clicks::running_totals(replay, outcome),
        }
    }

    /// The 3BV that the first `moves` solved.
    pub fn solved_after(&self, moves: usize) -> usize {
        self.solved[..moves.min(self.solved.len())].last().copied().unwrap_or(0)
    }

    /// The clicks among the replay's first `inputs`.
    pub fn clicks_within(&self, inputs: usize) -> Clicks {
        let made = self.clicks.partition_point(|&(taken, _)| taken <= inputs);
        self.clicks[..made].last().map(|&(_, totals)| totals).unwrap_or_default()
    }
}

/// An opening is solved once its last blank card is face up. A flag can hold a flood back from that.
fn solved_after_each_move(
    replay: &Replay,
    outcome: &Outcome,
    openings: Regions,
    islands: &Regions,
) -> Vec<usize> {
    let (mut game, mut blanks_left, mut solved) = (replay.start(), openings.sizes, 0);
    let mut after = Vec::with_capacity(outcome.moves.len());
    for made in &outcome.moves {
        let turned = game.apply(made.play, false).unwrap_or_default().turned;
        for card in turned.into_iter().filter(|&card| !game.was_left_unopened(card)) {
            let opening = openings.of_card[card].inspect(|&opening| blanks_left[opening] -= 1);
            solved += usize::from(
                opening.map_or(islands.of_card[card].is_some(), |opening| blanks_left[opening] == 0),
            );
        }
        after.push(solved);
    }
    after
}
