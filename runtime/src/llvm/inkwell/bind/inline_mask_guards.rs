//! Moves a guard's work into the loop that calls it.
//!
//! LLVM inlines nothing after it has vectorized, and packing a mask for a call and unpacking it
//! again costs a fifth of a quick function's time. So `guard(x, mask)` becomes:
//!
//! ```text
//! (if any(mask) { unmasked } else { guard })(select(mask, x, harmless), no lanes)
//! ```
//!
//! The unmasked function ignores the last argument, and the guard returns at once. The call is
//! changed in place, since the user may hold a handle to it.

use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::InstructionOpcode::Call;

use crate::library::libm::Function;
use crate::llvm::helper::{FUNCTION_TAG, UNMASKED_TAG};
use crate::llvm::inkwell::ir::edits;
use crate::llvm::inkwell::ir::sites::{self, attribute};
use crate::llvm::inkwell::ir::values::Value;

pub(super) fn run(module: &Module<'_>) {
    for guard in module
        .get_functions()
        .filter(|&function| sites::is_helper(function))
    {
        let unmasked = attribute(guard, UNMASKED_TAG).and_then(|name| module.get_function(&name));
        let function = attribute(guard, FUNCTION_TAG).and_then(|name| Function::named(&name));
        let Some((unmasked, function)) = unmasked.zip(function) else {
            continue;
        };
        // Each change removes a use.
        for call in Vec::from_iter(Value::of(guard).users()) {
            match call.operands()[..] {
                [.., mask, callee]
                    if call.opcode() == Some(Call)
                        && callee == Value::of(guard)
                        && !mask.is_constant() =>
                {
                    edits::call_unmasked(call, mask, unmasked, function.harmless_argument());
                }
                _ => {}
            }
        }
    }
}
