use std::fs;

use flipmine::Deal;
use flipmine::controller::Launch;
use flipmine::store::{GameChoice, Language};
use flipmine::window::markup::{AnimationSpeed, DealKind};
use mines::Level;
use support::storage::version_1_folder;

use crate::Player;
use crate::runs::{load, plain_run, run};

fn elapsed_ms(player: &Player) -> u128 {
    player.game(|game| game.elapsed().as_millis())
}

#[test]
fn a_killed_game_comes_back_paused_with_every_move_and_its_clock_at_most_fifteen_seconds_behind() {
    let [folder, at_the_kill] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (picture, clock) = plain_run(folder.path(), |player| {
        player.click(4, 4);
        player.choose(&["Hint"]);
        player.key("h");
        (0..44).for_each(|_| player.wait(1000));
        player.finish_work();
        fs::copy(folder.path().join("games-1.jsonl"), at_the_kill.path().join("games-1.jsonl")).unwrap();
        (player.picture(), elapsed_ms(player))
    });
    for (folder, most_behind) in [(at_the_kill, 15_000), (folder, 1000)] {
        plain_run(folder.path(), |player| {
            assert!(player.sees("Paused") && player.connector().get_assisted());
            assert!(player.picture() == picture && clock - elapsed_ms(player) <= most_behind);
        });
    }
}

#[test]
fn lose_undo_quit_and_start_again_keeps_the_history_and_the_clock() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        player.right_click(0, 0);
        player.wait(3000);
        player.click(0, 3);
        player.settle();
        player.choose(&["Undo"]);
        player.wait(2000);
        player.app.act(|controller| controller.save_now());
    });
    plain_run(folder.path(), |player| {
        assert!(player.picture() == "F1..." && player.sees("Time: 0:05"));
        player.choose(&["Resume"]);
        player.wait(1000);
        player.key("u");
        assert!(player.picture() == ".1..." && player.sees("Time: 0:06"));
        player.choose(&["Menu", "Statistics", "5×1 · 2 · Classic"]);
        assert!(player.sees("Played: 1") && player.sees("Win rate: 0%"));
    });
}

#[test]
fn a_finished_game_is_not_resumed() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        player.click(0, 0);
        player.wait(1000);
    });
    assert_eq!(plain_run(folder.path(), |player| player.picture()).replace('/', ""), ".".repeat(81));
}

#[test]
fn replaced_games_can_be_brought_back_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        for board in ["*..*.", "*.*.."] {
            load(player, board);
            player.click(0, 1);
        }
        player.wait(1000);
    });
    let expert = |launch: &mut Launch| launch.board = Some(Level::Expert.setup(Deal::default()));
    let picture = run(folder.path(), expert, |player| {
        player.click(8, 15);
        player.wait(1000);
        player.picture()
    });
    run(folder.path(), expert, |player| {
        assert_eq!(player.picture(), picture, "the same flags resume their game");
        for expected in [".2...", ".1...", &picture] {
            player.choose(&["Menu", "Earlier game"]);
            assert!(player.picture() == expected && player.sees("Paused"));
        }
    });
}

#[test]
fn moves_are_written_within_a_second_the_clock_alone_every_fifteen_and_nothing_at_rest() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games-1.jsonl");
    plain_run(folder.path(), |player| {
        let writes_in_five_seconds = |player: &mut Player, flagging: bool| {
            let written = |_: &usize| {
                if flagging {
                    player.right_click(0, 0);
                }
                player.wait(100);
                player.finish_work();
                fs::remove_file(&games).is_ok()
            };
            (0..50).filter(written).count()
        };
        load(player, "*..*.");
        assert_eq!(writes_in_five_seconds(player, false), 0);
        player.click(0, 1);
        assert_eq!(writes_in_five_seconds(player, true), 8);
        writes_in_five_seconds(player, false);
        let clock_alone = [(); 6].map(|()| writes_in_five_seconds(player, false));
        assert_eq!(clock_alone.iter().sum::<usize>(), 2);
        player.key("p");
        assert_eq!(writes_in_five_seconds(player, false), 1);
        player.key("p");
        (0..700).for_each(|_| _ = player.display.step(900));
        assert!(player.sees("Paused"), "a game that was walked away from");
    });
    assert!(!folder.path().join("settings.toml").exists());
}

