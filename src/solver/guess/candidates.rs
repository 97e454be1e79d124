//! Picks the cards that are worth a look, and ranks them by a first one.

use super::first_look::FirstLook;
use super::reveal::{Reveal, Revealer};
use super::sign::{Outlook, Sign};
use super::survey::Survey;
use super::toss::Tosses;
use super::{Strategy, Technique};

/// How much of a position is looked at.
#[derive(Clone, Copy, Debug)]
pub struct Breadth {
    frontier_cards: usize,
    loose_cards: usize,
    /// The least safety that is looked at, as a share of the best.
    least_safety: f64,
    /// The most layouts of one region that are listed.
    pub layouts: usize,
}

impl Breadth {
    pub const WIDE: Self = Self { frontier_cards: 16, loose_cards: 18, least_safety: 0.8, layouts: 512 };
    /// For the positions one move on, which are many.
    pub const NARROW: Self = Self { frontier_cards: 4, loose_cards: 2, least_safety: 0.9, layouts: 192 };
}

pub struct Candidate {
    pub reveal: Reveal,
    pub outlook: Outlook,
    /// The logarithm of the chance to win with it, plus a constant of the position's.
    pub score: f64,
}

impl Strategy<'_> {
    /// The best first. Cards that teach nothing are left out.
    pub(in crate::solver) fn candidates(&self, survey: &Survey, breadth: Breadth) -> Vec<Candidate> {
        let (tosses, frontier, loose) = self.shortlist(survey, breadth);
        self.judge(survey, &tosses, &frontier, &loose, breadth)
    }

    /// The frontier, safest first, and a few loose cards.
    pub(super) fn shortlist(&self, survey: &Survey, breadth: Breadth) -> (Tosses, Vec<usize>, Vec<usize>) {
        let loose =
            loose_cards(survey, if self.uses(Technique::LooseCards) { breadth.loose_cards } else { 1 });
        let mut tosses = Tosses::of(survey, &loose);
        if !self.uses(Technique::FormingTosses) {
            tosses = Tosses { unavoidable: tosses.unavoidable, ..Tosses::none(survey) };
        }
        let mut frontier: Vec<usize> = survey.frontier().collect();
        frontier.sort_unstable_by(|&a, &b| {
            tosses.safety(survey, b).total_cmp(&tosses.safety(survey, a)).then(a.cmp(&b))
        });
        // Some will turn out to teach nothing, and do not count.
        frontier.truncate(2 * breadth.frontier_cards);
        (tosses, frontier, loose)
    }

    pub(super) fn judge(
        &self,
        survey: &Survey,
        tosses: &Tosses,
        frontier: &[usize],
        loose: &[usize],
        breadth: Breadth,
    ) -> Vec<Candidate> {
        let mut revealer = Revealer::new(survey, frontier.iter().chain(loose).copied());
        let mut reveals = Vec::new();
        let mut best_safety = if loose.is_empty() { 0.0 } else { 1.0 - survey.loose_chance };
        for (sites, most) in [(frontier, breadth.frontier_cards), (loose, usize::MAX)] {
            for &site in sites {
                if reveals.len() < most && tosses.safety(survey, site) >= best_safety * breadth.least_safety {
                    let reveal = revealer.reveal(site);
                    if reveal.teaches() {
                        best_safety = best_safety.max(1.0 - survey.chances[site]);
                        reveals.push(reveal);
                    }
                }
            }
        }
        let mut look = FirstLook::new(survey, tosses);
        let candidate = |reveal: Reveal| {
            let outlook = look.outlook(&reveal);
            let worth = if self.uses(Technique::FirstLook) { self.judges.first.worth(&outlook) } else { 0.0 };
            Candidate { score: (1.0 - outlook.get(Sign::Risk)).ln() + worth, reveal, outlook }
        };
        let mut candidates: Vec<Candidate> = reveals.into_iter().map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }
}

/// Those likeliest to show something useful: the fewer unknown neighbours the better, and best if numbers touch them.
fn loose_cards(survey: &Survey, most: usize) -> Vec<usize> {
    let mut on_frontier = vec![0; survey.sites.count()];
    survey.frontier().flat_map(|site| survey.sites.around(site)).for_each(|next| on_frontier[next] += 1_u8);
    let rank = |&site: &usize| {
        let unknown = survey.deducer.remainder(site).unknown.count_ones() as u8;
        // The cards along an open edge are all alike, and none of them is as good as a corner.
        (on_frontier[site] > 0 || unknown < 5).then(|| (2 * unknown - on_frontier[site], site))
    };
    let mut ranked: Vec<(u8, usize)> = survey.loose.iter().filter_map(rank).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(most).map(|(_, site)| site).collect()
}

/// Drops each card that is safe only when a safer candidate is too. Turning that one first costs nothing.
pub fn drop_outdone(survey: &Survey, candidates: &mut Vec<Candidate>) {
    let sites: Vec<usize> = candidates.iter().map(|candidate| candidate.reveal.site).collect();
    candidates.retain(|Candidate { reveal, .. }| {
        !reveal.affected.iter().enumerate().any(|(at, other)| {
            survey.chances[*other] < survey.chances[reveal.site] - 1e-9
                && reveal.outcomes().all(|outcome| outcome.chances[at] == 0.0)
                && sites.contains(other)
        })
    });
}
