//! The manual of `require!`.

/// Checks what a kernel needs, and says exactly why its operands do not qualify.
///
/// `require!(OPERATION, CONDITION, ..)` returns a `Result<(), Unmet>`. The conditions run in order,
/// once each, and stop at the first that fails. They borrow what they compare. Nothing is allocated
/// or formatted unless the result is an [`Unmet`](crate::requirements::Unmet). The one exception is
/// described under [Borrows](#borrows).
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
/// One condition has at most 128 sides of `||`, 256 method calls, and 1,280 values and operators. A
/// larger one could take rustc more than a gigabyte.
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
/// [`messages`](crate::messages). Any other value is labelled with its source. To choose the words
/// yourself, write `label(TEXT, value)` around a whole condition, or around a whole side of a
/// comparison. Anywhere else, `label` is an ordinary function's name. An expected value that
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
/// comparison that uses it fails, even under `!=` or `!`. Any test of a malformed tensor's layout
/// fails too. To ask only that a number exists, write `x.ews() in ..`.
///
/// Integer arithmetic and casts between integers are exact. If one would overflow, divide by zero, shift
/// bits out to the left or change a value, the comparison fails, in release builds too.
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
/// The checked operations are `as`, `+ - * / % << >>` and their forms with `=`, negation, `abs`, `pow`,
/// `div_ceil`, `div_euclid`, `rem_euclid`, `next_multiple_of` and `next_power_of_two`. So are an iterator's
/// `sum` and `product`, though on a variable they must name their type, as in `sizes.sum::<usize>()`.
/// As in Rust, `/` and `>>` round.
///
/// To wrap on purpose, write `wrapping_add` and the like, or take the low bits with `&` before a
/// cast. Casts of floats, enums and pointers are Rust's own, and so is the code of any function that you call.
///
/// The macro cannot leave a closure early. So when a number is missing there, the closure notes that,
/// goes on as if the number were 1, and the condition fails afterwards. The note is behind a lock only
/// with the feature `std`, so only then is such a closure `Send` and `Sync`.
///
/// The arguments of other macros are left as they are, except for those of `matches!`.
///
/// # Borrows
///
/// Each side of `||` drops its temporaries before the next side runs, as in Rust. So
/// `*m.lock().unwrap() == 1 || *m.lock().unwrap() == 2` takes the lock twice, and does not deadlock.
///
/// The message needs the values of a side that failed, so the macro keeps them until a later side
/// holds. Two things follow from that:
///
/// - A value that may borrow from a temporary, such as `name.to_lowercase().as_str()`, cannot be
///   kept. It is formatted as soon as its side fails, which allocates only if the text is longer
///   than 256 bytes. Numbers, and `Copy` fields such as `state().mode`, are copied instead.
/// - A kept value that is not `Copy` stays borrowed or alive while the later sides run. If a later
///   side needs the same thing mutably, compare a clone. Compare what a lock guard holds, as in
///   `*s.grab() == 1`, and never the guard itself.
///
/// The macro chooses what to do by each value's type. So a closure around it may need the types of its
/// parameters written out, as in `|limit: Duration| require!(..)`.
///
/// If your own type has a method with the name of a property, the macro calls it through a shared
/// borrow. If that method needs `&mut self` or `self`, call it by its path, as in
/// `Stream::is_empty(&mut stream)`.
#[cfg_attr(docsrs, doc(cfg(feature = "require")))]
#[macro_export]
macro_rules! require {
    ($($arguments:tt)*) => {
        $crate::__require_with_properties!(($($arguments)*))
    };
}
