//! The code that the derive and `#[layout_names]` expand to, less the tables that they fill in.
//!
//! It is written as `macro_rules!`, which reads as Rust and which rustc expands several times faster
//! than an unoptimised procedural macro could write it. A type is passed as its `$header`:
//! `[generic parameters] Type [where predicates]`.
//!
//! The user's items are in scope, and `macro_rules!` hides only local variables from them. So paths
//! start with `::`, the names of items have `layout_name` in them, and [`locals`] guards the rest.

mod enums;
mod impls;
mod newtype;
mod serde;

/// Shadows any of the user's constants, statics and variants that share a name with a template's
/// local variable. rustc would read that name in a pattern as the user's item, but never as a function.
#[allow(missing_docs)]
pub mod locals {
    macro_rules! shadow {
        ($($name:ident)*) => { $(pub fn $name() {})* };
    }
    shadow! {
        __aliases __arg __bytes __command __deserializer __error __f __ignore_case __index
        __is_known __name __number __parse __parsed __raw __serializer __text __unexpected __value
        __values __variants __vocabulary __what
    }
}

/// `#[layout_names]` implements this for the type of its `impl`, so that rustc's first error about a
/// second such `impl` names the cure.
pub trait PutAllConstantsInOneLayoutNamesImpl {}
