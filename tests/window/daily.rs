//! Daily boards and challenges.

use flipmine::controller::Launch;
use flipmine::window::markup::{GameState, LevelKind};
use mines::Level;

use crate::Player;
use crate::runs::run_on_panel;

fn begin(player: &mut Player) {
    player.settle();
    player.click(0, 0);
    assert_eq!(player.connector().get_state(), GameState::Playing);
}

#[test]
fn the_first_try_at_a_daily_board_counts_starts_a_streak_and_copies_as_a_line() {
    let (folder, today) = (tempfile::tempdir().unwrap(), chrono::Local::now().date_naive());
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        player.choose(&["Menu", "Daily board", "Beginner"]);
        assert!(player.sees("Your first try counts."));
        begin(player);
        assert!(player.sees("Row 5, column 5: blank"), "a first click anywhere turns the fixed card");
        player.key("n");
        player.choose(&["Menu", "Daily board", "Beginner", "Resume"]);
        player.display.step(12_000);
        player.clear_the_board();
        assert!(player.sees("Streak: one day") && !player.connector().get_assisted());
        let seconds = player.connector().get_summary().seconds;
        player.shot("daily-won");
        player.choose(&["Share"]);
        let line = format!("Flipmine daily {today} · Beginner · {seconds:.2} s · Streak: one day");
        assert_eq!(*player.display.clipboard.borrow(), line);
    });
    run_on_panel(
        Launch { daily: Some((today, Level::Beginner)), ..Launch::in_folder(folder.path()) },
        |player| {
            begin(player);
            assert!(player.connector().get_assisted());
            player.clear_the_board();
            assert!(player.sees("First try: 12."));
            player.choose(&["New game", "Menu", "Statistics", "Beginner · No guess"]);
            assert!(player.sees("Played: 0"));
        },
    );
}

#[test]
fn a_daily_board_is_resumed_and_leaves_the_chosen_level_alone() {
    let folder = tempfile::tempdir().unwrap();
    let daily = Launch {
        daily: Some(("2027-01-04".parse().unwrap(), Level::Intermediate)),
        ..Launch::in_folder(folder.path())
    };
    run_on_panel(daily.clone(), |player| player.click(7, 7));
    for launch in [daily, Launch::in_folder(folder.path())] {
        run_on_panel(launch, |player| assert!(player.sees("Paused") && player.sees("Intermediate · Daily")));
    }
    run_on_panel(Launch::in_folder(folder.path()), |player| {
        player.key("n");
        assert_eq!(player.connector().get_setup().level, LevelKind::Beginner);
    });
}

#[test]
fn a_shared_win_challenges_a_friend_whose_first_try_is_not_assisted() {
    let ([mine, theirs], mut code) = ([(); 2].map(|()| tempfile::tempdir().unwrap()), String::new());
    run_on_panel(Launch::in_folder(mine.path()), |player| {
        begin(player);
        player.display.step(20_000);
        player.clear_the_board();
        player.choose(&["Share"]);
        code = player.display.clipboard.take();
        assert!(code.starts_with("I cleared this Minesweeper board in 20.00 s."), "{code}");
    });
    run_on_panel(Launch::in_folder(theirs.path()), |player| {
        for (is_first, note) in [(true, "5.00 s faster than 20.00 s"), (false, "First try: 15.00 s")] {
            player.app.act(|controller| controller.paste(&code));
            assert_eq!(player.sees("The time to beat is 20.00 s."), is_first);
            player.settle();
            assert_eq!(player.sees("This board needs no guess."), is_first);
            begin(player);
            assert_eq!(player.sees("Beat 20.00 s"), is_first);
            player.display.step(15_000);
            player.clear_the_board();
            assert!(player.sees(note) && player.sees("You beat their time!") == is_first, "{note}");
        }
    });
}

#[test]
fn today_is_the_players_own_date_and_moves_on_at_midnight() {
    use std::sync::{Arc, Mutex};

    use flipmine::system::calendar::Calendar;
    use flipmine::window::markup;
    use slint::ComponentHandle;

    let in_tokyo =
        |time: &str| chrono::DateTime::parse_from_rfc3339(&format!("2027-01-{time}+09:00")).unwrap();
    let (folder, now) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(in_tokyo("05T23:59:55"))));
    let clock = now.clone();
    let calendar = Calendar::new(move || *clock.lock().unwrap());
    let mut player =
        crate::Player::launched(Launch { calendar, ..Launch::in_folder(folder.path()) }, 800, 520);
    let app = player.app.clone();
    let daily = app.window().global::<markup::Daily>();
    let win = |player: &mut crate::Player| {
        let markup::Day { year, month, day, .. } = daily.get_chosen();
        player.connector().invoke_deal_daily(year, month, day, 0);
        app.window().global::<markup::Screen>().invoke_open(markup::Page::Game);
        player.settle();
        player.click(4, 4);
        player.clear_the_board();
        player.choose(&["Menu", "Daily board"]);
        app.window().global::<markup::SpecialGame>().get_date()
    };
    player.choose(&["Menu", "Daily board"]);
    *now.lock().unwrap() = in_tokyo("06T00:00:00");
    player.wait(5100);
    assert_eq!((daily.get_chosen().day, daily.get_chosen().is_today), (6, true));

    *now.lock().unwrap() = in_tokyo("06T18:00:00");
    assert_eq!((win(&mut player), daily.get_streak()), ("2027-01-06".into(), 1));
    daily.invoke_choose(5);
    assert_eq!((win(&mut player), daily.get_streak()), ("2027-01-05".into(), 1), "a missed day stays missed");
}
