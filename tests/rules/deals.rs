use std::collections::HashSet;

use flipmine::{AnimType, Deal, Event, OperateConnector, SetupError, Status};
use support::{dealt, neighbours, picture};

#[test]
fn five_by_five_plays_or_gives_the_allowed_range() {
    for (deal, max) in [(Deal::NoGuess, 16), (Deal::Opening, 16), (Deal::Classic, 24)] {
        for bombs in [-1, 0, 16, 17, 24, 25, 26] {
            for first in [0, 2, 12] {
                let mut game = dealt(1, 5, 5, 3, deal);
                game.is_bomb(0).unwrap();
                let kept = picture(game.game());
                game.set_bomb_count(bombs);
                if (0..=max).contains(&bombs) {
                    game.reconstruction().unwrap();
                    assert!(game.is_bomb(first).unwrap() >= 0);
                    assert_eq!(
                        game.map_bomb().unwrap().iter().filter(|&&value| value < 0).count(),
                        bombs as usize
                    );
                } else {
                    assert_eq!(game.reconstruction(), Err(SetupError::Bombs { max: max as usize }));
                    assert_eq!(picture(game.game()), kept);
                }
            }
        }
    }
}

#[test]
fn sides_run_from_1_to_255() {
    for (rows, cols) in [(1, 1), (1, 255), (255, 1), (255, 255)] {
        let mut game = dealt(1, rows, cols, 0, Deal::default());
        game.is_bomb(rows * cols - 1).unwrap();
        assert_eq!(game.status(), Status::Won);
    }
    let mut game = OperateConnector::new(1);
    for side in [-1, 0, 256, i32::MAX] {
        game.set_plat_rows(side);
        assert_eq!(game.reconstruction(), Err(SetupError::Rows));
        game.set_plat_rows(9);
        game.set_plat_cols(side);
        assert_eq!(game.reconstruction(), Err(SetupError::Cols));
    }
}

#[test]
fn placement_is_uniform_outside_the_first_card() {
    let (rows, cols, bombs, first, games) = (4, 7, 6, 8, 6000);
    for (deal, mut clear) in [(Deal::Opening, neighbours(rows, cols, first)), (Deal::Classic, vec![])] {
        clear.push(first);
        let mut hits = vec![0.0; rows * cols];
        let mut game = dealt(7, rows, cols, bombs, deal);
        for _ in 0..games {
            game.reconstruction().unwrap();
            game.is_bomb(first).unwrap();
            game.map_bomb()
                .unwrap()
                .iter()
                .zip(&mut hits)
                .for_each(|(&value, hit)| *hit += f64::from(value < 0));
        }
        let share = bombs as f64 / (rows * cols - clear.len()) as f64;
        let (mean, deviation) = (games as f64 * share, (games as f64 * share * (1.0 - share)).sqrt());
        for (index, hit) in hits.into_iter().enumerate() {
            let fair = if clear.contains(&index) { hit == 0.0 } else { (hit - mean).abs() < 4.0 * deviation };
            assert!(fair, "{deal:?}: card {index} held {hit} bombs, against a mean of {mean}");
        }
    }
}

#[test]
fn a_property_signals_once_for_each_change() {
    let mut game = OperateConnector::new(1);
    for _ in 0..2 {
        game.set_bomb_count(7);
        game.set_plat_rows(4);
        game.set_plat_cols(6);
        game.set_anim_type(AnimType::CentreSpread);
    }
    let changes = [
        Event::BombCountChanged(7),
        Event::PlatRowsChanged(4),
        Event::PlatColsChanged(6),
        Event::AnimTypeChanged(AnimType::CentreSpread),
    ];
    assert_eq!((game.take_events(), game.shape()), (changes.to_vec(), (9, 9)));
    game.reconstruction().unwrap();
    assert_eq!((game.take_events(), game.shape(), game.bombs_left()), (vec![Event::Dealt], (4, 6), 7));
}

#[test]
fn deals_pick_among_the_effects_until_one_is_pinned() {
    let mut game = OperateConnector::new(1);
    let effects = |game: &mut OperateConnector| {
        (0..40)
            .map(|_| game.reconstruction().map(|()| game.anim_type() as i32).unwrap())
            .collect::<HashSet<_>>()
    };
    assert_eq!(effects(&mut game).len(), 4);
    game.set_anim_type(AnimType::LeftToRight);
    assert_eq!(effects(&mut game), HashSet::from([1]));
}
