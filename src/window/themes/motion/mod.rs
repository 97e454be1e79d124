//! Between the markup's effects and a theme's samples of them.

mod playback;
mod sampling;

pub use self::playback::Playback;
pub use self::sampling::sample;
use crate::motion::{self, FlipParameters};
use crate::window::markup::{Pose, Turning};

impl From<Pose> for motion::Pose {
    fn from(Pose { x, y, grow, angle, tilt, spin, lift, shade, glow }: Pose) -> Self {
        [x, y, grow, angle, tilt, spin, lift, shade, glow]
    }
}

impl From<motion::Pose> for Pose {
    fn from([x, y, grow, angle, tilt, spin, lift, shade, glow]: motion::Pose) -> Self {
        Self { x, y, grow, angle, tilt, spin, lift, shade, glow }
    }
}

impl From<Turning> for FlipParameters {
    fn from(Turning { clicked, way, force, .. }: Turning) -> Self {
        Self { clicked, way, force }
    }
}

impl From<FlipParameters> for Turning {
    fn from(FlipParameters { clicked, way, force }: FlipParameters) -> Self {
        Self { clicked, way, force, ..Self::default() }
    }
}
