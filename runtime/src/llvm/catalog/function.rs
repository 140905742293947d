//! One vector function, checked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::scalar::Scalar;
use super::{PointerUse, Target, callable, intrinsics};
use crate::library::export::Export;
use crate::llvm::{Error, ErrorKind};
use crate::vfabi::passing::Passing;
use crate::vfabi::{self, Abi, Isa, Param, Signature, Variant};

/// A vector variant of a pure function, in a shape that LLVM can be made to call correctly.
///
/// A variant that is named for a hardware ISA takes its arguments and its mask as GCC passes them. A
/// variant with an `_LLVM_` name takes its vectors and its `<N x i1>` mask as LLVM passes them, unless
/// the name redirects to a hardware name.
///
/// An unmasked variant that is called under an `if` gets a copy of an active lane in each inactive
/// one. That cannot be done with a linear value or scalable lanes. Without a masked sibling, such a
/// call goes to the scalar function, for each active lane.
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
    pub(crate) name: String,
    pub(crate) symbol: String,
    pub(crate) scalar: Scalar,
    pub(crate) passing: Passing,
    /// The parameters of the value form.
    pub(crate) params: Vec<Param<'static>>,
    /// `None` for one of the user's own.
    pub(crate) export: Option<Export>,
    /// Its library's name and its address, if this process has loaded that library.
    #[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
    pub(crate) loaded: Option<(String, usize)>,
    /// Whether to rely on no more than C's convention, since the callee might be SLEEF's.
    pub(crate) may_be_sleefs: bool,
    /// Sorts the best first.
    pub(super) preference: (Reverse<u8>, bool, Reverse<u32>),
}

impl VectorFunction {
    /// Describes `variant`, whose scalar function has this `signature` and takes no pointer.
    ///
    /// # Errors
    ///
    /// If the name does not fit the signature, or if LLVM could not call the variant correctly.
    pub fn new(variant: Variant<'_>, signature: &Signature<'_>) -> Result<Self, Error> {
        Self::with_pointers(variant, signature, &[])
    }

    /// Describes `variant`, whose scalar function takes pointers. `pointers` says how the function
    /// uses each pointer in `signature`, in order.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), and if `pointers` does not have one entry for each pointer.
    pub fn with_pointers(
        variant: Variant<'_>,
        signature: &Signature<'_>,
        pointers: &[PointerUse],
    ) -> Result<Self, Error> {
        let scalar = Scalar::new(
            &intrinsics::function_of(variant.scalar_name()),
            signature,
            pointers,
        );
        Self::checked(
            variant,
            signature,
            scalar.map_err(|problem| refusal(variant, problem))?,
        )
    }

    /// `None` for a shape that cannot be called.
    pub(super) fn of_library(export: Export, loaded: Option<(String, usize)>) -> Option<Self> {
        let scalar = Scalar::of_libm(export.function);
        let params = scalar.params();
        let signature = Signature::new(scalar.result, &params);
        let function = Self::checked(Variant::parse(&export.name).ok()?, &signature, scalar);
        Some(Self {
            export: Some(export),
            loaded,
            ..function.ok()?
        })
    }

    fn checked(
        variant: Variant<'_>,
        signature: &Signature<'_>,
        scalar: Scalar,
    ) -> Result<Self, Error> {
        let passing = callable::check(&variant, signature, &scalar)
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
            export: None,
            loaded: None,
            may_be_sleefs: false,
            preference: vfabi::preference(passing.isa, &variant),
            scalar,
            passing,
        })
    }

    pub(crate) fn is_faulty(&self) -> bool {
        self.export.as_ref().is_some_and(Export::is_faulty)
    }

    pub(crate) fn widest_bits(&self) -> u32 {
        callable::widest_bits(&self.passing, &self.scalar)
    }

    /// What a caller must be able to run: the variant's own ISA, and registers for its vectors.
    /// With less, the two sides would disagree on where the arguments are.
    pub(crate) fn needs(&self, abi: Abi) -> Option<Isa> {
        let own = self.passing.isa;
        let registers = abi.isa_for_bits(self.widest_bits())?;
        let newest = core::cmp::max_by_key(own, registers, |isa| isa.rank());
        (own == Isa::Llvm || abi.has(own)).then_some(newest)
    }

    pub(crate) fn runs_on(&self, target: &Target) -> bool {
        let needs = target.abi.and_then(|abi| self.needs(abi));
        needs.is_some_and(|isa| target.cpu_features.runs(isa))
    }

    pub(crate) fn is_masked(&self) -> bool {
        self.passing.mask.is_some()
    }

    /// Whether it keeps more registers than C's convention asks, as Arm's vector ABI has it.
    pub(crate) fn has_vector_pcs(&self) -> bool {
        let by_vendor = (self.export.as_ref()).is_none_or(|export| export.vendor.has_vector_pcs());
        self.passing.isa == Isa::AdvSimd && by_vendor && !self.may_be_sleefs
    }

    /// Whether its lanes are interchangeable, so that one can be filled with a copy of another.
    pub(crate) fn can_copy_lanes(&self) -> bool {
        let width = self.passing.width;
        let linear = self.params.iter().any(|param| param.step().is_some());
        !linear && !width.scalable && width.lanes <= callable::MOST_MASKED_LANES
    }
}

fn refusal(variant: Variant<'_>, problem: &str) -> Error {
    Error::new(
        ErrorKind::Shape,
        format!("cannot map `{variant}`: {problem}"),
    )
}
