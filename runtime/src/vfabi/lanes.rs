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

/// RISC-V's LMUL: how many registers one vector spans. Displays as a number or a fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lmul {
    /// `e`: an eighth of a register.
    Eighth,
    /// `q`: a quarter of a register.
    Quarter,
    /// `h`: half a register.
    Half,
    /// `1`: one register.
    One,
    /// `2`: two registers.
    Two,
    /// `4`: four registers.
    Four,
    /// `8`: eight registers.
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
