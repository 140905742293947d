//! The type with which LLVM's vectorizer calls a variant.

use core::fmt;

use super::signature::write_list;
use super::{Error, ErrorKind, Lanes, ParamKind, Prefix, Signature, Type, Variant};

impl<'a> Variant<'a> {
    /// The type with which LLVM's vectorizer calls this variant, given the scalar function's type.
    ///
    /// A compiled variant may take its mask and its wider arguments differently. The feature `llvm`
    /// adapts such calls.
    ///
    /// # Errors
    ///
    /// Fails if the signature has the wrong number of parameters, or a type that does not suit its
    /// parameter's kind. Scalable lanes also need a vector parameter or a result, and no LMUL.
    #[inline]
    pub fn llvm_type(&self, signature: &Signature<'a>) -> Result<VectorSignature<'a>, Error> {
        VectorSignature::new(self.prefix(), *signature)
    }
}

/// The type of a variant's argument or result: a vector or a scalar. Displays as in LLVM IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ValueType {
    pub(crate) element: Type,
    pub(crate) width: Option<Width>,
}

/// The lanes of an LLVM vector type. A scalable vector has a multiple of `lanes`.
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

    /// The number of lanes, or `None` for a scalar. A scalable vector has a multiple of this number.
    pub fn lanes(&self) -> Option<u32> {
        self.width.map(|width| width.lanes)
    }

    /// A vector's size, or its smallest size if it is scalable. It is 0 for a scalar.
    #[cfg(any(feature = "llvm", feature = "simd"))]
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

/// The type of a variant, from [`Variant::llvm_type`]. Displays as in LLVM IR, with the mask last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorSignature<'a> {
    prefix: Prefix<'a>,
    scalar: Signature<'a>,
    pub(crate) width: Width,
}

impl<'a> VectorSignature<'a> {
    #[inline]
    fn new(prefix: Prefix<'a>, scalar: Signature<'a>) -> Result<Self, Error> {
        scalar.check(prefix.params())?;
        let lanes = match prefix.lanes() {
            Lanes::Fixed(lanes) => Some(lanes),
            Lanes::Scalable if prefix.lmul().is_some() => return Err(Error::new(ErrorKind::Lmul)),
            // The widest type fills a granule of 16 bytes.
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

    /// The type of the result.
    ///
    /// As in LLVM, a variant with one lane returns a scalar, although it takes vectors.
    pub fn result(&self) -> ValueType {
        let element = self.scalar.result();
        let widened = element != Type::Void && self.prefix.lanes() != Lanes::Fixed(1);
        ValueType {
            element,
            width: widened.then_some(self.width),
        }
    }

    /// The types of the parameters, without the mask.
    #[inline]
    pub fn params(&self) -> impl ExactSizeIterator<Item = ValueType> + use<'a> {
        let width = self.width;
        self.prefix
            .params()
            .zip(self.scalar.params())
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
            let comma = if self.scalar.params().is_empty() {
                ""
            } else {
                ", "
            };
            write!(f, "{comma}<{} x i1>", self.width)?;
        }
        f.write_str(")")
    }
}
