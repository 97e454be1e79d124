//! Reads a binary file from front to back. Every number is big-endian, and every error has its offset.

use mines::{Grid, Layout, SetupError};

use super::{Cause, FormatError};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub fn rest(self) -> &'a [u8] {
        self.rest
    }

    pub fn fault(self, cause: impl Into<Cause>) -> FormatError {
        cause.into().at_offset(self.offset)
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], FormatError> {
        let end = self.offset + self.rest.len();
        let (taken, rest) = self.rest.split_at_checked(count).ok_or(Cause::CutShort.at_offset(end))?;
        (self.rest, self.offset) = (rest, self.offset + count);
        Ok(taken)
    }

    /// Takes the next `count` bytes as a cursor of their own, which keeps their offsets in the file.
    pub fn section(&mut self, count: usize) -> Result<Self, FormatError> {
        Ok(Self { offset: self.offset, rest: self.take(count)? })
    }

    pub fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT], FormatError> {
        let taken = self.take(COUNT)?;
        Ok(std::array::from_fn(|index| taken[index]))
    }

    pub fn u8(&mut self) -> Result<u8, FormatError> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, FormatError> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, FormatError> {
        self.array().map(i16::from_be_bytes)
    }

    pub fn u24(&mut self) -> Result<u32, FormatError> {
        self.array().map(|[high, middle, low]| u32::from_be_bytes([0, high, middle, low]))
    }

    pub fn u32(&mut self) -> Result<u32, FormatError> {
        self.array().map(u32::from_be_bytes)
    }

    /// Takes the bytes before the next `end`, and skips `end` itself.
    pub fn until(&mut self, end: &[u8]) -> Result<&'a [u8], FormatError> {
        let count = self.rest.windows(end.len()).position(|window| window == end);
        let taken = self.take(count.unwrap_or(self.rest.len()))?;
        self.take(end.len()).map(|_| taken)
    }

    /// Takes a NUL-terminated string.
    pub fn text(&mut self) -> Result<&'a [u8], FormatError> {
        self.until(&[0])
    }

    /// Checks the board's size. Call it just after reading the two size bytes, so that an error points at them.
    pub fn grid(self, rows: impl TryInto<u8>, cols: impl TryInto<u8>) -> Result<Grid, FormatError> {
        Grid::new(rows, cols).map_err(|error| Cause::Setup(error).at_offset(self.offset.saturating_sub(2)))
    }

    /// Reads two bytes for each bomb. `row_and_col` decodes each pair.
    pub fn bombs(
        &mut self,
        grid: Grid,
        count: u16,
        row_and_col: fn([u8; 2]) -> (u8, u8),
    ) -> Result<Layout, FormatError> {
        let (start, mut is_bomb) = (*self, vec![false; grid.cards()]);
        for _ in 0..count {
            let (before, (row, col)) = (*self, row_and_col(self.array()?));
            let card = grid.index(row, col).ok_or_else(|| before.fault(Cause::BombOffBoard))?;
            if std::mem::replace(&mut is_bomb[card], true) {
                return Err(before.fault(Cause::BombTwice));
            }
        }
        let bombs = (0..grid.cards()).filter(|&card| is_bomb[card]);
        Layout::new(grid.rows(), grid.cols(), bombs).map_err(|error: SetupError| start.fault(error))
    }
}
