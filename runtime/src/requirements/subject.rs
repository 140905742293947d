//! What a property of an operand is called.

use core::fmt;

use super::Operand;
use super::operand::{Key, Role};
use crate::messages::{self, AXIS_MSG};

/// The name of a property, not yet put into words.
#[derive(Clone, Copy)]
pub struct Subject<'a>(Property, Role, Key<'a>);

#[derive(Clone, Copy)]
pub(super) enum Property {
    Rank,
    Length,
    Shape,
    Dim(isize),
    Strides,
    Stride(isize),
    DType,
    IsEmpty,
    Ews,
    Ordering,
    Contiguity,
    NonOverlap,
}

impl Property {
    #[inline]
    pub(super) fn of<'a, T: ?Sized>(self, operand: &Operand<'a, T>) -> Subject<'a> {
        Subject(self, operand.role, operand.key)
    }

    fn stem(self, role: Role) -> &'static str {
        use messages::*;
        let (input, output) = match self {
            Self::Rank => (RANK_MSG_INPUT_, RANK_MSG_OUTPUT_),
            Self::Length => (LENGTH_MSG_INPUT_, LENGTH_MSG_OUTPUT_),
            Self::Shape => (SHAPE_MSG_INPUT_, SHAPE_MSG_OUTPUT_),
            Self::Dim(_) => (DIM_MSG_INPUT_, DIM_MSG_OUTPUT_),
            Self::Strides => (STRIDES_MSG_INPUT_, STRIDES_MSG_OUTPUT_),
            Self::Stride(_) => (STRIDE_MSG_INPUT_, STRIDE_MSG_OUTPUT_),
            Self::DType => (TYPE_MSG_INPUT_, TYPE_MSG_OUTPUT_),
            Self::IsEmpty => (IS_EMPTY_MSG_INPUT_, IS_EMPTY_MSG_OUTPUT_),
            Self::Ews => (EWS_MSG_INPUT_, EWS_MSG_OUTPUT_),
            Self::Ordering => (ORDERING_MSG_INPUT_, ORDERING_MSG_OUTPUT_),
            Self::Contiguity => (CONTIGUITY_MSG_INPUT_, CONTIGUITY_MSG_OUTPUT_),
            Self::NonOverlap => (NON_OVERLAP_MSG_INPUT_, NON_OVERLAP_MSG_OUTPUT_),
        };
        match role {
            Role::Input => input,
            Role::Output => output,
        }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(property, role, key) = *self;
        write!(f, "{}#{key}", property.stem(role))?;
        match property {
            Property::Dim(axis) | Property::Stride(axis) => write!(f, " {AXIS_MSG} {axis}"),
            _ => Ok(()),
        }
    }
}
