//! `vec_variant!` and `vec_variant_cstr!`.

mod builder;
mod constants;
mod positions;
mod spelling;
