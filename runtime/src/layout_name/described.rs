//! What a macro tells the runtime about a type, and the `const` functions on top of that.
//!
//! rustc checks every generated function and evaluates every constant that one names, whether or not
//! it is used, and bindings have hundreds of types. So a type gets one constant and one-line
//! functions, and the work is done here, where nothing is evaluated until a program calls it.

use core::ffi::{CStr, c_int, c_uint};

use super::by_number::ByNumber;
use super::lenient;
use super::lookup::{Lookup, NOT_FOUND};
use super::vocabulary::{Unnamed, Vocabulary};

/// The tables of a type. Each is behind its own reference, so a program holds only those it uses.
pub struct Description {
    /// The names.
    pub vocabulary: &'static Vocabulary,
    /// The vocabulary's `names` as C strings.
    pub c_names: &'static [&'static CStr],
    /// Finds a name or an alias.
    pub lookup: &'static Lookup,
    /// Under `lenient`, finds a folded one by its first word.
    pub lenient: Option<&'static Lookup>,
    /// The number at each index that has no fields. Empty if the type has no numbers.
    pub numbers: &'static [i128],
}

impl Description {
    /// The flags that may be joined with `|`.
    #[inline]
    pub(super) const fn listed_flags(&self) -> &'static [i128] {
        match self.vocabulary.unnamed {
            Unnamed::Flags(_) => self.numbers.split_at(self.vocabulary.listed).0,
            _ => &[],
        }
    }

    #[inline]
    const fn has_unlisted_flags(&self) -> bool {
        matches!(self.vocabulary.unnamed, Unnamed::Flags(_))
            && self.vocabulary.listed < self.numbers.len()
    }
}

/// A type that a macro has named. A variant's index is its place in the vocabulary.
///
/// An enum defines `__index` and `__at`, a newtype `__kept` and `__keeping`, and an enum that keeps
/// unknown numbers all four.
pub trait Described: Sized {
    #[doc(hidden)]
    const __DESCRIPTION: &'static Description;

    #[doc(hidden)]
    type __Sizes: Tables<Self>;

    /// The index of this variant, or one that no variant has.
    #[doc(hidden)]
    #[inline]
    fn __index(&self) -> usize {
        self.__kept().map_or(NOT_FOUND, index_of_number::<Self>)
    }

    /// The variant at this index, unless it has fields.
    #[doc(hidden)]
    #[inline]
    fn __at(index: usize) -> Option<Self> {
        Self::__keeping(number_at::<Self>(index)?)
    }

    /// The number that this value holds in a field.
    #[doc(hidden)]
    #[inline]
    fn __kept(&self) -> Option<i128> {
        None
    }

    /// The value that holds this number, which is in range, in a field.
    #[doc(hidden)]
    #[inline]
    fn __keeping(_number: i128) -> Option<Self> {
        None
    }
}

/// The words that a type's lookup loads, and the slots of its table of numbers.
pub struct Sizes<const WORDS: usize, const SLOTS: usize>;

/// Lets generic code use the [`Sizes`] of `T`, as Rust has no array whose length is a trait's constant.
pub trait Tables<T> {
    /// The table of `T`'s numbers.
    const BY_NUMBER: &'static ByNumber;

    /// The name in each of its slots.
    const NAMES_BY_SLOT: &'static [Option<&'static str>];

    /// As [`index_of_name`].
    fn index_of_name(name: &str) -> usize;
}

impl<T: Described, const WORDS: usize, const SLOTS: usize> Tables<T> for Sizes<WORDS, SLOTS> {
    const BY_NUMBER: &'static ByNumber = &ByNumber::<[u32; SLOTS]>::new(T::__DESCRIPTION.numbers);
    const NAMES_BY_SLOT: &'static [Option<&'static str>] =
        &<Self as Tables<T>>::BY_NUMBER.names::<SLOTS>(T::__DESCRIPTION.vocabulary.names);

    #[inline(always)]
    fn index_of_name(name: &str) -> usize {
        index_of_name::<T, WORDS>(name)
    }
}

/// The index of the variant with this name or alias, or one that no variant has.
#[inline(always)]
pub const fn index_of_name<T: Described, const WORDS: usize>(name: &str) -> usize {
    let index = const { T::__DESCRIPTION.lookup }.index::<WORDS>(name.as_bytes());
    if const { T::__DESCRIPTION.lenient.is_some() } {
        if let (NOT_FOUND, Some(folded_names)) = (index, const { T::__DESCRIPTION.lenient }) {
            return lenient::index(folded_names, name.as_bytes());
        }
    }
    index
}

