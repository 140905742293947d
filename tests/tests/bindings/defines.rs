//! `defines`, and the constants, operators and `Error` of the types in `named`.

use std::error::Error;

use kernel_names::{LayoutName, layout_names};
use sys::named::{Empty, Errno, Foreign, Inner, Open, Wide, Words};

#[layout_names(constants, flags("Open", "Access"), unlisted("*_COUNT"), impls(Error), defines(
    Errno: c_int = "EPERM"..="ELAST" | "ENOTSUP" | "EP*",
    Open: u8 = "OPEN_*",
    Words: i32 = "type"..="gen",
    Foreign: cl_int = "CL_*",
    Wide: i128 = "WIDE_*",
    Empty: u8 = "ABSENT_*",
    Inner: std::os::raw::c_long = "INNER_*",
))]
#[allow(nonstandard_style, dead_code, unreachable_pub)]
#[rustfmt::skip]
mod sys {
    use super::cl_int;

    pub const BEFORE: u32 = 90;
    pub const EPERM: u32 = 1;
    pub const ETEXT: &[u8; 2] = b"a\0";
    pub const EAGAIN: u32 = 11;
    pub const ERATIO: f64 = 1.0;
    pub const ETRUE: bool = true;
    pub const EWOULDBLOCK: u32 = 11;
    #[deprecated]
    pub const EOLD: i32 = -4 - 1;
    #[cfg(not(test))]
    pub const ESYSTEM: u32 = 20;
    #[cfg(test)]
    pub const ESYSTEM: u32 = 21;
    #[cfg(not(test))]
    pub const ELAST: u32 = 30;
    pub const AFTER: u32 = 91;
    #[layout_name(alias = "EOPNOTSUPP")]
    pub const ENOTSUP: u32 = 95;

    pub const OPEN_READ: u32 = 1;
    pub const OPEN_WRITE: u32 = 2;
    pub const OPEN_COUNT: u32 = 3;
    pub const OPEN_CREATE: u32 = 4;

    pub const type_: u32 = 0;
    pub const self_: u32 = 1;
    pub const NAMES: u32 = 2;
    pub const layout_name: u32 = 3;
    pub const r#gen: u32 = 4;

    pub const CL_LOST: cl_int = -(1 << 2);
    pub const CL_GONE: cl_int = CL_LOST - 1;

    pub const WIDE_LEAST: i64 = -9223372036854775808;
    pub const WIDE_MOST: u64 = 18446744073709551615;

    #[cfg(not(test))]
    pub const ABSENT_ONE: u32 = 1;

    pub mod root { pub const INNER_FAR: u32 = 1 << 20; }

    pub const Access_READ: Access = 1;
    pub const Access_WRITE: Access = 2;
    pub type Access = u32;
}

#[allow(non_camel_case_types)]
type cl_int = i32;

#[test]
fn a_family_has_each_integer_constant_that_is_selected_and_compiled_once() {
    assert_eq!(
        Errno::NAMES,
        ["EPERM", "EAGAIN", "EOLD", "ESYSTEM", "ENOTSUP"]
    );
    assert_eq!(Errno::VARIANTS, [1, 11, -5, 21, 95].map(Errno));
    assert_eq!(
        ["EWOULDBLOCK", "EOPNOTSUPP"].map(str::parse),
        [Ok(Errno(11)), Ok(Errno(95))]
    );
    assert_eq!(Errno(90).to_string(), "90");
    assert!(Empty::NAMES.is_empty() && Empty(1).to_string() == "1");
}

#[test]
fn a_family_may_have_any_integer_type_and_constants_from_any_module() {
    assert_eq!(Foreign::VARIANTS, [Foreign(-4), Foreign(-5)]);
    assert_eq!(
        Wide::VARIANTS,
        [Wide(i64::MIN.into()), Wide(u64::MAX.into())]
    );
    assert_eq!(Inner(1 << 20).to_string(), "INNER_FAR");
}

#[test]
fn constants_can_be_matched_on_under_the_names_of_c() {
    assert!(matches!(Errno(11), Errno::EWOULDBLOCK));
    assert!(matches!(Foreign(-5), Foreign::CL_GONE));
    assert!(matches!(sys::named::Access(2), sys::named::Access::WRITE));
    assert_eq!(
        [Words::r#type, Words::self_, Words::r#gen],
        [0, 1, 4].map(Words)
    );
}

#[test]
fn a_name_that_clashes_with_our_items_still_prints_and_parses() {
    assert_eq!(
        Words::NAMES,
        ["type", "self", "NAMES", "layout_name", "gen"]
    );
    assert_eq!(Words(3).layout_name(), Some("layout_name"));
    assert_eq!(
        ["NAMES", "type_"].map(str::parse),
        [Ok(Words(2)), Ok(Words(0))]
    );
}

#[test]
fn flags_have_or_and_and() {
    let mut open = Open::OPEN_WRITE | Open::OPEN_CREATE;
    assert_eq!(open.to_string(), "OPEN_WRITE | OPEN_CREATE");
    assert_eq!(open & Open(3), Open::OPEN_WRITE);
    open |= Open::OPEN_READ;
    open &= Open(5);
    assert_eq!(open, Open(5));
    assert_eq!((sys::named::Access::READ | sys::named::Access::WRITE).0, 3);
}

#[test]
fn a_sentinel_does_not_print_in_place_of_the_flags_that_add_up_to_it() {
    assert_eq!(Open::OPEN_COUNT.to_string(), "OPEN_READ | OPEN_WRITE");
    assert_eq!(
        (Open(3).layout_name(), Open(3).layout_name_cstr()),
        (None, None)
    );
    assert_eq!("OPEN_COUNT".parse(), Ok(Open(3)));
}

#[test]
fn any_named_type_can_be_an_error() {
    #[derive(LayoutName, Debug)]
    #[layout_name(impls(Error))]
    enum Failure<T> {
        Lost(#[allow(dead_code)] T),
    }
    struct Code(u8);
    #[layout_names(impls(Error, Debug))]
    impl Code {
        const FULL: Self = Self(1);
    }
    let errors: [Box<dyn Error>; 3] = [
        Errno::EPERM.into(),
        Failure::Lost(1).into(),
        Code::FULL.into(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        ["EPERM", "LOST", "FULL"]
    );
}
