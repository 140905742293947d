//! Takes an optimized module, and gives an [`Audit`] of what became of each call. Changes nothing.
//!
//! `classify` finds each function's vector and scalar calls, `reasons` explains the scalar ones, and
//! `report` holds and prints the result.

mod aliasing;
mod classify;
mod reasons;
mod report;
pub(super) mod vector_callee;

use std::collections::{BTreeSet, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use self::classify::Classifier;
pub use self::report::{Audit, AuditEntry};
use self::vector_callee::VectorCallee;
use super::check::addresses::Addresses;
use super::check::{Reason, names};
use super::ir::loops::{Loop, Loops};
use super::ir::sites::{self, OWN_TARGET, attribute};
use crate::llvm::catalog::Source;
use crate::llvm::emit::helper::{FUNCTION_TAG, Helper};
use crate::llvm::{Catalog, Target};

pub(super) fn audit(catalog: &Catalog, addresses: &Addresses, module: &Module<'_>) -> Audit {
    let Some(platform) = sites::platform(module) else {
        let notes = Vec::from(["the module is not for x86-64, AArch64 or RISC-V".into()]);
        return Audit {
            entries: Vec::new(),
            missing: Vec::new(),
            notes,
        };
    };
    let is_for_here = Target::new(std::env::consts::ARCH, "", "").is_ok_and(|it| it == platform);
    let mut auditor = Auditor {
        classifier: Classifier::new(names::planner(catalog, addresses, module, platform)),
        entries: Vec::new(),
        notes: BTreeSet::new(),
    };
    sites::users_functions(module).for_each(|caller| auditor.function(caller));

    // `apply` adds helpers and variants only for the calls that it finds, and they are kept.
    let mut entries = auditor.entries;
    for function in module.get_functions() {
        let name = sites::name(function);
        let as_variant = || Some(catalog.variant(&name)?.scalar.name.clone());
        let offered = match Helper::of(&name) {
            Some(Helper::Entry | Helper::Total) => None,
            Some(_) => attribute(function, FUNCTION_TAG),
            None if sites::is_defined(function) => None,
            None => as_variant(),
        };
        if let Some(gone) = offered.filter(|it| entries.iter().all(|entry| entry.function != *it)) {
            entries.push(entry(&gone, None, Some(Reason::CallsGone)));
        }
    }
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.clone()));
    // Stable, so that a main loop's variant stays before its epilogue's.
    entries
        .sort_by_cached_key(|entry| (entry.function.clone(), entry.caller.clone(), entry.reason));
    let missing = is_for_here.then(|| addresses.missing(catalog, module));
    Audit {
        entries,
        missing: missing.into_iter().flatten().collect(),
        notes: auditor.notes.into_iter().collect(),
    }
}

fn entry(function: &str, caller: Option<FunctionValue<'_>>, reason: Option<Reason>) -> AuditEntry {
    AuditEntry {
        function: function.into(),
        caller: caller.map(sites::name),
        reason,
        variant: None,
        library: None,
        is_lane_by_lane: false,
    }
}

struct Auditor<'a, 'ctx> {
    classifier: Classifier<'a, 'ctx>,
    entries: Vec<AuditEntry>,
    notes: BTreeSet<String>,
}

impl<'ctx> Auditor<'_, 'ctx> {
    fn function(&mut self, caller: FunctionValue<'ctx>) {
        let loops = Loops::new(caller);
        let calls = self.classifier.classify(caller, &loops);
        if calls.vectors.is_empty() && calls.scalars.is_empty() {
            return;
        }
        // The machine is not known here, so each caller's target stands for the module's.
        let planner = &mut self.classifier.planner;
        planner.target = sites::target(&planner.target, caller);
        self.note_unlisted_features(caller);
        for (vector, _) in &calls.vectors {
            self.vector_call(caller, vector);
        }
        if !calls.vectors.is_empty() && aliasing::is_checked_at_run_time(caller) {
            self.notes.insert(format!(
                "a loop in {} checks at run time that its arrays do not overlap, and runs at scalar \
                 speed if its output is its input: mark the output `noalias` if it never is, or \
                 else pass the array as one pointer",
                sites::name(caller)
            ));
        }
        for call in calls.without_remainders(&loops) {
            let within = loops.of(call.block);
            let planner = &self.classifier.planner;
            let reason = reasons::why_scalar(planner, &calls, call, caller, within);
            let blocker = within.and_then(|within| calls.blockers.get(&within.header));
            if let Some(blocker) = blocker.filter(|_| reason == Reason::OtherCall) {
                self.notes.insert(format!(
                    "{blocker} keeps its loop scalar: if it is pure, declare it `memory(none) nounwind willreturn`; to vectorize it too, write it with `#[declare_simd]` and `add` its `SIMD` constant"
                ));
            }
            self.entries.push(AuditEntry {
                is_lane_by_lane: within.is_some_and(Loop::is_vector_loop),
                ..entry(&call.name, Some(caller), Some(reason))
            });
        }
    }

    fn vector_call(&mut self, caller: FunctionValue<'_>, vector: &VectorCallee<'_>) {
        let (planner, name) = (&self.classifier.planner, &vector.scalar);
        let agrees = vector.agrees_with(&planner.target, caller);
        let library = match vector.is_builtin {
            true => Some("built-in math".into()),
            false => (vector.function).and_then(|it| Some(it.loaded.as_ref()?.0.clone())),
        };
        self.entries.push(AuditEntry {
            variant: Some(vector.symbol.clone()),
            library,
            ..entry(
                name,
                Some(caller),
                (!agrees).then_some(Reason::CallerLacksFeatures),
            )
        });
        let function = (planner.catalog.libm_function(name)).filter(|_| vector.is_builtin);
        let latest = function.and_then(|it| planner.catalog.latest(it, &planner.target).ok());
        if let Some(Source::Variant(faulty)) = latest {
            self.notes.insert(format!(
                "{} is known to be wrong for some inputs, or to depend on its other lanes, so the \
                 built-in {name} takes its place",
                faulty.symbol
            ));
        }
    }

    fn note_unlisted_features(&mut self, caller: FunctionValue<'_>) {
        let target = &self.classifier.planner.target;
        if attribute(caller, sites::FEATURES).is_some() && target.lists_no_features() {
            let (owner, cure) = match attribute(caller, OWN_TARGET) {
                Some(_) => (
                    format!("{} has a target of its own, which", sites::name(caller)),
                    "give that function `target-features`, or remove its `target-cpu`",
                ),
                None => (
                    "the target".into(),
                    "list them, as `get_host_cpu_features()` does",
                ),
            };
            self.notes.insert(format!(
                "{owner} lists no features, and a CPU's name ({:?}) does not count, so only \
                 128-bit variants were offered: {cure}",
                target.cpu
            ));
        }
    }
}
