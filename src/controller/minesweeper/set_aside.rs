//! Games in progress that another one took the place of. They can be brought back.

use std::mem::take;
use std::path::PathBuf;
use std::sync::Arc;

use mines::{Game, Layout, Snapshot};

use crate::controller::{Change, Outbox};
use crate::store::{OrphanedGames, games_of_every_copy};

/// The most ordinary games that are kept. Daily boards and challenges do not count toward it.
const MOST_GAMES: usize = 5;

pub struct SetAside {
    /// The most recent game is last.
    games: Vec<Arc<Snapshot>>,
    /// Since the last save.
    has_changed: bool,
    /// Where other copies of the program leave their games.
    folder: Option<PathBuf>,
    /// Other copies' files whose games are now in `games`. The next save empties them.
    adopted: OrphanedGames,
    /// How many games other copies had left when they were last counted.
    left_by_others: usize,
    /// The games that any copy had saved at the last look.
    of_every_copy: Vec<Arc<Snapshot>>,
    outbox: Outbox,
}

impl SetAside {
    pub fn new(games: Vec<Arc<Snapshot>>, folder: Option<PathBuf>, outbox: &Outbox) -> Self {
        outbox.changed(Change::SetAside);
        Self {
            games,
            has_changed: false,
            folder,
            adopted: OrphanedGames::default(),
            left_by_others: 0,
            of_every_copy: Vec::new(),
            outbox: outbox.clone(),
        }
    }

    pub fn games(&self) -> &[Arc<Snapshot>] {
        &self.games
    }

    /// How many games can be brought back, those of other copies included.
    pub fn count(&self) -> usize {
        self.games.len() + self.left_by_others
    }

    /// This reads files, so it is done only when the number is about to be shown.
    pub fn count_games_left_by_others(&mut self) {
        self.left_by_others = self.games_left_by_others().games.len();
        self.outbox.changed(Change::SetAside);
    }

    /// This reads files too, so it is done only for a page that says which games are under way.
    pub fn look_at_every_copy(&mut self) {
        self.of_every_copy = self.folder.as_deref().map(games_of_every_copy).unwrap_or_default();
    }

    /// These games, and those that other copies had at the last look. A game can come twice.
    pub fn in_any_copy(&self) -> impl Iterator<Item = &Snapshot> {
        self.games.iter().chain(&self.of_every_copy).map(Arc::as_ref)
    }

    /// Returns the game that has to make room. It is the one with the least time in it, so that a run of quick restarts
    /// cannot push a long one out.
    pub fn add(&mut self, game: Arc<Snapshot>) -> Option<Arc<Snapshot>> {
        self.games.push(game);
        self.note_change();
        let counted: Vec<usize> = (0..self.games.len()).filter(|&at| !self.is_always_kept(at)).collect();
        let earlier =
            counted.iter().copied().filter(|at| counted.len() > MOST_GAMES && at + 1 < self.games.len());
        let shortest = earlier.min_by_key(|&at| self.games[at].elapsed)?;
        Some(self.games.remove(shortest))
    }

    /// Adds a game as the last to be brought back.
    pub fn add_as_oldest(&mut self, game: Arc<Snapshot>) {
        self.games.insert(0, game);
        self.note_change();
    }

    pub fn take_latest(&mut self) -> Option<Arc<Snapshot>> {
        self.adopt_games_left_by_others(|_| true);
        self.games.pop().inspect(|_| self.note_change())
    }

    /// Takes a game that is wanted, and one that is not assisted before one that is.
    pub fn take_matching(&mut self, is_wanted: impl Fn(&Game) -> bool) -> Option<Arc<Snapshot>> {
        self.adopt_games_left_by_others(&is_wanted);
        let matching = self.games.iter().enumerate().filter(|(_, saved)| is_wanted(&saved.game));
        let (at, _) = matching.min_by_key(|(_, saved)| saved.assisted)?;
        self.note_change();
        Some(self.games.remove(at))
    }

    /// A try at that board that is not assisted.
    pub fn clean_try_at(&self, layout: Option<&Layout>) -> Option<&Snapshot> {
        self.games.iter().find(|saved| !saved.assisted && saved.game.layout() == layout).map(Arc::as_ref)
    }

    pub fn mark_assisted(&mut self, was_helped: impl Fn(&Snapshot) -> bool) {
        for saved in self.games.iter_mut().filter(|saved| !saved.assisted && was_helped(saved)) {
            Arc::make_mut(saved).assisted = true;
            self.has_changed = true;
        }
    }

    /// Whether the games have changed since the last call, and the files that saving them makes unneeded.
    pub fn take_unsaved(&mut self) -> (bool, OrphanedGames) {
        (take(&mut self.has_changed), take(&mut self.adopted))
    }

    fn note_change(&mut self) {
        self.has_changed = true;
        self.outbox.changed(Change::SetAside);
    }

    /// Takes them all, if one of them is wanted.
    fn adopt_games_left_by_others(&mut self, is_wanted: impl Fn(&Game) -> bool) {
        let mut left = self.games_left_by_others();
        if left.games.iter().any(|saved| is_wanted(&saved.game)) {
            self.games.splice(..0, left.games.drain(..));
            (self.adopted, self.left_by_others) = (left, 0);
        }
    }

    fn games_left_by_others(&self) -> OrphanedGames {
        let mut left = self.folder.as_deref().map(OrphanedGames::find).unwrap_or_default();
        self.outbox.warn_of(take(&mut left.damage));
        left
    }

    /// Whether it is a daily board or a challenge. Of several tries at one board this holds for only one: the clean
    /// try, or else the longest.
    fn is_always_kept(&self, at: usize) -> bool {
        let (games, game) = (&self.games, &self.games[at].game);
        let tries = (0..games.len()).filter(|&other| {
            games[other].game.layout() == game.layout() && games[other].game.special().is_some()
        });
        game.special().is_some()
            && tries.max_by_key(|&other| (!games[other].assisted, games[other].elapsed)) == Some(at)
    }
}
