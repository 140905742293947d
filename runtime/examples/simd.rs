//! Defines and calls vector variants in safe Rust, with no LLVM and nothing to link.
//!
//! ```sh
//! cargo run --features simd --example simd
//! ```

use kernel_names::declare_simd;
use kernel_names::library::{Error, Library};
use kernel_names::math::exp;

/// `math::exp` vectorizes here, and `x.exp()` would not.
#[declare_simd(uniform(beta))]
fn swish(x: f32, beta: f32) -> f32 {
    x / (1.0 + exp(-beta * x))
}

const X: [f32; 5] = [-3.0, -1.0, 0.0, 1.0, 3.0];

fn main() -> Result<(), Error> {
    let mut y = [0.0; 5];
    swish::map(&X, 2.0, &mut y);
    println!("swish of {X:?} is {y:.3?}\n");
    println!("{}\n", swish::SIMD.c_declaration());
    for (variant, _) in swish::SIMD.variants() {
        println!("{:<21} {variant:#}", variant.as_str());
    }

    let tanh = Library::builtin().unary::<f32>("tanhf")?;
    println!(
        "\nthe built-in tanhf, chosen by name, is {:.3?}",
        tanh.lanes(X)
    );

    // A system's library has more functions, but it may be missing.
    match Library::libmvec().and_then(|libmvec| libmvec.unary::<f32>("cosf")) {
        Ok(cos) => println!("libmvec's cosf is {:.3?}", cos.lanes(X)),
        Err(error) => println!("libmvec's cosf is left out: {error}"),
    }
    Ok(())
}
