use std::collections::BTreeMap;

use super::reference::{Statement, forced, neighbours};
use super::{play, setup};
use crate::solver::{Advice, Finding, Hint, HintRequest, Pattern, Position, Reason};
use crate::{Deal, Game, Layout, Mark, Move, Status};

fn hint(game: &Game) -> Hint {
    HintRequest::about(game).hint().unwrap()
}

/// A game in which `*` is a bomb, `o` is face up, `F` a flagged bomb and `f` a flagged safe card.
fn showing(rows: &str) -> Game {
    let (cards, height) = (rows.replace('/', ""), rows.split('/').count());
    let bombs = cards.match_indices(['*', 'F']).map(|(card, _)| card);
    let mut game = Game::loaded(Layout::new(height, cards.len() / height, bombs).unwrap());
    for (card, symbol) in cards.char_indices() {
        match symbol {
            'o' => play(&mut game, Move::Turn(card), 0),
            'f' | 'F' => play(&mut game, Move::Mark(card), 0),
            _ => {}
        }
    }
    game
}

#[test]
fn the_simplest_reasoning_is_chosen() {
    for (board, advice, reason, cards, numbers) in [
        ("oo*o..*", Advice::Bombs, Reason::OneNumber, vec![2], vec![1]),
        ("ooFo..*", Advice::Safe, Reason::OneNumber, vec![4], vec![3]),
        ("ooFof.*", Advice::WrongFlag, Reason::OneNumber, vec![4], vec![3]),
        ("oo.../*...*", Advice::Safe, Reason::TwoNumbers, vec![2, 7], vec![1, 0]),
        ("*o...", Advice::Safe, Reason::BombTotal, vec![3, 4], vec![1]),
    ] {
        let found = hint(&showing(board));
        assert_eq!(
            (found.advice, found.reason, found.cards, found.numbers),
            (advice, reason, cards, numbers),
            "{board}"
        );
    }
}

#[test]
fn a_known_pattern_is_named_whichever_way_it_lies_and_after_its_flags() {
    let pattern = |board, card| HintRequest::about(&showing(board)).about_card(card).unwrap().pattern;
    assert_eq!(hint(&showing("oo.../*...*")).pattern, None, "these two have a card in their own row");
    assert_eq!(hint(&showing("ooooo/*..*.")).pattern.unwrap().0, Pattern::OneOne);
    assert_eq!(pattern("o./o*/o*/o.", 3), Some((Pattern::OneTwoTwoOne, vec![6, 4, 2, 0])));
    assert_eq!(pattern("oFo/ooo/*.*", 8), Some((Pattern::OneTwoOne, vec![3, 4, 5])));
}

#[test]
fn the_danger_of_a_card_is_its_proof_or_its_risk() {
    let danger = |board, card| HintRequest::about(&showing(board)).about_card(card).unwrap();
    let proved = danger("ooo/*.*/...", 5);
    assert_eq!((proved.advice, proved.reason, proved.cards), (Advice::Bombs, Reason::TwoNumbers, vec![5]));
    let [needy, other] = proved.pair.unwrap();
    assert_eq!((needy.number, needy.bombs, other.number, other.bombs), (1, 2, 0, 1));
    assert_eq!(proved.pattern, Some((Pattern::OneTwoOne, vec![0, 1, 2])));
    let risked = danger("*o......*", 0);
    assert_eq!((risked.advice, risked.risk), (Advice::Undecided, 0.5));
}

#[test]
fn with_nothing_safe_the_hint_is_a_guess_with_its_risk() {
    let found = hint(&showing("*o......*"));
    assert_eq!((found.advice, found.reason), (Advice::Guess, Reason::NothingSafe));
    assert!(found.cards[0] > 2 && (found.risk - 1.0 / 6.0).abs() < 1e-12);
}

/// The highlighted numbers and bombs must prove the hint by themselves.
fn assert_explained(game: &Game, hint: &Hint) {
    let (rows, cols) = (game.grid().rows(), game.grid().cols());
    let statement = |&number: &usize| -> Statement {
        let face_down =
            neighbours(rows, cols, number).into_iter().filter(|&card| game.cards()[card].value.is_none());
        let (bombs, others): (Vec<_>, Vec<_>) = face_down.partition(|card| hint.bombs.contains(card));
        (others, game.cards()[number].value.unwrap() as usize - bombs.len())
    };
    let statements: Vec<Statement> = hint.numbers.iter().map(statement).collect();
    let proved = forced(&statements.iter().collect::<Vec<_>>());
    assert!(
        hint.cards.iter().all(|&card| proved.contains(&(card, hint.advice == Advice::Bombs))),
        "{hint:?}"
    );
}

