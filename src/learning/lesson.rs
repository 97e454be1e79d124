//! The kinds of reasoning, in the order that they are taught, and the search for a position that shows each.

use mines::solver::{Dealer, Hint, HintRequest, Pattern, Reason};
use mines::{Deal, Game, Generator, Level, Mark, Move};
use rand::{Rng, RngExt, SeedableRng};
use review::Proof;
use serde::{Deserialize, Serialize};

use super::Drill;

/// The most games to search for a drill. The rarest lesson turns up in about one game in twenty.
const MOST_GAMES: usize = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    OneNumber,
    OneOne,
    OneTwo,
    OneTwoOne,
    OneTwoTwoOne,
    /// A pattern that appears once the adjacent flags are subtracted from its numbers.
    AfterFlags,
    Group,
    BombTotal,
    /// Positions in which the player guessed needlessly.
    OwnGuesses,
}

impl Lesson {
    pub const ALL: [Self; 9] = [
        Self::OneNumber,
        Self::OneOne,
        Self::OneTwo,
        Self::OneTwoOne,
        Self::OneTwoTwoOne,
        Self::AfterFlags,
        Self::Group,
        Self::BombTotal,
        Self::OwnGuesses,
    ];

    /// The lesson that teaches this logic.
    pub fn on(proof: Proof) -> Self {
        match proof {
            Proof::OneNumber => Self::OneNumber,
            Proof::TwoNumbers(Some(Pattern::OneOne)) => Self::OneOne,
            Proof::TwoNumbers(Some(Pattern::OneTwo)) => Self::OneTwo,
            Proof::TwoNumbers(Some(Pattern::OneTwoOne)) => Self::OneTwoOne,
            Proof::TwoNumbers(Some(Pattern::OneTwoTwoOne)) => Self::OneTwoTwoOne,
            Proof::TwoNumbers(None) => Self::AfterFlags,
            Proof::Group => Self::Group,
            Proof::BombTotal => Self::BombTotal,
        }
    }

    /// Plays random boards until a position needs this lesson's reasoning, and makes a drill of it.
    pub fn find_drill(self, seed: u64) -> Option<Drill> {
        let level = if matches!(self, Self::OneNumber | Self::BombTotal) {
            Level::Beginner
        } else {
            Level::Intermediate
        };
        let (setup, mut generator) = (level.setup(Deal::Opening), Generator::seed_from_u64(seed));
        let first = setup.grid().centre();
        let mut dealer = Dealer::new(setup, first);
        (0..MOST_GAMES).find_map(|_| {
            let mut game = Game::loaded(dealer.deal(generator.next_u64())?);
            game.apply(Move::Turn(first), false).ok()?;
            if self == Self::OneNumber {
                early_drill(game, generator.random_range(0..8))
            } else {
                self.drill_in(game)
            }
        })
    }

    fn drill_in(self, mut game: Game) -> Option<Drill> {
        loop {
            play_single_numbers(&mut game);
            let hint = next_step(&game)?;
            if let Some(drill) =
                (Self::taught_by(&hint, &game) == Some(self)).then(|| Drill::cut(&game, &hint)).flatten()
            {
                return Some(drill);
            }
            hint.moves().for_each(|play| _ = game.apply(play, false));
        }
    }

    fn taught_by(hint: &Hint, game: &Game) -> Option<Self> {
        let mut around = hint
            .pattern
            .iter()
            .flat_map(|(_, numbers)| numbers)
            .flat_map(|&card| game.grid().neighbours(card));
        let has_flags = !hint.bombs.is_empty() || around.any(|card| game.cards()[card].mark == Mark::Flag);
        Some(match (hint.reason, hint.pattern.as_ref().map(|&(pattern, _)| pattern)) {
            (Reason::Group, _) => Self::Group,
            (Reason::BombTotal, _) if !hint.numbers.is_empty() => Self::BombTotal,
            (_, None) => return None,
            (_, Some(_)) if has_flags => Self::AfterFlags,
            (_, pattern) => Self::on(Proof::TwoNumbers(pattern)),
        })
    }
}

/// `None` once the game is won or needs a guess.
fn next_step(game: &Game) -> Option<Hint> {
    game.in_progress().then(|| HintRequest::about(game).sure_step())?
}

fn early_drill(mut game: Game, steps: u32) -> Option<Drill> {
    for _ in 0..steps {
        next_step(&game)?.moves().for_each(|play| _ = game.apply(play, false));
    }
    Drill::cut(&game, &next_step(&game).filter(|hint| hint.reason == Reason::OneNumber)?)
}

fn play_single_numbers(game: &mut Game) {
    loop {
        let before = game.moves().len();
        flag_sure_bombs(game);
        chord_everywhere(game);
        if game.moves().len() == before {
            return;
        }
    }
}

pub fn flag_sure_bombs(game: &mut Game) {
    for card in 0..game.cards().len() {
        game.bombs_beside(card)
            .into_iter()
            .for_each(|bomb| _ = game.apply(Move::SetMark(bomb, Mark::Flag), false));
    }
}

pub fn chord_everywhere(game: &mut Game) {
    (0..game.cards().len()).for_each(|card| _ = game.apply(Move::Chord(card), false));
}
