//! Takes a name or a call in a module, and says what it stands for. Changes nothing.

pub(super) mod addresses;
pub(super) mod mistyped;
pub(super) mod obstacles;
pub(super) mod shadowed;
pub(super) mod vector_callee;
