//! Stacks helpers on a function's variants, until the vectorizer can call them and be right.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use crate::library::libm::Function;
use crate::llvm::{Target, VectorFunction};
use crate::vfabi::passing::Mask;
use crate::vfabi::{Isa, Param, Type, Width};

/// A function of values that gives one result: a variant, or a helper on top of one.
#[derive(Clone)]
pub(crate) struct Offer<'a> {
    pub(crate) inputs: Vec<(Type, Param<'static>)>,
    pub(crate) result: Type,
    /// `None` for one that takes scalars.
    pub(crate) width: Option<Width>,
    pub(crate) is_masked: bool,
    /// What its caller must be able to run, so that the two agree on where its vectors are.
    pub(crate) needs: Isa,
    /// What its helpers are compiled for.
    pub(crate) target: Rc<Target>,
    pub(crate) layer: Layer<'a>,
}

/// The top of an offer's stack. `Helper` says what each kind of helper does.
#[derive(Clone)]
pub(crate) enum Layer<'a> {
    Builtin(Function),
    Variant(&'a VectorFunction),
    /// With the index of the result that is wanted.
    Shim(&'a VectorFunction, usize),
    Guard(Box<Offer<'a>>),
    Resize(Box<Offer<'a>>),
}

impl<'a> Offer<'a> {
    pub(super) fn builtin(
        function: Function,
        width: Option<Width>,
        needs: Isa,
        target: &Target,
    ) -> Self {
        let inputs = function.params().into_iter();
        Self {
            inputs: inputs.map(|input| (input, Param::VECTOR)).collect(),
            result: function.float,
            width,
            is_masked: false,
            needs,
            target: target.clone().into(),
            layer: Layer::Builtin(function),
        }
    }

    /// The result at `index` of a `variant` that `target` can run.
    pub(super) fn of_variant(
        variant: &'a VectorFunction,
        index: usize,
        target: &Target,
    ) -> Option<Self> {
        let inputs = variant.scalar.inputs().map(|(_, input)| input);
        Some(Self {
            inputs: inputs.zip(variant.params.iter().copied()).collect(),
            result: variant.scalar.output(index),
            width: Some(variant.passing.width),
            is_masked: variant.is_masked(),
            needs: variant.needs(target.abi?)?,
            target: target.clone().into(),
            layer: match needs_shim(variant) {
                true => Layer::Shim(variant, index),
                false => Layer::Variant(variant),
            },
        })
    }

    /// The same function with no mask, at another width or on scalars.
    pub(super) fn resized(self, width: Option<Width>, needs: Isa) -> Self {
        Self {
            width,
            needs,
            is_masked: false,
            layer: Layer::Resize(Box::new(self.clone())),
            ..self
        }
    }

    /// The variant at the bottom of the stack, or `None` for the built-in math.
    pub(crate) fn variant(&self) -> Option<&'a VectorFunction> {
        match &self.layer {
            Layer::Builtin(_) => None,
            Layer::Variant(variant) | Layer::Shim(variant, _) => Some(variant),
            Layer::Guard(inner) | Layer::Resize(inner) => inner.variant(),
        }
    }
}

/// Adds a masked form of each variant that would otherwise run on inactive lanes. LLVM takes the
/// first offer that fits, so these are used only where a mask is needed.
///
/// Gives whether every offer has such a form. The built-in math takes any value, and needs none.
pub(super) fn add_guards(offers: &mut Vec<Offer<'_>>) -> bool {
    let mut are_guarded = true;
    for offer in offers.clone() {
        let covers = |other: &Offer<'_>| {
            other.is_masked && other.width == offer.width && other.inputs == offer.inputs
        };
        match offer.variant() {
            Some(_) if offers.iter().any(covers) => {}
            Some(variant) if variant.can_copy_lanes() => offers.push(Offer {
                is_masked: true,
                layer: Layer::Guard(Box::new(offer.clone())),
                ..offer
            }),
            Some(_) => are_guarded = false,
            None => {}
        }
    }
    are_guarded
}

/// Whether the variant takes its arguments otherwise than the vectorizer passes them.
fn needs_shim(variant: &VectorFunction) -> bool {
    variant.passing.args.iter().any(|arg| arg.count > 1)
        || matches!(variant.passing.mask, Some(Mask::Vector(_) | Mask::Bits(_)))
        || variant.has_vector_pcs()
        || !variant.scalar.is_value_form()
}
