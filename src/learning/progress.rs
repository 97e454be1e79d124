use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Drill, Lesson};

const MOST_OWN_DRILLS: usize = 20;

/// What the player has learnt.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// For each lesson, how many drills were solved with no mistake and no help.
    solved: BTreeMap<Lesson, u32>,
    /// Drills made from the player's own games, in the order in which they will be offered.
    own: Vec<Drill>,
}

impl Progress {
    /// The number of clean drills that completes a lesson.
    pub const DRILLS_A_LESSON: u32 = 3;

    pub fn solved(&self, lesson: Lesson) -> u32 {
        self.solved.get(&lesson).copied().unwrap_or(0)
    }

    pub fn own_drills(&self) -> &[Drill] {
        &self.own
    }

    pub fn add_own_drill(&mut self, drill: Drill) {
        if !self.own.contains(&drill) {
            self.own.insert(0, drill);
            self.own.truncate(MOST_OWN_DRILLS);
        }
    }

    /// Records a finished drill. One from the player's own games goes to the back of the queue unless it was clean.
    pub fn finish(&mut self, lesson: Lesson, drill: &Drill, is_clean: bool) {
        self.solved.insert(lesson, self.solved(lesson).saturating_add(is_clean.into()));
        if let Some(at) = self.own.iter().position(|own| own == drill) {
            let drill = self.own.remove(at);
            self.own.extend((!is_clean).then_some(drill));
        }
    }

    pub fn is_possible(&self) -> bool {
        self.own.len() <= MOST_OWN_DRILLS
    }

    /// Merges in the changes that another running copy of the game made between `before` and `now`.
    pub fn with_changes(&self, before: &Self, now: &Self) -> Self {
        let mut solved = self.solved.clone();
        for (&lesson, count) in &now.solved {
            solved.insert(
                lesson,
                self.solved(lesson).saturating_add(count.saturating_sub(before.solved(lesson))),
            );
        }
        let theirs = now.own.iter().filter(|drill| self.own.contains(drill) || !before.own.contains(drill));
        let ours = self.own.iter().filter(|drill| !now.own.contains(drill) && !before.own.contains(drill));
        Self { solved, own: theirs.chain(ours).take(MOST_OWN_DRILLS).cloned().collect() }
    }
}
