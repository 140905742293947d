//! From a variant to its name.

use std::ffi::CStr;
use std::fmt;

use kernel_names::LayoutName;

#[derive(LayoutName, Debug, PartialEq)]
#[layout_name(prefix = "L_")]
enum Layout {
    #[layout_name(alias = "C")]
    RowMajor,
    #[layout_name(rename = "É")]
    Accented,
}

#[test]
fn names_are_constants() {
    const NAME: &str = Layout::RowMajor.layout_name();
    const C_NAME: &CStr = Layout::Accented.layout_name_cstr();
    assert_eq!((NAME, C_NAME), ("L_ROW_MAJOR", c"L_É"));
    assert!(matches!("L_ROW_MAJOR", NAME));
}

#[test]
fn names_and_variants_line_up_and_leave_aliases_out() {
    assert_eq!(Layout::NAMES, ["L_ROW_MAJOR", "L_É"]);
    assert_eq!(Layout::VARIANTS, [Layout::RowMajor, Layout::Accented]);
}

#[test]
fn display_honours_width_alignment_and_precision() {
    let layout = Layout::Accented;
    let shown = format!("{layout}|{layout:5}|{layout:>5}|{layout:*^7}|{layout:.1}");
    assert_eq!(shown, "L_É|L_É  |  L_É|**L_É**|L");
}

#[test]
fn the_trait_serves_generic_code() {
    fn through_trait<T: LayoutName>(index: usize) -> (&'static str, &'static CStr) {
        let variant = T::from_layout_name(T::NAMES[index]).unwrap();
        (variant.layout_name(), variant.layout_name_cstr())
    }
    assert_eq!(through_trait::<Layout>(1), ("L_É", c"L_É"));
}

#[test]
fn skip_leaves_room_for_the_enums_own_items() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[layout_name(skip(Display, FromStr), skip(from_raw))]
    enum Own {
        Only,
    }
    impl fmt::Display for Own {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "<{}>", self.layout_name())
        }
    }
    impl std::str::FromStr for Own {
        type Err = ();
        fn from_str(text: &str) -> Result<Self, ()> {
            Self::from_layout_name(text.trim()).ok_or(())
        }
    }
    impl Own {
        fn from_raw(present: bool) -> Option<Self> {
            present.then_some(Self::Only)
        }
    }
    assert_eq!(Own::Only.to_string(), "<ONLY>");
    assert_eq!(" ONLY ".parse(), Ok(Own::Only));
    assert_eq!(Own::from_raw(true), Some(Own::Only));
}
