//! `vec_variant!` and `vec_variant_cstr!`.

mod builder;
mod positions;
mod spelling;
