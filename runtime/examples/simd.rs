//! Defines, imports and calls vector variants in safe Rust, with no LLVM.
//!
//! ```sh
//! cargo run --features simd --example simd
//! ```

use kernel_names::declare_simd;

#[declare_simd(uniform(scale))]
fn softsign(x: f32, scale: f32) -> f32 {
    scale * x / (1.0 + x.abs())
}

const X: [f32; 5] = [-3.0, -1.0, 0.0, 1.0, 3.0];

fn main() {
    let mut y = [0.0; 5];
    softsign::map(&X, 2.0, &mut y);
    println!("softsign of {X:?} is {y:?}\n");
    println!("{}\n", softsign::SIMD.c_declaration());
    for (variant, _) in softsign::SIMD.variants() {
        println!("{:<21} {variant:#}", variant.as_str());
    }
    #[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
    libmvec::run();
}

#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "an `extern` block")]
mod libmvec {
    use kernel_names::declare_simd;
    use kernel_names::library::Library;

    use super::X;

    #[declare_simd(notinbranch)]
    #[link(name = "mvec")]
    unsafe extern "C" {
        safe fn expf(x: f32) -> f32;
    }

    /// On arrays, so that it can call `expf`'s variants.
    #[declare_simd]
    fn sigmoid<const N: usize>(x: [f32; N]) -> [f32; N] {
        expf::lanes(x.map(|x| -x)).map(|e| 1.0 / (1.0 + e))
    }

    pub(super) fn run() {
        println!("\nsigmoid is {:.3?}", sigmoid::lanes(X));
        match Library::libmvec().and_then(|libmvec| libmvec.unary::<f32>("cosf")) {
            Ok(cos) => println!("cosf, chosen by name, is {:.3?}", cos.lanes(X)),
            Err(error) => println!("{error}"),
        }
    }
}
