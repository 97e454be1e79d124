//! A replay's review, as text and as JSON.

use std::io::{self, Write};

use formats::replay::{Outcome, Replay};
use mines::solver::{Advice, Hint, Odds};
use mines::{Move, Status};
use review::{Clicks, Judgement, Loss, Moment, MomentKind, Proof, Remark, RemarkKind, Review, Verdict};
use serde_json::{Value, json};

/// Finding a moment's better move takes about as long as judging a whole game.
const MOST_MOMENTS_EXPLAINED: usize = 100;

pub struct Reviewed {
    pub replay: Replay,
    pub outcome: Outcome,
    pub review: Review,
}

impl Reviewed {
    pub fn of(replay: Replay) -> Self {
        let outcome = Outcome::of(&replay);
        Self { review: Review::of(&replay, &outcome, || true), replay, outcome }
    }

    pub fn json(&self) -> Value {
        let (review, figures, clicks) = (&self.review, &self.review.figures, self.clicks());
        let judged = |judged: &Judgement| {
            let ((row, col), verdict) =
                (self.replay.layout.grid().row_col(judged.play.index()), verdict_name(judged.verdict));
            json!({"seconds": self.seconds_at(judged.index), "row": row, "col": col, "verdict": verdict, "risk": judged.risk})
        };
        json!({
            "moves": review.moves.iter().map(judged).collect::<Value>(),
            "accuracy": review.accuracy(), "survival": review.survival(), "loss": review.loss.map(|loss| loss_names(loss).0),
            "3bv_solved": self.solved(), "openings": figures.openings, "islands": figures.islands, "zini": figures.zini,
            "left": clicks.left, "right": clicks.right, "chords": clicks.chords, "wasted": clicks.wasted,
        })
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let (figures, clicks, solved) = (&self.review.figures, self.clicks(), self.solved() as f64);
        let seconds = self.outcome.elapsed.as_secs_f64();
        let speed = if seconds > 0.0 { format!("{:.2}", solved / seconds) } else { "-".into() };
        let efficiency = 100.0 * solved / clicks.total().max(1) as f64;
        writeln!(out, "\n{}{}\n", self.headline(), self.longest_pause().unwrap_or_default())?;
        writeln!(
            out,
            "3BV solved: {solved} of {}, 3BV/s: {speed}, efficiency: {efficiency:.0}%",
            figures.three_bv
        )?;
        let Clicks { left, right, chords, wasted } = clicks;
        writeln!(out, "Left clicks: {left}, right: {right}, chords: {chords}, wasted: {wasted}")?;
        write!(out, "Openings: {}, islands: {}, ZiNi: {}", figures.openings, figures.islands, figures.zini)?;
        writeln!(
            out,
            "{}",
            self.review.accuracy().map_or(String::new(), |share| format!(", accuracy: {}", percent(share)))
        )?;
        for (place, moment) in self.review.moments.iter().enumerate() {
            let is_explained = place < MOST_MOMENTS_EXPLAINED && self.review.count(Verdict::Unknown) == 0;
            let remarks = if is_explained { moment.remarks(&self.outcome.game) } else { Vec::new() };
            let (seconds, card) = (
                self.seconds_at(moment.index()),
                self.place(self.outcome.moves[moment.index()].play.index()),
            );
            let more: String = remarks.iter().filter_map(|remark| self.remark(remark)).collect();
            writeln!(
                out,
                "{}At {seconds:.3} s, {card}: {}.{more}",
                if place == 0 { "\n" } else { "" },
                verdict(moment)
            )?;
        }
        Ok(())
    }

    fn headline(&self) -> String {
        let (review, guesses) = (&self.review, self.review.guesses());
        let luck = match (review.loss, review.survival()) {
            (Some(loss), _) => format!("Lost to {}.", loss_names(loss).1),
            (None, None) => format!("Guesses: {guesses} or more."),
            (None, Some(_)) if guesses == 0 && self.outcome.status == Status::Won => {
                "Won without a guess.".into()
            }
            (None, Some(_)) if guesses == 0 => "No guess so far.".into(),
            (None, Some(survival)) if survival > 0.25 => {
                format!("Guesses: {guesses}; you get through {} of the time.", percent(survival))
            }
            (None, Some(survival)) if survival < 1e-6 => {
                format!("Guesses: {guesses}; you get through less than 1 time in a million.")
            }
            (None, Some(survival)) => {
                format!("Guesses: {guesses}; you get through 1 time in {:.0}.", 1.0 / survival)
            }
        };
        match review.count(Verdict::Unknown) {
            0 => luck,
            unknown => format!("{luck} Moves that were too tangled to judge: {unknown}."),
        }
    }

