//! One vector function, checked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::convention::{Convention, MOST_MASKED_LANES};
use super::scalar::Scalar;
use super::target::Arch;
use super::{Error, ErrorKind, PointerUse, libm};
use crate::vfabi::{self, CpuFeatures, Isa, Param, Signature, Step, Type, Variant};

/// A vector variant of a pure function, in a shape that LLVM can be made to call correctly.
///
/// A hardware name follows GCC's convention for its ISA, masks included. An `_LLVM_` name takes its
/// vectors, and any `<N x i1>` mask, as LLVM passes them, unless it redirects to a hardware name.
///
/// An unmasked variant that is called under an `if` gets a copy of an active lane in each inactive
/// one. That cannot be done with a linear value or scalable lanes: such a variant must tolerate
/// whatever the inactive lanes hold, or have a masked sibling.
///
/// ```
/// use kernel_names::llvm::{PointerUse, VectorFunction};
/// use kernel_names::vfabi::{Signature, Type, Variant};
///
/// // double split(double x, double *rest);
/// let signature = Signature::new(Type::F64, &[Type::F64, Type::Ptr]);
/// let split = |name| {
///     let rest = PointerUse::Writes(Type::F64);
///     VectorFunction::with_pointers(Variant::parse(name).unwrap(), &signature, &[rest])
/// };
/// assert!(split("_ZGVdN4vl8_split").is_ok());
/// assert!(split("_ZGVdN4vl_split").unwrap_err().to_string().ends_with("in bytes: write `l8`"));
/// ```
#[derive(Clone, Debug)]
pub struct VectorFunction {
    pub(super) name: String,
    pub(super) symbol: String,
    pub(super) scalar: Scalar,
    pub(super) convention: Convention,
    /// The parameters of the value form.
    pub(super) params: Vec<Param<'static>>,
    /// Whether it is one of libm's, which take any input.
    pub(super) from_library: bool,
    preference: (Reverse<u8>, bool, Reverse<u32>),
}

impl VectorFunction {
    /// `variant`, whose scalar function has this `signature` and takes no pointer.
    pub fn new(variant: Variant<'_>, signature: &Signature<'_>) -> Result<Self, Error> {
        Self::with_pointers(variant, signature, &[])
    }

    /// `variant`, with the use of each pointer in `signature`, in order.
    pub fn with_pointers(
        variant: Variant<'_>,
        signature: &Signature<'_>,
        pointers: &[PointerUse],
    ) -> Result<Self, Error> {
        let scalar = Scalar::new(
            &libm::function_of(variant.scalar_name()),
            signature,
            pointers,
        );
        Self::checked(
            variant,
            signature,
            scalar.map_err(|problem| refusal(variant, problem))?,
        )
    }

    pub(super) fn of_libm(variant: Variant<'_>, scalar: &Scalar) -> Result<Self, Error> {
        let params: Vec<Type> = scalar.args.iter().map(|arg| arg.declared()).collect();
        let function = Self::checked(
            variant,
            &Signature::new(scalar.result, &params),
            scalar.clone(),
        )?;
        Ok(Self {
            from_library: true,
            ..function
        })
    }

    fn checked(
        variant: Variant<'_>,
        signature: &Signature<'_>,
        scalar: Scalar,
    ) -> Result<Self, Error> {
        let convention = Convention::new(&variant, signature, &scalar)
            .map_err(|problem| refusal(variant, &problem))?;
        let declared: Vec<Param<'_>> = variant.params().collect();
        let params = scalar.inputs().map(|(position, _)| {
            match (declared[position], scalar.args[position].pointee()) {
                (_, Some(_)) => Param::VECTOR,
                (param, _) if param == Param::VECTOR => Param::VECTOR,
                (param, _) => param.step().map_or(Param::UNIFORM, Param::linear),
            }
        });
        Ok(Self {
            name: variant.as_str().into(),
            symbol: variant.vector_name().into(),
            params: params.collect(),
            from_library: false,
            preference: vfabi::preference(convention.isa, &variant),
            scalar,
            convention,
        })
    }

    /// Sorts the best first. The user's own functions come before a library's.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (self.from_library, self.preference)
    }

    /// What a caller with these features needs for it, if it has that.
    pub(super) fn usable_with(&self, arch: Arch, features: CpuFeatures) -> Option<Isa> {
        self.convention
            .required(arch)
            .filter(|&isa| features.runs(isa))
    }

    pub(super) fn is_masked(&self) -> bool {
        self.convention.mask.is_some()
    }

    /// Whether a call under an `if` would give it inactive lanes that it may not expect.
    pub(super) fn is_exposed(&self, offered: &[&Self]) -> bool {
        let sibling = |other: &&Self| {
            other.is_masked()
                && other.convention.width == self.convention.width
                && other.params == self.params
        };
        !self.from_library && !offered.iter().any(sibling)
    }

    /// Whether its inactive lanes can be replaced by an active one.
    pub(super) fn can_be_guarded(&self) -> bool {
        let width = self.convention.width;
        let linear = self
            .params
            .iter()
            .any(|param| matches!(param.step(), Some(Step::Constant(_))));
        !linear && !width.scalable && width.lanes <= MOST_MASKED_LANES
    }
}

fn refusal(variant: Variant<'_>, problem: &str) -> Error {
    Error::new(
        ErrorKind::Shape,
        format!("cannot map `{variant}`: {problem}"),
    )
}
