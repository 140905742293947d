//! `#[declare_simd]` and the `simd` module, with no C compiler. `toolchain/simd` checks them against GCC.

#![allow(unsafe_code, reason = "imports, exports and calls by address")]

mod arrays;
mod header;
mod hygiene;
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
mod libmvec;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod masks;
mod memory;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod names;
mod reductions;
mod scalars;
mod strict_lints;

/// Values from -8 to 8, the same on every run.
fn values(count: usize) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(|_| random.f32() * 16.0 - 8.0).collect()
}

/// Past two rounds of the widest variant.
const LENGTHS: std::ops::RangeInclusive<usize> = 0..=70;
