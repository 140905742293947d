//! Aligns the stack of each function that calls wide variants.
//!
//! No vector register survives a call on x86-64, so a loop keeps its vectors on the stack. LLVM
//! aligns that to 16 bytes, where a wider vector may straddle two cache lines, or two pages.

use inkwell::attributes::AttributeLoc::Function;

use super::sites::Site;
use super::vector_calls::VectorCallee;
use crate::vfabi::Isa;

pub(super) fn align(site: Site<'_>, vector: &VectorCallee<'_>) {
    if vector
        .needs
        .as_ref()
        .is_some_and(|(needs, _)| needs.runs(Isa::Avx))
    {
        let realign = site
            .block
            .get_context()
            .create_string_attribute("stackrealign", "");
        site.caller.add_attribute(Function, realign);
    }
}
