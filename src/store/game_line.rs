//! A game in progress as one line of JSON.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::connector::Snapshot;
use crate::formats::text_board;
use crate::mines::{Deal, Game, Mark, Move, Setup};

#[derive(Serialize, Deserialize)]
pub struct GameLine {
    pub current: bool,
    #[serde(with = "crate::formats::spelling::StoredDeal")]
    deal: Deal,
    board: Vec<String>,
    start: Option<usize>,
    moves: String,
    /// The clock at each move. Left out where that is always zero.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times: Vec<u32>,
    milliseconds: u64,
    clicks: u32,
    assisted: bool,
}

impl GameLine {
    pub fn of(snapshot: &Snapshot, current: bool) -> Option<Self> {
        let (game, times) = (&snapshot.game, &snapshot.move_times);
        Some(Self {
            current,
            deal: game.setup().deal(),
            board: text_board::write(game.layout()?).lines().map(String::from).collect(),
            start: game.dealt_around(),
            moves: game
                .moves()
                .iter()
                .map(|&play| format!("{}{}", letter(play), play.index()))
                .collect::<Vec<_>>()
                .join(" "),
            times: if times.iter().all(|&time| time == 0) { Vec::new() } else { times.clone() },
            milliseconds: snapshot.elapsed.as_millis() as u64,
            clicks: snapshot.clicks,
            assisted: snapshot.assisted,
        })
    }

    /// Plays the moves again, so a line that breaks the rules is not believed.
    pub fn replay(&self) -> Option<Snapshot> {
        let layout = text_board::read(&self.board.join("\n")).ok()?;
        if self.start.is_some_and(|start| layout.values().get(start).is_none_or(|&value| value < 0)) {
            return None;
        }
        let mut game = Game::new(Setup::new(layout.grid(), layout.bombs(), self.deal).ok()?);
        game.place(layout, self.start);
        for word in self.moves.split_whitespace() {
            game.apply(read_move(word)?, false).ok()?;
        }
        let elapsed = Duration::from_millis(self.milliseconds);
        let (mut move_times, clock) = (self.times.clone(), self.milliseconds.try_into().unwrap_or(u32::MAX));
        move_times.resize(game.moves().len(), move_times.last().copied().unwrap_or(0));
        let in_order = move_times.iter().chain([&clock]).is_sorted();
        (game.in_progress() && in_order).then_some(Snapshot {
            game,
            elapsed,
            move_times,
            clicks: self.clicks,
            assisted: self.assisted,
        })
    }
}

fn letter(play: Move) -> char {
    match play {
        Move::Turn(_) => 't',
        Move::Chord(_) => 'c',
        Move::Mark(_) | Move::SetMark(_, Mark::Flag) => 'f',
        Move::SetMark(_, Mark::Question) => 'q',
        Move::SetMark(_, Mark::None) => 'u',
    }
}

fn read_move(word: &str) -> Option<Move> {
    let index = word.get(1..)?.parse().ok()?;
    let marks = [Mark::Flag, Mark::Question, Mark::None].map(|mark| Move::SetMark(index, mark));
    [Move::Turn(index), Move::Chord(index)]
        .into_iter()
        .chain(marks)
        .find(|&play| word.starts_with(letter(play)))
}
