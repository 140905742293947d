//! What the repairs of a faulty variant cost, and what the cheaper forms of `pow` and `half` gain.
//!
//! Each loop is compiled for this CPU, and runs over 4,096 values in the function's domain.

#![allow(unsafe_code, reason = "loads a library and calls compiled code")]

use kernel_names::llvm::{Mappings, VectorFunction};
use kernel_names::vfabi::{Signature, Type, Variant};
use kernel_names_tests::jit::{Compiled, Float, host, optimize, parse};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{sleef, vector_symbols};

const LEN: usize = 4096;

/// The loop at O3, with no variant.
fn unmapped(text: &str) -> Compiled<'static> {
    let (module, machine, mut mappings) = (parse(text), host(), Mappings::new());
    // With no library, this only gives the function the machine's CPU and features.
    mappings.apply(&module, &machine).unwrap();
    optimize(&module, &machine, "default<O3>");
    Compiled::new(&mappings, &module).unwrap()
}

/// The loop with the variants of `mappings`, and whether any of them is repaired.
fn mapped(mappings: &Mappings, text: &str) -> (Compiled<'static>, bool) {
    let module = parse(text);
    let audit = mappings.optimize(&module, &host()).unwrap();
    let is_repaired = audit.entries().iter().any(|entry| entry.is_repaired());
    (Compiled::new(mappings, &module).unwrap(), is_repaired)
}

/// The nanoseconds that each loop takes for one value. `value` makes an element from a number.
fn time<T: Copy, const N: usize>(loops: [&Compiled<'_>; N], value: impl Fn(f64) -> T) -> [f64; N] {
    let mut rng = fastrand::Rng::with_seed(1);
    let [x, y] = [(); 2].map(|()| Vec::from_iter((0..LEN).map(|_| value(1.0 + rng.f64()))));
    let (x, y) = (&x, &y);
    let mut rivals = loops.map(|compiled| {
        // Every kernel takes four pointers and a length, whatever its element is.
        let (function, mut out) = (compiled.function::<f32>(), x.clone());
        // SAFETY: each array holds `LEN` elements, and no loop here writes the second output.
        move || unsafe {
            let (out, unused) = (out.as_mut_ptr().cast(), std::ptr::null_mut());
            function(x.as_ptr().cast(), y.as_ptr().cast(), out, unused, LEN)
        }
    });
    race(rivals.each_mut().map(|rival| rival as &mut dyn FnMut())).map(|time| time / LEN as f64)
}

fn call<T: Float>(name: &str, args: &[&str]) -> String {
    let params = vec![T::IR; args.len()].join(", ");
    let args = Vec::from_iter(args.iter().map(|arg| format!("$T {arg}"))).join(", ");
    let kernel = kernel(T::IR, "", &format!("%r = call $T @{name}({args})"));
    format!("declare {} @{name}({params})\n{kernel}", T::IR)
}

/// Races SLEEF's variant with its repairs against the same variant without them.
fn repair<T: Float>(sleef_mappings: &Mappings, name: &str, args: &[&str], repair: &str) {
    // The user's own variants win over a library's, and are never repaired.
    let mut bare = sleef_mappings.clone();
    let float = if size_of::<T>() == 4 {
        Type::F32
    } else {
        Type::F64
    };
    let params = vec![float; args.len()];
    for symbol in vector_symbols(&sleef(), &["--dynamic", "--defined-only"]) {
        let variant = Variant::parse(&symbol).unwrap();
        if variant.scalar_name() == name && !variant.is_masked() {
            let function = VectorFunction::new(variant, &Signature::new(float, &params)).unwrap();
            // SAFETY: SLEEF's symbols follow the ABI.
            unsafe { bare.add_function(function).unwrap() };
        }
    }
    let text = call::<T>(name, args);
    let [(repaired, true), (bare, false)] = [sleef_mappings, &bare].map(|it| mapped(it, &text))
    else {
        panic!("only the library's own {name} should be repaired");
    };
    let [repaired, bare] = time([&repaired, &bare], T::nearest);
    println!(
        "| `{name}` | {repair} | {bare:.2} | {repaired:.2} | {:.2}x |",
        bare / repaired
    );
}

fn gain<T: Copy>(mappings: &Mappings, label: &str, text: &str, value: impl Fn(f64) -> T) {
    let [ours, scalar] = time([&mapped(mappings, text).0, &unmapped(text)], value);
    println!(
        "| {label} | {scalar:.2} | {ours:.2} | {:.1}x |",
        scalar / ours
    );
}

fn power<T: Float>(mappings: &Mappings, name: &str, args: [&str; 2]) {
    let label = format!("`{name}({})`", args.join(", ").replace('%', ""));
    gain(mappings, &label, &call::<T>(name, &args), T::nearest);
}

fn main() {
    let mut mappings = Mappings::new();
    // SAFETY: SLEEF's symbols follow the ABI.
    unsafe { mappings.add_library(sleef()).unwrap() };
    println!(
        "| SLEEF's | Repair | Bare, ns | Repaired, ns | Speed over bare |\n|---|---|---|---|---|"
    );
    repair::<f64>(&mappings, "tan", &["%x"], "The sign of zero");
    repair::<f64>(&mappings, "exp", &["%x"], "Large results");
    repair::<f32>(&mappings, "coshf", &["%x"], "Large results");
    repair::<f64>(&mappings, "pow", &["%x", "%y"], "Large results");
    repair::<f64>(&mappings, "log1p", &["%x"], "Both");
    repair::<f32>(
        &mappings,
        "asinhf",
        &["%x"],
        "Large arguments, and the sign of zero",
    );
    repair::<f64>(&mappings, "fmod", &["%x", "%y"], "Large quotients");

    let mappings = Mappings::libmvec().unwrap();
    println!(
        "\n| With libmvec | Unmapped, ns | Mapped, ns | Speed over unmapped |\n|---|---|---|---|"
    );
    for exponent in ["5.0", "7.0", "-3.0", "12.0", "63.0", "2.5"] {
        power::<f64>(&mappings, "pow", ["%x", exponent]);
        power::<f32>(&mappings, "powf", ["%x", exponent]);
    }
    power::<f64>(&mappings, "pow", ["10.0", "%y"]);
    power::<f32>(&mappings, "powf", ["10.0", "%y"]);
    for base in ["exp", "log", "tanh"] {
        let text = kernel(
            "half",
            "",
            &format!("%r = call half @llvm.{base}.f16(half %x)"),
        );
        // The bits of a `half` between 1 and 2.
        let half = |value| 0x3c00 + ((value - 1.0) * 1024.0) as u16;
        gain(&mappings, &format!("`{base}` on `half`"), &text, half);
    }
}
