//! Prints each function's speed and worst error, for the built-in math and for each vector library
//! on this machine.
//!
//! ```text
//! cargo run --release --example compare --features simd            # every function
//! cargo run --release --example compare --features simd -- exp logf
//! ```
//!
//! Speed is over a loop that calls the C library's scalar function. The error is in ulp from that
//! library's `double` result, which for a `double` is itself up to a few ulp from the true one.

#![allow(unsafe_code, reason = "calls the C library's functions by name")]

use std::collections::BTreeSet;
use std::error::Error;
use std::hint::black_box;
use std::mem::transmute;
use std::time::{Duration, Instant};

use kernel_names::library::{Accuracy, ErrorKind, Library};
use kernel_names::simd::Float;

const LEN: usize = 4096;

fn main() -> Result<(), Box<dyn Error>> {
    let candidates = [
        Library::libmvec(),
        Library::sleef(Accuracy::High),
        Library::sleef(Accuracy::Fast),
        Ok(Library::builtin()),
    ];
    let loaded = candidates
        .into_iter()
        .map(|library| library.inspect_err(|error| eprintln!("{error}")));
    let libraries: Vec<Library> = loaded.flatten().collect();
    let known: BTreeSet<&str> = libraries.iter().flat_map(Library::functions).collect();
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let Some(name) = wanted.iter().find(|name| !known.contains(name.as_str())) {
        return Err(format!("no library has {name:?}: choose from {known:?}").into());
    }
    // SAFETY: the library is the system's own. Only glibc has this file.
    let libm = unsafe { libloading::Library::new("libm.so.6") }.ok();

    let header: String = libraries
        .iter()
        .map(|library| format!("{:>24}", library.name()))
        .collect();
    println!("{:12}{header}", "function");
    for &name in known
        .iter()
        .filter(|&name| wanted.is_empty() || wanted.iter().any(|wanted| wanted == name))
    {
        let row = match name.strip_suffix('f').filter(|base| known.contains(base)) {
            Some(base) => row::<f32>(&libraries, libm.as_ref(), name, base),
            None => row::<f64>(&libraries, libm.as_ref(), name, name),
        };
        println!(
            "{name:12}{}",
            row.unwrap_or_else(|| "  not measured: it has pointers, or no scalar form here".into())
        );
    }
    Ok(())
}

trait Real: Float + Copy + Default + Into<f64> {
    const DIGITS: i32;
    fn nearest(value: f64) -> Self;
}

impl Real for f32 {
    const DIGITS: i32 = 24;
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const DIGITS: i32 = 53;
    fn nearest(value: f64) -> Self {
        value
    }
}

/// The C library's counterpart of a built-in function. Every platform links these.
fn linked(name: &str) -> Option<*const ()> {
    macro_rules! find {
        ($($double:ident $float:ident),*) => {{
            unsafe extern "C" {
                $(fn $double(x: f64) -> f64; fn $float(x: f32) -> f32;)*
            }
            match name {
                $(stringify!($double) => Some($double as *const ()),
                stringify!($float) => Some($float as *const ()),)*
                _ => None,
            }
        }};
    }
    find!(erf erff, exp expf, expm1 expm1f, log logf, log1p log1pf, tanh tanhf)
}

/// The C library's function, of one value or of two.
fn scalar<T>(
    libm: Option<&libloading::Library>,
    name: &str,
    is_binary: bool,
) -> Option<impl Fn(T, T) -> T> {
    // SAFETY: the symbol is only read as an address.
    let loaded = || Some(*unsafe { libm?.get::<*const ()>(name.as_bytes()) }.ok()?);
    let address = linked(name).or_else(loaded)?;
    // SAFETY: `Library::unary` or `binary` has accepted the name at the type that is called.
    let (unary, binary) = unsafe {
        (
            transmute::<*const (), extern "C" fn(T) -> T>(address),
            transmute::<*const (), extern "C" fn(T, T) -> T>(address),
        )
    };
    Some(move |x, y| if is_binary { binary(x, y) } else { unary(x) })
}

/// `base` is the function's name in `double`.
fn row<T: Real>(
    libraries: &[Library],
    libm: Option<&libloading::Library>,
    name: &str,
    base: &str,
) -> Option<String> {
    let is_wrong_type = |error: kernel_names::library::Error| error.kind() == ErrorKind::WrongType;
    let is_binary = libraries[0].unary::<T>(name).is_err_and(is_wrong_type);
    if is_binary && libraries[0].binary::<T>(name).is_err_and(is_wrong_type) {
        return None;
    }
    let (function, precise) = (
        scalar::<T>(libm, name, is_binary)?,
        scalar::<f64>(libm, base, is_binary)?,
    );
    // Scattered evenly from -10 to 10, and kept where the function is defined.
    let scattered =
        |index: usize, step: f64| T::nearest((index as f64 * step).fract() * 20.0 - 10.0);
    let pairs = (1..).map(|index| {
        (
            scattered(index, 0.754_877_666_246_7),
            scattered(index, 0.569_840_290_998),
        )
    });
    let (x, y): (Vec<T>, Vec<T>) = pairs
        .filter(|&(x, y)| function(x, y).into().is_normal())
        .take(LEN)
        .unzip();
    let mut out = vec![T::default(); LEN];
    let scalar_time = best_time(|| {
        out.iter_mut()
            .zip(x.iter().zip(&y))
            .for_each(|(out, (&x, &y))| *out = function(x, y))
    });

    let cell = |library: &Library| {
        let time = match (library.unary::<T>(name), library.binary::<T>(name)) {
            (Ok(unary), _) => best_time(|| unary.map(&x, black_box(&mut out))),
            (_, Ok(binary)) => best_time(|| binary.map(&x, &y, black_box(&mut out))),
            _ => return format!("{:>24}", "-"),
        };
        let errors = out.iter().zip(x.iter().zip(&y)).map(|(&got, (&x, &y))| {
            let want = precise(x.into(), y.into());
            (got.into() - want).abs() / 2_f64.powi(want.abs().log2().floor() as i32 + 1 - T::DIGITS)
        });
        format!(
            "{:14.1}x,{:4.1} ulp",
            scalar_time.div_duration_f64(time),
            errors.fold(0.0, f64::max)
        )
    };
    Some(libraries.iter().map(cell).collect())
}

fn best_time(mut work: impl FnMut()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..100).map(time).min().unwrap_or_default()
}
