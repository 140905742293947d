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
use super::vendor::{Accuracy, Vendor, sleef_files};

/// The vector variants of libm's functions that a shared library has.
///
/// A library is never unloaded. Only the symbols that it defines itself count, and not those of the
/// libraries that it depends on.
///
/// ```no_run
/// use kernel_names::library::{Accuracy, Library};
///
/// let library = Library::libmvec().or_else(|_| Library::sleef(Accuracy::High))?;
/// assert!(library.functions().any(|name| name == "expf"));
/// # Ok::<(), kernel_names::library::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Library {
    name: Arc<str>,
    /// `None` for the built-in math.
    pub(crate) object: Option<SharedObject>,
    /// The addresses of the built-in scalar functions, which give the bits of their variants.
    scalars: Arc<BTreeMap<String, usize>>,
    /// By C name.
    functions: BTreeMap<String, Arc<[Found]>>,
    /// A bad name that was given to `only` or `without`.
    mistake: Option<Error>,
}

/// A variant and its address.
pub(crate) type Found = (Export, usize);

impl Library {
    /// Loads glibc's libmvec.
    ///
    /// # Errors
    ///
    /// If the system has no `libmvec.so.1`. glibc has it from 2.22 on x86-64, and from 2.38 on AArch64.
    pub fn libmvec() -> Result<Self, Error> {
        let cure = "libmvec comes with glibc, from 2.22 on x86-64 and 2.38 on AArch64; elsewhere use `Library::sleef`";
        // SAFETY: this is the system's own C library, whose symbols follow the ABI.
        unsafe { Self::load(&["libmvec.so.1"], "libmvec", Accuracy::High, cure) }
    }

    /// Loads the system's SLEEF 3, or else its SLEEF 4, whose files have a 4 for the 3.
    ///
    /// | System | Files that are tried, in turn |
    /// |---|---|
    /// | Linux and most others | `libsleef.so.3` |
    /// | macOS | `libsleef.3.dylib`, and then that file in `/opt/homebrew/lib`, `/usr/local/lib` and `/opt/local/lib` |
    /// | Windows | `sleef.dll` and `libsleef.dll` |
    ///
    /// # Errors
    ///
    /// If none of those files can be loaded. The error lists each one, with the loader's reason.
    pub fn sleef(accuracy: Accuracy) -> Result<Self, Error> {
        let name = match accuracy {
            Accuracy::High => "libsleef (SLEEF u10)",
            Accuracy::Fast => "libsleef (SLEEF u35)",
        };
        let cure = "install SLEEF: `libsleef3` on Debian and Ubuntu, `sleef` from Fedora, conda-forge or Homebrew; if it is in another folder, give its path to `Library::open`";
        // SAFETY: this is the system's own SLEEF, whose symbols are what their names say.
        unsafe { Self::load(sleef_files(std::env::consts::OS), name, accuracy, cure) }
    }

