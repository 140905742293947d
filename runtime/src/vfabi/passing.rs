//! How a variant takes its arguments and its mask, as GCC compiles it.
//!
//! This is not always [`Variant::llvm_type`], which is how LLVM's vectorizer would like to call it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::isa::MaskStyle;
use super::{Isa, Signature, Type, ValueType, Variant, Width};

/// The registers that a variant's result, arguments and mask are passed in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Passing {
    /// `Llvm` for a callee that takes everything as LLVM passes it.
    pub(crate) isa: Isa,
    pub(crate) width: Width,
    /// The result, which is `void` or fits one register.
    pub(crate) result: ValueType,
    /// One for each of the scalar function's parameters.
    pub(crate) args: Vec<Pieces>,
    /// The mask, which is passed after the arguments.
    pub(crate) mask: Option<Mask>,
}

/// A value, passed as `count` equal parts since each must fit a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub(crate) whole: ValueType,
    pub(crate) count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mask {
    /// `<N x i1>`: SVE's predicate, and LLVM's own mask.
    Predicate,
    /// All ones in an active lane.
    Vector(Pieces),
    /// One bit for each lane, in an integer of this type.
    Bits(Type),
}

impl Passing {
    /// How `variant` is called, or why compilers do not agree on that.
    pub(crate) fn new(variant: &Variant<'_>, signature: &Signature<'_>) -> Result<Self, String> {
        let vector = variant.llvm_type(signature);
        let vector = vector.map_err(|error| error.to_string())?;
        let (isa, width, result) = (hardware_isa(variant)?, vector.width, vector.result());
        if Pieces::new(isa, result)?.count > 1 {
            return Err("the result is wider than a register, and compilers disagree on how to return it: use fewer lanes".into());
        }
        let args = vector.params().map(|arg| Pieces::new(isa, arg));
        let lane = signature.characteristic_type(variant.params());
        let mask = variant.is_masked().then(|| Mask::new(isa, lane, width));
        Ok(Self {
            isa,
            width,
            result,
            args: args.collect::<Result<_, _>>()?,
            mask: mask.transpose()?,
        })
    }
}

impl Pieces {
    fn new(isa: Isa, whole: ValueType) -> Result<Self, &'static str> {
        let register = isa.gcc_register_bits(whole.element.is_float());
        let count = match (whole.width, register) {
            (Some(width), _) if !width.scalable && whole.vector_bits() < 64 => {
                return Err(
                    "compilers disagree on how to pass a vector of under 64 bits: use more lanes",
                );
            }
            (Some(_), Some(register)) => whole.vector_bits().div_ceil(register),
            _ => 1,
        };
        if count > 1 && isa == Isa::AdvSimd {
            return Err("a vector is wider than an Advanced SIMD register: use fewer lanes");
        }
        Ok(Self { whole, count })
    }

    /// The type of each part.
    pub(crate) fn piece(self) -> ValueType {
        let width = self.whole.width.map(|width| Width {
            lanes: width.lanes / self.count,
            ..width
        });
        ValueType {
            width,
            ..self.whole
        }
    }
}

impl Mask {
    /// `lane` is the characteristic type. GCC sizes a mask's lanes by it even on Advanced SIMD,
    /// where Arm's specification asks for the narrowest type.
    fn new(isa: Isa, lane: Type, width: Width) -> Result<Self, &'static str> {
        let vector_of = |element| {
            let width = Some(width);
            Pieces::new(isa, ValueType { element, width })
        };
        match isa.mask_style() {
            MaskStyle::Predicate => Ok(Self::Predicate),
            MaskStyle::Lanes if lane.is_float() => vector_of(lane).map(Self::Vector),
            MaskStyle::Lanes | MaskStyle::IntLanes => vector_of(integer(lane)).map(Self::Vector),
            MaskStyle::Bits if vector_of(lane)?.count > 1 => {
                Err("the lanes span several AVX-512 masks: use fewer")
            }
            MaskStyle::Bits if width.lanes > 32 => Ok(Self::Bits(Type::I64)),
            MaskStyle::Bits => Ok(Self::Bits(Type::I32)),
        }
    }
}

/// The integer type that is as large as `like`.
pub(crate) fn integer(like: Type) -> Type {
    match like.size() {
        1 => Type::I8,
        2 => Type::I16,
        4 => Type::I32,
        _ => Type::I64,
    }
}

/// The ISA whose convention the symbol follows, or `Isa::Llvm` if its name does not say.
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

#[cfg(test)]
mod tests {
    use super::Type::{F32, F64, I8, I32, Ptr};
    use super::*;

    fn passing(name: &str, result: Type, param: Type) -> Result<Passing, String> {
        Passing::new(
            &Variant::parse(name).unwrap(),
            &Signature::new(result, &[param]),
        )
    }

    fn parts(pieces: Pieces) -> String {
        alloc::format!("{} of {}", pieces.count, pieces.piece())
    }

    #[test]
    fn an_argument_wider_than_a_register_is_split() {
        let arg = |name, param| parts(passing(name, F32, param).unwrap().args[0]);
        assert_eq!(arg("_ZGVbN4v_f", F64), "2 of <2 x double>");
        assert_eq!(arg("_ZGVcN8v_f", F32), "1 of <8 x float>");
        assert_eq!(arg("_ZGVcN8v_f", I32), "2 of <4 x i32>");
        assert_eq!(arg("_ZGVdN8v_f", I32), "1 of <8 x i32>");
        assert_eq!(arg("_ZGV_LLVM_N64v_f(g)", F64), "1 of <64 x double>");
    }

    #[test]
    fn each_isa_takes_its_mask_in_its_own_form() {
        let mask = |name, lane| match passing(name, lane, lane).unwrap().mask.unwrap() {
            Mask::Vector(pieces) => parts(pieces),
            other => alloc::format!("{other:?}"),
        };
        assert_eq!(mask("_ZGVdM4v_f", F64), "1 of <4 x double>");
        assert_eq!(mask("_ZGVdM4v_f", Ptr), "1 of <4 x i64>");
        assert_eq!(mask("_ZGVnM4v_f", F32), "1 of <4 x i32>");
        assert_eq!(mask("_ZGVeM8v_f", F64), "Bits(I32)");
        assert_eq!(mask("_ZGVeM64v_f", I8), "Bits(I64)");
        assert_eq!(mask("_ZGVsMxv_f", F64), "Predicate");
    }
}
