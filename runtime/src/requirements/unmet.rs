//! The error of `require!`.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::panic::Location;
use core::{fmt, iter};

use crate::messages::{ALTERNATIVE_MSG, MISSING_MSG};

/// The first condition of a [`require!`](crate::require) that failed.
///
/// ```
/// use kernel_names::require;
///
/// let dilation = 2;
/// let unmet = require!("conv2d", dilation <= 1).unwrap_err();
/// assert_eq!(unmet.to_string(), "conv2d: dilation {2} expected to be at most 1");
/// assert_eq!((unmet.operation(), unmet.subject()), ("conv2d", "dilation"));
/// assert_eq!((unmet.actual(), unmet.expected()), (Some("2"), Some("1")));
/// ```
///
/// For `a || b` the message has both sides. The accessors describe `a`, and
/// [`alternatives`](Self::alternatives) reaches `b`.
///
/// `{:#}` adds a line for each operand of which the failed comparisons read a property:
///
/// ```
/// use kernel_names::require;
/// use kernel_names::requirements::{Operand, View};
///
/// let view = View::new(&[2, 3], &[6, 2], "f32");
/// let x = Operand::input("x", &view);
/// assert_eq!(
///     format!("{:#}", require!("pack", x.dim(-1) % 4 == 0).unwrap_err()),
///     "pack: x.dim(-1) % 4 {3} expected to be equal to 0\n  \
///      the Input NDArray#x has shape [2, 3], strides [6, 2] and type \"f32\"",
/// );
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Unmet(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Details {
    pub(super) operation: String,
    pub(super) subject: String,
    pub(super) actual: Option<String>,
    pub(super) expected: Option<String>,
    /// Such as "expected to be at most limit {4}".
    pub(super) demand: String,
    pub(super) reason: Option<String>,
    /// The lines of the long form.
    pub(super) operands: Vec<String>,
    pub(super) location: &'static Location<'static>,
    pub(super) alternative: Option<Unmet>,
}

impl Unmet {
    pub(super) fn new(details: Details) -> Self {
        Self(Box::new(details))
    }

    /// The name given to `require!`.
    #[must_use]
    pub fn operation(&self) -> &str {
        &self.0.operation
    }

    /// What was tested: a property of an operand, a label, or source text.
    #[must_use]
    pub fn subject(&self) -> &str {
        &self.0.subject
    }

    /// The subject's value as `Debug` writes it. `None` for a property that does not exist, or
    /// arithmetic that has no result.
    #[must_use]
    pub fn actual(&self) -> Option<&str> {
        self.0.actual.as_deref()
    }

    /// The value, list or range that the subject was tested against. `None` if that is a property
    /// that does not exist, or if the subject was only expected to exist.
    #[must_use]
    pub fn expected(&self) -> Option<&str> {
        self.0.expected.as_deref()
    }

    /// The text after the condition's `=>`.
    #[must_use]
    pub fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }

    /// Where the condition is. As for a panic, that is the call of a `#[track_caller]` function.
    #[must_use]
    pub fn location(&self) -> &'static Location<'static> {
        self.0.location
    }

    /// The failure of each side of `||`, starting with this one.
    ///
    /// ```
    /// let (groups, channels) = (2, 8);
    /// let unmet = kernel_names::require!("conv2d", groups == 1 || channels < 4).unwrap_err();
    /// assert!(unmet.alternatives().map(|side| side.subject()).eq(["groups", "channels"]));
    /// ```
    pub fn alternatives(&self) -> impl Iterator<Item = &Unmet> {
        iter::successors(Some(self), |unmet| unmet.0.alternative.as_ref())
    }

    fn with_each_side(mut self, change: impl Fn(&mut Details)) -> Self {
        let mut next = Some(&mut self);
        while let Some(Unmet(details)) = next {
            change(details);
            next = details.alternative.as_mut();
        }
        self
    }
}

/// Joins the failures of the alternatives of `||`, each of which may have alternatives of its own.
///
/// # Panics
///
/// If there are no failures.
#[cold]
pub fn none_of<const N: usize>(failures: [Unmet; N]) -> Unmet {
    let joined = failures.into_iter().rev().reduce(|later, mut failure| {
        let mut end = &mut failure.0.alternative;
        while let Some(Unmet(next)) = end {
            end = &mut next.alternative;
        }
        *end = Some(later);
        failure
    });
    joined.expect("`||` has at least two alternatives")
}

/// Adds the user's reason. A group's reason follows the reason of the condition inside it.
#[cold]
pub fn because(unmet: Unmet, reason: String) -> Unmet {
    unmet.with_each_side(|side| match &mut side.reason {
        Some(inner) => inner.extend([": ", &reason]),
        None => side.reason = Some(reason.clone()),
    })
}

/// Names the operation. This comes last, so that the name is evaluated only after a failure.
#[cold]
pub fn of_operation(unmet: Unmet, operation: &str) -> Unmet {
    unmet.with_each_side(|side| side.operation = operation.into())
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.operation())?;
        for Unmet(side) in self.alternatives() {
            if !side.subject.is_empty() {
                write!(f, "{} ", side.subject)?;
            }
            let actual = side.actual.as_deref().unwrap_or(MISSING_MSG);
            write!(f, "{{{actual}}} {}", side.demand)?;
            if side.alternative.is_some() {
                write!(f, "; {ALTERNATIVE_MSG} ")?;
            }
        }
        if let Some(reason) = self.reason() {
            write!(f, ": {reason}")?;
        }
        if f.alternate() {
            let mut written = Vec::new();
            for operand in self.alternatives().flat_map(|side| &side.0.operands) {
                if !written.contains(&operand) {
                    write!(f, "\n  {operand}")?;
                    written.push(operand);
                }
            }
        }
        Ok(())
    }
}

/// The message and the location, since this is what `unwrap` and `main` print.
impl fmt::Debug for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Unmet({self}, at {})", self.location())
    }
}

impl core::error::Error for Unmet {}
