//! Pieces of LLVM's syntax.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;

use crate::llvm::Target;
use crate::llvm::plan::Callee;
use crate::vfabi::{Type, ValueType, Width};

/// `text` as a string constant, whatever it contains.
pub(crate) fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for byte in text.bytes() {
        match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => quoted.push(byte.into()),
            _ => quoted += &format!("\\{byte:02X}"),
        }
    }
    quoted + "\""
}

/// A reference to the function or variable `name`.
pub(crate) fn global(name: &str) -> String {
    let bare = |byte: u8| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte);
    if name.starts_with(|first: char| !first.is_ascii_digit()) && name.bytes().all(bare) {
        format!("@{name}")
    } else {
        format!("@{}", quoted(name))
    }
}

pub(crate) fn join(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub(crate) fn list(items: impl IntoIterator<Item: Display>) -> String {
    join(items, ", ")
}

/// A vector of `element`, or with no `width` the element itself.
pub(crate) fn value(element: Type, width: Option<Width>) -> ValueType {
    ValueType { element, width }
}

/// The same, for a type that is given as text.
pub(super) fn vector(lane: &str, width: Option<Width>) -> String {
    width.map_or_else(|| lane.into(), |width| format!("<{width} x {lane}>"))
}

/// The type of the vectorizer's mask.
pub(super) fn mask(width: Width) -> String {
    vector("i1", Some(width))
}

/// The instruction that gives whether any lane of the comparison `name` is true.
pub(super) fn any(name: &str, width: Option<Width>) -> String {
    let Some(width) = width else {
        return format!("or i1 {name}, false");
    };
    let prefix = if width.scalable { "nxv" } else { "v" };
    let (lanes, mask) = (width.lanes, mask(width));
    format!("call i1 @llvm.vector.reduce.or.{prefix}{lanes}i1({mask} {name})")
}

/// The constant with `lane`, such as `i32 1`, in each lane, without its type.
pub(crate) fn splat(lane: &str, width: Option<Width>) -> String {
    match width {
        None => lane.split_once(' ').map_or(lane, |(_, value)| value).into(),
        Some(_) => format!("splat ({lane})"),
    }
}

/// One type as itself, and several as a struct.
pub(super) fn gathered(types: &[impl Display]) -> String {
    match types {
        [only] => only.to_string(),
        _ => format!("{{ {} }}", list(types)),
    }
}

impl Callee<'_> {
    /// The types of its parameters. An intrinsic takes only values.
    pub(super) fn param_types(&self) -> Vec<String> {
        match self.intrinsic {
            Some(_) => Vec::from_iter(self.scalar.inputs().map(|(_, it)| self.spelled(it))),
            None => Vec::from_iter(self.scalar.params().iter().map(Type::to_string)),
        }
    }

    /// Its result type, and its list of parameter types.
    pub(crate) fn types(&self) -> (String, String) {
        let outputs = self.scalar.outputs().map(|(_, it)| self.spelled(it));
        let result = match self.intrinsic {
            Some(_) => gathered(&Vec::from_iter(outputs)),
            None => self.scalar.result.to_string(),
        };
        (result, list(self.param_types()))
    }

    /// A value of type `lane`, as its intrinsic has it.
    fn spelled(&self, lane: Type) -> String {
        match self.intrinsic.and_then(|intrinsic| intrinsic.narrow) {
            Some(narrow) => vector(narrow, self.width()),
            None => value(lane, self.width()).to_string(),
        }
    }
}

pub(crate) fn attribute(key: &str, value: &str) -> String {
    format!("\"{key}\"={}", quoted(value))
}

pub(super) fn target_attributes(target: &Target) -> String {
    let features = attribute("target-features", &target.complete_features());
    format!("{} {features}", attribute("target-cpu", &target.cpu))
}
