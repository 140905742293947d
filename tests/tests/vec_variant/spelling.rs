//! The text of each part of the syntax.

use kernel_names::vfabi::ParamCardinality::{Linear, Scalar, Vector};
use kernel_names::vfabi::{ErrorKind, mangled_name_prefix};
use kernel_names::{vec_variant, vec_variant_cstr};

#[test]
fn prefixes_are_what_xla_writes() {
    assert_eq!(vec_variant!(masked, 8, [v, s]), "_ZGV_LLVM_M8vs");
    assert_eq!(vec_variant!(unmasked, 4, [l, s, v]), "_ZGV_LLVM_N4lsv");
    assert_eq!(vec_variant!(unmasked, 2, []), "_ZGV_LLVM_N2");
    let prefix = |masked, lanes, params| {
        mangled_name_prefix(masked, lanes, params).map(|name| name.to_string())
    };
    assert_eq!(
        prefix(true, 8, &[Vector, Scalar]).unwrap(),
        "_ZGV_LLVM_M8vs"
    );
    assert_eq!(
        prefix(false, 4, &[Linear, Scalar, Vector]).unwrap(),
        "_ZGV_LLVM_N4lsv"
    );
    assert_eq!(prefix(false, 0, &[]).unwrap_err().kind(), ErrorKind::Lanes);
    assert_eq!(
        prefix(false, (1 << 32) + 4, &[]).unwrap_err().kind(),
        ErrorKind::Lanes
    );
}

#[test]
fn steps_and_alignments_are_spelled_as_the_abi_says() {
    assert_eq!(
        vec_variant!(
            unmasked,
            4,
            [l(-2), l(arg = 2), u(align = 32), l(4, align = 16)],
            isa = sse
        ),
        "_ZGVbN4ln2ls2ua32l4a16"
    );
    assert_eq!(
        vec_variant!(unmasked, 4, [l(1), R(-1), L(2), U(arg = 4), u]),
        "_ZGV_LLVM_N4lRn1L2Us4u"
    );
}

#[test]
fn numbers_are_decimal_however_they_were_written() {
    assert_eq!(
        vec_variant!(masked, 0x10, [l(-0b11, align = 1_024)]),
        "_ZGV_LLVM_M16ln3a1024"
    );
    assert_eq!(vec_variant!(masked, 008usize, [l(0x1)]), "_ZGV_LLVM_M8l");
}

#[test]
fn named_arguments_come_in_any_order_and_commas_may_trail() {
    assert_eq!(
        vec_variant!(
            masked,
            scalable,
            [v, l(8,),],
            redirect = "g",
            name = "f",
            isa = rvv,
        ),
        "_ZGVrMxvl8_f(g)"
    );
}

#[test]
fn stringify_and_concat_mean_what_they_do_to_rustc() {
    macro_rules! agree {
        ($($text:tt)*) => {
            assert_eq!(
                vec_variant!(unmasked, 2, [v], isa = sse, name = $($text)*),
                concat!("_ZGVbN2v_", $($text)*)
            );
        };
    }
    agree!(stringify!(sin));
    agree!(stringify!(r#fn));
    agree!(::core::concat!(
        "f",
        0x10,
        '_',
        -3,
        1_0.5f32,
        true,
        concat!(stringify!(x), "é",)
    ));
}

#[test]
fn vec_variant_cstr_writes_the_name_as_a_c_string() {
    const LANES: usize = 12;
    assert_eq!(vec_variant_cstr!(masked, 8, [v, s]), c"_ZGV_LLVM_M8vs");
    assert_eq!(
        vec_variant_cstr!(masked, LANES, [v], isa = avx, name = "é"),
        c"_ZGVcM12v_é"
    );
}
