//! Lets the type of a value choose what generated code does with it.

/// Holds a value whose type decides what a method does.
///
/// A macro cannot see types, but a method call prefers an inherent method to a trait's. `Dispatch`
/// has inherent methods for the types that matter, and the traits in `fallbacks` have the same
/// methods for all other types. For example, `x.rank()` expands to these three steps:
///
/// | Step | If `x` is an operand | If not |
/// |---|---|---|
/// | `let r = Dispatch(&x).borrowed_receiver::<usize>()` | A `Reader` | `&x` |
/// | `let v = r.rank()` | The rank, with its name | Whatever `x.rank()` is |
/// | `Dispatch(v).side("x.rank()")` | Unchanged | `v`, named `x.rank()` |
pub struct Dispatch<T>(pub T);
