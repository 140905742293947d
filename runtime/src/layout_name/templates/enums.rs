//! The items of an enum.

/// An enum's names, then its `raw` conversions, then its `fallback`.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout_name_enum {
    (
        [$($params:tt)*] $type:ty [$($bounds:tt)*]
        items: $NAMES:ident $VARIANTS:ident $layout_name:ident $layout_name_cstr:ident $from_layout_name:ident,
        description: $description:tt,
        sizes: $words:tt $slots:tt,
        names: $names:tt,
        variants: $variants:tt,
        index: |$self:ident| $index_of_self:tt,
        at: |$index:ident| $at_index:tt,
        $(keeps: $keeper:ident $field:tt,)?
    ) => {
        use $crate::__private::locals::*;

        impl<$($params)*> $type where $($bounds)* {
            /// The names of the listed variants without fields, in the order of declaration.
            pub const $NAMES: &'static [&'static ::core::primitive::str] = $names;

            /// The name of this variant.
            #[inline]
            #[must_use]
            pub const fn $layout_name(&self) -> &'static ::core::primitive::str {
                $crate::__private::name_at::<Self>(self.__layout_name_index())
            }

            /// The name of this variant as a C string.
            #[inline]
            #[must_use]
            pub const fn $layout_name_cstr(&self) -> &'static ::core::ffi::CStr {
                $crate::__private::c_name_at::<Self>(self.__layout_name_index())
            }

            /// The variant with this name or alias.
            #[inline]
            #[must_use]
            pub const fn $from_layout_name(__name: &::core::primitive::str) -> ::core::option::Option<Self> {
                Self::__layout_name_at($crate::__private::index_of_name::<Self, $words>(__name))
            }

            #[inline]
            const fn __layout_name_index(&$self) -> ::core::primitive::usize $index_of_self

            #[inline]
            const fn __layout_name_at($index: ::core::primitive::usize) -> ::core::option::Option<Self> $at_index
        }

        impl<$($params)*> $type where Self: 'static, $($bounds)* {
            /// The listed variants without fields, in the order of `NAMES`.
            pub const $VARIANTS: &'static [Self] = &{
                // rustc would evaluate a borrowed array even if it is never used, and for written
                // discriminants that takes time in the square of their number.
                let __variants = $variants;
                __variants
            };
        }

        #[automatically_derived]
        impl<$($params)*> $crate::__private::Described for $type where $($bounds)* {
            const __DESCRIPTION: &'static $crate::__private::Description = $description;
            type __Sizes = $crate::__private::Sizes<$words, $slots>;

            #[inline]
            fn __index(&self) -> ::core::primitive::usize {
                self.__layout_name_index()
            }

            #[inline]
            fn __at(__index: ::core::primitive::usize) -> ::core::option::Option<Self> {
                Self::__layout_name_at(__index)
            }

            $(
                #[inline]
                fn __kept(&self) -> ::core::option::Option<::core::primitive::i128> {
                    match *self {
                        Self::$keeper { $field: __raw } => ::core::option::Option::Some(__raw as _),
                        _ => ::core::option::Option::None,
                    }
                }

                #[inline]
                fn __keeping(__number: ::core::primitive::i128) -> ::core::option::Option<Self> {
                    ::core::option::Option::Some(Self::$keeper { $field: __number as _ })
                }
            )?
        }

        #[automatically_derived]
        impl<$($params)*> $crate::LayoutName for $type where $($bounds)* {}
    };

    (
        raw [$($params:tt)*] $type:ty [$($bounds:tt)*]
        |$raw:ident: $raw_type:ty| $index_of_raw:tt
        $(fallback $fallback:tt)?
    ) => {
        impl<$($params)*> $type where $($bounds)* {
            /// The variant with this discriminant.
            #[inline]
            #[must_use]
            pub const fn from_raw($raw: $raw_type) -> ::core::option::Option<Self> {
                Self::__layout_name_at($index_of_raw)
            }

            $($crate::__layout_name_enum!(fallback $fallback |$raw: $raw_type| $index_of_raw);)?
        }

        #[automatically_derived]
        impl<$($params)*> $crate::layout_name::Numbered for $type where $($bounds)* {}
    };

    // A `from_raw` could clash with the user's own. To a user who calls the missing one, rustc lists
    // the functions that build the enum, and this one's name gives the cause.
    (no_raw [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        impl<$($params)*> $type where $($bounds)* {
            fn __from_raw_needs_an_enum_without_fields() -> ::core::option::Option<Self> {
                ::core::option::Option::None
            }
        }
    };

    (fallback [at $fallback:literal] |$raw:ident: $raw_type:ty| $index_of_raw:tt) => {
        /// The variant with this discriminant, or the fallback if there is none.
        #[inline]
        #[must_use]
        pub const fn from_raw_or_fallback($raw: $raw_type) -> Self {
            let __index = $index_of_raw;
            let __is_known = $crate::__private::number_at::<Self>(__index).is_some();
            // Unlike a `match`, `unwrap` moves out of an `Option` in a `const fn` even if the enum
            // has a destructor.
            Self::__layout_name_at(if __is_known { __index } else { $fallback }).unwrap()
        }
    };

    (fallback [keeps $keeper:ident $field:tt] |$raw:ident: $raw_type:ty| $index_of_raw:tt) => {
        /// The variant with this discriminant, or the fallback with the number if there is none.
        #[inline]
        #[must_use]
        pub const fn from_raw_or_fallback($raw: $raw_type) -> Self {
            let __index = $index_of_raw;
            if $crate::__private::number_at::<Self>(__index).is_some() {
                Self::__layout_name_at(__index).unwrap()
            } else {
                Self::$keeper { $field: $raw }
            }
        }

        /// The discriminant, or the number that the fallback keeps. Give C this, never the enum.
        #[inline]
        #[must_use]
        pub const fn to_raw(&self) -> $raw_type {
            match *self {
                Self::$keeper { $field: __raw } => __raw,
                _ => $crate::__private::number_at::<Self>(self.__layout_name_index()).unwrap() as _,
            }
        }
    };

    // After an error, these stubs keep their callers from adding more errors.
    (fallback [stub $($to_raw:ident)?] |$raw:ident: $raw_type:ty| $stub:tt) => {
        #[doc(hidden)]
        pub const fn from_raw_or_fallback($raw: $raw_type) -> Self $stub

        $(
            #[doc(hidden)]
            pub const fn $to_raw(&self) -> $raw_type $stub
        )?
    };
}
