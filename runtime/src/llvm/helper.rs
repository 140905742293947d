//! The small functions that this crate adds to a module, between a loop and a variant.
//!
//! A helper is known by its name, which only this file writes and reads, and by its tags.

use alloc::format;
use alloc::string::String;

/// Starts the name of everything that this crate adds to a module.
pub(super) const PREFIX: &str = "kernel_names.";

/// On every helper: the function that it computes.
pub(super) const FUNCTION_TAG: &str = "kernel-names-function";
/// On a helper that takes vectors: the symbol of the variant that it passes them on to.
pub(super) const VARIANT_TAG: &str = "kernel-names-variant";
/// On a helper that repairs a library's wrong lanes.
pub(super) const REPAIRS_TAG: &str = "kernel-names-repairs";
/// On the guard of a library's variant: the function that it calls once it has filled the lanes.
pub(super) const UNMASKED_TAG: &str = "kernel-names-unmasked";
/// On a variant's call that the program made on whole vectors, and not the optimizer.
pub(super) const WHOLE_TAG: &str = "kernel-names-whole";
/// On a scalar call that was offered variants through helpers, which have since been inlined.
pub(super) const MERGED_TAG: &str = "kernel-names-merged";

/// What a helper is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Helper {
    /// Replaces the program's call. It is inlined, and makes one pure call for each result.
    Entry,
    /// Gives one result on scalars. The vectorizer replaces its calls.
    Result,
    /// Gives all results of a function that has several. Its result helpers each pick one.
    AllResults,
    /// Keeps inactive lanes from an unmasked variant, under an `if`.
    Guard,
    /// Pads or splits the vectors of a loop that has another width than the variant.
    Resize,
    /// Picks one of a variant's results, and repairs the lanes in which a library is wrong.
    Finish,
    /// Passes the arguments and the mask as the variant takes them.
    Shim,
    /// Is only declared. Listing it tells LLVM that a function may be called lane by lane.
    Placeholder,
    /// Starts a running total, or adds lanes to it in their order.
    Total,
}

const WORDS: [(Helper, &str); 9] = [
    (Helper::Entry, "entry"),
    (Helper::Result, "result"),
    (Helper::AllResults, "all_results"),
    (Helper::Guard, "guard"),
    (Helper::Resize, "resize"),
    (Helper::Finish, "finish"),
    (Helper::Shim, "shim"),
    (Helper::Placeholder, "lane_by_lane"),
    (Helper::Total, "total"),
];

impl Helper {
    /// The name of this kind of helper for `subject`. A character that cannot stand in a variant's
    /// name is spelled in hexadecimal.
    pub(super) fn name(self, subject: &str) -> String {
        let escape = |letter| match letter {
            '(' | ')' | '@' | '$' => format!("${:02x}", u32::from(letter)),
            _ => String::from(letter),
        };
        let subject: String = subject.chars().map(escape).collect();
        format!("{PREFIX}{}.{subject}", WORDS[self as usize].1)
    }

    /// The kind of the helper that is called `name`, or `None` for any other function.
    pub(super) fn of(name: &str) -> Option<Self> {
        let (word, _) = name.strip_prefix(PREFIX)?.split_once('.')?;
        let row = WORDS.iter().find(|&&(_, known)| known == word);
        row.map(|&(helper, _)| helper)
    }

    /// Whether a list of variants, as in a call's attribute, is only a placeholder.
    pub(super) fn is_placeholder_list(variants: &str) -> bool {
        let symbol = variants.rsplit_once('(').map(|(_, symbol)| symbol);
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
