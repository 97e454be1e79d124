//! What the files of a folder add up to.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use mines::Status;

use super::findings::Findings;
use super::reviewed::{loss_names, percent};

#[derive(Default)]
pub struct Summary {
    files: usize,
    games: usize,
    won: usize,
    losses: BTreeMap<&'static str, usize>,
    judged_moves: usize,
    mistakes: usize,
}

impl Summary {
    pub fn add(&mut self, findings: &Findings) {
        self.files += 1;
        let Findings::Replay(game) = findings else { return };
        self.games += 1;
        self.won += usize::from(game.outcome.status == Status::Won);
        if let Some(loss) = game.review.loss {
            *self.losses.entry(loss_names(loss).1).or_default() += 1;
        }
        self.judged_moves += game.review.judged_moves();
        self.mistakes += game.review.mistakes();
    }
}

impl Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Files read: {}, games: {}, won: {}", self.files, self.games, self.won)?;
        self.losses.iter().try_for_each(|(cause, count)| write!(out, ", lost to {cause}: {count}"))?;
        if self.judged_moves > 0 {
            let accuracy = percent(1.0 - self.mistakes as f64 / self.judged_moves as f64);
            write!(
                out,
                "; mistakes: {} in {} moves, accuracy: {accuracy}",
                self.mistakes, self.judged_moves
            )?;
        }
        Ok(())
    }
}
