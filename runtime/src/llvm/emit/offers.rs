//! Stacks helpers on a function's variants, until the vectorizer can call them and be right.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::adapters::{Offer, Repair};
use super::body::Definition;
use super::items::{Header, Items};
use super::{entries, ir, shim};
use crate::llvm::catalog::Family;
use crate::llvm::helper::{Helper, REPAIRS_TAG, UNMASKED_TAG};
use crate::llvm::{Target, VectorFunction};
use crate::vfabi::{Abi, CpuFeatures, Isa, Width};

/// One result of one function, which is a pure function of its own.
#[derive(Clone, Copy)]
pub(super) struct Output<'a> {
    pub(super) family: &'a Family,
    pub(super) index: usize,
    /// The scalar function as helpers call it: by its name, or its intrinsic's.
    pub(super) scalar: &'a str,
    /// The function that the program called, for the audit.
    pub(super) asked: &'a str,
    pub(super) abi: Abi,
}

impl<'a> Output<'a> {
    /// A function of scalars that gives this result, and that LLVM knows nothing about.
    pub(super) fn opaque_scalar(self, items: &mut Items) -> String {
        let definition = entries::result(&self.family.scalar, self.scalar, self.index);
        items.define(&self.header(Helper::Result, None, "noinline"), &definition)
    }

    /// This result from a library's own scalar function, which gives the same bits as its variants.
    pub(super) fn own_scalar(self, items: &mut Items, symbol: &str) -> String {
        let scalar = &self.family.scalar;
        let (result, params) = (format!("{}", scalar.result), ir::list(scalar.params()));
        items.declare(symbol, &result, &params);
        let output = Output {
            scalar: symbol,
            ..self
        };
        output.opaque_scalar(items)
    }

