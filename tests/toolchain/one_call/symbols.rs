//! How compiled code finds the user's symbols, and the user finds the code's.

use kernel_names::declare_simd;
use kernel_names::llvm::{ErrorKind, Jit};

use crate::support::{assert_computes, compile, loop_over};

#[declare_simd]
fn softsign(x: f64) -> f64 {
    x / (1.0 + x.abs())
}

extern "C" fn triple(x: f64) -> f64 {
    3.0 * x
}

#[test]
fn a_loop_calls_the_variants_of_a_declared_function() {
    let mut jit = Jit::host().unwrap();
    jit.mappings_mut().add(&softsign::SIMD).unwrap();
    let compiled = compile(&jit, &loop_over("softsign", "")).unwrap();
    assert!(compiled.audit().is_vectorized("softsign"));
    assert_computes(&compiled, softsign);
}

#[test]
fn a_given_address_wins_over_the_symbol_in_the_process() {
    for name in ["triple", "atof"] {
        let mut jit = Jit::host().unwrap();
        // SAFETY: the module calls it with its own type.
        unsafe { jit.mappings_mut().add_address(name, triple as *const ()) }.unwrap();
        assert_computes(&compile(&jit, &loop_over(name, "")).unwrap(), |x| 3.0 * x);
    }
}

#[test]
fn a_module_reads_a_variable_and_calls_a_function_of_an_earlier_module() {
    let mut jit = Jit::host().unwrap();
    let first = "@offset = global i64 40
                 define i64 @two() { ret i64 2 }";
    let first = compile(&jit, first).unwrap();
    for name in ["offset", "two"] {
        // SAFETY: `first` outlives `second`, which declares both with these types.
        unsafe {
            jit.mappings_mut()
                .add_address(name, first.address(name).unwrap())
        }
        .unwrap();
    }
    let second = "@offset = external global i64
                  declare i64 @two()
                  define i64 @sum() {
                    %offset = load i64, ptr @offset
                    %two = call i64 @two()
                    %sum = add i64 %offset, %two
                    ret i64 %sum
                  }";
    let second = compile(&jit, second).unwrap();
    // SAFETY: that is its type.
    let sum = unsafe { second.function::<extern "C" fn() -> i64>("sum") }.unwrap();
    assert_eq!(sum(), 42);
}

#[test]
fn calls_that_only_the_code_generator_writes_are_linked() {
    let text = "define i64 @quotient(i64 %high, i64 %by) {
                  %wide = zext i64 %high to i128
                  %top = shl i128 %wide, 64
                  %divisor = zext i64 %by to i128
                  %quotient = udiv i128 %top, %divisor
                  %low = trunc i128 %quotient to i64
                  ret i64 %low
                }";
    let compiled = compile(&Jit::host().unwrap(), text).unwrap();
    // SAFETY: that is its type.
    let quotient = unsafe { compiled.function::<extern "C" fn(u64, u64) -> u64>("quotient") };
    assert_eq!(quotient.unwrap()(1, 4), 1 << 62);
}

#[test]
fn only_a_name_that_the_module_exports_has_an_address() {
    let text = "define internal void @private() { ret void }
                define hidden void @\"größe 2\"() { ret void }
                @other = alias void (), ptr @\"größe 2\"
                declare double @triple(double)
                declare ptr @malloc(i64)
                @used = global [3 x ptr] [ptr @triple, ptr @malloc, ptr @private]\n";
    let mut jit = Jit::host().unwrap();
    // SAFETY: the module declares it with this type.
    unsafe {
        jit.mappings_mut()
            .add_address("triple", triple as *const ())
    }
    .unwrap();
    let compiled = compile(&jit, &(text.to_owned() + &loop_over("exp", ""))).unwrap();
    assert_eq!(
        compiled.address("größe 2").unwrap(),
        compiled.address("other").unwrap()
    );
    for name in [
        "private",
        "absent",
        "malloc",
        "triple",
        "exp",
        "kernel_names.anchor",
        "atexit",
        "",
    ] {
        let error = compiled.address(name).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MissingSymbol);
        assert!(
            error
                .to_string()
                .contains(&format!("does not export `{name}`")),
            "{error}"
        );
    }
    assert!(compiled.address("other\0").is_err());
}
