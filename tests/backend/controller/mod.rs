mod credit;
mod parts;
mod positions;
mod recording;
mod set_aside;
mod snake;
mod two_copies;

use std::path::Path;
use std::time::Duration;

use flipmine::OperateConnector;
use flipmine::controller::{Change, Controller, DialogPurpose, Launch, Notice, Properties};
use flipmine::store::{GameChoice, LevelChoice};
use formats::text_board;
use mines::{Deal, Grid, Move};
use support::{dealt, on_board, picture};

/// A controller with a clock that moves when it is told to.
struct Run {
    controller: Controller,
    now: Duration,
    flag_mode: bool,
}

impl Run {
    fn new(connector: OperateConnector) -> Self {
        Self { controller: Controller::new(connector), now: Duration::ZERO, flag_mode: false }
    }

    /// One card is face up, and the clock is running.
    fn under_way() -> Self {
        let mut run = Self::new(on_board("*..*..*."));
        run.turn(1);
        run
    }

    fn launched(folder: &Path) -> Self {
        let mut run = Self::new(OperateConnector::new(1));
        run.act(|this| this.launch(&Launch::in_folder(folder), &["system".into()])).unwrap();
        run
    }

    fn start<T>(&mut self, action: impl FnOnce(&mut Controller) -> T) -> T {
        self.controller.act(self.now, action)
    }

    /// Also waits for the jobs that it starts, woken only through their channel.
    fn act<T>(&mut self, action: impl FnOnce(&mut Controller) -> T) -> T {
        let outcome = self.start(action);
        while self.controller.is_busy() {
            self.controller.workers.wake_channel().recv_blocking().unwrap();
            self.start(Controller::take_answers);
        }
        outcome
    }

    fn turn(&mut self, card: usize) {
        self.act(|this| make(this, Move::Turn(card)));
    }

    /// Returns how many whole seconds the game's clock moved.
    fn wait(&mut self, seconds: u64) -> u64 {
        let (end, before) = (self.now + Duration::from_secs(seconds), self.controller.mines.own().elapsed());
        while let Some(due) = self.controller.next_wake().filter(|&due| due <= end) {
            self.now = due;
            self.act(Controller::wake);
        }
        self.now = end;
        self.act(|this| this.mines.own().elapsed().saturating_sub(before).as_secs())
    }

    fn picture(&self) -> String {
        picture(self.controller.mines.shown_connector().game())
    }

    fn is_assisted(&self) -> bool {
        self.controller.mines.own().assisted()
    }
}

fn make(controller: &mut Controller, play: Move) -> Option<i8> {
    controller.mines.playable()?.make(play)
}

fn new_game(controller: &mut Controller) {
    controller.mines.games.play.deal_level();
}

fn retry(controller: &mut Controller) {
    controller.mines.games.play.retry();
}

fn undo(controller: &mut Controller) {
    controller.mines.undo(controller.settings.preferences());
}

/// Asks for a hint, or follows the one on show.
fn press_hint(Controller { mines, settings, .. }: &mut Controller) {
    match mines.advisor.hint() {
        Some(_) => mines.follow_hint(settings.preferences()),
        None => mines.ask_for_hint(settings.preferences()),
    }
}

fn set_question_marks(controller: &mut Controller, question_marks: bool) {
    let play = &mut controller.mines.games.play;
    play.set_properties(Properties { question_marks, ..play.properties() });
}

#[test]
fn only_what_has_changed_is_reported() {
    let mut run = Run::under_way();
    let mut changes_after = |action: fn(&mut Run)| {
        run.controller.take_report();
        action(&mut run);
        Vec::from_iter(run.controller.take_report().changes)
    };
    assert_eq!(changes_after(|run| run.act(|_| ())), []);
    assert_eq!(changes_after(|run| _ = run.wait(1)), [Change::Clock]);
    assert_eq!(changes_after(|run| run.turn(4)), [Change::Game, Change::Move]);
    assert_eq!(changes_after(|run| run.act(|this| set_question_marks(this, true))), [Change::NextDeal]);
}

#[test]
fn a_page_stops_the_clock_only_while_it_is_open() {
    let mut run = Run::under_way();
    run.act(|this| this.mines.pauses.set_page_open(true));
    assert_eq!((run.wait(5), run.controller.mines.state().stays_paused), (0, false));
    run.act(|this| this.mines.pauses.set_page_open(false));
    assert_eq!(run.wait(5), 5);
    run.act(|this| this.mines.set_paused(true));
    run.act(|this| this.mines.pauses.set_page_open(true));
    run.act(|this| this.mines.pauses.set_page_open(false));
    assert_eq!(run.wait(5), 0);
}

