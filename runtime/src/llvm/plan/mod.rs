//! Takes a call and its place, and decides what is to stand there. It writes no IR.
//!
//! Start at [`Planner::plan`], which gives a [`Plan`]. `llvm::emit` turns that into IR text.
//!
//! | File | Holds |
//! |---|---|
//! | `callee` | The function that a call names |
//! | `offer` | The helpers that are stacked on a variant, until the vectorizer can call it and be right |
//! | `power` | Which calls of `pow` have a cheaper form |
//! | `call` | The plan of one call |
//! | `planner` | The choice among plans |

// Only the inkwell route sees a call's arguments.
#![cfg_attr(not(feature = "inkwell"), allow(dead_code))]

mod call;
mod callee;
mod offer;
mod planner;
mod power;

pub(super) use call::{Form, Method, Output, Place, Plan, ResultCall};
pub(super) use callee::Callee;
pub(super) use offer::{Layer, Offer};
pub(super) use planner::Planner;
#[cfg(feature = "inkwell")]
pub(super) use power::Power;
pub(super) use power::{Base, Exponent};
