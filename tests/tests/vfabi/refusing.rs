//! Each refusal has its cause and its byte.

use kernel_names::vfabi::ErrorKind::*;
use kernel_names::vfabi::Variant;

#[test]
fn each_malformed_name_is_refused_with_its_cause_and_byte() {
    for (text, kind, position) in [
        ("", NotAVariant, 0),
        ("sin", NotAVariant, 0),
        ("__ZGVnN2v_sin", MachOUnderscore, 0),
        ("__ZGVZ1fvE1x", GuardVariable, 0),
        ("_ZGVZN4v_ns1fEvE1x", GuardVariable, 4),
        ("_ZGV1x", GuardVariable, 4),
        ("_ZGVyN4v_f", UnknownIsa, 4),
        ("_ZGVZN16v_f", UnknownIsa, 4),
        ("_ZGV", UnknownIsa, 4),
        ("_ZGVb4v_f", Mask, 5),
        ("_ZGVbN0v_f", Lanes, 6),
        ("_ZGVbN4294967296v_f", Lanes, 6),
        ("_ZGVbN99999999999999999999999v_f", Lanes, 6),
        ("_ZGVdNxv_f", NotScalable, 6),
        ("_ZGVbN4vé_f", UnknownParam, 8),
        ("_ZGV_LLVM_M8vs_f(g)", XlaScalar, 13),
        ("_ZGV_LLVM_M8ls_f(g)", XlaScalar, 13),
        ("_ZGVbN4s2vu_f", Clang14Step, 7),
        ("_ZGVbN4l9223372036854775808_f", Step, 8),
        ("_ZGVbN4ln-1_f", Step, 8),
        ("_ZGVbN4l-_f", Step, 8),
        ("_ZGVbN4ls0_f", StepPosition, 9),
        ("_ZGVbN4vls0_f", StepPosition, 10),
        ("_ZGVbN4uls2_f", StepPosition, 10),
        ("_ZGVbN4uls-1_f", StepPosition, 10),
        ("_ZGVbN4va_f", Alignment, 9),
        ("_ZGVbN4va0_f", Alignment, 9),
        ("_ZGVbN4v", MissingName, 8),
        ("_ZGVbN4v_(g)", MissingName, 9),
        ("_ZGVbN2v_sin@@GLIBC_2.22", SymbolVersion, 12),
        ("_ZGVbN4v_f,g", Character(','), 10),
        ("_ZGVbN4v_f\r", Character('\r'), 10),
        ("_ZGVbN4v_f(g h)", Character(' '), 12),
        ("_ZGVbN4v_f()", Redirect, 11),
        ("_ZGVbN4v_f(g", Redirect, 12),
        ("_ZGVbN4v_f(g)x", Redirect, 12),
        ("_ZGV_LLVM_N4v_f", MissingRedirect, 15),
    ] {
        let error = Variant::parse(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.position()),
            (kind, Some(position)),
            "{text}"
        );
    }
}

#[test]
fn real_guard_variables_are_refused_as_guard_variables() {
    for name in include_str!("../../data/guard-variables.txt").lines() {
        let error = Variant::parse(name).unwrap_err();
        assert!(
            error.to_string().contains("C++ guard variable"),
            "{name}: {error}"
        );
    }
}

#[test]
fn the_error_for_xlas_s_says_to_write_u() {
    assert_eq!(
        Variant::parse("_ZGV_LLVM_M8vs_f(g)")
            .unwrap_err()
            .to_string(),
        "at byte 13: XLA's `s` stands only in a bare `_LLVM_` prefix, and unaligned: write `u`"
    );
}

#[test]
fn exactly_the_delimiters_are_refused_wherever_they_stand_in_a_name() {
    for letter in (0..=0x17f).filter_map(char::from_u32) {
        let refused = letter.is_ascii_control() || " ,()[]@".contains(letter);
        for before in 1..20 {
            for after in [0, 1, 7, 8, 9] {
                let text = format!(
                    "_ZGVbN4v_{}{letter}{}",
                    "é".repeat(before % 2) + &"a".repeat(before),
                    "z".repeat(after)
                );
                assert_eq!(Variant::parse(&text).is_err(), refused, "{text:?}");
            }
        }
    }
}

#[test]
fn intels_isa_letter_is_no_guard_variable() {
    for name in ["_ZGVZN16v_Exp", "_ZGVZM8vv_Eval2E", "_ZGVZN4vl8u_EXP2_E"] {
        let kind = Variant::parse(name).unwrap_err().kind();
        assert_eq!(kind, UnknownIsa, "{name}");
    }
}
