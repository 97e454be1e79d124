use crate::Setup;
use crate::solver::deduce::deducer::{Deducer, Knowledge, Look};
use crate::solver::guess::{Strategy, first_card};
use crate::solver::{Dealer, Odds};

/// Plays one game for each seed, as someone who follows every hint would. `None` where no board could be dealt.
pub fn solver_wins(setup: Setup, seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = Option<bool>> {
    let first = first_card(setup);
    let mut dealer = Dealer::new(setup, first);
    seeds.map(move |seed| Some(play(setup, dealer.deal(seed)?.values(), first).is_some()))
}

/// `None` is a loss.
fn play(setup: Setup, values: &[i8], first: usize) -> Option<()> {
    let mut deducer = Deducer::new(setup.grid());
    let cells = deducer.cells();
    let look = |cell: usize| u8::try_from(values[cells.card(cell)]).ok();
    let mut cell = cells.of(first);
    loop {
        deducer.open(cell, look(cell)?);
        let Some(odds) = turn_safe_cards(&mut deducer, &look, setup.bombs()) else {
            return deducer.is_solved(setup.bombs()).then_some(());
        };
        cell = Strategy::best().guess(&deducer, &odds, setup.bombs())?.cell;
    }
}

/// Turns every card that can be proved safe, and returns the odds that are left. `None` once the board is cleared.
pub fn turn_safe_cards(deducer: &mut Deducer, look: &impl Look, bombs: usize) -> Option<Odds> {
    loop {
        deducer.deduce(look);
        if deducer.is_solved(bombs) {
            return None;
        }
        let (odds, unknown) = (Odds::of(deducer, bombs).ok()?, deducer.unknown());
        for (cell, &chance) in deducer.cells().all().zip(&odds.chances) {
            if chance == 0.0 && deducer.knowledge(cell) == Knowledge::Unknown {
                deducer.learn(cell, false, look);
            }
        }
        if deducer.unknown() == unknown {
            return Some(odds);
        }
    }
}