#[test]
fn every_hint_is_true_whatever_the_flags() {
    let mut seen = BTreeMap::new();
    for seed in 0..120 {
        let deal = if seed % 4 == 0 { Deal::NoGuess } else { Deal::Opening };
        let mut game = Game::new(setup(8, 11, 19, deal));
        for turn in 0.. {
            if game.status() != Status::Playing {
                break;
            }
            if turn % 3 == 0 && turn < 60 {
                play(&mut game, Move::Mark((seed as usize * 31 + turn * 17) % 88), seed);
            }
            let (found, before) = (hint(&game), game.cards().to_vec());
            *seen.entry(format!("{:?} {:?}", found.advice, found.reason)).or_insert(0) += 1;
            if let Some(values) = game.layout().map(Layout::values) {
                assert!(found.bombs.iter().all(|&card| values[card] < 0));
                if found.advice == Advice::Guess {
                    let chances = Position::of(&game).odds().unwrap().chances;
                    assert!(
                        deal != Deal::NoGuess
                            && before
                                .iter()
                                .zip(chances)
                                .all(|(card, chance)| card.value.is_some() || chance > 0.0)
                    );
                } else {
                    assert!(
                        found.cards.iter().all(|&card| (values[card] < 0) == (found.advice == Advice::Bombs))
                    );
                }
            }
            if matches!(found.reason, Reason::OneNumber | Reason::TwoNumbers | Reason::Group) {
                assert_explained(&game, &found);
            }
            let bomb = game.layout().map(Layout::values).and_then(|values| {
                (0..88)
                    .map(|card| (card + turn * 7) % 88)
                    .find(|&card| values[card] < 0 && before[card].can_turn())
            });
            if let Some(danger) = bomb.and_then(|bomb| HintRequest::about(&game).about_card(bomb)) {
                *seen.entry(format!("Danger {:?}", danger.reason)).or_insert(0) += 1;
                if danger.advice == Advice::Bombs && danger.reason != Reason::BombTotal {
                    assert_explained(&game, &danger);
                }
            }
            assert!(
                found.advice != Advice::WrongFlag
                    || found.cards.iter().all(|&card| before[card].mark == Mark::Flag)
            );
            found.moves().for_each(|advised| play(&mut game, advised, seed));
            assert_ne!(game.cards(), before, "{found:?} changed nothing");
        }
    }
    for kind in [
        "Safe Group",
        "Safe BombTotal",
        "Bombs TwoNumbers",
        "WrongFlag TwoNumbers",
        "Guess NothingSafe",
        "Danger Group",
    ] {
        assert!(seen.contains_key(kind), "{seen:?}");
    }
}

#[test]
fn a_proof_over_a_group_goes_a_number_at_a_time_and_each_step_follows() {
    let mut findings = Vec::new();
    for seed in 0..60 {
        let mut game = Game::new(setup(16, 16, 50, Deal::NoGuessHard));
        while game.status() == Status::Playing {
            let found = hint(&game);
            if found.reason == Reason::Group {
                let (last, earlier) = found.steps.split_last().unwrap();
                assert_eq!(earlier[0].decided, [(found.cards[0], found.advice == Advice::Safe)]);
                assert_eq!(found.steps.len(), found.numbers.len() + 1);
                let mut told: Vec<Statement> =
                    vec![(vec![found.cards[0]], usize::from(found.advice == Advice::Safe))];
                for step in &earlier[1..] {
                    told.extend(step.clue.map(|clue| (clue.cards.iter().collect(), clue.bombs)));
                    let follows = forced(&Vec::from_iter(&told));
                    assert!(step.decided.iter().all(|decided| follows.contains(decided)), "{found:?}");
                }
                assert!(matches!(last.finding, Finding::TooMany | Finding::TooFew | Finding::Breaks));
                findings.extend(found.steps.iter().map(|step| step.finding));
            }
            found.moves().for_each(|advised| play(&mut game, advised, seed));
        }
    }
    let usual = [
        Finding::HasAll,
        Finding::NeedsAll,
        Finding::Narrows,
        Finding::Decides,
        Finding::TooMany,
        Finding::TooFew,
    ];
    assert!(usual.iter().all(|finding| findings.contains(finding)));
}

#[test]
fn a_supposed_bomb_changes_the_odds_and_the_hint() {
    let game = showing("*o......*");
    assert_eq!(Position::of(&game).odds_given(&[2]).unwrap().chances[..3], [0.0, 0.0, 1.0]);
    let found = HintRequest::about(&showing("*of.....*")).supposing(vec![2]).best_move().unwrap();
    assert_eq!((found.advice, found.cards), (Advice::Safe, vec![0]));
}

#[test]
fn an_impossible_position_names_only_the_numbers_that_conflict() {
    let conflict = |cols: usize, cards: &str, total, bombs: &[usize]| {
        let numbers: Vec<_> = cards.chars().map(|card| card.to_digit(9).map(|number| number as u8)).collect();
        let grid = crate::Grid::new(numbers.len() / cols, cols).unwrap();
        let mut found = Position { grid, bombs: total, numbers }.conflicting_numbers(bombs);
        found.sort();
        found
    };
    assert_eq!(conflict(7, "1.0..1.", 2, &[]), [0, 2]);
    assert_eq!(conflict(5, "13..1.....", 4, &[2, 7]), [0_usize; 0]);
    assert_eq!(conflict(5, ".1.1.", 2, &[0, 2]), [1]);
    assert_eq!(conflict(5, "1.1.1", 3, &[]), [0, 2, 4]);
    assert_eq!(conflict(3, ".2.", 1, &[]), [0_usize; 0], "the total is at fault");
}
