//! `Mappings`, whose methods run the phases.

use std::format;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;

use super::audit::{self, Audit};
use super::check::addresses::{Addresses, Given};
use super::ir::{ffi, passes, sites};
use super::{apply, bind, check, optimize};
use crate::library::Library;
use crate::llvm::{Catalog, Error, ErrorKind, VectorFunction};

/// A set of vector variants, and the steps that make an inkwell module's loops call them.
///
/// Use it with an execution engine of your own. `Jit` does the same steps in one call.
///
/// ```no_run
/// # use inkwell::{OptimizationLevel, module::Module, targets::TargetMachine};
/// # fn jit(module: Module, target_machine: TargetMachine) -> Result<(), Box<dyn std::error::Error>> {
/// let mappings = kernel_names::llvm::Mappings::builtin();
/// let audit = mappings.optimize(&module, &target_machine)?;
/// println!("{audit}");
/// let engine = module.create_jit_execution_engine(OptimizationLevel::Aggressive)?;
/// mappings.bind(&module, &engine)?; // Before the first `get_function`.
/// # Ok(()) }
/// ```
///
/// One `Mappings` serves any number of modules. Put all the variants that a module needs in the same
/// one. It is `Send` and `Sync`. A clone is cheap, and a change to one clone does not reach the
/// others. Libraries are never unloaded, so compiled code may outlive the `Mappings`.
#[derive(Clone, Debug, Default)]
pub struct Mappings {
    pub(in crate::llvm) catalog: Arc<Catalog>,
    pub(in crate::llvm) addresses: Arc<Addresses>,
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
        let (variants, catalog) = (self.variants()?, Arc::make_mut(&mut mappings.catalog));
        let Some(object) = self.object else {
            catalog.add_builtin(self.functions().map(String::from));
            return Ok(());
        };
        let loaded = |address| Some((self.name().into(), address));
        catalog.add_library(variants.iter().map(|it| (it.0.clone(), loaded(it.1))));
        (Arc::make_mut(&mut mappings.addresses).libraries).push(object);
        Ok(())
    }
}

/// This is for writing object files with a library that this process cannot load. Call
/// [`Mappings::optimize`], and leave the symbols to the linker.
impl From<Catalog> for Mappings {
    fn from(catalog: Catalog) -> Self {
        Self {
            catalog: Arc::new(catalog),
            addresses: Arc::default(),
        }
    }
}

impl Mappings {
    /// Mappings with no variants yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Mappings with this crate's own math, which is written into each module.
    ///
    /// It loads no library, and gives the bits of [`math::fused`](crate::math::fused) on every CPU.
    /// [`Catalog::builtin`] has the details.
    pub fn builtin() -> Self {
        Catalog::builtin().into()
    }

    /// Mappings with the variants of glibc's libmvec.
    ///
    /// # Errors
    ///
    /// Fails where the system has no libmvec. [`Library`] has other sources of variants.
    pub fn libmvec() -> Result<Self, Error> {
        let mut mappings = Self::new();
        mappings.add(&Library::libmvec()?)?;
        Ok(mappings)
    }

    /// Maps the functions of a [`Library`], or a `#[declare_simd]` function.
    ///
    /// Your own function wins over libm's of the same name, and a later library wins over an earlier
    /// one. Add every library before you optimize a module. Calls of a mapped function are taken to be
    /// pure, so LLVM may merge, move or delete them. Any other symbol that a module needs is looked
    /// for in the libraries too.
    ///
    /// A `#[declare_simd]` function that takes a pointer is not taken to be pure. Its calls are
    /// linked but stay scalar, until `add_with_pointers` says how it uses the pointer.
    ///
    /// # Errors
    ///
    /// Fails if the name of one of the function's variants is already known with another type, or if a library's selection
    /// names a function that libm does not have.
    pub fn add(&mut self, source: &impl Source) -> Result<(), Error> {
        source.add_to(self)
    }

