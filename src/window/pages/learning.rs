//! The markup's `Guide` and `Learning`: the guided game, the lessons and the drill on show.

use std::rc::Rc;

use slint::{ComponentHandle, VecModel};

use crate::controller::{Controller, Drills, Minesweeper};
use crate::learning::{Attempt, Cell, Lesson, Progress};
use crate::window::Link;
use crate::window::convert::{list, refill};
use crate::window::markup::{
    AppWindow, DrillCard, DrillData, DrillFace, Guide, Learning, LessonData, LessonKind,
};
use crate::window::mines::hint_data::{self, Marks};

#[derive(Default)]
pub struct DrillCards {
    cards: Rc<VecModel<DrillCard>>,
}

impl DrillCards {
    pub fn bind(&self, window: &AppWindow, link: &Link) {
        let (guide, learning) = (window.global::<Guide>(), window.global::<Learning>());
        guide.on_decline(link.action(Controller::decline_guide));
        guide.on_go_on(link.action(|controller| controller.mines.go_on_with_guide()));
        learning.on_open(link.action(Controller::load_drills));
        learning
            .on_start(link.handler(|controller, lesson: LessonKind| controller.drills.start(lesson.into())));
        learning.on_next_drill(link.action(|controller| controller.drills.next_drill()));
        learning.on_show_example(link.action(|controller| controller.drills.show_example()));
        learning.on_go_on(link.action(|controller| controller.drills.go_on()));
        learning.on_help(link.action(|controller| controller.drills.work_on_drill(Attempt::ask_for_help)));
        let link = link.clone();
        learning.on_mark(move |card, as_bomb| {
            link.act(|controller| {
                controller.drills.work_on_drill(|attempt| attempt.mark(card as usize, as_bomb))
            });
        });
        learning.set_drills_a_lesson(Progress::DRILLS_A_LESSON as i32);
        learning.set_cards(self.cards.clone().into());
    }

    pub fn show(&self, window: &AppWindow, drills: &Drills) {
        let learning = window.global::<Learning>();
        learning.set_has_new_drill(drills.has_new_drill());
        learning.set_shows_example(drills.shows_example());
        let Some(progress) = drills.progress() else { return };
        let data = |lesson: Lesson| LessonData {
            kind: lesson.into(),
            solved: progress.solved(lesson).min(9999) as i32,
        };
        learning.set_lessons(list(Lesson::ALL.map(data)));
        learning.set_own_drills(progress.own_drills().len() as i32);
        learning.set_lesson(drills.lesson().map_or(0, |lesson| lesson as i32));
        if let Some(attempt) = drills.attempt() {
            self.show_drill(&learning, attempt);
        } else {
            learning.set_drill(DrillData::default());
            learning.set_marks(list([]));
            self.cards.clear();
        }
    }

    fn show_drill(&self, learning: &Learning, attempt: &Attempt) {
        let (drill, hint) = (&attempt.drill, attempt.explanation.as_ref());
        let cards: Vec<DrillCard> = (0..drill.cells.len()).map(|card| drill_card(attempt, card)).collect();
        let has_flag = |card: usize| matches!(cards[card].face, DrillFace::Flag | DrillFace::Bomb);
        let marks = hint.map(|hint| Marks::of(hint, attempt.step, has_flag));
        learning.set_marks(marks.unwrap_or_default().into_model(drill.grid));
        let bombs_marked = cards.iter().filter(|card| card.face == DrillFace::Bomb).count();
        learning.set_drill(DrillData {
            rows: drill.grid.rows() as i32,
            cols: drill.grid.cols() as i32,
            left: attempt.left().count() as i32,
            bombs_left: drill.bombs_left.map_or(-1, |left| left.saturating_sub(bombs_marked) as i32),
            was_wrong: attempt.was_wrong,
            is_clean: attempt.is_clean,
            hint: hint
                .map(|hint| hint_data::data(hint, attempt.step, drill.grid, |card| cards[card].value))
                .unwrap_or_default(),
        });
        refill(&self.cards, cards);
    }
}

pub fn show_guide(window: &AppWindow, mines: &Minesweeper) {
    let guide = window.global::<Guide>();
    guide.set_offered(mines.guide.is_offered());
    guide.set_running(mines.guide.guidance().is_some());
    if let Some(guidance) = mines.guide.guidance() {
        let number = guidance.hint.iter().flat_map(|hint| &hint.numbers).next();
        guide.set_number(number.and_then(|&card| mines.own().cards()[card].value).map_or(0, i32::from));
        guide.set_step(guidance.step.into());
    }
}

/// It never gives away what a face-down card is.
fn drill_card(attempt: &Attempt, card: usize) -> DrillCard {
    let (face, value) = match attempt.drill.cells[card] {
        Cell::Number(number) => (DrillFace::Number, number.into()),
        Cell::Muted => (DrillFace::Muted, 0),
        Cell::Flag => (DrillFace::Flag, 0),
        _ if !attempt.marked.contains(&card) => (DrillFace::Down, 0),
        Cell::Bomb => (DrillFace::Bomb, 0),
        Cell::Safe | Cell::Either => (DrillFace::Safe, 0),
    };
    DrillCard { face, value }
}
