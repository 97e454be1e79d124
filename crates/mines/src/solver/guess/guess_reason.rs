use super::analysis::PositionAnalysis;
use super::candidates::Candidate;
use super::feature::Feature;

/// How much likelier a guess must be to give a lead than the safest card is, for that to be given as the reason.
const CLEARLY_LIKELIER: f64 = 0.05;

/// Why a guess was chosen. Every variant but `Safest` says why it was preferred to a safer card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GuessReason {
    #[default]
    Safest,
    /// It is in a 50/50 or a sealed pocket, which no information from elsewhere can resolve.
    Unavoidable,
    /// A search of the rest of the game found that it wins most often.
    WinsMost,
    SafestTeachesNothing,
    AvertsFiftyFifty,
    LeadsOn,
    LeavesBetterOdds,
}

impl GuessReason {
    /// The simplest explanation of why the chosen card is better than the safest.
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
