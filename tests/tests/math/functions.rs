use kernel_names::math::{self, Float, exp, ln, ln_1p, tanh};

use crate::checksum::{EXPECTED, checksum};
use crate::named;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

#[test]
fn zeros_infinities_and_nan_give_what_c_specifies() {
    let arguments = [0.0, -0.0, INF, -INF, NAN, -NAN];
    let rows = [
        ("erf", [0.0, -0.0, 1.0, -1.0, NAN, NAN]),
        ("exp", [1.0, 1.0, INF, 0.0, NAN, NAN]),
        ("expm1", [0.0, -0.0, INF, -1.0, NAN, NAN]),
        ("log", [-INF, -INF, INF, NAN, NAN, NAN]),
        ("log1p", [0.0, -0.0, INF, NAN, NAN, NAN]),
        ("tanh", [0.0, -0.0, 1.0, -1.0, NAN, NAN]),
    ];
    for (name, expected) in rows {
        let doubles = arguments.map(named::<f64>(name));
        let floats = arguments.map(|x| named::<f32>(name)(x as f32));
        // As text, NaN equals NaN, and 0 differs from -0.
        assert_eq!(format!("{doubles:?}"), format!("{expected:?}"), "{name}");
        assert_eq!(format!("{floats:?}"), format!("{expected:?}"), "{name}f");
    }
}

#[test]
fn logarithms_are_exact_at_the_edges_of_their_domains() {
    assert_eq!((ln(1.0_f32).to_bits(), ln(1.0_f64).to_bits()), (0, 0));
    assert_eq!((ln_1p(-1.0_f32), ln_1p(-1.0)), (f32::NEG_INFINITY, -INF));
    assert!(ln(-f32::from_bits(1)).is_nan() && ln(-f64::from_bits(1)).is_nan());
    assert!(ln_1p(-1.0 - f32::EPSILON).is_nan() && ln_1p(-1.0 - f64::EPSILON).is_nan());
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
fn scalar_calls_give_the_recorded_checksum() {
    fn apply<T: Float>(name: &str, x: &[T]) -> Vec<T> {
        x.iter().copied().map(named(name)).collect()
    }
    assert_eq!(checksum(apply, apply), EXPECTED);
}
