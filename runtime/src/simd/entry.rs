//! What a code generator needs to call a function: an address, and the types that it really takes.

use core::iter;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::support::{Address, Number};
use crate::library::{Error, ErrorKind};
use crate::vfabi::passing::{Mask, Passing, Pieces};
use crate::vfabi::{Abi, CpuFeatures, Isa, Signature, Type, ValueType, Variant, preference};

/// One variant, to be called with its vectors in registers, in C's calling convention.
///
/// ```
/// use kernel_names::library::Library;
///
/// let exp = Library::builtin().unary::<f64>("exp")?;
/// // There is no variant on a platform without a vector ABI, such as Windows.
/// if let Ok(variant) = exp.best_variant(128) {
///     assert_eq!(variant.lanes(), 2);
///     assert_eq!(variant.result().to_string(), "<2 x double>");
///     println!("call {} at {:p}", variant.name(), variant.address());
/// }
/// # Ok::<(), kernel_names::library::Error>(())
/// ```
///
/// The address stays valid until the process ends. As in C, the caller extends a scalar of 8 or 16
/// bits to 32.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorEntry {
    name: String,
    isa: Isa,
    lanes: u32,
    address: Address,
    params: Vec<(Role, ValueType)>,
    result: ValueType,
}

/// What one of a variant's real parameters carries.
///
/// A vector that is wider than a register takes several parameters in a row, lowest lanes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The scalar function's parameter at this position. A linear one carries the first lane's value.
    Param(usize),
    /// The mask. In a vector, set every bit of an active lane; in an integer, bit `i` for lane `i`.
    Mask,
}

impl VectorEntry {
    pub(super) fn best<'a>(
        function: &str,
        signature: Signature<'_>,
        variants: impl Iterator<Item = (Variant<'a>, *const ())>,
        max_register_bits: u32,
    ) -> Result<Self, Error> {
        let usable = variants.filter_map(|(variant, address)| {
            let entry = Self::new(&variant, signature, address)?;
            let mut types = (entry.params.iter().map(|&(_, piece)| piece)).chain([entry.result]);
            let fits = types.all(|piece| piece.vector_bits() <= max_register_bits);
            let runs = Abi::HOST.is_some() && CpuFeatures::host().runs(entry.isa);
            (fits && runs).then(|| (preference(entry.isa, &variant), entry))
        });
        let best = usable.min_by_key(|&(preference, _)| preference);
        best.map(|(_, entry)| entry).ok_or_else(|| {
            let message = format!(
                "{function:?} has no variant for this CPU that can be called with registers of {max_register_bits} bits: use its block entry"
            );
            Error::new(ErrorKind::NoVariant, message)
        })
    }

    fn new(variant: &Variant<'_>, signature: Signature<'_>, address: *const ()) -> Option<Self> {
        let passing = Passing::new(variant, &signature).ok()?;
        if passing.width.scalable {
            return None;
        }
        let spread =
            |role, whole: Pieces| iter::repeat_n((role, whole.piece()), whole.count as usize);
        let args = passing.args.iter().enumerate();
        let mut params: Vec<_> = args
            .flat_map(|(at, &arg)| spread(Role::Param(at), arg))
            .collect();
        match passing.mask {
            None => {}
            Some(Mask::Vector(mask)) => params.extend(spread(Role::Mask, mask)),
            Some(Mask::Bits(element)) => {
                let width = None;
                params.push((Role::Mask, ValueType { element, width }));
            }
            Some(Mask::Predicate) => return None,
        }
        Some(Self {
            name: variant.vector_name().to_string(),
            isa: passing.isa,
            lanes: passing.width.lanes,
            address: Address(address),
            params,
            result: passing.result,
        })
    }

    /// The variant's name, such as `"_ZGVbN2v_sin"`. Two libraries may use one name, so link by address.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ISA that the variant needs.
    pub fn isa(&self) -> Isa {
        self.isa
    }

    /// How many scalar calls one call stands for.
    pub fn lanes(&self) -> u32 {
        self.lanes
    }

    /// The address to call.
    pub fn address(&self) -> *const () {
        self.address.0
    }

    /// The parameters as they are really passed, in order, with split vectors and the mask.
    pub fn params(&self) -> &[(Role, ValueType)] {
        &self.params
    }

    /// The result's type, which fits one register, or [`Type::Void`].
    pub fn result(&self) -> ValueType {
        self.result
    }
}

/// `map` as a function in C's calling convention, which works on a block of values in memory.
///
/// It uses the CPU's widest registers, even if the calling code cannot.
///
/// ```
/// use kernel_names::library::Library;
///
/// let block = Library::builtin().unary::<f64>("exp")?.block();
/// type Entry = unsafe extern "C" fn(*const (), *const f64, *mut f64, usize);
/// let mut y = [0.0; 3];
/// // SAFETY: this is the type of a unary function's entry, and both arrays have three values.
/// unsafe {
///     let entry: Entry = std::mem::transmute(block.address());
///     entry(block.context(), [0.0; 3].as_ptr(), y.as_mut_ptr(), 3);
/// }
/// assert_eq!(y, [1.0; 3]);
/// # Ok::<(), kernel_names::library::Error>(())
/// ```
///
/// For `fn softsign(x: f32, scale: f32) -> f32` with a uniform `scale`, the entry is:
///
/// ```c
/// void entry(const void *context, const float *x, float scale, float *output, size_t length);
/// ```
///
/// Pass [`context`](Self::context) first. Then pass a pointer for each vector parameter and a value for
/// each other parameter, the output if there is a result, and the length.
///
/// The output may be one of the inputs, but must not overlap an input in any other way. The address
/// and the context stay valid until the process ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockEntry {
    address: Address,
    context: Address,
    params: Vec<Type>,
}

impl BlockEntry {
    pub(super) fn new(
        address: *const (),
        context: *const (),
        inputs: &[Type],
        result: Type,
    ) -> Self {
        let output = (result != Type::Void).then_some(Type::Ptr);
        let params = iter::once(Type::Ptr).chain(inputs.iter().copied());
        Self {
            address: Address(address),
            context: Address(context),
            params: params.chain(output).chain([usize::TYPE]).collect(),
        }
    }

    /// The address to call.
    pub fn address(&self) -> *const () {
        self.address.0
    }

    /// The value to pass as the first argument.
    pub fn context(&self) -> *const () {
        self.context.0
    }

    /// The entry's type, from the context to the length.
    pub fn signature(&self) -> Signature<'_> {
        Signature::new(Type::Void, &self.params)
    }
}
