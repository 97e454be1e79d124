use std::collections::BTreeSet;

use proptest::prelude::*;

use super::{directions, generator, seeded};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::snake::{Field, Game, Options, Outcome, Stage};

/// A game in play with this body, tail first, heading right.
fn game(cols: i32, rows: i32, body: &[(i32, i32)], food: (i32, i32)) -> Game {
    let mut saved =
        serde_json::to_value(Game::new(Field::near(cols, rows), Options::default(), &mut generator(1)))
            .unwrap();
    (saved["body"], saved["food"], saved["stage"]) =
        (serde_json::json!(body), serde_json::json!(food), "playing".into());
    serde_json::from_value(saved).unwrap()
}

fn go(game: &mut Game, turns: &[Direction]) {
    for &turn in turns {
        game.steer(turn);
        game.step(&mut generator(1));
    }
}

#[test]
fn two_quick_turns_take_two_steps_and_the_snake_never_reverses() {
    let mut game = game(8, 8, &[(1, 4), (2, 4), (3, 4)], (7, 7));
    [Left, Up, Left].into_iter().for_each(|turn| game.steer(turn));
    let heads = [(); 3].map(|()| (game.step(&mut generator(1)), game.head()).1);
    assert_eq!((heads, game.stage()), ([(3, 3), (2, 3), (1, 3)], Stage::Playing));
}

#[test]
fn food_lands_on_the_last_free_square_and_eating_it_wins() {
    let mut game = game(3, 2, &[(0, 1), (0, 0), (1, 0), (2, 0)], (2, 1));
    go(&mut game, &[Down]);
    assert_eq!((game.food(), game.stage()), (Some((1, 1)), Stage::Playing));
    go(&mut game, &[Left]);
    assert_eq!((game.food(), game.stage(), game.best()), (None, Stage::Won, 6));
}

#[test]
fn the_square_that_the_tail_leaves_is_free_but_the_body_and_the_walls_are_not() {
    let mut chasing = game(8, 8, &[(2, 1), (1, 1), (1, 0), (2, 0)], (7, 7));
    go(&mut chasing, &[Down, Left, Up, Right, Down]);
    let mut biting = game(8, 8, &[(3, 1), (2, 1), (1, 1), (1, 0), (2, 0)], (7, 7));
    go(&mut biting, &[Down]);
    let mut crashing = game(8, 8, &[(0, 0), (1, 0), (2, 0)], (7, 7));
    go(&mut crashing, &[Up]);
    assert_eq!(
        [chasing, biting, crashing].map(|game| game.stage()),
        [Stage::Playing, Stage::Lost, Stage::Lost]
    );
}

#[test]
fn food_makes_it_longer_and_quicker() {
    let mut game = game(8, 8, &[(0, 0), (1, 0), (2, 0)], (3, 0));
    assert_eq!(game.step(&mut generator(1)), Outcome::Moved { ate: true });
    assert_eq!((game.body().len(), game.step_milliseconds()), (4, 198));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_snake_stays_connected_and_food_never_lands_on_it(
        seed in any::<u64>(), cols in 3..7, rows in 2..6, wraps in any::<bool>(), practice in any::<bool>(),
        turns in prop::collection::vec((directions(), any::<bool>()), 200),
    ) {
        let (field, mut generator) = (Field::near(cols, rows), generator(seed));
        let mut game = Game::new(field, Options { speed: 1, wraps, practice }, &mut generator);
        for (turn, grows) in turns {
            game.steer(turn);
            game.step(&mut generator);
            if grows {
                game.grow();
            }
            let body: Vec<_> = game.body().iter().copied().collect();
            let apart = |a: i32, b: i32, side: i32| if wraps || practice { (a - b).abs().min(side - (a - b).abs()) } else { (a - b).abs() };
            for pair in body.windows(2) {
                let distance = apart(pair[0].0, pair[1].0, cols) + apart(pair[0].1, pair[1].1, rows);
                prop_assert!(distance == 1 || (practice && distance == 0));
            }
            prop_assert!(practice || body.iter().collect::<BTreeSet<_>>().len() == body.len());
            prop_assert!(game.food().is_none_or(|food| !body.contains(&food)) && game.is_possible());
            prop_assert!(!practice || (game.stage() != Stage::Lost && game.best() == 0));
            if matches!(game.stage(), Stage::Lost | Stage::Won) {
                game.start_again(field, &mut generator);
            }
        }
    }
}

#[test]
fn a_snake_that_nobody_steers_pauses_after_half_a_minute() {
    let mut game =
        Game::new(Field::near(8, 8), Options { wraps: true, ..Options::default() }, &mut generator(1));
    for _ in 0..2 {
        game.steer(Right);
        let moves = (0..1000).take_while(|_| game.step(&mut generator(1)) != Outcome::StoodStill).count();
        assert!((150..=160).contains(&moves) && game.stage() == Stage::Paused, "{moves} steps of 0.2 s");
    }
}
