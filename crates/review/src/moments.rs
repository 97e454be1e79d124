//! Picks the moves that are worth a second look.

use formats::replay::{Outcome, Replay};

use crate::{Judgement, Proof, Verdict};

const MOST_HESITATIONS: usize = 3;
/// A hesitation lasts at least this long, and this many times as long as the player's usual gap.
const SHORTEST_HESITATION_MS: u32 = 1000;
const TIMES_THE_USUAL_GAP: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MomentKind {
    Guess,
    Mistake,
    /// A safe move that took three numbers or more, or the bomb total.
    Deduction,
    Hesitation,
}

/// The longest time with no move at all, flags included, on the way to a move that turns cards over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pause {
    pub milliseconds: u32,
    /// The card under the pointer halfway through it.
    pub pointer: usize,
    /// The index of the move that ended it, which may be a flag.
    pub until: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub kind: MomentKind,
    /// For a hesitation, the next move that turned cards over.
    pub judgement: Judgement,
    pub pause: Pause,
}

impl Moment {
    /// How many of the game's moves came before it.
    pub fn index(&self) -> usize {
        if self.kind == MomentKind::Hesitation { self.pause.until } else { self.judgement.index }
    }

    pub fn is_a_mistake(&self) -> bool {
        self.kind == MomentKind::Mistake
    }
}

/// The pause before each of the `moves`.
pub fn pauses(replay: &Replay, outcome: &Outcome, moves: &[Judgement]) -> Vec<Pause> {
    let gap_before = |index: usize| {
        let (since, until) = (outcome.moves[index - 1].milliseconds, outcome.moves[index].milliseconds);
        until.saturating_sub(since.max(outcome.lead_in()))
    };
    let mut last = 0;
    let pause = |judged: &Judgement| {
        let since_the_last = std::mem::replace(&mut last, judged.index) + 1..=judged.index;
        let until = since_the_last.max_by_key(|&index| gap_before(index)).unwrap_or(judged.index);
        let (time, milliseconds) = (outcome.moves[until].milliseconds, gap_before(until));
        let inputs = replay.inputs.partition_point(|input| input.milliseconds <= time - milliseconds / 2);
        let pointer = replay.inputs[..inputs].last().and_then(|input| input.card(replay.layout.grid()));
        Pause { milliseconds, pointer: pointer.unwrap_or(judged.card), until }
    };
    moves.iter().map(pause).collect()
}

pub fn notable(moves: &[Judgement], pauses: &[Pause], is_lost: bool) -> Vec<Moment> {
    let (hesitations, mut moments) = (hesitations(pauses), Vec::new());
    let is_hard = |judged: &Judgement| judged.verdict == Verdict::Safe && judged.proof >= Some(Proof::Group);
    for (place, (&judgement, &pause)) in moves.iter().zip(pauses).enumerate() {
        let kind = match judgement.verdict {
            // One deduction often frees several cards.
            Verdict::Safe if place > 0 && is_hard(&moves[place - 1]) => None,
            Verdict::Safe => is_hard(&judgement).then_some(MomentKind::Deduction),
            Verdict::Forced => Some(MomentKind::Guess),
            Verdict::Risky | Verdict::Needless | Verdict::Blunder => Some(MomentKind::Mistake),
            Verdict::Unknown => (is_lost && place + 1 == moves.len()).then_some(MomentKind::Guess),
        };
        let hesitation = hesitations.contains(&place).then_some(MomentKind::Hesitation);
        moments.extend(hesitation.into_iter().chain(kind).map(|kind| Moment { kind, judgement, pause }));
    }
    moments
}

/// The places of the longest pauses, where they stand out.
fn hesitations(pauses: &[Pause]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..pauses.len()).collect();
    places.sort_by_key(|&place| pauses[place].milliseconds);
    let usual =
        places.get(places.len().saturating_sub(1) / 2).map_or(0, |&middle| pauses[middle].milliseconds);
    let shortest = SHORTEST_HESITATION_MS.max(usual.saturating_mul(TIMES_THE_USUAL_GAP));
    let longest = places.into_iter().rev().take(MOST_HESITATIONS);
    longest.filter(|&place| pauses[place].milliseconds >= shortest).collect()
}
