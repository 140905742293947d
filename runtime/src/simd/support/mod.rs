//! What `#[declare_simd]` expands to.

mod host;
mod inputs;
mod job;
mod length;
mod masks;
mod numbers;
mod target;

pub use host::Host;
pub use inputs::{Inputs, Linear, Uniform, Vector};
pub use job::{Job, collect, common_length};
pub use length::Length;
pub use masks::{
    active_chunk, active_lanes, bit_mask, from_bit_mask, from_vector_mask, vector_mask,
};
pub use numbers::{Number, Unextended, check_type};
pub use target::*;

use super::Declared;
pub use crate::vfabi::{Isa, Param, Signature, Step, Type};

/// The address of a function, or of data that never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Address(pub *const ());

// SAFETY: any thread may run the code, or read the data.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

/// What the compiler knows of a declared function.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The scalar function's symbol.
    pub name: &'static str,
    /// Its type.
    pub signature: Signature<'static>,
    /// What the clauses make of each parameter.
    pub params: &'static [Param<'static>],
    /// With its pragma.
    pub c_declaration: &'static str,
    /// The scalar function, in C's convention.
    pub scalar: Address,
    /// The function that a `BlockEntry` describes.
    pub block: Address,
    /// Whether a library has the variants.
    pub is_imported: bool,
    /// Each variant for this target, by its name.
    pub variants: &'static [(&'static str, Address)],
}

/// The value of `SIMD`.
///
/// # Safety
///
/// Each address is that of a function which is what the names and the signature say.
pub const unsafe fn declared(facts: Facts) -> Declared {
    Declared(facts)
}
