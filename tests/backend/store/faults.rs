use std::fs;

use flipmine::store::{BoardSize, Problem, Request, Settings};
use support::storage::{FILES, ask, beginner_win, finished, open, played, statistics, version_1_folder};

use super::changed;

/// A request that writes to all three files.
fn everything(games: flipmine::store::SavedGames) -> Request {
    let settings = changed(&Settings::default(), |it| it.preferences.long_press_ms = 250.into())
        .changes_from(&Settings::default());
    Request { games: Some(games), settings, ..finished(beginner_win(9)) }
}

#[test]
fn every_truncation_keeps_its_whole_lines_and_sets_the_rest_aside() {
    for name in FILES {
        let whole = fs::read(format!("tests/fixtures/v1/{name}")).unwrap();
        for length in 0..whole.len() {
            let (folder, cut) = (version_1_folder(), &whole[..length]);
            fs::write(folder.path().join(name), cut).unwrap();
            let (store, settings, games, mut problems) = open(folder.path());
            let reply = ask(&store, statistics());
            problems.extend(reply.problems);

            let whole_lines =
                whole[..=length].iter().filter(|&&byte| byte == b'\n').count().saturating_sub(1);
            let all = reply.statistics.unwrap();
            let tallies = [
                (BoardSize { rows: 9, cols: 9, bombs: 10 }, flipmine::Deal::NoGuess),
                (BoardSize { rows: 12, cols: 20, bombs: 40 }, flipmine::Deal::Opening),
            ]
            .map(|(board, deal)| all.tally(board, deal));
            let kept = match name {
                "settings.toml" => settings.changes_from(&Settings::default()).len(),
                "games-1.jsonl" => games.current.iter().count() + games.replaced.len(),
                _ => tallies.iter().map(|tally| tally.played + tally.assisted).sum(),
            };
            assert_eq!(kept, whole_lines, "{name} cut at {length}");
            let between_lines = cut.last().is_none_or(|&last| last == b'\n') || whole[length] == b'\n';
            match &problems[..] {
                [] => assert!(between_lines, "{name} cut at {length}"),
                [Problem::Damaged { kept_as, .. }] => assert_eq!(fs::read(kept_as).unwrap(), cut),
                [Problem::NotUnderstood { .. }] => {
                    assert_eq!(fs::read(folder.path().join(name)).unwrap(), cut)
                }
                other => panic!("{name} cut at {length}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_bad_record_or_game_costs_only_itself_and_earlier_damage_is_not_overwritten() {
    let folder = version_1_folder();
    for (round, (from, to)) in
        [("\"rows\":12", "\"rows\":0"), ("15020", "\u{0}\u{0}")].into_iter().enumerate()
    {
        let path = folder.path().join("records.jsonl");
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
        let reply = ask(&open(folder.path()).0, finished(beginner_win(9)));
        assert!(
            matches!(&reply.problems[..], [Problem::Damaged { kept_as, .. }] if kept_as.ends_with(format!("records.jsonl.damaged-{}", round + 1)))
        );
        assert_eq!(played(&reply), 5);
    }
    let path = folder.path().join("games-1.jsonl");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("t10", "t999")).unwrap();
    let (_, _, games, problems) = open(folder.path());
    assert!(
        games.current.is_none()
            && games.replaced.len() == 1
            && matches!(problems[..], [Problem::Damaged { line: 2, .. }])
    );
}

#[test]
fn files_saved_again_by_an_editor_read_the_same() {
    let folder = version_1_folder();
    for name in FILES {
        let path = folder.path().join(name);
        fs::write(
            &path,
            format!("\u{feff}\r\n{}", fs::read_to_string(&path).unwrap().trim().replace('\n', " \r\n\r\n")),
        )
        .unwrap();
    }
    let (store, _, games, problems) = open(folder.path());
    let reply = ask(&store, finished(beginner_win(9)));
    assert!(games.current.is_some() && problems.is_empty() && reply.problems.is_empty());
    assert_eq!(played(&ask(&open(folder.path()).0, statistics())), 5);
}

#[test]
fn files_from_a_newer_version_are_left_untouched() {
    let (folder, games) = (tempfile::tempdir().unwrap(), open(version_1_folder().path()).2);
    let newer = ["strange line\nversion = 2\n", "{\"version\":4}\n[1]\n", "{\"version\":2}\n[2]\n"];
    FILES.iter().zip(newer).for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (store, _, _, mut problems) = open(folder.path());
    for _ in 0..2 {
        problems.extend(ask(&store, everything(games.clone())).problems);
    }
    assert!(matches!(problems.pop(), Some(Problem::CannotSave { .. })), "the player is not told");
    assert_eq!(problems, FILES.map(|name| Problem::Newer { file: folder.path().join(name) }));
    assert_eq!(FILES.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), newer);
    drop(store);
    assert!(open(folder.path()).2.current.is_some(), "the game went to a file of its own");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported_once_and_what_waited_is_saved_later() {
    let (folder, games) = (tempfile::tempdir().unwrap(), open(version_1_folder().path()).2);
    let traps = FILES.map(|name| folder.path().join(format!("{name}.flipmine-tmp")));
    traps.iter().for_each(|trap| std::os::unix::fs::symlink("/dev/full", trap).unwrap());
    let (store, ..) = open(folder.path());
    let replies = [(); 3].map(|()| ask(&store, everything(games.clone())));
    assert!(matches!(
        replies[0].problems[..],
        [Problem::CannotSave { cause: std::io::ErrorKind::StorageFull, .. }]
    ));
    assert!(replies[1].problems.is_empty() && replies[2].problems.is_empty() && played(&replies[2]) == 3);

    traps.iter().for_each(|trap| fs::remove_file(trap).unwrap());
    drop(store);
    let (store, settings, games, _) = open(folder.path());
    assert!(games.current.is_some());
    assert_eq!((played(&ask(&store, statistics())), i32::from(settings.preferences.long_press_ms)), (3, 250));
}

#[test]
#[cfg(target_os = "linux")]
fn damage_that_cannot_be_set_aside_costs_no_sound_game_and_is_not_overwritten() {
    let folder = version_1_folder();
    let path = folder.path().join("games-1.jsonl");
    let damaged = fs::read_to_string(&path).unwrap() + "nonsense";
    fs::write(&path, &damaged).unwrap();
    std::os::unix::fs::symlink("/dev/full", folder.path().join("games-1.jsonl.damaged-1.flipmine-tmp"))
        .unwrap();
    let (store, _, games, problems) = open(folder.path());
    assert!(games.current.is_some() && matches!(problems[..], [Problem::Unreadable { .. }]));
    ask(&store, everything(games));
    assert_eq!(fs::read_to_string(path).unwrap(), damaged);
}

#[test]
#[cfg(windows)]
fn files_that_another_program_holds_open_are_saved_once_it_lets_go() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = version_1_folder();
    let (store, _, games, _) = open(folder.path());
    let before = played(&ask(&store, statistics()));
    let only_for_reading = |name| fs::File::options().read(true).share_mode(1).open(folder.path().join(name));
    let held = FILES.map(|name| only_for_reading(name).unwrap());
    assert_eq!(ask(&store, everything(games)).problems, []);
    assert_ne!(
        i32::from(
            flipmine::store::Folders::all_in(folder.path().into()).saved_settings().preferences.long_press_ms
        ),
        250
    );

    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(1500));
            drop(held);
        });
        drop(store);
    });
    let (store, settings, games, problems) = open(folder.path());
    assert!(games.current.is_some() && problems.is_empty());
    assert_eq!(
        (played(&ask(&store, statistics())), i32::from(settings.preferences.long_press_ms)),
        (before + 1, 250)
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_disk_that_fills_again_is_reported_again_and_so_is_a_last_save_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let (store, trap) = (open(folder.path()).0, folder.path().join("settings.toml.flipmine-tmp"));
    let told = [true, true, false, true].map(|is_full| {
        _ = fs::remove_file(&trap);
        is_full.then(|| std::os::unix::fs::symlink("/dev/full", &trap).unwrap());
        ask(&store, everything(Default::default())).problems.len()
    });
    assert_eq!(told, [1, 0, 0, 1]);
    let emergency_save = store.emergency_save();
    drop(store);
    assert!(emergency_save.failure().unwrap().to_string().ends_with("no storage space"));
}

#[test]
fn a_line_that_another_copy_is_still_writing_is_not_taken_for_damage() {
    let folder = version_1_folder();
    let half_written = ["records", "2048"].map(|name| {
        let path = folder.path().join(name).with_extension("jsonl");
        let (text, lock) = (
            fs::read_to_string(&path).unwrap() + "{\"half\n",
            fs::File::create(path.with_extension("lock")).unwrap(),
        );
        fs::write(&path, &text).and(lock.lock()).unwrap();
        (path, text, lock)
    });
    let reply = ask(&open(folder.path()).0, statistics());
    let (tiles, problems) = flipmine::store::load_shared_state::<minigames::twenty48::Game>(folder.path());
    assert!(played(&reply) > 0 && reply.problems.is_empty() && tiles.is_some() && problems.is_empty());
    assert!(half_written.iter().all(|(path, text, _)| fs::read_to_string(path).unwrap() == *text));
}
