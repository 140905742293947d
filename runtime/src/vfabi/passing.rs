//! How a variant takes its arguments and its mask, as GCC compiles it.
//!
//! This is not always [`Variant::llvm_type`], which is how LLVM's vectorizer would like to call it.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Isa, Signature, Type, ValueType, Variant, Width};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Passing {
    /// `Llvm` for a callee that takes everything as LLVM passes it.
    pub(crate) isa: Isa,
    pub(crate) width: Width,
    /// In one register, or `void`.
    pub(crate) result: ValueType,
    /// One for each of the scalar function's parameters.
    pub(crate) args: Vec<Pieces>,
    /// It comes after the arguments.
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
    /// One bit a lane, in an integer of this type.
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
    /// On Advanced SIMD too, GCC sizes a mask's lanes by the characteristic type, where Arm's
    /// specification has the narrowest.
    fn new(isa: Isa, lane: Type, width: Width) -> Result<Self, &'static str> {
        if isa.register_bits().is_none() {
            return Ok(Self::Predicate);
        }
        let as_integer = lane.is_pointer() || isa == Isa::AdvSimd;
        let whole = ValueType {
            element: if as_integer { integer(lane) } else { lane },
            width: Some(width),
        };
        match (isa, Pieces::new(isa, whole)?) {
            (Isa::Avx512, Pieces { count: 2.., .. }) => {
                Err("the lanes span several AVX-512 masks: use fewer")
            }
            (Isa::Avx512, _) if width.lanes > 32 => Ok(Self::Bits(Type::I64)),
            (Isa::Avx512, _) => Ok(Self::Bits(Type::I32)),
            (_, pieces) => Ok(Self::Vector(pieces)),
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
