//! Everything between the rules and the window. It names no Slint type, and is told the time.
//!
//! Each field of [`Controller`] is a part that owns its own state, and [`Controller`] carries what one part says to
//! the next. A front end calls [`Controller::act`] for each input, and then shows what [`Controller::take_report`] lists.

mod copying;
mod drills;
mod history;
mod job;
mod kiosk_idle;
mod launch;
mod minesweeper;
mod minigames;
mod notices;
mod on_demand;
mod outbox;
mod puzzles;
mod saver;
mod settings;
mod sharing;
mod theme_shelf;
mod unattended;

use std::path::Path;
use std::time::Duration;

use mines::solver::daily_game;

pub use self::drills::Drills;
pub use self::history::{Filter, GamesShown, History, LevelsShown, Order};
pub use self::job::Workers;
pub use self::kiosk_idle::{IdleState, IdleStep, KioskIdle};
pub use self::launch::{Launch, StartError};
pub use self::minesweeper::*;
pub use self::minigames::Minigames;
pub use self::notices::{Notice, Notices};
pub use self::outbox::{Change, Outbox, Report, Signal};
pub use self::puzzles::Puzzles;
pub use self::saver::Saver;
pub use self::settings::CurrentSettings;
pub use self::sharing::{DialogPurpose, Opened, Sharing};
use self::theme_shelf::ThemeShelf;
use crate::OperateConnector;
use crate::store::{GameChoice, HistoryEdit, KioskRules, Problem, Request, Settings, Store, ThemeName};

pub struct Controller {
    pub mines: Minesweeper,
    pub minigames: Minigames,
    pub drills: Drills,
    pub puzzles: Puzzles,
    pub history: History,
    pub sharing: Sharing,
    pub settings: CurrentSettings,
    pub notices: Notices,
    pub kiosk: KioskIdle,
    pub saver: Saver,
    pub workers: Workers,
    theme_shelf: ThemeShelf,
    outbox: Outbox,
    now: Duration,
}

impl Controller {
    /// Nothing is read or saved until [`Self::launch`].
    pub fn new(connector: OperateConnector) -> Self {
        let (outbox, workers) = (Outbox::default(), Workers::default());
        outbox.changed(Change::Preferences);
        outbox.signal(Signal::ThemeChosen);
        Self {
            mines: Minesweeper::new(connector, &outbox, &workers),
            minigames: Minigames::new(&outbox),
            drills: Drills::new(&outbox, &workers),
            puzzles: Puzzles::new(&outbox, &workers),
            history: History::new(&outbox, &workers),
            sharing: Sharing::new(&outbox, &workers),
            settings: CurrentSettings::new(&outbox),
            notices: Notices::new(&outbox),
            kiosk: KioskIdle::new(KioskRules::default(), Settings::default(), Duration::ZERO, &outbox),
            saver: Saver::default(),
            workers,
            theme_shelf: ThemeShelf::default(),
            outbox,
            now: Duration::ZERO,
        }
    }

    /// Does something at the time `now`, and then whatever follows from it.
    pub fn act<T>(&mut self, now: Duration, action: impl FnOnce(&mut Self) -> T) -> T {
        self.now = now;
        self.mines.set_time(now);
        let outcome = action(self);
        self.settle();
        outcome
    }

    pub fn take_report(&mut self) -> Report {
        self.outbox.take_report()
    }