#[test]
fn after_any_other_absence_the_game_waits_to_be_resumed() {
    let absences: [[fn(&mut Controller); 2]; 4] = [
        [Controller::went_out_of_sight, |_| ()],
        [|this| this.settings.set_game(GameChoice::Snake), |this| this.settings.set_game(GameChoice::Mines)],
        [|this| this.mines.view.study_blank(this.mines.shown_game().setup()), |this| this.mines.view.close()],
        [|this| this.sharing.choose_file(DialogPurpose::Open, || None), |_| ()],
    ];
    for [leave, come_back] in absences {
        let mut run = Run::under_way();
        run.act(leave);
        run.act(come_back);
        assert_eq!(run.wait(5), 0);
        run.act(|this| this.mines.set_paused(false));
        assert_eq!(run.wait(5), 5);
    }
}

#[test]
fn a_pause_that_begins_during_a_slow_deal_holds_once_the_cards_have_turned() {
    for pause in
        [|this: &mut Controller| this.mines.pauses.set_page_open(true), Controller::went_out_of_sight]
    {
        let mut run = Run::new(dealt(1, 30, 30, 200, Deal::NoGuess));
        assert_eq!(run.start(|this| make(this, Move::Turn(465))), Some(0));
        assert!(run.controller.mines.state().is_dealing);
        run.act(pause);
        assert!(run.picture().contains('0'));
        assert_eq!(run.wait(5), 0);
    }
}

#[test]
fn a_game_that_nobody_plays_is_paused_and_then_nothing_wakes() {
    let mut run = Run::under_way();
    assert_eq!(run.wait(1000), 601);
    assert_eq!(run.controller.next_wake(), None);
}

#[test]
fn each_kind_of_help_makes_the_game_assisted() {
    let helps: [fn(&mut Controller); 5] = [
        press_hint,
        |this| this.mines.advisor.set_wants_odds(true),
        |this| this.sharing.copy_code(&mut this.mines, |_| true),
        undo,
        retry,
    ];
    for help in helps {
        let mut run = Run::under_way();
        assert!(!run.is_assisted());
        run.act(help);
        assert!(run.is_assisted());
    }
}

#[test]
fn help_that_never_arrives_or_comes_after_the_end_does_not_count() {
    let mut run = Run::under_way();
    run.act(|this| this.sharing.copy_code(&mut this.mines, |_| false));
    assert_eq!(run.controller.notices.all(), [Notice::NoClipboard]);
    run.turn(0);
    assert_eq!(run.controller.mines.advisor.loss(), Some(review::Loss::PoorGuess));
    run.act(|this| this.mines.review_this_game());
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    run.act(press_hint);
    run.act(|this| this.sharing.copy_code(&mut this.mines, |_| true));
    assert!(run.controller.mines.advisor.odds().is_some() && run.controller.mines.advisor.hint().is_some());
    run.act(|this| this.mines.view.close_all());
    assert!(!run.is_assisted());
}

#[test]
fn a_retry_assists_the_first_try_only_by_showing_more_than_it_had() {
    for (turned_in_the_retry, is_assisted) in
        [(None, false), (Some(1), false), (Some(4), true), (Some(0), true)]
    {
        let mut run = Run::under_way();
        run.act(retry);
        if let Some(card) = turned_in_the_retry {
            run.turn(card);
        }
        run.act(|this| this.mines.games.bring_back());
        assert_eq!((run.picture().as_str(), run.is_assisted()), (".1......", is_assisted));
    }
}

#[test]
fn a_fit_screen_board_follows_the_room_until_it_is_played() {
    let mut run = Run::new(OperateConnector::new(1));
    let mut board_in = |rows, cols, then: fn(&mut Controller)| {
        run.act(|this| this.mines.games.play.set_room(Grid::new(rows, cols).unwrap(), true));
        run.act(then);
        (run.controller.mines.own().shape(), run.controller.mines.own().bombs_left())
    };
    assert_eq!(
        board_in(6, 9, |this| {
            this.mines.games.play.set_fits_screen(true);
            new_game(this)
        }),
        ((6, 9), 8)
    );
    assert_eq!(board_in(10, 20, |this| _ = make(this, Move::Turn(105))), ((10, 20), 36));
    assert_eq!(board_in(6, 9, |_| ()), ((10, 20), 36));
    assert_eq!(board_in(6, 9, new_game), ((6, 9), 8));
    assert_eq!(run.controller.all_settings().next_deal.level, LevelChoice::FitScreen);
}

#[test]
fn an_answer_about_cards_that_have_changed_since_is_dropped() {
    let mut run = Run::under_way();
    run.start(press_hint);
    run.turn(4);
    assert!(run.controller.mines.advisor.hint().is_none() && !run.is_assisted());
}

