//! The plan of one call.

use alloc::string::String;
use alloc::vec::Vec;

use super::callee::Callee;
use super::offer::Offer;
use super::power::{Base, Exponent};
use crate::llvm::catalog::Family;
use crate::llvm::{Target, VectorFunction};
use crate::vfabi::{Abi, Width};

/// Where a call stands.
#[derive(Clone, Copy)]
pub(in crate::llvm) struct Place<'a> {
    /// The target of the function that holds the call.
    pub(in crate::llvm) caller: &'a Target,
    /// Whether the call may come to be under an `if` in a loop.
    pub(in crate::llvm) may_be_conditional: bool,
}

/// What is to stand in place of a call.
pub(in crate::llvm) struct Plan<'a> {
    pub(in crate::llvm) callee: &'a Callee<'a>,
    pub(in crate::llvm) caller: &'a Target,
    pub(in crate::llvm) method: Method<'a>,
}

/// How a call's results are computed.
pub(in crate::llvm) enum Method<'a> {
    /// By LLVM's intrinsic of this name, which LLVM can fold, hoist and make an instruction of.
    Intrinsic(String),
    /// By one pure call for each result.
    Calls {
        calls: Vec<ResultCall<'a>>,
        /// LLVM must not recognize these functions, or it would rewrite the calls.
        hidden_builtins: Vec<&'a str>,
    },
    /// `pow` with a constant exponent, by arithmetic.
    Arithmetic {
        exponent: Exponent,
        /// This variant is declared and never called. The audit tells by it that a call was there.
        witness: &'a VectorFunction,
    },
    /// `pow` with a constant base, by a call of `exp2` or `exp10`.
    Exponential { base: Base, call: ResultCall<'a> },
}

/// A pure call that gives one result of a function.
pub(in crate::llvm) struct ResultCall<'a> {
    pub(in crate::llvm) output: Output<'a>,
    pub(in crate::llvm) form: Form<'a>,
    /// Best first. With none, the call goes lane by lane.
    pub(in crate::llvm) offers: Vec<Offer<'a>>,
}

/// One result of one function.
#[derive(Clone)]
pub(in crate::llvm) struct Output<'a> {
    pub(in crate::llvm) family: &'a Family,
    pub(in crate::llvm) index: usize,
    /// The scalar function as helpers call it: by its name, or by its intrinsic's.
    pub(in crate::llvm) scalar: String,
    /// The function that the program called, for the audit.
    pub(in crate::llvm) asked: &'a str,
    pub(in crate::llvm) abi: Abi,
}

/// What a [`ResultCall`] calls until the vectorizer replaces it.
pub(in crate::llvm) enum Form<'a> {
    /// The scalar function itself.
    Direct,
    /// A helper that calls the scalar function, and that LLVM knows nothing about.
    Opaque,
    /// A library's own scalar function, by its symbol. It gives the same bits as its variants.
    OwnScalar(String),
    /// One lane of this offer, so that one input gives one result everywhere.
    OneLane(Offer<'a>),
    /// The offers themselves, since the program's call is on whole vectors of this width.
    Whole(Width),
    /// As `OneLane`, for each of a whole vector's lanes, since the caller cannot run the offer.
    EachLane(Offer<'a>, u32),
}
