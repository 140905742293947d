//! Compiles a module for this CPU in one call: optimize, resolve, emit, link.

use core::ffi::CStr;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::ops::Deref;
use std::ffi::CString;
use std::format;
use std::string::String;
use std::sync::LazyLock;

use inkwell::OptimizationLevel;
use inkwell::llvm_sys::prelude::LLVMModuleRef;
use inkwell::module::Module;
use inkwell::targets::{self, CodeModel, FileType, InitializationConfig, RelocMode, TargetMachine};

use super::orc::{self, Linker};
use super::{Audit, Error, ErrorKind, Mappings, Target};
use crate::library::Library;

/// A symbol that every object gets, so that looking it up links the object.
const ANCHOR: &CStr = c"kernel_names.anchor";

/// Compiles inkwell modules for this CPU, so that their loops call vector variants.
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
    /// A JIT that takes math functions from glibc's libmvec where the system has them, and
    /// otherwise from [`Library::builtin`].
    ///
    /// # Errors
    ///
    /// Fails as [`Jit::new`] does.
    pub fn host() -> Result<Self, Error> {
        let mut mappings = Mappings::new();
        mappings.add(&Library::builtin())?;
        if let Ok(libmvec) = Library::libmvec() {
            mappings.add(&libmvec)?;
        }
        Self::new(mappings)
    }

    /// A JIT that uses the libraries, functions and addresses in `mappings`, and no others.
    ///
    /// # Errors
    ///
    /// Fails on Windows, on a CPU that is neither x86-64 nor AArch64, and if inkwell was built
    /// without this CPU's target.
    pub fn new(mappings: Mappings) -> Result<Self, Error> {
        let triple = TargetMachine::get_default_triple();
        Target::new(&triple.as_str().to_string_lossy(), "", "")?;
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
        let audit = self.mappings.optimize(module, machine)?;
        refuse_constructors(module)?;
        refuse_thread_locals(module)?;

        let linker = Linker::new().map_err(link_error)?;
        for (symbol, address) in self.mappings.resolve(module)? {
            let symbol = c_name(&symbol)?;
            linker.define(&symbol, address).map_err(link_error)?;
        }
        let byte = module.get_context().i8_type();
        let anchor = module.add_global(byte, None, &ANCHOR.to_string_lossy());
        anchor.set_initializer(&byte.const_zero());
        anchor.set_constant(true);
        let object = machine.write_to_memory_buffer(module, FileType::Object);
        // SAFETY: it was added just above, and nothing refers to it.
        unsafe { anchor.delete() };
        let object = object.map_err(|error| link_error(error.to_string()))?;
        linker.add(object).map_err(link_error)?;
        linker.lookup(ANCHOR).map_err(link_error)?;
        Ok(Compiled { linker, audit })
    }
}

/// Machine code from [`Jit::compile`]. Dropping it frees the code.
///
/// It is `Send` and `Sync`, and may outlive both the `Jit` and the module's `Context`.
#[derive(Debug)]
pub struct Compiled {
    linker: Linker,
    audit: Audit,
}

impl Compiled {
    /// Which variants the code calls, and why its other calls stayed scalar.
    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// The address of one of the module's functions or variables, which is valid until `self` is
    /// dropped.
    ///
    /// # Errors
    ///
    /// Fails if the module does not define `name` with external linkage.
    pub fn address(&self, name: &str) -> Result<*const (), Error> {
        self.linker.lookup(&c_name(name)?).map_err(|_| {
            let message = format!(
                "the compiled module does not export `{name}`: check the spelling, and that the \
                 module defines it with external linkage"
            );
            Error::new(ErrorKind::MissingSymbol, message)
        })
    }

    /// One of the module's functions, which you can call as the function pointer `F`.
    ///
    /// # Errors
    ///
    /// Fails as [`address`](Self::address) does.
    ///
    /// # Safety
    ///
    /// `F` must be an `extern "C"` function pointer with the function's signature. A copy of that
    /// pointer must not be called after `self` is dropped.
    pub unsafe fn function<F: Copy>(&self, name: &str) -> Result<CompiledFn<'_, F>, Error> {
        const {
            assert!(
                size_of::<F>() == size_of::<*const ()>(),
                "`F` must be a function pointer, such as `unsafe extern \"C\" fn(f64) -> f64`"
            );
        }
        Ok(CompiledFn {
            // SAFETY: the caller vouches that `F` is this function's type.
            pointer: unsafe { core::mem::transmute_copy(&self.address(name)?) },
            code: PhantomData,
        })
    }
}

/// A function pointer that borrows its [`Compiled`] code. Call it as you would call `F`.
#[derive(Clone, Copy, Debug)]
pub struct CompiledFn<'a, F> {
    pointer: F,
    code: PhantomData<&'a Compiled>,
}

impl<F> Deref for CompiledFn<'_, F> {
    type Target = F;

    fn deref(&self) -> &F {
        &self.pointer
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

fn c_name(name: &str) -> Result<CString, Error> {
    CString::new(name).map_err(|_| {
        let message = format!("the name {name:?} has a NUL in it: remove that");
        Error::new(ErrorKind::MissingSymbol, message)
    })
}

fn link_error(message: String) -> Error {
    match orc::undefined_symbols(&message) {
        Some(names) => {
            let message = format!(
                "the module needs `{}`, which this process does not export: if it is a Rust \
                 function that loops call, mark it `#[declare_simd]` and give its `SIMD` constant \
                 to `Mappings::add`; otherwise give its address to `Mappings::add_address`, or its \
                 library to `Mappings::add_library`",
                names.join("`, `")
            );
            Error::new(ErrorKind::MissingSymbol, message)
        }
        None => Error::new(
            ErrorKind::Llvm,
            format!("LLVM cannot link the module into this process: {message}"),
        ),
    }
}
