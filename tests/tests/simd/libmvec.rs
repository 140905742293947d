//! glibc's variants, imported and chosen at run time.

use std::arch::x86_64::__m128d;
use std::mem::transmute;
use std::process::Command;

use kernel_names::declare_simd;
use kernel_names::library::{Accuracy, ErrorKind, Library};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::process::run;

use crate::{LENGTHS, values};

/// `exp` and `powf`, with the variants of some ISAs only.
macro_rules! import {
    ($($module:ident: $($isa:ident)*;)*) => {$(
        pub(crate) mod $module {
            #[kernel_names::declare_simd(notinbranch, isa($($isa),*))]
            #[link(name = "mvec")]
            unsafe extern "C" {
                pub(crate) safe fn exp(x: f64) -> f64;
                pub(crate) safe fn powf(x: f32, y: f32) -> f32;
            }
        }
    )*};
}
import!(sse: sse; avx: avx; avx2: avx2; avx512: avx512; all: sse avx avx2 avx512;);

fn doubles(count: usize) -> Vec<f64> {
    values(count).into_iter().map(f64::from).collect()
}

/// Checks that results are close to the scalar function's, and the same wherever an input stands.
fn check(exp: impl Fn(&[f64], &mut [f64]), powf: impl Fn(&[f32], &[f32], &mut [f32])) {
    for length in LENGTHS {
        let (x, mut y) = (doubles(length), vec![0.0; length]);
        exp(&x, &mut y);
        for (&x, &y) in x.iter().zip(&y) {
            let mut alone = [0.0];
            exp(&[x], &mut alone);
            assert_eq!(y, alone[0]);
            assert!(
                y.to_bits().abs_diff(x.exp().to_bits()) <= 4,
                "exp({x}) = {y}"
            );
        }

        let powers = values(length);
        let bases: Vec<f32> = powers.iter().rev().map(|x| x.abs()).collect();
        let mut y = vec![0.0; length];
        powf(&bases, &powers, &mut y);
        for ((base, &power), y) in bases.iter().zip(&powers).zip(y) {
            assert!(y.to_bits().abs_diff(base.powf(power).to_bits()) <= 4);
        }
    }
}

#[test]
fn imports_are_right_on_every_isa() {
    let isas = [Isa::Sse, Isa::Avx, Isa::Avx2, Isa::Avx512];
    let (run, lack): (Vec<Isa>, Vec<Isa>) =
        isas.iter().partition(|&&isa| CpuFeatures::host().runs(isa));
    println!("{run:?} run their variants, and {lack:?} the scalar function");
    check(sse::exp::map, sse::powf::map);
    check(avx::exp::map, avx::powf::map);
    check(avx2::exp::map, avx2::powf::map);
    check(avx512::exp::map, avx512::powf::map);
    check(all::exp::map, all::powf::map);
}

#[test]
fn a_function_chosen_by_name_is_the_imported_one() {
    let libmvec = Library::libmvec().unwrap();
    let (exp, powf) = (
        libmvec.unary("exp").unwrap(),
        libmvec.binary("powf").unwrap(),
    );
    check(|x, y| exp.map(x, y), |x, y, z| powf.map(x, y, z));

    let x: [f64; 1001] = doubles(1001).try_into().unwrap();
    assert_eq!(exp.lanes(x), all::exp::lanes(x));
    // Otherwise both could be the scalar function.
    assert_ne!(exp.lanes(x), x.map(f64::exp));
    assert_eq!(powf.lanes([2.0, 3.0], [3.0, 2.0]), [8.0, 9.0]);
}

#[test]
fn a_function_of_arrays_calls_imported_variants() {
    #[declare_simd]
    fn sigmoid<const N: usize>(x: [f64; N]) -> [f64; N] {
        all::exp::lanes(x.map(|x| -x)).map(|e| 1.0 / (1.0 + e))
    }
    let mut x = doubles(37);
    let expected: Vec<f64> = x.iter().map(|&x| sigmoid([x])[0]).collect();
    assert!((expected[0] - 1.0 / (1.0 + (-x[0]).exp())).abs() < 1e-15);
    sigmoid::map_in_place(&mut x);
    assert_eq!(x, expected);
}

