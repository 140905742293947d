//! How a variant really takes its arguments, which is not always how LLVM passes them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::ir;
use super::scalar::{Arg, Scalar};
use super::target::Arch;
use crate::vfabi::passing::{Mask, Passing, Pieces};
use crate::vfabi::{self, Isa, Param, ParamKind, Signature, Step, Type, ValueType, Variant, Width};

/// LLVM passes a wider mask differently with and without AVX-512BW.
pub(super) const MOST_MASKED_LANES: u32 = 32;

#[derive(Clone, Debug)]
pub(super) struct Convention {
    /// `Llvm` for a callee that takes everything as LLVM passes it.
    pub(super) isa: Isa,
    pub(super) width: Width,
    /// One for each of the scalar function's parameters.
    pub(super) args: Vec<Pieces>,
    pub(super) mask: Option<Mask>,
    /// The widest vector that crosses a call which the vectorizer makes.
    pub(super) widest_bits: u32,
}

impl Convention {
    /// The convention of `variant`, or why it cannot be called correctly.
    pub(super) fn new(
        variant: &Variant<'_>,
        signature: &Signature<'_>,
        scalar: &Scalar,
    ) -> Result<Self, String> {
        let vector = variant
            .llvm_type(signature)
            .map_err(|error| error.to_string())?;
        let width = vector.width;
        let isa = variant.hardware().map_or(Isa::Llvm, |named| named.isa());
        check_lanes(isa, width)?;
        for (param, &arg) in variant.params().zip(&scalar.args) {
            check_param(param, arg, width)?;
            // A helper passes every argument as a scalar when it calls a function with pointers.
            let as_scalar = param.kind() != ParamKind::Vector || !scalar.is_value_form();
            if as_scalar && matches!(arg, Arg::Value(Type::I8 | Type::I16)) {
                return Err(
                    "a type does not say whether a small integer is sign-extended: pass an `i32`"
                        .into(),
                );
            }
        }
        let Passing {
            result, args, mask, ..
        } = Passing::new(variant, signature)?;

        let data_sizes = || {
            let is_vector = args.iter().map(|arg| arg.whole.width.is_some());
            let seen = scalar.args.iter().zip(signature.params()).zip(is_vector);
            let seen = seen.map(|((arg, &declared), is_vector)| {
                arg.pointee().filter(|_| !is_vector).unwrap_or(declared)
            });
            let seen: Vec<Type> = seen.collect();
            let sizes = vfabi::data_sizes(Signature::new(scalar.result, &seen), variant.params());
            sizes
                .map(Option::unwrap_or_default)
                .map_err(|error| error.to_string())
        };
        if width.scalable && data_sizes()?.1 * width.lanes != 16 {
            return Err("Arm and LLVM disagree on the lanes when a scalar parameter is the widest: narrow it, or make it a vector".into());
        }
        if mask.is_some() && width.lanes > MOST_MASKED_LANES {
            return Err("LLVM cannot pass a mask of over 32 lanes reliably: use fewer".into());
        }

        let pointees = scalar
            .args
            .iter()
            .filter_map(|arg| Some(ir::value(arg.pointee()?, Some(width))));
        let direct = args
            .iter()
            .zip(&scalar.args)
            .filter(|(_, arg)| isa == Isa::Llvm || arg.pointee().is_none());
        let crossing = pointees
            .chain(direct.map(|(pieces, _)| pieces.whole))
            .chain([result]);
        let widest_bits = crossing.map(ValueType::vector_bits).max().unwrap_or(0);
        if widest_bits > 512 {
            return Err("a vector is wider than any register: use fewer lanes".into());
        }
        Ok(Self {
            isa,
            width,
            args,
            mask,
            widest_bits,
        })
    }

    /// What a caller must be able to run: the variant's own ISA, and registers for its vectors.
    /// With less, the two sides would disagree on where the arguments are.
    pub(super) fn required(&self, arch: Arch) -> Option<Isa> {
        match (arch, self.isa, self.widest_bits) {
            (Arch::Arm, Isa::Sve, _) => Some(Isa::Sve),
            (Arch::Arm, Isa::AdvSimd | Isa::Llvm, ..=128) => Some(Isa::AdvSimd),
            (Arch::Arm, ..) | (Arch::X86, Isa::AdvSimd | Isa::Sve, _) => None,
            (Arch::X86, _, 257..) => Some(Isa::Avx512),
            (Arch::X86, Isa::Sse | Isa::Llvm, 129..) => Some(Isa::Avx),
            (Arch::X86, Isa::Llvm, _) => Some(Isa::Sse),
            (Arch::X86, isa, _) => Some(isa),
        }
    }

    /// The calling convention, with a space after it, if it is not C's.
    pub(super) fn keyword(&self) -> &'static str {
        if self.isa == Isa::AdvSimd {
            "aarch64_vector_pcs "
        } else {
            ""
        }
    }

    /// Whether the vectorizer's own call would do.
    pub(super) fn is_llvms(&self) -> bool {
        let whole = self.args.iter().all(|arg| arg.count == 1);
        whole && self.keyword().is_empty() && matches!(self.mask, None | Some(Mask::Predicate))
    }

    /// The callee's parameter types.
    pub(super) fn param_types(&self) -> Vec<String> {
        let spread = |arg: &Pieces| {
            (0..arg.count).map({
                let piece = arg.piece();
                move |_| piece.to_string()
            })
        };
        let mut types: Vec<String> = self.args.iter().flat_map(spread).collect();
        match &self.mask {
            None => {}
            Some(Mask::Predicate) => types.push(ir::mask(self.width)),
            Some(Mask::Vector(mask)) => types.extend(spread(mask)),
            Some(Mask::Bits(bits)) => types.push(bits.to_string()),
        }
        types
    }
}

fn check_lanes(isa: Isa, width: Width) -> Result<(), &'static str> {
    match (isa, width.scalable) {
        (Isa::Rvv, _) => Err("RISC-V's calling convention is not supported: use x86-64 or AArch64"),
        (Isa::Sve, false) => {
            Err("an SVE variant with fixed lanes suits one register width only: use scalable lanes")
        }
        _ if width.lanes.is_power_of_two() && (2..=64).contains(&width.lanes) => Ok(()),
        _ => Err("LLVM vectorizes by powers of two from 2 to 64: use such lanes"),
    }
}

fn check_param(param: Param<'_>, arg: Arg, width: Width) -> Result<(), String> {
    let problem = match (param.kind(), param.step(), arg.pointee()) {
        _ if param.alignment().is_some() => {
            "promises an alignment, which LLVM does not check: remove it"
        }
        (ParamKind::Vector, _, Some(_)) if width.scalable => {
            "is a scalable vector of pointers: use a linear pointer"
        }
        (ParamKind::Vector, ..) | (ParamKind::Uniform, _, None) => return Ok(()),
        (ParamKind::Uniform, _, Some(_)) => {
            "is one pointer for all lanes: make it linear, or `PointerUse::Constant`"
        }
        (ParamKind::Linear, Some(Step::Constant(step)), Some(pointee))
            if step != i64::from(pointee.size()) =>
        {
            return Err(format!(
                "`{param}` does not step over one {pointee}, and a pointer's step is in bytes: write `{}`",
                Param::linear_pointer(pointee, 1)
            ));
        }
        (ParamKind::Linear, Some(step), _) if step.is_writable_constant() => return Ok(()),
        _ => {
            "is a kind that LLVM's vectorizer never calls: use `v`, `u`, or `l` with a constant step of 1 to 2147483647"
        }
    };
    Err(format!("`{param}` {problem}"))
}
