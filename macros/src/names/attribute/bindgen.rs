//! The habits of bindgen and of C headers.

use std::ops::RangeInclusive;

use proc_macro2::Ident;
use syn::ext::IdentExt;

use crate::names::ast::{Variant, folded};
use crate::names::numbers::range_of;

/// The one variant that bindgen gives an enum which C only declares.
pub(super) const NO_VARIANTS: &str = "__bindgen_cannot_repr_c_on_empty_enum";
/// Part of the name that bindgen gives an enum which has none.
const ANONYMOUS: &str = "_bindgen_ty_";

/// The words that can name a constant in C, and that bindgen writes with `_` after them.
const RESERVED: &str = "abstract alignof as async await become box crate dyn false final fn gen impl \
    in let loop macro match mod move mut offsetof override priv proc pub pure ref Self self super \
    trait true try type typeof unsafe unsized use virtual where yield str bool f32 f64 usize isize \
    u128 i128 u64 i64 u32 i32 u16 i16 u8 i8 _";

/// A constant's identifier without the `_` that bindgen adds to a reserved word.
pub(super) fn c_spelling(written: &str) -> &str {
    let is_reserved = |word: &&str| RESERVED.split(' ').any(|reserved| reserved == *word);
    written
        .strip_suffix('_')
        .filter(is_reserved)
        .unwrap_or(written)
}

pub(super) fn is_anonymous(type_name: &str) -> bool {
    let parts = type_name.rsplit_once(ANONYMOUS);
    parts.is_some_and(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()))
}

/// What bindgen puts before an enum's free constants, unless `prepend_enum_name` is off: the enum's
/// name, or for an anonymous enum the name of the struct or the namespace that it is in.
pub(super) fn constant_prefix(type_name: &str, namespace: Option<&Ident>) -> Option<String> {
    match type_name
        .rsplit_once(ANONYMOUS)
        .filter(|_| is_anonymous(type_name))
    {
        None => Some(format!("{type_name}_")),
        Some(("", _)) => {
            let namespace = namespace.filter(|&namespace| namespace != "root")?;
            Some(format!("{}_", namespace.unraw()))
        }
        Some((parent, _)) => Some(parent.to_owned()),
    }
}

/// Whether a name has its type's name in it, in any case, as `FOO_MODE_FAST` has `foo_mode`.
pub(super) fn mentions(name: &str, type_name: &str) -> bool {
    folded(name).contains(&folded(type_name))
}

/// Whether a constant is there only to make its enum 32 bits wide. Khronos may add a vendor's tag,
/// as in `VK_PRESENT_MODE_MAX_ENUM_KHR`.
pub(super) fn is_sentinel(name: &str) -> bool {
    let untagged = match name.rsplit_once('_') {
        Some((untagged, tag)) if tag.bytes().all(|byte| byte.is_ascii_uppercase()) => untagged,
        _ => name,
    };
    name.ends_with("MAX_ENUM") || untagged.ends_with("MAX_ENUM")
}

/// The numbers that an integer type of Rust or C is sure to hold.
pub(super) fn range_of_integer(type_name: &str) -> Option<RangeInclusive<i128>> {
    match type_name {
        "c_char" => Some(0..=127),
        "c_schar" => range_of("i8"),
        "c_uchar" => range_of("u8"),
        "c_short" => range_of("i16"),
        "c_ushort" => range_of("u16"),
        "c_int" | "c_long" => range_of("i32"),
        "c_uint" | "c_ulong" => range_of("u32"),
        "c_longlong" => range_of("i64"),
        "c_ulonglong" => range_of("u64"),
        _ => range_of(type_name),
    }
}

/// The prefix that `lenient` lets a user leave out: the most words that every name starts with, as
/// long as a letter follows them. A type with one name has none.
pub(super) fn shared_prefix(variants: &[Variant]) -> String {
    let names: Vec<_> = variants
        .iter()
        .filter_map(|variant| variant.name.as_ref())
        .collect();
    let [first, _, ..] = names[..] else {
        return String::new();
    };
    let mut prefixes = first
        .text
        .rmatch_indices('_')
        .map(|(at, _)| &first.text[..=at]);
    let is_shared = |prefix: &&str| {
        let mut stems = names.iter().map(|name| name.text.strip_prefix(prefix));
        stems.all(|stem| stem.is_some_and(|stem| stem.starts_with(char::is_alphabetic)))
    };
    prefixes.find(is_shared).unwrap_or_default().to_owned()
}
