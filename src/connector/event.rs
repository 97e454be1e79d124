use mines::Mark;

/// How the cards arrive on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnimType {
    /// Each card at a random moment.
    Random = 0,
    /// Column by column.
    LeftToRight = 1,
    /// From the middle column outward.
    CentreToSides = 2,
    /// From the middle card outward in rings.
    CentreSpread = 3,
}

impl AnimType {
    /// The four effects, each at the index of its Qt value.
    pub(crate) const ALL: [Self; 4] =
        [Self::Random, Self::LeftToRight, Self::CentreToSides, Self::CentreSpread];
}

/// The connector's signals, in the order they happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// `bomb_count` has a new value.
    BombCountChanged(i32),
    /// `plat_rows` has a new value.
    PlatRowsChanged(i32),
    /// `plat_cols` has a new value.
    PlatColsChanged(i32),
    /// `anim_type` has a new value.
    AnimTypeChanged(AnimType),
    /// A new game is on the table, with every card face down.
    Dealt,
    /// The cards changed in a way that no other event describes, as after an undo. Read them all again.
    Restored,
    /// A card's mark changed.
    Marked {
        /// The card.
        index: usize,
        /// Its new mark.
        mark: Mark,
    },
    /// This bomb lost the game. Sent before the move's `BlankClearing` events.
    Exploded {
        /// The card.
        index: usize,
    },
    /// One card turns over.
    BlankClearing {
        /// The card.
        index: usize,
        /// Its `MapBomb` value.
        board: i8,
        /// Milliseconds from the click until it has finished turning.
        duration: u32,
    },
    /// Only bombs are still face down.
    GameWin,
    /// A bomb was turned over.
    GameFailure,
}

impl Event {
    /// The rest only say that a property has changed.
    pub(crate) fn is_about_cards(self) -> bool {
        !matches!(
            self,
            Self::BombCountChanged(_)
                | Self::PlatRowsChanged(_)
                | Self::PlatColsChanged(_)
                | Self::AnimTypeChanged(_)
        )
    }
}
