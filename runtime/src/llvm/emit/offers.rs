//! Writes the stack of helpers that an offer describes.

use alloc::format;
use alloc::string::{String, ToString};

use super::adapters::Emitted;
use super::body::{Definition, Instructions};
use super::helper::{Helper, NEEDS_TAG, VARIANT_TAG};
use super::items::Items;
use super::{ir, shim};
use crate::llvm::plan::{Layer, Offer};
use crate::vfabi::{Builder, Isa, Lanes, Param, Width};

impl Items {
    /// Adds an offer of `function`, with its variant and its helpers.
    pub(super) fn offer<'a>(&mut self, function: &str, offer: &'a Offer<'a>) -> Emitted<'a> {
        let (kind, definition) = match &offer.layer {
            Layer::Variant(variant) => {
                shim::declare(self, variant);
                let symbol = variant.symbol.clone();
                return Emitted { offer, symbol };
            }
            &Layer::Shim(variant, index) => {
                shim::declare(self, variant);
                (Helper::Shim, shim::definition(variant, index))
            }
            &Layer::Builtin(function) => {
                let definition = Definition {
                    result: offer.result_type().to_string(),
                    params: ir::list(offer.params()),
                    instructions: Instructions::Builtin(function, offer.width),
                };
                (Helper::Builtin, definition)
            }
            Layer::Guard(inner) => (Helper::Guard, self.offer(function, inner).guard()),
            Layer::Resize(inner) => (Helper::Resize, self.offer(function, inner).resize(offer)),
        };
        let mut attributes = ir::target_attributes(&offer.target);
        // A call of scalars has lost its variants once it is inlined, and the audit would not find the
        // built-in math. An unknown library may not keep the registers that Arm's ABI asks it to, which
        // is harmless only inside a shim.
        let keeps_registers = matches!(offer.layer, Layer::Shim(it, _) if it.has_vector_pcs());
        if offer.width.is_none() || kind == Helper::Builtin || keeps_registers {
            attributes += " noinline";
        }
        if let Some(width) = offer.width {
            let variant = match offer.variant() {
                Some(variant) => Some(variant.symbol.clone()),
                None => variant_name(function, None, &offer.kinds(), width, false),
            };
            let variant = ir::attribute(VARIANT_TAG, &variant.unwrap_or_default());
            let needs = ir::attribute(NEEDS_TAG, offer.needs.llvm_features());
            attributes += &format!(" {variant} {needs}");
        }
        let symbol = self.define(kind, function, &attributes, definition);
        Emitted { offer, symbol }
    }
}

/// The name of a variant of `scalar`, with a redirect to its `symbol` if it has one.
pub(super) fn variant_name(
    scalar: &str,
    symbol: Option<&str>,
    params: &[Param<'_>],
    width: Width,
    is_masked: bool,
) -> Option<String> {
    // LLVM reads scalable lanes only under a hardware ISA, and takes SVE's letter for RISC-V too.
    let (isa, lanes) = match width {
        Width { scalable: true, .. } => (Isa::Sve, Lanes::Scalable),
        Width { lanes, .. } => (Isa::Llvm, Lanes::Fixed(lanes)),
    };
    let builder = Builder::new(isa, lanes, params).masked(is_masked);
    // An `_LLVM_` name is valid only with a redirect, which is cut off again if there is none.
    let builder = builder.name(scalar).redirect(symbol.unwrap_or("_"));
    let name = builder.build().ok()?.to_string();
    Some(match symbol {
        Some(_) => name,
        None => name.trim_end_matches("(_)").into(),
    })
}
