//! Looks for cliffs: a length, or a form of the body, at which `map` is much slower than at another.

use std::array::from_fn;
use std::hint::black_box;
use std::time::Instant;

use kernel_names::{declare_simd, math};

use crate::values;

const SHORT: usize = 64;
const LONG: usize = 4096;
const FORMS: [&str; 4] = ["scalar", "x.map", "from_fn", "for"];

type Map = fn(&[f32], &mut [f32]);

/// A plain loop over the expression, and then `map` for each of `FORMS`.
macro_rules! rivals {
    (|$x:ident| $body:expr) => {{
        fn plain(x: &[f32], y: &mut [f32]) {
            assert_eq!(x.len(), y.len());
            x.iter().zip(y).for_each(|(&$x, y)| *y = $body);
        }
        #[declare_simd]
        fn scalar($x: f32) -> f32 {
            $body
        }
        #[declare_simd]
        fn by_map<const N: usize>(x: [f32; N]) -> [f32; N] {
            x.map(|$x| $body)
        }
        #[declare_simd]
        fn by_index<const N: usize>(x: [f32; N]) -> [f32; N] {
            from_fn(|lane| {
                let $x = x[lane];
                $body
            })
        }
        #[declare_simd]
        fn by_loop<const N: usize>(mut lanes: [f32; N]) -> [f32; N] {
            for lane in &mut lanes {
                let $x = *lane;
                *lane = $body;
            }
            lanes
        }
        [
            plain as Map,
            scalar::map,
            by_map::map,
            by_index::map,
            by_loop::map,
        ]
    }};
}

const COEFFICIENTS: [f32; 8] = [1e-4, -1e-3, 8e-3, -0.04, 0.17, -0.5, 1.0, 0.3];

#[inline(always)]
fn horner(step: impl Fn(f32, f32) -> f32) -> f32 {
    let [a, b, c, d, e, f, g, h] = COEFFICIENTS;
    step(step(step(step(step(step(step(a, b), c), d), e), f), g), h)
}

pub(crate) fn run(prints_all: bool) {
    println!(
        "{:22}{:>34}{:>26}{:>16}{:>16}",
        "",
        "1 to 64: worst over a plain loop",
        "worst time over next 16",
        "4,096: plain",
        "scalar form"
    );
    let bodies = [
        ("ReLU", rivals!(|x| x.max(0.0))),
        (
            "polynomial",
            rivals!(|x| horner(|sum, next| sum * x + next)),
        ),
        (
            "mul_add",
            rivals!(|x| horner(|sum, next| sum.mul_add(x, next))),
        ),
        ("math::exp", rivals!(|x| x / (1.0 + math::exp(-x)))),
        ("std's exp", rivals!(|x| x / (1.0 + (-x).exp()))),
    ];
    for (body, rivals) in bodies {
        let (times, long) = measure(rivals);
        for (form, at) in FORMS.into_iter().zip(1..) {
            let (ours, plain) = (|n: usize| times[n - 1][at], |n: usize| times[n - 1][0]);
            let worst = |badness: &dyn Fn(usize) -> f64| {
                let lengths = 1..=SHORT;
                (lengths.max_by(|&a, &b| badness(a).total_cmp(&badness(b)))).unwrap()
            };
            let over_next = |n: usize| ours(n) / ours(n.next_multiple_of(16));
            let (slow, steep) = (worst(&|n| ours(n) / plain(n)), worst(&over_next));
            println!(
                "{body:<13}{form:<9}{:>15.2}x at {slow:>2} ({:>+6.1} ns){:>19.2}x at {steep:>2}{:>15.2}x{:>15.2}x",
                plain(slow) / ours(slow),
                ours(slow) - plain(slow),
                over_next(steep),
                long[0] / long[at],
                long[1] / long[at],
            );
        }
        if prints_all {
            for (length, times) in (1..).zip(times).chain([(LONG, long)]) {
                println!("{length:>6} values: {times:>7.1?} ns");
            }
        }
    }
}

/// The least nanoseconds of each rival, at each short length and at the long one. There are too many
/// cases for `timing::race`, and the least of many brief turns is as steady.
fn measure(rivals: [Map; 5]) -> (Vec<[f64; 5]>, [f64; 5]) {
    let x = values(LONG);
    let mut y = vec![0.0; LONG];
    let mut expected = y.clone();
    rivals[0](&x, &mut expected);
    let mut least = vec![[f64::INFINITY; 5]; SHORT + 1];
    for _ in 0..40 {
        for (at, rival) in rivals.into_iter().enumerate() {
            for (length, least) in (1..=SHORT).chain([LONG]).zip(&mut least) {
                let (x, y) = (&x[..length], &mut y[..length]);
                let calls = if length == LONG { 20 } else { 500 };
                y.fill(f32::NAN);
                let start = Instant::now();
                for _ in 0..calls {
                    black_box(rival)(x, y);
                }
                let each = start.elapsed().as_secs_f64() * 1e9 / f64::from(calls);
                least[at] = least[at].min(each);
                assert_eq!(y, &expected[..length]);
            }
        }
    }
    let long = least.pop().unwrap();
    (least, long)
}
