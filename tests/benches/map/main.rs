//! Times `map` at each length beside a plain loop, and the reductions beside GCC. Build it with no
//! `target-cpu`.
//!
//! Arguments: `lengths` or `reductions` runs only that part, `all-lengths` prints every time, and an
//! ISA's keyword, such as `avx2`, limits the ISA.

mod lengths;
mod reductions;

use kernel_names::simd::{current_isa, limit_isa};
use kernel_names::vfabi::Isa;

fn main() {
    let given = |word: &str| std::env::args().any(|argument| argument == word);
    for isa in [Isa::Sse, Isa::Avx, Isa::Avx2] {
        if given(isa.keyword()) {
            limit_isa(isa).unwrap();
        }
    }
    println!("{}", current_isa().unwrap());
    if !given("reductions") {
        lengths::run(given("all-lengths"));
    }
    if !given("lengths") {
        reductions::run();
    }
}

/// Values from -8 to 8, the same on every run.
fn values(count: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| random.f32() * 16.0 - 8.0).collect()
}
