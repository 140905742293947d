//! Which variants GCC makes of a function, and how each takes its vectors.
//!
//! A symbol's name has to be a literal, so these facts cannot come from the runtime. The test
//! `simd::names` holds the two sides together.

use super::ast::types::{Class, INT, Number};
use super::ast::{Function, Kind, Step};
use crate::isa::{Arch, Isa};

/// GCC makes no variant whose result would fill more than sixteen SSE registers.
pub(super) const MOST_VECTOR_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub(super) arch: Arch,
    pub(super) isa: &'static Isa,
    pub(super) lanes: usize,
    pub(super) masked: bool,
}

/// A vector, as `count` arguments of `bytes` each.
#[derive(Clone, Copy)]
pub(super) struct Pieces {
    pub(super) count: usize,
    pub(super) bytes: usize,
}

pub(super) enum Mask {
    /// A lane of `lane_bytes` is active unless it is zero.
    Vector { lane_bytes: usize, pieces: Pieces },
    /// An integer for each piece of the characteristic type.
    Bits(Pieces),
}

/// The type that sets the lanes on x86-64, and the mask's type everywhere.
pub(super) fn characteristic_type(function: &Function) -> &'static Number {
    function.lane_types().next().unwrap_or(&INT)
}

/// The function's variants for one ISA, best first: unmasked before masked, and then by lanes.
pub(super) fn variants_for(function: &Function, isa: &'static Isa) -> Vec<Variant> {
    let Some(arch) = isa.arch else {
        return Vec::new();
    };
    let lane_counts = match arch {
        Arch::X86_64 => vec![x86_lanes(function, isa)],
        Arch::Aarch64 => arm_lanes(function),
    };
    let mut variants = Vec::new();
    for masked in [false, true] {
        if function.in_branch.is_none_or(|only| only == masked) {
            variants.extend(lane_counts.iter().map(|&lanes| Variant {
                arch,
                isa,
                lanes,
                masked,
            }));
        }
    }
    variants
}

/// The lanes with which the function's widest vector fills one register.
pub(super) fn lanes_of_widest_type(function: &Function, isa: &Isa) -> usize {
    let widest = function.lane_types().map(|lane| lane.bytes).max();
    isa.float_bytes / widest.unwrap_or(INT.bytes)
}

fn register_bytes(isa: &Isa, lane: &Number) -> usize {
    match lane.class {
        Class::Float => isa.float_bytes,
        Class::Signed | Class::Unsigned => isa.integer_bytes,
    }
}

fn x86_lanes(function: &Function, isa: &Isa) -> usize {
    let lane = characteristic_type(function);
    (function.simdlen).unwrap_or(register_bytes(isa, lane) / lane.bytes)
}

/// Arm's rule goes by the narrowest type, where a pointer counts as what it points to.
fn arm_lanes(function: &Function) -> Vec<usize> {
    let values = (function.result.iter()).chain(function.params.iter().map(|p| &p.value));
    let sizes = values.map(|value| value.pointee().unwrap_or(value).bytes().unwrap_or(8));
    let narrowest = sizes.min().unwrap_or(8);
    let mut lanes = match function.simdlen {
        Some(lanes) => vec![lanes],
        None => vec![16 / narrowest, 8 / narrowest],
    };
    let fits = |lanes| function.lane_types().all(|lane| lanes * lane.bytes <= 16);
    lanes.retain(|&lanes| lanes > 1 && fits(lanes));
    lanes
}

impl Variant {
    /// The name up to the scalar function's, such as `_ZGVdN8vu_`.
    pub(super) fn prefix(self, function: &Function) -> String {
        let params = function.params.iter().map(|param| match param.kind {
            Kind::Vector => "v".to_owned(),
            Kind::Uniform => "u".to_owned(),
            Kind::Linear(Step::Param(position)) => format!("ls{position}"),
            Kind::Linear(Step::Constant(step)) => {
                match step * param.value.step_unit().unwrap_or(1) {
                    1 => "l".to_owned(),
                    step @ 0.. => format!("l{step}"),
                    step => format!("ln{}", -step),
                }
            }
        });
        let params: String = params.collect();
        let mask = if self.masked { 'M' } else { 'N' };
        format!("_ZGV{}{mask}{}{params}_", self.isa.token, self.lanes)
    }

    pub(super) fn pieces(self, lane: &Number) -> Pieces {
        let whole = self.lanes * lane.bytes;
        let bytes = match self.arch {
            Arch::X86_64 => whole.min(register_bytes(self.isa, lane)),
            Arch::Aarch64 => whole,
        };
        let count = whole / bytes;
        Pieces { count, bytes }
    }

    pub(super) fn mask(self, function: &Function) -> Option<Mask> {
        let lane = characteristic_type(function);
        let (lane_bytes, pieces) = (lane.bytes, self.pieces(lane));
        self.masked.then_some(if self.isa.has_bit_masks {
            let bytes = if lane_bytes == 1 { 8 } else { 4 };
            Mask::Bits(Pieces { bytes, ..pieces })
        } else {
            Mask::Vector { lane_bytes, pieces }
        })
    }
}
