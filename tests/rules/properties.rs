use std::collections::BTreeSet;

use flipmine::{Deal, Event, Status};
use proptest::prelude::*;
use proptest::sample::Index;
use support::{dealt, neighbours, seeded};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_game_keeps_the_rules(
        seed: u64, rows in 1..12usize, cols in 1..20usize, density in 0..30usize, careful: bool,
        clicks in prop::collection::vec(any::<Index>(), 1..150),
    ) {
        let cards = rows * cols;
        let bombs = cards * density / 100;
        let mut game = dealt(seed, rows, cols, bombs, Deal::Classic);
        let mut face_up = BTreeSet::new();
        for click in clicks {
            let may_click = |index: &usize| !face_up.contains(index) && (!careful || game.map_bomb().is_none_or(|map| map[*index] >= 0));
            let clicked = *click.get(&(0..cards).filter(may_click).collect::<Vec<_>>());
            let returned = game.is_bomb(clicked).unwrap();
            let map = game.map_bomb().unwrap().to_vec();
            prop_assert_eq!(returned, map[clicked]);

            let mut expected: BTreeSet<usize> = if returned < 0 { (0..cards).collect() } else { [clicked].into() };
            loop {
                let blanks = expected.iter().filter(|&&index| map[index] == 0);
                let grown: BTreeSet<usize> = blanks.flat_map(|&index| neighbours(rows, cols, index)).collect();
                if grown.is_subset(&expected) {
                    break;
                }
                expected.extend(grown);
            }
            expected.extend(&face_up);
            for event in game.take_events() {
                if let Event::BlankClearing { index, board, .. } = event {
                    prop_assert!(face_up.insert(index), "card {} turned twice", index);
                    prop_assert_eq!(board, map[index]);
                }
            }
            prop_assert_eq!(&face_up, &expected);
            prop_assert_eq!(game.status() == Status::Lost, returned < 0);
            prop_assert_eq!(game.status() == Status::Won, returned >= 0 && face_up.len() + bombs == cards);
            if game.status() != Status::Playing {
                break;
            }
        }
        let map = game.map_bomb().unwrap();
        prop_assert_eq!(map.iter().filter(|&&value| value < 0).count(), bombs);
        for index in (0..cards).filter(|&index| map[index] >= 0) {
            prop_assert_eq!(map[index] as usize, neighbours(rows, cols, index).iter().filter(|&&next| map[next] < 0).count());
        }
    }
}
