//! The player's games: the one being played, those set aside, and the records of the rest. This moves a game from one
//! of those parts to the next, and keeps them all in step with the ledger.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use chrono::NaiveDate;
use formats::SharedBoard;
use formats::replay::{MouseLog, Replay};
use mines::{Game, Layout, Level, Setup, Snapshot, SpecialGame, Status};

use super::assistance::Assistance;
use super::play::new_try_id;
use super::{Play, Records, SetAside};
use crate::controller::{Launch, Notice, Outbox, Workers};
use crate::store::{LedgerEntry, Record, Request, SavedGames, Statistics};
use crate::system::calendar::Calendar;
use crate::{Event, OperateConnector};

/// A replaced game gets a notice only if it was played for at least this long.
const WORTH_A_NOTICE: Duration = Duration::from_secs(20);

pub struct Games {
    pub play: Play,
    pub set_aside: SetAside,
    pub records: Records,
    assistance: Assistance,
    calendar: Calendar,
    /// The game being played has changed since the last save.
    has_changed: bool,
    /// Whether the file may hold a current game, which the end of that game then has to take out of it.
    file_has_game: bool,
    outbox: Outbox,
}

impl Games {
    pub fn new(connector: OperateConnector, outbox: &Outbox, workers: &Workers) -> Self {
        Self {
            play: Play::new(connector, outbox, workers),
            set_aside: SetAside::new(Vec::new(), None, outbox),
            records: Records::new(None, outbox),
            assistance: Assistance::default(),
            calendar: Calendar::default(),
            has_changed: false,
            file_has_game: false,
            outbox: outbox.clone(),
        }
    }

    /// Takes in the saved games. The current one is set aside unless the launch `resumes` a board like it.
    pub fn open(&mut self, launch: &Launch, mut saved: SavedGames, resumes: impl Fn(Setup) -> bool) {
        let folder = &launch.folders.data;
        self.set_aside = SetAside::new(saved.replaced, Some(folder.clone()), &self.outbox);
        self.records = Records::new(Some(folder.clone()), &self.outbox);
        self.assistance = Assistance::saved_in(folder);
        self.calendar = launch.calendar.clone();
        self.play.set_seeded(launch.seeded);
        match saved.current.take_if(|saved| resumes(saved.game.setup())) {
            Some(game) => self.play.restore(Arc::unwrap_or_clone(game)),
            None => self.play.deal_level(),
        }
        // The game that was just read is not written back.
        self.follow_play();
        self.has_changed = false;
        if let Some(game) = saved.current {
            self.set_game_aside(game);
        }
    }

    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Whether the player has a game of that daily board to go on with, in any copy.
    pub fn has_daily_under_way(&self, date: NaiveDate, level: Level) -> bool {
        let mut games = self.set_aside.in_any_copy().map(|saved| &saved.game).chain([self.game()]);
        games.any(|game| {
            game.in_progress()
                && game.special() == Some(SpecialGame::Daily(date))
                && game.setup().level() == Some(level)
        })
    }

    /// Whether the player can go on with the game that this record left unfinished, in any copy.
    pub fn is_under_way(&self, record: &Record) -> bool {
        let is_it = |game: &Game, try_id| game.in_progress() && record.is_of(game, try_id);
        !record.has_replay()
            && (is_it(self.game(), self.play.connector().try_id())
                || self.set_aside.in_any_copy().any(|saved| is_it(&saved.game, saved.try_id)))
    }

    /// Whether a try at this board could still set a record: this game, or one that is set aside.
    pub fn has_clean_try(&self) -> bool {
        let (game, is_assisted) = (self.game(), self.play.connector().assisted());
        let is_clean = game.layout().is_some() && game.status() == Status::Playing && !is_assisted;
        is_clean || self.set_aside.clean_try_at(game.layout()).is_some()
    }

    /// Whether a try at this board has begun, and could still set a record.
    pub fn has_clean_try_under_way(&self, board: &Layout) -> bool {
        let is_clean = self.game().in_progress() && !self.play.connector().assisted();
        (is_clean && self.game().layout() == Some(board))
            || self.set_aside.clean_try_at(Some(board)).is_some()
    }

    /// The game on the table goes to the back of the queue, so asking again and again reaches them all.
    pub fn bring_back(&mut self) {
        if let Some(game) = self.set_aside.take_latest() {
            self.outbox.clear_feedback();
            self.swap_for(game);
        }
    }

    /// A try that is under way goes on, so that asking for a daily board or a challenge again does not cost it.
    pub(super) fn play_special_game(&mut self, new: Game) {
        let is_same = |game: &Game| game.special() == new.special() && game.layout() == new.layout();
        if self.game().in_progress() && is_same(self.game()) {
            return;
        }
        self.tell_that_the_game_is_kept();
        match self.set_aside.take_matching(is_same) {
            Some(game) => self.swap_for(game),
            None => self.play.begin(new),
        }
    }

    pub(super) fn play_shared_board(&mut self, board: SharedBoard) {
        let challenge = board.milliseconds_to_beat.map(SpecialGame::Challenge);
        let game = Game::prepared(Setup::of_layout(&board.layout), board.layout, board.first, challenge);
        if challenge.is_some() {
            return self.play_special_game(game);
        }
        self.tell_that_the_game_is_kept();
        self.play.begin(game.with_imported(true));
        self.reveal(self.game().fingerprint());
    }

    /// Goes on with a game from a replay, as a new try.
    pub(super) fn take_over(&mut self, mut snapshot: Snapshot) {
        (snapshot.game, snapshot.try_id) = (snapshot.game.with_imported(true), new_try_id());
        let archived =
            self.records.statistics().and_then(|all| all.archived_game(snapshot.game.fingerprint()?));
        archived.inspect(|record| record.pass_on_to(&mut snapshot));
        self.tell_that_the_game_is_kept();
        self.play.restore(snapshot);
        self.play.set_paused(false);
    }

