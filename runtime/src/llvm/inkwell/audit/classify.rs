//! Classifies the calls of an optimized function as vector calls, scalar calls and the rest.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::AttributeLoc::Function;
use inkwell::basic_block::BasicBlock;
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use crate::library::libm::{self, Kind};
use crate::llvm::Catalog;
use crate::llvm::catalog::Family;
use crate::llvm::emit::VARIANTS;
use crate::llvm::helper::{FUNCTION_TAG, Helper, MERGED_TAG, WHOLE_TAG};
use crate::llvm::inkwell::ir::loops::{Loop, Loops, Role};
use crate::llvm::inkwell::ir::sites::{self, Site, attribute};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::reason::Reason;
use crate::llvm::inkwell::recognize::obstacles;
use crate::llvm::inkwell::recognize::shadowed::is_shadowed;
use crate::llvm::inkwell::recognize::vector_callee::VectorCallee;
use crate::llvm::libm::is_intrinsic;
use crate::llvm::plan::Callee;
use crate::vfabi::{Abi, ValueType};

pub(super) struct Calls<'a, 'ctx> {
    pub(super) vectors: Vec<(Rc<VectorCallee<'a>>, BasicBlock<'ctx>)>,
    pub(super) scalars: Vec<ScalarCall<'a, 'ctx>>,
    /// For a loop's header and a function, how many lanes the optimizer has joined into vector calls.
    joined_lanes: HashMap<(BasicBlock<'ctx>, String), u32>,
    /// For a loop's header, a function in it that LLVM cannot vectorize a call of.
    pub(super) blockers: HashMap<BasicBlock<'ctx>, String>,
}

/// A call of a function on scalars, or one that the backend will take apart into such calls.
#[derive(Clone)]
pub(super) struct ScalarCall<'a, 'ctx> {
    pub(super) name: String,
    /// `None` for a pure function that no library has.
    pub(super) family: Option<Cow<'a, Family>>,
    pub(super) block: BasicBlock<'ctx>,
    /// Why `apply` left it alone.
    pub(super) obstacle: Option<Reason>,
    pub(super) is_marked: bool,
    /// As `llvm.sin.v4f64`.
    pub(super) is_widened: bool,
}

#[derive(Clone)]
enum Called<'a> {
    Vector(Rc<VectorCallee<'a>>),
    /// libm's function or the catalog's, its intrinsic, or a helper that computes it on scalars.
    Scalar(Callee<'a>, Option<Reason>),
    Other,
}

pub(super) struct Classifier<'a, 'ctx> {
    catalog: &'a Catalog,
    module: &'a Module<'ctx>,
    arch: Abi,
    known: HashMap<FunctionValue<'ctx>, Called<'a>>,
}

impl<'a, 'ctx> Classifier<'a, 'ctx> {
    pub(super) fn new(catalog: &'a Catalog, module: &'a Module<'ctx>, arch: Abi) -> Self {
        Self {
            catalog,
            module,
            arch,
            known: HashMap::new(),
        }
    }

    fn called(&mut self, function: FunctionValue<'ctx>) -> Called<'a> {
        let (catalog, module, arch) = (self.catalog, self.module, self.arch);
        let scalar = || {
            let tag = attribute(function, FUNCTION_TAG);
            let callee = Callee::named(
                catalog,
                &tag.clone().unwrap_or_else(|| sites::name(function)),
            )?;
            let is_shadowed = || {
                callee.family.libm.is_some()
                    && is_shadowed(catalog, module, &callee.family.scalar.name)
            };
            let obstacle = obstacles::of_function(function, &callee)
                .or_else(|| is_shadowed().then_some(Reason::DefinedInModule))
                .filter(|_| tag.is_none());
            let is_mappable = callee
                .family
                .libm
                .is_none_or(|libm| libm.kind == Kind::Mapped);
            is_mappable.then_some(Called::Scalar(callee, obstacle))
        };
        let vector = || {
            VectorCallee::of(catalog, arch, function).map(|vector| Called::Vector(Rc::new(vector)))
        };
        let new = || vector().or_else(scalar).unwrap_or(Called::Other);
        self.known.entry(function).or_insert_with(new).clone()
    }

    pub(super) fn classify(
        &mut self,
        caller: FunctionValue<'ctx>,
        loops: &Loops<'ctx>,
    ) -> Calls<'a, 'ctx> {
        let (mut vectors, mut scalars, mut blockers) =
            (Vec::new(), self.frems(caller), HashMap::new());
        let mut joined_lanes = HashMap::new();
        for site in sites::sites(caller) {
            let (name, within) = (sites::name(site.callee), loops.of(site.block));
            let plain = ScalarCall {
                name: attribute(site.callee, FUNCTION_TAG).unwrap_or_else(|| name.clone()),
                family: None,
                block: site.block,
                obstacle: obstacles::of_site(site),
                is_marked: site.has(VARIANTS)
                    || site.has(MERGED_TAG)
                    || sites::is_helper(site.callee),
                is_widened: false,
            };
            let called = self.called(site.callee);
            if !(plain.is_marked || is_intrinsic(&name) || matches!(called, Called::Vector(_))) {
                blockers.extend(within.map(|within| (within.header, name)));
            }
            match called {
                Called::Vector(vector) if self.is_merely_paired(site, &vector, within) => scalars
                    .push(ScalarCall {
                        name: vector.scalar.clone(),
                        family: self.catalog.family(&vector.scalar),
                        is_marked: true,
                        ..plain
                    }),
                Called::Vector(vector) => {
                    if let Some(within) = within.filter(|_| !is_programs_own(site)) {
                        let lanes = Value::of(site.call).float_type().and_then(|it| it.lanes());
                        let key = (within.header, vector.scalar.clone());
                        *joined_lanes.entry(key).or_default() += lanes.unwrap_or(0);
                    }
                    vectors.push((vector, site.block));
                }
                Called::Scalar(callee, obstacle) => scalars.push(ScalarCall {
                    name: callee.family.scalar.name.clone(),
                    obstacle: obstacle.or(plain.obstacle),
                    is_widened: callee.width.is_some(),
                    family: Some(callee.family),
                    ..plain
                }),
                Called::Other if within.is_some() && has_placeholder(site) => scalars.push(plain),
                Called::Other => {}
            }
        }
        Calls {
            vectors,
            scalars,
            joined_lanes,
            blockers,
        }
    }

    /// Each `frem` that is left is a call of `fmod` that `apply` has not mapped.
    fn frems(&self, caller: FunctionValue<'ctx>) -> Vec<ScalarCall<'a, 'ctx>> {
        let call = |(_, of_type, block): (_, ValueType, _)| {
            let name = libm::Function::of("fmod", of_type.element)?.name();
            let (family, is_widened) = (self.catalog.family(&name), of_type.width.is_some());
            Some(ScalarCall {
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
        within: Option<&Loop<'ctx>>,
    ) -> bool {
        within.is_some_and(|within| within.role == Role::Untouched && !within.moves_vectors())
            && !is_programs_own(site)
            && vector.function.is_some()
            && vector.agrees_with(self.arch, site.caller)
    }
}

/// Whether the program itself made this call on whole vectors.
fn is_programs_own(site: Site<'_>) -> bool {
    // A helper for whole vectors has the tag inside it, until it is inlined.
    site.has(WHOLE_TAG) || obstacles::has_attribute(site.callee, "alwaysinline")
}

fn has_placeholder(site: Site<'_>) -> bool {
    let listed = site.call.get_string_attribute(Function, VARIANTS);
    listed.is_some_and(|listed| {
        Helper::is_placeholder_list(&listed.get_string_value().to_string_lossy())
    })
}

impl<'a, 'ctx> Calls<'a, 'ctx> {
    /// The scalar calls, but for what a vector loop leaves over. That is a loop of its own or, once
    /// unrolled, lies outside any loop or in an outer one.
    pub(super) fn without_remainders(&self, loops: &Loops<'ctx>) -> Vec<&ScalarCall<'a, 'ctx>> {
        let role = |call: &ScalarCall<'_, 'ctx>| loops.of(call.block).map(|within| within.role);
        let is_in_main_loop = |call: &&ScalarCall<'_, 'ctx>| {
            role(call).map_or(call.is_widened, |role| role == Role::Main)
        };
        let vectors = self
            .vectors
            .iter()
            .map(|(vector, block)| (&vector.scalar, *block));
        let by_lane = self
            .scalars
            .iter()
            .filter(is_in_main_loop)
            .map(|call| (&call.name, call.block));
        let mut twins = HashMap::<_, HashSet<_>>::new();
        vectors
            .chain(by_lane)
            .for_each(|(name, block)| _ = twins.entry(name).or_default().insert(block));
        let has_main_loop = loops.all().iter().any(|found| found.role == Role::Main);
        // A short inner loop is unrolled, and its calls are joined but for the odd few at the end.
        let mut unjoined = HashMap::<_, u32>::new();
        for call in &self.scalars {
            let header = loops.of(call.block).map(|within| within.header);
            *unjoined.entry((header, &call.name)).or_default() += 1;
        }
        let is_odd_one_out = |name: &String, within: &Loop<'ctx>| {
            let joined = self.joined_lanes.get(&(within.header, name.clone()));
            within.role == Role::Untouched
                && joined.is_some_and(|&lanes| lanes > unjoined[&(Some(within.header), name)])
        };
        let is_left_over = |call: &ScalarCall<'_, 'ctx>| {
            let twins = twins.get(&call.name).filter(|_| !call.is_widened);
            match loops.of(call.block) {
                Some(within) if within.role == Role::Remainder => twins.is_some() || has_main_loop,
                Some(within) if twins.is_some() && is_odd_one_out(&call.name, within) => true,
                Some(outer) => {
                    outer.has_inner_loops
                        && twins.is_some_and(|twins| !twins.is_disjoint(&outer.blocks))
                }
                None => twins.is_some(),
            }
        };
        self.scalars
            .iter()
            .filter(|call| !is_left_over(call))
            .collect()
    }
}
