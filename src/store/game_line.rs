//! The JSON lines that store a game in progress: either the whole game, or the changes since an earlier line.

use std::num::NonZeroUsize;
use std::time::Duration;

use formats::text_board;
use mines::{Deal, Flood, Game, Mark, Move, Setup, Snapshot, SpecialGame, WastedClick};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GameLine {
    /// The id by which later lines refer to this game. Format version 1 has no ids and no such lines.
    #[serde(default)]
    pub id: u32,
    pub current: bool,
    #[serde(default, rename = "try")]
    try_id: u32,
    #[serde(with = "crate::spelling::by_name")]
    deal: Deal,
    board: Vec<String>,
    start: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "occasion")]
    special: Option<SpecialGame>,
    /// The game was taken over from a replay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    flags_stop_floods: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    imported: bool,
    #[serde(flatten)]
    play: Play,
}

impl GameLine {
    pub fn of(snapshot: &Snapshot, id: u32, current: bool) -> Option<Self> {
        let game = &snapshot.game;
        Some(Self {
            id,
            current,
            try_id: snapshot.try_id,
            deal: game.setup().deal(),
            board: text_board::write(game.layout()?).lines().map(String::from).collect(),
            start: game.dealt_around(),
            special: game.special(),
            flags_stop_floods: game.flood() == Flood::StopsAtFlags,
            imported: game.is_imported(),
            play: Play::of(snapshot, 0, 0),
        })
    }

    pub fn replay(&self) -> Option<Snapshot> {
        let layout = text_board::read(&self.board.join("\n")).ok()?;
        if self.start.is_some_and(|start| layout.values().get(start).is_none_or(|&value| value < 0)) {
            return None;
        }
        let setup = Setup::new(layout.grid(), layout.bombs(), self.deal).ok()?;
        let flood = if self.flags_stop_floods { Flood::StopsAtFlags } else { Flood::TakesFlags };
        let game = Game::prepared(setup, layout, self.start, self.special);
        self.play.carry_on(game.with_flood(flood).with_imported(self.imported), &[], Vec::new(), self.try_id)
    }
}

/// What has happened in a game since an earlier line.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ProgressLine {
    pub id: u32,
    /// How many of the earlier moves are kept. The others were undone.
    kept: usize,
    /// The same for the wasted clicks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept_wasted: Option<NonZeroUsize>,
    #[serde(flatten)]
    play: Play,
}

impl ProgressLine {
    /// `None` unless `now` is the same try at the same board as `before`.
    pub fn between(id: u32, before: &Snapshot, now: &Snapshot) -> Option<Self> {
        let board = |game: &Game| {
            (game.setup(), game.dealt_around(), game.special(), game.flood(), game.is_imported())
        };
        if before.try_id != now.try_id
            || board(&before.game) != board(&now.game)
            || before.game.layout() != now.game.layout()
        {
            return None;
        }
        let [earlier, later] = [before, now].map(|saved| saved.game.moves().iter().zip(&saved.move_times));
        let kept = earlier.zip(later).take_while(|(earlier, later)| earlier == later).count();
        let wasted =
            before.wasted.iter().zip(&now.wasted).take_while(|(earlier, later)| earlier == later).count();
        Some(Self { id, kept, kept_wasted: NonZeroUsize::new(wasted), play: Play::of(now, kept, wasted) })
    }

    pub fn kept(&self) -> usize {
        self.kept
    }

    pub fn changes(&self, before: &Snapshot) -> bool {
        let (moves, wasted) = (before.game.moves().len(), before.wasted.len());
        (self.kept, self.kept_wasted) != (moves, NonZeroUsize::new(wasted))
            || self.play != Play::of(before, moves, wasted)
    }

    pub fn replay(&self, before: &Snapshot) -> Option<Snapshot> {
        self.play.carry_on(
            before.game.after_moves(self.kept)?,
            before.move_times.get(..self.kept)?,
            self.wasted_kept_of(before),
            before.try_id,
        )
    }

    /// How many moves the game had when this line was written.
    pub fn moves_after(&self) -> usize {
        self.kept.saturating_add(self.play.moves.split_whitespace().count())
    }

    /// Applies what it can of this line when earlier moves are lost. `moves_before` is the file's move count before it.
    pub fn salvage(&self, before: &Snapshot, moves_before: usize) -> Snapshot {
        let kept = before.move_times.len().saturating_sub(moves_before.saturating_sub(self.kept));
        let mut now = before.clone();
        if let Some(game) = before.game.after_moves(kept) {
            now.game = game;
            now.move_times.truncate(kept);
        }
        for (at, word) in self.play.moves.split_whitespace().enumerate() {
            read_move(word).into_iter().for_each(|play| apply_anyway(&mut now.game, play));
            let time = self.play.times.get(at).max(now.move_times.last()).copied();
            now.move_times.resize(now.game.moves().len(), time.unwrap_or(0));
        }
        let now = if now.game.in_progress() { now } else { before.clone() };
        let milliseconds = self.play.milliseconds.max(now.move_times.last().map_or(0, |&time| time.into()));
        let (clicks, assisted) = (self.play.clicks, self.play.assisted || before.assisted);
        let wasted = self.play.add_wasted(self.wasted_kept_of(before), &now.game);
        Snapshot { elapsed: Duration::from_millis(milliseconds), clicks, assisted, wasted, ..now }
    }

