//! One number for the results of all twelve functions. The toolchain checks compile this file for each
//! ISA and for AArch64, so it uses nothing but std.

/// Changes only when a function's arithmetic does, which a release may do and a platform may not.
pub(crate) const EXPECTED: u64 = 17_141_130_149_602_635_306;

/// The C names, in the order in which their results are added.
pub(crate) const NAMES: [&str; 6] = ["erf", "exp", "expm1", "log", "log1p", "tanh"];

/// Arguments of both types. The length is odd, so that every vector loop has a remainder.
pub(crate) fn arguments() -> (Vec<f32>, Vec<f64>) {
    let special = [
        0.0,
        -0.0,
        1.0,
        -1.0,
        f64::INFINITY,
        -f64::INFINITY,
        f64::NAN,
    ];
    let (mut floats, mut doubles) = (special.map(|x| x as f32).to_vec(), special.to_vec());
    for index in 1..=10_000_u64 {
        let bits = index.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let unit = bits as i64 as f64 / i64::MAX as f64;
        // Any bits, the smallest normal and subnormal numbers, and the ranges in which results vary.
        let smallest = f32::from_bits((bits >> 38) as u32);
        floats.extend([f32::from_bits((bits >> 32) as u32), smallest]);
        floats.extend([1.5, 7.0, 110.0].map(|most| (unit * most) as f32));
        doubles.extend([f64::from_bits(bits), f64::from_bits(bits >> 9)]);
        doubles.extend([1.5, 7.0, 760.0].map(|most| unit * most));
    }
    (floats, doubles)
}

/// The checksum, given a way to apply the function with a C name to a slice, for each type.
pub(crate) fn checksum(
    on_floats: impl Fn(&str, &[f32]) -> Vec<f32>,
    on_doubles: impl Fn(&str, &[f64]) -> Vec<f64>,
) -> u64 {
    let (floats, doubles) = arguments();
    let results = NAMES.into_iter().flat_map(|name| {
        let widened = on_floats(&format!("{name}f"), &floats).into_iter();
        widened.map(f64::from).chain(on_doubles(name, &doubles))
    });
    results.fold(0, |sum: u64, result| {
        let bits = if result.is_nan() { 1 } else { result.to_bits() };
        (sum ^ bits)
            .wrapping_mul(0x2545_f491_4f6c_dd1d)
            .rotate_left(29)
    })
}
