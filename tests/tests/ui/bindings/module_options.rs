#![allow(nonstandard_style)]

use kernel_names::layout_names;

#[layout_names(constants, flags("*Flags", "Mode"), unlisted("MAX", "Status_*"))]
mod unmatched {
    pub type Status = u32;
    pub const Status_OK_MAX: Status = 0;
    pub enum Mode {
        A,
    }
}

#[layout_names(flags, unlisted(MAX), constants(verbatim), include)]
mod malformed {
    pub enum Mode {
        A,
    }
}

#[layout_names(flags("Twice"), include)]
mod conditional {
    #[cfg(all())]
    pub enum Twice {
        A,
    }
    #[cfg(any())]
    pub enum Twice {
        B,
    }
}

struct Status(u32);

#[layout_names(constants, flags("*"))]
impl Status {
    const OK: Self = Self(0);
}

fn main() {}
