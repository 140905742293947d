//! `fallback` on a variant with a field, which keeps an unknown number.

use std::ffi::c_int;

use kernel_names::LayoutName;
use kernel_names::layout_name::{Named, Numbered};

const BASE: i8 = 40;

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(prefix = "S_")]
#[repr(i8)]
enum Status {
    Failed = -1,
    Ready,
    #[layout_name(fallback)]
    Other(i8),
    Busy,
    Late = BASE + 2,
    Later,
}

#[test]
fn every_number_survives_the_enum_and_its_text() {
    let named = [
        (-1, "S_FAILED"),
        (0, "S_READY"),
        (2, "S_BUSY"),
        (42, "S_LATE"),
        (43, "S_LATER"),
    ];
    for raw in i8::MIN..=i8::MAX {
        let status = Status::from_raw_or_fallback(raw);
        let name = named
            .iter()
            .find(|(number, _)| *number == raw)
            .map(|(_, name)| *name);
        assert_eq!((status.to_raw(), status.name()), (raw, name));
        assert_eq!(Status::from_raw(raw), name.map(|_| status));
        assert_eq!(
            status.to_string(),
            name.map_or(raw.to_string(), String::from)
        );
        assert_eq!(status.to_string().parse(), Ok(status));
        assert_eq!(raw.to_string().parse(), Ok(status));
        assert_eq!(Status::from_number(status.to_number()), Some(status));
    }
}

#[test]
fn the_fallbacks_own_discriminant_is_kept_like_any_other() {
    const KEPT: Status = Status::from_raw_or_fallback(1);
    const RAW: i8 = KEPT.to_raw();
    assert_eq!((KEPT, RAW), (Status::Other(1), 1));
    assert_eq!(KEPT.layout_name(), "S_OTHER");
    assert_eq!(Status::VARIANTS.len(), 5);
}

#[test]
fn a_known_number_put_in_the_fallback_parses_back_as_its_variant() {
    assert_eq!(Status::Other(2).to_string().parse(), Ok(Status::Busy));
}

#[test]
fn a_parse_error_says_that_a_number_is_accepted_too() {
    let message = |text: &str| text.parse::<Status>().unwrap_err().to_string();
    assert_eq!(
        message("128"),
        r#"Status "128" is out of range; expected a number from -128 to 127"#
    );
    assert!(message("S_OTHER").starts_with(r#"Status "S_OTHER" has fields"#));
    assert!(message("1.5").ends_with(r#""S_LATER", or a number"#));
    assert_eq!(Status::from_number(128), None);
}

#[test]
fn the_fallbacks_field_may_have_a_name_and_an_alias_for_its_type() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[repr(i32)]
    enum Guard {
        Held = 3,
        #[layout_name(fallback)]
        Other {
            raw: c_int,
        },
    }
    impl Drop for Guard {
        fn drop(&mut self) {}
    }
    assert_eq!(Guard::from_raw_or_fallback(77), Guard::Other { raw: 77 });
    assert_eq!(Guard::Held.to_raw(), 3);
}

#[test]
fn an_enum_that_keeps_no_number_parses_none() {
    assert!("1".parse::<kernel_names::MemoryLayout>().is_err());
    assert_eq!(kernel_names::MemoryLayout::from_number(77), None);
}
