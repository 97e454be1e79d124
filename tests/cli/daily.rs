use crate::{flipmine, flipmine_in};

#[test]
fn a_dates_board_never_changes() {
    for pinned in include_str!("../fixtures/files/daily-boards.txt").split("\n\n") {
        let (flags, board) = pinned.split_once('\n').unwrap();
        assert_eq!(flipmine(&format!("generate {flags}"), "").out.trim(), board.trim(), "{flags}");
    }
}

#[test]
fn with_no_date_it_is_todays_board() {
    let on = |date: chrono::NaiveDate| flipmine(&format!("generate --daily {date}"), "").out;
    let (before, board) = (chrono::Local::now().date_naive(), flipmine("generate --daily", "").out);
    assert!(board.contains('*'));
    assert!(board == on(before) || board == on(before.succ_opt().unwrap()));
}

#[test]
fn the_terminal_game_begins_at_the_fixed_card() {
    let run = flipmine("play --daily 2027-01-04 --level beginner", "0 0\n4 4\nq\n");
    assert!(
        run.out.starts_with("This board begins at 4 4.") && run.err.contains("begins at 4 4"),
        "{}",
        run.err
    );
    let replies = flipmine("play --daily 2027-01-04 --json", "0 0\n4 4\n").out;
    assert!(replies.starts_with("{\"error\":\"this board begins at 4 4\"}\n{\"returns\":0,"), "{replies}");
}

#[test]
fn a_daily_board_that_was_seen_in_the_terminal_is_revealed_in_the_ledger() {
    for (arguments, input, entries) in [
        ("play --daily 2027-01-04", "0 0\nq\n", 0),
        ("play --daily 2027-01-04", "4 4\nq\n", 1),
        ("play --daily 2027-01-04 --json", "4 4\n", 1),
        ("generate --daily 2027-01-04", "", 1),
        ("play --seed 1", "4 4\nq\n", 0),
    ] {
        let home = tempfile::tempdir().unwrap();
        (0..2).for_each(|_| assert_eq!(flipmine_in(home.path(), arguments, input).code, 0));
        let files = walkdir::WalkDir::new(&home).into_iter().flatten();
        let ledger: String = files
            .filter(|file| file.file_name() == "ledger.jsonl")
            .map(|file| std::fs::read_to_string(file.path()).unwrap())
            .collect();
        assert_eq!(ledger.matches(r#""revealed":true"#).count(), entries, "{arguments}: {ledger}");
    }
}

#[test]
fn it_is_revealed_in_the_data_folder_that_is_named() {
    for command in ["play", "generate"] {
        let folder = tempfile::tempdir().unwrap();
        let run = flipmine(
            &format!("{command} --daily 2027-01-04 --data-dir {}", crate::word(&folder)),
            "4 4\nq\n",
        );
        assert!(run.code == 0 && folder.path().join("ledger.jsonl").exists(), "{}", run.err);
    }
}

#[test]
fn a_bad_date_or_another_board_is_bad_usage() {
    for (arguments, cause) in [
        ("generate --daily 2027-02-30", "give a date such as"),
        ("play --daily --seed 1", "--seed"),
        ("generate --daily --count 2", "--count"),
        ("--daily --logic hard", "--logic"),
        ("--daily --level fit-screen", "only for beginner"),
        ("autoplay --games 1 --daily", "--daily"),
    ] {
        let run = flipmine(arguments, "");
        assert!(run.code == 2 && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}
