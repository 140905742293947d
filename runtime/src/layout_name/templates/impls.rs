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

    (Debug [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::fmt::Debug for $type where $($bounds)* {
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

    (Error [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::error::Error for $type where Self: ::core::fmt::Debug + ::core::fmt::Display, $($bounds)* {}
    };

    (operators $type:ty) => {
        $crate::__layout_name_impl!(operator $type, BitOr bitor BitOrAssign bitor_assign |);
        $crate::__layout_name_impl!(operator $type, BitAnd bitand BitAndAssign bitand_assign &);
    };

    (operator $type:ty, $Operator:ident $operator:ident $Assign:ident $assign:ident $sign:tt) => {
        #[automatically_derived]
        impl ::core::ops::$Operator for $type {
            type Output = Self;

            #[inline]
            fn $operator(self, __value: Self) -> Self {
                Self(self.0 $sign __value.0)
            }
        }

        #[automatically_derived]
        impl ::core::ops::$Assign for $type {
            #[inline]
            fn $assign(&mut self, __value: Self) {
                self.0 = self.0 $sign __value.0;
            }
        }
    };

    (AsRef [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::AsRef<::core::primitive::str> for $type where $($bounds)* {
            #[inline]
            fn as_ref(&self) -> &::core::primitive::str {
                $crate::LayoutName::layout_name(self)
            }
        }
    };

    (Into [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        #[automatically_derived]
        impl<$($params)*> ::core::convert::From<$type> for &'static ::core::primitive::str where $($bounds)* {
            #[inline]
            fn from(__value: $type) -> Self {
                $crate::LayoutName::layout_name(&__value)
            }
        }

        #[automatically_derived]
        impl<$($params)*> ::core::convert::From<&$type> for &'static ::core::primitive::str where $($bounds)* {
            #[inline]
            fn from(__value: &$type) -> Self {
                $crate::LayoutName::layout_name(__value)
            }
        }
    };

    (Into [$($params:tt)*] $type:ty [$($bounds:tt)*] $raw:ty) => {
        $crate::__layout_name_impl!(Into [$($params)*] $type [$($bounds)*]);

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

    (TryFrom [$($params:tt)*] $type:ty [$($bounds:tt)*] $raw:ty) => {
        $crate::__layout_name_impl!(TryFrom [$($params)*] $type [$($bounds)*]);

        #[automatically_derived]
        impl<$($params)*> ::core::convert::TryFrom<$raw> for $type where $($bounds)* {
            type Error = $crate::ParseLayoutNameError;

            #[inline]
            fn try_from(__raw: $raw) -> ::core::result::Result<Self, $crate::ParseLayoutNameError> {
                Self::from_raw(__raw).ok_or_else(|| $crate::__private::unknown_number::<Self, $raw>(__raw as _))
            }
        }
    };

    // The caller imports the user's `serde` and `clap`. Associated types are written in full, or a
    // missing import would give an error for each.
    (serde [$($params:tt)*] $type:ty [$($bounds:tt)*]) => {
        $crate::__layout_name_serde_functions!(__layout_name_serde);

        #[automatically_derived]
        impl<$($params)*> __layout_name_serde::Serialize for $type where $($bounds)* {
            fn serialize<__LayoutNameFormat: __layout_name_serde::Serializer>(
                &self,
                __serializer: __LayoutNameFormat,
            ) -> ::core::result::Result<
                <__LayoutNameFormat as __layout_name_serde::Serializer>::Ok,
                <__LayoutNameFormat as __layout_name_serde::Serializer>::Error,
            > {
                __layout_name_serialize(self, __serializer)
            }
        }

        #[automatically_derived]
        impl<'__layout_name, $($params)*> __layout_name_serde::Deserialize<'__layout_name> for $type where $($bounds)* {
            fn deserialize<__LayoutNameFormat: __layout_name_serde::Deserializer<'__layout_name>>(
                __deserializer: __LayoutNameFormat,
            ) -> ::core::result::Result<Self, <__LayoutNameFormat as __layout_name_serde::Deserializer<'__layout_name>>::Error> {
                __layout_name_deserialize(__deserializer)
            }
        }
    };

    (clap [$($params:tt)*] $type:ty [$($bounds:tt)*] $VARIANTS:ident $values:expr) => {
        extern crate std as __layout_name_std;

        #[automatically_derived]
        impl<$($params)*> __layout_name_clap::ValueEnum for $type where Self: ::core::clone::Clone + 'static, $($bounds)* {
            fn value_variants<'__layout_name>() -> &'__layout_name [Self] {
                Self::$VARIANTS
            }

            fn to_possible_value(&self) -> ::core::option::Option<__layout_name_clap::builder::PossibleValue> {
                let __name = $crate::layout_name::Named::name(self)?;
                let __value = __layout_name_clap::builder::PossibleValue::new(__name);
                let __values: &[(&[&::core::primitive::str], &::core::primitive::str)] = $values;
                let __index = $crate::__private::Described::__index(self);
                let (__aliases, __text) = __values.get(__index).copied().unwrap_or_default();
                let __value = __value.aliases(__aliases);
                ::core::option::Option::Some(if __text.is_empty() { __value } else { __value.help(__text) })
            }

            fn from_str(
                __text: &::core::primitive::str,
                __ignore_case: ::core::primitive::bool,
            ) -> ::core::result::Result<Self, __layout_name_std::string::String> {
                let __parsed = $crate::__private::parse_argument(__text, __ignore_case);
                __parsed.map_err(|__error| __layout_name_std::string::ToString::to_string(&__error))
            }
        }

        // `value_parser!` prefers `ValueEnum`, so an argument has to ask for this one.
        #[automatically_derived]
        impl<$($params)*> __layout_name_clap::builder::ValueParserFactory for $type where $($bounds)* {
            type Parser = __LayoutNameParser<Self>;

            fn value_parser() -> __LayoutNameParser<Self> {
                __LayoutNameParser(::core::marker::PhantomData)
            }
        }

        /// Parses as `FromStr` does, and lists the names.
        #[derive(::core::clone::Clone, ::core::fmt::Debug)]
        pub struct __LayoutNameParser<__T>(::core::marker::PhantomData<__T>);

        impl<__T> __layout_name_clap::builder::TypedValueParser for __LayoutNameParser<__T>
        where
            __T: $crate::layout_name::Named + __layout_name_clap::ValueEnum + ::core::marker::Send + ::core::marker::Sync + 'static,
        {
            type Value = __T;

            fn parse_ref(
                &self,
                __command: &__layout_name_clap::Command,
                __arg: ::core::option::Option<&__layout_name_clap::Arg>,
                __value: &__layout_name_std::ffi::OsStr,
            ) -> ::core::result::Result<__T, __layout_name_clap::Error> {
                let __ignore_case = __arg.is_some_and(__layout_name_clap::Arg::is_ignore_case_set);
                let __parse = move |__text: &::core::primitive::str| $crate::__private::parse_argument(__text, __ignore_case);
                __layout_name_clap::builder::TypedValueParser::parse_ref(&__parse, __command, __arg, __value)
            }

            fn possible_values(
                &self,
            ) -> ::core::option::Option<__layout_name_std::boxed::Box<dyn ::core::iter::Iterator<Item = __layout_name_clap::builder::PossibleValue> + '_>> {
                let __values = ::core::iter::Iterator::filter_map(__T::value_variants().iter(), __T::to_possible_value);
                ::core::option::Option::Some(__layout_name_std::boxed::Box::new(__values))
            }
        }
    };
}
