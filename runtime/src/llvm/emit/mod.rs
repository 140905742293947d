//! Takes a plan from `llvm::plan`, and writes it as IR text. It decides nothing.
//!
//! Start at [`Items::emit`]. A [`Recipe`] prints the [`Items`], and the inkwell route links them in.
//!
//! | File | Writes |
//! |---|---|
//! | `call` | What stands in place of one call, and its list of variants |
//! | `offers` | The stack of helpers on one variant. `helper` says what each kind is for |
//! | `adapters`, `shim` | The bodies of those helpers |
//! | `math` | The functions of `math::fused`, from their one source |
//! | `exact` | `fmod`, `modf` and `frexp`, which have no rounding error |
//! | `totals`, `bfloat` | The helpers that add up a sum in order, and that round to `bfloat` |
//! | `items`, `body`, `ir` | Functions, instructions and types |

mod adapters;
#[cfg(feature = "inkwell")]
mod bfloat;
mod body;
mod call;
mod exact;
#[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
pub(super) mod helper;
pub(super) mod ir;
mod items;
mod math;
mod offers;
mod recipe;
mod shim;
#[cfg(feature = "inkwell")]
mod totals;

pub(super) use items::Items;
pub use recipe::{Call, Recipe};
#[cfg(feature = "inkwell")]
pub(super) use {
    call::{CALL_ATTRIBUTES, Replacement, VARIANTS},
    totals::Operation,
};
