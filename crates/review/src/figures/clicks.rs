//! Counts a replay's clicks as other programs do, wasted ones included.

use std::collections::BTreeMap;

use formats::replay::{Action, Outcome, Playback, Replay};
use mines::{Button, Game, Mark, Mouse, Move};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clicks {
    pub left: usize,
    pub right: usize,
    pub chords: usize,
    /// Clicks that changed nothing, and flags that no chord used.
    pub wasted: usize,
}

impl Clicks {
    pub fn total(self) -> usize {
        self.left + self.right + self.chords
    }
}

struct Click {
    /// The number of the replay's inputs up to and including its own.
    inputs: usize,
    play: Move,
    is_wasted: bool,
}

/// The totals after each click, with the number of inputs that it took to get there.
pub fn running_totals(replay: &Replay, outcome: &Outcome) -> Vec<(usize, Clicks)> {
    let add = |totals: &mut Clicks, click: Click| {
        *match click.play {
            Move::Turn(_) => &mut totals.left,
            Move::Chord(_) => &mut totals.chords,
            Move::Mark(_) | Move::SetMark(..) => &mut totals.right,
        } += 1;
        totals.wasted += usize::from(click.is_wasted);
        Some((click.inputs, *totals))
    };
    clicks(replay, outcome).into_iter().scan(Clicks::default(), add).collect()
}

fn clicks(replay: &Replay, outcome: &Outcome) -> Vec<Click> {
    let (mut game, mut playback, mut mouse) = (replay.start(), Playback::new(replay), Mouse::default());
    let (mut clicks, mut flags_placed) = (Vec::<Click>::new(), BTreeMap::new());
    // The last click is a right press that did nothing, and its button is still down.
    let mut may_begin_a_chord = false;
    for input in &replay.inputs[..outcome.inputs] {
        let on_board = playback.next(replay, &game).and_then(|(_, play)| play);
        // A left or right click off the board counts too, but a chord there does not.
        let anywhere = input.action.on(&mut mouse, Some(0)).filter(|play| !matches!(play, Move::Chord(_)));
        if let Some(play) = on_board.or(anywhere) {
            let has_effect = on_board.is_some_and(|play| game.apply(play, false).is_ok());
            if std::mem::take(&mut may_begin_a_chord) && matches!(play, Move::Chord(_)) {
                clicks.pop();
            }
            if has_effect {
                follow_flags(play, &game, &mut flags_placed, &mut clicks);
            }
            if has_effect || game.started() {
                may_begin_a_chord = !has_effect && input.action == Action::Press(Button::Right);
                let is_wasted = !has_effect || matches!(play, Move::SetMark(_, Mark::Flag));
                clicks.push(Click { inputs: playback.played(), play, is_wasted });
            }
        }
        may_begin_a_chord &= mouse.is_down(Button::Right);
    }
    clicks
}

/// A flag counts as wasted until a chord uses it. `placed` has the place in `clicks` of each card's flag.
fn follow_flags(play: Move, game: &Game, placed: &mut BTreeMap<usize, usize>, clicks: &mut [Click]) {
    match play {
        Move::SetMark(card, Mark::Flag) => _ = placed.insert(card, clicks.len()),
        Move::SetMark(card, _) => _ = placed.remove(&card),
        Move::Chord(number) => {
            let used = game.grid().neighbours(number).filter_map(|card| placed.remove(&card));
            used.for_each(|click| clicks[click].is_wasted = false);
        }
        Move::Turn(_) | Move::Mark(_) => {}
    }
}