    /// Makes every unfinished or future try at the board with that fingerprint assisted.
    pub fn reveal(&mut self, board: Option<u32>) {
        let Some(board) = board else { return };
        self.assistance.enter(LedgerEntry::revealed(board));
        if self.game().status() == Status::Playing && self.game().fingerprint() == Some(board) {
            self.mark_assisted();
        }
        self.set_aside.mark_assisted(|saved| saved.game.fingerprint() == Some(board));
    }

    /// Marks games as assisted from the ledger, in case a damaged file of games has lost that mark.
    pub fn restore_help_from_ledger(&mut self) {
        self.outbox.warn_of(self.assistance.read_file());
        let ledger = self.assistance.ledger();
        let was_helped = |saved: &Snapshot| {
            saved.game.fingerprint().is_some_and(|board| ledger.assists(board, saved.try_id))
        };
        self.set_aside.mark_assisted(was_helped);
        if self.play.connector().snapshot().as_ref().is_some_and(was_helped) {
            self.mark_assisted();
        }
    }

    pub fn take_statistics(&mut self, statistics: Statistics) {
        self.records.set_statistics(statistics);
        if !self.game().started() {
            self.consult_ledger();
        }
    }

    /// Records, sets aside and reports whatever has happened to the game being played, and returns its events.
    pub(super) fn follow_play(&mut self) -> Vec<Event> {
        let events = self.play.take_events();
        self.outbox.pass_on(&events);
        if let Some(replaced) = self.play.take_replaced() {
            if replaced.elapsed >= WORTH_A_NOTICE {
                self.outbox.tell(Notice::SetAside);
            }
            self.set_game_aside(Arc::new(replaced));
        }
        if events.is_empty() {
            return events;
        }
        self.consult_ledger();
        if matches!(events.last(), Some(Event::GameWin | Event::GameFailure)) {
            self.record(&self.play.connector().to_snapshot(), self.play.replay());
        }
        self.reveal_if_later_try_showed_more(&events);
        self.note_change();
        events
    }

    pub(super) fn note_change(&mut self) {
        let in_progress = self.game().in_progress();
        self.has_changed |= in_progress || self.file_has_game;
        self.file_has_game = in_progress;
    }

    pub fn to_saved(&self) -> SavedGames {
        SavedGames {
            current: self.play.connector().snapshot().map(Arc::new),
            replaced: self.set_aside.games().to_vec(),
        }
    }

    pub fn take_unsaved(&mut self, request: &mut Request) {
        let (set_aside_has_changed, adopted) = self.set_aside.take_unsaved();
        request.games = (take(&mut self.has_changed) || set_aside_has_changed).then(|| self.to_saved());
        request.adopted = adopted;
        request.ledger = self.assistance.take_unsaved();
        request.finished = self.records.take_unsaved();
    }

    fn game(&self) -> &Game {
        self.play.connector().game()
    }

    fn swap_for(&mut self, game: Arc<Snapshot>) {
        self.play.restore(Arc::unwrap_or_clone(game));
        if let Some(replaced) = self.play.take_replaced() {
            self.record(&replaced, None);
            self.set_aside.add_as_oldest(Arc::new(replaced));
        }
    }

    fn set_game_aside(&mut self, game: Arc<Snapshot>) {
        self.record(&game, None);
        if let Some(archived) = self.set_aside.add(game) {
            self.record(&archived, Replay::of(&archived, &MouseLog::of_saved(&archived)));
            if archived.elapsed >= WORTH_A_NOTICE {
                self.outbox.tell(Notice::Archived);
            }
        }
    }

    /// Call it before a game is replaced in a way that the player may not expect. Even a short one gets the notice.
    fn tell_that_the_game_is_kept(&self) {
        if self.game().in_progress() && self.game().special() != Some(SpecialGame::Guide) {
            self.outbox.tell(Notice::SetAside);
        }
    }

    fn record(&mut self, played: &Snapshot, replay: Option<Replay>) {
        let ledger = self.assistance.ledger();
        let began_on = played.game.fingerprint().and_then(|board| ledger.began_on(board));
        let mut record = Record::of(played, began_on, self.calendar.now());
        record.later_try = ledger.has_earlier_try(record.fingerprint, played.try_id);
        self.records.add(record, replay);
    }

    fn mark_assisted(&mut self) {
        if !self.play.connector().assisted() {
            self.play.mark_assisted();
            self.note_change();
        }
    }

    /// A daily board or a challenge can also be in another copy of the game, so each of its moves reads the ledger.
    fn consult_ledger(&mut self) {
        let (has_started, try_id) = (self.game().started(), self.play.connector().try_id());
        let Some(board) = self.game().special().and_then(|_| self.game().fingerprint()) else { return };
        self.outbox.warn_of(self.assistance.read_file());
        if has_started {
            let began_on = Some(self.calendar.today());
            self.assistance.enter(LedgerEntry { board, first_try: Some(try_id), began_on, revealed: false });
        }
        let has_record = !has_started && self.records.statistics().is_some_and(|all| all.has_played(board));
        if has_record || self.assistance.ledger().assists(board, try_id) {
            self.mark_assisted();
        }
    }

    /// A later try leaves the first unassisted, until it turns over a card that the first had not.
    fn reveal_if_later_try_showed_more(&mut self, events: &[Event]) {
        let (game, connector) = (self.game(), self.play.connector());
        let first = || self.set_aside.clean_try_at(game.layout()).map(|saved| &saved.game);
        if connector.assisted()
            && self.assistance.shows_more_than_first_try(game, connector.try_id(), events, first())
        {
            self.reveal(game.fingerprint());
        }
    }
}
