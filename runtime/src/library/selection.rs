//! A loaded library, and which of its functions are wanted.

use std::collections::BTreeMap;
use std::format;
use std::path::Path;
use std::string::String;
use std::sync::Arc;
use std::vec::Vec;

use super::error::{Error, ErrorKind};
use super::export::{self, Export};
use super::libm::{Function, Kind};
use super::loader::{self, SharedObject};
use super::vendor::{Accuracy, Vendor};

/// The vector variants of libm's functions that a shared library has.
///
/// A library is never unloaded, and is credited with its own symbols only, not its dependencies'.
#[derive(Clone, Debug)]
pub struct Library {
    name: Arc<str>,
    /// `None` for the built-in math.
    pub(crate) object: Option<SharedObject>,
    /// The library's own scalar functions, each with the symbol that a JIT's loops call it by.
    pub(crate) scalars: Arc<[(Function, String, usize)]>,
    /// By C name.
    functions: BTreeMap<String, Arc<[Found]>>,
    /// A bad name that was given to `only` or `without`.
    mistake: Option<Error>,
}

/// A variant and its address.
pub(crate) type Found = (Export, usize);

impl Library {
    /// glibc's libmvec, or an error where that is missing.
    pub fn libmvec() -> Result<Self, Error> {
        let cure = "it comes with glibc, from 2.22 on x86-64 and 2.38 on AArch64; elsewhere use `Library::sleef`";
        // SAFETY: this is the system's own C library, whose symbols follow the ABI.
        unsafe { Self::load("libmvec.so.1".as_ref(), "libmvec", Accuracy::High, cure) }
    }

    /// The system's SLEEF 3, or an error where that is missing.
    pub fn sleef(accuracy: Accuracy) -> Result<Self, Error> {
        let file = if cfg!(target_vendor = "apple") {
            "libsleef.3.dylib"
        } else {
            "libsleef.so.3"
        };
        let name = match accuracy {
            Accuracy::High => "libsleef (SLEEF u10)",
            Accuracy::Fast => "libsleef (SLEEF u35)",
        };
        let cure = "install SLEEF: `libsleef3` on Debian and Ubuntu, `sleef` from Fedora, conda-forge or Homebrew";
        // SAFETY: this is the system's own SLEEF, whose symbols are what their names say.
        unsafe { Self::load(file.as_ref(), name, accuracy, cure) }
    }

    /// Any library whose variants have `_ZGV` names, or `Sleef_` names at [`Accuracy::High`].
    ///
    /// # Safety
    ///
    /// Loading runs the library's initializers. Each symbol in it that is named as a variant of a
    /// libm function must be what its name says.
    pub unsafe fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let cure = "install the library, or give its full path";
        // SAFETY: passed on to the caller.
        unsafe { Self::load(path, &name, Accuracy::High, cure) }
    }

    /// # Safety
    ///
    /// As for `open`.
    unsafe fn load(path: &Path, name: &str, accuracy: Accuracy, cure: &str) -> Result<Self, Error> {
        // SAFETY: passed on to the caller.
        let object = unsafe { SharedObject::load(path) }.map_err(|error| {
            Error::new(
                ErrorKind::Load,
                format!("cannot load {path:?}: {error}: {cure}"),
            )
        })?;
        let vendor = Vendor::recognize(&mut |symbol| object.own(symbol).is_some());
        Ok(Self {
            object: Some(object),
            ..Self::new(name, vendor, accuracy, |symbol| object.own(symbol))
        })
    }

    /// The built-in math, from the addresses of its variants under their `_ZGV` names, and of its
    /// scalar functions under their C names.
    ///
    /// # Safety
    ///
    /// Each address must be the function that its name says, in C's calling convention.
    #[allow(dead_code)]
    pub(crate) unsafe fn from_table(name: &str, table: &[(&str, *const ())]) -> Self {
        let address = |symbol: &str| {
            let row = table.iter().find(|&&(name, _)| name == symbol);
            row.map(|(_, address)| address.expose_provenance())
        };
        Self::new(name, Vendor::Builtin, Accuracy::High, address)
    }

    fn new(
        name: &str,
        vendor: Vendor,
        accuracy: Accuracy,
        address: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        let exports = export::find(vendor, accuracy, &mut |symbol| address(symbol).is_some());
        let found = |export: &Export| Some((export.clone(), address(&export.symbol)?));
        let (mut functions, mut scalars) = (BTreeMap::new(), Vec::new());
        for same in exports.chunk_by(|one, next| one.function == next.function) {
            let function = same[0].function;
            functions.insert(function.name(), same.iter().filter_map(found).collect());
            let own = |symbol| Some((function, symbol, address(&function.name())?));
            scalars.extend(vendor.scalar_symbol(function).and_then(own));
        }
        Self {
            name: name.into(),
            object: None,
            scalars: scalars.into(),
            functions,
            mistake: None,
        }
    }

    /// What an audit calls it, such as `"libmvec"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The C names of the functions that it has variants of, in alphabetical order.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }

    /// This library with none but these functions. `"log"` and `"logf"` are two.
    ///
    /// A name that is not one of libm's vector functions makes each use of the result an error.
    #[must_use]
    pub fn only(&self, functions: &[&str]) -> Self {
        self.select(functions, true)
    }

    /// This library without these functions, whose names are checked as in [`only`](Self::only).
    #[must_use]
    pub fn without(&self, functions: &[&str]) -> Self {
        self.select(functions, false)
    }

    fn select(&self, names: &[&str], keep_named: bool) -> Self {
        let mut selected = self.clone();
        selected
            .functions
            .retain(|name, _| names.contains(&name.as_str()) == keep_named);
        let mistake = || names.iter().find_map(|name| function_named(name).err());
        selected.mistake = selected.mistake.or_else(mistake);
        selected
    }

    /// Every variant of the functions that are wanted, for any ISA.
    pub(crate) fn variants(&self) -> Result<Vec<&Found>, Error> {
        match &self.mistake {
            Some(mistake) => Err(mistake.clone()),
            None => Ok(self.functions.values().flat_map(|found| &**found).collect()),
        }
    }

    /// The address of the scalar function that goes with this library's variants.
    pub(crate) fn scalar_address(&self, name: &str) -> Option<usize> {
        let mut own = self.scalars.iter();
        let own = own.find(|(function, ..)| function.name() == name);
        own.map(|&(.., address)| address)
            .or_else(|| loader::in_process(name))
            .or_else(|| self.object?.reachable(name))
            .or_else(|| loader::in_libm(name))
    }
}

/// The function that C calls `name`, if libraries have variants of it.
pub(crate) fn function_named(name: &str) -> Result<Function, Error> {
    let cure = match Function::named(name) {
        Some(function) if function.kind == Kind::Mapped => return Ok(function),
        Some(function) if function.kind == Kind::Instruction => {
            "it is an instruction, so leave it out, and use the compiler's own"
        }
        Some(_) => "it always goes lane by lane, so leave it out",
        None if matches!(name, "lgamma" | "lgammaf") => "it writes `signgam`, so leave it out",
        None => "write one C name, as \"log\" for `double` or \"logf\" for `float`",
    };
    let message = format!("{name:?} is not a function that vector libraries are used for: {cure}");
    Err(Error::new(ErrorKind::UnknownFunction, message))
}
