//! Compiles `y = f(x) / 2` over an array with Cranelift, which has no vectorizer and only 128-bit
//! vectors: once around a variant, and once around a block entry, which reaches wider registers.
//!
//! ```sh
//! cargo run --features peers --example cranelift
//! ```

#![allow(unsafe_code, reason = "calls compiled code")]

mod kernel;

use std::error::Error;

use kernel::{Callee, Kernel};
use kernel_names::declare_simd;
use kernel_names::library::Library;

#[declare_simd]
fn softsign(x: f64) -> f64 {
    x / (1.0 + x.abs())
}

fn main() -> Result<(), Box<dyn Error>> {
    let tanh = Library::builtin().unary::<f64>("tanh")?;
    let functions = [
        (
            "tanh",
            f64::tanh as fn(f64) -> f64,
            tanh.best_variant(128),
            tanh.block(),
        ),
        (
            "softsign",
            softsign,
            softsign::SIMD.best_variant(128),
            softsign::SIMD.block(),
        ),
    ];
    let x: Vec<f64> = (0..1001).map(|i| f64::from(i) / 50.0 - 10.0).collect();
    for (name, scalar, variant, block) in functions {
        let mut ways = vec![("its block entry".to_owned(), Callee::Block(block))];
        match variant {
            Ok(variant) => ways.push((variant.name().to_owned(), Callee::Variant(variant))),
            // A platform with no vector ABI, such as Windows, has only the block entry.
            Err(error) => println!("{error}"),
        }
        for (way, callee) in ways {
            let mut y = vec![f64::NAN; x.len()];
            Kernel::compile(&callee)?.run(&x, &mut y);
            for (&x, y) in x.iter().zip(y) {
                let is_right = (y - scalar(x) / 2.0).abs() <= 4.0 * f64::EPSILON;
                assert!(is_right, "{name}({x}) / 2 is not {y}");
            }
            println!("{name}, through {way}: {} values are right", x.len());
        }
    }
    Ok(())
}
