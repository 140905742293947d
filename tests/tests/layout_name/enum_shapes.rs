//! The kinds of enum that the derive accepts.

use std::cell::Cell;
use std::fmt::Debug;

use kernel_names::LayoutName;

#[test]
fn variants_with_fields_print_and_are_not_parsed() {
    #[derive(Debug, PartialEq)]
    struct Tile(String);
    #[derive(LayoutName, Debug, PartialEq)]
    enum Storage {
        Tiled(Tile),
        Dense,
        #[layout_name(rename = "BAND")]
        Banded {
            width: Cell<u8>,
        },
        Hollow(),
        Packed,
    }
    assert_eq!(Storage::Tiled(Tile("8x8".into())).to_string(), "TILED");
    assert_eq!(
        Storage::Banded { width: 3.into() }.layout_name_cstr(),
        c"BAND"
    );
    assert_eq!(Storage::Hollow().layout_name(), "HOLLOW");
    assert_eq!(Storage::NAMES, ["DENSE", "PACKED"]);
    assert_eq!(Storage::VARIANTS, [Storage::Dense, Storage::Packed]);
    assert_eq!("PACKED".parse(), Ok(Storage::Packed));
    for name in ["TILED", "BAND", "HOLLOW"] {
        assert_eq!(Storage::from_layout_name(name), None);
    }
}

#[test]
fn generics_get_no_further_bounds() {
    #[derive(LayoutName)]
    enum Source<'a, T: ?Sized, const N: usize = 2>
    where
        T: Debug,
    {
        Absent,
        Borrowed([&'a T; N]),
    }
    fn name<T: LayoutName>(value: &T) -> &'static str {
        value.layout_name()
    }
    let local = String::from("not static");
    let source = Source::Borrowed([local.as_str()]);
    assert_eq!(name(&source), "BORROWED");
    assert!(matches!(source, Source::Borrowed(["not static"])));
    assert!(matches!("ABSENT".parse(), Ok(Source::<str>::Absent)));
    assert!(matches!(Source::<u8>::VARIANTS, [Source::Absent]));
}

#[test]
fn a_const_generic_enum_has_from_raw() {
    #[derive(LayoutName, Debug, PartialEq)]
    enum Lanes<const N: usize> {
        Low = 1 << 1,
        High = 1 << 3,
    }
    assert_eq!(Lanes::<4>::from_raw(8), Some(Lanes::High));
}

#[test]
fn an_empty_enum_parses_nothing() {
    #[derive(LayoutName, Debug, PartialEq)]
    enum Never {}
    assert_eq!((Never::NAMES.len(), Never::VARIANTS.len()), (0, 0));
    assert_eq!(Never::from_layout_name(""), None);
    assert_eq!(Never::from_raw(0), None);
}

#[test]
fn an_enum_may_have_a_destructor() {
    #[derive(LayoutName, Debug, PartialEq)]
    enum Guard {
        Held = 3,
        #[layout_name(fallback)]
        Free = 7,
    }
    impl Drop for Guard {
        fn drop(&mut self) {}
    }
    assert_eq!(Guard::from_raw(3), Some(Guard::Held));
    assert_eq!(Guard::from_raw_or_fallback(4), Guard::Free);
    assert_eq!("HELD".parse(), Ok(Guard::Held));
}

#[test]
fn variants_and_options_follow_cfg() {
    #[derive(LayoutName, Debug, PartialEq)]
    enum Backend {
        #[cfg(not(test))]
        Absent,
        #[cfg_attr(test, layout_name(rename = "HOST"))]
        Cpu,
        #[cfg(test)]
        Gpu,
    }
    assert_eq!(Backend::NAMES, ["HOST", "GPU"]);
    assert_eq!(Backend::from_raw(1), Some(Backend::Gpu));
}

#[test]
#[deny(deprecated)]
fn a_deprecated_variant_still_works_and_causes_no_warning() {
    #[derive(LayoutName)]
    enum Algorithm {
        #[deprecated]
        Old = 1 << 1,
        New = 1 << 2,
    }
    assert_eq!(Algorithm::from_raw(2).unwrap().layout_name(), "OLD");
}

#[test]
fn macro_rules_may_supply_every_part() {
    macro_rules! c_enum {
        ($name:ident: $raw:ty, $prefix:expr, $option:meta, $($variant:ident $text:literal $value:expr),*) => {
            #[derive(LayoutName, Debug, PartialEq)]
            #[layout_name(prefix = $prefix, $option)]
            #[repr($raw)]
            enum $name { $(#[layout_name(rename = $text)] $variant = $value),* }
        };
    }
    c_enum!(Algorithm: i8, "ALGO_", ignore_case, Fast "FAST" -1, Patient "SLOW" 2 + 3);
    assert_eq!("algo_slow".parse(), Ok(Algorithm::Patient));
    assert_eq!(Algorithm::from_raw(-1_i8), Some(Algorithm::Fast));
    assert_eq!(Algorithm::from_raw(5), Some(Algorithm::Patient));
}

#[test]
fn generics_may_have_bounds_defaults_and_attributes() {
    #[derive(LayoutName)]
    #[allow(dead_code, clippy::type_complexity)]
    pub(crate) enum Odd<
        'a,
        'b: 'a,
        #[cfg(test)] F: for<'c> Fn(&'c u8, u8) -> Vec<Option<u8>> = fn(&u8, u8) -> Vec<Option<u8>>,
        I: Iterator<Item = Result<u8, u8>> + ?Sized = std::iter::Empty<Result<u8, u8>>,
        const N: usize = { 1 << 2 },
    >
    where
        [u8; N]: Into<Vec<u8>>,
        I: std::any::Any,
    {
        Plain,
        Tuple(&'a &'b I, std::collections::HashMap<u8, F>),
        Named { call: fn(u8, u8) -> u8 },
    }
    assert_eq!(<Odd>::NAMES, ["PLAIN"]);
    let named: Odd = Odd::Named { call: u8::max };
    assert_eq!(named.to_string(), "NAMED");

    #[derive(LayoutName)]
    #[rustfmt::skip]
    enum Empty<> where { Only }
    assert_eq!(Empty::Only.to_string(), "ONLY");
}

#[test]
fn macro_rules_may_supply_generics_fields_and_discriminants() {
    macro_rules! declare {
        ($public:vis, $life:lifetime, $bound:path, $field:ty, $raw:ty, $value:expr, $(#[$meta:meta])*) => {
            #[derive(LayoutName)]
            #[allow(dead_code)]
            $public enum Generic<$life, T: $bound = $field> where $field: $bound { Plain, Held(&$life T) }

            #[derive(LayoutName, Debug, PartialEq)]
            #[repr($raw)]
            $public enum Numbered {
                $(#[$meta])* Doubled = $value * 2,
                Shifted = 1 << size_of::<$field>().ilog2(),
                #[layout_name(fallback)]
                Other { number: $raw } = -100 >> 1,
            }
        };
    }
    declare!(pub(crate), 'a, AsRef<[u8]>, Vec<u8>, i16, 1 + 2, #[doc = "Six."] #[layout_name(rename = "SIX")]);
    assert_eq!(Generic::<Vec<u8>>::NAMES, ["PLAIN"]);
    assert_eq!(Numbered::from_raw_or_fallback(6).to_string(), "SIX");
    assert_eq!(Numbered::from_raw_or_fallback(4).to_raw(), 4);
}
