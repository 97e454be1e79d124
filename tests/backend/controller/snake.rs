use std::path::Path;

use flipmine::OperateConnector;
use flipmine::store::{GameChoice, load_shared_state};
use minigames::Direction::{Down, Right};
use minigames::snake::{Game, Options, Outcome, Stage};

use super::Run;

/// The snake is running on a field with no walls, and all else has been written.
fn running(folder: &Path) -> Run {
    let mut run = Run::launched(folder);
    run.act(|this| this.settings.set_game(GameChoice::Snake));
    let (options, field) =
        (Options { wraps: true, ..Options::default() }, run.controller.minigames.snake_field());
    run.act(|this| this.minigames.play_snake(|game, generator| game.choose(options, field, generator)));
    run.act(|this| this.minigames.play_snake(|game, _| game.steer(Right)));
    run.wait(5);
    run
}

/// Takes a step toward the food, and leaves time for any save. Returns whether the snake ate.
fn step(run: &mut Run) -> bool {
    let toward_food = |game: &mut Game, generator: &mut _| {
        game.steer(if game.head().0 == game.food().unwrap().0 { Down } else { Right });
        game.step(generator)
    };
    let outcome = run.act(|this| this.minigames.play_snake(toward_food));
    run.wait(2);
    outcome == Some(Outcome::Moved { ate: true })
}

fn written(folder: &Path) -> Game {
    load_shared_state(folder).0.unwrap()
}

#[test]
fn a_running_snake_is_written_at_a_meal_and_not_at_each_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = running(folder.path());
    let (start, mut steps) = (written(folder.path()), 0);
    while !step(&mut run) {
        steps += 1;
        assert!(written(folder.path()) == start && steps < 30);
    }
    let fed = written(folder.path());
    assert!(steps > 0);
    assert_eq!((fed.score(), Some(fed.head())), (3, start.food()));
}

#[test]
fn a_pause_or_the_end_of_the_program_writes_the_snakes_last_step() {
    for pauses in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let mut run = running(folder.path());
        assert!(!step(&mut run));
        let head = run.controller.minigames.snake().unwrap().head();
        if pauses {
            run.act(|this| this.minigames.pause_snake());
        } else {
            run.controller.saver.emergency_save().unwrap().save_and_wait();
        }
        let game = written(folder.path());
        assert_eq!((game.head(), game.stage() == Stage::Paused), (head, pauses));
    }
}

#[test]
fn a_paste_that_is_no_board_leaves_the_snake_on_show() {
    let mut run = Run::new(OperateConnector::new(1));
    run.act(|this| this.settings.set_game(GameChoice::Snake));
    run.act(|this| this.paste("See you at eight"));
    assert_eq!(run.controller.settings.choices().game, GameChoice::Snake);
}
