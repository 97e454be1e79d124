use super::deducer::{Deducer, Knowledge};
use super::guess::{best_guess, first_card};
use super::{Dealer, Odds};
use crate::mines::Setup;

/// Plays one game for each seed, as someone who follows every hint would. `None` where no board could be dealt.
pub fn solver_wins(setup: Setup, seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = Option<bool>> {
    let first = first_card(setup);
    let mut dealer = Dealer::new(setup, first);
    seeds.map(move |seed| Some(play(setup, dealer.deal(seed)?.values(), first).is_some()))
}

/// `None` is a loss.
fn play(setup: Setup, values: &[i8], first: usize) -> Option<()> {
    let mut deducer = Deducer::new(setup.grid());
    let sites = deducer.sites();
    let look = |site: usize| u8::try_from(values[sites.card(site)]).ok();
    let mut turning = vec![sites.of(first)];
    loop {
        for site in turning.drain(..) {
            deducer.open(site, look(site)?);
        }
        deducer.deduce(&look);
        if deducer.is_solved(setup.bombs()) {
            return Some(());
        }
        let odds = Odds::of(&deducer, setup.bombs()).ok()?;
        let safe = sites
            .all()
            .zip(&odds.chances)
            .filter(|&(site, &chance)| chance == 0.0 && deducer.knowledge(site) == Knowledge::Unknown);
        turning.extend(safe.map(|(site, _)| site));
        if turning.is_empty() {
            turning.push(sites.of(best_guess(&deducer, &odds, setup.bombs())?));
        }
    }
}
