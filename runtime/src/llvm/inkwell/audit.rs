//! Works out what became of each mapped call.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::loops::Loops;
use super::sites::{self, CPU, FEATURES, Site, VectorNames, attribute};
use super::{Audit, AuditEntry, Reason};
use crate::llvm::catalog::Family;
use crate::llvm::recipe::VARIANTS;
use crate::llvm::scalar::is_intrinsic;
use crate::llvm::target::Arch;
use crate::llvm::{Catalog, VectorFunction, helpers};
use crate::vfabi::{Isa, Param};

pub(super) fn audit(catalog: &Catalog, module: &Module<'_>) -> Audit {
    let Some(arch) = sites::arch(module) else {
        return Audit {
            entries: Vec::new(),
            notes: Vec::from(["the module is for neither x86-64 nor AArch64".into()]),
        };
    };
    let value_forms = catalog
        .families
        .values()
        .map(|family| (helpers::values_name(&family.scalar), family));
    let mut auditor = Auditor {
        catalog,
        arch,
        vectors: VectorNames::new(catalog, arch),
        value_forms: value_forms.collect(),
        entries: Vec::new(),
        notes: BTreeSet::new(),
    };
    sites::users_functions(module).for_each(|caller| auditor.function(caller));

    // `apply` declares variants only for calls that it finds, and they are kept.
    for function in catalog
        .functions()
        .filter(|function| module.get_function(&function.symbol).is_some())
    {
        let scalar = &function.scalar.name;
        if !auditor
            .entries
            .iter()
            .any(|entry| entry.function == *scalar)
        {
            auditor.entries.push(AuditEntry {
                function: scalar.clone(),
                caller: None,
                variant: None,
                reason: Some(Reason::CallsGone),
            });
        }
    }
    let (mut entries, mut seen) = (auditor.entries, HashSet::new());
    entries.retain(|entry| seen.insert(entry.clone()));
    // Stable, so that a main loop's variant stays before its epilogue's.
    entries
        .sort_by_cached_key(|entry| (entry.function.clone(), entry.caller.clone(), entry.reason));
    Audit {
        entries,
        notes: auditor.notes.into_iter().collect(),
    }
}

struct Auditor<'a> {
    catalog: &'a Catalog,
    arch: Arch,
    vectors: VectorNames<'a>,
    value_forms: HashMap<String, &'a Family>,
    entries: Vec<AuditEntry>,
    notes: BTreeSet<String>,
}

/// How a call of a scalar function is written.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Values,
    /// As `llvm.sin.v4f64`, which the backend takes apart again.
    Widened,
}

impl<'a> Auditor<'a> {
    fn function(&mut self, caller: FunctionValue<'_>) {
        let features = sites::features(self.arch, caller);
        let entry = |function: &str, variant, reason| AuditEntry {
            function: function.into(),
            caller: Some(sites::name(caller)),
            variant,
            reason,
        };
        let (mut vectorized, mut scalar_calls, mut unmapped) =
            (HashSet::new(), Vec::new(), Vec::new());
        for site in sites::sites(caller) {
            let name = sites::name(site.callee);
            if let Some(vector) = self.vectors.get(&name) {
                let fault = (!vector.runs_with(features)).then_some(Reason::CallerLacksFeatures);
                self.entries
                    .push(entry(&vector.scalar, Some(vector.symbol), fault));
                vectorized.insert(vector.scalar);
                vector
                    .function
                    .inspect(|function| self.note_inactive_lanes(function, caller));
                continue;
            }
            scalar_calls.extend(
                self.scalar(&name)
                    .map(|(family, form)| (site, family, form)),
            );
            if !is_intrinsic(&name) && !is_marked(site) {
                unmapped.push((site.block, name));
            }
        }
        if vectorized.is_empty() && scalar_calls.is_empty() {
            return;
        }
        self.note_unlisted_features(caller);
        let loops = Loops::new(caller);
        let blockers = unmapped
            .into_iter()
            .map(|(block, name)| (loops.of(block), name));
        let blockers: HashMap<_, _> = blockers.collect();
        let widened = scalar_calls
            .iter()
            .filter(|(.., form)| *form == Form::Widened);
        let widened: HashSet<_> = widened.map(|(_, family, _)| &family.scalar.name).collect();
        for &(site, family, form) in &scalar_calls {
            let within = loops.of(site.block);
            // A remainder that was unrolled lies outside any loop, or in an outer one.
            let may_be_remainder =
                within.is_none_or(|within| within.is_vectorized || loops.has_inner_loops(within));
            let name = &family.scalar.name;
            let has_vector_loop =
                widened.contains(name) || (vectorized.contains(name) && is_marked(site));
            if form != Form::Widened && may_be_remainder && has_vector_loop {
                continue;
            }
            let reason = match within {
                None if form != Form::Widened => Reason::NotInLoop,
                _ => self
                    .obstacle(site, family, form)
                    .unwrap_or_else(|| match within {
                        Some(within) if loops.has_inner_loops(within) => Reason::OuterLoop,
                        _ if blockers.contains_key(&within) => Reason::OtherCall,
                        _ => self.misfit(site, family),
                    }),
            };
            if let Some(blocker) = blockers
                .get(&within)
                .filter(|_| reason == Reason::OtherCall)
            {
                self.notes.insert(format!(
                    "{blocker} keeps its loop scalar: map it or, for an instruction such as sqrt, \
                     call the intrinsic"
                ));
            }
            self.entries.push(entry(name, None, Some(reason)));
        }
    }

