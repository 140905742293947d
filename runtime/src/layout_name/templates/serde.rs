//! The stored format, in one place for `kernel_names::serde` and for `impls(serde)`.

/// Defines a function that serializes and one that deserializes, on the caller's own `$serde`.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout_name_serde_functions {
    ($serde:ident) => {
        fn __layout_name_serialize<__T: $crate::__private::Described, __S: $serde::Serializer>(
            __value: &__T,
            __serializer: __S,
        ) -> ::core::result::Result<
            <__S as $serde::Serializer>::Ok,
            <__S as $serde::Serializer>::Error,
        > {
            match $crate::__private::Text::of(__value) {
                $crate::__private::Text::Name(__name) => __serializer.serialize_str(__name),
                $crate::__private::Text::Nameless(__text) => __serializer.collect_str(&__text),
                $crate::__private::Text::HasFields => {
                    let __vocabulary = const { __T::__DESCRIPTION.vocabulary };
                    ::core::result::Result::Err($serde::ser::Error::custom(::core::format_args!(
                        "{} {:?} has fields, which its name would lose; derive `Serialize` instead",
                        __vocabulary.type_name,
                        __vocabulary.names[__value.__index()],
                    )))
                }
            }
        }

        fn __layout_name_deserialize<
            'de,
            __T: $crate::__private::Described,
            __D: $serde::Deserializer<'de>,
        >(
            __deserializer: __D,
        ) -> ::core::result::Result<__T, <__D as $serde::Deserializer<'de>>::Error> {
            __deserializer.deserialize_str(__LayoutNameVisitor(::core::marker::PhantomData))
        }

        struct __LayoutNameVisitor<__T>(::core::marker::PhantomData<__T>);

        impl<__T: $crate::__private::Described> $serde::de::Visitor<'_>
            for __LayoutNameVisitor<__T>
        {
            type Value = __T;

            fn expecting(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let __vocabulary = const { __T::__DESCRIPTION.vocabulary };
                let __what = match __vocabulary.unnamed {
                    $crate::__private::Unnamed::Refused => "the name of a variant",
                    _ => "a string with a name or a number",
                };
                ::core::write!(__f, "{} of {}", __what, __vocabulary.type_name)
            }

            fn visit_str<__E: $serde::de::Error>(
                self,
                __text: &::core::primitive::str,
            ) -> ::core::result::Result<__T, __E> {
                $crate::__private::parse(__text).map_err(__E::custom)
            }

            fn visit_bytes<__E: $serde::de::Error>(
                self,
                __bytes: &[::core::primitive::u8],
            ) -> ::core::result::Result<__T, __E> {
                let __unexpected = $serde::de::Unexpected::Bytes(__bytes);
                let __text = ::core::str::from_utf8(__bytes);
                let __text = __text.map_err(|_| __E::invalid_value(__unexpected, &self))?;
                $serde::de::Visitor::visit_str(self, __text)
            }
        }
    };
}
