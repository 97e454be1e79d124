//! Gives a move its verdict, from the numbers that were face up before it.

mod counter;
mod simple_logic;
mod verdict;

use mines::solver::Odds;
use mines::{Game, Move, Status};

use self::counter::Counter;
use self::simple_logic::SimpleLogic;
pub use self::verdict::{Judgement, Loss, Proof, Verdict};

/// A guess that is at most this much riskier than the safest card is as good as any.
const LEEWAY: f64 = 0.05 + 1e-9;

/// Follows one game, and judges the moves that could be made next.
pub struct Judge {
    game: Game,
    logic: SimpleLogic,
    counter: Counter,
}

impl Judge {
    pub fn new(game: Game) -> Self {
        Self { logic: SimpleLogic::new(&game), counter: Counter::new(game.setup().bombs()), game }
    }

    /// Makes the moves in `game`, and judges each that turns a card over, apart from the first.
    pub fn all(game: Game, moves: impl Iterator<Item = Move>) -> Vec<Judgement> {
        let mut judge = Self::new(game);
        let judge_and_make = |play| {
            let judgement = judge.judge(play);
            judge.make(play);
            judgement
        };
        moves.filter_map(judge_and_make).collect()
    }

    /// `None` unless the game is lost.
    pub fn loss_of(game: &Game) -> Option<Loss> {
        let fatal = *game.moves().last().filter(|_| game.status() == Status::Lost)?;
        Some(Loss::by(Self::new(game.before_last_move()?).judge(fatal).as_ref()))
    }

    /// `None` for the first card, and for a move that would turn nothing over.
    pub fn judge(&mut self, play: Move) -> Option<Judgement> {
        let turns = matches!(play, Move::Turn(_) | Move::Chord(_)) && self.game.started();
        let cards = self.game.targets(play).ok().filter(|_| turns)?;
        let card = *cards.iter().max_by_key(|&&card| self.logic.numbers_needed(card))?;
        let (index, verdict) = (self.game.moves().len(), Verdict::Unknown);
        let unknown = Judgement { play, index, verdict, risk: None, least_risk: 0.0, card, proof: None };
        if cards.iter().all(|&card| self.logic.is_bomb(card) == Some(false)) {
            return Some(self.proved(Verdict::Safe, unknown));
        }
        let by_odds =
            self.counter.odds(self.logic.deducer()).and_then(|odds| self.by_odds(&cards, &odds, unknown));
        let sure_bomb = || cards.iter().copied().find(|&card| self.logic.is_bomb(card) == Some(true));
        let blunder = || Some(self.proved(Verdict::Blunder, Judgement { card: sure_bomb()?, ..unknown }));
        Some(by_odds.or_else(blunder).unwrap_or(unknown))
    }

    /// The cards of the 50/50 that this card is in, if nothing can ever settle it.
    pub fn fifty_fifty(&mut self, card: usize) -> Option<Vec<usize>> {
        let odds = self.counter.odds(self.logic.deducer())?;
        self.counter.fifty_fifty(self.logic.deducer(), &odds, card)
    }

    fn make(&mut self, play: Move) {
        let turned = self.game.apply(play, false).unwrap_or_default().turned;
        if !turned.is_empty() && self.game.status() == Status::Playing {
            self.logic.read(&self.game, turned.iter().copied());
        }
    }

    fn proved(&self, verdict: Verdict, judgement: Judgement) -> Judgement {
        let risk = Some(f64::from(verdict == Verdict::Blunder));
        Judgement { verdict, risk, proof: Some(self.logic.proof_of(judgement.card)), ..judgement }
    }

    /// `None` where the verdict would rest on an estimate.
    fn by_odds(&mut self, cards: &[usize], odds: &Odds, unknown: Judgement) -> Option<Judgement> {
        let chance = |card: usize| odds.chances[card];
        let riskiest = cards.iter().copied().max_by(|&a, &b| chance(a).total_cmp(&chance(b)))?;
        if chance(riskiest) == 0.0 {
            return Some(self.proved(Verdict::Safe, unknown));
        }
        let least_risk = self.face_down().map(chance).fold(1.0, f64::min);
        let guess = Judgement { card: riskiest, least_risk, ..unknown };
        if chance(riskiest) == 1.0 {
            return Some(self.proved(Verdict::Blunder, guess));
        }
        let deducer = Some(self.logic.deducer()).filter(|_| odds.exact)?;
        let risk = self.counter.joint_risk(deducer, odds, cards)?;
        // A chord that risks no more than its riskiest card is a guess of that card.
        let is_one_guess = risk < chance(riskiest) + 1e-9;
        let verdict = if risk == 1.0 {
            Verdict::Blunder
        } else if least_risk == 0.0 {
            let is_unavoidable = is_one_guess && self.counter.fifty_fifty(deducer, odds, riskiest).is_some();
            if is_unavoidable { Verdict::Forced } else { Verdict::Needless }
        } else if risk <= least_risk + LEEWAY
            || (is_one_guess && self.counter.fifty_fifty(deducer, odds, riskiest).is_some())
            || (is_one_guess
                && self.counter.best_guess(deducer, odds).is_some_and(|best| cards.contains(&best)))
        {
            Verdict::Forced
        } else {
            Verdict::Risky
        };
        let proof = (verdict == Verdict::Needless).then(|| self.proof_on_offer(odds, riskiest)).flatten();
        Some(Judgement { verdict, risk: Some(risk), proof, ..guess })
    }

    fn proof_on_offer(&self, odds: &Odds, near: usize) -> Option<Proof> {
        let safe = self.face_down().filter(|&card| odds.chances[card] == 0.0);
        let ease = |&card: &usize| (self.logic.numbers_needed(card), self.game.grid().distance(card, near));
        Some(self.logic.proof_of(safe.min_by_key(ease)?))
    }

    fn face_down(&self) -> impl Iterator<Item = usize> {
        (0..self.game.cards().len()).filter(|&card| self.game.cards()[card].value.is_none())
    }
}
