//! What costs a player most over several games.

use std::collections::BTreeMap;

use formats::replay::Outcome;
use mines::solver::Pattern;

use crate::{Loss, MomentKind, Proof, Review};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    BadLuck,
    PoorGuesses,
    NeedlessGuesses,
    /// Bombs that were turned over although they could be proved, and chords on wrong flags.
    Misreads,
    Hesitating(Pattern),
}

/// What a habit has cost. A lost game costs all the time that went into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub habit: Habit,
    /// Games lost, or hesitations.
    pub times: usize,
    pub milliseconds: u64,
    /// The logic that was missed most often.
    pub proof: Option<Proof>,
}

/// The little that is kept of a review, for a list of games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Takeaways {
    pub loss: Option<Loss>,
    costs: Vec<Cost>,
}

impl Takeaways {
    pub fn of(review: &Review, outcome: &Outcome) -> Self {
        let habit = review.loss.and_then(|loss| match loss {
            Loss::BadLuck => Some(Habit::BadLuck),
            Loss::PoorGuess => Some(Habit::PoorGuesses),
            Loss::NeedlessGuess => Some(Habit::NeedlessGuesses),
            Loss::Misread | Loss::WrongFlag => Some(Habit::Misreads),
            Loss::FirstCard | Loss::Unknown => None,
        });
        let (milliseconds, proof) =
            (outcome.elapsed.as_millis() as u64, review.moves.last().and_then(|last| last.proof));
        let lost = habit.map(|habit| Cost { habit, times: 1, milliseconds, proof });
        let hesitations = review.moments.iter().filter(|moment| moment.kind == MomentKind::Hesitation);
        let hesitations = hesitations.filter_map(|moment| {
            let (proof, milliseconds) = (moment.judgement.proof, moment.pause.milliseconds.into());
            Some(Cost { habit: Habit::Hesitating(proof?.pattern()?), times: 1, milliseconds, proof })
        });
        Self { loss: review.loss, costs: hesitations.chain(lost).collect() }
    }

    /// The habit that took the most time in these games.
    pub fn greatest_cost<'a>(games: impl Iterator<Item = &'a Self>) -> Option<Cost> {
        let mut by_habit: BTreeMap<Habit, Vec<Cost>> = BTreeMap::new();
        games
            .flat_map(|game| &game.costs)
            .for_each(|cost| by_habit.entry(cost.habit).or_default().push(*cost));
        let sum = |(habit, costs): (Habit, Vec<Cost>)| {
            let proofs = || costs.iter().filter_map(|cost| cost.proof);
            let proof = proofs().max_by_key(|&proof| proofs().filter(|&other| other == proof).count());
            Cost {
                habit,
                times: costs.len(),
                milliseconds: costs.iter().map(|cost| cost.milliseconds).sum(),
                proof,
            }
        };
        by_habit.into_iter().map(sum).max_by_key(|cost| (cost.milliseconds, cost.times))
    }
}
