//! The tests' random loops through `Mappings::optimize`, each beside the same IR unmapped at O3.
//!
//! It prints the five that gain least. With a seed as its argument, it prints that loop.

#![allow(unsafe_code, reason = "calls compiled code")]
#![allow(dead_code, reason = "shares the tests' generator")]

#[path = "../toolchain/loops/counting.rs"]
mod counting;
#[path = "../toolchain/loops/functions.rs"]
mod functions;
#[path = "../toolchain/loops/generate/mod.rs"]
mod generate;
#[path = "../toolchain/loops/routes.rs"]
mod routes;

use std::time::Instant;

use fastrand::Rng;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{Compiled, Float, host, optimize_unmapped, optimized, parse};
use kernel_names_tests::timing::race;

const SEEDS: u64 = 500;
const LEN: usize = 1024;

fn main() {
    let counters = counting::Counters::new();
    let mappings = counters.source(None, None).mappings;
    let chosen = std::env::args().find_map(|arg| arg.parse().ok());
    let time = |seed: u64| match seed % 2 {
        0 => speedup::<f32>(&mappings, seed, chosen.is_some()),
        _ => speedup::<f64>(&mappings, seed, chosen.is_some()),
    };
    let seeds = chosen.map_or(0..SEEDS, |seed| seed..seed + 1);
    let mut rows = Vec::from_iter(seeds.filter_map(|seed| Some((seed, time(seed)?))));
    rows.sort_by(|one, other| one.1.total_cmp(&other.1));
    let mean = rows.iter().map(|row| row.1.ln()).sum::<f64>() / rows.len() as f64;
    let slower = rows.iter().filter(|row| row.1 < 0.95).count();
    println!(
        "{} loops keep to their functions' domains: {:.2}x as a geometric mean, and {slower} under 0.95x",
        rows.len(),
        mean.exp()
    );
    for (seed, speedup) in rows.into_iter().take(5) {
        println!("seed {seed}: {speedup:.2}x");
    }
}

/// `None` for a loop that gives a function an argument outside its domain.
fn speedup<T: Float>(mappings: &Mappings, seed: u64, is_shown: bool) -> Option<f64> {
    let mut rng = Rng::with_seed(seed);
    // The generator's hints are there to be hard, and no user would choose them for speed.
    let text = (generate::random_loop(&mut rng, T::IR).text)
        .replace(", !llvm.loop !0", "")
        .replace("prefer-vector-width", "ignored");
    // LLVM 22 crashes when it vectorizes these unmapped.
    if text.contains("@llvm.sincos") || text.contains("@llvm.modf") {
        return None;
    }
    let modules = [optimized(mappings, &host(), &text), parse(&text)];
    optimize_unmapped(&modules[1], &host());
    if is_shown {
        let (ours, audit) = (modules[0].to_string(), mappings.audit(&modules[0]));
        println!("{ours}\n{}\n{audit}", modules[1].to_string());
    }
    let compiled = (modules.each_ref()).map(|module| Compiled::new(mappings, module).unwrap());
    let kernels = compiled.each_ref().map(Compiled::function::<T>);

    let mut out = vec![T::default(); 2 * LEN + 1];
    // The first range that keeps to the domains. The widest takes both sides of each condition.
    [(-4.0, 4.0), (-0.9, 0.9), (0.1, 0.9), (1.1, 4.0)]
        .into_iter()
        .find_map(|(low, high)| {
            let value = |_| T::nearest(low + (high - low) * rng.f64());
            let inputs = Vec::from_iter((0..4 * LEN + 2 * generate::OVERREAD).map(value));
            let (x, y) = inputs.split_at(inputs.len() / 2);
            let (x, y, to) = (x.as_ptr(), y.as_ptr(), out.as_mut_ptr());
            // SAFETY: the arrays are as long as the generator says.
            let [mut ours, mut unmapped] =
                kernels.map(|run| move || unsafe { run(x, y, to, to.add(LEN), LEN) });
            unmapped();
            if !out.iter().all(|&value| value.into().is_finite()) {
                return None;
            }
            // A clear gain needs no careful timing.
            let rough = fastest(&mut unmapped) / fastest(&mut ours);
            if rough > 1.3 {
                return Some(rough);
            }
            let [ours, unmapped] = race([&mut ours, &mut unmapped]);
            Some(unmapped / ours)
        })
}

fn fastest(run: &mut dyn FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        run();
        start.elapsed().as_secs_f64()
    };
    (0..30).map(once).fold(f64::MAX, f64::min)
}
