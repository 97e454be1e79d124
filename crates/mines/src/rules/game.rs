use super::{BOMB, Card, Grid, Layout, Mark, Move, MoveError, Setup, SpecialGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Safe cards are still face down.
    Playing,
    /// Only bombs are face down.
    Won,
    /// A bomb was turned over.
    Lost,
}

/// What a flood fill from a blank card does when it reaches a safe card that has a flag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flood {
    /// It turns the card over. This is the rule of Flipmine and of Viennasweeper.
    #[default]
    TakesFlags,
    /// It leaves the card and goes no further that way, as in most other programs.
    StopsAtFlags,
}

/// The cards that one move touched.
#[derive(Debug, Default)]
pub struct Changes {
    pub turned: Vec<usize>,
    pub marked: Vec<usize>,
}

/// One game: the hidden layout and, kept separately, what the player sees.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    layout: Option<Layout>,
    /// The first card, which the deal kept free of bombs.
    start: Option<usize>,
    special: Option<SpecialGame>,
    flood: Flood,
    /// The board came from a file, a code or a replay, so its size is not one that the player chose.
    is_imported: bool,
    /// Every move so far. `Mark` is stored as `SetMark`, so that a replay does not depend on any setting.
    moves: Vec<Move>,
    visible: Visible,
}

#[derive(Clone, Debug)]
struct Visible {
    cards: Vec<Card>,
    status: Status,
    flags: usize,
    /// Safe cards that the player's moves turned over.
    cleared: usize,
    /// The 3BV that had been cleared when a loss turned every card over.
    lost_three_bv: usize,
    /// The cards that only the loss turned over, in rising order.
    unopened: Vec<usize>,
}

impl Game {
    /// A game whose bombs are placed later, by [`Self::place`].
    pub fn new(setup: Setup) -> Self {
        let cards = vec![Card::default(); setup.grid().cards()];
        let visible = Visible {
            cards,
            status: Status::Playing,
            flags: 0,
            cleared: 0,
            lost_three_bv: 0,
            unopened: Vec::new(),
        };
        Self {
            setup,
            layout: None,
            start: None,
            special: None,
            flood: Flood::default(),
            is_imported: false,
            moves: Vec::new(),
            visible,
        }
    }

    pub fn loaded(layout: Layout) -> Self {
        let setup = Setup::of_layout(&layout);
        Self { layout: Some(layout), ..Self::new(setup) }
    }

    /// A game on a board that was dealt earlier.
    pub fn prepared(
        setup: Setup,
        layout: Layout,
        start: Option<usize>,
        special: Option<SpecialGame>,
    ) -> Self {
        Self { layout: Some(layout), start, special, ..Self::new(setup) }
    }

    /// A game for display only. It shows these cards but has no layout, so it cannot be played.
    pub fn showing(setup: Setup, cards: Vec<Card>) -> Self {
        let mut game = Self::new(setup);
        game.visible.flags = cards.iter().filter(|card| card.mark == Mark::Flag).count();
        game.visible.cleared = cards.iter().filter(|card| card.value.is_some()).count();
        game.visible.cards = cards;
        game
    }

    /// Sets the flood rule. Call it before the first move.
    pub fn with_flood(self, flood: Flood) -> Self {
        Self { flood, ..self }
    }

    pub fn flood(&self) -> Flood {
        self.flood
    }

    pub fn with_imported(self, is_imported: bool) -> Self {
        Self { is_imported, ..self }
    }

    pub fn is_imported(&self) -> bool {
        self.is_imported
    }

    /// The same board with every card face down again.
    pub fn restarted(&self) -> Self {
        Self {
            layout: self.layout.clone(),
            start: self.start,
            special: self.special,
            flood: self.flood,
            is_imported: self.is_imported,
            ..Self::new(self.setup)
        }
    }

    /// A win is final; any other move can be taken back.
    pub fn can_undo(&self) -> bool {
        self.status() != Status::Won && !self.moves.is_empty()
    }

