//! Decides whether a side can outlive the temporaries that it came from.
//!
//! `*mutex.lock().unwrap()` can if it is a number, and `name.to_lowercase().as_str()` cannot, though
//! both are `Copy`. Lifetimes cannot choose between impls, so the shape of the type does:
//! `(&&&&Detach(&side, origin)).detached()` resolves to the first rule below that fits.

use core::fmt::Debug;

use super::side::{Side, Source};
use super::written::Written;

/// A side about to leave its temporaries, if it may. A `Copy` type that is not known here may hide
/// a reference, so for such a type the side's syntax decides, which is given as `O`.
pub struct Detach<'a, S, O>(pub &'a S, pub O);

/// The value is a part of its temporary, so it cannot borrow from it.
pub struct Part;

/// The value may borrow from a guard, which must end all the same. Only its words can stay.
pub struct Locked;

/// Nothing is known, so the temporaries stay.
pub struct Unknown;

/// Holds no reference.
pub trait Plain: Copy {}

/// May hold a reference.
pub trait Borrowing {}

macro_rules! implement {
    ($marker:ident for $([$($parameters:tt)*] $type:ty),*) => {$(
        impl<$($parameters)*> $marker for $type {}
    )*};
}

implement!(Plain for
    [] bool, [] char, [] f32, [] f64, [] isize, [] usize,
    [] i8, [] i16, [] i32, [] i64, [] i128, [] u8, [] u16, [] u32, [] u64, [] u128,
    [A: Plain] Option<A>, [A: Plain, const N: usize] [A; N], [A: Plain, B: Plain] (A, B),
    [A: Plain, B: Plain, C: Plain] (A, B, C), [A: Plain, B: Plain, C: Plain, D: Plain] (A, B, C, D)
);

implement!(Borrowing for
    [A: ?Sized] &A, [A: Borrowing] Option<A>, [A: Borrowing, E] Result<A, E>,
    [A: Borrowing, const N: usize] [A; N], [A, B] (A, B), [A, B, C] (A, B, C),
    [A, B, C, D] (A, B, C, D)
);

#[cfg(feature = "std")]
implement!(Borrowing for [] std::path::Component<'_>);

macro_rules! rules {
    ($($rule:ident [$($parameters:tt)*] $receiver:ty => $value:ty, $copy:expr;)*) => {$(
        #[allow(missing_docs)]
        pub trait $rule<V> {
            fn detached(self) -> Option<Side<Source, V>>;
        }

        impl<$($parameters)*> $rule<$value> for $receiver {
            #[inline]
            fn detached(self) -> Option<Side<Source, $value>> {
                $copy(self.0)
            }
        }
    )*};
}

rules! {
    CopyPlain [T: Plain, O] &&&&Detach<'_, Side<Source, T>, O> => T, |&side| Some(side);
    KeepBorrowing [T: Borrowing, O] &&&Detach<'_, Side<Source, T>, O> => (), |_| None;
    CopyPart [T: Copy] &&Detach<'_, Side<Source, T>, Part> => T, |&side| Some(side);
    WriteLocked [T: Copy + Debug] &&Detach<'_, Side<Source, T>, Locked> => Written,
        |&side: &Side<Source, T>| Some(side.map(|value| Written::new(&value)));
    KeepOthers [S, O] &Detach<'_, S, O> => (), |_| None;
}
