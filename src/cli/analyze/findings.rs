//! The result of analysing one file: a board, a replay with its outcome, or a position with its odds.

use std::path::Path;

use anyhow::Context;
use formats::replay::{Outcome, Replay};
use formats::{Document, SharedBoard};
use mines::Layout;
use mines::solver::{Odds, Position};
use serde_json::{Value, json};

use super::report::result_in_words;
use crate::cli::{complain, source_name};
use crate::spelling::state_name;
use crate::store::{Language, open_document};

pub enum Findings {
    Board(SharedBoard),
    Replay(Replay, Outcome),
    Position(Position, Odds),
}

impl Findings {
    pub fn of(file: &Path) -> anyhow::Result<Self> {
        Ok(match open_document(file)? {
            Document::Board(board) => Self::Board(board),
            Document::Replay(replay) => {
                let outcome = Outcome::of(&replay);
                Self::Replay(replay, outcome)
            }
            Document::Position(seen) => {
                let odds = seen.position.odds().context("impossible position")?;
                Self::Position(seen.position, odds)
            }
        })
    }

    pub fn warn(&self, file: &Path) {
        if let Self::Replay(replay, outcome) = self {
            warn_of_doubt(file, replay, outcome);
        }
    }

    pub fn json(&self) -> Value {
        match self {
            Self::Board(board) => {
                let mut object = board_keys(&board.layout);
                if let Some(milliseconds) = board.milliseconds_to_beat {
                    object["seconds_to_beat"] = json!(f64::from(milliseconds) / 1000.0);
                }
                object
            }
            Self::Replay(replay, outcome) => {
                let mut object = board_keys(&replay.layout);
                object["state"] = json!(state_name(outcome.status));
                object["seconds"] = json!(outcome.elapsed.as_millis() as f64 / 1000.0);
                for (key, text) in
                    [("player", player_of(replay)), ("warning", mismatch_warning(replay, outcome))]
                {
                    if let Some(text) = text {
                        object[key] = json!(text);
                    }
                }
                object
            }
            Self::Position(Position { grid, bombs, .. }, odds) => {
                let probability: Vec<&[f64]> = odds.chances.chunks(grid.cols()).collect();
                json!({"rows": grid.rows(), "cols": grid.cols(), "bombs": bombs, "exact": odds.exact, "probability": probability})
            }
        }
    }
}

pub fn player_of(replay: &Replay) -> Option<String> {
    replay.notes.player(Language::SYSTEM.in_use().folder())
}

fn board_keys(layout: &Layout) -> Value {
    json!({"rows": layout.rows(), "cols": layout.cols(), "bombs": layout.bombs(), "3bv": layout.three_bv()})
}

pub fn warn_of_doubt(file: &Path, replay: &Replay, outcome: &Outcome) {
    if let Some(mismatch_warning) = mismatch_warning(replay, outcome) {
        complain(format_args!("flipmine: {}: warning: {mismatch_warning}", source_name(file)));
    }
}

fn mismatch_warning(Replay { claim, .. }: &Replay, outcome: &Outcome) -> Option<String> {
    let result = match claim.won {
        Some(true) => "is won",
        Some(false) => "ends without a win",
        None => "ends",
    };
    let time =
        claim.milliseconds.map_or(String::new(), |time| format!(" after {:.3} s", f64::from(time) / 1000.0));
    let played = result_in_words(outcome).to_lowercase();
    (!claim.is_met_by(outcome))
        .then(|| format!("the file says that the game {result}{time}, but by its moves it is {played}"))
}
