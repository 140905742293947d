//! Maps a `#[declare_simd]` function.

use std::string::ToString;
use std::sync::Arc;
use std::vec::Vec;

use super::check::addresses::Given;
use super::mappings::sealed::AddTo;
use super::{Mappings, Source};
use crate::llvm::catalog::scalar::Scalar;
use crate::llvm::{Error, PointerUse, VectorFunction};
use crate::simd::Declared;

impl Source for Declared {}

impl AddTo for Declared {
    fn add_to(&self, mappings: &mut Mappings) -> Result<(), Error> {
        // A variant with a pointer is refused for want of its use, and so is never offered.
        let variants = self.variants().filter_map(|(variant, address)| {
            Some((
                VectorFunction::new(variant, &self.signature()).ok()?,
                address,
            ))
        });
        mappings.replace(self, variants.collect())
    }
}

impl Mappings {
    /// [Adds](Self::add) a `#[declare_simd]` function, with the use of each of its pointers, in order.
    ///
    /// # Errors
    ///
    /// Fails if the function has variants, and LLVM can call none of them with these uses.
    ///
    /// # Safety
    ///
    /// The function must use its pointers only as `pointers` says.
    pub unsafe fn add_with_pointers(
        &mut self,
        function: &Declared,
        pointers: &[PointerUse],
    ) -> Result<(), Error> {
        let (mut variants, mut refusal) = (Vec::new(), None);
        for (variant, address) in function.variants() {
            match VectorFunction::with_pointers(variant, &function.signature(), pointers) {
                Ok(variant) => variants.push((variant, address)),
                Err(error) => refusal = Some(error),
            }
        }
        match refusal {
            Some(error) if variants.is_empty() => Err(error),
            _ => self.replace(function, variants),
        }
    }

    /// Makes `function` the one that has its name. Two modules may each have an `f`, and a loop must
    /// not call one in its body and the other in its remainder. After an error nothing has changed.
    fn replace(
        &mut self,
        function: &Declared,
        variants: Vec<(VectorFunction, *const ())>,
    ) -> Result<(), Error> {
        let (name, is_imported) = (function.name(), function.0.is_imported);
        let mut changed = self.clone();
        let catalog = Arc::make_mut(&mut changed.catalog);
        let given = &mut Arc::make_mut(&mut changed.addresses).given;
        catalog.remove_own(name);
        let of_type = function.signature().to_string();
        let libm = catalog.libm_function(name).filter(|_| is_imported);
        if libm.is_some_and(|libm| Scalar::of_libm(libm).to_string() == of_type) {
            // It is libm's own function, whose variants count as a library's.
            given.remove(name);
        } else {
            let scalar = Given {
                certain_type: Some(of_type),
                ..Given::at(function.address())
            };
            given.insert(name.into(), scalar);
        }
        for (mut variant, address) in variants {
            variant.may_be_sleefs = is_imported;
            given.insert(variant.symbol.clone(), Given::at(address));
            catalog.add_own(variant)?;
        }
        *self = changed;
        Ok(())
    }
}
