//! A few cards cut out of a position, small enough for any screen, with what can be proved about each.

use mines::solver::{Advice, Hint, HintRequest, PartialPosition, Position, Reason};
use mines::{Game, Grid, Mark};
use review::{Judgement, Verdict};
use serde::{Deserialize, Serialize};

/// A drill's largest size: as many finger-sized cards as fit beside its text at 480x272.
const MOST_ROWS: usize = 5;
const MOST_COLS: usize = 6;
/// Limits the drills taken from one game, so that a game full of guesses does not displace all the others.
const MOST_FROM_A_GAME: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Number(u8),
    /// Face up, with its number left out because it is no part of the drill.
    Muted,
    /// A bomb that is already flagged when the drill starts.
    Flag,
    Safe,
    Bomb,
    /// Face down, and nothing in the drill decides it.
    Either,
}

const LETTERS: [(Cell, char); 5] =
    [(Cell::Muted, '-'), (Cell::Flag, 'F'), (Cell::Safe, 's'), (Cell::Bomb, 'b'), (Cell::Either, '?')];

impl Cell {
    pub fn is_provable(self) -> bool {
        matches!(self, Self::Safe | Self::Bomb)
    }

    pub fn is_face_down(self) -> bool {
        !matches!(self, Self::Number(_) | Self::Muted)
    }

    fn proved(is_bomb: bool) -> Self {
        if is_bomb { Self::Bomb } else { Self::Safe }
    }

    fn letter(self) -> char {
        match self {
            Self::Number(number) => char::from(b'0' + number),
            _ => LETTERS.iter().find(|(cell, _)| *cell == self).map_or('?', |&(_, letter)| letter),
        }
    }

    fn read(letter: char) -> Option<Self> {
        let number = letter.to_digit(9).map(|number| Self::Number(number as u8));
        number.or_else(|| LETTERS.iter().find(|known| known.1 == letter).map(|&(cell, _)| cell))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "DrillJson", into = "DrillJson")]
pub struct Drill {
    pub grid: Grid,
    pub cells: Vec<Cell>,
    /// The number of unflagged bombs, if the drill needs it to be solved.
    pub bombs_left: Option<usize>,
}

impl Drill {
    /// From rows as the saved drills have them.
    pub(super) fn read(rows: &[impl AsRef<str>], bombs_left: Option<usize>) -> Option<Self> {
        let (cols, letters) =
            (rows.first()?.as_ref().len(), rows.iter().flat_map(|row| row.as_ref().chars()));
        let fits =
            rows.len() <= MOST_ROWS && cols <= MOST_COLS && rows.iter().all(|row| row.as_ref().len() == cols);
        let cells = letters.map(Cell::read).collect::<Option<_>>().filter(|_| fits)?;
        Some(Self { grid: Grid::new(rows.len(), cols).ok()?, cells, bombs_left })
    }

    /// Makes a drill from the cards around a hint's numbers. `None` if they do not fit, or prove nothing.
    pub fn cut(game: &Game, hint: &Hint) -> Option<Self> {
        let (grid, cards, layout) = (game.grid(), game.cards(), game.layout()?);
        let chances = Position::of(game).odds().ok()?.chances;
        let is_flag = |card: usize| {
            hint.bombs.contains(&card) || (cards[card].mark == Mark::Flag && chances[card] == 1.0)
        };
        let face_down_around = |card| grid.neighbours(card).filter(|&next| cards[next].value.is_none());
        let needs_total = hint.reason == Reason::BombTotal;
        let numbers = hint.pattern.as_ref().map_or(&hint.numbers, |(_, numbers)| numbers);
        let undecided =
            (0..cards.len()).filter(|&card| needs_total && cards[card].value.is_none() && !is_flag(card));
        let needed = numbers.iter().flat_map(|&number| face_down_around(number).chain([number]));
        let (window, shown) = window_on(grid, &needed.chain(undecided).collect::<Vec<_>>())?;

        let has_only_flags_around =
            |card| face_down_around(card).all(|next| is_flag(next) && shown.contains(&next));
        let cell = |&card: &usize| match cards[card].value {
            Some(number) if numbers.contains(&card) || has_only_flags_around(card) => {
                Cell::Number(number as u8)
            }
            Some(_) => Cell::Muted,
            None if is_flag(card) => Cell::Flag,
            None => Cell::Either,
        };
        let bombs_left = needs_total.then(|| layout.bomb_cards().filter(|&bomb| !is_flag(bomb)).count());
        let mut drill = Self { grid: window, cells: shown.iter().map(cell).collect(), bombs_left };
        if needs_total {
            for (cell, &card) in drill.cells.iter_mut().zip(&shown) {
                if *cell == Cell::Either && chances[card].fract() == 0.0 {
                    *cell = Cell::proved(chances[card] == 1.0);
                }
            }
        }
        for (card, is_bomb) in drill.excerpt().decided(&drill.cards_of(Cell::Flag).collect::<Vec<_>>()) {
            drill.cells[card] = Cell::proved(is_bomb);
        }
        drill.cells.iter().any(|cell| cell.is_provable()).then_some(drill)
    }