#[test]
fn a_replay_plays_by_the_clock_and_leaves_the_players_game_alone() {
    let mut run = Run::under_way();
    run.wait(3);
    run.turn(4);
    let replay = run.controller.mines.games.play.replay().unwrap();
    run.act(|this| this.mines.games.play.begin(mines::Game::loaded(text_board::read("*..*.").unwrap())));
    run.turn(1);
    run.act(|this| this.mines.games.reveal(Some(replay.layout.fingerprint())));
    run.act(|this| this.mines.show_document(formats::Document::Replay(replay)).unwrap());
    run.wait(1);
    run.turn(5);
    run.act(undo);
    assert_eq!(run.picture(), ".1......");
    run.wait(5);
    assert_eq!((run.picture().as_str(), run.controller.next_wake()), (".1..1...", None));
    run.act(|this| this.mines.view.close_all());
    assert_eq!((run.picture().as_str(), run.is_assisted()), (".1...", false));
}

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
fn help_in_a_retry_assists_the_first_try_too_and_sharing_says_so_beforehand() {
    for help in [press_hint, |this: &mut Controller| this.mines.advisor.set_wants_odds(true)] {
        let mut run = Run::under_way();
        run.act(retry);
        run.turn(1);
        assert!(run.controller.mines.state().sharing_costs_a_record);
        run.act(help);
        assert!(!run.controller.mines.state().sharing_costs_a_record);
        run.act(|this| this.mines.games.bring_back());
        assert!(run.is_assisted());
    }
}

#[test]
fn a_hint_hides_during_a_pause_and_is_there_again_after_it() {
    let mut run = Run::under_way();
    run.act(press_hint);
    for page_is_open in [true, false] {
        run.act(|this| this.mines.pauses.set_page_open(page_is_open));
        assert_eq!(run.controller.mines.advisor.hint().is_none(), page_is_open);
    }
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
fn a_pasted_path_opens_however_a_file_manager_spells_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my board.txt");
    std::fs::write(&path, "*....").unwrap();
    let path = path.to_str().unwrap();
    let uri = format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"));
    for text in [format!("{path}\n"), format!("\"{path}\""), format!("{uri}\r\n"), format!("copy\n{uri}")] {
        let mut run = Run::new(OperateConnector::new(1));
        run.act(|this| this.paste(&text));
        assert_eq!(run.picture(), ".....", "{text}");
    }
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
fn a_guess_is_made_only_once_it_could_be_read() {
    let mut run = Run::under_way();
    (0..3).for_each(|_| run.act(press_hint));
    assert_eq!(run.picture(), ".1......");
    run.wait(1);
    run.act(press_hint);
    assert_ne!(run.picture(), ".1......");
}

#[test]
fn a_daily_board_in_the_terminal_does_not_cost_the_offer_of_the_guide() {
    let folder = tempfile::tempdir().unwrap();
    flipmine::store::Ledger::reveal_in(folder.path(), 1).unwrap();
    assert!(Run::launched(folder.path()).controller.mines.guide.is_offered());
}

#[test]
fn the_guided_game_is_not_said_to_be_kept() {
    let mut run = Run::new(OperateConnector::new(1));
    run.act(|this| this.mines.start_guide());
    run.turn(0);
    run.open_daily();
    assert_eq!(run.controller.notices.all(), []);
}

#[test]
fn the_no_help_mode_hides_a_hint_that_could_not_be_followed() {
    let mut run = Run::new(OperateConnector::new(1));
    run.act(press_hint);
    run.act(|this| this.settings.set_preference("no-help", true));
    assert!(run.controller.mines.advisor.hint().is_none());
}

#[test]
fn a_daily_board_that_is_still_being_dealt_does_not_replace_a_newer_game() {
    let mut run = Run::new(OperateConnector::new(1));
    run.start(|this| this.mines.play_daily(this.mines.games.calendar().today(), mines::Level::Expert));
    run.act(new_game);
    assert_eq!(run.controller.mines.own().game().special(), None);
}

#[test]
fn one_boards_odds_are_never_shown_on_another() {
    let mut run = Run::under_way();
    run.act(|this| this.mines.advisor.set_wants_odds(true));
    run.start(|this| this.paste("3x1x1\nH1H"));
    assert!(run.controller.mines.advisor.odds().is_none());
}

#[test]
fn a_hint_wastes_no_click() {
    let mut run = Run::new(dealt(1, 16, 16, 40, Deal::NoGuess));
    run.turn(40);
    for _ in 0..200 {
        run.wait(1);
        run.act(press_hint);
    }
    let own = run.controller.mines.own();
    assert_eq!((own.status(), own.clicks() as usize), (mines::Status::Won, own.game().moves().len()));
}
