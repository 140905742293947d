//! Results that users expect to the last bit.

use std::f64::consts::{FRAC_PI_2, PI};
use std::fmt::Debug;
use std::str::FromStr;

use kernel_names::math::fused::{acos, cbrt, cos, exp2, exp10, hypot, log2, log10, powf, sin};

use crate::checksum::Real;

#[test]
fn powers_of_ten_equal_their_literals() {
    fn check<T: Real + FromStr<Err: Debug>>(most: i32) {
        for k in -most..=most {
            let (literal, k): (T, T) = (format!("1e{k}").parse().unwrap(), T::nearest(k.into()));
            let got = [powf(T::nearest(10.0), k), exp10(k), log10(literal)];
            assert_eq!(got, [literal, literal, k]);
        }
    }
    check::<f32>(10);
    check::<f64>(22);
}

#[test]
fn powers_of_two_and_their_logarithms_are_exact() {
    fn check<T: Real>(least: i32, most: i32) {
        let (two, mut power) = (
            T::nearest(2.0),
            T::with_bits(1 << (64 - 8 * size_of::<T>())),
        );
        for k in least..=most {
            let k = T::nearest(k.into());
            assert_eq!([exp2(k), powf(two, k), log2(power)], [power, power, k]);
            power = power * two;
        }
    }
    check::<f32>(-149, 127);
    check::<f64>(-1074, 1023);
}

#[test]
fn whole_powers_and_roots_are_exact() {
    fn check<T: Real>(limit: u64) {
        let real = |n: u64| T::nearest(n as f64);
        for n in 2..3000_u64 {
            let powers =
                (1..).map_while(|k| Some((k, n.checked_pow(k).filter(|&it| it <= limit)?)));
            for (k, power) in powers {
                assert_eq!(powf(real(n), real(k.into())), real(power), "{n} to the {k}");
                match k {
                    2 => assert_eq!(powf(real(power), T::nearest(0.5)), real(n)),
                    3 => assert_eq!(cbrt(-real(power)), -real(n)),
                    4 => assert_eq!(powf(real(power), T::nearest(0.25)), real(n)),
                    _ => {}
                }
            }
            assert_eq!(hypot(real(n * n - 1), real(2 * n)), real(n * n + 1));
        }
    }
    check::<f32>(1 << 24);
    check::<f64>(1 << 53);
}

#[test]
fn the_square_the_reciprocal_and_the_root_by_powf_are_those_of_the_operators() {
    let [xs, _] = crate::checksum::arguments::<f64>();
    for x in xs.into_iter().filter(|x| *x > 0.0) {
        let got = [2.0, -1.0, 0.5, 1.0].map(|y| powf(x, y));
        assert_eq!(got, [x * x, 1.0 / x, x.sqrt(), x]);
    }
}

#[test]
fn the_sine_and_the_cosine_reach_one_at_their_peaks() {
    fn check<T: Real>(flat: f64) {
        let one = T::nearest(1.0);
        for step in -20_000..=20_000 {
            let x = T::nearest(f64::from(step) / 20_000.0 * flat);
            assert_eq!(cos(x), one, "{x:?}");
        }
        for turns in 0..200 {
            let angle = f64::from(turns) * 2.0 * PI;
            let peaks = [cos(T::nearest(angle)), sin(T::nearest(angle + FRAC_PI_2))];
            assert_eq!(peaks, [one; 2], "{angle}");
            assert_eq!(cos(T::nearest(angle + PI)), -one, "{angle}");
        }
    }
    check::<f32>(1e-4);
    check::<f64>(5e-9);
    assert_eq!(acos(cos(-3.305_339_813_232_416e-9)), 0.0);
}
