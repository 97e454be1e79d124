//! The signs by which a guess is judged. A lead is a card that the guess proves safe and that has unknown neighbours,
//! so that its number may prove more. An outcome is stuck if it has no lead.

macro_rules! signs {
    ($($(#[$note:meta])* $name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sign { $($(#[$note])* $name),+ }

        pub const SIGNS: &[Sign] = &[$(Sign::$name),+];
    };
}

signs! {
    // The position, which says how much the other signs count. Sizes are logarithms.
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
    /// The chance that it is the bomb of a toss.
    InToss,
    /// How much likelier tosses are if it is a bomb.
    WithToss,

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

    // The second look, where the next move is another guess: how often that is, and that guess's own signs.
    ThenGuess,
    ThenGuessRisk,
    ThenGuessToss,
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

/// A value for each sign.
#[derive(Clone, Copy, Debug)]
pub struct Outlook(pub [f32; SIGNS.len()]);

impl Outlook {
    pub const BLANK: Self = Self([0.0; SIGNS.len()]);

    pub fn add(&mut self, sign: Sign, value: f64) {
        self.0[sign as usize] += value as f32;
    }

    pub fn get(&self, sign: Sign) -> f64 {
        self.0[sign as usize].into()
    }

    /// The share of the games that surviving the guess saves from a later toss.
    pub fn toss_relief(&self) -> f64 {
        (self.get(Sign::InToss) + self.get(Sign::WithToss)) / 2.0
    }
}