#[test]
fn settings_are_kept_and_a_flag_overrides_one_for_its_run_only() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        player.choose(&["Menu", "Level", "Intermediate", "Menu", "Settings", "Daylight", "Fast"]);
        player.choose_further_down(&["Open start", "Classic", "Question marks"]);
        player.wait(1000);
    });
    let flags = |launch: &mut Launch| {
        (launch.theme, launch.language, launch.deal) =
            (Some("midnight".into()), Language::closest_to("zh"), Some(Deal::Opening))
    };
    run(folder.path(), flags, |player| {
        assert!(player.sees("中级 · 开局空白") && player.display.pixel(0.0, 0.0) == 0x0e1a2e);
        player.choose(&["菜单", "设置"]);
        player.choose_further_down(&["0.6 秒"]);
        player.wait(1000);
    });
    plain_run(folder.path(), |player| {
        assert!(player.sees("Intermediate · Classic") && player.display.pixel(0.0, 0.0) != 0x0e1a2e);
        assert_eq!(
            (player.settings().get_values().animation, player.settings().get_values().long_press_ms),
            (AnimationSpeed::Fast, 600)
        );
        assert!(
            player.connector().get_question_marks() && player.connector().get_deal() == DealKind::Classic
        );
    });
}

#[test]
fn the_fit_screen_level_is_kept_and_fits_the_next_screen() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "level = 'fit-screen'").unwrap();
    plain_run(folder.path(), |player| {
        assert!(player.sees("Fit screen") && player.pitch() < 48.0);
        player.display.resize(480, 272);
        player.settle();
        assert_eq!(player.game(|game| game.shape()), (5, 9));
    });
}

#[test]
fn the_win_dialog_judges_the_time_and_assisted_games_set_no_record() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        for (milliseconds, retried, verdict) in [
            (4000, false, "A new best time!"),
            (5000, false, "Your best is 4.00 s."),
            (1000, true, "Assisted"),
            (2500, false, "A new best time!"),
        ] {
            load(player, ".*.");
            if retried {
                player.click(0, 0);
                player.key("r");
            }
            player.click(0, 0);
            player.click(0, 0);
            player.wait(milliseconds);
            player.click(0, 2);
            player.settle();
            assert!(player.sees(verdict), "{verdict}");
        }
        assert!(
            ["Time: 2.50 s", "3BV: 2", "3BV/s: 0.80", "Efficiency: 67%"]
                .iter()
                .all(|figure| player.sees(figure))
        );
    });
}

#[test]
fn the_statistics_give_an_overview_and_a_page_for_each_board_and_deal() {
    plain_run(version_1_folder().path(), |player| {
        player.choose(&["Menu", "Statistics"]);
        assert!(player.sees("Intermediate · ") && player.sees("Expert · "));
        let custom =
            player.elements().into_iter().find(|element| element.label.starts_with("20×12 · 40")).unwrap();
        player.choose(&[&custom.label]);
        assert!(player.sees("95.00 s"));
        player.choose(&["Back", "Beginner · No guess"]);
        let shown =
            ["Played: 5", "Win rate: 75%", "Streak: 1", "Best streak: 2", "Average: 18.3 s", "up to 21.34 s"];
        assert!(shown.iter().all(|text| player.sees(text)) && !player.sees("1: 3.00 s"));
        player.keys(&[slint::platform::Key::PageDown; 2]);
        assert!(player.sees("One assisted game"));
        player.keys(&[slint::platform::Key::Escape]);
        player.choose(&["History", "All games", "Assisted"]);
        assert!(player.sees("Beginner: Won · Assisted · 3.00 s"));
    });
}

