//! The arithmetic for `pow` with a constant base or exponent.

use alloc::format;
use alloc::vec::Vec;

use super::body::{Body, Value};
use super::ir;
use crate::llvm::libm::type_suffix;
use crate::llvm::plan::{Base, Exponent};
use crate::vfabi::passing::integer;
use crate::vfabi::{Type, ValueType};

/// `x` to a constant power.
pub(super) fn of_exponent(
    body: &mut Body,
    x: &Value,
    of_type: ValueType,
    exponent: Exponent,
) -> Value {
    match exponent {
        Exponent::Halves(halves) => rounded(body, x, of_type, halves),
        Exponent::Whole(whole) if of_type.element == Type::F32 => {
            in_double(body, x, of_type, whole)
        }
        Exponent::Whole(whole) => compensated(body, x, of_type, whole),
    }
}

/// A constant to the power `y`. `exponential` writes the call of `exp2` or `exp10`.
pub(super) fn of_base(
    body: &mut Body,
    y: &Value,
    of_type: ValueType,
    base: Base,
    exponential: impl FnOnce(&mut Body, Value) -> Value,
) -> Value {
    match base {
        Base::Logarithm(bits) => {
            let product = body.binary("fmul", y, &Value::float(of_type, f64::from_bits(bits)));
            exponential(body, product)
        }
        Base::TwoTo(power) => {
            let (product, correction) = exact_product(body, y, of_type, power.into());
            let rough = exponential(body, product);
            body.binary("fmul", &rough, &correction)
        }
        Base::Ten { is_exact: false } => exponential(body, y.clone()),
        Base::Ten { is_exact: true } => {
            let rough = exponential(body, y.clone());
            let (is_whole, exact) = whole_power_of_ten(body, y, of_type);
            body.select(&is_whole, &exact, &rough)
        }
    }
}

fn intrinsic(body: &mut Body, name: &str, of_type: ValueType, args: &[&Value]) -> Value {
    let name = format!(
        "llvm.{name}.{}",
        type_suffix(of_type.element, of_type.width)
    );
    let args: Vec<_> = args.iter().copied().cloned().collect();
    body.call(of_type, &name, &args, "")
}

/// `x` to half of `halves`, with each operation rounded.
fn rounded(body: &mut Body, x: &Value, of_type: ValueType, halves: i8) -> Value {
    let constant = |value| Value::float(of_type, value);
    let mut to_the = |halves| rounded(body, x, of_type, halves);
    let (operation, left, right) = match halves {
        0 => return constant(1.0),
        2 => return x.clone(),
        1 => {
            // Unlike `sqrt`, `pow` gives +0 for -0 and infinity for minus infinity.
            let root = intrinsic(body, "sqrt", of_type, &[x]);
            let root = body.magnitude(&root, of_type);
            let is_lowest = body.compare(of_type.width, "oeq", x, &constant(f64::NEG_INFINITY));
            return body.select(&is_lowest, &constant(f64::INFINITY), &root);
        }
        -2 | -1 => ("fdiv", constant(1.0), to_the(-halves)),
        3 => ("fmul", to_the(1), body.magnitude(x, of_type)),
        // One `float` has a square that rounds up so far that its cube overflows, and should not.
        // Any greater square belongs to a cube that overflows even from the next lower one.
        6 if of_type.element == Type::F32 => {
            let (square, most) = (to_the(4), constant(f32::from_bits(0x6a21_4517).into()));
            let is_over = body.compare(of_type.width, "ogt", &square, &most);
            ("fmul", body.select(&is_over, &most, &square), x.clone())
        }
        6 | 10 => ("fmul", to_the(halves - 2), x.clone()),
        _ => {
            let root = to_the(halves / 2);
            ("fmul", root.clone(), root)
        }
    };
    body.binary(operation, &left, &right)
}

/// The steps from a number to its power `whole`: `true` squares the product so far, and `false`
/// multiplies it by the number.
fn steps(whole: i8) -> impl Iterator<Item = bool> {
    let whole = whole.unsigned_abs();
    (0..whole.ilog2()).rev().flat_map(move |bit| {
        let is_set = whole >> bit & 1 == 1;
        [true].into_iter().chain(is_set.then_some(false))
    })
}

/// A whole power of a `float`. The errors of its products in `double` are too small to show.
fn in_double(body: &mut Body, x: &Value, of_type: ValueType, whole: i8) -> Value {
    let wide = ir::value(Type::F64, of_type.width);
    let mut base = body.cast("fpext", x, wide);
    if whole < 0 {
        base = body.binary("fdiv", &Value::float(wide, 1.0), &base);
    }
    let power = steps(whole).fold(base.clone(), |so_far, is_square| {
        body.binary("fmul", &so_far, if is_square { &so_far } else { &base })
    });
    body.cast("fptrunc", &power, of_type)
}