    /// The game as it was before its last move.
    pub fn before_last_move(&self) -> Option<Self> {
        self.after_moves(self.moves.len().checked_sub(1)?)
    }

    /// The game as it was after its first `count` moves.
    pub fn after_moves(&self, count: usize) -> Option<Self> {
        if count == self.moves.len() {
            return Some(self.clone());
        }
        let earlier = self.moves.get(..count)?;
        let mut game = self.restarted();
        earlier.iter().try_for_each(|&play| game.apply(play, false).map(drop)).ok()?;
        Some(game)
    }

    /// Changes which deal the game is recorded under. The grid and the bomb count must stay the same.
    pub fn set_setup(&mut self, setup: Setup) {
        self.setup = setup;
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn place(&mut self, layout: Layout, start: Option<usize>) {
        self.layout = Some(layout);
        self.start = start;
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn grid(&self) -> Grid {
        self.setup.grid()
    }

    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    pub fn fingerprint(&self) -> Option<u32> {
        self.layout().map(Layout::fingerprint)
    }

    pub fn dealt_around(&self) -> Option<usize> {
        self.start
    }

    /// The card to begin with, while a board that was dealt earlier is still untouched.
    pub fn start_card(&self) -> Option<usize> {
        self.start.filter(|_| !self.started())
    }

    pub fn special(&self) -> Option<SpecialGame> {
        self.special
    }

    /// The card that a special game must begin with, until it has been turned over.
    pub fn required_card(&self) -> Option<usize> {
        self.special.and(self.start_card())
    }

    /// Whether a number has no neighbour left to turn over.
    pub fn is_finished_number(&self, index: usize) -> bool {
        self.cards()[index].value > Some(0)
            && !self.grid().neighbours(index).any(|next| self.cards()[next].can_turn())
    }

    /// The unflagged face-down neighbours of a number, if all its face-down neighbours must be bombs.
    pub fn bombs_beside(&self, index: usize) -> Vec<usize> {
        let Some(number) = self.cards().get(index).and_then(|card| card.value) else { return Vec::new() };
        let face_down = self.grid().neighbours(index).filter(|&next| self.cards()[next].value.is_none());
        let is_full = face_down.clone().count() as i8 == number;
        face_down.filter(|&next| is_full && self.cards()[next].can_turn()).collect()
    }

    /// The card of the last move, or else the start card, or else the centre.
    pub fn focus_card(&self) -> usize {
        self.moves.last().map(|play| play.index()).or(self.start).unwrap_or(self.grid().centre())
    }

    pub fn cards(&self) -> &[Card] {
        &self.visible.cards
    }

    /// Whether the card was still face down when the game was lost.
    pub fn was_left_unopened(&self, index: usize) -> bool {
        self.visible.unopened.binary_search(&index).is_ok()
    }

    pub fn status(&self) -> Status {
        self.visible.status
    }

    pub fn started(&self) -> bool {
        self.visible.cleared > 0 || self.visible.status != Status::Playing
    }

    pub fn in_progress(&self) -> bool {
        self.started() && self.status() == Status::Playing
    }

    pub fn bombs_left(&self) -> i32 {
        self.setup.bombs() as i32 - self.visible.flags as i32
    }

    /// The share of safe cards that the player turned over.
    pub fn cleared_share(&self) -> f32 {
        self.visible.cleared as f32 / (self.grid().cards() - self.setup.bombs()) as f32
    }

    /// The part of the 3BV that the player has cleared.
    pub fn solved_three_bv(&self) -> usize {
        match (&self.layout, self.status()) {
            (None, _) | (_, Status::Lost) => self.visible.lost_three_bv,
            (Some(layout), _) => layout.clicks_to_turn(|index| self.cards()[index].value.is_some()),
        }
    }

    /// Whether `play` is a valid first click on a board whose bombs have not been placed yet.
    pub fn needs_layout_for(&self, play: Move) -> bool {
        self.layout.is_none() && matches!(play, Move::Turn(_)) && self.targets(play).is_ok()
    }

    /// The cards that a move acts on directly.
    pub fn targets(&self, play: Move) -> Result<Vec<usize>, MoveError> {
        let card = self.cards().get(play.index()).ok_or(MoveError::OffBoard)?;
        if self.status() != Status::Playing {
            return Err(MoveError::GameOver);
        }
        if let (Move::Turn(index), Some(start)) = (play, self.required_card())
            && index != start
        {
            let (row, col) = self.grid().row_col(start);
            return Err(MoveError::BeginsElsewhere { row, col });
        }
        match (play, card.value) {
            (Move::Chord(index), Some(number @ 1..)) => self.chord_targets(index, number as usize),
            (Move::Chord(_), _) => Err(MoveError::NotANumber),
            (_, Some(_)) => Err(MoveError::AlreadyOpen),
            (Move::Turn(_), None) if card.mark == Mark::Flag => Err(MoveError::Flagged),
            (_, None) => Ok(vec![play.index()]),
        }
    }

    fn chord_targets(&self, index: usize, number: usize) -> Result<Vec<usize>, MoveError> {
        let around = self.grid().neighbours(index);
        let flags = around.clone().filter(|&next| self.cards()[next].mark == Mark::Flag).count();
        if flags != number {
            return Err(MoveError::FlagsDiffer { number, flags });
        }
        let targets: Vec<usize> = around.filter(|&next| self.cards()[next].can_turn()).collect();
        if targets.is_empty() { Err(MoveError::NothingToTurn) } else { Ok(targets) }
    }

    pub fn apply(&mut self, play: Move, question_marks: bool) -> Result<Changes, MoveError> {
        let targets = self.targets(play)?;
        let mut changes = Changes::default();
        let play = match play {
            Move::Mark(index) => Move::SetMark(index, self.cards()[index].mark.next(question_marks)),
            other => other,
        };
        if let Move::SetMark(index, mark) = play {
            self.visible.mark(index, mark, &mut changes);
        } else {
            let layout = self.layout.as_ref().ok_or(MoveError::NothingToTurn)?;
            self.visible.turn(layout, self.flood, &targets, &mut changes);
        }
        if !(changes.turned.is_empty() && changes.marked.is_empty()) {
            self.moves.push(play);
        }
        Ok(changes)
    }
}

impl Visible {
    fn mark(&mut self, index: usize, mark: Mark, changes: &mut Changes) {
        let before = std::mem::replace(&mut self.cards[index].mark, mark);
        if before != mark {
            self.flags = self.flags + usize::from(mark == Mark::Flag) - usize::from(before == Mark::Flag);
            changes.marked.push(index);
        }
    }

    fn turn(&mut self, layout: &Layout, flood: Flood, targets: &[usize], changes: &mut Changes) {
        let values = layout.values();
        for &target in targets {
            layout.flood(target, &mut changes.turned, |index| {
                let card = &mut self.cards[index];
                card.value.is_none() && (flood == Flood::TakesFlags || card.can_turn()) && {
                    card.value = Some(values[index]);
                    true
                }
            });
        }
        for turned in 0..changes.turned.len() {
            let index = changes.turned[turned];
            self.mark(index, Mark::None, changes);
            if values[index] == BOMB {
                self.cards[index].fatal = true;
                self.status = Status::Lost;
            } else {
                self.cleared += 1;
            }
        }
        if self.status == Status::Lost {
            self.lose(layout, changes);
        } else if self.cleared + layout.bombs() == values.len() {
            self.win(layout, changes);
        }
    }

    fn lose(&mut self, layout: &Layout, changes: &mut Changes) {
        self.lost_three_bv = layout.clicks_to_turn(|index| self.cards[index].value.is_some());
        for (index, card) in self.cards.iter_mut().enumerate().filter(|(_, card)| card.value.is_none()) {
            card.value = Some(layout.values()[index]);
            changes.turned.push(index);
            self.unopened.push(index);
        }
    }

    fn win(&mut self, layout: &Layout, changes: &mut Changes) {
        self.status = Status::Won;
        for index in layout.bomb_cards() {
            self.mark(index, Mark::Flag, changes);
        }
    }
}
