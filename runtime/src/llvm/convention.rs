//! How a variant really takes its arguments, which is not always how LLVM passes them.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::ir;
use super::scalar::{Arg, Scalar};
use super::target::Arch;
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

/// An argument, passed as `count` equal parts since each must fit a register.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pieces {
    pub(super) whole: ValueType,
    pub(super) count: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mask {
    /// `<N x i1>`, as the vectorizer passes it.
    Predicate,
    /// All ones in an active lane.
    Vector(Pieces),
    /// One bit a lane, in an `i32`.
    Bits,
}

impl Pieces {
    fn new(isa: Isa, whole: ValueType) -> Result<Self, &'static str> {
        // GCC and glibc keep integers and pointers in 128-bit registers under AVX.
        let halved = isa == Isa::Avx && !whole.element.is_float();
        let register = if halved {
            Some(128)
        } else {
            isa.register_bits()
        };
        let count = match (whole.width, register) {
            (
                Some(Width {
                    scalable: false, ..
                }),
                _,
            ) if bits(whole) < 64 => {
                return Err(
                    "compilers disagree on how to pass a vector of under 64 bits: use more lanes",
                );
            }
            (Some(_), Some(register)) => bits(whole).div_ceil(register),
            _ => 1,
        };
        if count > 1 && isa == Isa::AdvSimd {
            return Err("a vector is wider than an Advanced SIMD register: use fewer lanes");
        }
        Ok(Self { whole, count })
    }

    pub(super) fn piece(self) -> ValueType {
        let width = self.whole.width.map(|width| Width {
            lanes: width.lanes / self.count,
            ..width
        });
        ir::value(self.whole.element, width)
    }
}

fn bits(vector: ValueType) -> u32 {
    vector
        .width
        .map_or(0, |width| width.lanes * vector.element.size() * 8)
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
        let isa = hardware_isa(variant)?;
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
        let result = vector.result();
        if result.width.is_some() && Pieces::new(isa, result)?.count > 1 {
            return Err("the result is wider than a register, and compilers disagree on how to return it: use fewer lanes".into());
        }
        let args = vector
            .params()
            .map(|arg| Pieces::new(isa, arg))
            .collect::<Result<Vec<_>, _>>()?;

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
        let mask = match isa {
            _ if !variant.is_masked() => None,
            _ if width.lanes > MOST_MASKED_LANES => {
                return Err("LLVM cannot pass a mask of over 32 lanes reliably: use fewer".into());
            }
            Isa::AdvSimd => Some(vector_mask(isa, integer(data_sizes()?.0), width)?),
            Isa::Llvm | Isa::Sve => Some(Mask::Predicate),
            _ => Some(vector_mask(
                isa,
                signature
                    .lane_types(variant.params())
                    .next()
                    .unwrap_or(Type::I32),
                width,
            )?),
        };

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
        let widest_bits = crossing.map(bits).max().unwrap_or(0);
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
            Some(Mask::Bits) => types.push(Type::I32.to_string()),
        }
        types
    }
}

/// The integer type of this many bytes.
pub(super) fn integer(size: u32) -> Type {
    match size {
        1 => Type::I8,
        2 => Type::I16,
        4 => Type::I32,
        _ => Type::I64,
    }
}

fn hardware_isa(variant: &Variant<'_>) -> Result<Isa, &'static str> {
    let Some(hardware) = variant.hardware() else {
        return Ok(Isa::Llvm);
    };
    // A redirect that is itself a variant's name says what the symbol really takes.
    let symbol = Variant::parse(variant.vector_name()).unwrap_or(hardware);
    let shape = |variant: &Variant<'_>| (variant.is_masked(), variant.lanes());
    if symbol.isa() == hardware.isa()
        && shape(&symbol) == shape(variant)
        && symbol.params().eq(variant.params())
    {
        Ok(hardware.isa())
    } else {
        Err("the redirect names another ISA, mask, lanes or parameters: make them agree")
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
        (ParamKind::Linear, Some(Step::Constant(step)), _)
            if (1..1 << 31).contains(&step.unsigned_abs()) =>
        {
            return Ok(());
        }
        _ => {
            "is a kind that LLVM's vectorizer never calls: use `v`, `u`, or `l` with a constant step of 1 to 2147483647"
        }
    };
    Err(format!("`{param}` {problem}"))
}

fn vector_mask(isa: Isa, lane: Type, width: Width) -> Result<Mask, &'static str> {
    let lane = if lane.is_pointer() { Type::I64 } else { lane };
    let pieces = Pieces::new(isa, ir::value(lane, Some(width)))?;
    match (isa, pieces.count) {
        (Isa::Avx512, 1) => Ok(Mask::Bits),
        (Isa::Avx512, _) => Err("the lanes span several AVX-512 masks: use fewer"),
        _ => Ok(Mask::Vector(pieces)),
    }
}
