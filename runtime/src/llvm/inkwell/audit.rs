//! Works out what became of each mapped call.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::format;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::basic_block::BasicBlock;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use super::addresses::Addresses;
use super::loops::{Loops, Role};
use super::reasons::{ScalarCall, is_vector_loop};
use super::sites::{self, CPU, FEATURES, Site, attribute};
use super::vector_calls::VectorCallee;
use super::{Audit, AuditEntry, Reason, obstacles};
use crate::library::libm::{self, Kind};
use crate::llvm::catalog::Family;
use crate::llvm::libm::is_intrinsic;
use crate::llvm::target::arch_of;
use crate::llvm::text::items::FUNCTION_TAG;
use crate::llvm::text::plan::{Callee, PLACEHOLDER, VARIANTS};
use crate::llvm::text::whole::WHOLE_TAG;
use crate::llvm::{Catalog, VectorFunction};
use crate::vfabi::{Arch, ValueType};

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
        callees: HashMap::new(),
        entries: Vec::new(),
        notes: BTreeSet::new(),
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
    let is_for_here = arch_of(std::env::consts::ARCH) == Some(arch);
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
    }
}

struct Auditor<'a, 'ctx> {
    catalog: &'a Catalog,
    arch: Arch,
    callees: HashMap<FunctionValue<'ctx>, Rc<Called<'a>>>,
    entries: Vec<AuditEntry>,
    notes: BTreeSet<String>,
}

enum Called<'a> {
    Vector(VectorCallee<'a>),
    /// libm's function or the catalog's, its intrinsic, or a helper that computes it on scalars.
    Scalar {
        family: Cow<'a, Family>,
        obstacle: Option<Reason>,
        is_widened: bool,
    },
    Other,
}

/// A call that is not a vector loop's call of a variant.
struct Unvectorized<'a, 'ctx> {
    name: String,
    family: Option<Cow<'a, Family>>,
    block: BasicBlock<'ctx>,
    obstacle: Option<Reason>,
    is_marked: bool,
    is_widened: bool,
}

