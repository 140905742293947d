//! Takes a call and its caller's target, and decides what is to stand there. It writes no IR.
//!
//! [`Planner::callee`] says what a name stands for, and [`Planner::plan`] gives the [`Plan`] of its
//! calls. `offer` stacks helpers on a variant, until the vectorizer can call it and be right.

// Only the inkwell route sees the module, and so its names.
#![cfg_attr(not(feature = "inkwell"), allow(dead_code))]

mod call;
mod callee;
mod offer;

use alloc::collections::BTreeMap;
use alloc::string::String;

pub(super) use self::call::{Form, Plan, ResultCall};
pub(super) use self::callee::{Callee, Meaning};
pub(super) use self::offer::{Layer, Offer};
use super::{Catalog, Target};

/// Plans the calls of one module.
#[derive(Clone, Debug)]
pub(super) struct Planner<'a> {
    pub(super) catalog: &'a Catalog,
    /// The module's target. It decides what computes a function, so that all callers agree.
    pub(super) target: Target,
    /// The names that the module or the user's addresses give a meaning of their own.
    pub(super) names: BTreeMap<String, Meaning>,
    /// Whether the module reads `errno`, which only the C library's functions set.
    pub(super) reads_errno: bool,
    /// Whether a helper is compiled only once a loop calls it, so that offering it costs nothing.
    pub(super) is_lazy: bool,
}

impl<'a> Planner<'a> {
    pub(super) fn new(catalog: &'a Catalog, target: Target) -> Self {
        Self {
            catalog,
            target,
            names: BTreeMap::new(),
            reads_errno: false,
            is_lazy: false,
        }
    }
}
