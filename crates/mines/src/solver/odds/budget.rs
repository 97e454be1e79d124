//! The limits on work and memory for counting one position. A region that exceeds them is estimated instead.

pub const WORK_LIMIT: usize = 10_000_000;
/// A growing vector can briefly take three times its contents, and the solver promises to stay within 40 MB.
const MEMORY_LIMIT: usize = 12 << 20;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// Counting steps.
    pub work: usize,
    pub bytes: usize,
}

impl Budget {
    pub const FULL: Self = Self { work: WORK_LIMIT, bytes: MEMORY_LIMIT };
}
