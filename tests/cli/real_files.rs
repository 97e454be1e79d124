//! Other programs' own files. They are not part of the project, so these tests run only when asked for.

use std::fs;
use std::path::Path;

use serde_json::Value;
use support::reference_data;

use crate::{flipmine, word};

fn report_on(file: &Path) -> Value {
    let run = flipmine(&format!("analyze --json {}", word(file)), "");
    let mut report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    report["won"] = (report["state"] == "won").to_string().into();
    report
}

#[test]
#[ignore = "it needs FLIPMINE_REFERENCE_DATA"]
fn every_reference_file_gives_its_size_3bv_result_time_and_player() {
    let data = reference_data();
    let exported = tempfile::tempdir().unwrap();
    for (folder, least) in [(data.clone(), 40), (data.join("binary-replays"), 14)] {
        let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
        let keys: Vec<&str> = table.lines().next().unwrap().split('\t').collect();
        for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
            let (file, evf) = (folder.join(row[0]), exported.path().join("a.evf"));
            let is_replay =
                flipmine(&format!("convert --force {} {}", word(&file), word(&evf)), "").code == 0;
            assert_eq!(is_replay, !row[0].starts_with("boards/"), "{}", row[0]);
            for report in [Some(file), is_replay.then_some(evf)].iter().flatten().map(|file| report_on(file))
            {
                let columns =
                    keys.iter().zip(&row).skip(1).filter(|&(&key, &value)| key != "source" && value != "-");
                for (&key, &expected) in columns {
                    let agrees = match expected.parse::<f64>() {
                        Ok(number) => (report[key].as_f64().unwrap() - number).abs() <= 0.02,
                        Err(_) => report[key] == expected,
                    };
                    assert!(agrees, "{}: {key} is not {expected} in {report}", row[0]);
                }
                assert!(report["warning"].is_null() || report["state"] == "playing", "{}: {report}", row[0]);
            }
        }
        assert!(table.lines().count() > least);
    }
}

#[test]
#[ignore = "it needs FLIPMINE_REFERENCE_DATA"]
fn the_figures_of_real_games_are_the_communitys() {
    let folder = reference_data().join("binary-replays");
    let table = fs::read_to_string(folder.join("figures.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    for row in &rows[1..] {
        let report = report_on(&folder.join(row[0]));
        let ours: Vec<String> = rows[0][1..].iter().map(|&key| report[key].to_string()).collect();
        assert_eq!(ours, row[1..], "{}: {:?}", row[0], &rows[0][1..]);
    }
    assert!(rows.len() > 14);
}

#[test]
#[ignore = "it needs FLIPMINE_REFERENCE_DATA"]
fn files_that_trip_other_programs_are_read_or_refused_by_cause() {
    let data = reference_data();
    for (name, expected) in [
        ("superclick.rawvf", "Won in 1.000 s"),
        ("no-mines-line.rawvf", "Won in 1.000 s"),
        ("no-mines-line.rawvf", "bombs: 2"),
        ("no-board-section.txt", "`Board:` is missing"),
        ("mbf-hex.txt", "Rows: 3, columns: 4, bombs: 2"),
        ("marked-bombs.mine", "0 |   *"),
        ("with-message.mine", "0 |   *"),
        ("gbk-name.rawvf", "Lost after 3.250 s"),
    ] {
        let run = flipmine(&format!("analyze {}", word(data.join("faults").join(name))), "");
        assert!(run.out.contains(expected) || run.err.contains(expected), "{name}: {}{}", run.out, run.err);
    }
}
