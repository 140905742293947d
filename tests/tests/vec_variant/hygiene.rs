//! The expansion depends on no name in the user's scope, and raises no lint there.

#![forbid(warnings, unused, nonstandard_style)]
#![no_implicit_prelude]

use ::kernel_names::vfabi::Isa;

#[test]
fn constants_may_be_named_like_the_macros_words() {
    const AVX2: Isa = Isa::Sse;
    static SVE: Isa = Isa::Avx;
    const MASKED: bool = false;
    ::core::assert_eq!(
        ::kernel_names::vec_variant!(MASKED, 2, [v], isa = AVX2),
        "_ZGVbN2v"
    );
    ::core::assert_eq!(
        ::kernel_names::vec_variant!(masked, 2, [v], isa = SVE),
        "_ZGVcM2v"
    );
}

#[test]
fn an_imported_variant_of_isa_is_a_constant() {
    use Isa::Avx512;
    ::core::assert_eq!(
        ::kernel_names::vec_variant!(masked, 8, [v], isa = Avx512),
        "_ZGVeM8v"
    );
}

#[test]
fn every_kind_of_constant_expands_without_the_prelude() {
    const ONE: u8 = 1;
    const NAME: &str = "f";
    let name = ::kernel_names::vec_variant!(
        !false,
        2 + 2,
        [l(-(ONE as i8)), u(align = ONE), l(arg = ONE)],
        name = NAME,
        redirect = "_ZGVdM4vvv_g"
    );
    ::core::assert_eq!(name, "_ZGV_LLVM_M4ln1ua1ls1_f(_ZGVdM4vvv_g)");
}
