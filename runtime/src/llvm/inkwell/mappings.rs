//! The entry point.

use std::format;
use std::path::Path;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use inkwell::values::GlobalValue;

use super::audit::{self, Audit};
use super::recognize::addresses::{Addresses, Found, Given};
use super::{apply, bind, optimize};
use crate::library::Library;
use crate::llvm::{Catalog, Error, ErrorKind, VectorFunction};

/// Vector functions, and the three steps that make a JIT's loops call them.
///
/// ```no_run
/// # use inkwell::{OptimizationLevel, module::Module, passes::PassBuilderOptions, targets::TargetMachine};
/// # fn jit(module: Module, target_machine: TargetMachine) -> Result<(), Box<dyn std::error::Error>> {
/// # let (options, level) = (PassBuilderOptions::create(), OptimizationLevel::Aggressive);
/// let mut mappings = kernel_names::llvm::Mappings::libmvec()?;
/// mappings.apply(&module, &target_machine)?;
/// module.run_passes("default<O3>", &target_machine, options)?;
/// println!("{}", mappings.audit(&module));
/// let engine = module.create_jit_execution_engine(level)?;
/// mappings.bind(&module, &engine)?;
/// # Ok(()) }
/// ```
///
/// One `Mappings` serves any number of modules. Put all of a module's vector functions in the same
/// one. A clone shares its tables, so each thread can have one. Libraries are never unloaded, so
/// compiled code may outlive it.
#[derive(Clone, Debug, Default)]
pub struct Mappings {
    pub(super) catalog: Arc<Catalog>,
    pub(super) addresses: Arc<Addresses>,
}

/// What [`Mappings::add`] takes: a [`Library`], or the `SIMD` constant of a `#[declare_simd]`
/// function. It cannot be implemented outside this crate.
pub trait Source: sealed::AddTo {}

pub(super) mod sealed {
    pub trait AddTo {
        fn add_to(&self, mappings: &mut super::Mappings) -> Result<(), crate::llvm::Error>;
    }
}

impl Source for Library {}

impl sealed::AddTo for Library {
    fn add_to(&self, mappings: &mut Mappings) -> Result<(), Error> {
        let variants = self.variants()?.into_iter();
        let exports = variants
            .map(|(export, address)| (export.clone(), Some((self.name().into(), *address))));
        Arc::make_mut(&mut mappings.catalog).add_library(exports);
        let addresses = Arc::make_mut(&mut mappings.addresses);
        addresses.libraries.extend(self.object);
        for (_, symbol, address) in self.scalars.iter() {
            let address = std::ptr::with_exposed_provenance(*address);
            addresses.given.insert(symbol.clone(), Given::at(address));
        }
        Ok(())
    }
}

/// For object files, with libraries that this process cannot load: use [`Mappings::apply`] and
/// [`Mappings::audit`], and leave the symbols to the linker.
impl From<Catalog> for Mappings {
    fn from(catalog: Catalog) -> Self {
        Self {
            catalog: Arc::new(catalog),
            addresses: Arc::default(),
        }
    }
}

impl Mappings {
    /// No vector functions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The functions of glibc's libmvec, or an error where that is missing.
    pub fn libmvec() -> Result<Self, Error> {
        let mut mappings = Self::new();
        mappings.add(&Library::libmvec()?)?;
        Ok(mappings)
    }

    /// Maps the functions of a [`Library`], or a `#[declare_simd]` function.
    ///
    /// Function by function, your own variants win over a library's, and a later library's over an
    /// earlier one's, wherever the function is called. Calls of a mapped function are taken to be
    /// pure, which is among the conditions of running the compiled code.
    ///
    /// A `#[declare_simd]` function that takes a pointer is not taken to be pure: its calls are
    /// linked but stay scalar, until `add_with_pointers` says how it uses them.
    pub fn add(&mut self, source: &impl Source) -> Result<(), Error> {
        source.add_to(self)
    }

    /// [Opens](Library::open) a library and [adds](Self::add) it. The symbols of your own functions
    /// are also looked for in each library.
    ///
    /// # Safety
    ///
    /// As for [`Library::open`].
    pub unsafe fn add_library(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        // SAFETY: passed on to the caller.
        self.add(&unsafe { Library::open(path)? })
    }

    /// Maps one of your own functions. It and its scalar function are each found by symbol: in the
    /// module, [by address](Self::add_address), in an added library, or in the process.
    ///
    /// # Safety
    ///
    /// The vector function must have the C calling convention and the types that `function`
    /// describes: in Rust, `extern "C"` with `#[target_feature]` and `__m256d`, never `[f64; 4]`.
    /// It must need no CPU feature beyond its ISA's. Both functions must return, have no effect but
    /// their results, and use pointers only as declared.
    pub unsafe fn add_function(&mut self, function: VectorFunction) -> Result<(), Error> {
        Arc::make_mut(&mut self.catalog).add(function)
    }