    /// Reads the settings and the games. Call it once. `themes` are the names that a theme may have.
    pub fn launch(&mut self, launch: &Launch, themes: &[String]) -> Result<(), StartError> {
        let exists =
            |theme: &String| themes.contains(theme) || ThemeName::folder(theme).is_some_and(Path::exists);
        // An unattended device starts with the default theme, since nobody would see the error.
        let is_unattended = launch.kiosk && launch.on_device;
        if let Some(wanted) = launch.theme.clone().filter(|wanted| !exists(wanted) && !is_unattended) {
            return Err(StartError::UnknownTheme { wanted, known: themes.join(", ") });
        }
        if launch.kiosk {
            self.notices.log_theme_faults();
        }
        self.theme_shelf = ThemeShelf::new(&launch.folders.themes, themes);
        self.mines.guide.set_offered(!launch.chooses_a_game() && launch.folders.are_unused());
        let (store, saved, games, problems) = Store::open(
            launch.folders.clone(),
            launch.default_settings(),
            launch.most_replay_bytes(),
            self.workers.waker(),
        )?;
        let was_damaged = problems.iter().any(|problem| matches!(problem, Problem::Damaged { .. }));
        self.outbox.warn_of(problems);

        let game_shown_last = saved.choices.game;
        let settings = launch.overriding(saved);
        // It stays chosen, since it may be on a disk that is not there today.
        if !exists(&settings.choices.theme.0) {
            self.outbox.tell(Notice::UnknownTheme(settings.choices.theme.0.clone()));
        }
        self.apply_settings(settings.clone());
        self.mines.games.open(launch, games, |setup| launch.resumes(setup, settings.choices.game));
        self.mines.pauses.set_waiting_for_resume(self.mines.own().paused());
        if was_damaged {
            self.mines.games.restore_help_from_ledger();
        }
        // No flag is saved but `--game`, so all the rest counts as saved already.
        let mut saved = self.all_settings();
        saved.choices.game = game_shown_last;
        self.saver = Saver::new(store, saved, self.now);
        self.kiosk = KioskIdle::new(launch.rules.clone(), settings, self.now, &self.outbox);
        if let Some((date, level)) = launch.daily {
            self.mines.play_special_game(daily_game(date, level));
        }
        Ok(())
    }

    /// Every setting, gathered from its owner.
    pub fn all_settings(&self) -> Settings {
        Settings {
            choices: self.settings.choices().clone(),
            next_deal: self.mines.games.play.next_deal(),
            preferences: self.settings.preferences().clone(),
        }
    }

    /// A zip is installed as a theme. A bad file leaves the game as it is.
    pub fn show_document(&mut self, (read, path): Opened) {
        self.outbox.clear_feedback();
        match self.theme_shelf.install(&path) {
            Some(Ok(theme)) => return self.settings.set_new_theme(theme),
            Some(Err(error)) => return self.notices.report_on_theme(Some(error)),
            None => {}
        }
        match read.and_then(|document| self.mines.show_document(document)) {
            Ok(()) => self.settings.set_game(GameChoice::Mines),
            Err(error) => self.outbox.tell(Notice::CannotOpen(path, error)),
        }
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(opened) = self.sharing.paste(text) {
            self.show_document(opened);
        }
    }

    /// A kiosk's next visitor starts with lessons of their own, so there none are read or saved.
    pub fn load_drills(&mut self) {
        let folder = self.saver.data_folder().filter(|_| !self.kiosk.resets_for_visitors());
        self.drills.load(folder, || self.mines.games.play.spare_seed());
    }

    /// A kiosk's next visitor starts with a rating of their own, so there none is read or saved.
    pub fn load_puzzles(&mut self) {
        let folder = self.saver.data_folder().filter(|_| !self.kiosk.resets_for_visitors());
        self.puzzles.load(folder, || self.mines.games.play.spare_seed());
    }

    /// The guide is offered only while nothing has been saved, so declining it saves something.
    pub fn decline_guide(&mut self) {
        self.mines.guide.set_offered(false);
        self.load_drills();
        self.drills.save_even_if_empty();
    }

    /// The window was minimised, or its workspace was left.
    pub fn went_out_of_sight(&mut self) {
        self.mines.set_paused(true);
        self.minigames.pause_snake();
    }

    /// Call it after every touch, click or key, if the kiosk's rules have a wait in them.
    pub fn note_input(&mut self) {
        if self.kiosk.state() == IdleState::Demonstration {
            self.end_demo();
        }
        self.kiosk.note_input(self.now);
    }

    /// When [`Self::wake`] is next due. At rest it never is.
    pub fn next_wake(&self) -> Option<Duration> {
        [self.mines.next_wake(), self.saver.next_wake(), self.kiosk.next_wake()].into_iter().flatten().min()
    }

    /// Does whatever has come due.
    pub fn wake(&mut self) {
        self.mines.wake();
        self.saver.wake(self.now);
        if self.saver.records_are_due(self.now) {
            self.read_records();
        }
        if self.mines.own().clock_running() && self.saver.clock_is_due(self.now) {
            self.save_now();
        } else if self.mines.own().clock_running() {
            self.saver.hold(Request { games: Some(self.mines.games.to_saved()), ..Request::default() });
        }
        self.take_idle_step();
    }

