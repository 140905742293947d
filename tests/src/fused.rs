//! `math::fused` under C's names, as the reference for compiled code.

#![allow(unsafe_code, reason = "gives an engine addresses")]

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use kernel_names::math::{Float, fused};

/// One function for one type. A function of one argument ignores the second.
pub struct Function<T> {
    /// Its name in C.
    pub name: String,
    /// Whether it takes two arguments.
    pub is_binary: bool,
    /// The function itself.
    pub call: extern "C" fn(T, T) -> T,
}

/// All 26 functions for `T`.
pub fn functions<T: Float>() -> Vec<Function<T>> {
    macro_rules! list {
        ($($c_name:ident $name:ident($x:ident $(, $y:ident)?)),*) => {
            vec![$({
                extern "C" fn $c_name<T: Float>($x: T, _second: T) -> T {
                    $(let $y = _second;)?
                    fused::$name($x $(, $y)?)
                }
                Function {
                    name: format!("{}{}", stringify!($c_name), suffix::<T>()),
                    is_binary: !stringify!($($y)?).is_empty(),
                    call: $c_name::<T>,
                }
            }),*]
        };
    }
    list!(
        acos acos(x), acosh acosh(x), asin asin(x), asinh asinh(x), atan atan(x), atan2 atan2(x, y),
        atanh atanh(x), cbrt cbrt(x), cos cos(x), cosh cosh(x), erf erf(x), erfc erfc(x), exp exp(x),
        exp10 exp10(x), exp2 exp2(x), expm1 exp_m1(x), hypot hypot(x, y), log ln(x), log10 log10(x),
        log1p ln_1p(x), log2 log2(x), pow powf(x, y), sin sin(x), sinh sinh(x), tan tan(x), tanh tanh(x)
    )
}

/// What C appends to the name of a function for `T`.
pub fn suffix<T>() -> &'static str {
    if size_of::<T>() == 4 { "f" } else { "" }
}

/// Whether two results have the same bits, or are both NaN.
pub fn is_same(one: f64, other: f64) -> bool {
    one.to_bits() == other.to_bits() || (one.is_nan() && other.is_nan())
}

/// Has the engine call these for libm's, also where the code generator writes the call.
pub fn stand_in_for_libm<'ctx>(module: &Module<'ctx>, engine: &ExecutionEngine<'ctx>) {
    extern "C" fn sincos<T: Float>(x: T, sin: &mut T, cos: &mut T) {
        (*sin, *cos) = (fused::sin(x), fused::cos(x));
    }
    fn addresses<T: Float>() -> impl Iterator<Item = (String, usize)> {
        let all = functions::<T>()
            .into_iter()
            .map(|it| (it.name, it.call as usize));
        all.chain([(
            format!("sincos{}", suffix::<T>()),
            sincos::<T> as *const () as usize,
        )])
    }
    let any_type = module.get_context().void_type().fn_type(&[], false);
    for (name, address) in addresses::<f32>().chain(addresses::<f64>()) {
        let declare = || module.add_function(&name, any_type, None);
        engine.add_global_mapping(&module.get_function(&name).unwrap_or_else(declare), address);
    }
}

/// Arguments of every kind: special values, small whole numbers, ordinary ones and random bits.
pub fn arguments<T: crate::jit::Float>(seed: u64, count: usize) -> Vec<T> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let special = [
        0.0,
        0.5,
        1.0,
        2.0,
        f64::INFINITY,
        f64::NAN,
        5e-324,
        1e-45,
        1e22,
    ];
    // Kinds come in runs, so that some vectors take no rare path and others mix.
    let mut kind = 0;
    let mut next = |_| {
        kind = if rng.u8(..12) == 0 { rng.u8(..6) } else { kind };
        let unit = rng.f64() * 2.0 - 1.0;
        T::nearest(match kind {
            0 => unit,
            1 => unit * 4.0 + 5.0,
            2 => unit * 800.0,
            3 => (unit * 18.0).round(),
            4 if size_of::<T>() == 4 => f32::from_bits(rng.u32(..)).into(),
            4 => f64::from_bits(rng.u64(..)),
            _ => special[rng.usize(..special.len())].copysign(unit),
        })
    };
    (0..count).map(&mut next).collect()
}
