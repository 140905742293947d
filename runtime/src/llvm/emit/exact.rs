//! `fmod`, `modf` and `frexp`. They have no rounding error, so they give the bits of every C library.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::body::{Body, Value};
use super::ir;
use crate::library::libm::Function;
use crate::llvm::catalog::intrinsics::type_suffix;
use crate::vfabi::passing::integer;
use crate::vfabi::{Type, Width};

// In these, `$F` is the float, `$I` an integer as wide, `$B` a comparison's type, and `$T` the end of
// an intrinsic's name. The other words are the `constants` below.

/// Computes `%first` and `%second` from `%x`.
const MODF: &str = "
  %second = call $F @llvm.trunc.$T($F %x)
  %is_whole = fcmp oeq $F %x, %second
  %rest = fsub $F %x, %second
  %fraction = select $B %is_whole, $F zeroinitializer, $F %rest
  %first = call $F @llvm.copysign.$T($F %fraction, $F %x)";

/// The same, on scalars. A subnormal is first scaled by 2^64. Zero, infinity and NaN stay as they are.
const FREXP: &str = "
  %bits = bitcast $F %x to $I
  %field = and $I %bits, $exponent
  %is_tiny = icmp eq $I %field, 0
  %factor = select i1 %is_tiny, $F $two_to_64, $F 1.0
  %scaled = fmul $F %x, %factor
  %normal = bitcast $F %scaled to $I
  %exponent = and $I %normal, $exponent
  %mantissa = xor $I %normal, %exponent
  %halved = or $I %mantissa, $half
  %fraction = bitcast $I %halved to $F
  %above_half = sub $I %exponent, $half
  %power = ashr $I %above_half, $digits
  %narrow = $to_i32 $I %power to i32
  %offset = select i1 %is_tiny, i32 64, i32 0
  %unscaled = sub i32 %narrow, %offset
  %is_finite = icmp ne $I %exponent, $exponent
  %is_nonzero = icmp ne $I %exponent, 0
  %is_ordinary = and i1 %is_finite, %is_nonzero
  %first = select i1 %is_ordinary, $F %fraction, $F %x
  %second = select i1 %is_ordinary, i32 %unscaled, i32 0";

/// Returns the remainder of `%p0` by `%p1`.
///
/// While a quotient fits the mantissa, its whole part is right or 1 too large, and one fused
/// multiply-add gives the exact rest. A larger one takes several rounds. Those divide by the divisor
/// times a power of two, which is made from the divisor's mantissa and the dividend's exponent.
const FMOD: &str = "
  %dividend = call $F @llvm.fabs.$T($F %p0)
  %divisor = call $F @llvm.fabs.$T($F %p1)
  %is_finite = fcmp olt $F %dividend, $infinity
  %divides = fcmp ogt $F %divisor, zeroinitializer
  %is_defined = and $B %is_finite, %divides
  %first = select $B %is_defined, $F %dividend, $F zeroinitializer
  %by = select $B %is_defined, $F %divisor, $F $one
  %bound = fmul $F %by, $most_whole
  br label %round
round:
  %rest = phi $F [ %first, %start ], [ %next, %subtract ]
  %is_huge = fcmp oge $F %rest, %bound
  %any_huge = $any_huge
  br i1 %any_huge, label %scale, label %subtract
scale:
  %is_tiny = fcmp olt $F %by, $one
  %factor = select $B %is_tiny, $F $two_to_64, $F $one
  %normal = fmul $F %by, %factor
  %normal_bits = bitcast $F %normal to $I
  %mantissa = and $I %normal_bits, $mantissa
  %rest_bits = bitcast $F %rest to $I
  %exponent = and $I %rest_bits, $exponent
  %lowered = sub $I %exponent, $stride
  %is_normal = icmp sgt $I %lowered, zeroinitializer
  %field = select $B %is_normal, $I %lowered, $I $least_exponent
  %scaled_bits = or $I %field, %mantissa
  %scaled = bitcast $I %scaled_bits to $F
  %chosen = select $B %is_huge, $F %scaled, $F %by
  br label %subtract
subtract:
  %step = phi $F [ %by, %round ], [ %chosen, %scale ]
  %quotient = fdiv $F %rest, %step
  %whole = call $F @llvm.trunc.$T($F %quotient)
  %minus_whole = fneg $F %whole
  %left = call $F @llvm.fma.$T($F %minus_whole, $F %step, $F %rest)
  %is_over = fcmp olt $F %left, zeroinitializer
  %restored = fadd $F %left, %step
  %reduced = select $B %is_over, $F %restored, $F %left
  %is_small = fcmp olt $F %rest, %step
  %next = select $B %is_small, $F %rest, $F %reduced
  br i1 %any_huge, label %round, label %done
done:
  %signed = call $F @llvm.copysign.$T($F %next, $F %p0)
  %result = select $B %is_defined, $F %signed, $F $nan
  ret $F %result";

/// Both results of `modf` or `frexp`.
pub(super) fn split(
    body: &mut Body,
    function: Function,
    width: Option<Width>,
    x: &Value,
) -> Vec<Value> {
    let float = ir::value(function.float, width);
    let (text, second) = match function.base {
        "modf" => (MODF, float),
        _ => (FREXP, ir::value(Type::I32, width)),
    };
    body.push(spell(text, function.float, width).replace("%x", &x.name));
    Vec::from([Value::new(float, "%first"), Value::new(second, "%second")])
}

/// The rest of a function whose first block is `%start`.
pub(super) fn fmod(float: Type, width: Option<Width>) -> String {
    spell(FMOD, float, width)
}

fn spell(text: &str, float: Type, width: Option<Width>) -> String {
    let (digits, bias, to_i32) = match float {
        Type::F32 => (23, 127, "bitcast"),
        _ => (52, 1023, "trunc"),
    };
    let (floats, integers) = (ir::value(float, width), ir::value(integer(float), width));
    let real = |value| Value::float(floats, value).name;
    let whole = |value| Value::integer(integers, value).name;
    let constants = [
        ("$any_huge", ir::any("%is_huge", width)),
        ("$F", floats.to_string()),
        ("$I", integers.to_string()),
        ("$B", ir::vector("i1", width)),
        ("$T", type_suffix(float, width)),
        ("$one", real(1.0)),
        ("$nan", real(f64::NAN)),
        ("$infinity", real(f64::INFINITY)),
        ("$two_to_64", real(2_f64.powi(64))),
        ("$most_whole", real(2_f64.powi(digits + 1))),
        ("$digits", whole(digits.into())),
        ("$mantissa", whole((1 << digits) - 1)),
        ("$exponent", whole((2 * bias + 1) << digits)),
        ("$least_exponent", whole(1 << digits)),
        ("$half", whole((bias - 1) << digits)),
        ("$stride", whole(i64::from(digits - 1) << digits)),
        ("$to_i32", to_i32.into()),
    ];
    let replace = |text: String, (word, with): &(&str, String)| text.replace(word, with);
    constants.iter().fold(text.into(), replace)
}
