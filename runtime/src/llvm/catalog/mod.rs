//! What may be called: libm's functions and who computes them, the user's own, and the target.

mod callable;
mod family;
mod function;
pub(super) mod intrinsics;
pub(super) mod scalar;
mod target;

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

pub(super) use self::family::Family;
pub use self::function::VectorFunction;
pub use self::scalar::PointerUse;
use self::scalar::Scalar;
pub use self::target::Target;
use super::{Error, ErrorKind};
use crate::library::export::{self, Export};
use crate::library::libm::Function;
use crate::library::vendor::{Accuracy, Vendor};
use crate::math::is_builtin;

/// The vector functions that a program can use. Start here if you write IR as text, and then ask for
/// a [`Recipe`](super::Recipe).
///
/// When several sources have one function, your own variants win over a library's, and a library
/// that was added later wins over an earlier one.
///
/// ```
/// use kernel_names::llvm::{Catalog, VectorFunction};
/// use kernel_names::vfabi::{Signature, Type, Variant};
///
/// let mut catalog = Catalog::builtin();
/// let signature = Signature::new(Type::F64, &[Type::F64]);
/// catalog.add(VectorFunction::new(Variant::parse("_ZGVdN4v_softplus").unwrap(), &signature)?)?;
/// # Ok::<(), kernel_names::llvm::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The user's own functions that have variants.
    own: BTreeMap<String, Family>,
    /// For each of libm's functions, who has it. The latest comes last.
    libm: BTreeMap<String, Vec<Provider>>,
}

#[derive(Clone, Debug)]
enum Provider {
    Builtin,
    Library(Family),
}

/// What computes a function.
#[derive(Clone, Copy, Debug)]
pub(super) enum Source<'a> {
    /// This crate's math, which is written into the module at any width.
    Builtin,
    /// One variant serves every call, so that one input gives one result.
    Variant(&'a VectorFunction),
    /// The user's scalar function, or whichever of its variants fits a loop.
    Own(&'a Family),
    /// The scalar function alone.
    #[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
    Scalar(Lack),
}

/// Why a function has only its scalar form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lack {
    Variant,
    /// The target can run none of its variants.
    Features,
    /// The built-in math needs fused multiply-add.
    Fma,
    /// The library's variant is faulty.
    SoundVariant,
}

impl Catalog {
    /// A catalog with no vector functions.
    pub fn new() -> Self {
        Self::default()
    }

    /// A catalog with the functions of [`math::fused`](crate::math::fused), under their C names.
    ///
    /// They are written into the module as IR, so the compiled code needs no math library. They give
    /// the same bits as in Rust, on every target that has fused multiply-add. Any other target keeps
    /// the C library's scalar functions.
    pub fn builtin() -> Self {
        let mut catalog = Self::new();
        catalog.add_builtin(Function::all().map(Function::name));
        catalog
    }

    pub(super) fn add_builtin(&mut self, names: impl Iterator<Item = String>) {
        for name in names.filter(|name| is_builtin(name)) {
            self.libm.entry(name).or_default().push(Provider::Builtin);
        }
    }

    /// Adds a library: the variants of libm's pure functions for which `has_symbol` is true, under
    /// `_ZGV` names or SLEEF's own.
    ///
    /// Answer from `dlsym`, or from the whole output of `nm` on the library that you will link. The
    /// symbols tell who made the library, but not its version. So a variant is not used if it is
    /// wrong in any known version, and the [built-in](Self::builtin) function takes its place.
    pub fn add_libm(&mut self, mut has_symbol: impl FnMut(&str) -> bool) {
        let vendor = Vendor::recognize(&mut has_symbol);
        let exports = export::find(vendor, Accuracy::High, &mut has_symbol);
        self.add_library(exports.into_iter().map(|export| (export, None)));
    }

    /// Each export comes with its library's name and its address, if it is loaded.
    pub(super) fn add_library(
        &mut self,
        exports: impl Iterator<Item = (Export, Option<(String, usize)>)>,
    ) {
        let mut families = BTreeMap::new();
        for (export, loaded) in exports.filter(|(export, _)| !export.is_narrow) {
            if let Some(variant) = VectorFunction::of_library(export, loaded) {
                Family::insert(&mut families, variant);
            }
        }
        for (name, family) in families {
            let providers = self.libm.entry(name).or_default();
            providers.push(Provider::Library(family));
        }
    }

