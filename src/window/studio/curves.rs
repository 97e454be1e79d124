//! The curves that the scrubber draws for an animation.

use slint::ComponentHandle;

use super::Animation;
use crate::motion::{self, FIELDS};
use crate::window::markup::{AppWindow, Celebration, FlipBook, Pose, Table, Turning};
use crate::window::mines::Still;

const POINTS: u8 = 100;
/// A wave's curves are the flips of the cards that are so many columns from the click.
const WAVE_DISTANCES: [i32; 4] = [0, 2, 4, 8];

pub struct Curve {
    pub name: String,
    /// At equal steps from the start to the end.
    pub values: Vec<f32>,
}

/// Only those that change. A pose's curves are those of one card, which for a deal is in the upper left quarter.
pub fn curves(window: &AppWindow, animation: Animation) -> Vec<Curve> {
    let (book, table) = (window.global::<FlipBook>(), window.global::<Table>());
    let (view, last) = (table.get_range(), table.get_last_move());
    let mut curves = match animation {
        Animation::Flip => of_poses(|progress| {
            book.invoke_flip(progress, Turning { way: 1.0, force: 1.0, ..Turning::default() })
        }),
        Animation::Deal => {
            let (row, col) = (view.row + view.rows / 4, view.col + view.cols / 4);
            of_poses(|progress| book.invoke_held(row, col, false, false, progress, 0.0).pose)
        }
        Animation::Celebration => of_poses(|swell| window.global::<Celebration>().invoke_pose(swell, true)),
        Animation::Wave => {
            let mut still = Still::new(window, animation, 0.0);
            let curve = |distance: i32| {
                let flip = |progress| {
                    still.progress = progress;
                    still.progress_of(window, last.row, last.col + distance).clamp(0.0, 1.0)
                };
                Curve { name: format!("{distance} away"), values: steps().map(flip).collect() }
            };
            WAVE_DISTANCES.map(curve).into()
        }
    };
    curves.retain(|curve| curve.values.iter().any(|value| *value != curve.values[0]));
    curves
}

fn steps() -> impl Iterator<Item = f32> {
    (0..=POINTS).map(|point| f32::from(point) / f32::from(POINTS))
}

fn of_poses(pose_at: impl Fn(f32) -> Pose) -> Vec<Curve> {
    let poses: Vec<motion::Pose> = steps().map(|progress| pose_at(progress).into()).collect();
    let curve = |(field, (name, _)): (usize, (&str, f32))| Curve {
        name: name.into(),
        values: poses.iter().map(|pose| motion::rounded(pose[field])).collect(),
    };
    FIELDS.into_iter().enumerate().map(curve).collect()
}
