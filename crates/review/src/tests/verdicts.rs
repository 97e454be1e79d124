use mines::Move::{self, Chord, Turn};
use mines::solver::{Advice, Dealer, HintRequest, Pattern};
use mines::{Deal, Game, Level, Status};

use super::{review, showing};
use crate::{Habit, Judge, Loss, MomentKind, Proof, Takeaways, Verdict};

#[test]
fn each_verdict_comes_with_its_risk() {
    for (board, play, verdict, risk) in [
        ("oo*o..*.", Turn(4), Verdict::Safe, 0.0),
        ("oo*o..*.", Turn(6), Verdict::Needless, 1.0 / 3.0),
        ("oo*o..*.", Turn(2), Verdict::Blunder, 1.0),
        ("*o......*", Turn(5), Verdict::Forced, 1.0 / 6.0),
        ("*o......*", Turn(2), Verdict::Risky, 0.5),
        ("*o.", Turn(0), Verdict::Forced, 0.5),
        // Each of the two cards has a risk of a third, and only one of them can be the bomb.
        ("o*../f..*", Chord(0), Verdict::Risky, 2.0 / 3.0),
        ("oo*of.*.", Chord(3), Verdict::Blunder, 1.0),
    ] {
        let judged = Judge::new(showing(board)).judge(play).unwrap();
        assert_eq!(judged.verdict, verdict, "{board} {play:?}");
        assert!((judged.risk.unwrap() - risk).abs() < 1e-12, "{board} {play:?}: {judged:?}");
    }
}

#[test]
fn a_fifty_fifty_may_be_taken_early_only_if_nothing_can_settle_it() {
    let mut sealed = Judge::new(showing("*o*o.*./.ooo..."));
    assert_eq!(
        (sealed.judge(Turn(7)).unwrap().verdict, sealed.fifty_fifty(7)),
        (Verdict::Forced, Some(vec![0, 7]))
    );
    assert_eq!(sealed.judge(Turn(4)).unwrap().verdict, Verdict::Safe);
    let open = Judge::new(showing("*o...")).judge(Turn(2)).unwrap();
    assert_eq!((open.verdict, open.risk), (Verdict::Needless, Some(0.5)));
}

#[test]
fn a_safe_move_has_the_simplest_logic_that_proves_it() {
    for (board, card, proof) in [
        ("oo*o..*", 4, Proof::OneNumber),
        ("oo.../*...*", 2, Proof::TwoNumbers(None)),
        ("ooooo/*..*.", 7, Proof::TwoNumbers(Some(Pattern::OneOne))),
        ("*o...", 4, Proof::BombTotal),
    ] {
        assert_eq!(Judge::new(showing(board)).judge(Turn(card)).unwrap().proof, Some(proof), "{board}");
    }
}

#[test]
fn whoever_follows_the_hints_makes_no_mistake() {
    let setup = Level::Expert.setup(Deal::Opening);
    let (mut dealer, mut seen) = (Dealer::new(setup, 0), Vec::new());
    for seed in 0..40 {
        let mut game = Game::prepared(setup, dealer.deal(seed).unwrap(), Some(0), None);
        while game.status() == Status::Playing {
            let hint = HintRequest::about(&game).best_move().unwrap();
            let cards = if hint.advice == Advice::Guess { &hint.cards[..1] } else { &hint.cards };
            cards.iter().for_each(|&card| _ = game.apply(Turn(card), false));
        }
        let judged = Judge::all(game.restarted(), game.moves().iter().copied());
        assert_eq!(judged.iter().find(|judged| judged.verdict.is_mistake()), None, "seed {seed}");
        assert!(matches!(Judge::loss_of(&game), None | Some(Loss::BadLuck)));
        seen.extend(judged);
    }
    assert!(
        seen.iter()
            .any(|judged| judged.verdict == Verdict::Forced && judged.risk > Some(judged.least_risk + 0.05))
    );
    for proof in [Proof::Group, Proof::BombTotal, Proof::TwoNumbers(Some(Pattern::OneTwoOne))] {
        assert!(seen.iter().any(|judged| judged.proof == Some(proof)), "{proof:?}");
    }
}

#[test]
fn a_loss_is_named_by_its_last_move() {
    for (board, play, loss) in [
        ("*o.", Turn(0), Loss::BadLuck),
        ("*of", Chord(1), Loss::BadLuck),
        ("*o......*", Turn(0), Loss::PoorGuess),
        ("oo*o..*.", Turn(6), Loss::NeedlessGuess),
        ("oo*o..*.", Turn(2), Loss::Misread),
        ("*of.....*", Chord(1), Loss::WrongFlag),
        ("*..", Turn(0), Loss::FirstCard),
    ] {
        let (review, outcome) = review(showing(board), &[(100, play)]);
        assert_eq!([review.loss, Judge::loss_of(&outcome.game)], [Some(loss); 2], "{board}");
    }
}

#[test]
fn accuracy_and_survival_sum_the_moves_up() {
    let (review, _) = review(showing(".o*....*."), &[(100, Turn(0)), (100, Turn(3))]);
    assert_eq!((review.accuracy(), review.guesses()), (Some(0.5), 2));
    assert!((review.survival().unwrap() - 0.5 * 5.0 / 6.0).abs() < 1e-12);
}

#[test]
fn the_greatest_cost_is_the_habit_that_took_most_time() {
    let takeaways = |board, moves: &[_]| {
        let (review, outcome) = review(showing(board), moves);
        (Takeaways::of(&review, &outcome), review)
    };
    let (slow, reviewed) = takeaways("ooooo/*..*.", &[(9000, Turn(7))]);
    let kinds: Vec<_> = reviewed.moments.iter().map(|moment| moment.kind).collect();
    assert_eq!(
        (kinds.last(), reviewed.longest_pause.unwrap().0.milliseconds),
        (Some(&MomentKind::Hesitation), 9000)
    );
    let misread = takeaways("oo*o..*.", &[(5000, Turn(2))]).0;
    let cost = |games: &[&Takeaways]| {
        Takeaways::greatest_cost(games.iter().copied()).map(|cost| (cost.habit, cost.times))
    };
    assert_eq!(cost(&[&slow, &misread]), Some((Habit::Hesitating(Pattern::OneOne), 1)));
    assert_eq!(cost(&[&misread, &slow, &misread]), Some((Habit::Misreads, 2)));
    assert_eq!(cost(&[]), None);
}

#[test]
fn time_that_goes_into_flags_is_no_pause() {
    let moves = [(900, Move::Mark(2)), (2000, Move::Mark(6)), (900, Turn(4))];
    let (pause, next) = review(showing("oo*o..*."), &moves).0.longest_pause.unwrap();
    assert_eq!((pause.milliseconds, pause.until + 1), (2000, next.index));
}
