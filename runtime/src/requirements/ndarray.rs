//! ndarray's arrays as tensors.

use core::any::{TypeId, type_name};
use core::fmt;
use core::hash::{Hash, Hasher};

use ndarray::{ArrayBase, ArrayRef, Data, Dimension, LayoutRef};

use super::tensor::Tensor;

/// The `dtype()` of an ndarray array: the Rust type of its elements. Needs the feature `ndarray`.
///
/// ```
/// use kernel_names::require;
/// use kernel_names::requirements::{ElementType, Operand};
///
/// let array = ndarray::Array2::<f64>::zeros((2, 3));
/// let x = Operand::input(0, &array);
/// assert_eq!(
///     require!("gemm", x.dtype() == ElementType::F32).unwrap_err().to_string(),
///     "gemm: the Type of the Input NDArray#0 {f64} expected to be equal to f32",
/// );
/// ```
///
/// To use an enum of your own, describe the array with
/// [`View::new(array.shape(), array.strides(), dtype)`](super::View::new).
#[derive(Clone, Copy)]
pub struct ElementType {
    // Functions, since Rust 1.85 cannot call either of them in a constant.
    id: fn() -> TypeId,
    name: fn() -> &'static str,
}

macro_rules! primitives {
    ($($name:ident $element:ty,)*) => {$(
        #[doc = concat!("`", stringify!($element), "`.")]
        pub const $name: Self = Self::of::<$element>();
    )*};
}

impl ElementType {
    /// The element type of an array of `T`, for the types that have no constant here.
    #[must_use]
    pub const fn of<T: 'static>() -> Self {
        Self {
            id: TypeId::of::<T>,
            name: type_name::<T>,
        }
    }

    primitives! {
        BOOL bool, F32 f32, F64 f64,
        I8 i8, I16 i16, I32 i32, I64 i64,
        U8 u8, U16 u16, U32 u32, U64 u64,
    }
}

impl PartialEq for ElementType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.id)() == (other.id)()
    }
}

impl Eq for ElementType {}

impl Hash for ElementType {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.id)().hash(state);
    }
}

impl fmt::Debug for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str((self.name)())
    }
}

macro_rules! array_tensor {
    ($([$($parameters:tt)*] $array:ty;)*) => {$(
        impl<A: 'static, D: Dimension, $($parameters)*> Tensor for $array {
            type DType = ElementType;

            fn shape(&self) -> &[usize] {
                LayoutRef::<A, D>::shape(self.as_ref())
            }

            fn strides(&self) -> &[isize] {
                LayoutRef::<A, D>::strides(self.as_ref())
            }

            fn dtype(&self) -> ElementType {
                ElementType::of::<A>()
            }
        }
    )*};
}

array_tensor! {
    [S: Data<Elem = A>] ArrayBase<S, D, A>;
    [] ArrayRef<A, D>;
}
