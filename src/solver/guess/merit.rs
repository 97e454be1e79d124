use super::candidates::Candidate;
use super::sign::Sign;
use super::survey::Survey;

/// So much more chance of a safe card is worth telling.
const CLEARLY_LIKELIER: f64 = 0.05;

/// Why a guess was chosen. All but the first say why over a safer card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Merit {
    #[default]
    Safest,
    /// Nothing that is learnt elsewhere can spare it.
    Unavoidable,
    /// A search of the rest of the game says so.
    WinsMost,
    SafestTeachesNothing,
    AvertsToss,
    LeadsOn,
    LeavesBetterOdds,
}

impl Merit {
    /// The plainest way in which the chosen card does better than the safest.
    pub(super) fn of(chosen: &Candidate, candidates: &[Candidate], survey: &Survey) -> Self {
        let least_risk =
            survey.frontier().map(|site| survey.chances[site]).fold(survey.loose_chance, f64::min);
        let is_safest = |candidate: &&Candidate| survey.chances[candidate.reveal.site] < least_risk + 1e-9;
        let Some(safest) = candidates.iter().find(is_safest) else { return Self::SafestTeachesNothing };
        let more = |sign| chosen.outlook.get(sign) - safest.outlook.get(sign);
        if chosen.outlook.toss_relief() - safest.outlook.toss_relief() > more(Sign::Risk) / 2.0 {
            Self::AvertsToss
        } else if more(Sign::AnyLead) > CLEARLY_LIKELIER {
            Self::LeadsOn
        } else {
            Self::LeavesBetterOdds
        }
    }
}