    /// Maps a variant that you have written by hand, in C or in the module itself.
    ///
    /// The variant and its scalar function are looked for in the module, among the
    /// [given addresses](Self::add_address), in the added libraries, and in the process.
    ///
    /// # Errors
    ///
    /// Fails if the scalar function or the symbol is already known with another type.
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

    /// Gives the address of a function or variable that modules declare as `symbol`.
    ///
    /// It wins over libm's function of that name, and over a `#[declare_simd]` function that was added
    /// before. For such a name, use this and not the engine's `add_global_mapping`, which comes too
    /// late for [`optimize`](Self::optimize).
    ///
    /// # Errors
    ///
    /// Fails if `address` is null.
    ///
    /// # Safety
    ///
    /// `address` must have the type that the modules declare, for as long as their code may run.
    pub unsafe fn add_address(&mut self, symbol: &str, address: *const ()) -> Result<(), Error> {
        if address.is_null() {
            let message = format!("the address of `{symbol}` is null: give its real address");
            return Err(Error::new(ErrorKind::MissingSymbol, message));
        }
        let given = &mut Arc::make_mut(&mut self.addresses).given;
        let earlier = given.insert(symbol.into(), Given::at(address));
        if earlier.is_some_and(|earlier| earlier.certain_type.is_some()) {
            Arc::make_mut(&mut self.catalog).remove_own(symbol);
        }
        Ok(())
    }

    /// Replaces the module's math calls, for a pass pipeline of your own that runs next.
    ///
    /// Prefer [`optimize`](Self::optimize), which makes faster code. Call `apply` before any pass,
    /// since LLVM folds calls with a libm of its own. Then run O2 or O3. You may call `apply` on a
    /// module more than once, and it leaves the calls that it has replaced as they are.
    ///
    /// | The module has | It becomes |
    /// |---|---|
    /// | `sin`, `llvm.sin.f64` or `llvm.sin.f16`, and the like | A pure call of the built-in function, or of the library's one variant, that lists its vector forms |
    /// | A whole vector of up to 1,024 lanes, as in `llvm.exp.v24f32` | As many calls of vector forms as it takes |
    /// | `frem` | `fmod` |
    /// | `sincos` | `sin` and `cos` |
    /// | `sqrt`, `fabs`, `floor`, `fmin`, `fma`, `modf`, `frexp` and their kind | Instructions |
    /// | A function of yours that has variants | A pure call for each of its results, which lists the variants that its caller can run |
    /// | A pure function with no variant: libm's, or yours with `memory(none)` | One scalar call for each active lane, in a loop that is otherwise vectorized |
    ///
    /// `strictfp` and `nobuiltin` calls are left alone. In a module that reads `errno`, every call of
    /// libm stays the C library's.
    ///
    /// It also makes these changes:
    ///
    /// - A function with no CPU and features of its own gets the target machine's. The module gets the
    ///   machine's data layout, and its triple if it has none.
    /// - LLVM is told not to take your own functions for the C library's of the same names.
    /// - The variants and their helper functions are added to the module and to
    ///   `llvm.compiler.used`. That array is replaced by a longer one, so look it up afresh.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the module unchanged, if:
    ///
    /// - LLVM is older than 18, or the target is not supported or is not the module's;
    /// - the module's data layout would place one of its types otherwise than the machine's does;
    /// - the module calls an intrinsic that does not exist, or calls a function of libm or a mapped
    ///   one with the wrong type;
    /// - the module has something else under the name of a variant.
    pub fn apply(&self, module: &Module<'_>, target_machine: &TargetMachine) -> Result<(), Error> {
        let checked = check::check(&self.catalog, &self.addresses, module, target_machine)?;
        apply::apply(&checked, module, target_machine).map(drop)
    }