#[test]
fn a_wrong_name_or_type_is_an_error() {
    use ErrorKind::{NoVariant, UnknownFunction, WrongType};
    let libmvec = Library::libmvec().unwrap();
    let unary = |name| libmvec.unary::<f64>(name).unwrap_err();
    let cases = [
        (
            unary("expf"),
            WrongType,
            r#""expf" is for `f32`: use that type, or the name "exp""#,
        ),
        (
            unary("powf"),
            WrongType,
            "takes two values: use `binary::<f32>`",
        ),
        (
            libmvec.binary::<f64>("exp").unwrap_err(),
            WrongType,
            "use `unary::<f64>`",
        ),
        (unary("sincos"), UnknownFunction, r#""sin" and "cos""#),
        (unary("Exp"), UnknownFunction, r#""Exp" is not a function"#),
        (
            unary("exp\0"),
            UnknownFunction,
            r#""exp\0" is not a function"#,
        ),
        (
            unary("tgamma"),
            NoVariant,
            r#"libmvec has no variant of "tgamma""#,
        ),
        (
            libmvec.without(&["exp"]).unary::<f64>("exp").unwrap_err(),
            NoVariant,
            "left out",
        ),
        (
            libmvec.without(&["tann"]).unary::<f64>("exp").unwrap_err(),
            UnknownFunction,
            "tann",
        ),
    ];
    for (error, kind, text) in cases {
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(text), "{error}");
    }
}

#[test]
#[should_panic = "`x` has 2 elements, and `y` 1"]
fn slices_of_unequal_length_panic() {
    let pow = Library::libmvec().unwrap().binary::<f64>("pow").unwrap();
    pow.map(&[1.0, 2.0], &[1.0], &mut [0.0; 2]);
}

#[test]
fn entries_outlive_the_library() {
    let exp = || Library::libmvec().unwrap().unary::<f64>("exp").unwrap();
    let (variant, block) = (exp().best_variant(128).unwrap(), exp().block());
    assert_eq!(variant.name(), "_ZGVbN2v_exp");
    assert_eq!(block.signature().to_string(), "void (ptr, ptr, ptr, i64)");
    assert_eq!(
        block,
        exp().block(),
        "asking again allocates no new context"
    );

    #[allow(improper_ctypes_definitions)]
    type Variant = extern "C" fn(__m128d) -> __m128d;
    type Block = unsafe extern "C" fn(*const (), *const f64, *mut f64, usize);
    let (x, mut y) = ([0.5, 2.0], [0.0; 2]);
    // SAFETY: the entries say that these are their types.
    let pair: [f64; 2] = unsafe {
        transmute::<*const (), Block>(block.address())(
            block.context(),
            x.as_ptr(),
            y.as_mut_ptr(),
            2,
        );
        let variant = transmute::<*const (), Variant>(variant.address());
        transmute(variant(transmute::<[f64; 2], __m128d>(x)))
    };
    assert_eq!((pair, y), (sse::exp::lanes(x), all::exp::lanes(x)));
}

/// In a second process, whose loader finds a broken file first.
#[test]
fn a_sleef_that_cannot_be_loaded_says_what_to_install() {
    const IS_SECOND: &str = "KERNEL_NAMES_BROKEN_SLEEF";
    if std::env::var_os(IS_SECOND).is_some() {
        let error = Library::sleef(Accuracy::High).unwrap_err();
        return println!("{:?}: {error}", error.kind());
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("libsleef.so.3"), "").unwrap();
    let mut second = Command::new(std::env::current_exe().unwrap());
    second.args(["a_sleef_that_cannot_be_loaded", "--nocapture"]);
    let said = run(second
        .env(IS_SECOND, "")
        .env("LD_LIBRARY_PATH", folder.path()));
    assert!(
        said.contains("Load: cannot load \"libsleef.so.3\"")
            && said.contains("install SLEEF: `libsleef3`"),
        "{said}"
    );
}

/// A stand-in with the file name of SLEEF 4, which has no functions for SSE2.
#[test]
fn sleef_4_is_loaded_and_its_known_faults_are_avoided() {
    const IS_SECOND: &str = "KERNEL_NAMES_SLEEF_4";
    if std::env::var_os(IS_SECOND).is_some() {
        let sleef = Library::sleef(Accuracy::High).unwrap();
        let of_one = |name| {
            let mut values = [1.0; 9];
            sleef.unary::<f64>(name).unwrap().map_in_place(&mut values);
            values[8]
        };
        return println!("log {}, exp {:.3}", of_one("log"), of_one("exp"));
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("libsleef.so.3"), "").unwrap();
    let source = "typedef double v __attribute__((vector_size(32)));
        v Sleef_logd4_u10avx2(v x) { return x * 7; }
        v Sleef_expd4_u10avx2(v x) { return x * 7; }";
    std::fs::write(folder.path().join("sleef.c"), source).unwrap();
    let build = "-mavx2 -shared -fPIC sleef.c -o libsleef.so.4".split(' ');
    run(Command::new("cc").args(build).current_dir(folder.path()));
    let mut second = Command::new(std::env::current_exe().unwrap());
    second.args(["sleef_4_is_loaded", "--nocapture"]);
    let said = run(second
        .env(IS_SECOND, "")
        .env("LD_LIBRARY_PATH", folder.path()));
    let log = if is_x86_feature_detected!("avx2") {
        7
    } else {
        0
    };
    assert!(said.contains(&format!("log {log}, exp 2.718")), "{said}");
}
