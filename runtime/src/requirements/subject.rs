//! What a value in a refusal is called.

use core::fmt;

use super::operand::{Key, Role};
use crate::messages::{self, AXIS_MSG};

/// The name of a value, not yet put into words.
#[derive(Clone, Copy)]
pub struct Subject<'a>(pub(super) Name<'a>);

#[derive(Clone, Copy)]
pub(super) enum Name<'a> {
    /// Source text, or the user's label.
    Text(&'a str),
    /// The source of a value that needs no label when it is the expected one.
    Constant(&'a str),
    Property(Property, Role, Key<'a>),
}

#[derive(Clone, Copy)]
pub(super) enum Property {
    Rank,
    Length,
    Shape,
    Dim(usize),
    Strides,
    Stride(usize),
    DType,
    IsEmpty,
    Ews,
    Ordering,
}

impl Property {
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
        };
        match role {
            Role::Input => input,
            Role::Output => output,
        }
    }
}

impl fmt::Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Name::Text(text) | Name::Constant(text) => f.write_str(text),
            Name::Property(property, role, key) => {
                write!(f, "{}#{key}", property.stem(role))?;
                if let Property::Dim(axis) | Property::Stride(axis) = property {
                    // Signed, since `x.rank() - 1` is -1 for a scalar.
                    write!(f, " {AXIS_MSG} {}", axis as isize)?;
                }
                Ok(())
            }
        }
    }
}
