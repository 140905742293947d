//! A library's functions over slices, where the library is wrong or depends on the other lanes.

#![allow(unsafe_code, reason = "loads a library, and calls a block entry")]

use kernel_names::declare_simd;
use kernel_names::library::{Accuracy, ErrorKind, Library};
use kernel_names_tests::tools;

/// Each way to load SLEEF, and libmvec.
fn libraries() -> [Library; 4] {
    [
        Library::sleef(Accuracy::High),
        Library::sleef(Accuracy::Fast),
        // SAFETY: it is SLEEF.
        unsafe { Library::open(tools::sleef()) },
        Library::libmvec(),
    ]
    .map(Result::unwrap)
}

/// Checks every function of one float type against libm's, and that the order of the inputs does
/// not change any result.
macro_rules! sweep {
    ($test:ident, $float:ty, $bits:ident, $ends:expr) => {
        #[test]
        fn $test() {
            let mut random = fastrand::Rng::with_seed(1);
            let mut draw = || -> Vec<$float> {
                let one = |_| match random.u8(..4) {
                    // The sum makes a NaN quiet. libm tells the two kinds apart, and vector libraries do not.
                    0 => <$float>::from_bits(random.$bits(..)) + 0.0,
                    1 => random.choice($ends).unwrap() * random.choice([1.0, -1.0]).unwrap(),
                    _ => (random.f64() * 20.0 - 10.0) as $float,
                };
                (0..3001).map(one).collect()
            };
            let (x, y) = (draw(), draw());
            // SAFETY: it is the system's own.
            let libm = unsafe { libloading::Library::new("libm.so.6") }.unwrap();
            for library in libraries() {
                let mut checked = 0;
                for name in library.functions() {
                    let map = |x: &[$float], y: &[$float]| {
                        let mut z = x.to_vec();
                        match (library.unary(name), library.binary(name)) {
                            (Ok(unary), _) => unary.map_in_place(&mut z),
                            (_, Ok(binary)) => binary.map_in_place(&mut z, y),
                            _ => return None,
                        }
                        Some(z)
                    };
                    let Some(z) = map(&x, &y) else { continue };
                    // SAFETY: one that takes a single value ignores the register of the second.
                    let scalar = unsafe {
                        libm.get::<extern "C" fn($float, $float) -> $float>(name.as_bytes())
                    };
                    let (scalar, shifted) = (scalar.unwrap(), map(&x[1..], &y[1..]).unwrap());
                    for at in 1..x.len() {
                        let (got, expected) = (z[at], scalar(x[at], y[at]));
                        // libm's own error comes on top of the 4 ulp.
                        let is_close = got.to_bits().abs_diff(expected.to_bits()) <= 9;
                        let is_right = is_close && got.is_finite() == expected.is_finite();
                        let is_same = got.to_bits() == shifted[at - 1].to_bits();
                        assert!(
                            (is_right && is_same) || (got.is_nan() && expected.is_nan()),
                            "{}: {name}({:e}, {:e}) gave {got:e} and {:e}, not {expected:e}",
                            library.name(),
                            x[at],
                            y[at],
                            shifted[at - 1],
                        );
                    }
                    checked += 1;
                }
                println!("{}: {checked} functions", library.name());
                assert!(checked >= 26);
            }
        }
    };
}

sweep!(
    doubles_are_right_wherever_they_stand,
    f64,
    u64,
    [0.0, 1.0, 1e-310, 709.9, 1e155, 1e308, f64::INFINITY]
);
sweep!(
    floats_are_right_wherever_they_stand,
    f32,
    u32,
    [0.0, 1.0, 3e-10, 89.2, 2e19, 1e30, f32::INFINITY]
);

#[test]
fn a_faulty_variant_is_never_offered() {
    let sleef = Library::sleef(Accuracy::High).unwrap();
    let asinh = sleef.unary::<f64>("asinh").unwrap();
    let variant = asinh.best_variant(128).unwrap();
    assert!(!variant.name().contains("Sleef"), "{}", variant.name());
    let tgamma = sleef.unary::<f64>("tgamma").unwrap();
    let error = tgamma.best_variant(128).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoVariant);

    let (block, mut x) = (asinh.block(), [1e200_f64, 0.0, -1e200]);
    type Entry = unsafe extern "C" fn(*const (), *const f64, *mut f64, usize);
    // SAFETY: that is its type, and the output may be the input.
    unsafe {
        let (entry, x) = (
            std::mem::transmute::<*const (), Entry>(block.address()),
            x.as_mut_ptr(),
        );
        entry(block.context(), x, x, 3);
    }
    assert_eq!(x.map(f64::round), [461.0, 0.0, -461.0]);

    // This one has 128-bit registers and FMA.
    let log = sleef
        .unary::<f64>("log")
        .unwrap()
        .best_variant(128)
        .unwrap();
    assert_eq!((log.name(), log.lanes()), ("Sleef_logd2_u10avx2128", 2));
}

#[test]
fn sleefs_sincos_is_imported_with_its_linear_pointers() {
    #[declare_simd(notinbranch, linear(sin, cos))]
    #[link(name = "sleefgnuabi")]
    unsafe extern "C" {
        fn sincos(x: f64, sin: *mut f64, cos: *mut f64);
    }
    let x: Vec<f64> = (0..19).map(f64::from).collect();
    let (mut sin, mut cos) = ([9.0; 20], [9.0; 20]);
    // SAFETY: both arrays are longer than `x`.
    unsafe { sincos::map(&x, sin.as_mut_ptr(), cos.as_mut_ptr()) };
    for (at, x) in x.into_iter().enumerate() {
        assert!((sin[at] - x.sin()).abs() < 1e-15 && (cos[at] - x.cos()).abs() < 1e-15);
    }
    assert_eq!((sin[19], cos[19]), (9.0, 9.0));
}
