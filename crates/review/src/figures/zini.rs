//! ZiNi: the clicks of a greedy player who knows the board, and always makes the chord that saves most.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mines::{BOMB, Game, Layout, Mark, Move, Status};

use super::regions::Regions;

struct GreedyPlayer<'a> {
    layout: &'a Layout,
    game: Game,
    openings: Regions,
    islands: Regions,
    /// Each number's saving, with its place in the order of ties. An entry is out of date once its saving has changed.
    chords: BinaryHeap<(i32, Reverse<usize>, usize)>,
}

/// The clicks, flags and chords that clear the board. Ties go column by column, as in other programs.
pub fn zini_clicks(layout: &Layout) -> Vec<Move> {
    let (openings, islands) = (Regions::openings(layout), Regions::islands(layout));
    let game = Game::loaded(layout.clone());
    let mut player = GreedyPlayer { layout, game, openings, islands, chords: BinaryHeap::new() };
    player.weigh(0..layout.values().len());
    let mut by_column =
        (0..layout.cols()).flat_map(|col| (0..layout.rows()).map(move |row| row * layout.cols() + col));
    while player.game.status() == Status::Playing {
        if let Some(number) = player.best_chord() {
            player.make(Move::Turn(number));
            for bomb in layout.grid().neighbours(number).filter(|&next| layout.values()[next] == BOMB) {
                player.make(Move::SetMark(bomb, Mark::Flag));
            }
            player.make(Move::Chord(number));
        } else if let Some(card) = by_column.find(|&card| player.is_a_click(card)) {
            player.make(Move::Turn(card));
        } else {
            break;
        }
    }
    player.game.moves().to_vec()
}

impl GreedyPlayer<'_> {
    /// A move that changes nothing is not counted.
    fn make(&mut self, play: Move) {
        let (grid, changes) = (self.layout.grid(), self.game.apply(play, false).unwrap_or_default());
        let changed = changes.turned.iter().chain(&changes.marked);
        let mut affected: Vec<usize> = changed.flat_map(|&card| grid.within(card, 1)).collect();
        affected.sort_unstable();
        affected.dedup();
        self.weigh(affected.into_iter());
    }

    fn weigh(&mut self, cards: impl Iterator<Item = usize>) {
        for number in cards.filter(|&card| self.layout.values()[card] > 0) {
            let ((row, col), saving) = (self.layout.grid().row_col(number), self.saving(number));
            if saving >= 0 {
                self.chords.push((saving, Reverse(col * self.layout.rows() + row), number));
            }
        }
    }

    fn best_chord(&mut self) -> Option<usize> {
        loop {
            let (saving, _, number) = self.chords.pop()?;
            if saving == self.saving(number) {
                return Some(number);
            }
        }
    }

    /// The plain clicks that a chord on this number replaces, less the clicks that it takes.
    fn saving(&self, number: usize) -> i32 {
        let (cards, mut openings) = (self.game.cards(), Vec::new());
        let mut saving = -1 - i32::from(cards[number].value.is_none());
        for card in self.layout.grid().within(number, 1).filter(|&card| cards[card].can_turn()) {
            match self.openings.of_card[card] {
                Some(opening) if !openings.contains(&opening) => openings.push(opening),
                _ if self.layout.values()[card] == BOMB => saving -= 1,
                _ => saving += i32::from(self.islands.of_card[card].is_some()),
            }
        }
        saving + openings.len() as i32
    }

    /// Whether turning the card over would solve a part of the 3BV.
    fn is_a_click(&self, card: usize) -> bool {
        self.game.cards()[card].value.is_none()
            && self.openings.of_card[card].or(self.islands.of_card[card]).is_some()
    }
}
