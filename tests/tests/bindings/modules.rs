//! The attribute on a module, written here in the shapes that bindgen writes.

use kernel_names::layout_names;

#[layout_names(impls(serde, TryFrom))]
#[allow(non_camel_case_types, non_upper_case_globals, dead_code, unreachable_pub)]
#[allow(clippy::upper_case_acronyms, unsafe_code, unused_imports)]
#[rustfmt::skip]
mod sys {
    #![doc = "An inner attribute."]

    pub const VERSION: u32 = 3;
    pub const ORIGIN: point = point { x: 0 };
    pub struct point { pub x: i32 }
    pub struct unit<Storage>(Storage);
    impl<Storage> unit<Storage> { pub const fn new(storage: Storage) -> Self { Self(storage) } }
    pub use self::{format as format_t};
    unsafe extern "C" { pub fn abs(x: i32) -> i32; }
    const _: () = { ["Size of point"][size_of::<point>() - 4usize]; };

    impl format { pub const fmt_nchw: format = format::fmt_abcd; }
    impl format { pub const fmt_oihw: format = format::fmt_nchw; }
    #[repr(u32)]
    #[non_exhaustive]
    #[doc = " Documented."]
    #[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
    pub enum format { fmt_abcd = 5, fmt_aBcd = 1000000, FMT_MAX_ENUM = 2147483647, type_ = 6, tail_ = 7 }

    #[repr(i32)]
    #[derive(Debug, Clone, PartialEq)]
    pub enum uncopied { U_A = -1, #[cfg(not(test))] U_ABSENT, #[layout_name(unlisted)] U_END }

    pub const ANON_A: _bindgen_ty_1 = _bindgen_ty_1::ANON_A;
    pub const ANON_B: _bindgen_ty_1 = _bindgen_ty_1::ANON_A;
    #[repr(u32)]
    #[derive(Debug, Copy, Clone, PartialEq)]
    pub enum _bindgen_ty_1 { ANON_A = 0 }

    impl status {
        pub const S_OK: status = status(0);
        pub const S_LOST: status = status(-4);
        pub const S_GONE: status = status(-4);
        pub const S_MAX_ENUM_KHR: status = status(2147483647);
    }
    #[repr(transparent)]
    #[derive(Debug, Copy, Clone, Hash, PartialEq, Eq)]
    pub struct status(pub ::std::os::raw::c_int);

    impl usage { pub const READ: usage = usage(1); }
    impl usage { pub const WRITE: usage = usage(1 << 1); #[layout_name(alias = "R")] pub const IN: usage = usage::READ; }
    impl ::std::ops::BitOr<usage> for usage {
        type Output = Self;
        fn bitor(self, other: Self) -> Self { usage(self.0 | other.0) }
    }
    #[derive(Debug, Copy, Clone, PartialEq)]
    pub struct usage(pub ::std::os::raw::c_uint);

    pub const FREE_A: _bindgen_ty_2 = _bindgen_ty_2(18446744073709551615);
    #[derive(Debug, PartialEq)]
    pub struct _bindgen_ty_2(pub ::std::os::raw::c_ulong);

    pub struct ratio(pub f32);
    impl ratio { pub const HALF: ratio = ratio(0.5); }
    pub struct truth(pub bool);
    impl truth { pub const YES: truth = truth(true); }
    pub struct handle(pub *mut u8);
    pub enum payload { Some(u8) }
    #[cfg(not(test))]
    pub enum absent { A }

    #[derive(kernel_names::LayoutName)]
    #[layout_name(prefix = "OWN_")]
    pub enum Own { #[layout_name(rename = "1")] One }
    pub struct Wrapped(pub u8);
    #[kernel_names::layout_names(prefix = "OWN_")]
    impl Wrapped { pub const TWO: Self = Self(2); }

    pub mod namespace {
        #[derive(Debug, Copy, Clone)]
        pub enum inner { I_A }
    }
}

#[test]
fn a_rust_enum_gets_the_derives_items_with_its_constants_as_aliases() {
    use sys::format;
    const NAME: &str = format::fmt_nchw.layout_name();
    assert_eq!(NAME, "fmt_abcd");
    assert_eq!(format::NAMES, ["fmt_abcd", "fmt_aBcd", "type", "tail_"]);
    assert_eq!(
        ["fmt_nchw", "fmt_oihw"].map(str::parse),
        [Ok(format::fmt_abcd), Ok(format::fmt_abcd)]
    );
    for variant in format::VARIANTS
        .iter()
        .copied()
        .chain([format::FMT_MAX_ENUM])
    {
        assert_eq!(variant.to_string().parse(), Ok(variant));
        assert_eq!(format::from_raw(variant as u32), Some(variant));
    }
    assert_eq!(format::from_raw(8), None);
    assert_eq!(format::try_from(6), Ok(format::type_));
}

#[test]
fn an_enum_need_not_be_copy_and_follows_cfg() {
    assert_eq!(sys::uncopied::NAMES, ["U_A"]);
    assert_eq!(sys::uncopied::from_raw(0).unwrap().layout_name(), "U_END");
}

#[test]
fn a_newtype_is_named_by_its_constants() {
    assert_eq!(sys::status::NAMES, ["S_OK", "S_LOST"]);
    assert_eq!(sys::status::VARIANTS, [0, -4].map(sys::status));
    assert_eq!("S_GONE".parse(), Ok(sys::status::S_LOST));
    let texts = [-4, i32::MAX, 3].map(|raw| sys::status(raw).to_string());
    assert_eq!(texts, ["S_LOST", "S_MAX_ENUM_KHR", "3"]);
}

#[test]
fn a_newtype_with_bit_or_is_flags() {
    assert_eq!(
        serde_json::to_value(sys::usage(7)).unwrap(),
        "READ | WRITE | 0x4"
    );
    assert_eq!(
        sys::usage::try_from("R|WRITE"),
        Ok(sys::usage::READ | sys::usage::WRITE)
    );
    assert_eq!(sys::usage::NAMES, ["READ", "WRITE"]);
}

#[test]
fn an_anonymous_enum_is_named_by_its_free_constants() {
    assert_eq!("ANON_B".parse(), Ok(sys::ANON_A));
    assert_eq!(sys::FREE_A.to_string(), "FREE_A");
    assert_eq!(sys::_bindgen_ty_2::VARIANTS, [sys::FREE_A]);
}

#[test]
fn inner_modules_are_named_and_a_type_with_its_own_macro_is_left_to_it() {
    assert_eq!(sys::namespace::inner::I_A.to_string(), "I_A");
    assert_eq!(
        [sys::Own::NAMES, sys::Wrapped::NAMES],
        [["OWN_1"], ["OWN_TWO"]]
    );
}

#[test]
fn lenient_does_without_the_words_that_all_names_start_with() {
    #[layout_names(lenient)]
    #[allow(non_camel_case_types)]
    mod video {
        #[derive(Debug, PartialEq)]
        pub(super) struct Level(pub(super) u32);
        impl Level {
            pub(super) const H264_LEVEL_IDC_1: Level = Level(7);
            pub(super) const H264_LEVEL_IDC_2: Level = Level(8);
            pub(super) const H264_LEVELIDC_2: Level = Level(8);
        }
    }
    assert_eq!(
        ["idc 2", "2"].map(str::parse),
        [Ok(video::Level::H264_LEVELIDC_2), Ok(video::Level(2))]
    );
    assert_eq!(
        "h264-level-idc-1".parse(),
        Ok(video::Level::H264_LEVEL_IDC_1)
    );
    assert_eq!(video::Level::H264_LEVEL_IDC_2.0, 8);
}
