//! The manual of `require!`.

/// Checks what a kernel needs, and says exactly why its operands do not qualify.
///
/// `require!(OPERATION, CONDITION, ..)` gives a `Result<(), Unmet>`. The conditions run in order,
/// once each, and stop at the first that fails. They borrow what they compare. Nothing is allocated
/// or formatted unless the result is an [`Unmet`](crate::requirements::Unmet), except as
/// [Borrows](#borrows) says.
///
/// ```
/// use kernel_names::requirements::{Operand, Unmet, View};
/// use kernel_names::{MemoryLayout, require};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum DType { F16, F32, I8 }
///
/// fn conv2d(x: &View<DType>, bias: Option<&View<DType>>, dilation: u32) -> Result<(), Unmet> {
///     let x = Operand::input(0, x);
///     let bias = bias.map(|bias| Operand::input("bias", bias));
///     require!("conv2d",
///         x.rank() == 4,
///         x.ordering() == MemoryLayout::RowMajor,
///         dilation <= 1,
///         if let Some(bias) = &bias { bias.rank() == 1, bias.dtype() in [DType::F16, DType::F32] },
///     )
/// }
///
/// let x = View::new(&[1, 3, 8, 8], &[192, 64, 8, 1], DType::F32);
/// let bias = View::new(&[3], &[1], DType::I8);
/// assert!(conv2d(&x, None, 1).is_ok());
/// assert_eq!(
///     conv2d(&x, Some(&bias), 1).unwrap_err().to_string(),
///     "conv2d: the Type of the Input NDArray#bias {I8} expected to be one of {F16, F32}",
/// );
/// ```
///
/// # Conditions
///
/// | Condition | Meaning |
/// |---|---|
/// | `a == b`, `!=`, `<`, `<=`, `>`, `>=` | A comparison; a refusal shows both values |
/// | `a in [b, c]`, `a in 3..=6`, `a in allowed` | Membership of a list or a range; `in` binds like a comparison |
/// | `a && b`, `!a`, `(a)` | As in Rust; a refusal names the part that failed |
/// | <code>a &#124;&#124; b</code> | As in Rust; a refusal says why each side failed |
/// | `if TEST { CONDITION, .. }` | Conditions that apply in one case; takes `if let` and `else` too |
/// | Any other `bool` | Closures, `?` and `.await` included |
/// | `CONDITION => "text with {values}"` | Your own reason, added to the message. As in `format!`, it names variables |
///
/// One `||` has at most 1,024 sides, and one list as many members.
///
/// ```
/// let (heads, groups) = (6, 4);
/// let unmet = kernel_names::require!("attention",
///     heads % groups == 0 => "each of {groups} groups needs whole heads",
/// ).unwrap_err();
/// assert_eq!(
///     unmet.to_string(),
///     "attention: heads % groups {2} expected to be equal to 0: each of 4 groups needs whole heads",
/// );
/// ```
///
/// # Labels
///
/// A property of an [`Operand`](crate::requirements::Operand) is labelled in the words of
/// [`messages`](crate::messages). Any other value is labelled with its source, or with the text in
/// `label(TEXT, value)`, which may be a whole condition or one side of it. An expected value that
/// is a literal, a constant or a variant needs no label. Values are written with `Debug`, or as `_`
/// if they lack it. `OPERATION` and `TEXT` are a `&str` or a `String`, evaluated only on failure.
///
/// ```
/// use kernel_names::{messages, require};
///
/// let (clip, lengths) = (0.5, [12, 300]);
/// let unmet = require!("lstm", label(messages::MSG_CELL_CLIPPING, clip) == 0.0).unwrap_err();
/// assert_eq!(unmet.to_string(), "lstm: the cell clipping value {0.5} expected to be equal to 0.0");
///
/// let unmet = require!("ctc", lengths.iter().all(|&l| l <= 256)).unwrap_err();
/// assert_eq!(unmet.subject(), "lengths.iter().all(|&l| l <= 256)");
/// ```
///
/// # Values that do not exist
///
/// Inside the macro, `length()`, `dim(axis)`, `stride(axis)` and `ews()` are plain numbers, and an
/// axis that is a negative literal counts from the end. If the operand has no such number, the
/// comparison that uses it fails, even under `!=` or `!`. So does a test of a malformed tensor's
/// layout. `x.ews() in ..` asks only that it exists.
///
/// Integer arithmetic on a property fails in the same way, in every build, where a debug build would
/// panic.
///
/// ```
/// use kernel_names::require;
/// use kernel_names::requirements::{Operand, View};
///
/// let vector = View::new(&[8], &[1], "f32");
/// let x = Operand::input(0, &vector);
/// assert_eq!(
///     require!("pack", x.dim(-2) % 4 == 0).unwrap_err().to_string(),
///     "pack: the Dimension of the Input NDArray#0 along axis -2 {none} expected to exist",
/// );
/// assert_eq!(
///     require!("norm", x.rank() - 2 >= 1).unwrap_err().to_string(),
///     "norm: x.rank() - 2 {none} expected to exist, but 1 - 2 overflows",
/// );
/// ```
///
/// That covers `+ - * / % << >>`, negation, `abs`, `pow`, `div_ceil`, `div_euclid`, `rem_euclid`,
/// `next_multiple_of` and `next_power_of_two`, on whatever has a property in it or is bound after
/// one in the same comparison, as `d` is in `x.shape().iter().all(|d| 64 % d == 0)`. Everything else
/// is as in Rust: `n - 1`, `as`, and an iterator's `product`, for which there is `length()`.
///
/// A closure cannot be left early, so it goes on with 1 in place of the missing number, and the
/// condition fails afterwards. Such a closure is `Send` and `Sync` only with the feature `std`. The
/// arguments of other macros are left as they are, except for the value in `matches!`.
///
/// # Borrows
///
/// A side of `||` ends its temporaries if the values that it compares are `Copy`, so
/// `*m.lock().unwrap() == 1 || *m.lock().unwrap() == 2` takes the lock twice, as in Rust. Otherwise
/// the message needs them, and they live until the later sides have run: take such a lock before the
/// macro. That holds for a value that is not `Copy`, for one that is or holds a reference, for a tuple
/// of anything but primitives, and for an operand that is made on the spot.
///
/// - Temporaries can wait only in the last sides of a long condition: the last seven comparisons, if
///   each has some. An earlier side that needs its temporaries is formatted as soon as it fails.
/// - A `Copy` type of your own may hide a reference, and a macro cannot see that. So it is copied only
///   if it is a part of what a plain call returns, as in `state().mode` or `*m.lock().unwrap()`. If it
///   is worked out from a call with `lock`, `read`, `write` or `borrow` in its name, as in
///   `m.lock().unwrap().mode()`, it is formatted as soon as its side fails, on the stack up to 128
///   bytes, and the lock ends. Anywhere else it keeps its temporaries.
///
/// A method that has the name of a property gets a shared borrow of a variable that it is called
/// on. Call one that needs more by its path, as in `Stream::is_empty(&mut stream)`.
#[cfg_attr(docsrs, doc(cfg(feature = "require")))]
#[macro_export]
macro_rules! require {
    ($($arguments:tt)*) => {
        $crate::__private::require::expand!($crate, $($arguments)*)
    };
}