/// The index of the first variant with this number, or one that no variant has.
#[inline(always)]
pub const fn index_of_number<T: Described>(number: i128) -> usize {
    let numbers = const { T::__DESCRIPTION.numbers };
    let index = <T::__Sizes as Tables<T>>::BY_NUMBER.index(numbers, number);
    if const { T::__DESCRIPTION.has_unlisted_flags() } {
        let flags = const { T::__DESCRIPTION.listed_flags() };
        if index >= flags.len() && index < numbers.len() && is_made_of(number, flags) {
            return NOT_FOUND;
        }
    }
    index
}

/// Whether some of the flags add up to `number`. If so, a sentinel such as `COUNT` is not its name.
#[inline]
const fn is_made_of(number: i128, mut flags: &[i128]) -> bool {
    let mut sum = 0;
    while let [flag, rest @ ..] = flags {
        if *flag & number == *flag {
            sum |= *flag;
        }
        flags = rest;
    }
    sum == number && number != 0
}

/// The same under `repr(C)`, where C passes a discriminant above `c_int::MAX` as a negative number.
#[inline(always)]
pub const fn index_of_c_int<T: Described>(number: c_int) -> usize {
    let index = index_of_number::<T>(number as i128);
    if number < 0 && number_at::<T>(index).is_none() {
        return index_of_number::<T>(number as c_uint as i128);
    }
    index
}

#[inline(always)]
const fn get<T: Copy>(items: &[T], index: usize) -> Option<T> {
    if index < items.len() {
        Some(items[index])
    } else {
        None
    }
}

/// The name of the variant at this index.
#[inline(always)]
pub const fn name_at<T: Described>(index: usize) -> &'static str {
    (const { T::__DESCRIPTION.vocabulary.names })[index]
}

/// The same as a C string.
#[inline(always)]
pub const fn c_name_at<T: Described>(index: usize) -> &'static CStr {
    (const { T::__DESCRIPTION.c_names })[index]
}

/// The number at this index.
#[inline(always)]
pub const fn number_at<T: Described>(index: usize) -> Option<i128> {
    get(const { T::__DESCRIPTION.numbers }, index)
}

/// The variant at this index, in an enum that is `Copy`.
#[inline(always)]
pub const fn variant_at<T: Copy, const UNLISTED: usize>(
    listed: &[T],
    unlisted: [T; UNLISTED],
    index: usize,
) -> Option<T> {
    match index.checked_sub(listed.len()) {
        None => Some(listed[index]),
        Some(index) => get(&unlisted, index),
    }
}

/// The name of a newtype's number.
#[inline(always)]
pub const fn name_of_number<T: Described>(number: i128) -> Option<&'static str> {
    let direct = const {
        match T::__DESCRIPTION.vocabulary.width() {
            _ if T::__DESCRIPTION.has_unlisted_flags() => None,
            Some(width) if width.bits <= 64 => <T::__Sizes as Tables<T>>::BY_NUMBER.as_direct(),
            _ => None,
        }
    };
    if let Some(direct) = direct {
        return match direct.narrow_slot(number as u64) {
            NOT_FOUND => None,
            slot => <T::__Sizes as Tables<T>>::NAMES_BY_SLOT[slot],
        };
    }
    get(
        const { T::__DESCRIPTION.vocabulary.names },
        index_of_number::<T>(number),
    )
}

/// The same as a C string.
#[inline(always)]
pub const fn c_name_of_number<T: Described>(number: i128) -> Option<&'static CStr> {
    get(
        const { T::__DESCRIPTION.c_names },
        index_of_number::<T>(number),
    )
}

/// The number of a newtype's name.
#[inline(always)]
pub const fn number_of_name<T: Described, const WORDS: usize>(name: &str) -> Option<i128> {
    number_at::<T>(index_of_name::<T, WORDS>(name))
}

/// The type's `NAMES`.
pub const fn listed_names<T: Described>() -> &'static [&'static str] {
    T::__DESCRIPTION.vocabulary.listed_names()
}

/// The names or values of a newtype's listed constants, less those that repeat a number.
pub struct Distinct<Item, const COUNT: usize> {
    items: [Item; COUNT],
    len: usize,
}

impl<Item, const COUNT: usize> Distinct<Item, COUNT> {
    /// From an item for each of the first `COUNT` `numbers`.
    pub const fn new<const SLOTS: usize>(mut items: [Item; COUNT], numbers: &[i128]) -> Self {
        let table: &ByNumber = &ByNumber::<[u32; SLOTS]>::new(numbers);
        let (mut index, mut len) = (0, 0);
        while index < COUNT {
            if table.index(numbers, numbers[index]) == index {
                if len < index {
                    items.swap(len, index);
                }
                len += 1;
            }
            index += 1;
        }
        Self { items, len }
    }

    /// Those that are left, in their order.
    pub const fn as_slice(&self) -> &[Item] {
        self.items.split_at(self.len).0
    }
}
