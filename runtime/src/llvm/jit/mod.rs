//! Compiles a module for this CPU in one call: optimize, resolve, emit, link.

mod compiled;
mod orc;

use core::mem::ManuallyDrop;
use std::collections::HashMap;
use std::format;
use std::string::String;
use std::sync::LazyLock;

use inkwell::OptimizationLevel;
use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::module::Module;
use inkwell::targets::{self, CodeModel, InitializationConfig, RelocMode, TargetMachine};

pub use self::compiled::{Compiled, CompiledFn};
use self::orc::Linked;
use super::inkwell::bind;
use super::inkwell::ir::passes;
use super::{Error, ErrorKind, Mappings, Target};

/// Compiles inkwell modules for this CPU, so that the math in their loops is vectorized.
///
/// ```no_run
/// # fn run(module: inkwell::module::Module) -> Result<(), kernel_names::llvm::Error> {
/// let jit = kernel_names::llvm::Jit::host()?;
/// let compiled = jit.compile(module)?;
/// println!("{}", compiled.audit());
///
/// let mut data = [0.0, 0.5, 1.0];
/// // SAFETY: the module defines `void kernel(double *data, size_t len)`.
/// unsafe {
///     let kernel = compiled.function::<unsafe extern "C" fn(*mut f64, usize)>("kernel")?;
///     kernel(data.as_mut_ptr(), data.len());
/// }
/// # Ok(()) }
/// ```
///
/// One `Jit` compiles any number of modules, and threads may share it.
#[derive(Clone, Debug)]
pub struct Jit {
    mappings: Mappings,
}

impl Jit {
    /// A JIT with [this crate's own math](Mappings::builtin).
    ///
    /// # Errors
    ///
    /// Fails as [`Jit::new`] does.
    pub fn host() -> Result<Self, Error> {
        Self::new(Mappings::builtin())
    }

    /// A JIT that uses the libraries, functions and addresses in `mappings`, and no others.
    ///
    /// # Errors
    ///
    /// Fails on Windows, on a CPU that is neither x86-64 nor AArch64, and if inkwell was built
    /// without this CPU's target.
    pub fn new(mappings: Mappings) -> Result<Self, Error> {
        let triple = TargetMachine::get_default_triple();
        let triple = triple.as_str().to_string_lossy();
        if Target::new(&triple, "", "")?.abi.is_none() {
            let message = format!(
                "`Jit` cannot link code on {triple}: use `Mappings` with an engine of your own"
            );
            return Err(Error::new(ErrorKind::Target, message));
        }
        MACHINE.with(|machine| machine.as_ref().map(drop).map_err(Error::clone))?;
        Ok(Self { mappings })
    }

    /// The JIT's mappings, to which you can [add](Mappings::add) a `#[declare_simd]` function or a
    /// library, or [give the address](Mappings::add_address) of a symbol of your own.
    pub fn mappings_mut(&mut self) -> &mut Mappings {
        &mut self.mappings
    }

    /// [Optimizes](Mappings::optimize) `module`, checks its vector calls, and links it into this
    /// process. The result does not borrow the module's `Context`.
    ///
    /// # Errors
    ///
    /// Fails if the module is invalid, has global constructors or thread-local variables, or is
    /// refused by [`Mappings::optimize`] or [`Mappings::resolve`]. If it needs a symbol that
    /// neither the mappings nor the process have, the error is [`ErrorKind::MissingSymbol`] and
    /// names it.
    pub fn compile(&self, module: Module<'_>) -> Result<Compiled, Error> {
        self.compile_in_place(&module)
    }

    /// [`compile`](Self::compile) for a module of another inkwell, or of llvm-sys. The module is
    /// optimized in place, and is still yours to free.
    ///
    /// # Errors
    ///
    /// Fails as [`compile`](Self::compile) does.
    ///
    /// # Safety
    ///
    /// `module` must be a live module of the LLVM that this crate is linked with, and no other
    /// thread may use its context during the call.
    pub unsafe fn compile_raw(&self, module: LLVMModuleRef) -> Result<Compiled, Error> {
        // SAFETY: the caller vouches for the module, and the wrapper never frees it.
        let module = ManuallyDrop::new(unsafe { Module::new(module) });
        self.compile_in_place(&module)
    }

