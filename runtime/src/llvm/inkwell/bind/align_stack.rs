//! Aligns the stack of each function that calls wide variants.
//!
//! No vector register survives a call on x86-64, so a loop keeps its vectors on the stack. LLVM
//! aligns that to 16 bytes, where a wider vector may straddle two cache lines, or two pages.

use inkwell::values::FunctionValue;

use crate::llvm::inkwell::ir::sites;
use crate::llvm::inkwell::recognize::vector_callee::VectorCallee;
use crate::vfabi::Isa;

pub(super) fn is_needed(vector: &VectorCallee<'_>) -> bool {
    let needs = vector.needs.as_ref();
    needs.is_some_and(|(needs, _)| needs.runs(Isa::Avx))
}

pub(super) fn run(caller: FunctionValue<'_>) {
    sites::set_attribute(caller, "stackrealign", "");
}
