//! How a card is held, and the steps in which that is told apart.

/// The steps are finer than the eye can follow in a moving card.
const DEGREES_A_STEP: f32 = 3.0;
const GROW_A_STEP: f32 = 1.0 / 40.0;
const LIFT_A_STEP: f32 = 1.0 / 6.0;
const SHADE_A_STEP: f32 = 1.0 / 24.0;
/// A card grows to at most four times its size.
const MOST_GROW: f32 = 3.0;

/// What a pose does to a card's picture. Its place is no part of it. Any value is safe, infinite ones too.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Added to its size: -1 hides it.
    pub grow: f32,
    /// In degrees: around its upright axis, around its level axis, and flat on the table.
    pub angle: f32,
    pub tilt: f32,
    pub spin: f32,
    /// From 0 to 1.
    pub lift: f32,
    /// From -1 for white to 1 for black.
    pub shade: f32,
}

/// A pose in whole steps, in the order of its fields. All poses with one key share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PoseKey([i16; 6]);

impl Pose {
    /// Whether the card has turned far enough to show its other side.
    pub fn is_over(self) -> bool {
        self.angle.to_radians().cos() * self.tilt.to_radians().cos() < 0.0
    }

    /// `None` if the card is hidden.
    pub(crate) fn key(self) -> Option<PoseKey> {
        // A cast turns a value that is not a number into 0.
        let steps = |value: f32, step: f32| (value / step).round() as i16;
        let turn = |degrees: f32, whole: f32| {
            let steps_in_whole = (whole / DEGREES_A_STEP) as i16;
            (steps(degrees % whole, DEGREES_A_STEP) + steps_in_whole * 3 / 2) % steps_in_whole
                - steps_in_whole / 2
        };
        let grow = steps(self.grow.clamp(-1.0, MOST_GROW), GROW_A_STEP);
        // Half a turn shows the other side the right way round, so it looks like no turn at all.
        let key = [
            grow,
            turn(self.angle, 180.0),
            turn(self.tilt, 180.0),
            turn(self.spin, 360.0),
            steps(self.lift.clamp(0.0, 1.0), LIFT_A_STEP),
            steps(self.shade.clamp(-1.0, 1.0), SHADE_A_STEP),
        ];
        (grow > steps(-1.0, GROW_A_STEP)).then_some(PoseKey(key))
    }
}

impl PoseKey {
    pub const FIRST: Self = Self([i16::MIN; 6]);

    pub fn pose(self) -> Pose {
        let [grow, angle, tilt, spin, lift, shade] = self.0.map(f32::from);
        Pose {
            grow: grow * GROW_A_STEP,
            angle: angle * DEGREES_A_STEP,
            tilt: tilt * DEGREES_A_STEP,
            spin: spin * DEGREES_A_STEP,
            lift: lift * LIFT_A_STEP,
            shade: shade * SHADE_A_STEP,
        }
    }

    /// The most steps by which any one field differs.
    pub fn distance(self, other: Self) -> u16 {
        self.0.iter().zip(other.0).map(|(&one, other)| one.abs_diff(other)).max().unwrap_or(0)
    }
}
