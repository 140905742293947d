//! What an audit found.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use crate::llvm::emit::ir;
use crate::llvm::inkwell::check::Reason;

/// Says what became of each math call in an optimized module.
///
/// ```no_run
/// # fn check(audit: kernel_names::llvm::Audit) {
/// assert!(audit.is_vectorized("sin"), "{audit}");
/// # }
/// ```
///
/// It displays as a table:
///
/// ```text
/// function  in      outcome
/// cos       setup   scalar: the call is in no loop
/// sin       kernel  _ZGV_LLVM_N4v_sin
/// from built-in math: sin
/// ```
#[derive(Clone, Debug)]
pub struct Audit {
    pub(super) entries: Vec<AuditEntry>,
    pub(super) missing: Vec<String>,
    pub(super) notes: Vec<String>,
}

/// One outcome for one function in one caller. A vector loop's scalar remainder has no entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AuditEntry {
    pub(super) function: String,
    pub(super) caller: Option<String>,
    pub(super) reason: Option<Reason>,
    pub(super) variant: Option<String>,
    pub(super) library: Option<String>,
    pub(super) is_lane_by_lane: bool,
}

impl Audit {
    /// Whether the module calls a variant of `function`, and every loop that calls `function` is
    /// vectorized correctly. Scalar calls outside loops, or in a vector loop's remainder, do not count.
    ///
    /// An intrinsic goes by its libm name: `sinf` for `llvm.sin.f32`. `sincos` is computed as
    /// `sin` and `cos`, so asking about it is asking about both.
    pub fn is_vectorized(&self, function: &str) -> bool {
        self.variants(function).next().is_some()
            && self
                .reason(function)
                .is_none_or(|reason| reason == Reason::NotInLoop)
    }

    /// The symbols of the variants of `function` that are called, by caller, main loop first.
    pub fn variants(&self, function: &str) -> impl Iterator<Item = &str> {
        self.of(function).filter_map(AuditEntry::variant)
    }

    /// The most serious reason why a call of `function` is scalar or wrong, if there is one.
    pub fn reason(&self, function: &str) -> Option<Reason> {
        let reasons = self.of(function).filter_map(AuditEntry::reason);
        reasons.min_by_key(|&reason| (reason == Reason::NotInLoop, reason))
    }

    /// The rows of the table, by function and then by caller.
    pub fn entries(&self) -> &[AuditEntry] {
        &self.entries
    }

    /// The functions that the module calls and that neither this process nor the mappings have.
    /// `Mappings::bind` refuses the module, unless you give them to the engine first.
    pub fn missing(&self) -> impl Iterator<Item = &str> {
        self.missing.iter().map(String::as_str)
    }

    fn of(&self, function: &str) -> impl Iterator<Item = &AuditEntry> {
        let parts: &[&str] = match function {
            "sincos" => &["sin", "cos"],
            "sincosf" => &["sinf", "cosf"],
            _ => &[],
        };
        let entries = self.entries.iter();
        entries.filter(move |it| it.function == function || parts.contains(&&*it.function))
    }
}

impl AuditEntry {
    /// The scalar function.
    pub fn function(&self) -> &str {
        &self.function
    }

    /// The function that holds the call, unless the calls are gone.
    pub fn caller(&self) -> Option<&str> {
        self.caller.as_deref()
    }

    /// The symbol of the variant that is called, if one is.
    pub fn variant(&self) -> Option<&str> {
        self.variant.as_deref()
    }

    /// The name of the library that the variant is from, if that is loaded or built in.
    pub fn library(&self) -> Option<&str> {
        self.library.as_deref()
    }

    /// Whether the loop around the call is vectorized, and makes a scalar call for each lane.
    pub fn is_lane_by_lane(&self) -> bool {
        self.is_lane_by_lane
    }

    /// Why the call is scalar or wrong, or `None` if it is rightly vectorized.
    pub fn reason(&self) -> Option<Reason> {
        self.reason
    }

    fn outcome(&self) -> String {
        match (&self.variant, self.reason) {
            (variant, None) => variant.clone().unwrap_or_default(),
            (Some(variant), Some(reason)) => format!("{variant}, WRONG: {reason}"),
            (None, Some(reason @ Reason::CallsGone)) => reason.to_string(),
            (None, Some(reason)) if self.is_lane_by_lane => {
                format!("lane by lane in a vectorized loop: {reason}")
            }
            (None, Some(reason)) => format!("scalar: {reason}"),
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.entries.iter().map(|entry| {
            (
                entry.function(),
                entry.caller().unwrap_or("-"),
                entry.outcome(),
            )
        });
        let rows: Vec<_> = [("function", "in", "outcome".into())]
            .into_iter()
            .chain(cells)
            .collect();
        let widest = |widths: (usize, usize), (function, caller, _): &(&str, &str, _)| {
            (
                widths.0.max(function.chars().count()),
                widths.1.max(caller.chars().count()),
            )
        };
        let (first, second) = rows.iter().fold((0, 0), widest);
        // A huge name overflows its own row, not every row.
        let (first, second) = (first.min(60), second.min(60));
        let line =
            |(function, caller, outcome)| format!("{function:first$}  {caller:second$}  {outcome}");
        let mut lines: Vec<String> = rows.into_iter().map(line).collect();
        if self.entries.is_empty() {
            lines = Vec::from(["no mapped function is called".into()]);
        }
        let mut sources = BTreeMap::<_, BTreeSet<_>>::new();
        for (library, entry) in self
            .entries
            .iter()
            .filter_map(|entry| Some((entry.library()?, entry)))
        {
            sources.entry(library).or_default().insert(entry.function());
        }
        lines.extend(
            sources
                .iter()
                .map(|(library, functions)| format!("from {library}: {}", ir::list(functions))),
        );
        lines.extend(self.missing().map(|name| {
            format!("note: {name} is missing from this process: give it to `add_address`, or to the engine")
        }));
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        f.write_str(&lines.join("\n"))
    }
}
