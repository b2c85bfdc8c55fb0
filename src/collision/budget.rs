//! Work that may still be done. Counting it, where a clock could be read, stops a run that is too
//! heavy at the same place on every machine.

/// What each kind of work costs. A unit takes 9 to 16 ns in wasm.
pub mod cost {
    /// A query, apart from the pieces that it tests.
    pub const QUERY: usize = 20;
    /// An update of a character, apart from its queries.
    pub const UPDATE: usize = 40;
    /// A piece that a search of a tree turns up, and its quick test.
    pub const CANDIDATE: usize = 6;
    /// The exact test of a triangle, sphere or capsule. A convex solid has its own cost.
    pub const EXACT_TEST: usize = 12;
    /// What the exact test of any piece costs more, if it is a box that moves.
    pub const BOX_TEST: usize = 40;
    /// Working out where a moving shape is.
    pub const POSE: usize = 12;
    /// A polygon of the navigation mesh, in a search for a path.
    pub const PATH_POLYGON: usize = 10;
}

/// An amount of work: pieces of the level tested, queries made and characters updated.
/// An ordinary update of one character costs a few hundred units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(i64);

impl Budget {
    /// More than any run can spend.
    pub const UNLIMITED: Self = Self(i64::MAX);

    /// The most that one frame may cost in a web page: 2 to 4 s of wasm.
    pub const PAGE_FRAME: Self = Self(250_000_000);

    /// This many units.
    pub fn new(units: u64) -> Self {
        Self(units.try_into().unwrap_or(i64::MAX))
    }

    /// The units that are left.
    pub fn units(self) -> u64 {
        self.0.try_into().unwrap_or(0)
    }

    /// Whether more was spent than there was.
    #[inline]
    pub fn is_overrun(self) -> bool {
        self.0 < 0
    }

    #[inline]
    pub(crate) fn spend(&mut self, units: usize) {
        self.0 -= units as i64;
    }

    /// What is left of it after the work that took another budget from `before` to `after`.
    #[inline]
    pub(crate) fn less(self, before: Self, after: Self) -> Self {
        Self(self.0 - (before.0 - after.0))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::UNLIMITED
    }
}
