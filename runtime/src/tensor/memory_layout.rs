//! hipTensor's memory layouts.

// The derive imports names that it never uses, which rustc reports only in the crate of its templates.
#![allow(unused_imports)]

use crate::LayoutName;

/// The order of a tensor's elements in memory, with the names and values of hipTensor's
/// `hiptensorMemoryLayout_t`. With the feature `serde` it is stored as its name.
///
/// ```
/// use kernel_names::MemoryLayout;
///
/// const NAME: &str = MemoryLayout::RowMajor.layout_name();
/// assert_eq!(NAME, "HIPTENSOR_MEMORY_LAYOUT_ROW_MAJOR");
/// assert_eq!(NAME.parse(), Ok(MemoryLayout::RowMajor));
///
/// let unknown = MemoryLayout::from_raw_or_fallback(99);
/// assert_eq!(unknown.layout_name(), "HIPTENSOR_MEMORY_LAYOUT_OTHER");
/// ```
#[derive(LayoutName, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[layout_name(prefix = "HIPTENSOR_MEMORY_LAYOUT_", crate = "crate")]
#[cfg_attr(feature = "serde", layout_name(impls(serde)))]
#[repr(i32)]
pub enum MemoryLayout {
    /// No order is asked for, so the library chooses.
    #[default]
    Default = 0,
    /// The first index varies fastest, as in Fortran.
    ColumnMajor = 1,
    /// The last index varies fastest, as in C.
    RowMajor = 2,
    /// Any other order. It also stands for every unknown number.
    #[layout_name(fallback)]
    Other = 3,
}
