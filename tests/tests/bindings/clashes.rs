//! A user's item that has the name of one of ours keeps it, and ours gets a `_`.

use clap::ValueEnum;
use kernel_names::layout_name::Named;
use kernel_names::layout_names;

#[layout_names(constants, impls(clap))]
#[allow(nonstandard_style, dead_code, unreachable_pub, clippy::upper_case_acronyms)]
#[rustfmt::skip]
mod sys {
    #[derive(Clone, Debug, PartialEq)]
    pub struct Table(pub u32);
    impl Table {
        pub const NAMES: Table = Table(0);
        pub const VARIANTS: Table = Table(1 << 1);
        pub const layout_name: Table = Table(3);
    }

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum List { VARIANTS, OTHER }
    impl List { pub const NAMES: List = List::OTHER; }

    pub struct named { pub x: u32 }
    pub const Mode_FAST: Mode = 0;
    pub type Mode = u32;
}

#[test]
fn a_newtypes_constants_may_have_the_names_of_our_items() {
    assert_eq!(sys::Table::NAMES_, ["NAMES", "VARIANTS", "layout_name"]);
    assert_eq!(sys::Table::names(), sys::Table::NAMES_);
    assert_eq!(sys::Table::value_variants(), [0, 2, 3].map(sys::Table));
    assert_eq!(sys::Table::NAMES.layout_name_(), Some("NAMES"));
}

#[test]
fn so_may_an_enums_variants_and_aliases() {
    assert_eq!(
        sys::List::VARIANTS_,
        [sys::List::VARIANTS, sys::List::OTHER]
    );
    assert_eq!("NAMES".parse(), Ok(sys::List::OTHER));
}

#[test]
fn so_may_any_member_of_an_impl() {
    struct Own(u8);
    #[layout_names]
    impl Own {
        const NAMES: Self = Self(0);
        const fn layout_name(&self) -> u8 {
            self.0
        }
    }
    assert_eq!((Own::NAMES.layout_name(), Own::NAMES_), (0, &["NAMES"][..]));
}

#[test]
fn a_c_type_may_be_called_named() {
    assert_eq!(sys::named_::Mode(0).to_string(), "FAST");
}
