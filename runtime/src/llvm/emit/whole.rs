//! Math on whole vectors of any width, such as `llvm.exp.v24f32`, as calls of variants.

use alloc::string::String;
use alloc::vec::Vec;

use super::body::{Body, Value};
use super::offers::Output;
use super::plan::{Callee, Place, Plan, Planner};
use super::{adapters, entries, ir};
use crate::llvm::helper::WHOLE_TAG;
use crate::vfabi::{Param, Width};

/// Splitting more lanes than this takes a text that grows with their square.
const MOST_WHOLE_LANES: u32 = 1024;

impl Planner<'_> {
    pub(super) fn on_whole_vectors(
        &mut self,
        callee: &Callee<'_>,
        width: Width,
        place: Place<'_>,
    ) -> Option<Plan> {
        let scalar = &callee.family.scalar;
        let (mut body, params) = (Body::default(), entries::inputs(scalar, Some(width)));
        let (mut results, mut variant) = (Vec::new(), None);
        for index in 0..scalar.outputs().count() {
            let output = callee.output(index, self.target);
            let (result, symbol) =
                self.call_on_vectors(&mut body, output, &params, width, place)?;
            results.push(result);
            variant.get_or_insert(symbol);
        }
        let all = body.gather(&results);
        // With its caller's target, the two agree on how to pass any vector even if it is not inlined.
        let attributes = ir::target_attributes(place.caller);
        Some(self.entry(
            &scalar.name,
            variant.as_deref(),
            &attributes,
            &body.finish(&params, Some(&all)),
        ))
    }

    /// `output` for whole vectors, and the symbol of the variant that does most of the work.
    pub(super) fn call_on_vectors(
        &mut self,
        body: &mut Body,
        output: Output<'_>,
        args: &[Value],
        width: Width,
        place: Place<'_>,
    ) -> Option<(Value, String)> {
        let (mut offers, _) = self.offers(output, place);
        offers.retain(|offer| {
            let fits = if width.scalable {
                offer.width == width
            } else {
                !offer.width.scalable
            };
            fits && offer
                .variant
                .params
                .iter()
                .all(|&param| param == Param::VECTOR)
        });
        offers.sort_by_key(|offer| core::cmp::Reverse(offer.width.lanes));
        let best = offers.first().filter(|_| width.lanes <= MOST_WHOLE_LANES)?;
        // The optimizer makes a lane that no one reads poison, and then it could be anything.
        let args = &Vec::from_iter(args.iter().map(|arg| body.freeze(arg)));
        let tag = ir::quoted(WHOLE_TAG);
        let result = match width.scalable {
            true => best.call(body, args, &tag),
            false => adapters::in_chunks(body, &offers, args, width.lanes, &tag),
        };
        Some((result, best.variant.symbol.clone()))
    }
}
