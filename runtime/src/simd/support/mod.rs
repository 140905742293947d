//! What the code that `#[declare_simd]` generates calls.
//!
//! A call such as `map` makes a [`Job`] of its [`Inputs`] and an [`Output`], asks [`Host`] for the best
//! ISA, and gives the job to a function with that ISA's features. Everything here is inlined into that
//! function, and so is compiled for the ISA too.

mod closures;
mod fixed;
mod host;
mod inputs;
mod job;
mod lanes;
mod masks;
mod numbers;
mod output;
mod target;

pub use closures::{OtherFromFn, OtherReceiver, Receiver, from_fn};
pub use fixed::collect;
pub use host::Host;
pub use inputs::{Inputs, Linear, Uniform, Vector};
pub use job::{Job, Length, common_length, reduce};
pub use lanes::Whole;
pub use masks::{
    active_chunk, active_lanes, bit_mask, from_bit_mask, from_vector_mask, vector_mask,
};
pub use numbers::{Number, Unextended, check_type};
pub use output::{Max, Min, Output, Sum};
pub use target::*;

pub use crate::vfabi::{Isa, Param, Signature, Step, Type};
