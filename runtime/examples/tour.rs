//! The three kinds of name, ending in a call to a real vector variant.
//!
//! With `--features simd`, it also calls the built-in math, which works on any platform.

use std::error::Error;

use kernel_names::requirements::{Operand, View};
use kernel_names::vfabi::Variant;
use kernel_names::{LayoutName, MemoryLayout, require, vec_variant};

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(prefix = "CUDNN_TENSOR_")]
#[repr(i32)]
enum Format {
    Nchw,
    Nhwc,
    NchwVectC,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Layout names");
    for format in Format::VARIANTS {
        println!("  {} = {format}", *format as i32);
    }
    println!(
        "  hipTensor's layout 99 is {}",
        MemoryLayout::from_raw_or_fallback(99)
    );
    if let Err(error) = "nhwc".parse::<Format>() {
        println!("  {error}");
    }

    println!("\nRequirements");
    let transposed = View::new(&[2, 3], &[1, 2], "f32");
    let x = Operand::input(0, &transposed);
    if let Err(unmet) =
        require!("softmax", x.rank() in 1..=4, x.ordering() == MemoryLayout::RowMajor)
    {
        println!("  {unmet}");
    }

    println!("\nVector variant names");
    println!(
        "  {} is a prefix as XLA writes it",
        vec_variant!(masked, 8, [v, s])
    );
    let sincos = Variant::parse(vec_variant!(
        unmasked,
        4,
        [v, l(8), l(8)],
        isa = avx2,
        name = "sincos"
    ))?;
    println!("  {sincos} is {sincos:#}");
    #[cfg(feature = "simd")]
    {
        let exp = kernel_names::library::Library::builtin().unary::<f64>("exp")?;
        println!(
            "  the built-in exp of [0, 1] is {:?}",
            exp.lanes([0.0, 1.0])
        );
    }
    call_libmvec()
}

/// Calls a variant by hand, as the default features allow. The feature `simd` makes this safe.
#[cfg(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "calls a C library")]
fn call_libmvec() -> Result<(), Box<dyn Error>> {
    use std::arch::x86_64::__m128d;
    use std::ffi::{CStr, c_char, c_int, c_void};
    use std::mem::transmute;

    unsafe extern "C" {
        fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, symbol: *const c_char) -> *mut c_void;
    }
    const RTLD_NOW: c_int = 2;
    const SIN: &CStr = kernel_names::vec_variant_cstr!(unmasked, 2, [v], isa = sse, name = "sin");

    // An old glibc has no libmvec, so linking to it could fail.
    // SAFETY: the strings end in NUL, and the library is the system's own.
    let address = unsafe {
        let libmvec = dlopen(c"libmvec.so.1".as_ptr(), RTLD_NOW);
        (!libmvec.is_null()).then(|| dlsym(libmvec, SIN.as_ptr()))
    };
    let Some(address) = address.filter(|address| !address.is_null()) else {
        println!("  left out: the call to libmvec's vector sin, which needs glibc 2.22");
        return Ok(());
    };
    // A signature with `[f64; 2]` would compile, and return garbage.
    #[allow(improper_ctypes_definitions, reason = "vectors are passed as in C")]
    type VectorSin = unsafe extern "C" fn(__m128d) -> __m128d;

    let inputs = [0.5_f64, 2.0];
    // SAFETY: the name says that this is its type, and every x86-64 CPU has SSE2. A wider variant
    // needs a `#[target_feature]` caller. The vector and the array have the same layout.
    let outputs = unsafe {
        let sin = transmute::<*mut c_void, VectorSin>(address);
        transmute::<__m128d, [f64; 2]>(sin(transmute::<[f64; 2], __m128d>(inputs)))
    };
    for (x, vector) in inputs.into_iter().zip(outputs) {
        let scalar = x.sin();
        let agrees = (vector - scalar).abs() <= 4.0 * f64::EPSILON * scalar.abs();
        if !agrees {
            return Err(format!("libmvec's sin({x}) is {vector}, not {scalar}").into());
        }
        println!("  libmvec's sin({x}) = {vector}, which agrees with the scalar {scalar}");
    }
    Ok(())
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux", target_env = "gnu")))]
fn call_libmvec() -> Result<(), Box<dyn Error>> {
    println!("  left out: the call to libmvec's vector sin, which needs x86-64 and glibc");
    Ok(())
}
