//! Decides what a call is to call, and which variants it lists.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::adapters::Offer;
use super::body::Definition;
use super::items::{Header, Items};
use super::offers::Output;
use super::{entries, ir};
use crate::library::libm::Kind;
use crate::llvm::catalog::Family;
use crate::llvm::helper::Helper;
use crate::llvm::libm::{self, Intrinsic, is_intrinsic};
use crate::llvm::{Catalog, Target};
use crate::vfabi::{Builder, Isa, Lanes, Param, Width};

/// The call attribute that lists a function's variants.
pub(in crate::llvm) const VARIANTS: &str = "vector-function-abi-variant";

/// The attributes of a mapped call, with their arguments in IR text. `noinline` keeps the mapping
/// when the module defines the scalar function.
pub(in crate::llvm) const CALL_ATTRIBUTES: [(&str, &str); 4] = [
    ("memory", "(none)"),
    ("nounwind", ""),
    ("willreturn", ""),
    ("noinline", ""),
];

/// A function as a call names it.
#[derive(Clone)]
pub(in crate::llvm) struct Callee<'a> {
    pub(in crate::llvm) family: Cow<'a, Family>,
    /// The name of its scalar form: the function's own, or its intrinsic's.
    pub(in crate::llvm) scalar: String,
    /// If it takes whole vectors.
    pub(in crate::llvm) width: Option<Width>,
}

impl<'a> Callee<'a> {
    /// `None` if neither libm nor the catalog has the function, or LLVM lacks the intrinsic.
    pub(in crate::llvm) fn named(catalog: &'a Catalog, name: &str) -> Option<Self> {
        let (family, scalar, width) = match (catalog.family(name), Intrinsic::parse(name)) {
            (Some(family), _) => (family, name.into(), None),
            (None, Some(Intrinsic { function, width })) => {
                let scalar = libm::intrinsic_of(function, None)?;
                (catalog.family(&function.name())?, scalar, width)
            }
            (None, None) => return None,
        };
        Some(Self {
            family,
            scalar,
            width,
        })
    }

    /// An intrinsic such as `llvm.sqrt.f64`, which is LLVM's whatever the catalog has.
    pub(super) fn instruction(intrinsic: &str) -> Option<Self> {
        Some(Self {
            family: Cow::Owned(Family::of_libm(libm::instruction_named(intrinsic)?)),
            scalar: intrinsic.into(),
            width: None,
        })
    }

    /// Its result and parameter types. An intrinsic is in value form.
    pub(in crate::llvm) fn types(&self) -> (String, String) {
        let scalar = &self.family.scalar;
        if is_intrinsic(&self.scalar) || self.width.is_some() {
            let inputs = scalar
                .inputs()
                .map(|(_, input)| ir::value(input, self.width));
            (ir::outputs(scalar, self.width), ir::list(inputs))
        } else {
            (scalar.result.to_string(), ir::list(scalar.params()))
        }
    }

    pub(super) fn output(&self, index: usize, target: &Target) -> Output<'_> {
        Output {
            family: &self.family,
            index,
            scalar: &self.scalar,
            asked: &self.family.scalar.name,
            abi: target.abi,
        }
    }
}

/// Where a call stands.
#[derive(Clone, Copy)]
pub(in crate::llvm) struct Place<'a> {
    /// The target of the function that holds it.
    pub(in crate::llvm) caller: &'a Target,
    /// Whether it may come to be under an `if` in a loop.
    pub(in crate::llvm) may_be_conditional: bool,
}

/// What a call is to call, with the same arguments.
#[derive(Clone, Debug)]
pub(in crate::llvm) struct Plan {
    pub(in crate::llvm) callee: String,
    /// If it is not empty, the call is to have this list and the `CALL_ATTRIBUTES`.
    pub(in crate::llvm) variants: String,
}

impl Plan {
    pub(in crate::llvm) fn unmarked(callee: String) -> Self {
        Self {
            callee,
            variants: String::new(),
        }
    }

    pub(super) fn attributes(&self) -> String {
        if self.variants.is_empty() {
            return String::new();
        }
        let plain = CALL_ATTRIBUTES.map(|(name, argument)| format!("{name}{argument}"));
        format!(
            "{} \"{VARIANTS}\"={}",
            plain.join(" "),
            ir::quoted(&self.variants)
        )
    }
}

