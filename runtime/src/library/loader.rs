//! Shared objects, and the addresses in them.

use std::boxed::Box;
use std::path::Path;
use std::string::{String, ToString};
use std::sync::OnceLock;

/// Never unloaded, since nothing tells when the last code that calls into it has run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedObject {
    library: &'static libloading::Library,
    #[cfg(unix)]
    handle: usize,
}

impl SharedObject {
    /// # Safety
    ///
    /// Runs the library's initializers.
    pub(super) unsafe fn load(path: &Path) -> Result<Self, String> {
        // SAFETY: passed on to the caller.
        let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
            // The system's own words, which say why, may be in the error's source.
            let source = std::error::Error::source(&error);
            source.map_or_else(|| error.to_string(), ToString::to_string)
        })?;
        #[cfg(unix)]
        let (library, handle) = {
            use libloading::os::unix::Library;
            let handle = Library::from(library).into_raw();
            // SAFETY: the handle has just come from `into_raw`.
            (unsafe { Library::from_raw(handle) }.into(), handle.addr())
        };
        Ok(Self {
            library: Box::leak(Box::new(library)),
            #[cfg(unix)]
            handle,
        })
    }

    /// The address of `symbol` in it or in one of its dependencies.
    pub(crate) fn reachable(self, symbol: &str) -> Option<usize> {
        address_in(self.library, symbol)
    }

    /// The address of `symbol`, if it defines that itself.
    pub(crate) fn own(self, symbol: &str) -> Option<usize> {
        self.reachable(symbol)
            .filter(|&address| self.holds(address))
    }

    #[cfg(unix)]
    fn holds(self, address: usize) -> bool {
        // SAFETY: `Dl_info` is plain data, and `dladdr` takes any address. With `RTLD_NOLOAD`,
        // `dlopen` only counts one more use of a file that is loaded, and `dlclose` one less.
        unsafe {
            let mut info = std::mem::zeroed();
            if libc::dladdr(std::ptr::without_provenance(address), &mut info) == 0 {
                return false;
            }
            let holder = libc::dlopen(info.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD);
            !holder.is_null() && libc::dlclose(holder) == 0 && holder.addr() == self.handle
        }
    }

    /// Windows does not look in a library's dependencies.
    #[cfg(not(unix))]
    fn holds(self, _: usize) -> bool {
        true
    }
}

/// The address of `symbol` in the program, or in a library that is loaded globally.
pub(crate) fn in_process(symbol: &str) -> Option<usize> {
    #[cfg(unix)]
    let process = libloading::os::unix::Library::this();
    #[cfg(windows)]
    let process = libloading::os::windows::Library::this().ok()?;
    address_in(&process.into(), symbol)
}

/// The address of `symbol` in the C library's math, which a program that never calls it does not link.
pub(crate) fn in_libm(symbol: &str) -> Option<usize> {
    static LIBM: OnceLock<Option<SharedObject>> = OnceLock::new();
    let file = match std::env::consts::OS {
        "windows" => "ucrtbase.dll",
        "macos" | "ios" => "/usr/lib/libSystem.B.dylib",
        "linux" => "libm.so.6",
        _ => "libm.so",
    };
    // SAFETY: this is the system's own C library.
    let libm = LIBM.get_or_init(|| unsafe { SharedObject::load(file.as_ref()) }.ok());
    libm.as_ref()?.reachable(symbol)
}

fn address_in(library: &libloading::Library, symbol: &str) -> Option<usize> {
    // SAFETY: the symbol is read only as an address, which is what `dlsym` returns.
    let address = *unsafe { library.get::<*const ()>(symbol.as_bytes()) }.ok()?;
    (!address.is_null()).then(|| address.expose_provenance())
}