    /// Makes drills from the game's first few needless guesses, skipping any that does not fit in a drill.
    pub fn from_needless_guesses(game: &Game, judged: &[Judgement]) -> Vec<Self> {
        let guesses = judged.iter().filter(|judged| judged.verdict == Verdict::Needless);
        let drill = |guess: &Judgement| Self::missed_near(guess.card, game.after_moves(guess.index)?);
        guesses.take(MOST_FROM_A_GAME).filter_map(drill).collect()
    }

    /// A drill of the deduction missed near `card`. Bombs that one number proves are too easy, so are flagged first.
    fn missed_near(card: usize, mut game: Game) -> Option<Self> {
        loop {
            let hint = HintRequest::about(&game).near(card).sure_step()?;
            if (hint.advice, hint.reason) != (Advice::Bombs, Reason::OneNumber) {
                return Self::cut(&game, &hint);
            }
            hint.moves().find(|&play| game.apply(play, false).is_ok())?;
        }
    }

    pub fn cards_of(&self, kind: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&card| self.cells[card] == kind)
    }

    pub(super) fn excerpt(&self) -> PartialPosition {
        let number = |(card, cell): (usize, &Cell)| {
            if let Cell::Number(number) = cell { Some((card, *number)) } else { None }
        };
        PartialPosition {
            grid: self.grid,
            numbers: self.cells.iter().enumerate().filter_map(number).collect(),
            is_face_down: self.cells.iter().map(|cell| cell.is_face_down()).collect(),
        }
    }
}

/// A drill-sized grid around `needed`, and the board index of each of its cards. It is transposed if only that fits.
fn window_on(board: Grid, needed: &[usize]) -> Option<(Grid, Vec<usize>)> {
    let span = |place: fn((usize, usize)) -> usize, most: usize, room: usize| {
        let places = needed.iter().map(|&card| place(board.row_col(card)));
        let (first, length) = (places.clone().min()?, most.min(room));
        let spare = length.checked_sub(places.max()? + 1 - first)?;
        let first = first.saturating_sub(spare / 2).min(room - length);
        Some(first..first + length)
    };
    let spans =
        |rows, cols| span(|place| place.0, rows, board.rows()).zip(span(|place| place.1, cols, board.cols()));
    let card = |row: usize, col: usize| row * board.cols() + col;
    if let Some((rows, cols)) = spans(MOST_ROWS, MOST_COLS) {
        let cards = rows.clone().flat_map(|row| cols.clone().map(move |col| card(row, col)));
        return Some((Grid::new(rows.len(), cols.len()).ok()?, cards.collect()));
    }
    let (rows, cols) = spans(MOST_COLS, MOST_ROWS)?;
    let cards = cols.clone().flat_map(|col| rows.clone().map(move |row| card(row, col)));
    Some((Grid::new(cols.len(), rows.len()).ok()?, cards.collect()))
}

#[derive(Serialize, Deserialize)]
struct DrillJson {
    rows: Vec<String>,
    #[serde(default, rename = "bombs-left", skip_serializing_if = "Option::is_none")]
    bombs_left: Option<usize>,
}

impl From<Drill> for DrillJson {
    fn from(drill: Drill) -> Self {
        let rows =
            drill.cells.chunks(drill.grid.cols()).map(|row| row.iter().map(|cell| cell.letter()).collect());
        Self { rows: rows.collect(), bombs_left: drill.bombs_left }
    }
}

impl TryFrom<DrillJson> for Drill {
    type Error = &'static str;

    fn try_from(DrillJson { rows, bombs_left }: DrillJson) -> Result<Self, Self::Error> {
        Self::read(&rows, bombs_left).ok_or("it is not a drill")
    }
}
