//! `Mappings`, whose methods run the phases.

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

/// A set of vector variants, and the steps that make an inkwell module's loops call them.
///
/// Use it with an execution engine of your own. `Jit` does the same steps in one call.
///
/// ```no_run
/// # use inkwell::{OptimizationLevel, module::Module, targets::TargetMachine};
/// # fn jit(module: Module, target_machine: TargetMachine) -> Result<(), Box<dyn std::error::Error>> {
/// let mappings = kernel_names::llvm::Mappings::libmvec()?;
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
    /// For each function, your own variants win over a library's, and a later library's win over an
    /// earlier one's. Add every library before you optimize a module. Calls of a mapped function are
    /// taken to be pure, so LLVM may merge, move or delete them.
    ///
    /// A `#[declare_simd]` function that takes a pointer is not taken to be pure. Its calls are
    /// linked but stay scalar, until `add_with_pointers` says how it uses the pointer.
    ///
    /// # Errors
    ///
    /// Fails if the function's name is already known with another type, or if a library's selection
    /// names a function that libm does not have.
    pub fn add(&mut self, source: &impl Source) -> Result<(), Error> {
        source.add_to(self)
    }

    /// [Opens](Library::open) a library and [adds](Self::add) it. The symbols of your own functions
    /// are also looked for in each library.
    ///
    /// # Errors
    ///
    /// Fails as [`Library::open`] does.
    ///
    /// # Safety
    ///
    /// As for [`Library::open`].
    pub unsafe fn add_library(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        // SAFETY: passed on to the caller.
        self.add(&unsafe { Library::open(path)? })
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
    /// For a mapped function and its variants, use this and not the engine's `add_global_mapping`,
    /// which [`bind`](Self::bind) cannot see.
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
        given.insert(symbol.into(), Given::at(address));
        Ok(())
    }

    /// Makes one input give the same bits in every position, at every length and outside a loop,
    /// for the modules that are applied from now on. See [`Catalog::set_consistent`].
    pub fn set_consistent(&mut self, consistent: bool) {
        Arc::make_mut(&mut self.catalog).set_consistent(consistent);
    }

    /// Offers the variants to the module's calls, for a pass pipeline of your own that runs next.
    ///
    /// Prefer [`optimize`](Self::optimize), which makes faster code. After `apply`, run O2 or O3.
    /// You may call `apply` on a module more than once.
    ///
    /// | The module has | It becomes |
    /// |---|---|
    /// | `sin`, `llvm.sin.f64` or `llvm.sin.f16`, and the like | A pure call that lists the variants that its caller can run. **It no longer sets `errno`** |
    /// | The same under an `if`, or feeding one side of a `select` | The same, with a harmless constant in the inactive lanes |
    /// | A whole vector of up to 1,024 lanes, as in `llvm.exp.v24f32` | As many calls of variants as it takes |
    /// | `frem` | `fmod` |
    /// | `pow` of 10 or of a power of two, or of any constant with the flag `afn` | `exp10` or `exp2` |
    /// | `pow` to the constant -0.5, 0.5 or 1.5, or to a whole constant from -64 to 64 | Arithmetic. In `double`, powers below -2 or above 5 need FMA |
    /// | `sqrt`, `fabs`, `floor`, `fmin`, `fma` and their kind | An instruction |
    /// | A pure function with no variant: libm's, or yours with `memory(none)` | One scalar call for each active lane, in a loop that is otherwise vectorized |
    /// | A function with several results, such as `sincos` | One call for each result, in a scalar loop too |
    ///
    /// `apply` sees only direct calls, and goes by the IR as it stands. If your front end hides
    /// constants or `select`s in local variables, as clang does, run `default<O1>` first. It leaves
    /// alone `strictfp` and `nobuiltin` calls, and any name of libm that the module defines or
    /// declares as something else.
    ///
    /// It also makes these changes:
    ///
    /// - A function with no CPU and features of its own gets the target machine's. A module with no
    ///   triple or data layout gets those too.
    /// - LLVM is told not to recognize the mapped functions other than `pow`, because it would
    ///   rewrite calls such as `sin(-x)` and drop their variants. So some constant calls are not folded.
    /// - The variants and their helper functions are added to the module and to
    ///   `llvm.compiler.used`. That array is replaced by a longer one, so look it up afresh.
    ///
    /// # Errors
    ///
    /// Fails, and leaves the module unchanged, if:
    ///
    /// - LLVM is older than 18, or the target is not supported or is not the module's;
    /// - the module calls an intrinsic that does not exist, or calls a `#[declare_simd]` function with
    ///   the wrong type;
    /// - the module has something else under the name of a variant.
    pub fn apply(
        &mut self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<(), Error> {
        apply::apply(&self.catalog, &self.addresses, module, target_machine)
    }

    /// Optimizes the module at O3, so that its loops call variants, and returns its audit.
    ///
    /// Call [`bind`](Self::bind) or [`resolve`](Self::resolve) next. It does all that
    /// [`apply`](Self::apply) does, and since it runs the passes itself, it can do more:
    ///
    /// - It simplifies the IR first, so that fast-math can fold calls such as `log(exp(x))` away.
    /// - It uses 512-bit vectors in a function whose loops call variants, if the CPU has AVX-512.
    /// - It does a loop's remainder with one masked call, if the CPU has AVX. That makes short loops
    ///   quicker, though a loop of one or two values becomes slower. AMD's Zen 1 and Zen 2 have
    ///   slow masks, and keep a scalar remainder.
    /// - It turns `modf` and `frexp` into instructions, and computes `sincos` only once.
    /// - With [consistency](Self::set_consistent), it vectorizes a sum and keeps the sum's order.
    ///
    /// It sets no process-wide option of LLVM. A function that has a `prefer-vector-width` keeps it,
    /// and a loop that has hints on vectorizing or unrolling gets no more. LLVM's passes delete
    /// values, so look up any handle to one afresh.
    ///
    /// # Errors
    ///
    /// Fails if the module is invalid, or if [`apply`](Self::apply) refuses it. The module may then
    /// have been changed.
    pub fn optimize(
        &self,
        module: &Module<'_>,
        target_machine: &TargetMachine,
    ) -> Result<Audit, Error> {
        optimize::optimize(&self.catalog, &self.addresses, module, target_machine)?;
        Ok(self.audit(module))
    }

    /// Says which variants an optimized module calls, why its other calls stayed scalar, and which
    /// of the functions that it calls are missing.
    pub fn audit(&self, module: &Module<'_>) -> Audit {
        audit::audit(&self.catalog, &self.addresses, module)
    }

    /// Gives `engine` the address of each variant and mapped function that `module` needs.
    ///
    /// Call it after the last optimization and before the engine's first `get_function`. Without
    /// it, the compiled code crashes. The module's other external functions are yours to resolve,
    /// and [`Audit::missing`] lists those that the process lacks.
    ///
    /// It also makes three changes that save time and alter no value. It applies a library's mask
    /// in the loop itself, aligns the stack of a function that calls wide variants, and keeps unused
    /// helper functions from being compiled.
    ///
    /// # Errors
    ///
    /// Run nothing if it fails. It fails, and leaves the module unchanged, if:
    ///
    /// - the module is invalid, or a mapped or `_ZGV` symbol cannot be found;
    /// - a variant is called from a function that lacks its features, or this CPU cannot run it;
    /// - a `#[declare_simd]` function is called with the wrong type.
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

    /// [`bind`](Self::bind) for any other engine. It makes the same checks and changes, and returns
    /// each symbol with its address.
    ///
    /// Define them all in the engine. A symbol that the engine looks up by itself may come from
    /// another library with the same names.
    ///
    /// # Errors
    ///
    /// Fails as [`bind`](Self::bind) does.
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