    /// Adds a variant of one of your own functions, which must have no effect but its results.
    ///
    /// # Errors
    ///
    /// If the catalog already has the scalar function, or the variant's symbol, with another type.
    pub fn add(&mut self, function: VectorFunction) -> Result<(), Error> {
        let scalar = &function.scalar;
        // Nothing here says where the scalar function is, so a name of libm means libm's.
        let libms = Function::named(&scalar.name).filter(|it| it.is_reserved());
        let libms = libms.filter(|it| it.can_have_variants() && self.own(&scalar.name).is_none());
        if libms.is_some_and(|libms| Scalar::of_libm(libms) != *scalar) {
            return Err(conflict(&function, &scalar.name));
        }
        self.add_own(function)
    }

    /// [`add`](Self::add) for a function that takes libm's place if it has the same name.
    pub(super) fn add_own(&mut self, function: VectorFunction) -> Result<(), Error> {
        let (scalar, symbol) = (&function.scalar, &function.symbol);
        if (self.own(&scalar.name)).is_some_and(|family| family.scalar != *scalar) {
            return Err(conflict(&function, &scalar.name));
        }
        let is_scalar = self.own(symbol).is_some() || self.libm_function(symbol).is_some();
        if is_scalar || *symbol == scalar.name {
            return Err(conflict(&function, symbol));
        }
        let clashes = |other: &&VectorFunction| {
            other.symbol == scalar.name
                || (other.symbol == *symbol && other.passing != function.passing)
        };
        if let Some(other) = self.variants().find(clashes) {
            return Err(conflict(&function, &other.symbol));
        }
        Family::insert(&mut self.own, function);
        Ok(())
    }

    /// Forgets the user's own variants of the function called `name`.
    #[cfg(feature = "inkwell")]
    pub(super) fn remove_own(&mut self, name: &str) {
        self.own.remove(name);
    }

    #[cfg(feature = "inkwell")]
    pub(super) fn own_names(&self) -> impl Iterator<Item = String> {
        self.own.keys().cloned()
    }

    /// The variant that has this symbol.
    #[cfg(feature = "inkwell")]
    pub(super) fn variant(&self, symbol: &str) -> Option<&VectorFunction> {
        self.variants().find(|variant| variant.symbol == symbol)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.own.is_empty() && self.libm.is_empty()
    }

    pub(super) fn own(&self, name: &str) -> Option<&Family> {
        self.own.get(name)
    }

    /// The function of libm that `name` stands for, unless the user has one of that name.
    pub(super) fn libm_function(&self, name: &str) -> Option<Function> {
        Function::named(name).filter(|it| it.is_reserved() || self.libm.contains_key(name))
    }

    /// What computes libm's `function` in a module for `target`.
    pub(super) fn source(&self, function: Function, target: &Target) -> Source<'_> {
        let name = function.name();
        // `fmod` is exact, so ours agrees with every library's.
        let is_exact = function.base == "fmod" && !self.is_empty();
        let lack = match self.latest(function, target) {
            Ok(Source::Variant(variant)) if variant.is_faulty() => Lack::SoundVariant,
            Ok(source) => return source,
            Err(lack) => lack,
        };
        match is_exact || (lack == Lack::SoundVariant && is_builtin(&name)) {
            true if target.has_fma() => Source::Builtin,
            _ => Source::Scalar(lack),
        }
    }

    /// The latest source of `function` that `target` can run, even if it is faulty.
    pub(super) fn latest(&self, function: Function, target: &Target) -> Result<Source<'_>, Lack> {
        let (name, mut lack) = (function.name(), Lack::Variant);
        let own = self.own(&name);
        let own = own.filter(|own| own.scalar == Scalar::of_libm(function));
        if let Some(variant) = own.and_then(|own| own.only_variant(target)) {
            return Ok(Source::Variant(variant));
        }
        for provider in self.libm.get(&name).into_iter().flatten().rev() {
            lack = match provider {
                Provider::Builtin if target.has_fma() => return Ok(Source::Builtin),
                Provider::Builtin => Lack::Fma,
                Provider::Library(family) => match family.only_variant(target) {
                    Some(variant) => return Ok(Source::Variant(variant)),
                    None => Lack::Features,
                },
            };
        }
        Err(lack)
    }

    /// Every variant. Of two with one symbol, the one that wins comes first.
    pub(super) fn variants(&self) -> impl Iterator<Item = &VectorFunction> {
        let providers = self.libm.values().flat_map(|all| all.iter().rev());
        let libraries = providers.filter_map(|provider| match provider {
            Provider::Library(family) => Some(family),
            Provider::Builtin => None,
        });
        let families = self.own.values().chain(libraries);
        families.flat_map(|family| &family.variants)
    }
}

fn conflict(function: &VectorFunction, with: &str) -> Error {
    let message = format!(
        "cannot map `{}`: `{with}` is already known with another type: use that type, or another name",
        function.name
    );
    Error::new(ErrorKind::Conflict, message)
}
