//! Which vector functions there are.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::scalar::Scalar;
use super::target::Arch;
use super::{Error, ErrorKind, Recipe, Target, VectorFunction, helpers, libm};
use crate::library::exports::{self, Accuracy};
use crate::vfabi::{CpuFeatures, Variant};

/// The vector functions that a program can link to. The start of the IR text route: see [`Recipe`].
///
/// Among variants of one width, your own come before a library's, and a later library's before an
/// earlier one's.
#[derive(Clone, Debug)]
pub struct Catalog {
    pub(super) families: BTreeMap<String, Family>,
}

/// A scalar function and its variants, best first.
#[derive(Clone, Debug)]
pub(super) struct Family {
    pub(super) scalar: Scalar,
    pub(super) is_libm: bool,
    pub(super) variants: Vec<VectorFunction>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self::new()
    }
}

impl Catalog {
    /// A catalog with no vector functions.
    pub fn new() -> Self {
        let family = |scalar: Scalar| {
            (
                scalar.name.clone(),
                Family {
                    scalar,
                    is_libm: true,
                    variants: Vec::new(),
                },
            )
        };
        Self {
            families: libm::functions().map(family).collect(),
        }
    }

    /// Adds the variants of libm's pure functions for which `has_symbol` is true.
    ///
    /// Answer from `dlsym`, or from the output of `nm` on the library that you will link.
    pub fn add_libm(&mut self, mut has_symbol: impl FnMut(&str) -> bool) {
        for export in exports::find(Accuracy::High, &mut has_symbol) {
            let family = self.families.get_mut(&export.function.name());
            if let (Some(family), Ok(variant)) = (family, Variant::parse(&export.name)) {
                // A shape that cannot be called is simply not offered.
                if let Ok(function) = VectorFunction::of_libm(variant, &family.scalar) {
                    family.insert(function);
                }
            }
        }
    }

    /// Adds one of your own. Its scalar function must have no effect but its results.
    ///
    /// It is an error if the scalar function, or the symbol, is already here with another type.
    pub fn add(&mut self, function: VectorFunction) -> Result<(), Error> {
        let conflict = |with: &str| {
            let message = format!(
                "cannot map `{}`: `{with}` is already known with another type: use that type, or another name",
                function.name
            );
            Err(Error::new(ErrorKind::Conflict, message))
        };
        let scalar = &function.scalar;
        if self
            .families
            .get(&scalar.name)
            .is_some_and(|family| family.scalar != *scalar)
        {
            return conflict(&scalar.name);
        }
        let shape =
            |function: &VectorFunction| (helpers::declaration(function), function.convention.isa);
        let clashes = |other: &VectorFunction| {
            other.symbol == scalar.name
                || (other.symbol == function.symbol && shape(other) != shape(&function))
        };
        if function.symbol == scalar.name || self.families.contains_key(&function.symbol) {
            return conflict(&function.symbol);
        }
        if let Some(other) = self.functions().find(|other| clashes(other)) {
            return conflict(&other.symbol);
        }
        let family = || Family {
            scalar: scalar.clone(),
            is_libm: false,
            variants: Vec::new(),
        };
        self.families
            .entry(scalar.name.clone())
            .or_insert_with(family)
            .insert(function);
        Ok(())
    }

    /// Starts the IR for one module.
    pub fn recipe<'a>(&'a self, target: &'a Target) -> Recipe<'a> {
        Recipe::new(self, target)
    }

    /// The family of `callee`, which may be an intrinsic.
    pub(super) fn family(&self, callee: &str) -> Option<&Family> {
        self.families.get(&libm::function_of(callee))
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &VectorFunction> {
        self.families.values().flat_map(|family| &family.variants)
    }
}

impl Family {
    fn insert(&mut self, function: VectorFunction) {
        self.variants.retain(|other| other.name != function.name);
        let at = self
            .variants
            .partition_point(|other| other.rank() < function.rank());
        self.variants.insert(at, function);
    }

    /// The variants that a function with these features can call, best first.
    pub(super) fn usable(&self, arch: Arch, features: CpuFeatures) -> Vec<&VectorFunction> {
        self.variants
            .iter()
            .filter(|function| function.usable_with(arch, features).is_some())
            .collect()
    }
}