    fn compile_in_place(&self, module: &Module<'_>) -> Result<Compiled, Error> {
        MACHINE.with(|machine| self.compile_for(machine.as_ref().map_err(Error::clone)?, module))
    }

    fn compile_for(&self, machine: &TargetMachine, module: &Module<'_>) -> Result<Compiled, Error> {
        let Mappings { catalog, addresses } = &self.mappings;
        // The optimizer would delete a constructor that nothing refers to.
        bind::refuse_start_sections(module)?;
        let audit = self.mappings.optimize(module, machine)?;
        refuse_constructors(module)?;
        refuse_thread_locals(module)?;
        let resolved = HashMap::<String, _>::from_iter(self.mappings.resolve(module)?);
        // The code generator adds calls of its own, so the object file says what is needed.
        let find = |symbol: &str| match resolved.get(symbol) {
            Some(address) => Some(address.expose_provenance()),
            None => Some(addresses.find(catalog, symbol)?.address),
        };
        let linked = Linked::new(passes::object_file(module, machine)?, find);
        let linked = linked.map_err(link_error)?;
        Ok(Compiled { linked, audit })
    }
}

std::thread_local! {
    /// A machine caches its tables for each CPU, which saves milliseconds, but cannot be shared.
    static MACHINE: Result<TargetMachine, Error> = host_machine();
}

fn host_machine() -> Result<TargetMachine, Error> {
    static IS_READY: LazyLock<bool> = LazyLock::new(|| {
        targets::Target::initialize_native(&InitializationConfig::default()).is_ok()
    });
    let triple = TargetMachine::get_default_triple();
    let target = IS_READY.then(|| targets::Target::from_triple(&triple).ok());
    let machine = target.flatten().and_then(|target| {
        target.create_target_machine(
            &triple,
            &TargetMachine::get_host_cpu_name().to_string(),
            &TargetMachine::get_host_cpu_features().to_string(),
            OptimizationLevel::Aggressive,
            RelocMode::PIC,
            CodeModel::Small,
        )
    });
    machine.ok_or_else(|| {
        let message = format!(
            "this LLVM cannot generate code for {}: use one that was built with that target",
            triple.as_str().to_string_lossy()
        );
        Error::new(ErrorKind::Target, message)
    })
}

/// Running constructors would make `compile` unsafe, and skipping them would give wrong values.
fn refuse_constructors(module: &Module<'_>) -> Result<(), Error> {
    let is_listed = |list| {
        let entries = module.get_global(list).map(|list| list.get_value_type());
        entries.is_some_and(|entries| !entries.into_array_type().is_empty())
    };
    match ["llvm.global_ctors", "llvm.global_dtors"]
        .into_iter()
        .find(|&list| is_listed(list))
    {
        None => Ok(()),
        Some(list) => {
            let message = format!(
                "the module has `{list}`, which `Jit` does not run: remove that list, export its \
                 functions, and call them yourself"
            );
            Err(Error::new(ErrorKind::Shape, message))
        }
    }
}

/// ORC links thread-local variables only with a runtime library that few systems have.
fn refuse_thread_locals(module: &Module<'_>) -> Result<(), Error> {
    let Some(variable) = module.get_globals().find(|global| global.is_thread_local()) else {
        return Ok(());
    };
    let message = format!(
        "`{}` is thread-local, which `Jit` cannot link: pass each thread's data as an argument",
        variable.get_name().to_string_lossy()
    );
    Err(Error::new(ErrorKind::Shape, message))
}

fn link_error(message: String) -> Error {
    match orc::undefined_symbols(&message) {
        Some(names) => bind::missing(names),
        None => Error::new(
            ErrorKind::Llvm,
            format!("LLVM cannot link the module into this process: {message}"),
        ),
    }
}
