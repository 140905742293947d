//! The manual of `require!`.

/// Checks what a kernel needs, and says exactly why its operands do not qualify.
///
/// `require!(OPERATION, CONDITION, ..)` gives a `Result<(), Unmet>`. The conditions run in order,
/// once each, and stop at the first that fails. They borrow what they compare. Nothing is allocated
/// or formatted unless the result is an [`Unmet`](crate::requirements::Unmet).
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
/// # Properties that do not exist
///
/// Inside the macro, `length()`, `dim(axis)`, `stride(axis)` and `ews()` are plain numbers. If the
/// operand has no such number, or no `ordering()` because its shape and strides are malformed, the
/// comparison that uses it fails, even under `!=` or `!`. `x.ews() in ..` asks only that it exists.
///
/// ```
/// use kernel_names::require;
/// use kernel_names::requirements::{Operand, View};
///
/// let scalar = View::new(&[], &[], "f32");
/// let x = Operand::input(0, &scalar);
/// assert_eq!(
///     require!("pack", x.dim(x.rank() - 1) % 4 == 0).unwrap_err().to_string(),
///     "pack: the Dimension of the Input NDArray#0 along axis -1 {none} expected to exist",
/// );
/// ```
///
/// Only subtraction in an axis is guarded like that. Other arithmetic overflows as it does in Rust.
///
/// A closure cannot be left early, so it goes on with 1 in place of the missing number, and the
/// condition fails afterwards; a closure that calls one of these five methods is not `Send`. The
/// arguments of other macros are left as they are, except for the value in `matches!`.
///
/// # Borrows
///
/// The temporaries of a failed comparison or property live until the later sides of `||` have run,
/// since the refusal may have to show them. Take a lock or a `RefCell` borrow before the macro, not
/// on both sides.
///
/// A method that has the name of a property gets a shared borrow of a variable that it is called
/// on. Call one that needs more by its path, as in `Stream::is_empty(&mut stream)`.
#[macro_export]
macro_rules! require {
    ($($arguments:tt)*) => {
        $crate::__private::require::expand!($crate, $($arguments)*)
    };
}
