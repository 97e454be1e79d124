use mines::Move::{self, Chord, SetMark, Turn};
use mines::solver::Advice;
use mines::{Game, Mark};

use super::{review, showing};
use crate::{Remark, RemarkKind};

fn remarks_on_last(game: Game, moves: &[Move]) -> Vec<Remark> {
    let (review, outcome) = review(game, &Vec::from_iter(moves.iter().map(|&play| (100, play))));
    review.moments.last().unwrap().remarks(&outcome.game)
}

#[test]
fn the_better_move_is_the_nearest_even_if_a_far_one_is_simpler() {
    let remarks = remarks_on_last(showing("oo...*..*oo/*....*..oo."), &[Turn(11)]);
    let better = remarks.last().unwrap();
    assert_eq!((better.kind, better.hint.advice), (RemarkKind::BetterMove, Advice::Safe));
    assert!([2, 13].contains(&better.hint.cards[0]), "{better:?}");
}

#[test]
fn a_poor_guess_is_shown_the_nearest_of_the_safest_cards() {
    let better = remarks_on_last(showing("*o......*"), &[Turn(0)]).pop().unwrap().hint;
    assert_eq!((better.advice, better.cards[0], better.risk == better.least_risk), (Advice::Guess, 3, true));
}

#[test]
fn a_chord_on_a_guessed_flag_goes_back_to_the_flag() {
    let remarks =
        remarks_on_last(showing("*o......*"), &[SetMark(2, Mark::Flag), SetMark(8, Mark::Flag), Chord(1)]);
    let told: Vec<_> =
        remarks.iter().map(|remark| (remark.kind, remark.moves, remark.hint.cards[0])).collect();
    assert_eq!(told, [(RemarkKind::Chord, 3, 2), (RemarkKind::Flag, 1, 2), (RemarkKind::BetterMove, 3, 3)]);
    assert_eq!((remarks[0].hint.advice, remarks[1].hint.risk), (Advice::WrongFlag, 0.5));
}

#[test]
fn a_lost_fifty_fifty_names_both_cards_and_no_better_move() {
    let remarks = remarks_on_last(showing("*o."), &[Turn(0)]);
    assert_eq!((remarks.len(), &remarks[0].fifty_fifty[..]), (1, &[0, 2][..]));
}
