use mines::Move;
use mines::solver::{Hint, Pattern, Reason};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Safe,
    /// A guess had to be made, and this was as good as any.
    Forced,
    /// A guess had to be made, and there was a clearly better one.
    Risky,
    /// A guess, while another card was provably safe.
    Needless,
    /// It was sure to hit a bomb.
    Blunder,
    /// The position was too tangled to count.
    Unknown,
}

impl Verdict {
    pub fn is_mistake(self) -> bool {
        matches!(self, Self::Risky | Self::Needless | Self::Blunder)
    }
}

/// The simplest logic that decides a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    OneNumber,
    TwoNumbers(Option<Pattern>),
    Group,
    BombTotal,
}

impl Proof {
    /// `None` for a hint that proves nothing.
    pub fn of(hint: &Hint) -> Option<Self> {
        match hint.reason {
            Reason::OneNumber => Some(Self::OneNumber),
            Reason::TwoNumbers => Some(Self::TwoNumbers(hint.pattern.as_ref().map(|&(pattern, _)| pattern))),
            Reason::Group => Some(Self::Group),
            Reason::BombTotal => Some(Self::BombTotal),
            Reason::FirstCard | Reason::NothingSafe | Reason::TooTangled => None,
        }
    }

    pub fn pattern(self) -> Option<Pattern> {
        if let Self::TwoNumbers(pattern) = self { pattern } else { None }
    }
}

/// A move, judged by what the player could see before it. Flags are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    pub play: Move,
    /// How many of the game's moves came before it, flags included.
    pub index: usize,
    pub verdict: Verdict,
    /// The chance that any card it turned directly was a bomb. `None` where the verdict is unknown.
    pub risk: Option<f64>,
    /// The risk of the safest face-down card.
    pub least_risk: f64,
    /// Of the cards that it turned directly, the riskiest, or else the hardest to prove safe.
    pub card: usize,
    /// What proves that card safe or a bomb. For a needless guess it is the simplest proof that was on offer.
    pub proof: Option<Proof>,
}

/// What lost a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    BadLuck,
    PoorGuess,
    NeedlessGuess,
    Misread,
    WrongFlag,
    FirstCard,
    Unknown,
}

impl Loss {
    /// `fatal` is `None` if the first card was a bomb.
    pub fn by(fatal: Option<&Judgement>) -> Self {
        let Some(fatal) = fatal else { return Self::FirstCard };
        match (fatal.verdict, fatal.play) {
            // To flag one half of a 50/50 and chord is only a way to guess the other.
            (Verdict::Forced, _) => Self::BadLuck,
            (_, Move::Chord(_)) => Self::WrongFlag,
            (Verdict::Risky, _) => Self::PoorGuess,
            (Verdict::Needless, _) => Self::NeedlessGuess,
            (Verdict::Blunder, _) => Self::Misread,
            (Verdict::Safe | Verdict::Unknown, _) => Self::Unknown,
        }
    }
}
