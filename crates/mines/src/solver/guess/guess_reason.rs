use super::analysis::PositionAnalysis;
use super::candidates::Candidate;
use super::feature::Feature;

/// So much more chance of a safe card is worth telling.
const CLEARLY_LIKELIER: f64 = 0.05;

/// Why a guess was chosen. All but the first say why over a safer card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GuessReason {
    #[default]
    Safest,
    /// Nothing that is learnt elsewhere can spare it.
    Unavoidable,
    /// A search of the rest of the game says so.
    WinsMost,
    SafestTeachesNothing,
    AvertsFiftyFifty,
    LeadsOn,
    LeavesBetterOdds,
}

impl GuessReason {
    /// The plainest way in which the chosen card does better than the safest.
    pub(super) fn of(chosen: &Candidate, candidates: &[Candidate], analysis: &PositionAnalysis) -> Self {
        let least_risk =
            analysis.frontier().map(|cell| analysis.chances[cell]).fold(analysis.loose_chance, f64::min);
        let is_safest = |candidate: &&Candidate| analysis.chances[candidate.reveal.cell] < least_risk + 1e-9;
        let Some(safest) = candidates.iter().find(is_safest) else { return Self::SafestTeachesNothing };
        let more = |feature| chosen.features.get(feature) - safest.features.get(feature);
        if chosen.features.fifty_fifty_relief() - safest.features.fifty_fifty_relief()
            > more(Feature::Risk) / 2.0
        {
            Self::AvertsFiftyFifty
        } else if more(Feature::AnyLead) > CLEARLY_LIKELIER {
            Self::LeadsOn
        } else {
            Self::LeavesBetterOdds
        }
    }
}