impl<'a, 'ctx> Auditor<'a, 'ctx> {
    fn called(&mut self, function: FunctionValue<'ctx>) -> Rc<Called<'a>> {
        let (catalog, arch) = (self.catalog, self.arch);
        let scalar = || {
            if let Some(name) = attribute(function, FUNCTION_TAG) {
                return Some(Called::Scalar {
                    family: catalog.family(&name)?,
                    obstacle: None,
                    is_widened: false,
                });
            }
            let callee = Callee::named(catalog, &sites::name(function))?;
            let obstacle = obstacles::of_function(function, &callee);
            let is_mappable = callee
                .family
                .libm
                .is_none_or(|libm| libm.kind == Kind::Mapped);
            is_mappable.then_some(Called::Scalar {
                family: callee.family,
                obstacle,
                is_widened: callee.width.is_some(),
            })
        };
        let new = || {
            VectorCallee::of(catalog, arch, function)
                .map(Called::Vector)
                .or_else(scalar)
        };
        Rc::clone(
            self.callees
                .entry(function)
                .or_insert_with(|| Rc::new(new().unwrap_or(Called::Other))),
        )
    }

    fn function(&mut self, caller: FunctionValue<'ctx>) {
        let loops = Loops::new(caller);
        let (mut vectorized, mut scalars, mut blockers) =
            (HashSet::new(), self.frems(caller), HashMap::new());
        for site in sites::sites(caller) {
            let is_marked = site.has(VARIANTS) || sites::is_helper(site.callee);
            let call = |name: &str, family, obstacle: Option<Reason>| Unvectorized {
                name: name.into(),
                family,
                block: site.block,
                obstacle: obstacle.or_else(|| obstacles::of_site(site)),
                is_marked,
                is_widened: false,
            };
            match &*self.called(site.callee) {
                Called::Vector(vector) if self.is_merely_paired(site, vector, &loops) => {
                    let paired = call(&vector.scalar, self.catalog.family(&vector.scalar), None);
                    scalars.push(Unvectorized {
                        is_marked: true,
                        ..paired
                    });
                    continue;
                }
                Called::Vector(vector) => {
                    self.vector_call(caller, vector);
                    vectorized.insert(vector.scalar.clone());
                    continue;
                }
                &Called::Scalar {
                    ref family,
                    obstacle,
                    is_widened,
                } => {
                    scalars.push(Unvectorized {
                        is_widened,
                        ..call(&family.scalar.name, Some(family.clone()), obstacle)
                    });
                }
                Called::Other if has_placeholder(site) && loops.of(site.block).is_some() => {
                    let name = attribute(site.callee, FUNCTION_TAG)
                        .unwrap_or_else(|| sites::name(site.callee));
                    scalars.push(call(&name, None, None));
                }
                Called::Other => {}
            }
            let name = sites::name(site.callee);
            if let Some(within) = loops
                .of(site.block)
                .filter(|_| !is_marked && !is_intrinsic(&name))
            {
                blockers.insert(within.header, name);
            }
        }
        if !vectorized.is_empty() || !scalars.is_empty() {
            self.note_unlisted_features(caller);
        }

        // What a vector loop leaves over has no entry. It is a loop of its own or, once unrolled,
        // lies outside any loop or in an outer one.
        let role = |call: &Unvectorized<'_, 'ctx>| loops.of(call.block).map(|within| within.role);
        let in_main_loop = |call: &&Unvectorized<'_, 'ctx>| {
            role(call).map_or(call.is_widened, |role| role == Role::Main)
        };
        let in_main_loops: HashSet<_> = scalars
            .iter()
            .filter(in_main_loop)
            .map(|call| &call.name)
            .collect();
        for call in &scalars {
            let within = loops.of(call.block);
            let may_be_left_over = within
                .is_none_or(|within| within.role == Role::Remainder || within.has_inner_loops);
            let follows_vector_loop = in_main_loops.contains(&call.name)
                || (vectorized.contains(&call.name) && call.is_marked);
            let is_in_remainder = role(call) == Some(Role::Remainder);
            if may_be_left_over && follows_vector_loop && (!call.is_widened || is_in_remainder) {
                continue;
            }
            let blocker = within.and_then(|within| blockers.get(&within.header));
            let Unvectorized {
                obstacle,
                is_marked,
                is_widened,
                ..
            } = *call;
            let facts = ScalarCall {
                caller,
                family: call.family.as_deref(),
                obstacle,
                is_marked,
                is_widened,
            };
            let reason = facts.reason(self.arch, within, blocker.is_some());
            if let Some(blocker) = blocker.filter(|_| reason == Reason::OtherCall) {
                self.notes.insert(format!(
                    "{blocker} keeps its loop scalar: if it is pure, declare it `memory(none) nounwind willreturn`"
                ));
            }
            self.entries.push(AuditEntry {
                is_lane_by_lane: within.is_some_and(is_vector_loop),
                ..entry(&call.name, Some(caller), Some(reason))
            });
        }
    }

    /// Each `frem` that is left is a call of `fmod` that `apply` has not mapped.
    fn frems(&self, caller: FunctionValue<'ctx>) -> Vec<Unvectorized<'a, 'ctx>> {
        let call = |(_, of_type, block): (_, ValueType, _)| {
            let name = libm::Function::of("fmod", of_type.element)?.name();
            let (family, is_widened) = (self.catalog.family(&name), of_type.width.is_some());
            Some(Unvectorized {
                name,
                family,
                block,
                obstacle: None,
                is_marked: false,
                is_widened,
            })
        };
        sites::frems(caller).filter_map(call).collect()
    }

    /// Whether the optimizer has only joined calls that stand side by side in a scalar loop.
    fn is_merely_paired(
        &self,
        site: Site<'ctx>,
        vector: &VectorCallee<'_>,
        loops: &Loops<'ctx>,
    ) -> bool {
        let is_scalar_loop = loops
            .of(site.block)
            .is_some_and(|within| within.role == Role::Untouched && !within.moves_vectors());
        is_scalar_loop
            && !site.has(WHOLE_TAG)
            && vector.function.is_some()
            && vector.agrees_with(self.arch, site.caller)
    }

    fn vector_call(&mut self, caller: FunctionValue<'_>, vector: &VectorCallee<'_>) {
        let fault = (!vector.agrees_with(self.arch, caller)).then_some(Reason::CallerLacksFeatures);
        let loaded = vector
            .function
            .and_then(|function| function.origin.as_ref()?.loaded.as_ref());
        self.entries.push(AuditEntry {
            variant: Some(vector.symbol.clone()),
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
            self.notes.insert(format!(
                "the target lists no features, and a CPU's name ({cpu:?}) does not count, so only 128-bit \
                 variants were offered: list them, as `get_host_cpu_features()` does"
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

fn has_placeholder(site: Site<'_>) -> bool {
    let listed = site.call.get_string_attribute(Function, VARIANTS);
    listed.is_some_and(|listed| {
        listed
            .get_string_value()
            .to_string_lossy()
            .contains(PLACEHOLDER)
    })
}
