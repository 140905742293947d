//! The entry point.

use std::format;
use std::path::Path;

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use super::symbols::Symbols;
use super::{Audit, apply, audit, bind};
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
/// one. Libraries are never unloaded, so compiled code may outlive it.
#[derive(Clone, Debug, Default)]
pub struct Mappings {
    catalog: Catalog,
    symbols: Symbols,
}

impl Mappings {
    /// No vector functions yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The functions of glibc's libmvec, or an error where that is missing.
    pub fn libmvec() -> Result<Self, Error> {
        let mut mappings = Self::new();
        // SAFETY: this is the system's own C library, whose symbols follow the ABI.
        unsafe { mappings.add_library("libmvec.so.1")? };
        Ok(mappings)
    }

    /// Loads a library for good, such as SLEEF's `libsleefgnuabi.so`, and maps the variants of
    /// libm's functions that it has. They take the place of an earlier library's.
    ///
    /// [`bind`](Self::bind) also looks in it for the symbols of your own functions.
    ///
    /// # Safety
    ///
    /// Loading runs the library's initializers. Each `_ZGV` symbol of a libm function in it must
    /// be what its name says.
    pub unsafe fn add_library(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        // SAFETY: the caller vouches for the initializers.
        let library = unsafe { self.symbols.load(path.as_ref())? };
        self.catalog
            .add_libm(|symbol| library.find(symbol).is_some());
        Ok(())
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
        self.catalog.add(function)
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
        self.symbols.define(symbol, address.expose_provenance());
        Ok(())
    }

    /// Makes the module's calls vectorizable. Call it before optimizing, and again at will.
    ///
    /// - Each call of a mapped function, or of its intrinsic, is marked pure and offered every
    ///   variant that its caller can run, in place of any that it listed. **That gives up `errno`.**
    /// - LLVM is told not to recognize those functions, `pow` apart, since it would rewrite calls
    ///   such as `sin(-x)` and drop their variants. It then no longer folds their constant calls.
    /// - The variants and their shims are declared, and merged into `llvm.compiler.used`.
    /// - Each defined function with no CPU and features of its own gets the target's, and a module
    ///   with no triple or data layout gets those. Only listed features count: make the
    ///   `TargetMachine` with `get_host_cpu_features()`, not from a CPU's name alone.
    ///
    /// It leaves alone `strictfp` and `nobuiltin` calls, a function that the module defines under a
    /// libm name, and a declaration of another type. After an error the module is unchanged.
    pub fn apply(
        &mut self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<(), Error> {
        apply::apply(&self.catalog, module, target_machine)
    }

    /// Which variants the optimized module calls, and why its other calls stayed scalar.
    pub fn audit(&self, module: &Module<'_>) -> Audit {
        audit::audit(&self.catalog, module)
    }

    /// Gives `engine` the address of each vector and scalar function that `module` needs. Call it
    /// before the engine's first `get_function`, and run nothing if it fails.
    ///
    /// It refuses a mapped or `_ZGV` symbol that cannot be found, and a vector call that would give
    /// wrong results or crash: one in a function that lacks the variant's features, or that this CPU
    /// cannot run. The module's other external functions are yours to resolve.
    pub fn bind<'ctx>(
        &self,
        module: &Module<'ctx>,
        engine: &ExecutionEngine<'ctx>,
    ) -> Result<(), Error> {
        bind::bind(&self.catalog, &self.symbols, module, engine)
    }
}
