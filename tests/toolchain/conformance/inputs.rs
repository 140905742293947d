//! Arguments that put hard values beside ordinary ones, and beside each other.

use fastrand::Rng;

/// The most lanes that any variant has. The number of inputs is a multiple of it, so that no input
/// is left to a loop's scalar remainder.
pub(crate) const LANES: usize = 16;

/// Where some function's result overflows, underflows or changes its method, in either type.
#[rustfmt::skip]
const EDGES: [f64; 42] = {
    use std::f64::consts::{FRAC_PI_2, PI};
    [
        0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 15.0, 125.0, 39000.0, 8e6, 2.5e8, 1e14, PI, FRAC_PI_2,
        f64::INFINITY, f64::NAN, f64::MAX, f64::MIN_POSITIVE, 5e-324, 1.34e154, 1e5, 6.5e18, 1e-20, 1e-160,
        f32::MAX as f64, f32::MIN_POSITIVE as f64, 1.4e-45, 1.84e19,
        709.782712893384, 710.4758600739439, 745.1332191019411, 1024.0, 308.25471555991675, 171.6243769563027, 27.2,
        88.722839111673, 89.41598629223294, 103.972077, 128.0, 38.53183941910362, 35.0400963, 10.05,
    ]
};

/// One call's arguments. A function of one value ignores the second.
pub(crate) type Pair = [f64; 2];

pub(crate) struct Generator {
    rng: Rng,
    fraction_bits: i32,
    /// They are few, so that each comes to stand beside many hard values.
    ordinary: Vec<Pair>,
}

impl Generator {
    pub(crate) fn new(base: &str, is_float: bool) -> Self {
        let mut rng = Rng::with_seed(3);
        let mut ordinary = |index: usize| {
            let fraction = rng.f64();
            let first = match base {
                "acosh" => 1.0 + fraction * 4.0,
                "acos" | "acospi" | "asin" | "asinpi" | "atanh" => fraction,
                _ => fraction * [1.0, 6.0][index % 2],
            };
            [first, 0.1 + rng.f64() * 4.0]
        };
        Self {
            ordinary: (0..128).map(&mut ordinary).collect(),
            fraction_bits: if is_float { 23 } else { 52 },
            rng,
        }
    }

    fn ordinary(&mut self) -> Pair {
        self.ordinary[self.rng.usize(..self.ordinary.len())]
    }

    /// A random bit pattern, a value near an edge, or a multiple of one half.
    fn hard(&mut self) -> f64 {
        let (rng, bits) = (&mut self.rng, self.fraction_bits);
        let edge = EDGES[rng.usize(..EDGES.len())];
        let magnitude = match rng.u8(..7) {
            0 | 1 if bits < 52 => f32::from_bits(rng.u32(..)).into(),
            // Times 1, since C leaves signalling NaNs unspecified.
            0 | 1 => f64::from_bits(rng.u64(..)) * std::hint::black_box(1.0),
            2 => edge,
            3 | 4 => edge * (1.0 + (rng.f64() - 0.5) * 0.5_f64.powi(rng.i32(0..bits))),
            5 => (rng.u64(..) >> rng.u32(4..64)) as f64 / 2.0,
            _ => rng.f64() * 2_f64.powi(rng.i32(-12..12)),
        };
        if rng.bool() { magnitude } else { -magnitude }
    }

    /// For each of the `varying` arguments: every edge of either sign, in every lane of a vector of
    /// ordinary values. Then every pair of edges.
    pub(crate) fn edges(&mut self, varying: &[usize]) -> Vec<Pair> {
        let edges = EDGES.into_iter().flat_map(|edge| [edge, -edge]);
        let mut pairs = Vec::new();
        for &argument in varying {
            for (edge, lane) in edges
                .clone()
                .flat_map(|edge| (0..LANES).map(move |lane| (edge, lane)))
            {
                let mut vector: [Pair; LANES] = std::array::from_fn(|_| self.ordinary());
                vector[lane][argument] = edge;
                pairs.extend(vector);
            }
        }
        if varying.len() == 2 {
            pairs.extend(
                edges
                    .clone()
                    .flat_map(|x| edges.clone().map(move |y| [x, y])),
            );
        }
        pairs
    }

    /// Random hard values: first all together, and then each of them again among ordinary values.
    /// `KERNEL_NAMES_SWEEP` multiplies their number.
    pub(crate) fn random(&mut self) -> Vec<Pair> {
        let times = std::env::var("KERNEL_NAMES_SWEEP").map_or(1, |times| times.parse().unwrap());
        let hard: Vec<Pair> = (0..4096 * times)
            .map(|_| [self.hard(), self.hard()])
            .collect();
        let mut pairs = hard.clone();
        for pair in hard {
            let mut four: [Pair; 4] = std::array::from_fn(|_| self.ordinary());
            four[self.rng.usize(..4)] = pair;
            pairs.extend(four);
        }
        pairs
    }
}
