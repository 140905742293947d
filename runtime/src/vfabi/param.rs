//! One parameter of a variant.

use core::fmt;
use core::hash::{Hash, Hasher};

use super::Type;
use super::sink::{Formatted, Sink};

/// How an argument varies across the lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParamKind {
    /// `v`: one value a lane.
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
    /// This much; for a pointer, this many bytes.
    Constant(i64),
    /// The value of the uniform parameter at this position, counting from 0.
    Arg(usize),
}

impl Step {
    /// Whether it is a constant that LLVM reads correctly, and that makes a parameter linear.
    pub(crate) const fn is_writable_constant(self) -> bool {
        matches!(self, Self::Constant(step) if step != 0 && step.unsigned_abs() < 1 << 31)
    }
}

/// A parameter's kind, step and alignment.
///
/// Displays as its token, spelled as it was read, and with `{:#}` in plain words. Two spellings of
/// one parameter, such as `ln1` and clang 14's `l-1`, are equal.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Param<'a> {
    pub(super) kind: ParamKind,
    pub(super) step: Option<Step>,
    pub(super) align: Option<u64>,
    /// As it was read, or empty for the usual spelling.
    pub(super) spelling: &'a str,
}

impl Param<'_> {
    /// `v`
    pub const VECTOR: Self = Self::new(ParamKind::Vector, None);
    /// `u`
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

    /// `l`. For a pointer, [`linear_pointer`](Self::linear_pointer) counts the bytes for you.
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

    /// `R`
    pub const fn linear_ref(step: Step) -> Self {
        Self::new(ParamKind::LinearRef, Some(step))
    }

    /// `L`
    pub const fn linear_val(step: Step) -> Self {
        Self::new(ParamKind::LinearVal, Some(step))
    }

    /// `U`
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

    /// How it varies across the lanes.
    pub const fn kind(&self) -> ParamKind {
        self.kind
    }

    /// The step, which exactly the linear kinds have.
    pub const fn step(&self) -> Option<Step> {
        self.step
    }

    /// The alignment in bytes, if the name gives one.
    pub const fn alignment(&self) -> Option<u64> {
        self.align
    }

    /// Writes the token as the specifications spell it.
    #[inline]
    pub(super) fn write(&self, out: &mut impl Sink) -> fmt::Result {
        out.text(match self.kind {
            ParamKind::Vector => "v",
            ParamKind::Uniform => "u",
            ParamKind::Scalar => "s",
            ParamKind::Linear => "l",
            ParamKind::LinearRef => "R",
            ParamKind::LinearVal => "L",
            ParamKind::LinearUval => "U",
        })?;
        match self.step {
            None | Some(Step::Constant(1)) => {}
            Some(Step::Constant(step @ 0..)) => out.number(step.unsigned_abs())?,
            Some(Step::Constant(step)) => out.tagged("n", step.unsigned_abs())?,
            Some(Step::Arg(position)) => out.tagged("s", position as u64)?,
        }
        self.align.map_or(Ok(()), |align| out.tagged("a", align))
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
            self.write(&mut Formatted(f))
        } else {
            f.pad(self.spelling)
        }
    }
}
