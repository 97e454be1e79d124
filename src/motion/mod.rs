//! The flips, waves, deal effects and celebration that a theme carries. They are samples of a designer's markup, so the
//! game can play them without running any of it.

mod effects;
mod track;

use serde::{Deserialize, Serialize};

pub use self::effects::{Around, Celebration, Deal, DealtView, Flip, FlipParameters, Turn, Wave};
pub use self::track::{FIELDS, Pose, Track, rounded};

pub const FILE: &str = "motion.json";
pub const VERSION: u32 = 1;
pub const MOST_MEGABYTES: u64 = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub version: u32,
    pub flips: Vec<Effect<Flip>>,
    pub waves: Vec<Effect<Wave>>,
    pub deals: Vec<Effect<Deal>>,
    pub celebration: Option<Celebration>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect<T> {
    pub id: String,
    pub name: String,
    pub samples: T,
}

impl Motion {
    pub fn is_empty(&self) -> bool {
        self.flips.is_empty() && self.waves.is_empty() && self.deals.is_empty() && self.celebration.is_none()
    }

    /// Adds each effect of `earlier` whose id is not here, so that an export loses none that came from other markup.
    pub fn with_those_of(mut self, earlier: Self) -> Self {
        fn add<T>(effects: &mut Vec<Effect<T>>, mut earlier: Vec<Effect<T>>) {
            earlier.retain(|old| effects.iter().all(|new| new.id != old.id));
            effects.append(&mut earlier);
        }
        add(&mut self.flips, earlier.flips);
        add(&mut self.waves, earlier.waves);
        add(&mut self.deals, earlier.deals);
        Self { celebration: self.celebration.or(earlier.celebration), ..self }
    }

    /// Leaves out each effect that is the same in `stock`.
    pub fn without(mut self, stock: &Self) -> Self {
        self.flips.retain(|flip| !stock.flips.contains(flip));
        self.waves.retain(|wave| !stock.waves.contains(wave));
        self.deals.retain(|deal| !stock.deals.contains(deal));
        self.celebration.take_if(|celebration| stock.celebration.as_ref() == Some(celebration));
        self
    }
}
