//! Writes the stack of helpers that an offer describes.

use alloc::format;
use alloc::string::String;

use super::adapters::Emitted;
use super::items::{Header, Items};
use super::{entries, ir, shim};
use crate::llvm::Target;
use crate::llvm::helper::{Helper, REPAIRS_TAG, UNMASKED_TAG};
use crate::llvm::plan::{Layer, Offer, Output};

/// Adds the offer's variant and helpers to `items`.
pub(super) fn emit<'a>(
    items: &mut Items,
    output: &Output<'_>,
    offer: &'a Offer<'a>,
) -> Emitted<'a> {
    let variant = offer.variant;
    let (kind, attributes, definition) = match &offer.layer {
        Layer::Variant => {
            shim::declare(items, variant);
            let symbol = variant.symbol.clone();
            return Emitted { offer, symbol };
        }
        Layer::Shim => {
            shim::declare(items, variant);
            // An unknown library may not keep the registers that its ABI asks it to. Nothing is live
            // in a shim, so that is harmless unless the shim is inlined.
            let inlining = variant.has_vector_pcs().then_some("noinline");
            let inlining = inlining.unwrap_or_default().into();
            (Helper::Shim, inlining, shim::definition(variant))
        }
        Layer::Finish(inner, repairs) => {
            let scalar =
                (repairs.needs_scalar()).then(|| opaque_scalar(items, output, &output.scalar));
            let inner = emit(items, output, inner);
            let attributes = if !repairs.is_empty() {
                // `bind` knows by this helper that the call is repaired. Without `optsize`, its
                // loop over lanes, which seldom runs, would be unrolled.
                format!("noinline optsize \"{REPAIRS_TAG}\"")
            } else if variant.scalar.name != output.asked {
                // The audit knows by this helper which function the variant stands for.
                "noinline".into()
            } else {
                String::new()
            };
            let definition = inner.finish(offer.is_masked, repairs, scalar.as_deref());
            (Helper::Finish, attributes, definition)
        }
        Layer::Guard(inner) => {
            let inner = emit(items, output, inner);
            let tag = match variant.origin.is_some() && !offer.width.scalable {
                true => format!("\"{UNMASKED_TAG}\"={}", ir::quoted(&inner.symbol)),
                false => String::new(),
            };
            (Helper::Guard, tag, inner.guard())
        }
        Layer::Resize(inner) => {
            let definition = emit(items, output, inner).resize(Some(offer.width));
            (Helper::Resize, String::new(), definition)
        }
    };
    let header = Header {
        kind,
        function: output.asked,
        variant: Some(&variant.symbol),
        attributes: &format!("{attributes} {}", target_of(output, offer)),
    };
    let symbol = if kind == Helper::Shim {
        // One shim serves every function that borrows the variant.
        let function = &variant.scalar.name;
        items.define_as(&variant.name, &Header { function, ..header }, &definition)
    } else {
        items.define(&header, &definition)
    };
    items.kept.insert(symbol.clone());
    Emitted { offer, symbol }
}

/// A function of scalars that gives `output` by calling `callee`, and that LLVM knows nothing about.
pub(super) fn opaque_scalar(items: &mut Items, output: &Output<'_>, callee: &str) -> String {
    let (scalar, header) = (&output.family.scalar, result_header(output, "noinline"));
    let mut definition = entries::results(scalar, callee);
    if scalar.outputs().count() > 1 {
        let kind = Helper::AllResults;
        let all = items.define(&Header { kind, ..header }, &definition);
        definition = entries::one_result(scalar, &all, output.index);
    }
    items.define(&header, &definition)
}

/// A function of scalars that gives `output` from one lane of `only`.
pub(super) fn one_lane(items: &mut Items, output: &Output<'_>, only: &Offer<'_>) -> String {
    let definition = emit(items, output, only).resize(None);
    let attributes = format!("noinline {}", target_of(output, only));
    items.define(&result_header(output, &attributes), &definition)
}

fn result_header<'a>(output: &Output<'a>, attributes: &'a str) -> Header<'a> {
    Header {
        kind: Helper::Result,
        function: output.asked,
        variant: None,
        attributes,
    }
}

fn target_of(output: &Output<'_>, offer: &Offer<'_>) -> String {
    ir::target_attributes(&Target::least(output.abi, offer.needs))
}
