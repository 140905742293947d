//! The symbols under which a library may have a function's variants.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::libm::Function;
use crate::vfabi::{Builder, Isa, Lanes, Param, Type};

/// A symbol to look for, and what it is if the library has it.
pub(super) struct Name {
    /// Its Vector Function ABI name, with a redirect if the symbol is another.
    pub(super) variant: String,
    pub(super) symbol: String,
    pub(super) isa: Isa,
    /// As `Export::is_twin`.
    pub(super) is_twin: bool,
}

/// The lanes of `function` in this many bits, or for 0 in a scalable register.
pub(super) fn lanes(function: Function, bits: u32) -> Lanes {
    match bits / 8 / function.float.size() {
        0 => Lanes::Scalable,
        lanes => Lanes::Fixed(lanes),
    }
}

/// The Vector Function ABI's names, such as `_ZGVdN4v_sin`.
pub(super) fn abi_names(function: Function) -> Vec<Name> {
    use Isa::*;
    let whole = [Sse, Avx, Avx2, Avx512, AdvSimd, Sve];
    let whole = whole.map(|isa| (isa, isa.register_bits().unwrap_or(0)));
    // glibc on x86-64 takes vectors of pointers. The others take linear ones, which are faster,
    // and which win by coming later.
    let pointers = [Param::VECTOR, Param::linear_pointer(function.float, 1)];
    let mut styles = Vec::from(pointers.map(|pointer| {
        let param = |param: Type| match param.is_pointer() {
            true => pointer,
            false => Param::VECTOR,
        };
        function.params().into_iter().map(param).collect::<Vec<_>>()
    }));
    styles.dedup();

    let (scalar, mut names) = (function.name(), Vec::new());
    for params in &styles {
        for (isa, bits) in whole.into_iter().chain([(AdvSimd, 64)]) {
            let builder = Builder::new(isa, lanes(function, bits), params).name(&scalar);
            let built = [false, true].map(|masked| builder.masked(masked).build());
            names.extend(built.iter().flatten().map(|variant| Name {
                variant: variant.to_string(),
                symbol: variant.to_string(),
                isa,
                is_twin: false,
            }));
        }
    }
    names
}
