//! Which games the history lists, and in what order.

use std::cmp::Reverse;

use mines::{Level, Setup, SpecialGame};

use crate::store::Record;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GamesShown {
    #[default]
    All,
    Won,
    Lost,
    Unfinished,
    Daily,
    Challenges,
    Assisted,
    Pinned,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LevelsShown {
    #[default]
    All,
    Beginner,
    Intermediate,
    Expert,
    Custom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Newest,
    Oldest,
    /// Wins come first.
    Fastest,
    Furthest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub games: GamesShown,
    pub levels: LevelsShown,
    pub order: Order,
}

impl Filter {
    /// `games` are newest first.
    pub fn apply(self, games: &[Record]) -> Vec<Record> {
        let mut listed: Vec<Record> = games.iter().filter(|game| self.lets_through(game)).copied().collect();
        match self.order {
            Order::Newest => {}
            Order::Oldest => listed.reverse(),
            Order::Fastest => listed.sort_by_key(|game| (!game.won, game.milliseconds)),
            Order::Furthest => listed.sort_by_key(|game| Reverse(game.progress())),
        }
        listed
    }

    fn lets_through(self, game: &Record) -> bool {
        let level = match game.board().setup().and_then(Setup::level) {
            Some(Level::Beginner) => LevelsShown::Beginner,
            Some(Level::Intermediate) => LevelsShown::Intermediate,
            Some(Level::Expert) => LevelsShown::Expert,
            None => LevelsShown::Custom,
        };
        let is_of_the_kind = match self.games {
            GamesShown::All => true,
            GamesShown::Won => game.won,
            GamesShown::Lost => game.is_lost(),
            GamesShown::Unfinished => game.abandoned,
            GamesShown::Daily => matches!(game.special, Some(SpecialGame::Daily(_))),
            GamesShown::Challenges => matches!(game.special, Some(SpecialGame::Challenge(_))),
            GamesShown::Assisted => game.assisted,
            GamesShown::Pinned => game.pinned,
        };
        is_of_the_kind && [LevelsShown::All, level].contains(&self.levels)
    }
}
