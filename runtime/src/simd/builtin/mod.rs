//! `math::fused` as a `Library`.
//!
//! All of its code is generic, and so is compiled only in a crate that calls `Library::builtin`.
//! `#[declare_simd]` would compile it with this crate, and could not branch around a rare path.

mod entries;
mod vectors;

use std::sync::OnceLock;
use std::vec::Vec;

use self::entries::{Code, Entries};
use super::support::{Address, Job, Vector};
use crate::library::Library;
use crate::math::Float;
use crate::math::functions::{self, for_each_function};
use crate::math::scalar::Scalar;

/// Does a whole job with the best ISA of this CPU. Slices use it because it is faster than a loop of
/// calls, and exists even where there are no variants.
pub(super) type Block<T, const K: usize> = fn(Floats<T, K>);
type Floats<T, const K: usize> = Job<[Vector<T>; K], T>;

/// The library, and the entries that it was made from.
static BUILTIN: OnceLock<(Library, Vec<Entries>)> = OnceLock::new();

/// The `Block` of the built-in function with this scalar address, if there is one.
pub(super) fn block_of(scalar: Address) -> Option<Address> {
    let mut functions = BUILTIN.get()?.1.iter();
    Some(functions.find(|it| it.symbols[0].1 == scalar)?.block)
}

macro_rules! count {
    ($($argument:ident)*) => { [$(stringify!($argument)),*].len() };
}

impl Library {
    /// The functions of [`math::fused`](crate::math::fused) under their C names, such as `sin`, `log1p`
    /// and `pow`, and each with an `f` for `f32`. This library needs no file, so it works on any machine.
    ///
    /// ```
    /// use kernel_names::library::Library;
    ///
    /// let log = Library::builtin().unary::<f32>("logf")?;
    /// assert_eq!(log.lanes([1.0, 0.0]), [0.0, f32::NEG_INFINITY]);
    /// # Ok::<(), kernel_names::library::Error>(())
    /// ```
    ///
    /// Every result has the bits that `math::fused` gives. The code is compiled with the crate that
    /// calls this function, so it is slow if that crate is not optimized.
    #[inline]
    #[must_use]
    pub fn builtin() -> Self {
        macro_rules! all_entries {
            ($($c_name:ident $name:ident($($argument:ident),*) $has_rare_path:literal $doc:literal;)*) => {
                std::vec![$(
                    Code::<$name, f32, { count!($($argument)*) }, 4, 8, 16, 32>::entries(concat!(stringify!($c_name), "f")),
                    Code::<$name, f64, { count!($($argument)*) }, 2, 4, 8, 16>::entries(stringify!($c_name)),
                )*]
            };
        }
        let (library, _) = BUILTIN.get_or_init(|| with_library(for_each_function!(all_entries)));
        library.clone()
    }
}

fn with_library(functions: Vec<Entries>) -> (Library, Vec<Entries>) {
    let symbols = functions.iter().flat_map(|function| &function.symbols);
    let table: Vec<_> = symbols.map(|(name, at)| (name.as_str(), at.0)).collect();
    // SAFETY: `Code::entries` has named each address by its type.
    let library = unsafe { Library::from_table("built-in math", &table) };
    (library, functions)
}

/// One of the functions, which takes `K` floats.
trait Function<const K: usize> {
    const HAS_RARE_PATH: bool;
    fn call<T: Float, const MODE: u8>(arguments: [T; K]) -> T;
}

macro_rules! function_types {
    ($($c_name:ident $name:ident($($argument:ident),*) $has_rare_path:literal $doc:literal;)*) => {$(
        #[allow(non_camel_case_types)]
        enum $name {}

        impl Function<{ count!($($argument)*) }> for $name {
            const HAS_RARE_PATH: bool = $has_rare_path;

            #[inline(always)]
            fn call<T: Float, const MODE: u8>([$($argument),*]: [T; count!($($argument)*)]) -> T {
                functions::$name($(Scalar::<T, MODE>($argument)),*).0
            }
        }
    )*};
}
for_each_function!(function_types);
