use std::fs;

use flipmine::Deal;
use flipmine::internal::{Problem, Request, Settings};

use crate::storage::{ask, open};

fn read(text: impl AsRef<[u8]>) -> (Settings, Vec<Problem>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.toml"), text).unwrap();
    let (_, settings, _, problems) = open(folder.path());
    (settings, problems, folder)
}

#[test]
fn a_typed_file_reads_like_a_clean_one() {
    let (clean, ..) = read("deal = \"classic\"\ndeal-effect = \"left-to-right\"\nquestion-marks = true\n");
    assert_eq!(clean.changes_from(&Settings::default()).len(), 3);
    let typed = read(
        "\u{feff}# Mine\r\n\r\n  Deal='Classic'  \r\nDEAL_EFFECT = \"Left to right\" # nice\r\nquestion_marks = True",
    );
    assert_eq!((typed.0, typed.1), (clean, vec![]));
}

#[test]
fn a_bad_line_costs_only_itself_and_is_named() {
    for bad in [
        "deal = classic",
        "long-press-ms = 5",
        "colour = \"red\"",
        "level = \"5x5x25\"",
        "[table",
        "question-marks = 1",
    ] {
        let text = format!("deal = \"opening\"\n{bad}\nleft-click-chord = false\n");
        let (settings, problems, folder) = read(&text);
        assert_eq!(
            settings,
            Settings { deal: Deal::Opening, left_click_chord: false, ..Settings::default() }
        );
        let [Problem::Damaged { line: 2, kept_as, .. }] = &problems[..] else {
            panic!("{bad}: {problems:?}")
        };
        assert_eq!(fs::read_to_string(kept_as).unwrap(), text);
        let (_, again, _, problems) = open(folder.path());
        assert_eq!((again, problems), (settings, vec![]));
    }
}

#[test]
fn saving_changes_one_line_and_keeps_comments() {
    let (before, _, folder) = read("# Mine\ndeal = \"opening\" # for now\n");
    let after = Settings { deal: Deal::Classic, long_press_ms: 250, ..before.clone() };
    ask(&open(folder.path()).0, Request { settings: after.changes_from(&before), ..Request::default() });
    let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
    assert_eq!(
        text,
        "version = 1\n# Mine\ndeal = \"classic\" # for now\n\n# 150 … 3000\nlong-press-ms = 250\n"
    );
}

#[test]
fn a_new_file_is_toml_with_every_key() {
    let folder = tempfile::tempdir().unwrap();
    let changed = Settings { theme: "a \"quoted\"\nname".into(), ..Settings::default() };
    let changes = changed.changes_from(&Settings::default());
    ask(&open(folder.path()).0, Request { settings: changes, ..Request::default() });
    let table: toml::Table =
        fs::read_to_string(folder.path().join("settings.toml")).unwrap().parse().unwrap();
    assert_eq!((table.len(), table["theme"].as_str()), (12, Some("a \"quoted\"\nname")));
}
