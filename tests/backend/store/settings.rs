use std::fs;

use flipmine::Deal;
use flipmine::store::{Problem, Request, Settings};
use support::storage::{ask, open};

use super::changed;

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
    for bad in ["deal = classic", "[table", "colours = [1,", "= 3"] {
        let text = format!("deal = \"opening\"\n{bad}\nleft-click-chord = false\n");
        let (settings, problems, folder) = read(&text);
        assert_eq!(
            settings,
            changed(&Settings::default(), |it| {
                it.next_deal.deal = Deal::Opening;
                it.preferences.left_click_chord = false
            })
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
    let after = changed(&before, |it| {
        it.next_deal.deal = Deal::Classic;
        it.preferences.long_press_ms = 250.into()
    });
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
    let changed = changed(&Settings::default(), |it| {
        it.choices.theme = flipmine::store::ThemeName("a \"quoted\"\nname".into())
    });
    let changes = changed.changes_from(&Settings::default());
    ask(&open(folder.path()).0, Request { settings: changes, ..Request::default() });
    let table: toml::Table =
        fs::read_to_string(folder.path().join("settings.toml")).unwrap().parse().unwrap();
    assert!(["version", "game", "level", "volume"].iter().all(|&key| table.contains_key(key)));
    assert_eq!(table["theme"].as_str(), Some("a \"quoted\"\nname"));
}

fn save_change(folder: &std::path::Path) -> Vec<Problem> {
    let (store, before, ..) = open(folder);
    let after = changed(&before, |it| it.next_deal.question_marks = true);
    ask(&store, Request { settings: after.changes_from(&before), ..Request::default() }).problems
}

#[test]
fn a_comment_in_an_older_encoding_is_backed_up_before_a_save() {
    let typed = b"muted = true # Gr\xf6\xdfe\n";
    let (settings, problems, folder) = read(typed);
    assert!(settings.preferences.muted && problems.is_empty());
    assert_eq!(save_change(folder.path()), []);
    assert_eq!(fs::read(folder.path().join("settings.toml.damaged-1")).unwrap(), typed);
}

#[test]
fn what_is_not_understood_is_named_and_stays_untouched() {
    let added = "\r\n# true, false\r\nquestion-marks = true\r\n";
    for (before, after) in [
        ("Colour = \"Red\"  \r\n", ""),
        ("long-press-ms = 5\r\n", ""),
        ("level = \"5x5x25\"\r\n", ""),
        ("language = \"tlh\"\r\n", ""),
        ("sound.volume = 3\r\n", ""),
        ("keys = [\r\n  [\"a\"],\r\n]\r\nnote = '''\r\ndeal = \"classic\"\r\n'''\r\n", ""),
        ("", "[kiosk]\r\ndeal = \"classic\"\r\nquestion-marks = false\r\nnot even TOML"),
    ] {
        let known = "version = 1\r\ndeal = \"opening\"\r\n";
        let (settings, problems, folder) = read(format!("{known}{before}{after}"));
        assert_eq!(settings, changed(&Settings::default(), |it| it.next_deal.deal = Deal::Opening));
        assert!(matches!(problems[..], [Problem::NotUnderstood { line: 3, .. }]), "{problems:?}");
        assert_eq!(save_change(folder.path()), []);
        let saved = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
        assert_eq!(saved, format!("{known}{before}{added}{after}"));
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let text = "deal = \"opening\"\nnonsense\n";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("settings.toml");
    fs::write(&file, text).unwrap();
    let mut permissions = fs::metadata(&file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&file, permissions).unwrap();
    assert_eq!(open(folder.path()).1.next_deal.deal, Deal::Opening);
    assert_eq!(save_change(folder.path()), [Problem::ReadOnly { file: file.clone() }]);
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    assert!(!file.with_added_extension("damaged-1").exists());
}

#[test]
#[cfg(unix)]
fn a_dangling_link_stays_a_link_and_its_target_is_written_if_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("settings.toml");
    std::os::unix::fs::symlink("dotfiles/mines.toml", &link).unwrap();
    assert!(matches!(save_change(folder.path())[..], [Problem::CannotSave { .. }]) && link.is_symlink());
    fs::create_dir(folder.path().join("dotfiles")).unwrap();
    assert!(
        save_change(folder.path()).is_empty()
            && link.is_symlink()
            && open(folder.path()).1.next_deal.question_marks
    );
}
