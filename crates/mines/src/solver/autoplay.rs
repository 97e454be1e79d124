use std::cell::RefCell;

use crate::solver::deduce::deducer::{Deducer, Knowledge, RevealNumber};
use crate::solver::guess::{Strategy, first_card};
use crate::solver::{Dealer, Odds};
use crate::{Game, Layout, Move, Setup, Status};

/// Plays one game for each seed, as someone who follows every hint would. `None` where no board could be dealt.
pub fn solver_wins(setup: Setup, seeds: impl Iterator<Item = u64>) -> impl Iterator<Item = Option<bool>> {
    wins_with(Strategy::best(), setup, seeds)
}

pub fn wins_with(
    strategy: Strategy,
    setup: Setup,
    seeds: impl Iterator<Item = u64>,
) -> impl Iterator<Item = Option<bool>> {
    let first = first_card(setup);
    let mut dealer = Dealer::new(setup, first);
    seeds.map(move |seed| {
        let game = Game::prepared(setup, dealer.deal(seed)?, Some(first), None);
        Some(play(strategy, game, first) == Status::Won)
    })
}

/// The solver learns a number only by turning its card over in `game`, and the game says how it ended.
fn play(strategy: Strategy, game: Game, first: usize) -> Status {
    let (mut deducer, bombs) = (Deducer::new(game.grid()), game.setup().bombs());
    let (cells, game) = (deducer.cells(), RefCell::new(game));
    let turn = |cell: usize| {
        let (mut game, card) = (game.borrow_mut(), cells.card(cell));
        // The move is refused for a card that a flood has turned already.
        _ = game.apply(Move::Turn(card), false);
        u8::try_from(game.cards()[card].value?).ok().filter(|_| game.status() != Status::Lost)
    };
    let mut next = Some(cells.of(first));
    while let Some(cell) = next
        && let Some(number) = turn(cell)
    {
        deducer.open(cell, number);
        let odds = turn_safe_cards(&mut deducer, &turn, bombs);
        next = odds.and_then(|odds| strategy.guess(&deducer, &odds, bombs)).map(|guess| guess.cell);
    }
    // Once every bomb has been found, the cards that no number touches are still to be turned.
    if deducer.is_solved(bombs) {
        cells
            .all()
            .filter(|&cell| deducer.knowledge(cell) == Knowledge::Unknown)
            .for_each(|cell| _ = turn(cell));
    }
    game.into_inner().status()
}

/// Whether logic alone fails to clear the board from its `first` card. `None` if that is too tangled to tell.
pub fn needs_guess(layout: &Layout, first: usize) -> Option<bool> {
    let mut deducer = Deducer::new(layout.grid());
    let cells = deducer.cells();
    let look = |cell: usize| u8::try_from(layout.values()[cells.card(cell)]).ok();
    deducer.open(cells.of(first), look(cells.of(first))?);
    turn_safe_cards(&mut deducer, &look, layout.bombs())
        .map_or(Some(false), |odds| odds.exact.then_some(true))
}

/// Turns every card that can be proved safe, and returns the odds that are left. `None` once the board is cleared.
pub fn turn_safe_cards(deducer: &mut Deducer, look: &impl RevealNumber, bombs: usize) -> Option<Odds> {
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