    fn longest_pause(&self) -> Option<String> {
        let (pause, _) = self.review.longest_pause.filter(|(pause, _)| pause.milliseconds >= 50)?;
        let (length, seconds) = (f64::from(pause.milliseconds) / 1000.0, self.seconds_at(pause.until));
        Some(format!(" The longest pause was {length:.1} s, before the move at {seconds:.1} s."))
    }

    fn remark(&self, Remark { kind, hint, moves, .. }: &Remark) -> Option<String> {
        let card = self.place(*hint.cards.first()?);
        match (kind, hint) {
            (RemarkKind::Click | RemarkKind::Chord, _) => None,
            (RemarkKind::Flag, _) => {
                Some(format!(" It trusted the flag at {card}, placed at {:.3} s.", self.seconds_at(*moves)))
            }
            (_, Hint { advice: Advice::Safe, .. }) => Some(format!(" The card at {card} was safe.")),
            (_, Hint { risk, .. }) => {
                Some(format!(" The safest card was at {card}, with {}.", percent(*risk)))
            }
        }
    }

    fn place(&self, card: usize) -> String {
        let (row, col) = self.replay.layout.grid().row_col(card);
        format!("row {row}, column {col}")
    }

    fn seconds_at(&self, index: usize) -> f64 {
        self.outcome.clock_at(self.outcome.moves[index]).as_millis() as f64 / 1000.0
    }

    fn solved(&self) -> usize {
        self.review.figures.solved_after(self.outcome.moves.len())
    }

    fn clicks(&self) -> Clicks {
        self.review.figures.clicks_within(self.outcome.inputs)
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", Odds::percent(share))
}

/// Its name in JSON, and what the game was "lost to".
pub fn loss_names(loss: Loss) -> (&'static str, &'static str) {
    match loss {
        Loss::BadLuck => ("bad-luck", "bad luck"),
        Loss::PoorGuess => ("poor-guess", "a poor guess"),
        Loss::NeedlessGuess => ("needless-guess", "a needless guess"),
        Loss::Misread => ("misread", "a misread"),
        Loss::WrongFlag => ("wrong-flag", "a chord on a wrong flag"),
        Loss::FirstCard => ("first-card", "the first card"),
        Loss::Unknown => ("unknown", "a move that was too tangled to judge"),
    }
}

fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Safe => "safe",
        Verdict::Forced => "forced",
        Verdict::Risky => "risky",
        Verdict::Needless => "needless",
        Verdict::Blunder => "blunder",
        Verdict::Unknown => "unknown",
    }
}

fn verdict(Moment { kind, judgement, pause }: &Moment) -> String {
    let risk = percent(judgement.risk.unwrap_or_default());
    match judgement.verdict {
        _ if *kind == MomentKind::Hesitation => {
            format!("after a pause of {:.1} s", f64::from(pause.milliseconds) / 1000.0)
        }
        Verdict::Safe if judgement.proof == Some(Proof::BombTotal) => "safe, by the count of bombs".into(),
        Verdict::Safe => "safe, by three numbers or more".into(),
        Verdict::Forced => format!("a guess that was as good as any, with a risk of {risk}"),
        Verdict::Risky => format!("a poor guess, with a risk of {risk}"),
        Verdict::Needless => format!("a guess, though a safe card was provable, with a risk of {risk}"),
        Verdict::Blunder if matches!(judgement.play, Move::Chord(_)) => {
            "a chord that was sure to hit a bomb".into()
        }
        Verdict::Blunder => "a card that had to be a bomb".into(),
        Verdict::Unknown => "too tangled to judge".into(),
    }
}
