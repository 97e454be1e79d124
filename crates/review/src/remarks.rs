//! What there is to say about a moment, one remark after another.

use mines::solver::{Advice, Hint, HintRequest, Position, Reason};
use mines::{BOMB, Game, Mark, Move};

use crate::{Judge, Judgement, Moment, MomentKind, Verdict};

/// At a hesitation, a step this much farther from the pointer than the nearest one is shown if it is simpler.
const NEAR_THE_POINTER: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// The verdict on a click.
    Click,
    /// The verdict on a chord. Its hint names the flag that the chord should not have trusted.
    Chord,
    /// What was known of that flag's card when the flag was placed.
    Flag,
    BetterMove,
    /// Its hint is the step that was on offer.
    Hesitation,
    /// The verdict on a move that was tried in place of a mistake.
    Attempt,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub kind: RemarkKind,
    /// It is about the position after this many of the game's moves.
    pub moves: usize,
    pub hint: Hint,
    /// The cards of the 50/50 that a guess was in, if nothing could ever have settled it.
    pub fifty_fifty: Vec<usize>,
}

impl Remark {
    /// Judges a move that the player tries in `game`. A flag on its card does not stand in the way.
    pub fn on_attempt(mut game: Game, play: Move) -> Option<(Judgement, Self)> {
        let moves = game.moves().len();
        _ = game.apply(Move::SetMark(play.index(), Mark::None), false);
        let request = HintRequest::about(&game);
        let judgement = Judge::new(game).judge(play)?;
        let hint = request.about_card(judgement.card)?;
        Some((judgement, Self { kind: RemarkKind::Attempt, moves, hint, fifty_fifty: Vec::new() }))
    }
}

impl Moment {
    /// `game` is the reviewed game at its end.
    pub fn remarks(&self, game: &Game) -> Vec<Remark> {
        let judgement = &self.judgement;
        let Some(before) = game.after_moves(self.index()) else { return Vec::new() };
        let remark = |kind, hint| Remark { kind, moves: self.index(), hint, fifty_fifty: Vec::new() };
        let request = HintRequest::about(&before);
        if self.kind == MomentKind::Hesitation {
            let step = request.near(self.pause.pointer).nearest_move(NEAR_THE_POINTER);
            return Vec::from_iter(step.map(|step| remark(RemarkKind::Hesitation, step)));
        }
        let mut remarks = Vec::new();
        if let Some((flag, advice)) = doubtful_flag(judgement, &before) {
            remarks.push(remark(RemarkKind::Chord, Hint::bare(advice, Reason::NothingSafe, flag)));
            remarks.extend(at_placing_of(flag, &before));
        } else {
            // A flag that took the deduction to place would make the proof look easy.
            let hint = match judgement.verdict {
                Verdict::Safe => Position::of(&before).whole().explain(judgement.card, false, &[]),
                _ => request.about_card(judgement.card),
            };
            remarks.extend(hint.map(|hint| remark(RemarkKind::Click, hint)));
        }
        if judgement.verdict.is_mistake() {
            let better = request.near(judgement.card).nearest_move(0);
            remarks.extend(better.map(|hint| remark(RemarkKind::BetterMove, hint)));
        } else if let (Verdict::Forced, Some(first)) = (judgement.verdict, remarks.first_mut()) {
            first.fifty_fifty = Judge::new(before).fifty_fifty(judgement.card).unwrap_or_default();
        }
        remarks
    }
}

/// The flag that made a chord a risk, and whether it was wrong or only a guess. A wrong one is blamed first.
fn doubtful_flag(judgement: &Judgement, before: &Game) -> Option<(usize, Advice)> {
    let (Move::Chord(number), false) = (judgement.play, judgement.verdict == Verdict::Safe) else {
        return None;
    };
    let (chances, values) = (Position::of(before).odds().ok()?.chances, before.layout()?.values());
    let flags = before.grid().neighbours(number).filter(|&card| before.cards()[card].mark == Mark::Flag);
    let doubt = |&card: &usize| f64::from(values[card] != BOMB) - chances[card];
    let flag = flags.max_by(|a, b| doubt(a).total_cmp(&doubt(b)))?;
    Some((flag, if values[flag] == BOMB { Advice::Undecided } else { Advice::WrongFlag }))
}

fn at_placing_of(flag: usize, game: &Game) -> Option<Remark> {
    let moves = game.moves().iter().rposition(|&play| play == Move::SetMark(flag, Mark::Flag))?;
    let hint = HintRequest::about(&game.after_moves(moves)?).about_card(flag)?;
    Some(Remark { kind: RemarkKind::Flag, moves, hint, fifty_fifty: Vec::new() })
}
