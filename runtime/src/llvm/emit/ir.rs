//! Pieces of LLVM's syntax.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::llvm::Target;
use crate::llvm::libm::is_intrinsic;
use crate::llvm::plan::Callee;
use crate::llvm::scalar::Scalar;
use crate::vfabi::{Type, ValueType, Width};

/// `text` as a string constant, whatever it contains.
pub(in crate::llvm) fn quoted(text: &str) -> String {
    let escape = |byte| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A reference to the function or variable `name`.
pub(in crate::llvm) fn global(name: &str) -> String {
    let bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.bytes().all(bare) {
        format!("@{name}")
    } else {
        format!("@{}", quoted(name))
    }
}

pub(in crate::llvm) fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub(in crate::llvm) fn list(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ")
}

/// A vector of `element`, or with no `width` the element itself.
pub(in crate::llvm) fn value(element: Type, width: Option<Width>) -> ValueType {
    ValueType { element, width }
}

/// A vector of `half`, or with no `width` one `half`.
pub(super) fn half(width: Option<Width>) -> String {
    width.map_or_else(|| "half".into(), |width| format!("<{width} x half>"))
}

/// The type of the vectorizer's mask.
pub(in crate::llvm) fn mask(width: Width) -> String {
    format!("<{width} x i1>")
}

/// The type of a comparison of values of this width.
pub(in crate::llvm) fn truth(width: Option<Width>) -> String {
    width.map_or_else(|| "i1".into(), mask)
}

/// The constant with `lane`, such as `i32 1`, in each lane, without its type.
pub(in crate::llvm) fn splat(lane: &str, width: Option<Width>) -> String {
    match width {
        None => lane.split_once(' ').map_or(lane, |(_, value)| value).into(),
        Some(Width { scalable: true, .. }) => format!("splat ({lane})"),
        Some(Width { lanes, .. }) => format!("<{}>", list((0..lanes).map(|_| lane))),
    }
}

/// The result type of the value form: a struct if there are several results.
pub(in crate::llvm) fn outputs(scalar: &Scalar, width: Option<Width>) -> String {
    let outputs: Vec<_> = scalar
        .outputs()
        .map(|(_, output)| value(output, width))
        .collect();
    match outputs[..] {
        [only] => only.to_string(),
        _ => format!("{{ {} }}", list(outputs)),
    }
}

impl Callee<'_> {
    /// Its result and parameter types. An intrinsic is in value form.
    pub(in crate::llvm) fn types(&self) -> (String, String) {
        let (scalar, width) = (&self.family.scalar, self.width);
        if self.is_half {
            (half(width), list(scalar.inputs().map(|_| half(width))))
        } else if is_intrinsic(&self.scalar) || width.is_some() {
            let inputs = scalar.inputs().map(|(_, input)| value(input, width));
            (outputs(scalar, width), list(inputs))
        } else {
            (scalar.result.to_string(), list(scalar.params()))
        }
    }
}

pub(in crate::llvm) fn target_attributes(target: &Target) -> String {
    let (cpu, features) = (
        quoted(&target.cpu),
        quoted(&target.whole_register_features()),
    );
    format!("\"target-cpu\"={cpu} \"target-features\"={features}")
}
