//! Finds the condition of a call that is made for every lane, as in `select(x > 0, log(x), 0)`.
//!
//! Such a call is under no `if`, so the vectorizer gives it no mask. But its result is dropped
//! where the condition fails, so there its argument can be a harmless one.

use std::vec::Vec;

use inkwell::values::CallSiteValue;
use inkwell::values::InstructionOpcode::{FCmp, ICmp, Select};

use crate::llvm::inkwell::ir::edits;
use crate::llvm::inkwell::ir::values::Value;

/// How many instructions apart a call and its `select` may be.
const REACH: usize = 32;

/// Only the arguments at the `varying` positions are replaced, so that LLVM can still fold and hoist.
pub(super) fn spare_unwanted_lanes(
    call: CallSiteValue<'_>,
    varying: &[u32],
    harmless: f64,
) -> Option<()> {
    let call = Value::of(call);
    let after = std::iter::successors(call.instruction(), |before| before.get_next_instruction());
    let after: Vec<_> = after.take(REACH).map(Value::of).collect();
    let mut result = call;
    let select = loop {
        let is_only =
            |&user: &_| after.contains(&user) && result.users().all(|other| other == user);
        let user = result.users().next().filter(is_only)?;
        match user.opcode()? {
            Select => break user,
            _ if user.is_float_arithmetic() => result = user,
            _ => return None,
        }
    };
    let [condition, if_true, if_false] = select.operands()[..] else {
        return None;
    };
    let is_spared = |arg: &Value<'_>| {
        arg.opcode() == Some(Select)
            && arg
                .operands()
                .iter()
                .any(|arm| arm.float_constant() == Some(harmless))
    };
    if varying.is_empty() || if_true == if_false || call.operands().iter().any(is_spared) {
        return None;
    }
    // A comparison that comes after the call is copied to before it.
    let is_late = |value: &Value<'_>| after.contains(value);
    let must_copy = is_late(&condition);
    let can_copy = matches!(condition.opcode(), Some(FCmp | ICmp))
        && !condition.operands().iter().any(is_late);
    (!must_copy || can_copy).then(|| {
        edits::select_args(
            call,
            varying,
            condition,
            must_copy,
            if_true == result,
            harmless,
        )
    })
}
