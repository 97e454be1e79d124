//! A card's poses over one animation, kept as the few that the rest lie between.

use serde::{Deserialize, Serialize};

/// The fields of the markup's `Pose`, in the order of [`FIELDS`].
pub type Pose = [f32; 9];

/// Each field's name, and how far a track may stray from the poses that it was made from. No eye can tell that much.
pub const FIELDS: [(&str, f32); 9] = [
    ("x", 0.005),
    ("y", 0.005),
    ("grow", 0.004),
    ("angle", 0.4),
    ("tilt", 0.4),
    ("spin", 0.4),
    ("lift", 0.008),
    ("shade", 0.008),
    ("glow", 0.02),
];
/// An animation is sampled at the ends of this many equal steps.
const STEPS: u16 = 120;
const GROW: usize = 2;

/// Each pose comes with its step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Track(Vec<(u16, Pose)>);

impl Track {
    /// `pose_at` takes a progress from 0 to 1.
    pub fn sample(mut pose_at: impl FnMut(f32) -> Pose) -> Self {
        let all = (0..=STEPS).map(|step| (step, pose_at(f32::from(step) / f32::from(STEPS)).map(rounded)));
        let all = Vec::from_iter(all);
        let is_straight = |stretch: &[(u16, Pose)]| {
            let (from, to) = (&stretch[0], &stretch[stretch.len() - 1]);
            stretch.iter().all(|(step, pose)| is_near(pose, &between(from, to, (*step).into())))
        };
        let (mut kept, mut start) = (vec![all[0]], 0);
        for end in 2..all.len() {
            if !is_straight(&all[start..=end]) {
                start = end - 1;
                kept.push(all[start]);
            }
        }
        kept.extend(all.last());
        Self(kept)
    }

    pub fn at(&self, progress: f32) -> Pose {
        let step = progress * f32::from(STEPS);
        let next = self.0.partition_point(|&(at, _)| f32::from(at) <= step);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(from), Some(to)) => between(from, to, step),
            (one, other) => one.or(other).map_or_else(Pose::default, |&(_, pose)| pose),
        }
    }
}

/// To three decimals, and finite, since JSON has no other numbers.
pub fn rounded(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { (number.clamp(-1e5, 1e5) * 1000.0).round() / 1000.0 }
}

fn is_near(one: &Pose, other: &Pose) -> bool {
    FIELDS.iter().enumerate().all(|(field, &(_, leeway))| (one[field] - other[field]).abs() <= leeway)
}

fn between(&(first, from): &(u16, Pose), &(last, to): &(u16, Pose), step: f32) -> Pose {
    let steps = f32::from(last) - f32::from(first);
    let share = (step - f32::from(first)) / steps;
    // A card that appears from one step to the next does so at once, and does not swell into sight.
    if steps <= 1.0 && (from[GROW] <= -1.0) != (to[GROW] <= -1.0) {
        return if share < 0.5 { from } else { to };
    }
    std::array::from_fn(|field| from[field] + share * (to[field] - from[field]))
}
