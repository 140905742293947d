//! The constant `SIMD` of a declared function.

use std::vec::Vec;

use super::entry::{BlockEntry, VectorEntry};
use super::support::Address;
use crate::library::Error;
use crate::vfabi::{Param, ParamKind, Signature, Type, Variant};

/// A function under [`#[declare_simd]`](crate::declare_simd): its names, types and addresses, as the
/// compiler knows them. It is the type of the function's constant `SIMD`.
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
    /// The name that C and a JIT's IR call it by: its exported or imported one, or else its Rust name.
    pub const fn name(&self) -> &'static str {
        self.0.name
    }

    /// The scalar function's type. For a function of arrays, that of one lane.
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
    /// C can link to the function only if it is exported.
    pub const fn c_declaration(&self) -> &'static str {
        self.0.c_declaration
    }

    /// Every variant for this target and its address, best first, whether or not this CPU can run it.
    pub fn variants(&self) -> impl Iterator<Item = (Variant<'static>, *const ())> + use<> {
        let named = self.0.variants.iter();
        named.filter_map(|(name, address)| Some((Variant::parse(name).ok()?, address.0)))
    }

    /// The best variant that this CPU runs, among those with no vector of over `max_register_bits`.
    ///
    /// It is masked only under `inbranch`. Shapes that compilers pass in different ways are left out: a
    /// vector of under 64 bits, a result wider than a register, and a mask in several AVX-512 pieces.
    pub fn best_variant(&self, max_register_bits: u32) -> Result<VectorEntry, Error> {
        let (name, signature) = (self.name(), self.signature());
        VectorEntry::best(name, signature, self.variants(), max_register_bits)
    }

    /// `map` in C's convention.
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
