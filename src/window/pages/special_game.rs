//! The markup's `SpecialGame`: whether the game on the table is a daily board, a challenge or the guide.

use mines::SpecialGame;
use slint::ComponentHandle;

use crate::controller::Minesweeper;
use crate::store::Record;
use crate::window::convert::seconds;
use crate::window::markup::{self, AppWindow, FirstTry, SpecialKind, TryResult};

pub fn show(window: &AppWindow, mines: &Minesweeper) {
    let global = window.global::<markup::SpecialGame>();
    global.set_first_try(first_try(mines.games.records.first_try_at(mines.own().game())));
    let special = mines.shown_game().special();
    global.set_kind(kind(special));
    match special {
        Some(SpecialGame::Daily(date)) => global.set_date(date.to_string().into()),
        Some(SpecialGame::Challenge(milliseconds)) => {
            global.set_seconds_to_beat(seconds(milliseconds.into()))
        }
        Some(SpecialGame::Guide) | None => {}
    }
}

pub fn kind(special: Option<SpecialGame>) -> SpecialKind {
    match special {
        None => SpecialKind::None,
        Some(SpecialGame::Guide) => SpecialKind::Guide,
        Some(SpecialGame::Daily(_)) => SpecialKind::Daily,
        Some(SpecialGame::Challenge(_)) => SpecialKind::Challenge,
    }
}

pub fn first_try(record: Option<&Record>) -> FirstTry {
    let Some(record) = record else { return FirstTry::default() };
    let result = match record {
        Record { abandoned: true, .. } => TryResult::Abandoned,
        Record { won: false, .. } => TryResult::Lost,
        Record { assisted: true, .. } => TryResult::Assisted,
        _ => TryResult::Won,
    };
    FirstTry { result, seconds: seconds(record.milliseconds) }
}
