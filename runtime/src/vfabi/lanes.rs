//! How many lanes a variant has.

use core::fmt;

/// How many scalar calls one vector call stands for. Displays as the number, or `scalable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lanes {
    /// A fixed number of lanes.
    Fixed(u32),
    /// `x`: as many as the CPU's registers hold.
    Scalable,
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(lanes) => lanes.fmt(f),
            Self::Scalable => f.pad("scalable"),
        }
    }
}
