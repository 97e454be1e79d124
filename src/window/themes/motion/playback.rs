//! The markup's `ThemeMotion`.

use std::cell::RefCell;
use std::rc::Rc;

use slint::{ComponentHandle, Model, ModelRc};

use crate::motion::{Effect, Motion};
use crate::window::convert::list;
use crate::window::markup::{AppWindow, Named, ThemeMotion, Turning, WavePlace};

#[derive(Default)]
pub struct Playback(Rc<RefCell<Motion>>);

impl Playback {
    pub fn bind(&self, window: &AppWindow) {
        let markup = window.global::<ThemeMotion>();
        let motion = self.0.clone();
        markup.on_find_flip(move |id, _| number_of(&motion.borrow().flips, &id));
        let motion = self.0.clone();
        markup.on_find_wave(move |id, _| number_of(&motion.borrow().waves, &id));
        let motion = self.0.clone();
        markup.on_find_deal_effect(move |id, _| number_of(&motion.borrow().deals, &id));
        let motion = self.0.clone();
        markup.on_flip(move |number, progress, turning| {
            play(&motion.borrow().flips, number, |flip| flip.pose(turning.into(), progress).into())
        });
        let motion = self.0.clone();
        markup.on_turning(move |number, WavePlace { down, across, column_time, lost }, pace, flip_time| {
            play(&motion.borrow().waves, number, |wave| {
                let turn = wave.turn(down, across, column_time as f32, lost);
                let time = if column_time > 0 { turn.share_of_flip_time * flip_time as f32 } else { 0.0 };
                Turning {
                    wait: (pace * turn.wait_ms).round() as i64,
                    time: time.round() as i64,
                    ..turn.push.into()
                }
            })
        });
        let motion = self.0.clone();
        markup.on_deal(move |number, view, row, col, progress| {
            let card = [row - view.row, col - view.col];
            play(&motion.borrow().deals, number, |deal| {
                deal.pose([view.rows, view.cols], card, progress).into()
            })
        });
        let motion = self.0.clone();
        markup.on_celebration_distance(move |down, across| {
            motion.borrow().celebration.as_ref().map_or(0.0, |own| own.distance(down, across))
        });
        let motion = self.0.clone();
        markup.on_celebration_pose(move |swell, is_flag| {
            let motion = motion.borrow();
            let track = motion.celebration.as_ref().map(|own| if is_flag { &own.flag } else { &own.card });
            track.map(|track| track.at(swell).into()).unwrap_or_default()
        });
    }

    /// If the markup `is_newer` than the export, its own effects come first.
    pub fn set(&self, window: &AppWindow, mut motion: Motion, is_newer: bool) {
        if is_newer {
            motion.flips.retain(|flip| !is_among(&window.get_flips(), flip));
            motion.waves.retain(|wave| !is_among(&window.get_waves(), wave));
            motion.deals.retain(|deal| !is_among(&window.get_deal_effects(), deal));
            motion.celebration = None;
        }
        if motion == *self.0.borrow() {
            return;
        }
        let markup = window.global::<ThemeMotion>();
        markup.set_added_flips(added(&motion.flips, &window.get_flips()));
        markup.set_added_waves(added(&motion.waves, &window.get_waves()));
        markup.set_added_deal_effects(added(&motion.deals, &window.get_deal_effects()));
        markup.set_celebration_time(motion.celebration.as_ref().map_or(0, |own| own.milliseconds.into()));
        markup.set_celebration_width(motion.celebration.as_ref().map_or(0.0, |own| own.width));
        self.0.replace(motion);
        markup.set_revision(markup.get_revision().wrapping_add(1));
    }
}

fn number_of<T>(effects: &[Effect<T>], id: &str) -> i32 {
    effects.iter().position(|effect| effect.id == id).map_or(0, |place| place as i32 + 1)
}

fn play<T, R: Default>(effects: &[Effect<T>], number: i32, read: impl FnOnce(&T) -> R) -> R {
    effects.get((number - 1) as usize).map(|effect| read(&effect.samples)).unwrap_or_default()
}

fn is_among<T>(stock: &ModelRc<Named>, effect: &Effect<T>) -> bool {
    stock.iter().any(|named| named.id == effect.id)
}

fn added<T>(effects: &[Effect<T>], stock: &ModelRc<Named>) -> ModelRc<Named> {
    let new = effects.iter().filter(|effect| !is_among(stock, effect));
    list(new.map(|effect| Named { id: (&effect.id).into(), name: (&effect.name).into() }))
}
