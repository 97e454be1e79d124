//! The result of analysing one file: a board, a replay with its review, or a position with its odds.

use std::path::Path;

use anyhow::anyhow;
use formats::replay::{Outcome, Replay};
use formats::{Document, SharedBoard};
use mines::Layout;
use mines::solver::{Impossible, Odds, Position};
use serde_json::{Value, json};

use super::report::result_in_words;
use super::reviewed::Reviewed;
use crate::cli::{complain, source_name};
use crate::spelling::state_name;
use crate::store::{Language, open_document};

pub enum Findings {
    Board(SharedBoard),
    Replay(Box<Reviewed>),
    Position(Position, Odds),
}

impl Findings {
    pub fn of(file: &Path) -> anyhow::Result<Self> {
        Ok(match open_document(file)? {
            Document::Board(board) => Self::Board(board),
            Document::Replay(replay) => Self::Replay(Box::new(Reviewed::of(replay))),
            Document::Position(seen) => {
                let odds = seen.position.odds().map_err(|error| refusal(&seen.position, error))?;
                Self::Position(seen.position, odds)
            }
        })
    }

    pub fn warn(&self, file: &Path) {
        if let Self::Replay(game) = self {
            warn_of_mismatch(file, &game.replay, &game.outcome);
        }
    }

    pub fn json(&self) -> Value {
        match self {
            Self::Board(board) => {
                let mut object = json!({});
                add_board_keys(&mut object, &board.layout);
                if let Some(milliseconds) = board.milliseconds_to_beat {
                    object["seconds_to_beat"] = json!(f64::from(milliseconds) / 1000.0);
                }
                object
            }
            Self::Replay(game) => {
                let (Reviewed { replay, outcome, .. }, mut object) = (&**game, game.json());
                add_board_keys(&mut object, &replay.layout);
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

fn add_board_keys(object: &mut Value, layout: &Layout) {
    let keys = [
        ("rows", layout.rows()),
        ("cols", layout.cols()),
        ("bombs", layout.bombs()),
        ("3bv", layout.three_bv()),
    ];
    keys.into_iter().for_each(|(key, value)| object[key] = json!(value));
}

fn refusal(position: &Position, error: Impossible) -> anyhow::Error {
    let numbers = position.conflicting_numbers(&[]).into_iter().map(|card| position.grid.row_col(card));
    let places: Vec<String> = numbers.map(|(row, col)| format!("row {row}, column {col}")).collect();
    match error {
        Impossible::Contradiction { .. } => {
            anyhow!("impossible position: {error}: see {}", places.join("; "))
        }
        _ => anyhow!("impossible position: {error}"),
    }
}

pub fn warn_of_mismatch(file: &Path, replay: &Replay, outcome: &Outcome) {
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
