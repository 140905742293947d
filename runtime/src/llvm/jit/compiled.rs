//! Machine code that is linked into this process.

use core::marker::PhantomData;
use core::ops::Deref;
use std::format;

use super::orc::Linked;
use crate::llvm::{Audit, Error, ErrorKind};

/// Machine code from [`Jit::compile`](super::Jit::compile). Dropping it frees the code.
///
/// It is `Send` and `Sync`, and may outlive both the `Jit` and the module's `Context`.
#[derive(Debug)]
pub struct Compiled {
    pub(super) linked: Linked,
    pub(super) audit: Audit,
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
        self.linked.address(name).ok_or_else(|| {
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
