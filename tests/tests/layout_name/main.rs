//! `#[derive(LayoutName)]`.

mod c_enums;
mod consumers;
mod enum_shapes;
mod hygiene;
mod impls;
mod kept_numbers;
mod lenient;
mod linear_search;
mod memory_layout;
mod naming;
mod numbers;
mod parse_errors;
mod parsing;
mod printing;
pub mod strict_lints;
mod suggestions;
mod unlisted;
mod with_serde;
