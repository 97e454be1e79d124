//! The features by which a guess is judged. A lead is a card that the guess proves safe and that has unknown neighbours,
//! so that its number may prove more. An outcome is stuck if it has no lead.

macro_rules! features {
    ($($(#[$note:meta])* $name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$note])* $name),+ }

        pub const FEATURES: &[Feature] = &[$(Feature::$name),+];
    };
}

features! {
    // The position, which says how much the other features count. Sizes are logarithms.
    UnknownCards,
    KnownCards,
    LooseCards,
    Layouts,
    LooseRisk,
    LeastRisk,

    // The card.
    Risk,
    /// Its risk above that of the safest card in its area.
    ExtraRisk,
    Neighbours,
    LooseNeighbours,
    /// The unknown cards within two steps.
    UnknownNearby,
    /// The steps to the nearest edge.
    FromEdge,
    /// The steps to the nearest edge that runs the other way.
    FromCorner,
    AreaCards,
    AreaLooseCards,
    /// The share of its region that touches loose cards, and so may yet be settled from the other side.
    Exposure,
    /// The chance that it is the bomb of a 50/50.
    InFiftyFifty,
    /// How much likelier 50/50s are if it is a bomb.
    WithFiftyFifty,

    // What it would show, as a mean over its numbers.
    /// The number decides all of its neighbours.
    Decisive,
    /// The information in the number.
    Surprise,
    SafeFound,
    BombsFound,
    /// Safe cards that are not leads.
    DeadEnds,
    AnyLead,
    ThreeLeads,
    /// The chance that some lead has no bomb left around it.
    Cascade,
    AreaCleared,
    /// The change in the variance of the cards that it affects.
    Doubt,
    /// The change in how many of them are at exactly 50%.
    Evens,
    /// The least risk that is left in a stuck outcome.
    StuckRisk,
    /// The root of that, since a nearly safe card is not as good as a safe one.
    StuckRiskRoot,
    StuckSecondRisk,
    /// The least risk that is left in an outcome with just one lead.
    OneLeadRisk,

    // The second look, where the next move is another guess: how often that is, and that guess's own features.
    ThenGuess,
    ThenGuessRisk,
    ThenGuessFiftyFifty,
    ThenGuessNoLead,
    ThenGuessNoCascade,
    ThenGuessStuckRisk,
    // Where the next moves are leads.
    ThenLeadsNoLead,
    ThenLeadsNoCascade,
    ThenLeadsSafeFound,
    ThenLeadsLoose,
    ThenLeadsStuckRisk,
}

/// A value for each feature.
#[derive(Clone, Copy, Debug)]
pub struct FeatureVector(pub [f32; FEATURES.len()]);

impl FeatureVector {
    pub const BLANK: Self = Self([0.0; FEATURES.len()]);

    pub fn add(&mut self, feature: Feature, value: f64) {
        self.0[feature as usize] += value as f32;
    }

    pub fn get(&self, feature: Feature) -> f64 {
        self.0[feature as usize].into()
    }

    /// The share of the games that surviving the guess saves from a later 50/50.
    pub fn fifty_fifty_relief(&self) -> f64 {
        (self.get(Feature::InFiftyFifty) + self.get(Feature::WithFiftyFifty)) / 2.0
    }
}