    /// Loads any library whose variants have `_ZGV` names, or `Sleef_` names at [`Accuracy::High`].
    ///
    /// Nothing is known of the faults of a library that is neither glibc's nor SLEEF, so each of its
    /// variants is used.
    ///
    /// # Errors
    ///
    /// If the file cannot be loaded.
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
        unsafe { Self::load(&[path], &name, Accuracy::High, cure) }
    }

    /// The first of `files` that can be loaded. The error gives each file's failure, and then `cure`.
    ///
    /// # Safety
    ///
    /// As for `open`.
    unsafe fn load(
        files: &[impl AsRef<Path>],
        name: &str,
        accuracy: Accuracy,
        cure: &str,
    ) -> Result<Self, Error> {
        let mut failures = Vec::new();
        for path in files.iter().map(AsRef::as_ref) {
            // SAFETY: passed on to the caller.
            match unsafe { SharedObject::load(path) } {
                Ok(object) => {
                    let vendor = Vendor::recognize(&mut |symbol| object.own(symbol).is_some());
                    return Ok(Self {
                        object: Some(object),
                        ..Self::new(name, vendor, accuracy, |symbol| object.own(symbol))
                    });
                }
                Err(error) => failures.push(format!("{path:?} ({error})")),
            }
        }
        let message = format!("cannot load {}: {cure}", failures.join(" or "));
        Err(Error::new(ErrorKind::Load, message))
    }

    /// The built-in math, from the addresses of its variants under their `_ZGV` names, and of its
    /// scalar functions under their C names.
    ///
    /// # Safety
    ///
    /// Each address must be the function that its name says, in C's calling convention.
    #[cfg(feature = "simd")]
    pub(crate) unsafe fn from_table(name: &str, table: &[(&str, *const ())]) -> Self {
        let address = |symbol: &str| {
            let row = table.iter().find(|&&(name, _)| name == symbol);
            row.map(|(_, address)| address.expose_provenance())
        };
        let mut library = Self::new(name, Vendor::Builtin, Accuracy::High, address);
        let scalar = |name: String| Some((name.clone(), address(&name)?));
        let names = Function::all().map(Function::name);
        library.scalars = Arc::new(names.filter_map(scalar).collect());
        // On a target that has no variants, slices can still use the function.
        for name in library.scalars.keys() {
            library.functions.entry(name.clone()).or_default();
        }
        library
    }

    fn new(
        name: &str,
        vendor: Vendor,
        accuracy: Accuracy,
        address: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        let exports = export::find(vendor, accuracy, &mut |symbol| address(symbol).is_some());
        let found = |export: &Export| Some((export.clone(), address(&export.symbol)?));
        let mut functions = BTreeMap::new();
        for same in exports.chunk_by(|one, next| one.function == next.function) {
            let function = same[0].function;
            functions.insert(function.name(), same.iter().filter_map(found).collect());
        }
        Self {
            name: name.into(),
            object: None,
            scalars: Arc::default(),
            functions,
            mistake: None,
        }
    }

    /// The name that an audit gives the library, such as `"libmvec"`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The C names of the functions that it has variants of, in alphabetical order.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.keys().map(String::as_str)
    }

    /// A copy of this library with only these functions. They go by their C names, so `"log"` and
    /// `"logf"` are two functions.
    ///
    /// If a name is not one of libm's vector functions, every use of the copy gives an [`Error`].
    #[must_use]
    pub fn only(&self, functions: &[&str]) -> Self {
        self.select(functions, true)
    }

    /// A copy of this library without these functions. The names are checked as in [`only`](Self::only).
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
        (self.scalars.get(name).copied())
            .or_else(|| loader::in_process(name))
            .or_else(|| self.object?.reachable(name))
            .or_else(|| loader::in_libm(name))
    }
}

/// The function that C calls `name`, if libraries have variants of it.
pub(crate) fn function_named(name: &str) -> Result<Function, Error> {
    let cure = match Function::named(name) {
        Some(function) if function.can_have_variants() => return Ok(function),
        Some(function) if function.kind == Kind::SinCos => {
            "it is computed as \"sin\" and \"cos\", so name those"
        }
        Some(function) if function.kind == Kind::Instruction => {
            "it is an instruction of the CPU, so leave it out and use the compiler's own"
        }
        Some(_) => "no library has a variant of it, so leave it out",
        None if matches!(name, "lgamma" | "lgammaf") => "it writes `signgam`, so leave it out",
        None => "write one C name, as \"log\" for `double` or \"logf\" for `float`",
    };
    let message = format!("{name:?} is not a function that vector libraries are used for: {cure}");
    Err(Error::new(ErrorKind::UnknownFunction, message))
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::string::ToString;

    use super::*;

    #[test]
    fn a_failed_load_lists_every_file_that_was_tried_and_why() {
        for files in ["macos", "windows"].map(sleef_files) {
            // SAFETY: Linux has none of these files.
            let error = unsafe { Library::load(files, "", Accuracy::High, "cure") }.unwrap_err();
            let text = error.to_string();
            assert!(
                files
                    .iter()
                    .all(|file| text.contains(&format!("{file:?} ("))),
                "{text}"
            );
            assert_eq!(text.matches("No such file").count(), files.len(), "{text}");
        }
    }

    #[test]
    #[cfg(feature = "simd")]
    fn a_built_in_function_without_variants_is_still_listed() {
        extern "C" fn exp(x: f64) -> f64 {
            x.exp()
        }
        let address = exp as *const ();
        // SAFETY: the function is `exp`.
        let library = unsafe { Library::from_table("", &[("exp", address)]) };
        assert!(library.functions().eq(["exp"]));
        assert_eq!(library.scalar_address("exp"), Some(address.addr()));
    }

    #[test]
    fn a_later_file_is_loaded_if_an_earlier_one_is_missing() {
        // SAFETY: this is the system's own C library.
        let library =
            unsafe { Library::load(&["missing.so", "libm.so.6"], "", Accuracy::High, "") };
        assert!(library.unwrap().object.unwrap().own("cbrt").is_some());
    }
}
