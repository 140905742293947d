//! A function as a call names it.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::llvm::catalog::{Catalog, Family};
use crate::llvm::libm::{self, Intrinsic};
use crate::vfabi::Width;

/// One of libm's functions or of the catalog's, under its own name or an intrinsic's.
#[derive(Clone)]
pub(in crate::llvm) struct Callee<'a> {
    pub(in crate::llvm) family: Cow<'a, Family>,
    /// The name of its scalar form: the function's own, or its intrinsic's.
    pub(in crate::llvm) scalar: String,
    /// The number of lanes, if it takes whole vectors.
    pub(in crate::llvm) width: Option<Width>,
    /// Whether the call is on `half`. The other fields then describe the function on `float`.
    pub(in crate::llvm) is_half: bool,
}

impl<'a> Callee<'a> {
    /// `None` if neither libm nor the catalog has the function, or LLVM lacks the intrinsic.
    pub(in crate::llvm) fn named(catalog: &'a Catalog, name: &str) -> Option<Self> {
        if let Some(family) = catalog.family(name) {
            return Some(Self::on_scalars(family, name));
        }
        let intrinsic = Intrinsic::parse(name)?;
        Some(Self {
            family: catalog.family(&intrinsic.function.name())?,
            scalar: libm::intrinsic_of(intrinsic.function, None)?,
            width: intrinsic.width,
            is_half: intrinsic.is_half,
        })
    }

    /// An intrinsic such as `llvm.sqrt.f64`, which is LLVM's whatever the catalog has.
    pub(in crate::llvm) fn instruction(intrinsic: &str) -> Option<Self> {
        let family = Family::of_libm(libm::instruction_named(intrinsic)?);
        Some(Self::on_scalars(Cow::Owned(family), intrinsic))
    }

    fn on_scalars(family: Cow<'a, Family>, name: &str) -> Self {
        Self {
            family,
            scalar: name.into(),
            width: None,
            is_half: false,
        }
    }
}
