use formats::rawvf;
use formats::replay::Outcome;
use mines::solver::Dealer;
use mines::{Deal, Game, Grid, Setup, Status};

use crate::{Clicks, Figures, zini_clicks};

#[test]
fn the_clicks_of_zini_win_and_are_no_more_than_the_3bv() {
    let mut saved = 0;
    for (rows, cols, bombs, boards) in
        [(1, 1, 0, 1), (4, 4, 12, 50), (9, 9, 10, 200), (16, 30, 99, 50), (255, 255, 13_000, 1)]
    {
        let mut dealer =
            Dealer::new(Setup::new(Grid::new(rows, cols).unwrap(), bombs, Deal::Classic).unwrap(), 0);
        for layout in (0..boards).map(|seed| dealer.deal(seed).unwrap()) {
            let (clicks, mut game) = (zini_clicks(&layout), Game::loaded(layout.clone()));
            clicks.iter().for_each(|&play| _ = game.apply(play, false).unwrap());
            assert_eq!(game.status(), Status::Won);
            saved += layout.three_bv().checked_sub(clicks.len()).unwrap();
        }
    }
    assert!(saved > 0);
}

#[test]
fn the_figures_run_with_the_replay() {
    // A turn, a turn of the same card, two flags, a chord that begins with the right button, and a click off the board.
    let events = "0 lc (8 8)\n0 lr (8 8)\n1 lc (8 8)\n1 lr (8 8)\n2 rc (40 8)\n2 rr (40 8)\n3 rc (104 8)\n3 rr (104 8)\n\
        4 lc (56 8)\n4 lr (56 8)\n5 rc (56 8)\n5 lc (56 8)\n5 lr (56 8)\n5 rr (56 8)\n6 lc (900 8)\n6 lr (900 8)";
    let replay = rawvf::read(format!("Width: 8\nHeight: 1\nBoard:\n00*000*0\n{events}").as_bytes()).unwrap();
    let outcome = Outcome::of(&replay);
    let figures = Figures::of(&replay, &outcome);
    assert_eq!((figures.three_bv, figures.openings, figures.islands, figures.zini), (3, 2, 1, 3));
    assert_eq!([0, 1, 4, 5].map(|moves| figures.solved_after(moves)), [0, 1, 1, 2]);
    assert_eq!(figures.clicks_within(4), Clicks { left: 2, right: 0, chords: 0, wasted: 1 });
    assert_eq!(figures.clicks_within(outcome.inputs), Clicks { left: 4, right: 2, chords: 1, wasted: 3 });
}
