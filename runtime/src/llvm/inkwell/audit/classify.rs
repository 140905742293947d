//! Classifies the calls of an optimized function as vector calls, scalar calls and the rest.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;

use super::vector_callee::VectorCallee;
use crate::library::libm::{self, Kind};
use crate::llvm::catalog::intrinsics::Intrinsic;
use crate::llvm::emit::helper::{FUNCTION_TAG, Helper, WHOLE_TAG};
use crate::llvm::inkwell::check::{Reason, obstacles};
use crate::llvm::inkwell::ir::loops::{Loop, Loops, Role};
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::plan::Planner;

#[derive(Default)]
pub(super) struct Calls<'a, 'ctx> {
    pub(super) vectors: Vec<(Rc<VectorCallee<'a>>, BasicBlock<'ctx>)>,
    pub(super) scalars: Vec<ScalarCall<'ctx>>,
    /// For a loop's header and a function, how many lanes the optimizer has joined into vector calls.
    joined_lanes: HashMap<(BasicBlock<'ctx>, String), u32>,
    /// For a loop's header, a function in it that LLVM cannot vectorize a call of.
    pub(super) blockers: HashMap<BasicBlock<'ctx>, String>,
    /// The headers of the loops whose totals `optimize` has made vectorizable.
    pub(super) with_totals: HashSet<BasicBlock<'ctx>>,
}

/// A call of a function on scalars, or one that the backend will take apart into such calls.
pub(super) struct ScalarCall<'ctx> {
    pub(super) name: String,
    pub(super) block: BasicBlock<'ctx>,
    /// Why `apply` left it alone.
    pub(super) obstacle: Option<Reason>,
    pub(super) offered: Offered,
    /// As `llvm.sin.v4f64`.
    pub(super) is_widened: bool,
}

/// What `apply` has offered in place of a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offered {
    Nothing,
    Placeholder,
    /// The variants of a function of the user's.
    Variants,
    /// The built-in math or a library's one variant, at each width.
    EveryWidth,
}

pub(super) struct Classifier<'a, 'ctx> {
    pub(super) planner: Planner<'a>,
    vectors: HashMap<FunctionValue<'ctx>, Option<Rc<VectorCallee<'a>>>>,
}

impl<'a, 'ctx> Classifier<'a, 'ctx> {
    pub(super) fn new(planner: Planner<'a>) -> Self {
        let vectors = HashMap::new();
        Self { planner, vectors }
    }

    pub(super) fn classify(
        &mut self,
        caller: FunctionValue<'ctx>,
        loops: &Loops<'ctx>,
    ) -> Calls<'a, 'ctx> {
        let mut calls = Calls::default();
        for site in sites::sites(caller) {
            // An entry that is not inlined yet stands for the calls in it.
            let is_entry = Helper::of(&sites::name(site.callee)) == Some(Helper::Entry);
            let inner = is_entry.then(|| sites::sites(site.callee));
            for inner in inner.unwrap_or_else(|| Vec::from([site])) {
                let (caller, block) = (site.caller, site.block);
                let site = Site {
                    caller,
                    block,
                    ..inner
                };
                self.add(&mut calls, site, loops.of(block));
            }
        }
        // Each `frem` that is left is a call of `fmod` that `apply` has not mapped.
        for (frem, of_type) in sites::frems(caller) {
            let fmod = libm::Function::of("fmod", of_type.element).zip(frem.get_parent());
            calls.scalars.extend(fmod.map(|(fmod, block)| ScalarCall {
                name: fmod.name(),
                block,
                obstacle: None,
                offered: Offered::Nothing,
                is_widened: of_type.width.is_some(),
            }));
        }
        calls
    }

