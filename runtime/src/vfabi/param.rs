//! One parameter of a variant.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Type;
use super::buffer::{self, Buffer};

/// How an argument varies across the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParamKind {
    /// `v`: one value for each lane.
    Vector,
    /// `u`: one value for all lanes.
    Uniform,
    /// `s`: XLA's spelling of `u`, in bare `_LLVM_` prefixes only.
    Scalar,
    /// `l`: grows by a step from lane to lane.
    Linear,
    /// `R`: a reference whose address is linear, OpenMP's `ref`.
    LinearRef,
    /// `L`: a reference whose value is linear, OpenMP's `val`.
    LinearVal,
    /// `U`: one reference for all lanes whose value is linear, OpenMP's `uval`.
    LinearUval,
}

/// What a linear parameter grows by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A fixed amount. A pointer's step is in bytes.
    Constant(i64),
    /// The value of the uniform parameter at this position, counting from 0.
    Arg(usize),
}

impl Step {
    /// Whether the step is a constant that `Builder` accepts.
    #[cfg(feature = "llvm")]
    pub(crate) const fn is_writable_constant(self) -> bool {
        matches!(self, Self::Constant(step) if super::rules::constant_step(step as i128).is_ok())
    }
}

/// A parameter's kind, step and alignment.
///
/// `{}` prints the parameter as it is spelled in a name, and `{:#}` explains it in words. Two
/// spellings of one parameter, such as `ln1` and clang 14's `l-1`, are equal.
///
/// ```
/// use kernel_names::vfabi::{Param, Step};
///
/// let backwards = Param::linear(Step::Constant(-8)).aligned(16);
/// assert_eq!(backwards.to_string(), "ln8a16");
/// assert_eq!(format!("{backwards:#}"), "linear with step -8 aligned to 16 bytes");
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct Param<'a> {
    pub(super) kind: ParamKind,
    pub(super) step: Option<Step>,
    pub(super) align: Option<u64>,
    /// The text that was read. If it is empty, the parameter prints in the usual spelling.
    pub(super) spelling: &'a str,
}

impl Param<'_> {
    /// `v`: one value for each lane.
    pub const VECTOR: Self = Self::new(ParamKind::Vector, None);
    /// `u`: one value for all lanes.
    pub const UNIFORM: Self = Self::new(ParamKind::Uniform, None);
    /// XLA's `s`, for a bare `_LLVM_` prefix.
    pub const SCALAR: Self = Self::new(ParamKind::Scalar, None);

    const fn new(kind: ParamKind, step: Option<Step>) -> Self {
        Self {
            kind,
            step,
            align: None,
            spelling: "",
        }
    }

    /// `l`: grows by `step` from lane to lane.
    ///
    /// For a pointer, [`linear_pointer`](Self::linear_pointer) counts the bytes for you.
    pub const fn linear(step: Step) -> Self {
        Self::new(ParamKind::Linear, Some(step))
    }

    /// `l` for a pointer that advances by `elements` values of `pointee`.
    ///
    /// ```
    /// use kernel_names::vfabi::{Param, Type};
    ///
    /// assert_eq!(Param::linear_pointer(Type::F64, 1).to_string(), "l8");
    /// ```
    pub const fn linear_pointer(pointee: Type, elements: i64) -> Self {
        // A saturated step is out of range, so the builder refuses it.
        Self::linear(Step::Constant(
            elements.saturating_mul(pointee.size() as i64),
        ))
    }

    /// `R`: a C++ reference, of the kind [`ParamKind::LinearRef`].
    pub const fn linear_ref(step: Step) -> Self {
        Self::new(ParamKind::LinearRef, Some(step))
    }

    /// `L`: a C++ reference, of the kind [`ParamKind::LinearVal`].
    pub const fn linear_val(step: Step) -> Self {
        Self::new(ParamKind::LinearVal, Some(step))
    }

    /// `U`: a C++ reference, of the kind [`ParamKind::LinearUval`].
    pub const fn linear_uval(step: Step) -> Self {
        Self::new(ParamKind::LinearUval, Some(step))
    }

    /// This parameter, as a pointer that is aligned to `bytes`.
    #[must_use]
    pub const fn aligned(self, bytes: u64) -> Self {
        Self {
            align: Some(bytes),
            spelling: "",
            ..self
        }
    }

    /// How the argument varies across the lanes.
    pub const fn kind(&self) -> ParamKind {
        self.kind
    }

    /// The step, or `None` if the kind is not linear.
    pub const fn step(&self) -> Option<Step> {
        self.step
    }

    /// The alignment in bytes, if the name gives one.
    pub const fn alignment(&self) -> Option<u64> {
        self.align
    }

    /// Writes the token as the specifications spell it.
    #[inline]
    pub(super) const fn write(&self, out: &mut Buffer<'_>) {
        out.text(match self.kind {
            ParamKind::Vector => "v",
            ParamKind::Uniform => "u",
            ParamKind::Scalar => "s",
            ParamKind::Linear => "l",
            ParamKind::LinearRef => "R",
            ParamKind::LinearVal => "L",
            ParamKind::LinearUval => "U",
        });
        match self.step {
            None | Some(Step::Constant(1)) => {}
            Some(Step::Constant(step)) => {
                out.number(if step < 0 { "n" } else { "" }, step.unsigned_abs())
            }
            Some(Step::Arg(position)) => out.number("s", position as u64),
        }
        if let Some(align) = self.align {
            out.number("a", align);
        }
    }

    #[inline]
    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            ParamKind::Vector => "vector",
            ParamKind::Uniform => "uniform",
            ParamKind::Scalar => "XLA scalar",
            ParamKind::Linear => "linear",
            ParamKind::LinearRef => "linear ref",
            ParamKind::LinearVal => "linear val",
            ParamKind::LinearUval => "linear uval",
        })?;
        match self.step {
            None => {}
            Some(Step::Constant(step)) => write!(f, " with step {step}")?,
            Some(Step::Arg(position)) => write!(f, " with its step in parameter {position}")?,
        }
        self.align
            .map_or(Ok(()), |align| write!(f, " aligned to {align} bytes"))
    }
}

impl PartialEq for Param<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, self.step, self.align) == (other.kind, other.step, other.align)
    }
}

impl Hash for Param<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.step, self.align).hash(state);
    }
}

impl fmt::Display for Param<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            self.explain(f)
        } else if self.spelling.is_empty() {
            buffer::format(f, |buffer| self.write(buffer))
        } else {
            f.pad(self.spelling)
        }
    }
}

/// XLA's kinds of parameter, for [`mangled_name_prefix`](super::mangled_name_prefix).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ParamCardinality {
    /// `s`: one value for all lanes. The ABI's letter is `u`, and LLVM rejects `s` in a full name.
    Scalar,
    /// `v`: one value for each lane.
    Vector,
    /// `l`: grows by 1 from lane to lane.
    Linear,
}

impl ParamCardinality {
    /// The parameter's letter.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Scalar => "s",
            Self::Vector => "v",
            Self::Linear => "l",
        }
    }

    pub(super) const fn param(self) -> Param<'static> {
        match self {
            Self::Scalar => Param::SCALAR,
            Self::Vector => Param::VECTOR,
            Self::Linear => Param::linear(Step::Constant(1)),
        }
    }
}
