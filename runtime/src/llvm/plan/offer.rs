//! Stacks helpers on a function's variants, until the vectorizer can call them and be right.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::library::repairs::Repairs;
use crate::llvm::VectorFunction;
use crate::vfabi::passing::Mask;
use crate::vfabi::{Abi, CpuFeatures, Isa, Width};

/// A function that the vectorizer can call for one result: a variant, or a helper on top of one.
#[derive(Clone)]
pub(in crate::llvm) struct Offer<'a> {
    pub(in crate::llvm) variant: &'a VectorFunction,
    /// Which of the variant's results is wanted.
    pub(in crate::llvm) output: usize,
    pub(in crate::llvm) width: Width,
    pub(in crate::llvm) is_masked: bool,
    /// What its caller must be able to run.
    pub(in crate::llvm) needs: Isa,
    pub(in crate::llvm) layer: Layer<'a>,
}

/// The top of an offer's stack. `Helper` says what each kind of helper does.
#[derive(Clone)]
pub(in crate::llvm) enum Layer<'a> {
    Variant,
    Shim,
    Finish(Box<Offer<'a>>, Repairs),
    Guard(Box<Offer<'a>>),
    Resize(Box<Offer<'a>>),
}

impl<'a> Offer<'a> {
    /// `variant`, if it gives this `result` of its family's function. The program called `asked`.
    ///
    /// With `is_consistent`, the offer takes no mask, and no lane's result depends on the others.
    pub(super) fn new(
        variant: &'a VectorFunction,
        result: usize,
        asked: &str,
        abi: Abi,
        is_consistent: bool,
    ) -> Option<Self> {
        let offer = Self {
            variant,
            output: variant.output_for(result)?,
            width: variant.passing.width,
            is_masked: variant.is_masked(),
            needs: variant.needs(abi)?,
            layer: match needs_shim(variant) {
                true => Layer::Shim,
                false => Layer::Variant,
            },
        };
        let repairs = variant.repairs(is_consistent)?;
        let has_more_to_do = !repairs.is_empty() || variant.scalar.outputs().count() > 1;
        // SLEEF's masked `sincos` advances its pointers on active lanes only.
        let drops_mask = is_consistent || (variant.origin.is_some() && has_more_to_do);
        let is_masked = offer.is_masked && !drops_mask;
        if !has_more_to_do && is_masked == offer.is_masked && variant.scalar.name == asked {
            return Some(offer);
        }
        Some(Self {
            is_masked,
            ..offer.under(|inner| Layer::Finish(inner, repairs))
        })
    }

    /// The same offer, with one more helper on top.
    fn under(&self, layer: impl FnOnce(Box<Self>) -> Layer<'a>) -> Self {
        Self {
            layer: layer(Box::new(self.clone())),
            ..*self
        }
    }

    /// This offer at its own width, and at twice and half that, for loops that mix types or that
    /// prefer wider vectors.
    pub(super) fn at_three_widths(&self, abi: Abi, features: CpuFeatures) -> Vec<Self> {
        let (lanes, bits) = (self.width.lanes, self.variant.widest_bits());
        let resized = |(lanes, bits)| {
            let registers = abi.isa_for_bits(bits).filter(|&isa| features.runs(isa))?;
            (2..=32).contains(&lanes).then(|| Self {
                width: Width {
                    lanes,
                    ..self.width
                },
                needs: core::cmp::max_by_key(registers, self.needs, |isa| isa.rank()),
                ..self.under(Layer::Resize)
            })
        };
        let others = [(lanes * 2, bits * 2), (lanes / 2, bits / 2)].map(resized);
        let others = others.into_iter().flatten();
        [self.clone()].into_iter().chain(others).collect()
    }
}

/// Adds a masked form of each offer that would otherwise run on inactive lanes. LLVM wants one at
/// every width, once it has seen one at any.
pub(super) fn add_guards(offers: &mut Vec<Offer<'_>>) {
    for index in 0..offers.len() {
        let offer = &offers[index];
        let covers = |other: &Offer<'_>| {
            other.is_masked
                && other.width == offer.width
                && other.variant.params == offer.variant.params
        };
        let can_fill = offer.variant.origin.is_some() || offer.variant.can_copy_lanes();
        if can_fill && !offers.iter().any(covers) {
            offers.push(Offer {
                is_masked: true,
                ..offer.under(Layer::Guard)
            });
        }
    }
}

/// Whether the variant takes its arguments otherwise than the vectorizer passes them.
fn needs_shim(variant: &VectorFunction) -> bool {
    variant.passing.args.iter().any(|arg| arg.count > 1)
        || matches!(variant.passing.mask, Some(Mask::Vector(_) | Mask::Bits(_)))
        || variant.has_vector_pcs()
        || !variant.scalar.is_value_form()
}
