//! Which vector functions there are, and which of them win.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::function::Origin;
use super::scalar::Scalar;
use super::{Error, ErrorKind, Target, VectorFunction};
use crate::library::export::{self, Export};
use crate::library::libm::{Function, Kind};
use crate::library::vendor::{Accuracy, Vendor};
use crate::vfabi::{Abi, CpuFeatures, Param};

/// The vector functions that a program can link to. Start here if you write IR as text, and then ask
/// for a [`Recipe`](super::Recipe).
///
/// When several sources have variants of one function, your own variants win over a library's, and a
/// library that was added later wins over an earlier one.
///
/// ```
/// use kernel_names::llvm::{Catalog, VectorFunction};
/// use kernel_names::vfabi::{Signature, Type, Variant};
///
/// let mut catalog = Catalog::new();
/// catalog.add_libm(|symbol| ["_ZGVbN2v_exp", "_ZGVdN4v_exp"].contains(&symbol));
/// let signature = Signature::new(Type::F64, &[Type::F64]);
/// catalog.add(VectorFunction::new(Variant::parse("_ZGVdN4v_softplus").unwrap(), &signature)?)?;
/// # Ok::<(), kernel_names::llvm::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// Only those that have a variant.
    families: BTreeMap<String, Family>,
    libraries: usize,
    pub(super) is_consistent: bool,
}

/// A scalar function and its variants, best first.
#[derive(Clone, Debug)]
pub(super) struct Family {
    pub(super) scalar: Scalar,
    pub(super) libm: Option<Function>,
    pub(super) variants: Vec<VectorFunction>,
}

impl Catalog {
    /// A catalog with no vector functions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a library: the variants of libm's pure functions for which `has_symbol` is true, under
    /// `_ZGV` names or SLEEF's own.
    ///
    /// Answer from `dlsym`, or from the whole output of `nm` on the library that you will link.
    /// The symbols tell who made the library, but not its version. So a variant is repaired if it is
    /// wrong in any known version. A library that is neither glibc's nor SLEEF gets the repairs of both.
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
        self.libraries += 1;
        for (export, loaded) in exports {
            let (libm, layer) = (export.function, self.libraries);
            if let Some(function) = VectorFunction::of_library(Origin {
                export,
                layer,
                loaded,
            }) {
                let family = self.families.entry(libm.name());
                let family = family.or_insert_with(|| Family::of_libm(libm));
                // The user's own function may have taken a name that is not reserved.
                if family.libm.is_some() {
                    family.insert(function);
                }
            }
        }
    }

    /// Adds a variant of one of your own functions, which must have no effect but its results.
    ///
    /// # Errors
    ///
    /// If the catalog already has the scalar function, or the variant's symbol, with another type.
    pub fn add(&mut self, function: VectorFunction) -> Result<(), Error> {
        let conflict = |with: &str| {
            let message = format!(
                "cannot map `{}`: `{with}` is already known with another type: use that type, or another name",
                function.name
            );
            Err(Error::new(ErrorKind::Conflict, message))
        };
        // The names of libm's other functions are free for the user's own.
        let taken = |name| {
            let is_taken =
                |family: &Cow<'_, Family>| family.libm.is_none_or(|libm| libm.kind == Kind::Mapped);
            self.family(name).filter(is_taken)
        };
        let scalar = &function.scalar;
        let known = taken(&scalar.name).map(|family| (family.scalar == *scalar, family.libm));
        if let Some((false, _)) = known {
            return conflict(&scalar.name);
        }
        if function.symbol == scalar.name || taken(&function.symbol).is_some() {
            return conflict(&function.symbol);
        }
        let clashes = |other: &&VectorFunction| {
            other.symbol == scalar.name
                || (other.symbol == function.symbol && other.passing != function.passing)
        };
        if let Some(other) = self.functions().find(clashes) {
            return conflict(&other.symbol);
        }
        let family = || Family {
            scalar: scalar.clone(),
            libm: known.and_then(|(_, libm)| libm),
            variants: Vec::new(),
        };
        let family = self
            .families
            .entry(scalar.name.clone())
            .or_insert_with(family);
        family.insert(function);
        Ok(())
    }

    /// Forgets the user's own variants of the function called `name`.
    #[cfg(all(feature = "inkwell", feature = "simd"))]
    pub(super) fn remove_own(&mut self, name: &str) {
        self.families.retain(|of, family| {
            (family.variants).retain(|variant| of != name || variant.origin.is_some());
            !family.variants.is_empty()
        });
    }

    /// The names of libm's functions that have variants.
    #[cfg(feature = "inkwell")]
    pub(super) fn libm_names(&self) -> impl Iterator<Item = &str> {
        let of_libm = self.families.iter().filter(|(_, it)| it.libm.is_some());
        of_libm.map(|(name, _)| &**name)
    }

    /// Has the variants of `sin` and `cos` stand in for a library's own variants of `sincos`.
    #[cfg(feature = "inkwell")]
    pub(super) fn split(&mut self, sincos: Function) -> Option<()> {
        let own = self.families.get(&sincos.name())?;
        let (layer, mut split) = (
            own.variants[0].origin.as_ref()?.layer,
            Family::of_libm(sincos),
        );
        for (result, base) in ["sin", "cos"].into_iter().enumerate() {
            let function = Function::of(base, sincos.float)?;
            let variants = &self.families.get(&function.name())?.variants;
            variants.iter().find(|variant| variant.layer() == layer)?;
            for variant in variants.iter().filter(|variant| variant.layer() == layer) {
                let mut origin = variant.origin.clone()?;
                (origin.export.function, origin.export.part) = (sincos, Some((function, result)));
                split.insert(VectorFunction::of_library(origin)?);
            }
        }
        self.families.insert(sincos.name(), split).map(drop)
    }

    /// Forgets all variants of the function called `name`.
    #[cfg(feature = "inkwell")]
    pub(super) fn remove(&mut self, name: &str) {
        self.families.remove(name);
    }

    /// Makes one input give the same bits in every position, at every length and outside a loop.
    ///
    /// Every call of a function then goes through one of its variants, which the target decides. A
    /// function goes lane by lane if each of its variants has a linear value, has scalable lanes, or
    /// lets one lane change the last bit of another in a way that cannot be repaired.
    pub fn set_consistent(&mut self, consistent: bool) {
        self.is_consistent = consistent;
    }

    /// The function called `name`, if it is libm's or has a variant.
    pub(super) fn family(&self, name: &str) -> Option<Cow<'_, Family>> {
        let reserved = || Function::named(name).filter(|function| function.is_reserved());
        let bare = || Some(Cow::Owned(Family::of_libm(reserved()?)));
        self.families.get(name).map(Cow::Borrowed).or_else(bare)
    }

    /// Whether a caller with these features gets no variant of `name`, because of a library's fault.
    #[cfg(feature = "inkwell")]
    pub(super) fn avoids(&self, name: &str, abi: Abi, features: CpuFeatures) -> bool {
        let winners = self
            .families
            .get(name)
            .map(|family| family.winners(abi, features));
        let mut able = winners
            .into_iter()
            .flatten()
            .filter(|it| it.can_copy_lanes())
            .peekable();
        able.peek().is_some() && able.all(|it| it.repairs(self.is_consistent).is_none())
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &VectorFunction> {
        self.families.values().flat_map(|family| &family.variants)
    }
}

