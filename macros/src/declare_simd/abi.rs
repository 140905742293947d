//! Which variants GCC makes of a function, and how each takes its vectors.
//!
//! A symbol's name has to be a literal, so these facts cannot come from the runtime. The test
//! `simd::names` holds the two sides together.

use super::model::{Function, Kind, Step};
use super::types::{Class, INT, Number};
use crate::isa::{ADVSIMD, AVX, AVX2, AVX512, SSE, Spelling};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arch {
    X86_64,
    Aarch64,
}

pub(super) struct Isa {
    pub(super) spelling: Spelling,
    /// Its variant of the runtime's `Isa`.
    pub(super) variant: &'static str,
    pub(super) arch: Arch,
    /// What it needs beyond what every CPU of its architecture has.
    pub(super) features: Option<&'static str>,
    float_bytes: usize,
    integer_bytes: usize,
    /// Whether a mask is one bit a lane, and not a vector.
    has_bit_masks: bool,
}

/// The best comes first.
#[rustfmt::skip]
pub(super) static ISAS: [Isa; 5] = [
    Isa { spelling: AVX512,  variant: "Avx512",  arch: Arch::X86_64,  features: Some("avx512f"),  float_bytes: 64, integer_bytes: 64, has_bit_masks: true },
    Isa { spelling: AVX2,    variant: "Avx2",    arch: Arch::X86_64,  features: Some("avx2,fma"), float_bytes: 32, integer_bytes: 32, has_bit_masks: false },
    Isa { spelling: AVX,     variant: "Avx",     arch: Arch::X86_64,  features: Some("avx"),      float_bytes: 32, integer_bytes: 16, has_bit_masks: false },
    Isa { spelling: SSE,     variant: "Sse",     arch: Arch::X86_64,  features: None,             float_bytes: 16, integer_bytes: 16, has_bit_masks: false },
    Isa { spelling: ADVSIMD, variant: "AdvSimd", arch: Arch::Aarch64, features: None,             float_bytes: 16, integer_bytes: 16, has_bit_masks: false },
];

/// GCC makes no variant whose result would fill more than sixteen SSE registers.
pub(super) const MOST_VECTOR_BYTES: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Variant {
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

/// The best comes first: by ISA, then unmasked, then by lanes.
pub(super) fn variants(function: &Function, arch: Arch) -> Vec<Variant> {
    let mut variants = Vec::new();
    for &isa in function.isas.iter().filter(|isa| isa.arch == arch) {
        for masked in [false, true] {
            if function.in_branch.is_none_or(|only| only == masked) {
                let lanes = isa.lanes(function).into_iter();
                variants.extend(lanes.map(|lanes| Variant { isa, lanes, masked }));
            }
        }
    }
    variants
}

impl Isa {
    fn register_bytes(&self, lane: &Number) -> usize {
        match lane.class {
            Class::Float => self.float_bytes,
            Class::Signed | Class::Unsigned => self.integer_bytes,
        }
    }

    fn lanes(&self, function: &Function) -> Vec<usize> {
        if self.arch == Arch::X86_64 {
            let lane = characteristic_type(function);
            let filling = self.register_bytes(lane) / lane.bytes;
            return vec![function.simdlen.unwrap_or(filling)];
        }
        // Arm's rule goes by the narrowest type, where a pointer counts as what it points to.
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
        format!(
            "_ZGV{}{mask}{}{params}_",
            self.isa.spelling.token, self.lanes
        )
    }

    pub(super) fn pieces(self, lane: &Number) -> Pieces {
        let whole = self.lanes * lane.bytes;
        let bytes = match self.isa.arch {
            Arch::X86_64 => whole.min(self.isa.register_bytes(lane)),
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
