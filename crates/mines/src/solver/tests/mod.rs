//! The solver, against slow and simple references.

mod daily;
mod dealing;
mod hints;
mod odds;
mod reference;

use crate::solver::{DealRequest, Seeds};
use crate::{Deal, Game, Grid, Layout, Move, Setup};

fn setup(rows: usize, cols: usize, bombs: usize, deal: Deal) -> Setup {
    Setup::new(Grid::new(rows, cols).unwrap(), bombs, deal).unwrap()
}

fn deal(setup: Setup, first: usize, seed: u64) -> Option<Layout> {
    DealRequest { setup, first, seed }.deal()
}

/// Makes a move, and first deals the board if the move needs one. A refused move changes nothing.
fn play(game: &mut Game, play: Move, seed: u64) {
    if game.needs_layout_for(play) {
        game.place(
            deal(game.setup(), play.index(), Seeds::new(seed).next_seed()).unwrap(),
            Some(play.index()),
        );
    }
    _ = game.apply(play, false);
}
