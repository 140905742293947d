//! Takes a plan from `llvm::plan`, and writes it as IR text. It decides nothing.
//!
//! Start at [`Items::emit`]. The text route prints the [`Items`], and the inkwell route links them
//! in. `llvm::helper` says what each kind of helper function is for.
//!
//! | File | Writes |
//! |---|---|
//! | `call` | What stands in place of one call, and its list of variants |
//! | `entries` | The entry and result helpers, which work on the program's own types |
//! | `power` | The arithmetic for `pow` with a constant |
//! | `totals` | The helpers that add up a sum in order |
//! | `offers` | The stack of helpers on one variant |
//! | `adapters`, `repairs`, `shim` | The bodies of those helpers |
//! | `items`, `body`, `ir` | Functions, instructions and types |

mod adapters;
mod body;
mod call;
mod entries;
pub(super) mod ir;
mod items;
#[allow(dead_code, reason = "nothing calls it yet")]
pub(crate) mod math;
mod offers;
mod power;
mod repairs;
mod shim;
#[cfg(feature = "inkwell")]
mod totals;

pub(super) use call::Replacement;
#[cfg(feature = "inkwell")]
pub(super) use call::{CALL_ATTRIBUTES, VARIANTS};
pub(super) use items::Items;
