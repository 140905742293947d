//! The procedural macros of `kernel-names`, which re-exports and documents them.

mod layout_name;
mod tokens;

use proc_macro::TokenStream;

// rustdoc would append a doc comment here to the manual on the re-export.
#[allow(missing_docs)]
#[proc_macro_derive(LayoutName, attributes(layout_name))]
pub fn derive_layout_name(input: TokenStream) -> TokenStream {
    layout_name::derive(input.into()).into()
}