/// Plans the calls of one module, and collects what they need.
#[derive(Clone, Debug)]
pub(in crate::llvm) struct Planner<'a> {
    pub(in crate::llvm) catalog: &'a Catalog,
    pub(super) target: &'a Target,
    pub(in crate::llvm) items: Items,
}

impl<'a> Planner<'a> {
    pub(in crate::llvm) fn new(catalog: &'a Catalog, target: &'a Target) -> Self {
        Self {
            catalog,
            target,
            items: Items::default(),
        }
    }

    /// `None` if the call is best left as it is.
    pub(in crate::llvm) fn plan(&mut self, callee: &Callee<'_>, place: Place<'_>) -> Option<Plan> {
        let family = &*callee.family;
        if family
            .libm
            .is_some_and(|libm| libm.kind == Kind::Instruction)
        {
            return self.as_intrinsic(callee);
        }
        let has_variants = self.has_variants(family, place);
        // LLVM itself takes an intrinsic lane by lane, but may crash on one that returns a struct.
        let is_native = callee.width.is_some()
            || (is_intrinsic(&callee.scalar) && family.scalar.is_value_form());
        if !has_variants && (is_native || !self.has_vectors(place)) {
            return None;
        }
        if let Some(width) = callee.width {
            return self.on_whole_vectors(callee, width, place);
        }
        if family.libm.is_none() && !is_native {
            // Or the optimizer may change the parameters of a function that the module defines.
            self.items.kept.insert(callee.scalar.clone());
        }
        if family.libm.is_some() && has_variants {
            let hidden = libm::builtins_to_hide(&family.scalar.name).into_iter();
            self.items
                .flags
                .extend(hidden.map(|name| format!("no-builtin-{name}")));
        }
        let outputs = 0..family.scalar.outputs().count();
        let plans = outputs.map(|index| self.on_scalars(callee.output(index, self.target), place));
        let mut plans = plans.collect::<Option<Vec<_>>>()?;
        if family.scalar.is_value_form() {
            return plans.pop();
        }
        Some(self.through_entry(callee, &plans))
    }

    /// A call of LLVM's intrinsic, which it can fold, hoist and make an instruction of.
    pub(in crate::llvm) fn as_intrinsic(&mut self, callee: &Callee<'_>) -> Option<Plan> {
        let family = &callee.family;
        // The intrinsic would become a call of libm, which gives other bits.
        if (family.variants.first()).is_some_and(|best| best.own_scalar().is_some()) {
            return None;
        }
        let intrinsic = libm::intrinsic_of(
            family.libm.filter(|_| family.scalar.is_value_form())?,
            callee.width,
        )?;
        let (result, params) = callee.types();
        self.items.declare(&intrinsic, &result, &params);
        Some(Plan::unmarked(intrinsic))
    }

    pub(in crate::llvm) fn has_variants(&self, family: &Family, place: Place<'_>) -> bool {
        match self.catalog.is_consistent {
            true => family.only_variant(self.target, 0).is_some(),
            false => !family
                .runnable(self.target.abi, place.caller.cpu_features)
                .is_empty(),
        }
    }

    /// Whether a loop there could call any vector function at all.
    pub(in crate::llvm) fn has_vectors(&self, place: Place<'_>) -> bool {
        let registers = self.target.abi.isa_for_bits(0);
        self.catalog.functions().next().is_some()
            && registers.is_some_and(|isa| place.caller.cpu_features.runs(isa))
    }

    /// An inlined helper of the callee's type, which makes the calls that `plans` describe.
    pub(super) fn through_entry(&mut self, callee: &Callee<'_>, plans: &[Plan]) -> Plan {
        let calls: Vec<_> = plans
            .iter()
            .map(|plan| (plan.callee.clone(), plan.attributes()))
            .collect();
        let definition = match is_intrinsic(&callee.scalar) {
            true => entries::by_value(&callee.family.scalar, &calls),
            false => entries::by_pointer(&callee.family.scalar, &calls),
        };
        self.entry(&callee.family.scalar.name, None, "", &definition)
    }

    pub(super) fn entry(
        &mut self,
        function: &str,
        variant: Option<&str>,
        attributes: &str,
        definition: &Definition,
    ) -> Plan {
        let header = Header {
            kind: Helper::Entry,
            function,
            variant,
            attributes: &format!("alwaysinline {attributes}"),
        };
        Plan::unmarked(self.items.define(&header, definition))
    }

