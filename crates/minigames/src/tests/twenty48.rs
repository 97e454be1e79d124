use proptest::prelude::*;

use super::{directions, generator, seeded};
use crate::Direction::{Down, Left, Right, Up};
use crate::twenty48::{Game, Stage, Tiles};

fn boards() -> impl Strategy<Value = Tiles> {
    prop::array::uniform16(prop::sample::select(vec![0, 0, 2, 2, 4, 8, 16])).prop_map(Tiles)
}

fn mirrored(board: Tiles) -> Tiles {
    Tiles(std::array::from_fn(|square| board.0[square / 4 * 4 + 3 - square % 4]))
}

fn transposed(board: Tiles) -> Tiles {
    Tiles(std::array::from_fn(|square| board.0[square % 4 * 4 + square / 4]))
}

fn sum(board: Tiles) -> u32 {
    board.0.iter().sum()
}

#[test]
fn equal_tiles_merge_once_a_move_from_the_side_moved_toward() {
    for (row, left) in [
        ([8, 8, 16, 0], [16, 16, 0, 0]),
        ([2, 2, 2, 0], [4, 2, 0, 0]),
        ([2, 2, 2, 2], [4, 4, 0, 0]),
        ([4, 0, 2, 2], [4, 4, 0, 0]),
        ([2, 4, 2, 0], [2, 4, 2, 0]),
    ] {
        let mut board = Tiles::default();
        board.0[..4].copy_from_slice(&row);
        assert_eq!(board.slid(Left).0.0[..4], left);
    }
}

#[test]
fn a_new_tile_is_a_2_nine_times_in_ten_and_on_any_empty_square_alike() {
    let (mut generator, mut twos, mut landings) = (generator(1), 0, [0; 16]);
    for _ in 0..30_000 {
        let mut board = Tiles::default();
        board.0[5] = 8;
        board.add_tile(&mut generator);
        landings[board.0.iter().position(|&tile| tile == 2 || tile == 4).unwrap()] += 1;
        twos += i32::from(sum(board) == 10);
    }
    assert!((26_800..27_200).contains(&twos), "{twos}");
    assert!(
        (0..16).all(|square| if square == 5 {
            landings[5] == 0
        } else {
            (1850..2150).contains(&landings[square])
        }),
        "{landings:?}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_slide_keeps_the_sum_and_the_four_directions_mirror_each_other(board in boards()) {
        let left = board.slid(Left).0;
        prop_assert_eq!(sum(left), sum(board));
        prop_assert_eq!(mirrored(mirrored(board).slid(Right).0), left);
        prop_assert_eq!(transposed(transposed(board).slid(Up).0), left);
        prop_assert_eq!(mirrored(transposed(transposed(mirrored(board)).slid(Down).0)), left);
    }

    #[test]
    fn only_a_move_that_changes_something_adds_a_tile_and_undo_takes_it_back(seed in any::<u64>(), moves in prop::collection::vec(directions(), 150)) {
        let mut generator = generator(seed);
        let mut game = Game::new(&mut generator);
        prop_assert_eq!(game.tiles().0.iter().filter(|&&tile| tile > 0).count(), 2);
        for direction in moves {
            let before = game.clone();
            if game.slide(direction, &mut generator).is_none() {
                prop_assert!(game == before && before.tiles().slid(direction).0 == before.tiles());
                continue;
            }
            prop_assert!([2, 4].contains(&(sum(game.tiles()) - sum(before.tiles()))));
            prop_assert!(game.stage() != Stage::Lost || !game.tiles().0.contains(&0));
            let mut undone = game.clone();
            undone.undo();
            prop_assert_eq!((undone.tiles(), undone.score(), undone.best()), (before.tiles(), before.score(), game.score()));
        }
    }
}
