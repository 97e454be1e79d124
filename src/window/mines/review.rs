//! The markup's `Review`: what the solver makes of the replay on the table.

use mines::Status;
use mines::solver::{Advice, Odds, Pattern};
use review::{Moment, Proof, RemarkKind, Verdict};
use slint::ComponentHandle;

use super::hint_data::{Marks, on_table};
use crate::controller::{Commentary, Reviewing, View, Watching};
use crate::window::Link;
use crate::window::convert::{list, loss_kind, row_and_col, seconds};
use crate::window::markup::{
    self, AppWindow, HintRole, LongestPause, MomentMark, RemarkData, Review, ReviewFigures, ReviewSummary,
};

/// Each moment and each step of the graph is an element on the screen.
const MOST_MARKS: usize = 200;
const GRAPH_STEPS: u32 = 96;

pub fn bind(window: &AppWindow, link: &Link) {
    let review = window.global::<Review>();
    let control = |control: fn(&mut Reviewing)| {
        link.action(move |controller| controller.mines.view.control_review(control))
    };
    review.on_previous_moment(control(Reviewing::previous_moment));
    review.on_next_moment(control(Reviewing::next_moment));
    review.on_go_on(control(Reviewing::go_on));
    review.on_retry(control(Reviewing::retry));
    review.on_go_back(control(Reviewing::go_back));
}

pub fn show_whole(window: &AppWindow, view: &View) {
    let global = window.global::<Review>();
    let judged = judged(view);
    global.set_summary(judged.map(|(review, watching)| summary(review, watching)).unwrap_or_default());
    global.set_progress(list(judged.into_iter().flat_map(|(review, watching)| progress(review, watching))));
    global.set_moments(list(judged.into_iter().flat_map(|(review, watching)| {
        // The latest are kept, since the game's end matters most.
        review.moments[review.moments.len().saturating_sub(MOST_MARKS)..]
            .iter()
            .map(|moment| mark(moment, watching))
    })));
}

pub fn show_figures(window: &AppWindow, view: &View) {
    let figures = judged(view).map(|(review::Review { figures, .. }, watching)| {
        let clicks = figures.clicks_within(watching.inputs_played());
        ReviewFigures {
            solved: figures.solved_after(watching.moves_made()) as i32,
            left: clicks.left as i32,
            right: clicks.right as i32,
            chords: clicks.chords as i32,
            wasted: clicks.wasted as i32,
            three_bv: figures.three_bv as i32,
            openings: figures.openings as i32,
            islands: figures.islands as i32,
            zini: figures.zini as i32,
        }
    });
    window.global::<Review>().set_figures(figures.unwrap_or_default());
}

pub fn show_remark(window: &AppWindow, view: &View) {
    let (global, reviewing) = (window.global::<Review>(), view.reviewing());
    global.set_retrying(reviewing.is_some_and(Reviewing::is_retrying));
    global.set_can_retry(reviewing.is_some_and(Reviewing::can_retry));
    global.set_remark(
        reviewing.and_then(|reviewing| Some(remark(reviewing.commentary()?, reviewing))).unwrap_or_default(),
    );
}

/// The cards that the remark on show speaks of, and the fatal ones.
pub fn marks(reviewing: &Reviewing) -> Marks {
    let mut marks = Marks::default();
    if let Some(commentary) = reviewing.commentary() {
        let (remark, judgement) = (commentary.remark(), &commentary.judgement);
        marks = on_table(&remark.hint, commentary.step(), reviewing.watching().connector().game()).1;
        if commentary.step().is_some() || remark.kind == RemarkKind::Attempt {
            return marks;
        }
        marks.ring_as_second(remark.fifty_fifty.iter().copied());
        if remark.kind == RemarkKind::Chord {
            marks.ring([judgement.play.index()].into_iter());
        } else if remark.kind == RemarkKind::BetterMove && remark.hint.advice == Advice::Safe {
            marks.stamp([judgement.card].into_iter(), HintRole::Guess);
        }
    }
    marks.stamp(reviewing.fatal_cards().into_iter(), HintRole::Fatal);
    marks
}

fn judged(view: &View) -> Option<(&review::Review, &Watching)> {
    view.reviewing()?.review().zip(view.watching())
}

fn summary(review: &review::Review, watching: &Watching) -> ReviewSummary {
    let outcome = watching.outcome();
    let pause = review.longest_pause.map(|(pause, next)| LongestPause {
        seconds: seconds(pause.milliseconds.into()),
        until: outcome.clock_at(outcome.moves[pause.until]).as_secs_f32(),
        pattern: next.proof.and_then(Proof::pattern).map_or("", Pattern::name).into(),
        before_guess: matches!(next.verdict, Verdict::Forced | Verdict::Risky | Verdict::Needless),
    });
    ReviewSummary {
        is_ready: true,
        won: outcome.status == Status::Won,
        loss: loss_kind(review.loss),
        risk: review.moves.last().and_then(|last| last.risk).map_or(0, Odds::percent),
        least_risk: review.moves.last().map_or(0, |last| Odds::percent(last.least_risk)),
        guesses: review.guesses() as i32,
        survival: review.survival().unwrap_or_default() as f32,
        unjudged: review.count(Verdict::Unknown) as i32,
        accuracy: review.accuracy().map_or(-1, Odds::percent),
        pause: pause.unwrap_or_default(),
    }
}

fn progress(review: &review::Review, watching: &Watching) -> impl Iterator<Item = f32> {
    (1..=GRAPH_STEPS).map(|step| {
        let time = (watching.length() * step / GRAPH_STEPS).as_millis();
        let moves = watching.outcome().moves.partition_point(|made| u128::from(made.milliseconds) <= time);
        review.figures.solved_after(moves) as f32 / review.figures.three_bv as f32
    })
}

fn mark(moment @ Moment { kind, judgement, pause }: &Moment, watching: &Watching) -> MomentMark {
    let (row, col) = row_and_col(watching.replay().layout.grid(), judgement.card);
    let time = watching.outcome().moves[moment.index()].milliseconds;
    let since = seconds((time - pause.milliseconds).into());
    MomentMark {
        kind: (*kind).into(),
        since,
        seconds: seconds(time.into()),
        r#move: moment.index() as i32 + 1,
        row,
        col,
    }
}

fn remark(commentary: &Commentary, reviewing: &Reviewing) -> RemarkData {
    let (remark, judgement) = (commentary.remark(), &commentary.judgement);
    RemarkData {
        kind: remark_kind(remark.kind),
        next: commentary.next_remark().map(|next| remark_kind(next.kind)).unwrap_or_default(),
        verdict: judgement.verdict.into(),
        risk: judgement.risk.map_or(0, Odds::percent),
        least_risk: Odds::percent(judgement.least_risk),
        fifty_fifty: !remark.fifty_fifty.is_empty(),
        pause: reviewing.moment().map_or(0.0, |moment| seconds(moment.pause.milliseconds.into())),
        hint: on_table(&remark.hint, commentary.step(), reviewing.watching().connector().game()).0,
    }
}

fn remark_kind(kind: RemarkKind) -> markup::RemarkKind {
    match kind {
        RemarkKind::Click => markup::RemarkKind::Click,
        RemarkKind::Chord => markup::RemarkKind::Chord,
        RemarkKind::Flag => markup::RemarkKind::Flag,
        RemarkKind::BetterMove => markup::RemarkKind::BetterMove,
        RemarkKind::Hesitation => markup::RemarkKind::Hesitation,
        RemarkKind::Attempt => markup::RemarkKind::Attempt,
    }
}
