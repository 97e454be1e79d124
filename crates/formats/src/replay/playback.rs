use std::time::Duration;

use mines::{BOMB, Game, Layout, Mouse, Move, Status};

use super::{Action, Replay, SQUARE};

/// Where a replay has no pointer moves, the pointer takes at most this long to glide to the next click.
const GLIDE_MS: u32 = 350;

/// How far a replay has been played. It turns inputs into moves by the same mouse rules as live play.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    mouse: Mouse,
    question_marks: bool,
    /// How many inputs have been played.
    played: usize,
}

/// A move that changed the game, and when in the replay it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub play: Move,
    pub milliseconds: u32,
    /// The number of inputs up to and including the one that made this move.
    pub inputs: usize,
}

/// The result of playing a whole replay.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The game as the replay leaves it.
    pub game: Box<Game>,
    pub status: Status,
    /// From the first card that was turned over to the end of the game, or else of the replay.
    pub elapsed: Duration,
    pub moves: Vec<TimedMove>,
    /// The replay's length in milliseconds. Inputs after the end of the game do not count.
    pub length: u32,
    /// The number of inputs that were played before the game or the replay ended.
    pub inputs: usize,
}

impl Playback {
    pub fn new(replay: &Replay) -> Self {
        Self { mouse: Mouse::default(), question_marks: replay.question_marks, played: 0 }
    }

    pub fn played(self) -> usize {
        self.played
    }

    /// Takes the next input, if there is one. Returns its time in milliseconds, and any move that it asks for, which
    /// the caller has to make in `game` before the next.
    pub fn next(&mut self, replay: &Replay, game: &Game) -> Option<(u32, Option<Move>)> {
        let input = *replay.inputs.get(self.played)?;
        self.played += 1;
        self.question_marks ^= input.action == Action::ToggleQuestionMarks;
        let play =
            input.action.on(&mut self.mouse, input.card(replay.layout.grid())).map(|play| match play {
                Move::Mark(card) => Move::SetMark(card, game.cards()[card].mark.next(self.question_marks)),
                other => as_clicked(other, replay, game),
            });
        Some((input.milliseconds, play))
    }

    /// The move that releasing the held buttons would make.
    pub fn pending(self, replay: &Replay, game: &Game) -> Option<Move> {
        let card = replay.inputs.get(self.played.checked_sub(1)?)?.card(replay.layout.grid());
        Some(as_clicked(self.mouse.pending(card)?, replay, game))
    }

    /// The pointer's x and y at the given time, measured in cards.
    pub fn pointer(self, replay: &Replay, milliseconds: u32) -> Option<(f32, f32)> {
        let from = replay.inputs.get(self.played.saturating_sub(1))?;
        let to = replay.inputs.get(self.played).unwrap_or(from);
        let glide = GLIDE_MS.min(to.milliseconds - from.milliseconds);
        let left = to.milliseconds.saturating_sub(milliseconds);
        let share = if left < glide { 1.0 - left as f32 / glide as f32 } else { 0.0 };
        let between = |from: i16, to: i16| {
            (f32::from(from) * (1.0 - share) + f32::from(to) * share) / f32::from(SQUARE)
        };
        Some((between(from.x, to.x), between(from.y, to.y)))
    }
}

impl Outcome {
    pub fn of(replay: &Replay) -> Self {
        let (mut game, mut playback) = (replay.start(), Playback::new(replay));
        let (mut moves, mut length, mut started_at) = (Vec::new(), 0, None);
        while game.status() == Status::Playing
            && let Some((milliseconds, play)) = playback.next(replay, &game)
        {
            // A click that the rules refuse is a wasted click, and the replay goes on.
            _ = play.map(|play| game.apply(play, false));
            length = milliseconds;
            started_at = started_at.or(game.started().then_some(milliseconds));
            let made = game.moves().get(moves.len());
            moves.extend(made.map(|&play| TimedMove { play, milliseconds, inputs: playback.played }));
        }
        let elapsed =
            Duration::from_millis(started_at.map_or(0, |start| length.saturating_sub(start)).into());
        Self { status: game.status(), elapsed, moves, length, inputs: playback.played, game: Box::new(game) }
    }

    /// What the game's clock showed at a move. It starts with the first card, which can be well into the replay.
    pub fn clock_at(&self, made: TimedMove) -> Duration {
        Duration::from_millis(made.milliseconds.saturating_sub(self.lead_in()).into())
    }

    /// The milliseconds of the replay that come before its first card.
    pub fn lead_in(&self) -> u32 {
        self.moves
            .iter()
            .find(|made| matches!(made.play, Move::Turn(_)))
            .map_or(0, |first| first.milliseconds)
    }

    /// How many moves the first `inputs` inputs make.
    pub fn moves_within(&self, inputs: usize) -> usize {
        self.moves.partition_point(|made| made.inputs <= inputs)
    }

    pub fn first_card(&self, layout: &Layout) -> Option<usize> {
        first_card(self.moves.iter().map(|made| made.play), layout)
    }
}

fn as_clicked(play: Move, replay: &Replay, game: &Game) -> Move {
    if replay.click_chords { play.or_chord(game) } else { play }
}

/// The first card that was turned over, unless it was a bomb.
pub fn first_card(mut moves: impl Iterator<Item = Move>, layout: &Layout) -> Option<usize> {
    let first = moves.find(|play| matches!(play, Move::Turn(_)))?.index();
    (layout.values()[first] != BOMB).then_some(first)
}
