use std::time::Duration;

use flipmine::store::{GameChoice, KioskRules, LevelChoice, Settings};

const FILE: &str = include_str!("../../../packaging/kiosk.toml");

#[test]
fn the_sample_file_reads_the_same_however_it_is_typed() {
    let rules = KioskRules::read(FILE).unwrap();
    assert_eq!((rules.idle_reset, rules.demo), (Some(Duration::from_secs(90)), true));
    assert_eq!(rules.withheld(), ["snake", "expert", "custom", "theme", "sound", "daily"]);
    for typed in
        [FILE.replace('\n', "\r\n"), FILE.to_uppercase(), FILE.replace('-', "_").replace('\n', "  \n\n ")]
    {
        let read = KioskRules::read(&typed).unwrap();
        assert_eq!((read.withheld(), read.blank_after), (rules.withheld(), rules.blank_after));
        assert_eq!(read.applied_to(Settings::default()), rules.applied_to(Settings::default()));
    }
}

#[test]
fn a_kiosk_starts_on_something_that_it_offers() {
    let started = |file| KioskRules::read(file).unwrap().applied_to(Settings::default());
    assert_eq!(started("games = [2048, 'snake']").choices.game, GameChoice::Twenty48);
    let contradictory = include_str!("../../fixtures/faults/kiosk-game-not-offered.toml");
    assert_eq!(started(contradictory).choices.game, GameChoice::Twenty48);
    assert_eq!(started("level = 'expert'\nlevels = 'fit-screen'").next_deal.level, LevelChoice::FitScreen);
    assert_eq!(started("levels = ['expert', 'fit-screen']").next_deal.level, LevelChoice::FitScreen);
    assert_eq!(
        started("levels = ['expert', 'beginner']").next_deal.level,
        Settings::default().next_deal.level
    );
}

#[test]
fn the_file_can_turn_and_scale_the_picture() {
    let rules = KioskRules::read(&FILE.replace("# rotate", "rotate").replace("# scale", "scale")).unwrap();
    assert_eq!((rules.rotation, rules.scale), (Some(90), Some(1.5)));
    assert_eq!(KioskRules::read("scale = 2").unwrap().scale, Some(2.0));
}

#[test]
fn a_theme_folder_keeps_the_letter_case_of_its_path() {
    let folder = std::env::temp_dir().join("Our Clinic");
    let rules = KioskRules::read(&format!("theme = '{}'", folder.display())).unwrap();
    assert_eq!(rules.applied_to(Settings::default()).choices.theme.0, folder.to_str().unwrap());
}

#[test]
fn a_fault_names_its_line_and_what_could_stand_there() {
    for (file, said) in [
        (
            "\ngames = ['chess']",
            r#"line 2 is not understood; expected games = some of ["mines", "2048", "snake"]"#,
        ),
        ("levels = []", "expected levels = some of"),
        ("idle-reset = 0", "expected idle-reset = 5 … 86400"),
        ("rotate = 45", "expected rotate = 0, 90, 180, 270"),
        ("scale = 1,5", "expected scale = 0.5 … 4"),
        ("locked: theme", "expected locked = \"all\", or"),
        ("deal = 'fair'", r#"expected deal = "no-guess""#),
        ("lock = 'all'", "expected games, levels, locked"),
        ("[kiosk]\ndemo = true", "line 1"),
        (&"#\n".repeat(40_000), "larger than the limit of 64 KB"),
    ] {
        let error = KioskRules::read(file).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn a_no_break_space_reads_as_a_space() {
    let rules = KioskRules::open("tests/fixtures/faults/kiosk-no-break-space.toml".as_ref()).unwrap();
    assert_eq!(rules.idle_reset, Some(Duration::from_secs(90)));
    assert!(KioskRules::read("\u{200b}demo\u{202f}=\u{3000}True").unwrap().demo);
}
