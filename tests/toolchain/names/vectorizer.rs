//! `opt` takes IR that carries the macro's names.

use kernel_names::vec_variant;
use kernel_names_tests::tools::opt;

/// A loop over `f(x[i], second)`, where `f` has the variant `name`, implemented by `wide`.
fn optimized(name: &str, second: &str, wide_params: &str) -> Result<String, String> {
    opt(&format!(
        r#"
        target triple = "x86_64-unknown-linux-gnu"
        @llvm.compiler.used = appending global [1 x ptr] [ptr @wide], section "llvm.metadata"
        declare double @f(double, i64) memory(none) nounwind willreturn
        declare <4 x double> @wide({wide_params})
        define void @kernel(ptr %data, i64 %n) "target-features"="+avx2" {{
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %loop ]
          %thrice = mul i64 %i, -3
          %at = getelementptr double, ptr %data, i64 %i
          %x = load double, ptr %at
          %y = call double @f(double %x, i64 {second}) "vector-function-abi-variant"="{name}"
          store double %y, ptr %at
          %next = add i64 %i, 1
          %done = icmp eq i64 %next, %n
          br i1 %done, label %exit, label %loop
        exit:
          ret void
        }}"#
    ))
}

fn is_vectorized(name: &str, second: &str, wide_params: &str) -> bool {
    optimized(name, second, wide_params)
        .unwrap()
        .contains("call <4 x double> @wide(")
}

macro_rules! wide {
    ($mask:ident, $params:tt) => {
        vec_variant!($mask, 4, $params, name = "f", redirect = "wide")
    };
}

#[test]
fn llvm_vectorizes_a_loop_with_the_variant_that_the_macro_names() {
    assert!(is_vectorized(
        wide!(unmasked, [v, v]),
        "%i",
        "<4 x double>, <4 x i64>"
    ));
    assert!(is_vectorized(
        wide!(unmasked, [v, u]),
        "%n",
        "<4 x double>, i64"
    ));
    assert!(is_vectorized(
        wide!(unmasked, [v, l]),
        "%i",
        "<4 x double>, i64"
    ));
    assert!(is_vectorized(
        wide!(unmasked, [v, l(-3)]),
        "%thrice",
        "<4 x double>, i64"
    ));
    assert!(is_vectorized(
        wide!(masked, [v, u]),
        "%n",
        "<4 x double>, i64, <4 x i1>"
    ));
}

#[test]
fn llvm_holds_the_arguments_to_the_kinds_and_steps() {
    assert!(!is_vectorized(
        wide!(unmasked, [v, u]),
        "%i",
        "<4 x double>, i64"
    ));
    assert!(!is_vectorized(
        wide!(unmasked, [v, l(3)]),
        "%thrice",
        "<4 x double>, i64"
    ));
}

#[test]
fn the_verifier_rejects_xlas_s_in_a_full_name() {
    let name = concat!(vec_variant!(masked, 4, [v, s]), "_f(wide)");
    let complaint = optimized(name, "%n", "<4 x double>, i64, <4 x i1>").unwrap_err();
    assert!(
        complaint.contains("invalid name for a VFABI variant: _ZGV_LLVM_M4vs_f(wide)"),
        "{complaint}"
    );
}
