//! The compile error for a [`View`] that stands where an operand should.

use super::{UnsignedView, View};
use crate::Orders;

#[diagnostic::on_unimplemented(
    message = "a `View` is not an operand; wrap it first, as in `let x = Operand::input(0, &view);`",
    label = "only an operand knows which input or output it is"
)]
pub trait Wrapped {}

macro_rules! properties {
    ($($method:ident($($argument:ty)?) -> $value:ty;)*) => {
        /// An operand's methods, none of which can be called.
        #[allow(missing_docs, clippy::wrong_self_convention)]
        pub trait Unwrapped<D>: Sized {$(
            fn $method(self $(, _: $argument)?) -> $value where Self: Wrapped {
                unreachable!("nothing is `Wrapped`")
            }
        )*}
    };
}

properties! {
    rank() -> usize;
    length() -> usize;
    shape() -> &'static [usize];
    dim(impl Sized) -> usize;
    strides() -> &'static [isize];
    stride(impl Sized) -> isize;
    dtype() -> D;
    is_empty() -> bool;
    ews() -> isize;
    ordering() -> Orders;
    is_contiguous_in(&[usize]) -> bool;
    is_non_overlapping() -> bool;
}

// A call tries `&mut` last, so a method of `Tensor` or of the user's own trait still wins.
impl<D> Unwrapped<D> for &mut View<'_, D> {}
impl<D> Unwrapped<D> for &mut UnsignedView<'_, D> {}