    /// The offers for `output`, and with consistency the function that scalar calls must call.
    pub(super) fn offers<'o>(
        &mut self,
        output: Output<'o>,
        place: Place<'_>,
    ) -> (Vec<Offer<'o>>, Option<String>) {
        let (items, features) = (&mut self.items, place.caller.cpu_features);
        if !self.catalog.is_consistent {
            return (output.offers(items, features), None);
        }
        let only = output.family.only_variant(self.target, output.index);
        let Some(only) = only.and_then(|variant| output.offer(items, variant, true)) else {
            return (Vec::new(), None);
        };
        let offers = match features.runs(only.needs) {
            true => output.resized(items, &only, features),
            false => Vec::new(),
        };
        (offers, Some(output.scalar_through(items, &only)))
    }

    /// A pure call of scalars that gives `output`.
    pub(super) fn on_scalars(&mut self, output: Output<'_>, place: Place<'_>) -> Option<Plan> {
        let (mut offers, consistent) = self.offers(output, place);
        let scalar = &output.family.scalar;
        // LLVM rewrites libm's intrinsics, and moves them out from under their conditions. But only
        // as itself does `pow` become a product when its exponent turns out to be 2.
        let is_stable = output.scalar == scalar.name || output.scalar.starts_with("llvm.pow.");
        let own = offers.first().and_then(|best| best.variant.own_scalar());
        let special = consistent.or_else(|| Some(output.own_scalar(&mut self.items, &own?)));
        let callee = special.unwrap_or_else(|| match is_stable && scalar.is_value_form() {
            true => output.scalar.into(),
            false => output.opaque_scalar(&mut self.items),
        });
        let Some(best) = offers.first() else {
            let inputs: Vec<_> = scalar
                .inputs()
                .map(|(_, input)| input.to_string())
                .collect();
            let variants =
                self.lane_by_lane(&callee, &scalar.output(output.index).to_string(), &inputs)?;
            return Some(Plan { callee, variants });
        };
        // A library takes any input, so its guards only save time. LLVM takes the first variant
        // that fits, so with them last they are used only where a mask is needed.
        if place.may_be_conditional || best.variant.origin.is_none() {
            offers.extend(output.guards(&mut self.items, &offers));
        }
        let variants = list(&offers, &callee);
        Some(Plan { callee, variants })
    }

    /// A list of variants that lets a loop be vectorized around the pure function `name`.
    ///
    /// LLVM refuses a call that lists none, and goes lane by lane if none has the loop's width. So
    /// this lists one of three lanes, which no loop has. Its mask makes LLVM skip inactive lanes.
    pub(in crate::llvm) fn lane_by_lane(
        &mut self,
        name: &str,
        result: &str,
        params: &[String],
    ) -> Option<String> {
        let (symbol, kinds) = (
            Helper::Placeholder.name(name),
            [Param::VECTOR].repeat(params.len()),
        );
        let variant = Builder::new(Isa::Llvm, Lanes::Fixed(3), &kinds).masked(true);
        let variant = variant
            .name(name)
            .redirect(&symbol)
            .build()
            .ok()?
            .to_string();
        let vectors = params
            .iter()
            .map(String::as_str)
            .chain(["i1"])
            .map(|lane| format!("<3 x {lane}>"));
        self.items
            .declare(&symbol, &format!("<3 x {result}>"), &ir::list(vectors));
        self.items.kept.insert(symbol);
        Some(variant)
    }
}

/// `offers` as variants of `scalar`, for the `VARIANTS` attribute.
pub(super) fn list(offers: &[Offer<'_>], scalar: &str) -> String {
    let name = |offer: &Offer<'_>| {
        // LLVM reads scalable lanes only under a hardware ISA.
        let (isa, lanes) = match offer.width {
            Width { scalable: true, .. } => (Isa::Sve, Lanes::Scalable),
            Width { lanes, .. } => (Isa::Llvm, Lanes::Fixed(lanes)),
        };
        let builder = Builder::new(isa, lanes, &offer.variant.params).masked(offer.is_masked);
        Some(
            builder
                .name(scalar)
                .redirect(&offer.symbol)
                .build()
                .ok()?
                .to_string(),
        )
    };
    ir::join(offers.iter().filter_map(name), ",")
}
