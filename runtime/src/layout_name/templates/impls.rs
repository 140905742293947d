//! The traits of other crates, which `skip` and `impls` choose.

/// One trait, or the few that one option stands for.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout_name_impl {
    (Display [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::fmt::Display for $type where $($bounds)* {
            #[inline]
            fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::display(self, __f)
            }
        }
    };

    (FromStr [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::str::FromStr for $type where $($bounds)* {
            type Err = $crate::ParseLayoutNameError;

            #[inline]
            fn from_str(__text: &::core::primitive::str) -> ::core::result::Result<Self, $crate::ParseLayoutNameError> {
                $crate::__private::parse(__text)
            }
        }
    };

    (AsRef [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::AsRef<::core::primitive::str> for $type where $($bounds)* {
            #[inline]
            fn as_ref(&self) -> &::core::primitive::str {
                self.layout_name()
            }
        }
    };

    (Into [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::From<$type> for &'static ::core::primitive::str where $($bounds)* {
            #[inline]
            fn from(__value: $type) -> Self {
                <$type>::layout_name(&__value)
            }
        }

        #[automatically_derived]
        impl<$($params)*> ::core::convert::From<&$type> for &'static ::core::primitive::str where $($bounds)* {
            #[inline]
            fn from(__value: &$type) -> Self {
                <$type>::layout_name(__value)
            }
        }
    };

    (IntoRaw [$($params:tt)*] $type:ty [$($bounds:tt)*] $raw:ty) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::From<$type> for $raw where $($bounds)* {
            #[inline]
            fn from(__value: $type) -> Self {
                $crate::layout_name::Numbered::to_number(&__value) as _
            }
        }
    };

    (TryFrom [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::TryFrom<&::core::primitive::str> for $type where $($bounds)* {
            type Error = $crate::ParseLayoutNameError;

            #[inline]
            fn try_from(__text: &::core::primitive::str) -> ::core::result::Result<Self, $crate::ParseLayoutNameError> {
                $crate::__private::parse(__text)
            }
        }
    };

    (TryFromRaw [$($params:tt)*] $type:ty [$($bounds:tt)*] $raw:ty) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::TryFrom<$raw> for $type where $($bounds)* {
            type Error = $crate::ParseLayoutNameError;

            #[inline]
            fn try_from(__raw: $raw) -> ::core::result::Result<Self, $crate::ParseLayoutNameError> {
                Self::from_raw(__raw).ok_or_else(|| $crate::__private::unknown_number::<Self, $raw>(__raw as _))
            }
        }
    };

    (serde [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        $crate::__layout_name_serde!();

        #[automatically_derived]
        impl<$($params)*> ::serde::Serialize for $type where $($bounds)* {
            fn serialize<__S: ::serde::Serializer>(&self, __to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                __serialize(self, __to)
            }
        }

        #[automatically_derived]
        impl<'__de, $($params)*> ::serde::Deserialize<'__de> for $type where $($bounds)* {
            fn deserialize<__D: ::serde::Deserializer<'__de>>(__from: __D) -> ::core::result::Result<Self, __D::Error> {
                __deserialize(__from)
            }
        }
    };

    (clap [$($params:tt)*] $type:ty [$($bounds:tt)*] $aliases:expr) => {
        extern crate std as __std;

        #[automatically_derived]
        impl<$($params)*> ::clap::ValueEnum for $type where Self: ::core::clone::Clone + 'static, $($bounds)* {
            fn value_variants<'__a>() -> &'__a [Self] {
                Self::VARIANTS
            }

            fn to_possible_value(&self) -> ::core::option::Option<::clap::builder::PossibleValue> {
                let __name = $crate::layout_name::Named::name(self)?;
                let __value = ::clap::builder::PossibleValue::new(__name);
                let __aliases: &[&[&::core::primitive::str]] = $aliases;
                let __aliases = __aliases.get($crate::__private::Described::__index(self));
                ::core::option::Option::Some(__value.aliases(__aliases.copied().unwrap_or_default()))
            }

            fn from_str(
                __text: &::core::primitive::str,
                __ignore_case: ::core::primitive::bool,
            ) -> ::core::result::Result<Self, __std::string::String> {
                let __parsed = $crate::__private::parse_argument(__text, __ignore_case);
                __parsed.map_err(|__error| __std::string::ToString::to_string(&__error))
            }
        }

        // `value_parser!` prefers `ValueEnum`, so an argument has to ask for this one.
        #[automatically_derived]
        impl<$($params)*> ::clap::builder::ValueParserFactory for $type where $($bounds)* {
            type Parser = __Parser<Self>;

            fn value_parser() -> __Parser<Self> {
                __Parser(::core::marker::PhantomData)
            }
        }

        /// Parses as `FromStr` does, and lists the names.
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        pub struct __Parser<__T>(::core::marker::PhantomData<__T>);

        impl<__T> ::clap::builder::TypedValueParser for __Parser<__T>
        where
            __T: $crate::layout_name::Named + ::core::clone::Clone + ::core::marker::Send + ::core::marker::Sync + 'static,
        {
            type Value = __T;

            fn parse_ref(
                &self,
                __command: &::clap::Command,
                __arg: ::core::option::Option<&::clap::Arg>,
                __value: &__std::ffi::OsStr,
            ) -> ::core::result::Result<__T, ::clap::Error> {
                let __ignore_case = __arg.is_some_and(::clap::Arg::is_ignore_case_set);
                let __parse = move |__text: &::core::primitive::str| $crate::__private::parse_argument(__text, __ignore_case);
                ::clap::builder::TypedValueParser::parse_ref(&__parse, __command, __arg, __value)
            }

            fn possible_values(
                &self,
            ) -> ::core::option::Option<__std::boxed::Box<dyn ::core::iter::Iterator<Item = ::clap::builder::PossibleValue> + '_>> {
                let __values = ::core::iter::Iterator::map(__T::names().iter(), ::clap::builder::PossibleValue::new);
                ::core::option::Option::Some(__std::boxed::Box::new(__values))
            }
        }
    };
}
