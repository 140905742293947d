//! Defines and calls vector variants in safe Rust, with no LLVM and nothing to link.
//!
//! ```sh
//! cargo run --features simd --example simd
//! ```

use kernel_names::declare_simd;
use kernel_names::library::{Error, Library};
use kernel_names::math::fused::{asin, cos, exp, sin};

/// `fused::exp` vectorizes here, and `x.exp()` would not.
#[declare_simd(uniform(beta))]
fn swish(x: f32, beta: f32) -> f32 {
    x / (1.0 + exp(-beta * x))
}

/// The kilometres from Greenwich to a place on the Earth, by the haversine formula.
#[declare_simd]
fn from_greenwich(latitude: f64, longitude: f64) -> f64 {
    let (here, there) = (51.48_f64.to_radians(), latitude.to_radians());
    let (north, east) = (sin((there - here) / 2.0), sin(longitude.to_radians() / 2.0));
    12_742.0 * asin((north * north + cos(here) * cos(there) * east * east).sqrt())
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

    let distances = from_greenwich::lanes([48.86, 40.71, -33.87], [2.35, -74.01, 151.21]);
    println!("\nParis, New York and Sydney are {distances:.0?} km from Greenwich");

    let cbrt = Library::builtin().unary::<f32>("cbrtf")?;
    let roots = cbrt.lanes([27.0, -8.0, 1e6]);
    println!("the built-in cbrtf, chosen by name, gives exactly {roots:?}");

    // A system's library is used in the same way, but it may be missing.
    match Library::libmvec().and_then(|libmvec| libmvec.unary::<f32>("cosf")) {
        Ok(cos) => println!("libmvec's cosf is {:.3?}", cos.lanes(X)),
        Err(error) => println!("libmvec's cosf is left out: {error}"),
    }
    Ok(())
}
