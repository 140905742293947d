//! One number for the results of many functions. The toolchain checks compile this file for each ISA
//! and for AArch64, so it uses nothing but std.

use crate::list;

/// These change only when a function's arithmetic does, which a release may do and a platform may not.
pub(crate) const FUSED: u64 = 13_143_830_843_394_652_504;
pub(crate) const UNFUSED: u64 = 17_906_692_280_458_190_665;

/// `f32` or `f64`.
pub(crate) trait Real:
    kernel_names::math::Float + kernel_names::simd::Float + Into<f64>
{
    fn nearest(value: f64) -> Self;
    /// The float whose bits are the first of these.
    fn with_bits(bits: u64) -> Self;
}

impl Real for f32 {
    fn nearest(value: f64) -> Self {
        value as f32
    }

    fn with_bits(bits: u64) -> Self {
        Self::from_bits((bits >> 32) as u32)
    }
}

impl Real for f64 {
    fn nearest(value: f64) -> Self {
        value
    }

    fn with_bits(bits: u64) -> Self {
        Self::from_bits(bits)
    }
}

/// First and second arguments. The length is odd, so that every vector loop has a remainder.
///
/// In the first half, each kind of argument comes in runs, so that whole vectors take the usual path. In
/// the second, the same arguments are shuffled, so that they stand beside lanes that take a rare one.
pub(crate) fn arguments<T: Real>() -> [Vec<T>; 2] {
    const KINDS: u64 = 7;
    const RUN: u64 = 192;
    let special = [0.0, 0.5, 1.0, 2.0, 3.0, f64::INFINITY, f64::NAN];
    let exponential = if size_of::<T>() == 4 { 110.0 } else { 760.0 };
    let argument = |kind: u64, index: u64| {
        let bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let unit = bits as i64 as f64 / i64::MAX as f64;
        match kind % KINDS {
            0 => T::with_bits(bits),
            // The smallest normal and subnormal numbers.
            1 => T::with_bits(bits >> if size_of::<T>() == 4 { 6 } else { 9 }),
            2 => T::nearest(unit),
            3 => T::nearest(unit * 4.0 + 5.0),
            4 => T::nearest(unit * exponential),
            5 => T::nearest((unit * 18.0) as i32 as f64),
            _ => T::nearest(special[(bits >> 40) as usize % special.len()].copysign(unit)),
        }
    };
    let count = KINDS * KINDS * RUN;
    let order = (0..count).chain((0..=count).map(|index| index * 1009 % count));
    let x = order.clone().map(|at| argument(at / RUN, at));
    let y = order.map(|at| argument(at / RUN / KINDS, at * at));
    [x.collect(), y.collect()]
}

/// Applies the function that C calls `name` in `f64`. A function of one argument ignores the second slice.
pub(crate) type Apply<'a, T> = &'a dyn Fn(&str, &[T], &[T]) -> Vec<T>;

/// The checksum of the functions in `names`.
pub(crate) fn checksum(names: &[&str], floats: Apply<'_, f32>, doubles: Apply<'_, f64>) -> u64 {
    let ([x32, y32], [x64, y64]) = (arguments(), arguments());
    let results = names.iter().flat_map(|name| {
        let widened = floats(name, &x32, &y32).into_iter().map(f64::from);
        widened.chain(doubles(name, &x64, &y64))
    });
    results.fold(0, |sum: u64, result| {
        let bits = if result.is_nan() { 1 } else { result.to_bits() };
        (sum ^ bits)
            .wrapping_mul(0x2545_f491_4f6c_dd1d)
            .rotate_left(29)
    })
}

/// An `Apply` through the slice calls of `Library::builtin`.
pub(crate) fn by_library<T: Real>(name: &str, x: &[T], y: &[T]) -> Vec<T> {
    let (library, symbol) = (
        kernel_names::library::Library::builtin(),
        list::c_name::<T>(name),
    );
    let mut results = x.to_vec();
    if list::is_binary(name) {
        library.binary(&symbol).unwrap().map(x, y, &mut results);
    } else {
        library.unary(&symbol).unwrap().map(x, &mut results);
    }
    results
}