    /// Each variant that a caller with these features can use, best first.
    pub(super) fn offers(self, items: &mut Items, features: CpuFeatures) -> Vec<Offer<'a>> {
        let usable = self.family.usable(self.abi, features).into_iter();
        usable
            .filter_map(|variant| self.offer(items, variant, false))
            .collect()
    }

    /// `variant`, if it gives this result. With `is_consistent`, it takes no mask and no lane's
    /// result depends on the others.
    pub(super) fn offer(
        self,
        items: &mut Items,
        variant: &'a VectorFunction,
        is_consistent: bool,
    ) -> Option<Offer<'a>> {
        let output = variant.output_for(self.index)?;
        let repairs = variant.repairs(is_consistent)?;
        let mut offer = Offer {
            symbol: variant.symbol.clone(),
            variant,
            result: self.family.scalar.output(self.index),
            width: variant.passing.width,
            is_masked: variant.is_masked(),
            needs: variant.needs(self.abi)?,
        };
        shim::declare(items, variant);
        items.kept.insert(variant.symbol.clone());
        if shim::is_needed(variant) {
            // A library that is not known to be glibc may not keep the registers that its ABI asks
            // it to. Nothing is live in a shim, so that is harmless unless it is inlined.
            let inlining = if variant.has_vector_pcs() {
                "noinline"
            } else {
                ""
            };
            let attributes = self.attributes(offer.needs, inlining);
            let header = Header {
                function: &variant.scalar.name,
                ..self.header(Helper::Shim, Some(variant), &attributes)
            };
            offer.symbol = items.define_as(&variant.name, &header, &shim::definition(variant));
            items.kept.insert(offer.symbol.clone());
        }

        let needs_repair = !repairs.is_empty();
        let is_borrowed = variant.scalar.name != self.asked;
        let has_several = variant.scalar.outputs().count() > 1;
        // SLEEF's masked `sincos` advances its pointers on active lanes only.
        let drops_mask =
            is_consistent || (variant.origin.is_some() && (needs_repair || has_several));
        if needs_repair || has_several || (offer.is_masked && drops_mask) || is_borrowed {
            let scalar = needs_repair.then(|| self.opaque_scalar(items));
            let repair = scalar.as_deref().map(|scalar| Repair {
                limits: repairs.limits,
                withheld_above: repairs.withheld_above,
                scalar,
            });
            let definition = offer.finish(output, !drops_mask, repair.as_ref());
            offer.is_masked &= !drops_mask;
            let size = match (needs_repair, is_borrowed) {
                // Or the loop over lanes, which seldom runs, is unrolled into each caller.
                (true, _) => &format!("noinline optsize \"{REPAIRS_TAG}\""),
                // The audit knows by this helper which function the variant stands for.
                (false, true) => "noinline",
                (false, false) => "",
            };
            offer = self.define(items, Helper::Finish, offer, size, &definition);
        }
        Some(offer)
    }

    /// Masked forms of those `offers` that would otherwise run on inactive lanes. LLVM wants one at
    /// every width, once it has seen one at any.
    pub(super) fn guards(self, items: &mut Items, offers: &[Offer<'a>]) -> Vec<Offer<'a>> {
        let mut guards = Vec::new();
        for offer in offers {
            let covers = |other: &Offer<'_>| {
                other.is_masked
                    && other.width == offer.width
                    && other.variant.params == offer.variant.params
            };
            let can_fill = offer.variant.origin.is_some() || offer.variant.can_copy_lanes();
            if can_fill && !offers.iter().chain(&guards).any(covers) {
                let masked = Offer {
                    is_masked: true,
                    ..offer.clone()
                };
                let tag = match offer.variant.origin.is_some() && !offer.width.scalable {
                    true => format!("\"{UNMASKED_TAG}\"={}", ir::quoted(&offer.symbol)),
                    false => String::new(),
                };
                guards.push(self.define(items, Helper::Guard, masked, &tag, &offer.guard()));
            }
        }
        guards
    }

    /// `only` on scalars, for calls that stay scalar.
    pub(super) fn scalar_through(self, items: &mut Items, only: &Offer<'a>) -> String {
        let attributes = self.attributes(only.needs, "noinline");
        items.define(
            &self.header(Helper::Result, None, &attributes),
            &only.resize(None),
        )
    }

    /// `only` at its own width, and at half and twice that, for loops that mix types or that prefer
    /// wider vectors.
    pub(super) fn resized(
        self,
        items: &mut Items,
        only: &Offer<'a>,
        features: CpuFeatures,
    ) -> Vec<Offer<'a>> {
        let mut offers = Vec::from([only.clone()]);
        let (lanes, bits) = (only.width.lanes, only.variant.widest_bits());
        for (lanes, bits) in [(lanes * 2, bits * 2), (lanes / 2, bits / 2)] {
            let registers = self
                .abi
                .isa_for_bits(bits)
                .filter(|&isa| features.runs(isa));
            if let (Some(registers), 2..=32) = (registers, lanes) {
                let resized = Offer {
                    width: Width {
                        lanes,
                        ..only.width
                    },
                    needs: core::cmp::max_by_key(registers, only.needs, |isa| isa.rank()),
                    ..only.clone()
                };
                let definition = only.resize(Some(resized.width));
                offers.push(self.define(items, Helper::Resize, resized, "", &definition));
            }
        }
        offers
    }

    /// `offer`, with `definition` behind it.
    fn define(
        self,
        items: &mut Items,
        kind: Helper,
        offer: Offer<'a>,
        more: &str,
        definition: &Definition,
    ) -> Offer<'a> {
        let attributes = self.attributes(offer.needs, more);
        let symbol = items.define(
            &self.header(kind, Some(offer.variant), &attributes),
            definition,
        );
        items.kept.insert(symbol.clone());
        Offer { symbol, ..offer }
    }

    fn attributes(self, needs: Isa, more: &str) -> String {
        format!(
            "{more} {}",
            ir::target_attributes(&Target::least(self.abi, needs))
        )
    }

    fn header<'h>(
        self,
        kind: Helper,
        variant: Option<&'h VectorFunction>,
        attributes: &'h str,
    ) -> Header<'h>
    where
        'a: 'h,
    {
        Header {
            kind,
            function: self.asked,
            variant: variant.map(|variant| &*variant.symbol),
            attributes,
        }
    }
}
