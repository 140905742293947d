//! What a failed parse says.

use std::error::Error;
use std::fmt::Debug;
use std::str::FromStr;

use kernel_names::{LayoutName, MemoryLayout, ParseLayoutNameError};

#[derive(LayoutName, Debug)]
enum Storage {
    Tiled,
    Packed,
    #[allow(dead_code)]
    Banded(u8),
}

#[derive(LayoutName, Debug)]
#[layout_name(prefix = "dnnl_", rename_all = "verbatim")]
#[allow(non_camel_case_types)]
#[rustfmt::skip]
enum Format {
    a, ab, ba, abc, acb, bac, bca,
    #[layout_name(alias = "nhwc", alias = "n_h_w_c")]
    acdb,
    aBcd16b, Abcd16b, blocked1, blocked2, blocked3, blocked4, t1, t2, t3, t4, t5,
}

fn message<T: FromStr<Err = ParseLayoutNameError> + Debug>(text: &str) -> String {
    text.parse::<T>().unwrap_err().to_string()
}

pub(crate) fn suggestions<T: FromStr<Err = ParseLayoutNameError> + Debug>(
    text: &str,
) -> Vec<String> {
    let message = message::<T>(text);
    let Some((_, rest)) = message.split_once("(did you mean ") else {
        return Vec::new();
    };
    let names = rest.split_once("?)").unwrap().0.split(" or ");
    names.map(|name| name.trim_matches('"').into()).collect()
}

#[test]
fn the_message_has_the_text_the_enum_and_the_valid_names() {
    assert_eq!(
        message::<Storage>("Tild"),
        r#"unknown Storage "Tild" (did you mean "TILED"?); expected one of "TILED", "PACKED""#
    );
}

#[test]
fn the_error_is_small_and_outlives_the_text() {
    let error = String::from("sparse").parse::<Storage>().unwrap_err();
    assert!(size_of_val(&error) < 128);
    assert_eq!(
        format!("{error:?}"),
        format!("ParseLayoutNameError({error})")
    );
    let boxed: Box<dyn Error + Send + Sync> = error.into();
    assert_eq!(boxed.to_string(), message::<Storage>("sparse"));
}

#[test]
fn the_text_is_escaped() {
    let message = message::<Storage>("a\n\x1b[0m\"\u{202e}");
    assert!(
        message.starts_with(r#"unknown Storage "a\n\u{1b}[0m\"\u{202e}";"#),
        "{message}"
    );
}

#[test]
fn long_text_is_cut_between_characters() {
    let message = message::<Storage>(&"€".repeat(100_000));
    let start = format!("unknown Storage \"{}\"...; expected", "€".repeat(36));
    assert!(message.starts_with(&start), "{message}");
}

#[test]
fn a_long_list_is_cut() {
    let message = message::<Format>("?");
    assert!(
        message.ends_with(r#""dnnl_t1", "dnnl_t2" and 3 more"#),
        "{message}"
    );
}

#[test]
fn the_name_of_a_variant_with_fields_is_explained() {
    assert_eq!(
        message::<Storage>("BANDED"),
        r#"Storage "BANDED" has fields and cannot be parsed; expected one of "TILED", "PACKED""#
    );
}

#[test]
fn an_enum_without_names_says_so() {
    #[derive(LayoutName, Debug)]
    enum Never {}
    assert_eq!(
        message::<Never>("x"),
        r#"unknown Never "x"; it has no variant that can be parsed"#
    );
}

#[test]
fn text_as_people_type_it_gets_the_name_that_was_meant() {
    for text in [
        "row_major",
        "Row-Major",
        "RowMajor",
        "ROW_MAJOR",
        "row major",
        "'row_major'",
        "layout_row_major",
        " HIPTENSOR_MEMORY_LAYOUT_ROW_MAJOR\r\n",
        "hiptensor_memory_layout_row_major",
        "HIPTENSOR_MEMORY_LAYOUT_ROW_MAJUR",
        "HIPTENSOR_MEMRY_LAYOUT_ROW_MAJOR",
        "HIPTENSOR_MEMORY_LAYOUT_ROW_MAJORS",
        "row_mjaor",
        "rov-major",
        "rów_major",
    ] {
        let expected = [MemoryLayout::RowMajor.layout_name()];
        assert_eq!(suggestions::<MemoryLayout>(text), expected, "{text:?}");
    }
}

#[test]
fn unrelated_text_gets_no_suggestion() {
    for text in [
        "",
        " ",
        "_",
        "x",
        "tiled",
        "HIPTENSOR_MEMORY_LAYOUT_",
        "HIPTENSOR_MEMORY_LAYOUT_OUTPUT",
    ] {
        assert_eq!(suggestions::<MemoryLayout>(text), [""; 0], "{text:?}");
    }
    assert_eq!(suggestions::<Format>("z"), [""; 0]);
}

#[test]
fn an_alias_is_suggested_once_for_its_variant() {
    assert_eq!(suggestions::<Format>("nhwc"), ["dnnl_nhwc"]);
    assert_eq!(suggestions::<Format>("dnnl_nhcw"), ["dnnl_nhwc"]);
}

#[test]
fn matching_case_decides_between_names_that_differ_only_in_it() {
    assert_eq!(suggestions::<Format>("Abcd16b"), ["dnnl_Abcd16b"]);
    assert_eq!(suggestions::<Format>(" dnnl_aBcd16b"), ["dnnl_aBcd16b"]);
}

#[test]
fn equally_close_names_are_all_suggested_or_none_is() {
    assert_eq!(
        suggestions::<Format>("abcd16b"),
        ["dnnl_aBcd16b", "dnnl_Abcd16b"]
    );
    assert_eq!(suggestions::<Format>("blocked9"), [""; 0]);
}

#[test]
fn any_text_can_be_displayed() {
    let pieces = [
        "a", "B", "_", " ", "İ", "ß", "\0", "€", "🦀", "dnnl_", "blocked",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for count in (0..150).cycle().take(1500) {
        let text: String = (0..count).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Err(error) = text.parse::<Format>() {
            assert!(error.to_string().len() < 700, "{text:?}");
        }
    }
}