    /// Gives the address of `symbol`: a vector function, the scalar one that a loop's remainder
    /// calls, or any other that modules declare. For a mapped function, use this and not the
    /// engine's `add_global_mapping`, which `bind` cannot see.
    ///
    /// # Safety
    ///
    /// `address` must be that function, for as long as code that is bound to it may run.
    pub unsafe fn add_address(&mut self, symbol: &str, address: *const ()) -> Result<(), Error> {
        if address.is_null() {
            let message = format!("the address of `{symbol}` is null: give the function's");
            return Err(Error::new(ErrorKind::MissingSymbol, message));
        }
        let given = &mut Arc::make_mut(&mut self.addresses).given;
        given.insert(symbol.into(), Given::at(address));
        Ok(())
    }

    /// Makes one input give the same bits in every position, at every length and outside a loop,
    /// for the modules that are applied from now on. See [`Catalog::set_consistent`].
    pub fn set_consistent(&mut self, consistent: bool) {
        Arc::make_mut(&mut self.catalog).set_consistent(consistent);
    }

    /// Makes the module's calls vectorizable. Call it before optimizing, and again at will.
    ///
    /// - Each call of a mapped function, of its intrinsic on scalars or on whole vectors, and each
    ///   `frem`, is marked pure and offered the variants that its caller can run, in place of any
    ///   that it listed. **That gives up `errno`.**
    /// - `sqrt`, `floor` and their kind become instructions. libm's other pure functions, and yours
    ///   that are `memory(none)`, go lane by lane, so that the rest of their loop is vectorized.
    /// - LLVM is told not to recognize the mapped functions, `pow` apart, since it would rewrite
    ///   calls such as `sin(-x)` and drop their variants.
    /// - The variants and their helper functions are added to the module and to
    ///   `llvm.compiler.used`. That array is replaced by a longer one, so look it up afresh.
    /// - Each defined function with no CPU and features of its own gets the target's, and a module
    ///   with no triple or data layout gets those. Only listed features count: make the
    ///   `TargetMachine` with `get_host_cpu_features()`, not from a CPU's name alone.
    ///
    /// It leaves alone `strictfp` and `nobuiltin` calls, a function that the module defines under a
    /// libm name, and a declaration of another type. It refuses an intrinsic that does not exist,
    /// and a call of a `#[declare_simd]` function with another type than it has. After an error the
    /// module is unchanged.
    pub fn apply(
        &mut self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<(), Error> {
        apply::apply(&self.catalog, &self.addresses, module, target_machine)
    }

    /// Optimizes the module at O3, so that its loops call variants, and returns its audit.
    ///
    /// # Errors
    ///
    /// If the module is invalid, or [`apply`](Self::apply) refuses it.
    pub fn optimize(
        &self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<Audit, Error> {
        optimize::optimize(&self.catalog, &self.addresses, module, target_machine)?;
        Ok(self.audit(module))
    }

    /// Which variants the optimized module calls, why its other calls stayed scalar, and which of
    /// the functions that it calls are missing.
    pub fn audit(&self, module: &Module<'_>) -> Audit {
        audit::audit(&self.catalog, &self.addresses, module)
    }

    /// Gives `engine` the address of each vector and scalar function that `module` needs. Call it
    /// after the last optimization and before the engine's first `get_function`, and run nothing
    /// if it fails. It also finishes the module: a library's mask is applied in the loop itself,
    /// a function that calls wide variants aligns its stack for them, and helper functions that no
    /// loop calls are not compiled.
    ///
    /// It refuses a mapped or `_ZGV` symbol that cannot be found, and a vector call that would give
    /// wrong results or crash: one in a function that lacks the variant's features, or that this CPU
    /// cannot run. It also refuses a call of a `#[declare_simd]` function with another type than it
    /// has. The module's other external functions are yours to resolve.
    pub fn bind<'ctx>(
        &self,
        module: &Module<'ctx>,
        engine: &ExecutionEngine<'ctx>,
    ) -> Result<(), Error> {
        self.bind_with(module, |global, address| {
            engine.add_global_mapping(&global, address);
        })
    }

    pub(super) fn bind_with<'ctx>(
        &self,
        module: &Module<'ctx>,
        mut define: impl FnMut(GlobalValue<'ctx>, usize),
    ) -> Result<(), Error> {
        for (global, found) in bind::resolve(&self.catalog, &self.addresses, module)? {
            if let Found::Ours(address) = found {
                define(global, address);
            }
        }
        Ok(())
    }

    /// [`bind`](Self::bind) for any other engine: the same checks, and each symbol with its address.
    ///
    /// Define them all in the engine. One that it looks up by itself may come from another library
    /// with the same names.
    pub fn resolve(&self, module: &Module<'_>) -> Result<Vec<(String, *const ())>, Error> {
        let named = |(global, found): (GlobalValue<'_>, Found)| {
            let (Found::Ours(address) | Found::InProcess(address)) = found;
            let name = global.get_name().to_string_lossy().into();
            (name, std::ptr::with_exposed_provenance(address))
        };
        let resolved = bind::resolve(&self.catalog, &self.addresses, module)?;
        Ok(resolved.into_iter().map(named).collect())
    }
}
