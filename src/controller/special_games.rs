//! Daily boards and challenges, on which the first try counts.

use chrono::NaiveDate;
use mines::solver::daily_game;
use mines::{Game, Level, SpecialGame};

use super::{Controller, Job};
use crate::store::{FirstTries, Record};

impl Controller {
    pub fn play_daily(&mut self, date: NaiveDate, level: Level) {
        self.jobs.start(Job::Open, move || daily_game(date, level), Self::play_special_game);
    }

    /// `None` until the records have been read.
    pub fn first_tries(&self) -> Option<&FirstTries> {
        Some(&self.statistics()?.first_tries)
    }

    /// The first try at the board on the table, if that is a daily one or a challenge.
    pub fn first_try(&self) -> Option<&Record> {
        let game = self.connector.game();
        self.first_tries()?.at(game.special()?, game.layout()?.fingerprint())
    }

    /// Whether the player has a game of that daily board to go on with.
    pub fn has_daily_under_way(&self, date: NaiveDate, level: Level) -> bool {
        let mut games = self.set_aside.games.iter().map(|saved| &saved.game).chain([self.connector.game()]);
        games.any(|game| {
            game.in_progress()
                && game.special() == Some(SpecialGame::Daily(date))
                && game.setup().level() == Some(level)
        })
    }

    /// A try that is under way goes on, so that asking for the board again does not cost it.
    pub(super) fn play_special_game(&mut self, new: Game) {
        let is_same = |game: &Game| game.special() == new.special() && game.layout() == new.layout();
        self.stop_watching();
        if self.connector.game().in_progress() && is_same(self.connector.game()) {
            return;
        }
        self.tell_that_the_game_is_kept();
        self.adopt_games_left_by_others(is_same);
        let tries = self.set_aside.games.iter().enumerate().filter(|(_, saved)| is_same(&saved.game));
        match tries.min_by_key(|(_, saved)| saved.assisted) {
            Some((at, _)) => self.bring_back_game(at),
            None => self.connector.begin(new),
        }
    }
}
