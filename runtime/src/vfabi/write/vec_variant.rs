//! The two macros that write a name at compile time, and their reference.

/// Writes a Vector Function ABI name as a `&'static str`, and checks it at compile time.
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
/// | `LANES` | 1 to 2^32 - 1; `scalable` with SVE and RVV |
/// | `isa` | `llvm` (the default), `sse`, `avx`, `avx2`, `avx512`, `advsimd`, `sve`, `rvv` |
/// | `name` | The scalar function's name. Without it, the result is a bare prefix |
/// | `redirect` | The symbol to call. A named `llvm` variant must have one |
///
/// `name` and `redirect` take a string literal, `stringify!`, or `concat!` of those. Every argument
/// may also be a [constant](#constants).
///
/// | `PARAM` | The argument is |
/// |---|---|
/// | `v` | A vector, with one value for each lane |
/// | `u` | Uniform: one value for all lanes |
/// | `l`, `l(-2)` | Linear: it grows by the step from lane to lane. **A pointer's step is in bytes** |
/// | `l(arg = 2)` | Linear, with the step in the `u` parameter at that position, counting from 0 |
/// | `R`, `L`, `U` | A linear C++ reference: OpenMP's `ref`, `val` and `uval`. Steps are as for `l` |
/// | `u(align = 32)`, `l(4, align = 16)` | A pointer that is aligned to a power of two |
/// | `s` | XLA's spelling of `u` |
///
/// # Compile errors
///
/// A name that LLVM would reject or misread is a compile error. For example, LLVM rejects a full
/// name that contains `s`, so `s` is allowed only where XLA writes it: in a bare `llvm` prefix.
///
/// If a `redirect` is itself a vector name, it must have the same lanes and the same number
/// of parameters as the variant. An unmasked variant cannot redirect to a masked function, but a
/// masked variant can redirect to an unmasked function.
///
/// ```compile_fail
/// // LLVM would pass four lanes to a function that takes two.
/// kernel_names::vec_variant!(unmasked, 4, [v], name = "sin", redirect = "_ZGVbN2v_sin");
/// ```
///
/// # Constants
///
/// If every argument is a word or a literal, the result is a literal. It then works in `concat!`,
/// in patterns, in `#[link_name]` and in `#[unsafe(export_name)]`. If any argument is a constant,
/// the result is a constant expression.
///
/// | Argument | Type of a constant |
/// |---|---|
/// | `MASK` | `bool`, true for masked |
/// | `LANES` | `usize` |
/// | `isa` | [`vfabi::Isa`](crate::vfabi::Isa) |
/// | `name`, `redirect` | `&str` of at most 512 bytes, such as another `vec_variant!` |
/// | A step, `arg`, `align` | Any integer |
///
/// ```
/// use kernel_names::vec_variant;
/// use kernel_names::vfabi::Isa;
///
/// const NAME: &str = "sincos";
/// const ISA: Isa = Isa::Avx2;
///
/// const fn mapping<T, const LANES: usize>() -> &'static str {
///     vec_variant!(
///         unmasked, LANES, [v, l(size_of::<T>())], name = NAME,
///         redirect = vec_variant!(unmasked, LANES, [v, l(size_of::<T>())], isa = ISA, name = NAME),
///     )
/// }
/// assert_eq!(mapping::<f64, 4>(), "_ZGV_LLVM_N4vl8_sincos(_ZGVdN4vl8_sincos)");
/// ```
///
/// The macro reads a lone lower-case identifier as one of its own words, except in `LANES`. To use
/// a constant with a lower-case name, write its path. Any other identifier is a constant, so
/// `isa = AVX2` looks for a constant named `AVX2`, where `isa = avx2` names the ISA.
///
/// A constant has the same limits as a literal. If a bad constant depends on a generic parameter,
/// `cargo build` reports it and `cargo check` does not. Each `name` or `redirect` that is a constant
/// takes 512 bytes in the program, whatever its length.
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
