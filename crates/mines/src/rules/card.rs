/// What the player has put on the back of a card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    #[default]
    None,
    /// A flag, which guards the card against being turned over.
    Flag,
    /// A question mark, which guards nothing.
    Question,
}

impl Mark {
    pub fn next(self, question_marks: bool) -> Self {
        match self {
            Self::None => Self::Flag,
            Self::Flag if question_marks => Self::Question,
            Self::Flag | Self::Question => Self::None,
        }
    }
}

/// One card as the player sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Once it is face up: -1 for a bomb, else the number of bombs around it.
    pub value: Option<i8>,
    /// Cards that a loss turns over keep their marks, so that right and wrong flags can be told apart.
    pub mark: Mark,
    /// Whether this bomb lost the game.
    pub fatal: bool,
}

impl Card {
    /// Whether a click would turn it over.
    pub fn can_turn(self) -> bool {
        self.value.is_none() && self.mark != Mark::Flag
    }
}
