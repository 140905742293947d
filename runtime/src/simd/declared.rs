//! The constant `SIMD` of a declared function.

use std::vec::Vec;

use super::entry::{BlockEntry, VectorEntry};
use super::support::Address;
use crate::library::Error;
use crate::vfabi::{Param, ParamKind, Signature, Type, Variant};

/// Describes a [`#[declare_simd]`](crate::declare_simd) function to a JIT or a C header, by its names,
/// types and addresses. It is the type of the function's constant `SIMD`.
///
/// ```
/// use kernel_names::declare_simd;
///
/// #[declare_simd(uniform(scale), notinbranch)]
/// fn softsign(x: f32, scale: f32) -> f32 { scale * x / (1.0 + x.abs()) }
///
/// assert_eq!(
///     softsign::SIMD.c_declaration(),
///     "#pragma omp declare simd uniform(scale) notinbranch\nfloat softsign(float x, float scale);",
/// );
/// for (variant, address) in softsign::SIMD.variants() {
///     println!("{variant} is at {address:p}");
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Declared(pub(crate) Facts);

impl Declared {
    /// The name by which C and a JIT call the function: its exported or imported name, or else its Rust name.
    pub const fn name(&self) -> &'static str {
        self.0.name
    }

    /// The scalar function's type. For a function of arrays, this is the type for one lane.
    pub const fn signature(&self) -> Signature<'static> {
        self.0.signature
    }

    /// What the clauses make of each parameter: vector, uniform or linear.
    pub const fn params(&self) -> &'static [Param<'static>] {
        self.0.params
    }

    /// The address of the scalar function, in C's convention.
    pub const fn address(&self) -> *const () {
        self.0.scalar.0
    }

    /// The pragma and the declaration, on two lines, for a header that includes `<stdint.h>`.
    ///
    /// C can link to the function only if it is exported. For a loop to call the variants, compile it
    /// with GCC and `-fopenmp-simd`, and put `#pragma omp simd` on it. Some cases need more:
    ///
    /// - For a call under an `if`, add `__attribute__((const))` to the declaration. GCC 12 never calls
    ///   a masked variant, and GCC 15 does.
    /// - With a linear parameter, give GCC 12 `--param=vect-epilogues-nomask=0`. Otherwise it passes
    ///   wrong values in a loop's vectorized remainder, even to variants of its own.
    /// - On AArch64, the variants follow GCC 15's rules for the number of lanes. Where a vector would
    ///   not fit a register, neither GCC nor this crate has a variant.
    pub const fn c_declaration(&self) -> &'static str {
        self.0.c_declaration
    }

    /// Every variant for this target and its address, best first, whether or not this CPU can run it.
    pub fn variants(&self) -> impl Iterator<Item = (Variant<'static>, *const ())> + use<> {
        let named = self.0.variants.iter();
        named.filter_map(|(name, address)| Some((Variant::parse(name).ok()?, address.0)))
    }

    /// The best variant that this CPU runs, among those with no vector wider than `max_register_bits`.
    ///
    /// The variant is masked only if the function has `inbranch`. Compilers disagree on how to pass a
    /// vector of under 64 bits, a result wider than a register, and a mask in several AVX-512 pieces, so
    /// a variant with one of those is never chosen.
    ///
    /// # Errors
    ///
    /// If no variant is left, as on Windows. [`block`](Self::block) works everywhere.
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        let (name, signature) = (self.name(), self.signature());
        VectorEntry::best(name, signature, self.variants(), max_register_bits)
    }

    /// An entry point that does what `map` does, in C's calling convention.
    pub fn block(&self) -> BlockEntry {
        let signature = self.signature();
        let params = self.params().iter().zip(signature.params());
        let params = params.map(|(param, lane)| match param.kind() {
            ParamKind::Vector => Type::Ptr,
            _ => *lane,
        });
        let params: Vec<Type> = params.collect();
        let context = core::ptr::null();
        BlockEntry::new(self.0.block.0, context, &params, signature.result())
    }
}

/// What the compiler knows of a declared function.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The scalar function's symbol.
    pub name: &'static str,
    /// The scalar function's type.
    pub signature: Signature<'static>,
    /// What the clauses make of each parameter.
    pub params: &'static [Param<'static>],
    /// Its declaration in C, with the pragma.
    pub c_declaration: &'static str,
    /// The scalar function, in C's convention.
    pub scalar: Address,
    /// The function that a `BlockEntry` describes.
    pub block: Address,
    /// Whether a library has the variants.
    pub is_imported: bool,
    /// Each variant for this target, by its name.
    pub variants: &'static [(&'static str, Address)],
}

/// The value of `SIMD`.
///
/// # Safety
///
/// Each address is that of a function which is what the names and the signature say.
#[allow(unsafe_code)]
pub const unsafe fn declared(facts: Facts) -> Declared {
    Declared(facts)
}
