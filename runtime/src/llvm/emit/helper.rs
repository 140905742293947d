//! The small functions that this crate adds to a module, between a loop and a variant.
//!
//! A helper is known by its name, which only this file writes and reads, and by its tags.

use alloc::format;
use alloc::string::String;

/// Starts the name of everything that this crate adds to a module.
pub(crate) const PREFIX: &str = "kernel_names.";

/// On every helper: the function that it computes.
pub(crate) const FUNCTION_TAG: &str = "kernel-names-function";
/// On a helper that takes vectors: the variant that it is, or that it passes them on to.
pub(crate) const VARIANT_TAG: &str = "kernel-names-variant";
/// On the same: the `target-features` that its caller needs.
pub(crate) const NEEDS_TAG: &str = "kernel-names-needs";
/// On a variant's call that the program made on whole vectors, and not the optimizer.
pub(crate) const WHOLE_TAG: &str = "kernel-names-whole";

/// What a helper is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Helper {
    /// Replaces the program's call. It is inlined, and makes one pure call for each result.
    Entry,
    /// Gives one result of a function of the user's that takes pointers or has a name of libm.
    /// The vectorizer replaces its calls.
    Result,
    /// Computes a built-in function, on scalars or on vectors.
    Builtin,
    /// Keeps inactive lanes from an unmasked variant, under an `if`.
    Guard,
    /// Pads or splits the values of a call that has another width than the variant, or has none.
    Resize,
    /// Passes the arguments and the mask as the variant takes them, and picks one of its results.
    Shim,
    /// Is only declared. Listing it tells LLVM that a function may be called lane by lane.
    Placeholder,
    /// Starts a running total, or adds lanes to it in their order.
    Total,
}

const WORDS: [(Helper, &str); 8] = [
    (Helper::Entry, "entry"),
    (Helper::Result, "result"),
    (Helper::Builtin, "builtin"),
    (Helper::Guard, "guard"),
    (Helper::Resize, "resize"),
    (Helper::Shim, "shim"),
    (Helper::Placeholder, "lane_by_lane"),
    (Helper::Total, "total"),
];

impl Helper {
    /// The name of this kind of helper for `subject`. A character that cannot stand in a variant's
    /// name is spelled in hexadecimal.
    pub(crate) fn name(self, subject: &str) -> String {
        let escape = |letter| match letter {
            '(' | ')' | '@' | '$' => format!("${:02x}", u32::from(letter)),
            _ => String::from(letter),
        };
        let subject: String = subject.chars().map(escape).collect();
        format!("{PREFIX}{}.{subject}", WORDS[self as usize].1)
    }

    /// The kind of the helper that is called `name`, or `None` for any other function.
    pub(crate) fn of(name: &str) -> Option<Self> {
        let (word, _) = name.strip_prefix(PREFIX)?.split_once('.')?;
        let row = WORDS.iter().find(|&&(_, known)| known == word);
        row.map(|&(helper, _)| helper)
    }

    /// The function that the helper called `name` computes, if it is of this kind.
    pub(crate) fn function_in(self, name: &str) -> Option<&str> {
        let subject = name
            .strip_prefix(PREFIX)?
            .strip_prefix(WORDS[self as usize].1)?;
        Some(subject.strip_prefix('.')?.rsplit_once('.')?.0)
    }

    /// The attributes that say what it may do, while it is only declared and once it is defined.
    pub(super) fn effects(self) -> (&'static str, &'static str) {
        const PURE: &str = "nounwind willreturn memory(none)";
        match self {
            Self::Entry => ("nounwind", "nounwind alwaysinline \"no-builtins\""),
            // Nothing else can reach the total until these are inlined.
            Self::Total => (
                "nounwind willreturn memory(inaccessiblemem: readwrite)",
                "nounwind",
            ),
            _ => (PURE, PURE),
        }
    }

    /// Whether a list of variants, as in a call's attribute, is only a placeholder.
    pub(crate) fn is_placeholder_list(variants: &str) -> bool {
        let symbol = variants.split_once('(').map(|(_, symbol)| symbol);
        symbol.and_then(Self::of) == Some(Self::Placeholder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_helper_is_read_back_from_its_name() {
        for (helper, _) in WORDS {
            assert_eq!(Helper::of(&helper.name("f(x).y")), Some(helper));
        }
        assert_eq!(Helper::of("kernel_names.holder"), None);
        assert_eq!(Helper::of("shim.f"), None);
    }
}
