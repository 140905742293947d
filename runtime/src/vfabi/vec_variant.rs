//! The two macros for vector variant names, and what they expand to.

use core::ffi::CStr;

use super::Isa;
use super::prefix::STEP_POSITIONS;
use super::variant::symbol_len;
use crate::layout_name::integer::Integer;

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
/// | `LANES` | 1 to 2^32 - 1; `scalable` with SVE and RVV |
/// | `isa` | `llvm` (the default), `sse`, `avx`, `avx2`, `avx512`, `advsimd`, `sve`, `rvv` |
/// | `name` | The scalar function. Without it the result is a bare prefix |
/// | `redirect` | The vector function's symbol. A named `llvm` variant must have one |
///
/// `name` and `redirect` take a string literal, `stringify!`, or `concat!` of those. Every argument
/// may also be a [constant](#constants).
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
/// # Constants
///
/// With only words and literals the result is a bare literal, fit for `concat!`, patterns,
/// `#[link_name]` and `#[unsafe(export_name)]`. With a constant it is a constant expression.
///
/// | Argument | Type of a constant |
/// |---|---|
/// | `MASK` | `bool`, true for masked |
/// | `LANES` | `usize` |
/// | `isa` | [`vfabi::Isa`](crate::vfabi::Isa) |
/// | `name`, `redirect` | `&str` of at most 512 bytes, such as another `vec_variant!`. The program holds that much room for each |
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
/// A lone identifier with no capital is read as one of the macro's words, except in `LANES`. To use
/// a constant with such a name, write its path. A constant gets the same checks as a literal, but a
/// bad one that depends on a generic parameter is reported by `cargo build`, not `cargo check`.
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

/// The most bytes in a `name` or `redirect` that is a constant. A generic constant's length cannot
/// size an array, so the macro leaves this much room.
const LONGEST_SYMBOL: usize = 512;

/// A name with constants in it, padded with NULs.
///
/// It is only ever spelt at compile time, where a panic is a compile error at the constant.
pub struct ConstName<const CAPACITY: usize> {
    bytes: [u8; CAPACITY],
    len: usize,
    isa: Isa,
}

/// `cast`, which is `_value as i128`, or a number that is out of every range if that wrapped.
pub const fn exact_integer<T: Integer>(_value: T, cast: i128) -> i128 {
    if cast < 0 && !T::WIDTH.is_signed {
        i128::MAX
    } else {
        cast
    }
}

impl<const CAPACITY: usize> ConstName<CAPACITY> {
    /// No text yet.
    pub const EMPTY: Self = Self {
        bytes: [0; CAPACITY],
        len: 0,
        isa: Isa::Llvm,
    };

    /// Adds text that the macro has checked.
    pub const fn text(mut self, text: &str) -> Self {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            self.bytes[self.len] = *byte;
            self.len += 1;
            rest = after;
        }
        self
    }

    const fn number(mut self, number: u128) -> Self {
        if number >= 10 {
            self = self.number(number / 10);
        }
        self.bytes[self.len] = b'0' + (number % 10) as u8;
        self.len += 1;
        self
    }

    /// Adds the ISA.
    pub const fn isa(mut self, isa: Isa) -> Self {
        self.isa = isa;
        self.text(isa.token())
    }

    /// Checks that the ISA has scalable lanes.
    #[track_caller]
    pub const fn needs_scalable(self, otherwise: &str) -> Self {
        assert!(self.isa.is_scalable(), "{}", otherwise);
        self
    }

    /// Checks that the ISA is `_LLVM_`, or that it is not.
    #[track_caller]
    pub const fn needs_llvm(self, is_llvm: bool, otherwise: &str) -> Self {
        assert!(matches!(self.isa, Isa::Llvm) == is_llvm, "{}", otherwise);
        self
    }

    /// Adds the mask.
    pub const fn mask(self, masked: bool) -> Self {
        self.text(if masked { "M" } else { "N" })
    }

    /// Adds the lanes.
    #[track_caller]
    pub const fn lanes(self, lanes: usize) -> Self {
        assert!(
            lanes >= 1 && lanes as u64 <= u32::MAX as u64,
            "the lanes are out of range: write a number from 1 to 4294967295"
        );
        self.number(lanes as u128)
    }

    /// Adds a linear parameter's step.
    #[track_caller]
    pub const fn step(self, step: i128) -> Self {
        assert!(
            step != 0 && step.unsigned_abs() <= i32::MAX as u128,
            "the step is out of range: write 1 to 2147483647 or its negative, or `u` for no step"
        );
        match step {
            1 => self,
            ..=0 => self.text("n").number(step.unsigned_abs()),
            _ => self.number(step as u128),
        }
    }

    /// Adds the position of the parameter that holds the step.
    #[track_caller]
    pub const fn step_in(self, position: i128, are_uniform: &[bool]) -> Self {
        assert!(
            position >= 0 && position < are_uniform.len() as i128 && are_uniform[position as usize],
            "the step must come from another, uniform parameter: write the position of a `u`, counting from 0"
        );
        assert!(
            (position as usize) < STEP_POSITIONS,
            "the step's parameter is too far along: move it to position 1023 or before"
        );
        self.text("s").number(position as u128)
    }

    /// Adds an alignment.
    #[track_caller]
    pub const fn align(self, bytes: i128) -> Self {
        assert!(
            bytes as u64 as i128 == bytes && (bytes as u64).is_power_of_two(),
            "the alignment is not a power of two: write one, such as 16 or 32"
        );
        self.text("a").number(bytes as u128)
    }

    /// Adds the scalar function or the vector symbol.
    #[track_caller]
    pub const fn symbol(self, symbol: &str) -> Self {
        assert!(
            !symbol.is_empty(),
            "the name is empty: write the function's symbol"
        );
        assert!(
            symbol.len() <= LONGEST_SYMBOL,
            "a name in a constant has at most 512 bytes: write it as a literal, or use `vfabi::Builder`"
        );
        assert!(
            symbol_len(symbol.as_bytes()) == symbol.len(),
            "a name cannot contain a space, comma, bracket, `@` or control character: write the bare symbol"
        );
        self.text(symbol)
    }

    /// The name with its NUL.
    pub const fn as_c_str(&self) -> &CStr {
        match CStr::from_bytes_until_nul(&self.bytes) {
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
