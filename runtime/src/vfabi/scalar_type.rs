//! The type of a lane, or of a scalar argument.

use core::fmt;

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
    /// A `ptr` to a known type. On AArch64 the default lanes can depend on that type. Write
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
