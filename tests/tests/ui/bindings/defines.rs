#![allow(nonstandard_style)]

use kernel_names::layout_names;

#[layout_names(defines(
    Untyped = "S_*",
    Unquoted: i32 = S_OK,
    HalfOpen: i32 = "S_OK".."S_ERROR",
    "S_*",
))]
mod malformed {
    pub const S_OK: u32 = 0;
}

#[layout_names(constants, defines(
    Unmatched: i32 = "S_",
    Text: i32 = "S_OK"..="S_TEXT",
    Reversed: i32 = "S_ERROR"..="S_OK",
    Real: f32 = "S_*",
    Mode: i32 = "S_*",
))]
mod unmatched {
    pub const S_OK: u32 = 0;
    pub const S_ERROR: i32 = -1;
    pub const S_TEXT: &[u8; 1] = b"\0";
    pub const Mode_FAST: Mode = 0;
    pub type Mode = u32;
}

#[layout_names(defines(Unsigned: u32 = "S_*", Narrow: u8 = "COMPUTED"))]
mod too_small {
    pub const S_ERROR: i32 = -1;
    pub const S_WORSE: i32 = -2;
    pub const COMPUTED: u32 = 1 << 8;
}

fn main() {
    let _ = (malformed::named::Untyped(0), unmatched::named::Real::S_OK);
}
