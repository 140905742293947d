//! Chooses the plan of a call.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::call::{Form, Method, Output, Place, Plan, ResultCall};
use super::callee::Callee;
use super::offer::{Offer, add_guards};
use super::power::{Exponent, Power};
use crate::library::libm::{Function, Kind};
use crate::llvm::catalog::Family;
use crate::llvm::libm::{self, is_intrinsic};
use crate::llvm::{Catalog, Target};
use crate::vfabi::{Isa, Param, Type, Width};

/// Splitting more lanes than this takes a text that grows with their square.
const MOST_WHOLE_LANES: u32 = 1024;

/// Plans the calls of a module that is compiled for one target.
#[derive(Clone, Copy, Debug)]
pub(in crate::llvm) struct Planner<'a> {
    pub(in crate::llvm) catalog: &'a Catalog,
    pub(in crate::llvm) target: &'a Target,
}

impl<'a> Planner<'a> {
    pub(in crate::llvm) fn new(catalog: &'a Catalog, target: &'a Target) -> Self {
        Self { catalog, target }
    }

    /// The plan that offers variants to the vectorizer, or `None` if the call is best left as it is.
    pub(in crate::llvm) fn plan(
        self,
        callee: &'a Callee<'a>,
        place: Place<'a>,
    ) -> Option<Plan<'a>> {
        let family = &*callee.family;
        if (family.libm).is_some_and(|libm| libm.kind == Kind::Instruction) {
            return self.as_intrinsic(callee, place);
        }
        let has_variants = self.has_variants(family, place);
        // LLVM itself takes an intrinsic lane by lane, but may crash on one that returns a struct.
        let is_native = callee.width.is_some()
            || (is_intrinsic(&callee.scalar) && family.scalar.is_value_form());
        if !has_variants && (is_native || !self.has_vectors(place)) {
            return None;
        }
        let outputs = 0..family.scalar.outputs().count();
        let calls = outputs.map(|index| self.call(self.output(callee, index), callee.width, place));
        let must_hide = family.libm.is_some() && has_variants && callee.width.is_none();
        let method = Method::Calls {
            calls: calls.collect::<Option<_>>()?,
            hidden_builtins: match must_hide {
                true => libm::builtins_to_hide(&family.scalar.name),
                false => Vec::new(),
            },
        };
        Some(plan(callee, place, method))
    }

    /// The plan that calls LLVM's intrinsic, if there is one that gives the same result.
    pub(in crate::llvm) fn as_intrinsic(
        self,
        callee: &'a Callee<'a>,
        place: Place<'a>,
    ) -> Option<Plan<'a>> {
        let family = &callee.family;
        // The intrinsic would become a call of libm, which gives other bits.
        if (family.variants.first()).is_some_and(|best| best.own_scalar().is_some()) {
            return None;
        }
        let function = family.libm.filter(|_| family.scalar.is_value_form())?;
        let intrinsic = libm::intrinsic_of(function, callee.width)?;
        Some(plan(callee, place, Method::Intrinsic(intrinsic)))
    }

    /// The plan for a call of `pow` with a constant argument, if this place allows the cheaper form.
    pub(in crate::llvm) fn power(
        self,
        pow: &'a Callee<'a>,
        power: Power,
        place: Place<'a>,
    ) -> Option<Plan<'a>> {
        let float = pow.family.scalar.result;
        let method = match power {
            Power::Exponent(Exponent::Whole(_)) if float == Type::F64 && !self.has_fma(place) => {
                return None;
            }
            Power::Exponent(exponent) => {
                let mut variants = pow.family.variants.iter();
                let witness = variants.find(|variant| variant.needs(self.target.abi).is_some())?;
                Method::Arithmetic { exponent, witness }
            }
            Power::Base(base) => {
                let function = Function::of(power.exponential()?, float)?;
                let Cow::Borrowed(family) = self.catalog.family(&function.name())? else {
                    return None;
                };
                if !family.is_all_libraries() || !self.has_variants(family, place) {
                    return None;
                }
                let output = Output {
                    family,
                    scalar: libm::intrinsic_of(function, None)?,
                    ..self.output(pow, 0)
                };
                let call = self.call(output, pow.width, place)?;
                Method::Exponential { base, call }
            }
        };
        Some(plan(pow, place, method))
    }

    /// The first result of `callee` on scalars, with the variants of every source that can run.
    ///
    /// Only the user's own variants leave those of a library to be listed after them.
    pub(in crate::llvm) fn with_every_source(
        self,
        callee: &'a Callee<'a>,
    ) -> Option<ResultCall<'a>> {
        let (family, caller) = (&*callee.family, self.target);
        let place = Place {
            caller,
            may_be_conditional: false,
        };
        if callee.width.is_some() || callee.is_half || !self.has_variants(family, place) {
            return None;
        }
        let mut call = self.on_scalars(self.output(callee, 0), place);
        let runnable = family.runnable(caller.abi, caller.cpu_features);
        if !self.catalog.is_consistent && runnable[0].origin.is_none() {
            let outdone = runnable.into_iter();
            let outdone = outdone.filter(|variant| variant.origin.is_some() && !variant.is_twin());
            let offer = |variant| Offer::new(variant, 0, &family.scalar.name, caller.abi, false);
            call.offers.extend(outdone.filter_map(offer));
        }
        Some(call)
    }

    /// Whether a call at `place` would use a variant.
    pub(in crate::llvm) fn has_variants(self, family: &Family, place: Place<'_>) -> bool {
        match self.catalog.is_consistent {
            true => family.only_variant(self.target, 0).is_some(),
            false => !(family.runnable(self.target.abi, place.caller.cpu_features)).is_empty(),
        }
    }

    /// Whether a loop at `place` could call any vector function at all.
    pub(in crate::llvm) fn has_vectors(self, place: Place<'_>) -> bool {
        let registers = self.target.abi.isa_for_bits(0);
        self.catalog.functions().next().is_some()
            && registers.is_some_and(|isa| place.caller.cpu_features.runs(isa))
    }

    /// For consistency, the module's target decides, so that every caller gets the same form.
    fn has_fma(self, place: Place<'_>) -> bool {
        let features = match self.catalog.is_consistent {
            true => self.target.cpu_features,
            false => place.caller.cpu_features,
        };
        features.runs(Isa::Avx2) || features.runs(Isa::AdvSimd)
    }

    fn output(self, callee: &'a Callee<'a>, index: usize) -> Output<'a> {
        Output {
            family: &callee.family,
            index,
            scalar: callee.scalar.clone(),
            asked: &callee.family.scalar.name,
            abi: self.target.abi,
        }
    }

    fn call(
        self,
        output: Output<'a>,
        width: Option<Width>,
        place: Place<'_>,
    ) -> Option<ResultCall<'a>> {
        match width {
            Some(width) => self.on_whole_vectors(output, width, place),
            None => Some(self.on_scalars(output, place)),
        }
    }

    fn on_scalars(self, output: Output<'a>, place: Place<'_>) -> ResultCall<'a> {
        let (mut offers, only) = self.offers(&output, place);
        let (scalar, best) = (&output.family.scalar, offers.first().map(|it| it.variant));
        // LLVM rewrites libm's intrinsics, and moves them out from under their conditions. But only
        // as itself does `pow` become a product when its exponent turns out to be 2.
        let is_stable = output.scalar == scalar.name || output.scalar.starts_with("llvm.pow.");
        let form = match (only, best.and_then(|best| best.own_scalar())) {
            (Some(only), _) => Form::OneLane(only),
            (None, Some(symbol)) => Form::OwnScalar(symbol),
            (None, None) if is_stable && scalar.is_value_form() => Form::Direct,
            (None, None) => Form::Opaque,
        };
        // A library takes any input, so its guards only save time. LLVM takes the first variant
        // that fits, so with the guards last they are used only where a mask is needed.
        if place.may_be_conditional || best.is_some_and(|best| best.origin.is_none()) {
            add_guards(&mut offers);
        }
        ResultCall {
            output,
            form,
            offers,
        }
    }

    /// Math on whole vectors of any width, such as `llvm.exp.v24f32`.
    fn on_whole_vectors(
        self,
        output: Output<'a>,
        width: Width,
        place: Place<'_>,
    ) -> Option<ResultCall<'a>> {
        let (mut offers, only) = self.offers(&output, place);
        offers.retain(|offer| {
            let fits = match width.scalable {
                true => offer.width == width,
                false => !offer.width.scalable,
            };
            fits && (offer.variant.params.iter()).all(|&param| param == Param::VECTOR)
        });
        offers.sort_by_key(|offer| Reverse(offer.width.lanes));
        let form = match offers.is_empty() {
            false => Form::Whole(width),
            true => Form::EachLane(only.filter(|_| !width.scalable)?, width.lanes),
        };
        (width.lanes <= MOST_WHOLE_LANES).then_some(ResultCall {
            output,
            form,
            offers,
        })
    }

    /// The offers for `output`, best first. With consistency, also the one that every call must use.
    fn offers(self, output: &Output<'a>, place: Place<'_>) -> (Vec<Offer<'a>>, Option<Offer<'a>>) {
        let (family, abi, features) = (output.family, output.abi, place.caller.cpu_features);
        let is_consistent = self.catalog.is_consistent;
        let offer = |variant| Offer::new(variant, output.index, output.asked, abi, is_consistent);
        if !is_consistent {
            let usable = family.usable(abi, features).into_iter();
            return (usable.filter_map(offer).collect(), None);
        }
        let only = (family.only_variant(self.target, output.index)).and_then(offer);
        let offers = match &only {
            Some(only) if features.runs(only.needs) => only.at_three_widths(abi, features),
            _ => Vec::new(),
        };
        (offers, only)
    }
}

fn plan<'a>(callee: &'a Callee<'a>, place: Place<'a>, method: Method<'a>) -> Plan<'a> {
    Plan {
        callee,
        caller: place.caller,
        method,
    }
}
