//! Arguments that are constants, as in a JIT's table of functions.

use std::ffi::CStr;

use kernel_names::vfabi::Isa;
use kernel_names::{vec_variant, vec_variant_cstr};

struct Function {
    name: &'static str,
    isa: Isa,
    masked: bool,
}

const TABLE: [Function; 2] = [
    Function {
        name: "sin",
        isa: Isa::Avx2,
        masked: false,
    },
    Function {
        name: "é",
        isa: Isa::Sve,
        masked: true,
    },
];

#[test]
fn every_argument_may_come_from_a_table() {
    const SIN: &str = vec_variant!(
        TABLE[0].masked,
        4,
        [v],
        isa = TABLE[0].isa,
        name = TABLE[0].name
    );
    const OTHER: &CStr = vec_variant_cstr!(
        TABLE[1].masked,
        scalable,
        [v],
        isa = TABLE[1].isa,
        name = TABLE[1].name
    );
    assert_eq!((SIN, OTHER), ("_ZGVdN4v_sin", c"_ZGVsMxv_é"));
}

#[test]
fn steps_and_alignments_may_be_any_integer() {
    const BACK: i8 = -2;
    const ONE: u64 = 1;
    assert_eq!(
        vec_variant!(
            masked,
            2,
            [
                l(size_of::<Result<f64, f64>>()),
                u(align = align_of::<u32>()),
                R(BACK),
                l(ONE),
                l(arg = ONE)
            ]
        ),
        "_ZGV_LLVM_M2l16ua4Rn2lls1"
    );
}

#[test]
fn a_redirect_may_be_another_call_with_generic_lanes() {
    const fn mapping<const LANES: usize, const MASKED: bool>() -> &'static str {
        vec_variant!(
            MASKED,
            LANES,
            [v],
            name = "sin",
            redirect = vec_variant!(MASKED, LANES, [v], isa = avx2, name = "sin")
        )
    }
    assert_eq!(mapping::<4, false>(), "_ZGV_LLVM_N4v_sin(_ZGVdN4v_sin)");
    assert_eq!(mapping::<16, true>(), "_ZGV_LLVM_M16v_sin(_ZGVdM16v_sin)");
}

#[test]
fn a_name_with_every_constant_at_its_longest_fits() {
    const LONG: &str = match std::str::from_utf8(&[b'x'; 512]) {
        Ok(text) => text,
        Err(_) => panic!(),
    };
    assert_eq!(
        vec_variant!(
            !false,
            u32::MAX as usize,
            [l(-i32::MAX, align = 1_u64 << 63)],
            isa = Isa::Llvm,
            name = LONG,
            redirect = LONG
        ),
        format!("_ZGV_LLVM_M4294967295ln2147483647a9223372036854775808_{LONG}({LONG})")
    );
}

#[test]
fn a_macro_that_only_the_compiler_can_expand_is_a_constant() {
    assert_eq!(
        vec_variant!(
            unmasked,
            2,
            [v],
            isa = sse,
            name = concat!("f_", env!("CARGO_CRATE_NAME"))
        ),
        "_ZGVbN2v_f_vec_variant"
    );
}

#[test]
fn a_fragment_keeps_its_precedence_in_a_step() {
    macro_rules! doubled {
        ($step:expr, $isa:expr) => {
            vec_variant!(masked, 2, [l($step * 2)], isa = $isa)
        };
    }
    assert_eq!(doubled!(3 + 5, Isa::Sse), "_ZGVbM2l16");
}
