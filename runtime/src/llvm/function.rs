//! One vector function, checked.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::callable;
use super::libm;
use super::scalar::Scalar;
use super::{Error, ErrorKind, PointerUse};
use crate::library::export::Export;
use crate::library::repairs::Repairs;
use crate::vfabi::passing::Passing;
use crate::vfabi::{self, Abi, Isa, Param, Signature, Variant};

/// A vector variant of a pure function, in a shape that LLVM can be made to call correctly.
///
/// A variant that is named for a hardware ISA takes its arguments and its mask as GCC passes them. A
/// variant with an `_LLVM_` name takes its vectors and its `<N x i1>` mask as LLVM passes them, unless
/// the name redirects to a hardware name.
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
    pub(super) passing: Passing,
    /// The parameters of the value form.
    pub(super) params: Vec<Param<'static>>,
    /// `None` for one of the user's own.
    pub(super) origin: Option<Origin>,
    /// Whether to rely on no more than C's convention, since the callee might be SLEEF's.
    pub(super) may_be_sleefs: bool,
    preference: (Reverse<u8>, bool, Reverse<u32>),
}

/// The library that a variant of a libm function comes from.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
pub(super) struct Origin {
    pub(super) export: Export,
    /// Higher for a library that was added later.
    pub(super) layer: usize,
    /// The library's name and the variant's address, if this process has loaded it.
    pub(super) loaded: Option<(String, usize)>,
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

    /// `None` for a shape that cannot be called.
    pub(super) fn of_library(origin: Origin) -> Option<Self> {
        let export = &origin.export;
        let scalar = Scalar::of_libm(export.computes());
        let params = scalar.params();
        let signature = Signature::new(scalar.result, &params);
        let function =
            Self::checked(Variant::parse(&export.name).ok()?, &signature, scalar).ok()?;
        Some(Self {
            origin: Some(origin),
            ..function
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
            origin: None,
            may_be_sleefs: false,
            preference: vfabi::preference(passing.isa, &variant),
            scalar,
            passing,
        })
    }

    /// Which source wins: the user's own functions, and then the latest library.
    pub(super) fn layer(&self) -> usize {
        self.origin
            .as_ref()
            .map_or(usize::MAX, |origin| origin.layer)
    }

    /// Sorts the best first.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        (Reverse(self.layer()), self.preference)
    }

    pub(super) fn export(&self) -> Option<&Export> {
        self.origin.as_ref().map(|origin| &origin.export)
    }

    /// As `Export::is_twin`.
    pub(super) fn is_twin(&self) -> bool {
        self.export().is_some_and(|export| export.is_twin)
    }

    /// As `Export::repairs`. One of the user's own needs none.
    pub(super) fn repairs(&self, is_consistent: bool) -> Option<Repairs> {
        let export = self.export();
        export.map_or(Some(Repairs::default()), |it| it.repairs(is_consistent))
    }

    /// Whether a call of it is right only through a helper that repairs it.
    #[cfg_attr(not(feature = "inkwell"), allow(dead_code))]
    pub(super) fn is_faulty(&self) -> bool {
        self.repairs(false).is_none_or(|it| !it.is_empty())
    }

    /// The symbol of its library's own scalar function, if scalar calls must use that.
    pub(super) fn own_scalar(&self) -> Option<String> {
        let export = self.export()?;
        export.vendor.scalar_symbol(export.computes())
    }

    pub(super) fn widest_bits(&self) -> u32 {
        callable::widest_bits(&self.passing, &self.scalar)
    }

    /// What a caller must be able to run: the variant's own ISA, and registers for its vectors.
    /// With less, the two sides would disagree on where the arguments are.
    pub(super) fn needs(&self, abi: Abi) -> Option<Isa> {
        let own = self.passing.isa;
        let registers = abi.isa_for_bits(self.widest_bits())?;
        let newest = core::cmp::max_by_key(own, registers, |isa| isa.rank());
        (own == Isa::Llvm || abi.has(own)).then_some(newest)
    }

    pub(super) fn is_masked(&self) -> bool {
        self.passing.mask.is_some()
    }

    /// Whether it keeps more registers than C's convention asks, as Arm's vector ABI has it.
    pub(super) fn has_vector_pcs(&self) -> bool {
        let by_vendor = (self.export()).is_none_or(|export| export.vendor.has_vector_pcs());
        self.passing.isa == Isa::AdvSimd && by_vendor && !self.may_be_sleefs
    }

    /// Whether it is the same as `other` but for the mask.
    pub(super) fn is_sibling_of(&self, other: &Self) -> bool {
        self.is_masked() != other.is_masked()
            && self.passing.width == other.passing.width
            && self.params == other.params
    }

    /// Whether its lanes are interchangeable, so that one can be filled with a copy of another.
    pub(super) fn can_copy_lanes(&self) -> bool {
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
