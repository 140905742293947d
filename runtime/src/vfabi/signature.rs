//! The types of a scalar function and of its variants.

use core::fmt;

use super::{Error, ErrorKind, Lanes, Param, ParamKind, Prefix};

/// A scalar type. Displays as in LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// No result.
    Void,
    /// `i8`
    I8,
    /// `i16`
    I16,
    /// `i32`
    I32,
    /// `i64`
    I64,
    /// `half`
    F16,
    /// `float`
    F32,
    /// `double`
    F64,
    /// A 64-bit `ptr`.
    Ptr,
    /// A `ptr` to a known type, which AArch64's default lanes can depend on. Write
    /// `PtrTo(&Type::Void)` for a pointer to `void` or to a struct.
    PtrTo(&'static Type),
}

impl Type {
    /// The size in bytes.
    pub const fn size(self) -> u32 {
        match self {
            Self::Void => 0,
            Self::I8 => 1,
            Self::I16 | Self::F16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 | Self::Ptr | Self::PtrTo(_) => 8,
        }
    }

    pub(crate) const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    pub(crate) const fn is_pointer(self) -> bool {
        matches!(self, Self::Ptr | Self::PtrTo(_))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Void => "void",
            Self::I8 => "i8",
            Self::I16 => "i16",
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::F16 => "half",
            Self::F32 => "float",
            Self::F64 => "double",
            Self::Ptr | Self::PtrTo(_) => "ptr",
        })
    }
}

/// The type of a scalar function. Displays as in LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    result: Type,
    params: &'a [Type],
}

impl<'a> Signature<'a> {
    /// A function that takes `params` and returns `result`.
    pub const fn new(result: Type, params: &'a [Type]) -> Self {
        Self { result, params }
    }

    /// What it returns.
    pub const fn result(&self) -> Type {
        self.result
    }

    /// What it takes.
    pub const fn params(&self) -> &'a [Type] {
        self.params
    }

    /// Checks that each of a name's parameters has a type that can be of its kind.
    pub(super) fn check<'p>(
        &self,
        params: impl ExactSizeIterator<Item = Param<'p>>,
    ) -> Result<(), Error> {
        let (name, signature) = (params.len(), self.params.len());
        if name != signature {
            return Err(Error::new(ErrorKind::ParamCount { name, signature }));
        }
        let misfit = params.zip(self.params).position(|(param, &scalar)| {
            scalar == Type::Void
                || (param.step.is_some() && scalar.is_float())
                || (param.align.is_some() && !scalar.is_pointer())
        });
        misfit.map_or(Ok(()), |index| {
            Err(Error::at_param(ErrorKind::ParamType, index))
        })
    }

    /// The lane types of the result, if there is one, and then of the `v` parameters.
    pub(crate) fn lane_types<'p>(
        self,
        params: impl Iterator<Item = Param<'p>>,
    ) -> impl Iterator<Item = Type> {
        let vectors = params
            .zip(self.params)
            .filter(|(param, _)| param.kind == ParamKind::Vector);
        let result = Some(self.result).filter(|&result| result != Type::Void);
        result.into_iter().chain(vectors.map(|(_, &lane)| lane))
    }

    /// The type that sets the default lanes on x86, and the size of a mask's lanes.
    pub(crate) fn characteristic_type<'p>(self, params: impl Iterator<Item = Param<'p>>) -> Type {
        self.lane_types(params).next().unwrap_or(Type::I32)
    }
}

impl fmt::Display for Signature<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.result)?;
        write_list(f, self.params)?;
        f.write_str(")")
    }
}

/// The type of a variant's argument or result: a vector or a scalar. Displays as in LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueType {
    pub(crate) element: Type,
    pub(crate) width: Option<Width>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Width {
    pub(crate) lanes: u32,
    pub(crate) scalable: bool,
}

impl ValueType {
    /// The type of a lane, or the scalar type itself.
    pub const fn element(&self) -> Type {
        self.element
    }

    /// A vector's lanes, which for a scalable one are a multiple of this; `None` for a scalar.
    pub fn lanes(&self) -> Option<u32> {
        self.width.map(|width| width.lanes)
    }

    /// A vector's size, or its least if it is scalable; 0 for a scalar.
    #[cfg(feature = "alloc")]
    pub(crate) fn vector_bits(self) -> u32 {
        let lanes = self.lanes().unwrap_or(0);
        lanes.saturating_mul(self.element.size() * 8)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.width {
            Some(width) => write!(f, "<{width} x {}>", self.element),
            None => write!(f, "{}", self.element),
        }
    }
}

impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            if self.scalable { "vscale x " } else { "" },
            self.lanes
        )
    }
}

/// The type of a variant. Displays as in LLVM IR, with the mask last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorSignature<'a> {
    prefix: Prefix<'a>,
    scalar: Signature<'a>,
    pub(crate) width: Width,
}

impl<'a> VectorSignature<'a> {
    #[inline]
    pub(super) fn new(prefix: Prefix<'a>, scalar: Signature<'a>) -> Result<Self, Error> {
        scalar.check(prefix.params())?;
        let lanes = match prefix.lanes() {
            Lanes::Fixed(lanes) => Some(lanes),
            Lanes::Scalable if prefix.lmul().is_some() => return Err(Error::LMUL),
            Lanes::Scalable => scalar
                .lane_types(prefix.params())
                .map(|lane| 16 / lane.size())
                .min(),
        };
        let width = Width {
            lanes: lanes.ok_or(Error::new(ErrorKind::UnknownLanes))?,
            scalable: prefix.lanes() == Lanes::Scalable,
        };
        Ok(Self {
            prefix,
            scalar,
            width,
        })
    }

    /// What it returns. As in LLVM, one lane makes a scalar result, but vector parameters.
    pub fn result(&self) -> ValueType {
        let element = self.scalar.result;
        let widened = element != Type::Void && self.prefix.lanes() != Lanes::Fixed(1);
        ValueType {
            element,
            width: widened.then_some(self.width),
        }
    }

    /// What it takes, without the mask.
    #[inline]
    pub fn params(&self) -> impl ExactSizeIterator<Item = ValueType> + use<'a> {
        let width = self.width;
        self.prefix
            .params()
            .zip(self.scalar.params)
            .map(move |(param, &element)| ValueType {
                element,
                width: (param.kind == ParamKind::Vector).then_some(width),
            })
    }
}

impl fmt::Display for VectorSignature<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.result())?;
        write_list(f, self.params())?;
        if self.prefix.is_masked() {
            let comma = if self.scalar.params.is_empty() {
                ""
            } else {
                ", "
            };
            write!(f, "{comma}<{} x i1>", self.width)?;
        }
        f.write_str(")")
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    let mut items = items.into_iter().enumerate();
    items.try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { ", " }))
}
