use std::time::Duration;

use super::{Action, Replay, SQUARE};
use crate::OperateConnector;
use crate::mines::{BOMB, Layout, Mouse, Move, Status};

/// Where a replay has no pointer moves, the pointer takes at most this long to glide to the next click.
const GLIDE_MS: u32 = 350;

/// How far a replay has been played. It feeds a connector through the same mouse rules as live play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playback {
    mouse: Mouse,
    /// How many inputs have been played.
    played: usize,
}

/// A move that changed something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    pub play: Move,
    pub milliseconds: u32,
    /// How many inputs have been played once it is made.
    pub inputs: usize,
}

/// What comes of playing a whole replay.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub status: Status,
    /// From the first card that was turned over to the end of the game, or else of the replay.
    pub elapsed: Duration,
    pub moves: Vec<TimedMove>,
    /// When the replay ends. Inputs after the end of the game do not count.
    pub length: u32,
    /// How many inputs count.
    pub inputs: usize,
}

impl Playback {
    /// Puts the replay's board on the connector.
    pub fn start(replay: &Replay, connector: &mut OperateConnector) -> Self {
        connector.begin(replay.start());
        connector.set_question_marks(replay.question_marks);
        connector.set_time(Duration::ZERO);
        connector.mark_assisted();
        Self::default()
    }

    pub fn played(self) -> usize {
        self.played
    }

    /// Plays the next input, if there is one.
    pub fn play_next(&mut self, replay: &Replay, connector: &mut OperateConnector) -> Option<()> {
        let input = *replay.inputs.get(self.played)?;
        self.played += 1;
        connector.set_time(Duration::from_millis(input.milliseconds.into()));
        if input.action == Action::ToggleQuestionMarks {
            connector.set_question_marks(!connector.question_marks());
        }
        let play = input.action.on(&mut self.mouse, input.card(replay.layout.grid()));
        let play = play.map(|play| as_clicked(play, replay, connector));
        // A wasted click is part of a game.
        _ = play.map(|play| connector.play(play));
        Some(())
    }

    /// The move that the held buttons are about to make.
    pub fn pending(self, replay: &Replay, connector: &OperateConnector) -> Option<Move> {
        let card = replay.inputs.get(self.played.checked_sub(1)?)?.card(replay.layout.grid());
        Some(as_clicked(self.mouse.pending(card)?, replay, connector))
    }

    /// The pointer's x and y at a time, in cards.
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
        let mut connector = OperateConnector::new(0);
        let (mut playback, mut moves, mut length) = (Playback::start(replay, &mut connector), Vec::new(), 0);
        while connector.status() == Status::Playing && playback.play_next(replay, &mut connector).is_some() {
            connector.take_events();
            length = replay.inputs[playback.played - 1].milliseconds;
            let play = connector.game().moves().get(moves.len());
            moves.extend(play.map(|&play| TimedMove { play, milliseconds: length, inputs: playback.played }));
        }
        Self {
            status: connector.status(),
            elapsed: connector.elapsed(),
            moves,
            length,
            inputs: playback.played,
        }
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

fn as_clicked(play: Move, replay: &Replay, connector: &OperateConnector) -> Move {
    if replay.click_chords { play.or_chord(connector.game()) } else { play }
}

/// The first card that was turned over, unless it was a bomb.
pub fn first_card(mut moves: impl Iterator<Item = Move>, layout: &Layout) -> Option<usize> {
    let first = moves.find(|play| matches!(play, Move::Turn(_)))?.index();
    (layout.values()[first] != BOMB).then_some(first)
}