/// A whole power of a `double`. Each product is a pair: its rounded value, and what that lacks.
fn compensated(body: &mut Body, x: &Value, of_type: ValueType, whole: i8) -> Value {
    let constant = |value| Value::float(of_type, value);
    let fma = |body: &mut Body, args: [&Value; 3]| intrinsic(body, "fma", of_type, &args);
    let negated =
        |body: &mut Body, value: &Value| body.value(of_type, format_args!("fneg {value}"));
    let mut base = (x.clone(), None);
    if whole < 0 {
        let high = body.binary("fdiv", &constant(1.0), x);
        let minus_high = negated(body, &high);
        let rest = fma(body, [&minus_high, x, &constant(1.0)]);
        base.1 = Some(body.binary("fmul", &rest, &high));
        base.0 = high;
    }
    // The products of each factor's rounded value with what the other factor lacks, plus `start`.
    let add_cross_terms = |body: &mut Body, [left, right]: [&(Value, Option<Value>); 2], start| {
        let terms = [(&left.0, &right.1), (&right.0, &left.1)].into_iter();
        terms.fold(start, |sum: Value, (high, low)| match low {
            Some(low) => fma(body, [high, low, &sum]),
            None => sum,
        })
    };
    let mut so_far = base.clone();
    for is_square in steps(whole).take(steps(whole).count() - 1) {
        let other = if is_square { &so_far } else { &base };
        let high = body.binary("fmul", &so_far.0, &other.0);
        let minus_high = negated(body, &high);
        let rounding = fma(body, [&so_far.0, &other.0, &minus_high]);
        so_far = (
            high,
            Some(add_cross_terms(body, [&so_far, other], rounding)),
        );
    }
    // The last product is rounded only once, so that it overflows where the true power does.
    let other = if whole % 2 == 0 { &so_far } else { &base };
    let low = add_cross_terms(body, [&so_far, other], constant(-0.0));
    // Once a product is infinite, what it lacks is no number.
    let magnitude = body.magnitude(&low, of_type);
    let is_finite = body.compare(of_type.width, "olt", &magnitude, &constant(f64::INFINITY));
    let low = body.select(&is_finite, &low, &constant(0.0));
    let power = fma(body, [&so_far.0, &other.0, &low]);
    match whole % 2 {
        0 => power,
        // A sum of zeros may have lost the sign.
        _ => intrinsic(body, "copysign", of_type, &[&power, x]),
    }
}

/// Whether 10 to the `y` is a whole number that the type holds exactly, and if so that number.
fn whole_power_of_ten(body: &mut Body, y: &Value, of_type: ValueType) -> (Value, Value) {
    let constant = |value| Value::float(of_type, value);
    let (last_exact, fraction_bits): (u32, _) = match of_type.element {
        Type::F32 => (10, 23),
        _ => (22, 52),
    };
    // Adding this leaves the whole part of `y` in the lowest bits of the sum.
    let shift = constant((1_u64 << fraction_bits) as f64);
    let sum = body.binary("fadd", y, &shift);
    let whole = body.binary("fsub", &sum, &shift);
    let whole = body.magnitude(&whole, of_type);
    let is_whole = body.compare(of_type.width, "oeq", &whole, y);
    let is_small = body.compare(of_type.width, "ole", y, &constant(last_exact.into()));
    let integers = ir::value(integer(of_type.element), of_type.width);
    let bits = body.cast("bitcast", &sum, integers);
    let (mut power, mut factor) = (constant(1.0), 10.0);
    for bit in 0..=last_exact.ilog2() {
        let at_top = Value::integer(integers, (of_type.element.size() * 8 - 1 - bit).into());
        let shifted = body.binary("shl", &bits, &at_top);
        let is_set = format!("icmp slt {shifted}, zeroinitializer");
        let is_set = body.value(ir::truth(of_type.width), is_set);
        let product = body.binary("fmul", &power, &constant(factor));
        power = body.select(&is_set, &product, &power);
        factor *= factor;
    }
    (body.binary("and", &is_whole, &is_small), power)
}

/// For a whole `factor`: `factor * y` cut short so that it is exact, and 2 to the power of the rest.
///
/// A rounded product would be off by hundreds of ulp once it is an exponent.
fn exact_product(body: &mut Body, y: &Value, of_type: ValueType, factor: f64) -> (Value, Value) {
    let constant = |value| Value::float(of_type, value);
    let factor_bits = if of_type.element == Type::F32 { 8 } else { 11 };
    let high = body.keep_bits(y, of_type, -1 << factor_bits);
    let low = body.binary("fsub", y, &high);
    // e^t is 1 + t (1 + t / 2), to well within an ulp for so small a t.
    let t = body.binary("fmul", &low, &constant(factor * core::f64::consts::LN_2));
    let steps = [
        ("fmul", constant(0.5)),
        ("fadd", constant(1.0)),
        ("fmul", t.clone()),
        ("fadd", constant(1.0)),
    ];
    let series = steps.iter().fold(t, |so_far, (operation, by)| {
        body.binary(operation, &so_far, by)
    });
    // Out there the result is 0 or infinity, and the rest may be no number.
    let magnitude = body.magnitude(y, of_type);
    let is_far = body.compare(of_type.width, "ogt", &magnitude, &constant(2048.0));
    let correction = body.select(&is_far, &constant(1.0), &series);
    (body.binary("fmul", &high, &constant(factor)), correction)
}