    fn wasted_kept_of(&self, before: &Snapshot) -> Vec<WastedClick> {
        before.wasted.iter().copied().take(self.kept_wasted.map_or(0, usize::from)).collect()
    }
}

/// Applies a move whose flags may have been lost. It hit no bomb when it was made, so only safe cards are turned.
fn apply_anyway(game: &mut Game, play: Move) {
    let Some(layout) = game.layout().filter(|layout| play.index() < layout.values().len()) else { return };
    let is_safe = |card: &usize| layout.values()[*card] >= 0;
    let is_harmless = matches!(play, Move::SetMark(..))
        || game.targets(play).is_ok_and(|targets| targets.iter().all(is_safe));
    let reached = game.grid().within(play.index(), usize::from(matches!(play, Move::Chord(_))));
    let one_by_one =
        reached.filter(is_safe).flat_map(|card| [Move::SetMark(card, Mark::None), Move::Turn(card)]);
    for play in if is_harmless { vec![play] } else { one_by_one.collect() } {
        _ = game.apply(play, false);
    }
}

/// Some moves, with the clock, the click count and the assisted flag after them.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Play {
    moves: String,
    /// The clock at each move. Left out where that is always zero.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    times: Vec<u32>,
    /// Each wasted click, with the count of moves before it and the clock.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    wasted: Vec<(String, usize, u32)>,
    milliseconds: u64,
    clicks: u32,
    assisted: bool,
}

impl Play {
    fn of(snapshot: &Snapshot, first_move: usize, first_wasted: usize) -> Self {
        let words = snapshot.game.moves().iter().skip(first_move);
        let wasted = snapshot.wasted.iter().skip(first_wasted);
        let times = snapshot.move_times.get(first_move..).unwrap_or_default();
        Self {
            moves: words.copied().map(write_move).collect::<Vec<_>>().join(" "),
            wasted: wasted.map(|click| (write_move(click.play), click.moves, click.milliseconds)).collect(),
            times: if times.iter().all(|&time| time == 0) { Vec::new() } else { times.to_vec() },
            milliseconds: snapshot.elapsed.as_millis() as u64,
            clicks: snapshot.clicks,
            assisted: snapshot.assisted,
        }
    }

    /// One that cannot have happened in `game` is passed over, since it is not worth losing a move for.
    fn add_wasted(&self, mut earlier: Vec<WastedClick>, game: &Game) -> Vec<WastedClick> {
        earlier.extend(self.wasted.iter().filter_map(|&(ref word, moves, milliseconds)| {
            let play = read_move(word).filter(|play| play.index() < game.cards().len())?;
            (u64::from(milliseconds) <= self.milliseconds).then_some(WastedClick {
                play,
                moves,
                milliseconds,
            })
        }));
        earlier
    }

    /// Applies the moves to `game`. `None` if one is illegal, the times are out of order, or no game is in progress.
    fn carry_on(
        &self,
        mut game: Game,
        earlier_times: &[u32],
        earlier_wasted: Vec<WastedClick>,
        try_id: u32,
    ) -> Option<Snapshot> {
        for word in self.moves.split_whitespace() {
            game.apply(read_move(word)?, false).ok()?;
        }
        let wasted = self.add_wasted(earlier_wasted, &game);
        let mut move_times = [earlier_times, &self.times].concat();
        move_times.resize(game.moves().len(), move_times.last().copied().unwrap_or(0));
        let clock = self.milliseconds.try_into().unwrap_or(u32::MAX);
        let in_order = move_times.iter().chain([&clock]).is_sorted();
        (game.in_progress() && in_order).then_some(Snapshot {
            game,
            elapsed: Duration::from_millis(self.milliseconds),
            move_times,
            wasted,
            clicks: self.clicks,
            assisted: self.assisted,
            try_id,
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

fn write_move(play: Move) -> String {
    format!("{}{}", letter(play), play.index())
}

fn read_move(word: &str) -> Option<Move> {
    let index = word.get(1..)?.parse().ok()?;
    let marks = [Mark::Flag, Mark::Question, Mark::None].map(|mark| Move::SetMark(index, mark));
    [Move::Turn(index), Move::Chord(index)]
        .into_iter()
        .chain(marks)
        .find(|&play| word.starts_with(letter(play)))
}
