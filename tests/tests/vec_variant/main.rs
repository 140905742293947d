//! `vec_variant!` and `vec_variant_cstr!`.

mod builder;
mod constants;
mod hygiene;
mod positions;
mod spelling;
