//! Pieces of LLVM's syntax.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::vfabi::{Type, ValueType, Width};

/// `text` as a string constant, whatever it contains.
pub(super) fn quoted(text: &str) -> String {
    let escape = |byte| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A reference to the function or variable `name`.
pub(super) fn global(name: &str) -> String {
    let bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.bytes().all(bare) {
        format!("@{name}")
    } else {
        format!("@{}", quoted(name))
    }
}

pub(super) fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub(super) fn list(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ")
}

/// A vector of `element`, or with no `width` the element itself.
pub(super) fn value(element: Type, width: Option<Width>) -> ValueType {
    ValueType { element, width }
}

/// The type of the vectorizer's mask.
pub(super) fn mask(width: Width) -> String {
    format!("<{width} x i1>")
}
