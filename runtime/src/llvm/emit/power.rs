//! `pow` with a constant base or exponent, as something cheaper that is still within 4 ulp.

use alloc::string::String;

use super::body::{Body, Value};
use super::offers::Output;
use super::plan::{Callee, Place, Plan, Planner};
use super::{entries, ir, shim};
use crate::library::libm::Function;
use crate::llvm::libm::intrinsic_of;
use crate::vfabi::{Type, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::llvm) enum Power {
    /// `x` to half of this.
    Halves(i8),
    /// 2 to the power of `y` times a factor, which is the `f64` with these bits.
    TwoTo(u64),
    TenTo,
}

impl Power {
    /// `is_approximate` is for a call whose flags allow a larger error.
    pub(in crate::llvm) fn of(
        base: Option<f64>,
        exponent: Option<f64>,
        is_approximate: bool,
    ) -> Option<Self> {
        if let Some(exponent) = exponent {
            let is_it = |&halves: &i8| f64::from(halves) == exponent * 2.0;
            return [-4, -2, -1, 0, 1, 2, 3, 4, 6, 8]
                .into_iter()
                .find(is_it)
                .map(Self::Halves);
        }
        let base = base.filter(|&base| base.is_normal() && base > 0.0 && base != 1.0)?;
        let is_power_of_two = base.to_bits() << 12 == 0;
        match base {
            10.0 => Some(Self::TenTo),
            _ => (is_power_of_two || is_approximate).then(|| Self::TwoTo(base.log2().to_bits())),
        }
    }
}

impl Planner<'_> {
    /// An entry with the type of `pow`, which ignores the constant argument.
    pub(in crate::llvm) fn power(
        &mut self,
        pow: &Callee<'_>,
        power: Power,
        place: Place<'_>,
    ) -> Option<Plan> {
        let scalar = &pow.family.scalar;
        let of_type = ir::value(scalar.result, pow.width);
        let (mut body, params) = (Body::default(), entries::inputs(scalar, pow.width));
        let mut exponential = |body: &mut Body, base, argument: &Value| {
            self.exponential(
                body,
                Function::of(base, of_type.element)?,
                pow,
                argument,
                place,
            )
        };
        let (result, variant) = match power {
            Power::TenTo => exponential(&mut body, "exp10", &params[1])?,
            // Exact for a power of two, and otherwise the call allows the error.
            Power::TwoTo(bits) if bits << 12 == 0 || f64::from_bits(bits).fract() != 0.0 => {
                let factor = f64::from_bits(bits);
                let product = body.binary("fmul", &params[1], &Value::float(of_type, factor));
                exponential(&mut body, "exp2", &product)?
            }
            Power::TwoTo(bits) => {
                let factor = f64::from_bits(bits);
                let (product, correction) = exact_product(&mut body, &params[1], of_type, factor);
                let (rough, variant) = exponential(&mut body, "exp2", &product)?;
                (body.binary("fmul", &rough, &correction), variant)
            }
            Power::Halves(halves) => {
                // The audit tells by this that a call was there.
                let best = pow
                    .family
                    .variants
                    .iter()
                    .find(|variant| variant.needs(self.target.abi).is_some())?;
                shim::declare(&mut self.items, best);
                self.items.kept.insert(best.symbol.clone());
                (by_arithmetic(&mut body, &params[0], of_type, halves)?, None)
            }
        };
        let attributes = pow
            .width
            .map_or_else(String::new, |_| ir::target_attributes(place.caller));
        Some(self.entry(
            &scalar.name,
            variant.as_deref(),
            &attributes,
            &body.finish(&params, Some(&result)),
        ))
    }

    /// Calls `function` on behalf of `pow`. For whole vectors, it also gives the variant's symbol.
    fn exponential(
        &mut self,
        body: &mut Body,
        function: Function,
        pow: &Callee<'_>,
        argument: &Value,
        place: Place<'_>,
    ) -> Option<(Value, Option<String>)> {
        let callee = Callee::named(self.catalog, &intrinsic_of(function, None)?)?;
        if !callee.family.is_all_libraries() || !self.has_variants(&callee.family, place) {
            return None;
        }
        let output = Output {
            asked: &pow.family.scalar.name,
            ..callee.output(0, self.target)
        };
        let args = core::slice::from_ref(argument);
        if let Some(width) = pow.width {
            let (result, variant) = self.call_on_vectors(body, output, args, width, place)?;
            return Some((result, Some(variant)));
        }
        let plan = self.on_scalars(output, place)?;
        Some((
            body.call(function.float, &plan.callee, args, &plan.attributes()),
            None,
        ))
    }
}

fn by_arithmetic(body: &mut Body, x: &Value, of_type: ValueType, halves: i8) -> Option<Value> {
    let constant = |value| Value::float(of_type, value);
    let mut to_the = |halves| by_arithmetic(body, x, of_type, halves);
    let (operation, left, right) = match halves {
        0 => return Some(constant(1.0)),
        2 => return Some(x.clone()),
        1 => {
            // Unlike `sqrt`, `pow` gives +0 for -0 and infinity for minus infinity.
            let sqrt = intrinsic_of(Function::of("sqrt", of_type.element)?, of_type.width)?;
            let root = body.call(of_type, &sqrt, core::slice::from_ref(x), "");
            let root = body.magnitude(&root, of_type);
            let is_lowest = body.compare(of_type.width, "oeq", x, &constant(f64::NEG_INFINITY));
            return Some(body.select(&is_lowest, &constant(f64::INFINITY), &root));
        }
        -2 | -1 => ("fdiv", constant(1.0), to_the(-halves)?),
        3 => ("fmul", to_the(1)?, body.magnitude(x, of_type)),
        // One `float` has a square that rounds up so far that its cube overflows, and should not.
        // Any greater square belongs to a cube that overflows even from the next lower one.
        6 if of_type.element == Type::F32 => {
            let (square, most) = (to_the(4)?, constant(f32::from_bits(0x6a21_4517).into()));
            let is_over = body.compare(of_type.width, "ogt", &square, &most);
            ("fmul", body.select(&is_over, &most, &square), x.clone())
        }
        6 => ("fmul", to_the(4)?, x.clone()),
        _ => {
            let root = to_the(halves / 2)?;
            ("fmul", root.clone(), root)
        }
    };
    Some(body.binary(operation, &left, &right))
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
