//! The features that the networks score a guess by. An outcome is one number that the guessed card could show. A lead
//! is a card that an outcome proves safe and that has unknown neighbours, so that its number may prove more. An outcome
//! is stuck if it has no lead.

macro_rules! features {
    ($($(#[$note:meta])* $name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature { $($(#[$note])* $name),+ }

        pub const FEATURES: &[Feature] = &[$(Feature::$name),+];
    };
}

features! {
    // Features of the position, the same for every candidate. Counts of cards and layouts are logarithms.
    UnknownCards,
    KnownCards,
    LooseCards,
    Layouts,
    LooseRisk,
    LeastRisk,

    // Features of the card.
    Risk,
    /// Its risk above that of the safest card in its area.
    ExtraRisk,
    Neighbours,
    LooseNeighbours,
    /// The unknown cards within two steps.
    UnknownNearby,
    /// The steps to the nearest edge.
    FromEdge,
    /// The steps to the nearest corner, where a diagonal step counts as one.
    FromCorner,
    AreaCards,
    AreaLooseCards,
    /// The share of its region's cards that touch loose cards, and so may later be decided from that side.
    Exposure,
    /// The chance that it is the bomb of a 50/50.
    InFiftyFifty,
    /// How much likelier 50/50s are if it is a bomb.
    WithFiftyFifty,

    // Features of the card's outcomes, averaged by their likelihood.
    /// The number decides all of its neighbours.
    Decisive,
    /// The entropy of the number that it shows.
    Entropy,
    SafeFound,
    BombsFound,
    /// Safe cards that are not leads.
    DeadEnds,
    AnyLead,
    ThreeLeads,
    /// The chance that some lead has no unknown bomb beside it, so that all its unknown neighbours are safe.
    Cascade,
    AreaCleared,
    /// The change in the sum of `p * (1 - p)` over the affected cards, where `p` is a card's risk.
    VarianceChange,
    /// The change in how many affected cards have a risk of exactly 50%.
    EvenOddsChange,
    /// The least risk that is left in a stuck outcome.
    StuckRisk,
    /// The square root of that risk, since a nearly safe card is not as good as a safe one.
    StuckRiskRoot,
    StuckSecondRisk,
    /// The least risk that is left in an outcome with just one lead.
    OneLeadRisk,

    // Second look, for outcomes that need another guess: how likely they are, and the features of that guess.
    ThenGuess,
    ThenGuessRisk,
    ThenGuessFiftyFifty,
    ThenGuessNoLead,
    ThenGuessNoCascade,
    ThenGuessStuckRisk,
    // Second look, for outcomes that have leads: the features of those leads.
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
