//! Copies of the game that run at once keep each other's 2048 and drills, and know of each other's games.

use std::path::Path;

use flipmine::learning::{Lesson, Progress};
use flipmine::store::{GameChoice, SharedState, load_shared_state};
use minigames::{Direction, snake, twenty48};

use super::Run;

fn on_2048(folder: &Path) -> Run {
    let mut run = Run::launched(folder);
    run.act(|this| this.settings.set_game(GameChoice::Twenty48));
    run
}

fn score(run: &Run) -> u32 {
    run.controller.minigames.twenty48().unwrap().score()
}

fn slide_until(run: &mut Run, is_enough: impl Fn(&twenty48::Game) -> bool) {
    for direction in [Direction::Left, Direction::Down, Direction::Right, Direction::Up].into_iter().cycle() {
        if is_enough(run.controller.minigames.twenty48().unwrap()) {
            break;
        }
        run.act(|this| this.minigames.play_twenty48(|game, generator| game.slide(direction, generator)));
    }
    run.wait(1);
}

#[test]
fn each_copy_keeps_its_2048_and_the_highest_comes_back_first() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| on_2048(folder.path()));
    for goal in [50, 200] {
        slide_until(&mut first, |game| game.score() > goal);
        slide_until(&mut second, |game| game.score() > goal / 20);
    }
    let scores = [score(&first), score(&second)];
    drop((first, second));
    assert_eq!(std::fs::read_to_string(folder.path().join("2048.jsonl")).unwrap().lines().count(), 5);

    let mut run = on_2048(folder.path());
    assert_eq!(score(&run), scores[0]);
    slide_until(&mut run, |game| game.stage() == twenty48::Stage::Lost);
    let best = score(&run);
    drop(run);
    let run = on_2048(folder.path());
    assert_eq!((score(&run), run.controller.minigames.twenty48().unwrap().best()), (scores[1], best));
}

#[test]
fn a_new_game_in_a_second_copy_does_not_cost_the_one_that_is_open_in_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = on_2048(folder.path());
    slide_until(&mut first, |game| game.score() > 200);
    let (mut second, expected) = (on_2048(folder.path()), score(&first));
    second.act(|this| this.minigames.play_twenty48(twenty48::Game::start_again));
    slide_until(&mut second, |game| game.score() > 0);
    drop((first, second));
    assert_eq!(score(&on_2048(folder.path())), expected);
}

#[test]
fn a_daily_board_is_under_way_in_every_copy() {
    let folder = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Run::launched(folder.path()));
    let mut levels_under_way = || {
        second.act(|this| this.mines.games.set_aside.look_at_every_copy());
        let games = &second.controller.mines.games;
        mines::Level::ALL.map(|level| games.has_daily_under_way(games.calendar().today(), level))
    };
    first.open_daily();
    first.turn(40);
    first.wait(2);
    assert_eq!(levels_under_way(), [true, false, false]);
    first.win();
    first.wait(2);
    assert_eq!(levels_under_way(), [false; 3]);
}

#[test]
fn the_drills_of_two_copies_add_up() {
    let [one, two, three] = [1, 2, 3].map(|seed| Lesson::OneNumber.find_drill(seed).unwrap());
    let mut before = Progress::default();
    before.add_own_drill(one.clone());
    let (mut first, mut second, mut stored) = (before.clone(), before.clone(), vec![before.clone()]);
    first.finish(Lesson::OneNumber, &one, true);
    first.add_own_drill(two.clone());
    second.finish(Lesson::OneNumber, &three, true);
    second.add_own_drill(three.clone());
    [first, second].iter().for_each(|now| Progress::merge(&mut stored, Some(&before), now));
    assert_eq!((stored[0].solved(Lesson::OneNumber), stored[0].own_drills()), (2, &[three, two][..]));
}

#[test]
fn format_version_2_opens_at_the_highest_unfinished_game() {
    let folder = tempfile::tempdir().unwrap();
    for name in support::storage::MINIGAME_FILES {
        std::fs::copy(Path::new("tests/fixtures/v2").join(name), folder.path().join(name)).unwrap();
    }
    let (tiles, problems) = load_shared_state::<twenty48::Game>(folder.path());
    assert_eq!((tiles.map(|game| (game.score(), game.best())), problems), (Some((596, 900)), vec![]));
    let (snake, problems) = load_shared_state::<snake::Game>(folder.path());
    assert_eq!((snake.map(|game| game.score()), problems), (Some(6), vec![]));
}
