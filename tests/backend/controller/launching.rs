//! What one run leaves for the next.

use flipmine::controller::Notice;
use formats::text_board;

use super::{Run, set_question_marks};

#[test]
fn the_game_and_the_settings_come_back_in_the_next_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = Run::launched(folder.path());
    run.act(|this| this.mines.games.play.begin(mines::Game::loaded(text_board::read("*..*.").unwrap())));
    run.turn(1);
    run.act(|this| assert!(this.settings.set_preference("left-click-chord", false)));
    run.act(|this| set_question_marks(this, true));
    run.wait(3);
    drop(run);

    let mut run = Run::launched(folder.path());
    let settings = run.controller.all_settings();
    assert_eq!((settings.preferences.left_click_chord, settings.next_deal.question_marks), (false, true));
    assert_eq!((run.picture().as_str(), run.controller.mines.own().elapsed().as_secs()), (".1...", 3));
    assert_eq!((run.wait(5), run.controller.next_wake()), (0, None));
}

#[test]
fn starting_with_a_saved_game_writes_nothing() {
    let folder = support::storage::version_1_folder();
    let written = || std::fs::metadata(folder.path().join("games-1.jsonl")).unwrap().modified().unwrap();
    let before = written();
    Run::launched(folder.path()).wait(3);
    assert_eq!(written(), before);
}

#[test]
fn a_theme_that_is_missing_for_one_run_stays_chosen() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), "theme = 'plum'\n").unwrap();
    let mut run = Run::launched(folder.path());
    assert_eq!(run.controller.notices.all(), [Notice::UnknownTheme("plum".into())]);
    run.act(|this| assert!(this.settings.set_preference("muted", true)));
    drop(run);
    let saved = flipmine::store::Folders::all_in(folder.path().into()).saved_settings();
    assert_eq!((saved.choices.theme.0.as_str(), saved.preferences.muted), ("plum", true));
}

#[test]
fn a_daily_board_in_the_terminal_does_not_cost_the_offer_of_the_guide() {
    let folder = tempfile::tempdir().unwrap();
    flipmine::store::Ledger::reveal_in(folder.path(), 1).unwrap();
    assert!(Run::launched(folder.path()).controller.mines.guide.is_offered());
}