    /// Call it when the workers' wake channel has a message.
    pub fn take_answers(&mut self) {
        self.sharing.follow_dialog(&self.mines);
        self.mines.games.reveal(self.sharing.take_saved_board());
        if let Some(opened) = self.sharing.take_opened() {
            self.show_document(opened);
        }
        self.mines.take_boards();
        // Those may have changed the cards, which cancels any advice about the old ones.
        self.settle();
        self.mines.take_advice();
        let missed =
            self.drills.take_answers(self.saver.data_folder(), || self.mines.games.play.spare_seed());
        if !missed.is_empty() {
            self.load_puzzles();
            self.puzzles.note_misses(&missed);
        }
        while let Some(reply) = self.saver.take_reply() {
            self.outbox.warn_of(reply.problems);
            if let Some(statistics) = reply.statistics {
                self.mines.games.take_statistics(statistics);
            }
            if let Some((games, folder)) = reply.history.zip(self.saver.data_folder()) {
                self.history.set_games(games, folder);
            }
        }
        self.history.take_answers();
    }

    /// Whether an answer is still to come.
    pub fn is_busy(&self) -> bool {
        self.workers.are_busy() || self.saver.is_busy()
    }

    /// Sends whatever has changed to be written, the clock included.
    pub fn save_now(&mut self) {
        let mut request = self.take_unsaved();
        if self.mines.own().clock_running() {
            request.games = Some(self.mines.games.to_saved());
        }
        self.saver.save_now(request, self.now);
    }

    /// Reads what any copy of the program has added to the records.
    pub fn read_records(&mut self) {
        self.save_now();
        self.saver.ask_for_records();
    }

    /// Makes any edit, and then reads the list of games.
    pub fn read_history(&mut self, edit: Option<HistoryEdit>) {
        self.save_now();
        self.saver.ask_for_history(Vec::from_iter(edit));
    }

    /// Call it before the program ends.
    pub fn finish(&mut self) {
        self.mines.games.reveal(self.sharing.wait_for_saved_board());
        self.save_now();
    }

    /// For when the system is about to end the process. Nothing is saved after it.
    pub fn finish_and_wait(&mut self) {
        self.finish();
        self.saver.emergency_save().inspect(|emergency_save| emergency_save.save_and_wait());
    }

    /// Lets each part react to what the action did to the others.
    fn settle(&mut self) {
        if let Some(puzzle) = self.puzzles.take_puzzle() {
            self.mines.view.show_puzzle(puzzle);
        }
        let shown = self.settings.choices().game;
        let is_away = shown != GameChoice::Mines || self.sharing.is_choosing_file();
        let finished = self.mines.settle(self.settings.preferences(), is_away);
        // A visitor's slips are no lesson for the next visitor.
        let keeps_drills = self.saver.data_folder().is_some() && !self.kiosk.resets_for_visitors();
        if let Some(game) = finished.filter(|_| keeps_drills) {
            self.drills.search(game);
        }
        if let Some(solving) = self.mines.view.solving() {
            self.puzzles.follow(solving);
        }
        self.load_minigame(shown);
        if shown != GameChoice::Snake || self.mines.pauses.page_is_open() {
            self.minigames.pause_snake();
        }
        if let Some(step) = self.minigames.take_snake_step() {
            self.saver.hold(Request { snake: Some(step), ..Request::default() });
        }
        let request = self.take_unsaved();
        self.saver.save_soon(request, self.now);
        self.notices.collect();
    }

    fn take_unsaved(&mut self) -> Request {
        let mut request = Request::default();
        self.mines.games.take_unsaved(&mut request);
        self.minigames.take_unsaved(&mut request);
        if !self.kiosk.resets_for_visitors() {
            self.drills.take_unsaved(&mut request);
            self.puzzles.take_unsaved(&mut request);
            self.saver.add_settings(self.all_settings(), &mut request);
        }
        request
    }

    fn apply_settings(&mut self, Settings { choices, next_deal, preferences }: Settings) {
        self.settings.replace(choices, preferences);
        self.mines.games.play.set_next_deal(next_deal);
    }

    fn load_minigame(&mut self, game: GameChoice) {
        self.minigames.load(game, self.saver.data_folder(), || self.mines.games.play.spare_seed());
    }
}
