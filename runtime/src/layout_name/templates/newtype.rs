//! The items of a newtype.

/// The names of a struct with one unnamed integer field, whose type is not known.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout_name_newtype {
    (
        $type:ty,
        items: $NAMES:ident $VARIANTS:ident $layout_name:ident $layout_name_cstr:ident $from_layout_name:ident,
        description: $description:tt,
        sizes: $words:tt $slots:tt,
        names: $names:tt,
        variants: $variants:tt,
    ) => {
        use $crate::__private::locals::*;

        impl $type {
            /// The names of the listed constants, one for each value, in the order of declaration.
            pub const $NAMES: &'static [&'static ::core::primitive::str] = $names;

            /// Those constants, in the order of `NAMES`.
            pub const $VARIANTS: &'static [Self] = $variants;

            /// The name of the first constant with this value.
            #[inline]
            #[must_use]
            pub const fn $layout_name(
                &self,
            ) -> ::core::option::Option<&'static ::core::primitive::str> {
                $crate::__private::name_of_number::<Self>(self.0 as _)
            }

            /// The name of the first constant with this value, as a C string.
            #[inline]
            #[must_use]
            pub const fn $layout_name_cstr(
                &self,
            ) -> ::core::option::Option<&'static ::core::ffi::CStr> {
                $crate::__private::c_name_of_number::<Self>(self.0 as _)
            }

            /// The constant with this name or alias.
            #[inline]
            #[must_use]
            pub const fn $from_layout_name(
                __name: &::core::primitive::str,
            ) -> ::core::option::Option<Self> {
                match $crate::__private::number_of_name::<Self, $words>(__name) {
                    ::core::option::Option::Some(__number) => {
                        ::core::option::Option::Some(Self(__number as _))
                    }
                    ::core::option::Option::None => ::core::option::Option::None,
                }
            }
        }

        #[automatically_derived]
        impl $crate::__private::Described for $type {
            const __DESCRIPTION: &'static $crate::__private::Description = $description;
            type __Sizes = $crate::__private::Sizes<$words, $slots>;

            #[inline]
            fn __kept(&self) -> ::core::option::Option<::core::primitive::i128> {
                ::core::option::Option::Some(self.0 as _)
            }

            #[inline]
            fn __keeping(__number: ::core::primitive::i128) -> ::core::option::Option<Self> {
                ::core::option::Option::Some(Self(__number as _))
            }
        }

        #[automatically_derived]
        impl $crate::layout_name::Numbered for $type {}
    };
}