impl Family {
    pub(super) fn of_libm(function: Function) -> Self {
        Self {
            scalar: Scalar::of_libm(function),
            libm: Some(function),
            variants: Vec::new(),
        }
    }

    /// A name has one variant, which is the user's own or else the latest.
    fn insert(&mut self, function: VectorFunction) {
        let is_rival = |other: &VectorFunction| other.name == function.name;
        if self
            .variants
            .iter()
            .any(|other| is_rival(other) && other.layer() > function.layer())
        {
            return;
        }
        self.variants.retain(|other| !is_rival(other));
        let at = self
            .variants
            .partition_point(|other| other.rank() < function.rank());
        self.variants.insert(at, function);
    }

    /// Whether every variant is a library's, so that it is known to be libm's function.
    pub(super) fn is_all_libraries(&self) -> bool {
        self.variants
            .iter()
            .all(|function| function.origin.is_some())
    }

    /// The variants that a function with these features can call, best first.
    pub(super) fn runnable(&self, abi: Abi, features: CpuFeatures) -> Vec<&VectorFunction> {
        let runs =
            |function: &&VectorFunction| function.needs(abi).is_some_and(|isa| features.runs(isa));
        self.variants.iter().filter(runs).collect()
    }

    /// Those of the source that wins. A mix would let the loop's width choose the source.
    fn winners(&self, abi: Abi, features: CpuFeatures) -> Vec<&VectorFunction> {
        let mut winners = self.runnable(abi, features);
        let layer = winners.first().map(|best| best.layer());
        winners.retain(|function| Some(function.layer()) == layer);
        winners
    }

    /// The variants that a function with these features is offered, best first.
    pub(super) fn usable(&self, abi: Abi, features: CpuFeatures) -> Vec<&VectorFunction> {
        let winners = self.winners(abi, features);
        // SLEEF's masked variants ignore the mask, or misplace their results.
        let is_spare = |function: &VectorFunction| {
            let is_masked_twin =
                function.is_masked() && winners.iter().any(|other| other.is_sibling_of(function));
            function.origin.is_some() && (is_masked_twin || function.is_twin())
        };
        winners
            .iter()
            .copied()
            .filter(|function| !is_spare(function))
            .collect()
    }

    /// The one variant that gives this result everywhere, for consistency.
    pub(super) fn only_variant(&self, target: &Target, result: usize) -> Option<&VectorFunction> {
        let winners = self.winners(target.abi, target.cpu_features).into_iter();
        let able = winners
            .filter(|function| function.can_copy_lanes() && function.output_for(result).is_some());
        let able = able.filter(|function| function.repairs(true).is_some());
        able.min_by_key(|function| {
            (
                function.params.iter().any(|&param| param != Param::VECTOR),
                function.widest_bits() > target.preferred_bits(),
                function
                    .export()
                    .is_some_and(|export| !export.has_independent_lanes()),
            )
        })
    }
}

impl VectorFunction {
    /// Which of its results is this result of its family's function, if any is.
    pub(super) fn output_for(&self, result: usize) -> Option<usize> {
        match self.export().and_then(|export| export.part) {
            Some((_, part)) => (part == result).then_some(0),
            None => Some(result),
        }
    }
}
