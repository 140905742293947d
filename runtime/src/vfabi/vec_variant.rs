//! The two macros for vector variant names, and what they expand to.

use core::ffi::CStr;

/// A Vector Function ABI name, as a `&'static str` that is checked at compile time.
///
/// ```
/// use kernel_names::vec_variant;
///
/// assert_eq!(vec_variant!(masked, 8, [v, s]), "_ZGV_LLVM_M8vs");
/// assert_eq!(vec_variant!(unmasked, 4, [v], isa = avx2, name = "sin"), "_ZGVdN4v_sin");
/// assert_eq!(vec_variant!(masked, scalable, [v, l(8), l(8)], isa = sve), "_ZGVsMxvl8l8");
/// assert_eq!(
///     vec_variant!(unmasked, 4, [v, u], name = "pow", redirect = "pow4"),
///     "_ZGV_LLVM_N4vu_pow(pow4)",
/// );
/// ```
///
/// # Syntax
///
/// ```text
/// vec_variant!(MASK, LANES, [PARAM, ..], isa = ISA, name = "scalar", redirect = "symbol")
/// ```
///
/// | Argument | Values |
/// |---|---|
/// | `MASK` | `masked`, `unmasked` |
/// | `LANES` | 1 to 2^32 - 1 as a literal or a constant `usize`; `scalable` with SVE and RVV |
/// | `isa` | `llvm` (the default), `sse`, `avx`, `avx2`, `avx512`, `advsimd`, `sve`, `rvv` |
/// | `name` | The scalar function. Without it the result is a bare prefix |
/// | `redirect` | The vector function's symbol. A named `llvm` variant must have one |
///
/// `name` and `redirect` take a string literal, `stringify!`, or `concat!` of those.
///
/// | `PARAM` | The argument is |
/// |---|---|
/// | `v` | A vector, with one value a lane |
/// | `u` | Uniform: one value for all lanes |
/// | `l`, `l(-2)` | Linear: it grows by the step from lane to lane. **A pointer's step is in bytes** |
/// | `l(arg = 2)` | Linear, with the step in the `u` parameter at that position, counting from 0 |
/// | `R`, `L`, `U` | A linear C++ reference: OpenMP's `ref`, `val` and `uval`. Steps are as for `l` |
/// | `u(align = 32)`, `l(4, align = 16)` | A pointer that is aligned to a power of two |
/// | `s` | XLA's spelling of `u` |
///
/// LLVM rejects a full name that contains `s`, so `s` is allowed only where XLA writes it: in a
/// bare `llvm` prefix. Anywhere else it is a compile error, as is any other name that LLVM would
/// misread.
///
/// # Where it can stand
///
/// With literal lanes the result is a bare literal, fit for `concat!`, patterns, `#[link_name]` and
/// `#[unsafe(export_name)]`. With a constant it is a constant expression. Bad lanes that come from
/// a const generic are reported by `cargo build`, not `cargo check`.
///
/// ```
/// # use kernel_names::vec_variant;
/// const fn exp<const LANES: usize>() -> &'static str {
///     vec_variant!(unmasked, LANES, [v], name = "exp", redirect = "wide_exp")
/// }
/// assert_eq!(exp::<16>(), "_ZGV_LLVM_N16v_exp(wide_exp)");
/// ```
///
/// For values that are known only at run time, use [`vfabi::Builder`](crate::vfabi::Builder).
#[macro_export]
macro_rules! vec_variant {
    ($($arguments:tt)*) => {
        $crate::__private::vec_variant!($crate $($arguments)*)
    };
}

/// [`vec_variant!`] as a `&'static CStr`, for `dlsym` and LLVM's C API.
///
/// ```
/// use kernel_names::vec_variant_cstr;
///
/// assert_eq!(vec_variant_cstr!(unmasked, 2, [v], isa = sse, name = "cos"), c"_ZGVbN2v_cos");
/// ```
#[macro_export]
macro_rules! vec_variant_cstr {
    ($($arguments:tt)*) => {
        $crate::__private::vec_variant_cstr!($crate $($arguments)*)
    };
}

/// A name whose lanes are a constant expression, padded with NULs.
pub struct ConstName<const CAPACITY: usize>([u8; CAPACITY]);

impl<const CAPACITY: usize> ConstName<CAPACITY> {
    /// Only ever evaluated at compile time, where the panic is a compile error.
    #[track_caller]
    pub const fn new(head: &str, lanes: usize, tail: &str) -> Self {
        assert!(
            lanes >= 1 && lanes as u64 <= u32::MAX as u64,
            "the lanes are out of range: write a number from 1 to 4294967295"
        );
        let digits = lanes.ilog10() as usize + 1;
        let mut bytes = [0; CAPACITY];
        let mut at = 0;
        while at < head.len() + digits + tail.len() {
            bytes[at] = if at < head.len() {
                head.as_bytes()[at]
            } else if at < head.len() + digits {
                let power = (head.len() + digits - 1 - at) as u32;
                b'0' + (lanes / 10_usize.pow(power) % 10) as u8
            } else {
                tail.as_bytes()[at - head.len() - digits]
            };
            at += 1;
        }
        Self(bytes)
    }

    /// The name with its NUL.
    pub const fn as_c_str(&self) -> &CStr {
        match CStr::from_bytes_until_nul(&self.0) {
            Ok(name) => name,
            Err(_) => panic!("the macro leaves room for a NUL"),
        }
    }

    /// The name.
    pub const fn as_str(&self) -> &str {
        match self.as_c_str().to_str() {
            Ok(name) => name,
            Err(_) => panic!("the parts are UTF-8"),
        }
    }
}
