//! Takes an optimized module, and gives an [`Audit`] of what became of each call. Changes nothing.
//!
//! `classify` finds each function's vector and scalar calls, `reasons` explains the scalar ones, and
//! `report` holds and prints the result.

mod classify;
mod reasons;
mod report;

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::module::Module;
use inkwell::values::FunctionValue;

use self::classify::Classifier;
pub use self::report::{Audit, AuditEntry};
use crate::llvm::catalog::Family;
use crate::llvm::inkwell::ir::loops::{Loop, Loops};
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, OWN_TARGET, attribute};
use crate::llvm::inkwell::reason::Reason;
use crate::llvm::inkwell::recognize::addresses::Addresses;
use crate::llvm::inkwell::recognize::mistyped;
use crate::llvm::inkwell::recognize::vector_callee::VectorCallee;
use crate::llvm::{Catalog, VectorFunction};
use crate::vfabi::Abi;

pub(super) fn audit(catalog: &Catalog, addresses: &Addresses, module: &Module<'_>) -> Audit {
    let Some(arch) = sites::arch(module) else {
        let notes = Vec::from(["the module is for neither x86-64 nor AArch64".into()]);
        return Audit {
            entries: Vec::new(),
            missing: Vec::new(),
            notes,
        };
    };
    let mut auditor = Auditor {
        catalog,
        arch,
        module,
        classifier: Classifier::new(catalog, module, arch),
        entries: Vec::new(),
        notes: mistyped::notes(catalog, addresses, module).collect(),
    };
    sites::users_functions(module).for_each(|caller| auditor.function(caller));

    // `apply` declares variants only for calls that it finds, and they are kept. A variant that
    // serves another function has a helper, which says so.
    let declared = |helpers: bool| {
        module
            .get_functions()
            .filter(move |&function| sites::is_helper(function) == helpers)
    };
    let vector = |function| {
        VectorCallee::of(catalog, arch, function).filter(|vector| vector.function.is_some())
    };
    let mut wanted: Vec<_> = declared(true).filter_map(vector).collect();
    let behind_helpers: HashSet<_> = wanted.iter().map(|vector| vector.symbol.clone()).collect();
    wanted.extend(
        declared(false)
            .filter_map(vector)
            .filter(|vector| !behind_helpers.contains(&vector.symbol)),
    );
    let mut entries = auditor.entries;
    for vector in wanted {
        if !entries.iter().any(|entry| entry.function == vector.scalar) {
            entries.push(entry(&vector.scalar, None, Some(Reason::CallsGone)));
        }
    }
    let mut seen = HashSet::new();
    entries.retain(|entry| seen.insert(entry.clone()));
    // Stable, so that a main loop's variant stays before its epilogue's.
    entries
        .sort_by_cached_key(|entry| (entry.function.clone(), entry.caller.clone(), entry.reason));
    let is_for_here = Abi::from_triple(std::env::consts::ARCH) == Some(arch);
    Audit {
        entries,
        missing: if is_for_here {
            addresses.missing(catalog, module)
        } else {
            Vec::new()
        },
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
        is_repaired: false,
    }
}

struct Auditor<'a, 'ctx> {
    catalog: &'a Catalog,
    arch: Abi,
    module: &'a Module<'ctx>,
    classifier: Classifier<'a, 'ctx>,
    entries: Vec<AuditEntry>,
    notes: BTreeSet<String>,
}

impl<'a, 'ctx> Auditor<'a, 'ctx> {
    fn function(&mut self, caller: FunctionValue<'ctx>) {
        let loops = Loops::new(caller);
        let calls = self.classifier.classify(caller, &loops);
        calls
            .vectors
            .iter()
            .for_each(|(vector, _)| self.vector_call(caller, vector));
        if !calls.vectors.is_empty() || !calls.scalars.is_empty() {
            self.note_unlisted_features(caller);
        }
        let features = sites::features(self.arch, caller);
        for call in calls.without_remainders(&loops) {
            let within = loops.of(call.block);
            let blocker = within.and_then(|within| calls.blockers.get(&within.header));
            let reason = reasons::why_scalar(
                call,
                self.module,
                caller,
                self.arch,
                within,
                blocker.is_some(),
            );
            let is_avoided =
                within.is_some() && self.catalog.avoids(&call.name, self.arch, features);
            let reason = if is_avoided && call.obstacle.is_none() {
                Reason::FaultyVariant
            } else {
                reason
            };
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
        let fault = (!vector.agrees_with(self.arch, caller)).then_some(Reason::CallerLacksFeatures);
        let loaded = vector
            .function
            .and_then(|function| function.origin.as_ref()?.loaded.as_ref());
        self.entries.push(AuditEntry {
            variant: Some(vector.symbol.clone()),
            is_repaired: vector.is_repaired,
            library: loaded.map(|(library, _)| library.clone()),
            ..entry(&vector.scalar, Some(caller), fault)
        });
        vector
            .function
            .inspect(|function| self.note_inactive_lanes(function, caller));
    }

    fn note_unlisted_features(&mut self, caller: FunctionValue<'_>) {
        if attribute(caller, FEATURES).is_some_and(|listed| listed.is_empty()) {
            let cpu = attribute(caller, CPU).unwrap_or_default();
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
                "{owner} lists no features, and a CPU's name ({cpu:?}) does not count, so only \
                 128-bit variants were offered: {cure}"
            ));
        }
    }

    fn note_inactive_lanes(&mut self, function: &VectorFunction, caller: FunctionValue<'_>) {
        let has_masked_sibling = |family: Cow<'_, Family>| {
            let offered = family.usable(self.arch, sites::features(self.arch, caller));
            offered.iter().any(|other| other.is_sibling_of(function))
        };
        let is_guarded =
            function.is_masked() || function.origin.is_some() || function.can_copy_lanes();
        if !is_guarded
            && !self
                .catalog
                .family(&function.scalar.name)
                .is_some_and(has_masked_sibling)
        {
            let symbol = &function.symbol;
            self.notes.insert(format!("under an `if`, {symbol} runs on the inactive lanes too: add a masked variant if it must not"));
        }
    }
}