    fn scalar(&self, callee: &str) -> Option<(&'a Family, Form)> {
        let widened = || {
            let (base, of_type) = callee.strip_prefix("llvm.")?.split_once('.')?;
            let lane = of_type
                .trim_start_matches("nx")
                .strip_prefix('v')?
                .trim_start_matches(|digit: char| digit.is_ascii_digit());
            self.catalog.family(&format!("llvm.{base}.{lane}"))
        };
        let plain = self
            .catalog
            .family(callee)
            .map(|family| (family, Form::Plain));
        let value_form = || Some((*self.value_forms.get(callee)?, Form::Values));
        plain
            .or_else(value_form)
            .or_else(|| Some((widened()?, Form::Widened)))
    }

    fn offered(&self, family: &'a Family, caller: FunctionValue<'_>) -> Vec<&'a VectorFunction> {
        family.usable(self.arch, sites::features(self.arch, caller))
    }

    /// Why the vectorizer was offered nothing for this call.
    fn obstacle(&self, site: Site<'_>, family: &'a Family, form: Form) -> Option<Reason> {
        let declared = (form == Form::Plain)
            .then(|| sites::callee_obstacle(site.callee, family))
            .flatten();
        declared.or_else(|| site.obstacle()).or_else(|| {
            if family.variants.is_empty() {
                Some(Reason::NoVariant)
            } else if self.offered(family, site.caller).is_empty() {
                Some(Reason::NoUsableVariant)
            } else if form == Form::Widened {
                Some(Reason::WidenedIntrinsic)
            } else {
                (!is_marked(site)).then_some(Reason::NotMarked)
            }
        })
    }

    /// Why the vectorizer may have declined what it was offered.
    fn misfit(&self, site: Site<'_>, family: &'a Family) -> Reason {
        let features = sites::features(self.arch, site.caller);
        // Most CPUs with AVX-512 are tuned to prefer 256 bits.
        let default = if features.runs(Isa::Avx) { 256 } else { 128 };
        let preferred = attribute(site.caller, "prefer-vector-width")
            .and_then(|bits| bits.parse().ok())
            .unwrap_or(default);
        let mut offered = self.offered(family, site.caller);
        offered.retain(|function| function.convention.widest_bits <= preferred);
        let needs_shape = |function: &&VectorFunction| {
            function.params.iter().any(|param| *param != Param::VECTOR)
        };
        match offered[..] {
            [] => Reason::TooWide,
            _ if offered.iter().all(needs_shape) => Reason::ArgumentShape,
            _ => Reason::LoopNotVectorized,
        }
    }

    fn note_unlisted_features(&mut self, caller: FunctionValue<'_>) {
        if attribute(caller, FEATURES).is_some_and(|listed| listed.is_empty()) {
            let cpu = attribute(caller, CPU).unwrap_or_default();
            self.notes.insert(format!(
                "the target lists no features, and a CPU's name ({cpu:?}) does not count, so only 128-bit \
                 variants were offered: list them, as `get_host_cpu_features()` does"
            ));
        }
    }

    fn note_inactive_lanes(&mut self, function: &VectorFunction, caller: FunctionValue<'_>) {
        let offered = self.offered(&self.catalog.families[&function.scalar.name], caller);
        if !function.is_masked() && function.is_exposed(&offered) && !function.can_be_guarded() {
            let symbol = &function.symbol;
            self.notes.insert(format!("under an `if`, {symbol} runs on the inactive lanes too: add a masked variant if it must not"));
        }
    }
}

fn is_marked(site: Site<'_>) -> bool {
    site.call.get_string_attribute(Function, VARIANTS).is_some()
}
