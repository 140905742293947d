//! Finds the variants of libm's functions among a library's symbols.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::libm::Function;
use super::vendor::{Accuracy, Vendor};
use crate::vfabi::{Builder, Isa, Lanes, Param};

/// A variant that a library has. It has no mask.
///
/// One variant must serve every call of a function, also outside a loop. So the others are not
/// looked for, and neither are those with scalable lanes or with pointers.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub(crate) function: Function,
    /// The variant's name, with a redirect if the symbol is another.
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) vendor: Vendor,
    pub(crate) isa: Isa,
    /// Whether it uses half a register. Only a code generator with narrow vectors wants that.
    pub(crate) is_narrow: bool,
}

impl Export {
    /// Whether it is wrong for some inputs, or lets one lane change another, in any known version.
    pub(crate) fn is_faulty(&self) -> bool {
        let mut faults = self.vendor.faults(self.isa).iter();
        faults.any(|names| names.split(' ').any(|name| self.function.is_named(name)))
    }

    /// The variant of `function` for `isa`, under the name of `vendor`'s own if there is one.
    fn new(
        function: Function,
        (isa, is_narrow): (Isa, bool),
        vendor: Vendor,
        version: Option<&str>,
    ) -> Option<Self> {
        let lanes = (isa.register_bits()? >> u32::from(is_narrow)) / 8 / function.float.size();
        let (scalar, params) = (function.name(), function.params());
        let params = [Param::VECTOR].repeat(params.len());
        let builder = Builder::new(isa, Lanes::Fixed(lanes), &params).name(&scalar);
        let symbol = match version {
            Some(version) => super::vendor::sleef_symbol(function, isa, lanes, version)?,
            None => builder.build().ok()?.to_string(),
        };
        let builder = version.map_or(builder, |_| builder.redirect(&symbol));
        Some(Self {
            function,
            name: builder.build().ok()?.to_string(),
            symbol,
            vendor,
            isa,
            is_narrow,
        })
    }
}

/// The variants of libm's functions among the symbols for which `has_symbol` is true.
pub(crate) fn find(
    vendor: Vendor,
    accuracy: Accuracy,
    has_symbol: &mut dyn FnMut(&str) -> bool,
) -> Vec<Export> {
    let sleefs = accuracy.versions().iter();
    let sleefs = sleefs.map(|&version| (Vendor::Sleef, Some(version)));
    let schemes = Vec::from_iter([(vendor, None)].into_iter().chain(sleefs));
    let mut exports = Vec::new();
    for function in Function::all().filter(|function| function.can_have_variants()) {
        // The first scheme of names that has any variant of the function gives them all.
        for &(vendor, version) in &schemes {
            let before = exports.len();
            let shapes = Isa::all().map(|isa| (isa, false));
            let shapes = shapes.chain(version.map(|_| (Isa::Avx2, true)));
            let named = shapes.filter_map(|shape| Export::new(function, shape, vendor, version));
            exports.extend(named.filter(|export| has_symbol(&export.symbol)));
            if exports.len() > before {
                break;
            }
        }
    }
    exports
}
