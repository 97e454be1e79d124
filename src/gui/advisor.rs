//! Hints, the odds overlay and the look back at a loss.

use std::cell::RefCell;

use slint::{ComponentHandle, ModelRc, VecModel};

use super::App;
use super::markup::{Advisor, HintData, HintMark, HintRole, Verdict};
use super::worker::Work;
use crate::mines::{Game, Mark, Status};
use crate::solver::{Advice, Hint, Odds, Position, Question, Reason};

/// The bomb total involves every number. Only those nearest the hint's card are drawn.
const MOST_MARKS: usize = 300;

#[derive(Default)]
pub struct Advising {
    /// The hint on show, or after a loss the best move before the fatal one.
    hint: RefCell<Option<Hint>>,
    /// The game before the fatal move, while it is on show.
    pub reviewed: RefCell<Option<Game>>,
}

impl App {
    pub(super) fn advisor(&self) -> Advisor<'_> {
        self.window.global()
    }

    pub(super) fn bind_advisor(&self) {
        self.advisor().on_ask(self.action(Self::ask));
        self.advisor().on_dismiss(self.action(Self::dismiss_advice));
        self.advisor().on_review(self.action(Self::review));
        self.advisor().on_set_odds_shown(self.handler(|app, shown| {
            app.advisor().set_odds_shown(shown);
            app.refresh_odds();
        }));
    }

    /// What was said about the cards as they were no longer holds.
    pub(super) fn cards_changed(&self) {
        self.withdraw_hint();
        self.refresh_odds();
        if let Some(question) = self.before_fatal_move().as_ref().map(Question::about) {
            let question = question.near(self.connector.borrow().game().focus_card());
            self.start_work(Work::Hint, move || question.best_move(), Self::judge);
        }
    }

    pub(super) fn withdraw_hint(&self) {
        self.cancel_work(Work::Hint);
        self.advising.hint.take();
        self.advisor().set_verdict(Verdict::None);
        self.dismiss_advice();
    }

    fn before_fatal_move(&self) -> Option<Game> {
        let connector = self.connector.borrow();
        (connector.status() == Status::Lost).then(|| connector.game().before_last_move())?
    }

    fn is_playing(&self) -> bool {
        self.connector.borrow().status() == Status::Playing
    }

    fn ask(&self) {
        if !self.is_playing() || self.is_doing(Work::Deal) || self.global().get_paused() {
            return;
        }
        if let Some(hint) = self.advising.hint.take() {
            hint.moves().for_each(|play| _ = self.play(play));
            return self.dismiss_advice();
        }
        let question = Question::about(self.connector.borrow().game());
        self.start_work(
            Work::Hint,
            move || question.hint(),
            |app, hint| {
                app.with_connector(|connector| connector.mark_assisted());
                app.advising.hint.replace(hint);
                app.show_hint();
            },
        );
    }

    fn judge(&self, best_move: Option<Hint>) {
        self.advisor().set_verdict(match &best_move {
            Some(hint) if hint.reason == Reason::NothingSafe => Verdict::Forced,
            Some(hint) if hint.advice != Advice::Guess => Verdict::Provable,
            _ => Verdict::Unknown,
        });
        self.advising.hint.replace(best_move);
    }

    fn review(&self) {
        if self.advising.hint.borrow().is_some() && !self.is_playing() {
            self.advising.reviewed.replace(self.before_fatal_move());
            self.advisor().set_reviewing(true);
            self.rebuild_table();
            self.show_hint();
            self.refresh_odds();
        }
    }

    fn dismiss_advice(&self) {
        if self.is_playing() {
            self.advising.hint.take();
        }
        self.advisor().set_hint(HintData::default());
        self.advisor().set_marks(ModelRc::default());
        if self.advising.reviewed.take().is_some() {
            self.advisor().set_reviewing(false);
            self.rebuild_table();
            self.refresh_odds();
        }
    }

    fn show_hint(&self) {
        let (hint, connector) = (self.advising.hint.borrow(), self.connector.borrow());
        let Some((hint, &subject)) =
            hint.as_ref().and_then(|hint| hint.cards.first().map(|card| (hint, card)))
        else {
            return;
        };
        let (cards, grid) = (connector.cards(), connector.game().grid());
        let fatal: Vec<usize> = (0..cards.len()).filter(|&index| cards[index].fatal).collect();
        let (flags, bombs): (Vec<usize>, _) =
            hint.bombs.iter().partition(|&&card| cards[card].mark == Mark::Flag);
        let roles = [
            (&hint.numbers, HintRole::Number),
            (&flags, HintRole::Flag),
            (&bombs, HintRole::Bomb),
            (&hint.cards, HintRole::Subject),
            (&fatal, HintRole::Fatal),
        ];
        let mut marks: Vec<(usize, HintRole)> =
            roles.iter().flat_map(|&(cards, role)| cards.iter().map(move |&card| (card, role))).collect();
        marks.sort_by_key(|&(card, _)| grid.distance(card, subject));
        let place = |card: usize| <[usize; 2]>::from(grid.row_col(card)).map(|at| at as i32);
        let marks = marks.into_iter().take(MOST_MARKS).map(|(card, role)| {
            let [row, col] = place(card);
            HintMark { row, col, role }
        });
        let [row, col] = place(subject);
        self.advisor().set_marks(ModelRc::new(marks.collect::<VecModel<_>>()));
        self.advisor().set_hint(HintData {
            shown: true,
            advice: hint.advice.into(),
            reason: hint.reason.into(),
            number: hint.numbers.first().and_then(|&card| cards[card].value).map_or(0, i32::from),
            numbers: hint.numbers.len() as i32,
            cards: hint.cards.len() as i32,
            risk: Odds::percent(hint.risk),
            row,
            col,
        });
    }

    pub(super) fn refresh_odds(&self) {
        let wanted = |game: &Game| {
            self.advisor().get_odds_shown() && game.in_progress() && !self.global().get_paused()
        };
        match self.with_shown_game(|game| wanted(game).then(|| Position::of(game))) {
            Some(position) => self.start_work(Work::Odds, move || position.odds().ok(), Self::show_odds),
            None => {
                self.cancel_work(Work::Odds);
                self.show_odds(None);
            }
        }
    }

    fn show_odds(&self, odds: Option<Odds>) {
        if odds.is_some() && self.is_playing() {
            self.with_connector(|connector| connector.mark_assisted());
        }
        self.advisor().set_odds_exact(odds.as_ref().is_none_or(|odds| odds.exact));
        let percents = odds.iter().flat_map(|odds| &odds.chances).map(|&chance| Odds::percent(chance) as i8);
        self.cards.show_risks(percents.collect());
    }
}
