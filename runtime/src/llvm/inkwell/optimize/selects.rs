//! Finds the condition of a call that is made for every lane, as in `select(x > 0, log(x), 0)`.
//!
//! Such a call is under no `if`, so the vectorizer gives it no mask, and a library takes a slow path
//! for its lanes outside the domain. But its result is dropped where the condition fails, so there
//! its argument can be a harmless one.

use std::vec::Vec;

use inkwell::values::InstructionOpcode::{FCmp, ICmp, Select};

use crate::library::libm::Function;
use crate::llvm::emit::helper::Helper;
use crate::llvm::inkwell::ir::edits::{self, Before};
use crate::llvm::inkwell::ir::loops::Loop;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;

/// How many instructions apart a call and its `select` may be.
const REACH: usize = 32;

pub(super) fn spare_unwanted_lanes<'ctx>(site: Site<'ctx>, within: &Loop<'ctx>) -> Option<()> {
    let name = sites::name(site.callee);
    let function = Function::named(Helper::Resize.function_in(&name)?)?;
    let (call, before) = (
        Value::of(site.call),
        Before(Value::of(site.call).instruction()?),
    );
    let after = std::iter::successors(Some(before.0), |before| before.get_next_instruction());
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
    let [mut condition, if_true, if_false] = select.operands()[..] else {
        return None;
    };
    // A comparison that comes after the call is copied to before it.
    if after.contains(&condition) {
        let is_late = |value: &Value<'_>| after.contains(value);
        let is_comparison = matches!(condition.opcode(), Some(FCmp | ICmp));
        (is_comparison && !condition.operands().iter().any(is_late)).then_some(())?;
        condition = before.copy(condition.instruction()?);
    }
    for (index, arg) in call.operands().into_iter().enumerate() {
        if within.holds(arg) && if_true != if_false {
            let harmless = arg.float_like(function.harmless_argument());
            let arms = match if_true == result {
                true => [arg, harmless],
                false => [harmless, arg],
            };
            edits::set_operand(call, index, before.select(condition, arms));
        }
    }
    Some(())
}