    fn add(&mut self, calls: &mut Calls<'a, 'ctx>, site: Site<'ctx>, within: Option<&Loop<'ctx>>) {
        let (name, tag) = (sites::name(site.callee), site.tag(FUNCTION_TAG));
        let header = within.map(|within| within.header);
        if tag.as_deref() == Some("+") {
            return calls.with_totals.extend(header);
        }
        let (intrinsic, variants) = (Intrinsic::parse(&name), site.variants());
        let is_intrinsic = Value::of(site.callee).is_intrinsic();
        let mut call = ScalarCall {
            offered: match &variants {
                Some(list) if Helper::is_placeholder_list(list) => Offered::Placeholder,
                _ if tag.is_some() && Helper::of(&name) != Some(Helper::Result) => {
                    Offered::EveryWidth
                }
                Some(_) => Offered::Variants,
                None => Offered::Nothing,
            },
            obstacle: obstacles::of_site(site).filter(|_| tag.is_none()),
            is_widened: intrinsic.is_some_and(|it| it.width.is_some()),
            name: (tag.or(intrinsic.map(|it| it.function.name()))).unwrap_or(name),
            block: site.block,
        };
        if let Some(vector) = self.vector(site) {
            if self.is_merely_paired(site, &vector, within) {
                (call.name, call.offered) = (vector.scalar.clone(), Offered::EveryWidth);
                return calls.scalars.push(call);
            }
            if let Some(header) = header.filter(|_| site.tag(WHOLE_TAG).is_none()) {
                let key = (header, vector.scalar.clone());
                *calls.joined_lanes.entry(key).or_default() += vector.lanes(site);
            }
            return calls.vectors.push((vector, site.block));
        }
        if call.offered == Offered::Nothing && !is_intrinsic {
            (calls.blockers).extend(header.map(|header| (header, call.name.clone())));
        }
        let catalog = self.planner.catalog;
        let is_math = |it: libm::Function| matches!(it.kind, Kind::Mapped | Kind::SinCos);
        let is_of_interest = catalog.libm_function(&call.name).is_some_and(is_math)
            || catalog.own(&call.name).is_some()
            || (call.offered == Offered::Placeholder && within.is_some());
        if is_of_interest {
            calls.scalars.push(call);
        }
    }

    fn vector(&mut self, site: Site<'ctx>) -> Option<Rc<VectorCallee<'a>>> {
        let (catalog, platform) = (self.planner.catalog, &self.planner.target);
        let new = || VectorCallee::of(catalog, platform, site).map(Rc::new);
        // The trace of an inlined helper is an intrinsic, and has its tags on the call.
        match Value::of(site.callee).is_intrinsic() {
            true => site.tag(FUNCTION_TAG).and_then(|_| new()),
            false => self.vectors.entry(site.callee).or_insert_with(new).clone(),
        }
    }

    /// Whether the optimizer has only joined calls that stand side by side in a scalar loop.
    fn is_merely_paired(
        &self,
        site: Site<'ctx>,
        vector: &VectorCallee<'_>,
        within: Option<&Loop<'ctx>>,
    ) -> bool {
        within.is_some_and(|within| within.role == Role::Untouched && !within.moves_vectors())
            && site.tag(WHOLE_TAG).is_none()
            && (vector.function.is_some() || vector.is_builtin)
            && vector.agrees_with(&self.planner.target, site.caller)
    }
}

impl<'ctx> Calls<'_, 'ctx> {
    /// The scalar calls, but for what a vector loop leaves over. That is a loop of its own or, once
    /// unrolled, lies outside any loop or in an outer one.
    pub(super) fn without_remainders(&self, loops: &Loops<'ctx>) -> Vec<&ScalarCall<'ctx>> {
        let role = |call: &ScalarCall<'ctx>| loops.of(call.block).map(|within| within.role);
        let is_in_main_loop = |call: &&ScalarCall<'ctx>| {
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
        let is_left_over = |call: &ScalarCall<'ctx>| {
            let twins = twins.get(&call.name).filter(|_| !call.is_widened);
            match loops.of(call.block) {
                Some(within) if within.role == Role::Remainder => twins.is_some() || has_main_loop,
                // It may have inner loops too, since the inlined `fmod` has one.
                Some(within) if within.role == Role::Main => false,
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
