use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use kernel_names::math::{self, exp, tanh};

use crate::checksum::{self, Real, arguments, checksum};
use crate::list::{self, fused, unfused};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// Checks both types, and the unfused function if there is one.
#[track_caller]
fn assert_gives(name: &str, [x, y]: [f64; 2], expected: f64) {
    fn check<T: Real>(name: &str, [x, y, expected]: [T; 3]) {
        let unfused = list::UNFUSED.contains(&name).then(|| unfused(name));
        for function in [fused(name)].into_iter().chain(unfused) {
            // As text, NaN equals NaN, and 0 differs from -0.
            let (got, name) = (format!("{:?}", function(x, y)), list::c_name::<T>(name));
            assert_eq!(got, format!("{expected:?}"), "{name} of {x:?} and {y:?}");
        }
    }
    check(name, [x, y, expected]);
    check(name, [x, y, expected].map(f32::nearest));
}

#[test]
fn zeros_infinities_and_nan_give_what_c_specifies() {
    let rows = [
        ("acos", [FRAC_PI_2, FRAC_PI_2, NAN, NAN]),
        ("acosh", [NAN, NAN, INF, NAN]),
        ("asin atanh sin tan", [0.0, -0.0, NAN, NAN]),
        ("asinh cbrt sinh", [0.0, -0.0, INF, -INF]),
        ("atan", [0.0, -0.0, FRAC_PI_2, -FRAC_PI_2]),
        ("cos", [1.0, 1.0, NAN, NAN]),
        ("cosh", [1.0, 1.0, INF, INF]),
        ("erf tanh", [0.0, -0.0, 1.0, -1.0]),
        ("erfc", [1.0, 1.0, 0.0, 2.0]),
        ("exp exp10 exp2", [1.0, 1.0, INF, 0.0]),
        ("expm1", [0.0, -0.0, INF, -1.0]),
        ("log log10 log2", [-INF, -INF, INF, NAN]),
        ("log1p", [0.0, -0.0, INF, NAN]),
    ];
    for name in list::FUSED.into_iter().filter(|it| !list::is_binary(it)) {
        let is_listed = |(names, _): &&(&str, _)| names.split(' ').any(|it| it == name);
        let (_, results) = rows.iter().find(is_listed).unwrap();
        for (x, &expected) in [0.0, -0.0, INF, -INF].into_iter().zip(results) {
            assert_gives(name, [x; 2], expected);
        }
        assert_gives(name, [NAN; 2], NAN);
        assert_gives(name, [-NAN; 2], NAN);
    }
}

#[test]
fn the_edges_of_domains_give_what_c_specifies() {
    let (over_one, tiny) = (1.0 + f64::from(f32::EPSILON), f64::from(f32::from_bits(1)));
    for (names, x, expected) in [
        ("acos acosh log log10 log2", 1.0, 0.0),
        ("acos", -1.0, PI),
        ("asin", 1.0, FRAC_PI_2),
        ("atanh", 1.0, INF),
        ("atanh log1p", -1.0, -INF),
        ("acos asin atanh", over_one, NAN),
        ("acos acosh asin atanh log1p", -over_one, NAN),
        ("acosh", 1.0 / over_one, NAN),
        ("log log10 log2", -tiny, NAN),
    ] {
        for name in names.split(' ') {
            assert_gives(name, [x; 2], expected);
        }
    }
}

#[test]
fn special_pairs_give_what_c_specifies() {
    let ys = [0.0, 0.5, 2.0, 3.0, 16.0, 17.0, 17.5, 1e30, INF, NAN];
    let ys = ys.map(|y| [y, -y]).concat();
    // std's are the C library's, whose results for these are exact.
    for &y in &ys {
        for x in [0.0, -0.0, 1.0, -1.0, INF, -INF, NAN] {
            assert_gives("pow", [x, y], x.powf(y));
        }
        for (x, other) in [(0.0, y.abs()), (-INF, INF)] {
            assert_gives("hypot", [x, y], other);
            assert_gives("hypot", [y, x], other);
        }
        for special in [0.0, -0.0, INF, -INF] {
            assert_gives("pow", [y, special], y.powf(special));
            assert_gives("atan2", [y, special], y.atan2(special));
            assert_gives("atan2", [special, y], special.atan2(y));
        }
    }
    assert_gives("pow", [-2.0, 0.5], NAN);
    assert_gives("pow", [-2.0, 17.5], NAN);
    assert_gives("pow", [-2.0, 17.0], -131_072.0);
    assert_gives("atan2", [3.0, 3.0], FRAC_PI_4);
}

#[test]
fn no_result_leaves_the_range_of_its_function() {
    fn check<T: Real>() {
        let [mut xs, _] = arguments::<T>();
        // The peaks of the sine and the cosine, and the arguments near them.
        let near = |peak: f64| (-200..200).map(move |by| peak + f64::from(by).powi(3) * 1e-10);
        let peaks = (0..20).map(|quarters| f64::from(quarters) * FRAC_PI_2);
        xs.extend(peaks.flat_map(near).map(T::nearest));
        for (names, low, high) in [
            ("cos erf sin tanh", -1.0, 1.0),
            ("asin atan", -FRAC_PI_2, FRAC_PI_2),
            ("acos", 0.0, PI),
            ("atan2", -PI, PI),
            ("cosh", 1.0, INF),
            ("erfc", 0.0, 2.0),
            ("expm1", -1.0, INF),
        ] {
            for name in names.split(' ') {
                for (&x, &y) in xs.iter().zip(xs.iter().rev()) {
                    let got = fused(name)(x, y);
                    let is_outside = got < T::nearest(low) || got > T::nearest(high);
                    assert!(!is_outside, "{name}({x:?}) is {got:?}");
                }
            }
        }
    }
    check::<f32>();
    check::<f64>();
}

#[test]
fn a_plain_literal_is_an_f64_unless_its_context_says_otherwise() {
    assert_eq!(size_of_val(&exp(1.0)), 8);
    let narrow: f32 = exp(1.0);
    assert!((narrow - std::f32::consts::E).abs() <= 2.0 * f32::EPSILON);
}

#[test]
fn the_float_bound_adds_no_name_that_clashes_with_a_users_own_trait() {
    trait Own {
        const BIAS: Self;
        fn of(value: f64) -> Self;
        fn abs(self) -> Self;
    }
    impl Own for f32 {
        const BIAS: Self = 0.5;
        fn of(value: f64) -> Self {
            value as f32
        }
        fn abs(self) -> Self {
            self.max(-self)
        }
    }
    fn generic<T: math::Float + Own>(x: T) -> T {
        tanh(x.abs()) * T::of(2.0) + T::BIAS
    }
    assert_eq!(generic(-50.0_f32), 2.5);
}

#[test]
fn scalar_calls_give_the_recorded_checksums() {
    fn each<T: Real>(function: fn(T, T) -> T, x: &[T], y: &[T]) -> Vec<T> {
        x.iter().zip(y).map(|(&x, &y)| function(x, y)).collect()
    }
    let of_fused = checksum(
        &list::FUSED,
        &|name, x, y| each(fused(name), x, y),
        &|name, x, y| each(fused(name), x, y),
    );
    let of_unfused = checksum(
        &list::UNFUSED,
        &|name, x, y| each(unfused(name), x, y),
        &|name, x, y| each(unfused(name), x, y),
    );
    assert_eq!([of_fused, of_unfused], [checksum::FUSED, checksum::UNFUSED]);
}
