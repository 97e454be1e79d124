use mines::solver::{Advice, Hint, Reason};

use super::{Cell, Drill};

/// The player's progress through one drill.
pub struct Attempt {
    pub drill: Drill,
    /// The cards that the player has marked rightly.
    pub marked: Vec<usize>,
    /// Why the last mark was wrong, or the hint that the player asked for.
    pub explanation: Option<Hint>,
    /// The step of its proof, once that is being gone through.
    pub step: Option<usize>,
    pub was_wrong: bool,
    /// Whether the player has made no mistake and had no hint.
    pub is_clean: bool,
}

impl Attempt {
    pub fn new(drill: Drill) -> Self {
        Self { drill, marked: Vec::new(), explanation: None, step: None, was_wrong: false, is_clean: true }
    }

    /// The cards that can be proved and are not marked yet.
    pub fn left(&self) -> impl Iterator<Item = usize> {
        (0..self.drill.cells.len())
            .filter(|card| self.drill.cells[*card].is_provable() && !self.marked.contains(card))
    }

    pub fn is_done(&self) -> bool {
        self.left().next().is_none()
    }

    pub fn mark(&mut self, card: usize, as_bomb: bool) {
        let can_be_marked = |cell: &&Cell| cell.is_provable() || **cell == Cell::Either;
        let Some(&cell) = self.drill.cells.get(card).filter(can_be_marked) else { return };
        if self.is_done() || self.marked.contains(&card) {
            return;
        }
        self.was_wrong = !cell.is_provable() || (cell == Cell::Bomb) != as_bomb;
        self.explanation = self.was_wrong.then(|| self.explain(card)).flatten();
        self.step = None;
        self.is_clean &= !self.was_wrong;
        self.marked.extend((!self.was_wrong).then_some(card));
    }

    /// Explains the card that is easiest to prove.
    pub fn ask_for_help(&mut self) {
        let explanations = self.left().filter_map(|card| self.explain(card));
        let is_unmarked =
            |bomb: &&usize| self.drill.cells[**bomb] == Cell::Bomb && !self.marked.contains(bomb);
        let easiest =
            explanations.min_by_key(|hint| (hint.bombs.iter().filter(is_unmarked).count(), hint.reason));
        self.is_clean &= easiest.is_none();
        (self.explanation, self.step, self.was_wrong) = (easiest, None, false);
    }

    pub fn next_step(&mut self) {
        self.step = self.explanation.as_ref().and_then(|hint| hint.step_after(self.step));
    }

    fn explain(&self, card: usize) -> Option<Hint> {
        let cells = &self.drill.cells;
        if !cells[card].is_provable() {
            return Some(Hint::bare(Advice::Undecided, Reason::NothingSafe, card));
        }
        let (mut excerpt, mut flags) =
            (self.drill.excerpt(), self.drill.cards_of(Cell::Flag).collect::<Vec<_>>());
        for &marked in &self.marked {
            if cells[marked] == Cell::Bomb {
                flags.push(marked)
            } else {
                excerpt.is_face_down[marked] = false
            }
        }
        excerpt.explain(card, cells[card] == Cell::Bomb, &flags)
    }
}
