//! How many lanes a variant has.

use core::fmt;

/// How many scalar calls one vector call stands for. Displays as the number, or `scalable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lanes {
    /// This many.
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

/// How many registers a RISC-V vector spans. Displays as a number or a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lmul {
    /// `e`
    Eighth,
    /// `q`
    Quarter,
    /// `h`
    Half,
    /// `1`
    One,
    /// `2`
    Two,
    /// `4`
    Four,
    /// `8`
    Eight,
}

impl fmt::Display for Lmul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Eighth => "1/8",
            Self::Quarter => "1/4",
            Self::Half => "1/2",
            Self::One => "1",
            Self::Two => "2",
            Self::Four => "4",
            Self::Eight => "8",
        })
    }
}
