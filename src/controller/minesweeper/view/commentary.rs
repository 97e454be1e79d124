//! What a review has to say about one move.

use review::{Judgement, Remark};

/// The remarks on a move, and which of them is on show.
pub struct Commentary {
    pub judgement: Judgement,
    remarks: Vec<Remark>,
    place: usize,
    /// The step of that remark's proof, once it is being gone through.
    step: Option<usize>,
}

impl Commentary {
    /// `None` if there is nothing to say.
    pub fn new(judgement: Judgement, remarks: Vec<Remark>) -> Option<Self> {
        (!remarks.is_empty()).then_some(Self { judgement, remarks, place: 0, step: None })
    }

    pub fn at_last_remark(self) -> Self {
        Self { place: self.remarks.len() - 1, ..self }
    }

    pub fn remark(&self) -> &Remark {
        &self.remarks[self.place]
    }

    pub fn next_remark(&self) -> Option<&Remark> {
        self.remarks.get(self.place + 1)
    }

    pub fn step(&self) -> Option<usize> {
        self.step
    }

    /// Goes to the proof's next step, or else to the next remark, or else back to what the proof was about.
    pub fn go_on(&mut self) {
        self.step = self.remark().hint.step_after(self.step);
        if self.step.is_none() && self.next_remark().is_some() {
            self.place += 1;
        }
    }
}