    /// Optimizes the module at O3, so that the math in its loops is vectorized, and returns its audit.
    ///
    /// Call [`bind`](Self::bind) or [`resolve`](Self::resolve) next, or write an object file. It does
    /// all that [`apply`](Self::apply) does, and since it runs the passes itself, it can do more:
    ///
    /// - It inlines the built-in math into the loops, and works out what constant arguments decide.
    /// - It vectorizes a loop with a strict sum, and keeps the order of the terms.
    /// - It uses 512-bit vectors in a function whose loops call variants, if the CPU has AVX-512.
    /// - It does a loop's remainder in one masked iteration, if the CPU has AVX. That makes short loops
    ///   quicker, though a loop of one or two values becomes slower.
    /// - It lets LLVM fold calls such as `log(exp(x))`, in a function whose math calls all have the
    ///   flag `afn` or `fast`.
    ///
    /// It sets no process-wide option of LLVM. A function that has a `prefer-vector-width` keeps it,
    /// and a loop that has hints on vectorizing or unrolling gets no more. LLVM's passes delete
    /// values, so look up any handle to one afresh.
    ///
    /// # Errors
    ///
    /// Fails if the module or its inline assembly is invalid, if it calls an intrinsic of another CPU,
    /// or if [`apply`](Self::apply) refuses it. The module may then have been changed.
    pub fn optimize(
        &self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<Audit, Error> {
        check::verify(module, ": mend what LLVM's verifier reports")?;
        let mut checked = check::check(&self.catalog, &self.addresses, module, target_machine)?;
        checked.planner.is_lazy = true;
        apply::fold_approximate_calls(&checked, module, target_machine)?;
        let items = apply::apply(&checked, module, target_machine)?;
        optimize::optimize(items, &checked.targets.machine, module, target_machine)?;
        check::foreign::check(module)?;
        // An engine would end the process on invalid assembly, or lose the error.
        let mut values = module.get_functions().flat_map(sites::values);
        if values.any(|it| it.is_assembly()) || !ffi::module_assembly(module).is_empty() {
            passes::object_file(&module.clone(), target_machine)?;
        }
        Ok(self.audit(module))
    }

    /// Says which variants an optimized module calls, why its other calls stayed scalar, and which
    /// of the functions that it calls are missing.
    pub fn audit(&self, module: &Module<'_>) -> Audit {
        audit::audit(&self.catalog, &self.addresses, module)
    }

    /// Gives `engine` the address of each function that `module` needs and that it would not find.
    ///
    /// Call it after the last optimization and before the engine's first `get_function`. If you give
    /// the engine addresses of your own, or other modules that define functions, do that first.
    ///
    /// Each symbol that it binds gets its address appended to its name, so that modules with different
    /// mappings can share an engine. It also makes two changes that save time and alter no value. It
    /// aligns the stack of a function that calls wide variants, and keeps unused helper functions from
    /// being compiled.
    ///
    /// # Errors
    ///
    /// Run nothing if it fails. It fails, and leaves the module unchanged, if:
    ///
    /// - the module is invalid, or has constructors in a section that no engine runs;
    /// - it needs a function that neither the mappings, the process nor the engine has;
    /// - a variant is called from a function that lacks its features, or this CPU cannot run it;
    /// - a function of libm or a mapped one is called with the wrong type.
    pub fn bind<'ctx>(
        &self,
        module: &Module<'ctx>,
        engine: &ExecutionEngine<'ctx>,
    ) -> Result<(), Error> {
        // SAFETY: both are live, and inkwell's types keep them on one thread.
        unsafe { self.bind_raw(module.as_mut_ptr(), engine.as_mut_ptr()) }
    }

    /// [`bind`](Self::bind) for any other engine. It makes the same checks and changes, and returns
    /// each symbol with its address. A function that is missing is left to the engine to report.
    ///
    /// Define them all in the engine. A symbol that the engine looks up by itself may come from
    /// another library with the same names.
    ///
    /// # Errors
    ///
    /// Fails as [`bind`](Self::bind) does.
    pub fn resolve(&self, module: &Module<'_>) -> Result<Vec<(String, *const ())>, Error> {
        let resolved = bind::resolve(&self.catalog, &self.addresses, module, |_| true)?;
        let named = resolved.into_iter().map(|(global, found)| {
            let name = global.get_name().to_string_lossy().into();
            (name, std::ptr::with_exposed_provenance(found.address))
        });
        Ok(named.collect())
    }
}
