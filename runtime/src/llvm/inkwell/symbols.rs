//! Where functions are in this process.

use std::boxed::Box;
use std::collections::HashMap;
use std::format;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use crate::llvm::{Error, ErrorKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Symbols {
    defined: HashMap<String, usize>,
    libraries: Vec<Library>,
}

/// Leaked, since nothing tells when the last code that calls into it has run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Library(&'static libloading::Library);

impl Library {
    pub(super) fn find(self, symbol: &str) -> Option<usize> {
        address_in(self.0, symbol)
    }
}

impl Symbols {
    /// # Safety
    ///
    /// Runs the library's initializers.
    pub(super) unsafe fn load(&mut self, path: &Path) -> Result<Library, Error> {
        // SAFETY: passed on to the caller.
        let loaded = unsafe { libloading::Library::new(path) }.map_err(|error| {
            let message = format!(
                "cannot load {path:?}: {error}: install the library, or give its full path"
            );
            Error::new(ErrorKind::Library, message)
        })?;
        let library = Library(Box::leak(Box::new(loaded)));
        self.libraries.push(library);
        Ok(library)
    }

    pub(super) fn define(&mut self, symbol: &str, address: usize) {
        self.defined.insert(symbol.into(), address);
    }

    pub(super) fn defined(&self, symbol: &str) -> Option<usize> {
        self.defined.get(symbol).copied()
    }

    pub(super) fn in_libraries(&self, symbol: &str) -> Option<usize> {
        self.libraries
            .iter()
            .rev()
            .find_map(|library| library.find(symbol))
    }
}

/// Whether the engine will find `symbol` by itself.
pub(super) fn is_in_process(symbol: &str) -> bool {
    #[cfg(unix)]
    let process = Some(libloading::os::unix::Library::this());
    #[cfg(windows)]
    let process = libloading::os::windows::Library::this().ok();
    process.is_some_and(|process| address_in(&process.into(), symbol).is_some())
}

fn address_in(library: &libloading::Library, symbol: &str) -> Option<usize> {
    // SAFETY: the symbol is read only as an address, which is what `dlsym` returns.
    let address = *unsafe { library.get::<*const ()>(symbol.as_bytes()) }.ok()?;
    (!address.is_null()).then(|| address.expose_provenance())
}
