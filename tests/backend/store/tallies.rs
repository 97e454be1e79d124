use chrono::{Days, NaiveDate, NaiveTime};
use flipmine::Deal;
use flipmine::learning::puzzles::PuzzleProgress;
use flipmine::learning::{Lesson, Progress};
use flipmine::store::{Edit, Request};
use flipmine::store::{Record, Statistics, Tally, load_shared_state};
use mines::SpecialGame;
use support::storage::{BEGINNER, ask, beginner_win, open, statistics};

fn summed(records: &[Record]) -> Statistics {
    let mut statistics = Statistics::default();
    records.iter().for_each(|record| statistics.add(record));
    statistics
}

fn tally(records: &[Record]) -> Tally {
    summed(records).tally(BEGINNER, Deal::NoGuess)
}

fn win(fingerprint: u32) -> Record {
    Record { fingerprint, ..beginner_win(10_000) }
}

fn abandoned(game: Record) -> Record {
    Record { won: false, abandoned: true, ..game }
}

#[test]
fn an_abandoned_game_ends_a_streak_unless_it_is_brought_straight_back() {
    let counts = |records: &[Record]| {
        let tally = tally(&[&[win(1), win(2), abandoned(win(3))], records].concat());
        (tally.streak, tally.abandoned, tally.played)
    };
    assert_eq!(counts(&[]), (0, 1, 2));
    assert_eq!(counts(&[win(3)]), (3, 0, 3));
    assert_eq!(counts(&[abandoned(win(3)), win(3)]), (3, 0, 3));
    assert_eq!(counts(&[win(4), win(3)]), (2, 0, 4));
    assert_eq!(counts(&[Record { assisted: true, ..win(3) }]), (0, 1, 2), "a retry is another game");
}

#[test]
fn averages_leave_out_losses_and_assisted_wins_but_the_chart_has_the_latter() {
    let (slow, lost) =
        (Record { clicks: 25, ..beginner_win(20_000) }, Record { won: false, ..beginner_win(1) });
    let tally = tally(&[beginner_win(8000), slow, lost, Record { assisted: true, ..beginner_win(100) }]);
    assert_eq!(tally.average_milliseconds(), Some(14_000));
    assert_eq!((tally.best_three_bv_per_second, tally.efficiency(), tally.recent.len()), (1.5, 0.6, 3));
}

#[test]
fn a_daily_streak_counts_first_tries_that_were_won_on_their_day() {
    let today = NaiveDate::from_ymd_opt(2027, 3, 2).unwrap();
    let daily = |days_ago: u64, days_late: u64| {
        let date = today - Days::new(days_ago);
        let ended =
            (date + Days::new(days_late)).and_time(NaiveTime::MIN).and_utc().timestamp() as u64 + 50_000;
        Record { special: Some(SpecialGame::Daily(date)), ended, ..win(7) }
    };
    let streak = |yesterday: &[Record]| {
        summed(&[&[daily(3, 0), daily(2, 0)], yesterday].concat()).first_tries.streak(today)
    };
    assert_eq!(streak(&[]), 0);
    assert_eq!(streak(&[daily(1, 0)]), 3);
    assert_eq!(streak(&[daily(1, 0), daily(0, 0)]), 4);
    assert_eq!(streak(&[abandoned(daily(1, 0)), daily(1, 0)]), 3);
    assert_eq!(streak(&[daily(1, 1)]), 0);
    assert_eq!(streak(&[Record { won: false, ..daily(1, 0) }, daily(1, 0)]), 0);
    assert_eq!(streak(&[Record { assisted: true, ..daily(1, 0) }]), 0);
    for (played_on, expected) in [(today.pred_opt(), 3), (Some(today), 0)] {
        assert_eq!(streak(&[Record { played_on, ..daily(1, 0) }]), expected);
    }
    assert_eq!(tally(&[daily(1, 0)]).played, 0);
}

#[test]
fn stored_first_tries_abandoned_games_drills_and_puzzles_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    for (fixture, name) in [
        ("records-occasions.jsonl", "records.jsonl"),
        ("learning.jsonl", "learning.jsonl"),
        ("puzzles.jsonl", "puzzles.jsonl"),
    ] {
        std::fs::copy(format!("tests/fixtures/v1/{fixture}"), folder.path().join(name)).unwrap();
    }
    let reply = ask(&open(folder.path()).0, statistics());
    let (statistics, monday) = (reply.statistics.unwrap(), NaiveDate::from_ymd_opt(2027, 1, 4).unwrap());
    assert_eq!((statistics.first_tries.streak(monday), reply.problems), (1, vec![]));
    assert_eq!(statistics.first_tries.at(SpecialGame::Challenge(20_000), 2).unwrap().milliseconds, 3000);
    assert_eq!(statistics.tally(BEGINNER, Deal::NoGuessHard).abandoned, 1);

    let progress = load_shared_state::<Progress>(folder.path()).0.unwrap();
    assert_eq!((progress.solved(Lesson::OneNumber), progress.own_drills()[1].bombs_left), (3, Some(1)));
    let standing = load_shared_state::<PuzzleProgress>(folder.path()).0.unwrap();
    assert_eq!((standing.rating, standing.best_streak), (1240, 9));
}

#[test]
fn stored_pins_later_tries_and_archived_games_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy("tests/fixtures/v1/records-history.jsonl", folder.path().join("records.jsonl")).unwrap();
    let reply = ask(&open(folder.path()).0, Request { wants_history: true, ..Request::default() });
    let games = reply.history.unwrap();
    let read: Vec<_> =
        games.iter().map(|game| (game.archived, game.later_try, game.pinned, game.solved)).collect();
    assert_eq!(
        read,
        [(true, false, false, Some(5)), (false, true, false, Some(2)), (false, false, true, None)]
    );
    assert_eq!(reply.problems, []);
}

#[test]
fn one_bad_byte_costs_no_puzzle_rating() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut now) = (folder.path().join("puzzles.jsonl"), PuzzleProgress::default());
    now.rating = 1240;
    ask(&open(folder.path()).0, Request { puzzles: Some(Edit { loaded: None, now }), ..Request::default() });
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replacen("1240", "12\0", 1)).unwrap();
    let (standing, problems) = load_shared_state::<PuzzleProgress>(folder.path());
    assert_eq!((standing.unwrap().rating, problems.len()), (1240, 1));
}

#[test]
fn each_deal_keeps_its_stored_name() {
    for (deal, name) in [
        (Deal::NoGuess, "no-guess"),
        (Deal::Opening, "opening"),
        (Deal::Classic, "classic"),
        (Deal::NoGuessEasy, "no-guess-easy"),
        (Deal::NoGuessHard, "no-guess-hard"),
    ] {
        let line = serde_json::to_value(Record { deal, ..win(1) }).unwrap();
        assert_eq!(line["deal"], name);
        assert_eq!(serde_json::from_value::<Record>(line).unwrap().deal, deal);
    }
}