#[test]
fn trouble_is_told_once_and_the_game_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "theme = 'plaid'\nlong_press_ms = 50").unwrap();
    plain_run(folder.path(), |player| {
        assert!(
            player.sees("Line 2 of settings.toml is not understood")
                && player.sees("long-press-ms = 150 … 3000")
        );
        player.choose(&["Dismiss"]);
        assert!(player.sees("no theme called plaid"));
    });
    plain_run(&folder.path().join("settings.toml/not-a-folder"), |player| {
        player.click(4, 4);
        player.settle();
        assert!(player.sees("Cannot save"));
        player.choose(&["Dismiss", "Hint"]);
        player.key("h");
        player.settle();
        assert!(!player.sees("Cannot save") && player.picture().contains('0'));
    });
}

#[test]
fn a_new_game_says_where_the_old_one_went_unless_it_had_hardly_begun() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        for (milliseconds, told) in [(3000, false), (25_000, true)] {
            load(player, "*.*..");
            player.click(0, 1);
            player.wait(milliseconds);
            player.key("n");
            assert_eq!(player.sees("last game is kept"), told);
            player.click(4, 4);
            assert!(!player.sees("last game is kept"));
        }
    });
}

#[test]
fn quick_restarts_do_not_push_a_long_game_out() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        load(player, "*.*..");
        player.click(0, 1);
        player.wait(9000);
        for _ in 0..8 {
            player.load("*..*.");
            player.click(0, 1);
        }
        let comes_back = |_| {
            player.key("b");
            player.picture() == ".2..."
        };
        assert!((0..6).any(comes_back));
    });
}

#[test]
fn a_game_brought_back_is_assisted_neither_by_a_retry_that_showed_nothing_nor_by_odds_that_it_never_showed() {
    plain_run(tempfile::tempdir().unwrap().path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        "nob".chars().for_each(|key| player.key(key));
        player.finish_work();
        assert!(player.sees("Paused") && !player.connector().get_assisted());
        "orb".chars().for_each(|key| player.key(key));
        assert!(player.picture() == ".1..." && !player.connector().get_assisted());
    });
}

#[test]
fn a_saved_board_too_dense_for_the_deal_is_explained_not_swapped() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), "level = '9x9x75'").unwrap();
    plain_run(folder.path(), |player| {
        assert!(
            player.sees("Bombs must be from 0 to 72") && player.connector().get_deal() == DealKind::NoGuess
        );
    });
}

#[test]
fn a_seed_opens_minesweeper_and_replaces_no_game_out_of_sight() {
    let folder = tempfile::tempdir().unwrap();
    plain_run(folder.path(), |player| {
        load(player, "*..*.");
        player.click(0, 1);
        player.wait(1000);
    });
    let seeded_snake = |launch: &mut Launch| (launch.seeded, launch.game) = (true, Some(GameChoice::Snake));
    run(folder.path(), seeded_snake, |player| {
        player.app.act(|controller| controller.save_now());
        assert_eq!(player.picture(), ".1...");
    });
    run(
        folder.path(),
        |launch| launch.seeded = true,
        |player| {
            player.click(4, 4);
            assert!(player.connector().get_assisted(), "`generate` can print this board");
        },
    );
}

#[test]
fn bring_back_reaches_the_games_that_other_copies_left_and_none_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let boards: Vec<String> = (1..=7).map(|length| format!("*.*.{}", ".".repeat(length))).collect();
    let mut pictures = Vec::new();
    for (slot, board) in (1..).zip(&boards) {
        let own = tempfile::tempdir().unwrap();
        pictures.push(plain_run(own.path(), |player| {
            load(player, board);
            player.click(0, 1);
            player.picture()
        }));
        fs::copy(own.path().join("games-1.jsonl"), folder.path().join(format!("games-{slot}.jsonl")))
            .unwrap();
    }
    pictures.sort();
    for _ in 0..2 {
        let mut reached = plain_run(folder.path(), |player| {
            let next = |_| {
                player.choose(&["Menu", "Earlier game"]);
                player.picture()
            };
            (0..boards.len()).map(next).collect::<Vec<_>>()
        });
        reached.sort();
        assert_eq!(reached, pictures);
    }
    assert_eq!((1..=7).filter(|slot| folder.path().join(format!("games-{slot}.jsonl")).exists()).count(), 1);
}
