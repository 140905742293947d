//! Finds the variants of libm's functions among a library's symbols.

use alloc::string::String;
use alloc::vec::Vec;

use super::libm::{Function, Kind};
use super::naming::Name;
use super::repairs::Repairs;
use super::vendor::{Accuracy, Vendor};
use crate::vfabi::{Isa, Type};

/// A variant that a library has.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub(crate) function: Function,
    /// The variant's name, with a redirect if the symbol is another.
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) vendor: Vendor,
    pub(crate) isa: Isa,
    /// Whether it is a slower twin of another variant, whose lanes never affect one another. It is
    /// used only where one input must give one result.
    pub(crate) is_twin: bool,
    /// For a variant of another function that gives one of this one's results, as `sin` does for
    /// `sincos`: that function, and which result.
    pub(crate) part: Option<(Function, usize)>,
}

impl Export {
    /// The function that the symbol itself computes.
    pub(crate) fn computes(&self) -> Function {
        self.part.map_or(self.function, |(other, _)| other)
    }

    /// The repairs that make every lane right, or `None` if the variant must not be used.
    ///
    /// With `is_consistent`, not even the last bit of a lane may depend on the other lanes.
    pub(crate) fn repairs(&self, is_consistent: bool) -> Option<Repairs> {
        (self.vendor).repairs(self.computes(), self.isa, is_consistent && !self.is_twin)
    }

    /// Whether one input gives one result with no further repair.
    pub(crate) fn has_independent_lanes(&self) -> bool {
        self.repairs(true) == self.repairs(false)
    }
}

/// The variants of libm's functions among the symbols for which `has_symbol` is true.
pub(crate) fn find(
    vendor: Vendor,
    accuracy: Accuracy,
    has_symbol: &mut dyn FnMut(&str) -> bool,
) -> Vec<Export> {
    let mut exports = Vec::new();
    for function in Function::all().filter(|function| function.kind == Kind::Mapped) {
        // The first scheme that has any variant of the function gives them all.
        let mut schemes = vendor.schemes(function, accuracy);
        let present = schemes.find_map(|(vendor, mut names)| {
            names.retain(|name| has_symbol(&name.symbol));
            (!names.is_empty()).then_some((vendor, names))
        });
        let Some((vendor, names)) = present else {
            continue;
        };
        exports.extend(names.into_iter().map(|name: Name| Export {
            function,
            name: name.variant,
            symbol: name.symbol,
            vendor,
            isa: name.isa,
            is_twin: name.is_twin,
            part: None,
        }));
    }
    let parts = [Type::F64, Type::F32].map(|float| sincos_parts(&exports, float));
    exports.extend(parts.into_iter().flatten());
    exports
}

/// `Sleef_sincos` returns a struct, which the ABI has no name for, so `sin` and `cos` stand in.
fn sincos_parts(exports: &[Export], float: Type) -> Vec<Export> {
    let part = |export: &Export| {
        let result = ["sin", "cos"]
            .iter()
            .position(|&base| base == export.function.base)?;
        let is_wanted = export.function.float == float && export.name != export.symbol;
        is_wanted.then_some(Export {
            function: Function::of("sincos", float)?,
            part: Some((export.function, result)),
            ..export.clone()
        })
    };
    let has_own = |export: &Export| Some(export.function) == Function::of("sincos", float);
    if exports.iter().any(has_own) {
        return Vec::new();
    }
    exports.iter().filter_map(part).collect()
}
