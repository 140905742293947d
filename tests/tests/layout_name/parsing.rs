//! From a name to its variant.

use clap::Parser;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kernel_names::LayoutName;

#[derive(LayoutName, Clone, Debug, PartialEq)]
#[layout_name(prefix = "L_")]
enum Layout {
    #[layout_name(alias = "C", alias = "LAST_FASTEST")]
    RowMajor,
    #[layout_name(full_name = "UNKNOWN", alias = "OTHER", fallback)]
    Other,
}

#[test]
fn the_prefix_is_required() {
    assert_eq!("L_ROW_MAJOR".parse(), Ok(Layout::RowMajor));
    assert!("ROW_MAJOR".parse::<Layout>().is_err());
}

#[test]
fn parsing_works_in_a_constant() {
    const FOUND: Layout = Layout::from_layout_name("L_ROW_MAJOR").unwrap();
    const MISSING: Option<Layout> = Layout::from_layout_name("L_ROW_MINOR");
    assert_eq!((FOUND, MISSING), (Layout::RowMajor, None));
}

#[test]
fn aliases_take_the_prefix_and_a_full_name_does_not() {
    assert_eq!("L_C".parse(), Ok(Layout::RowMajor));
    assert_eq!("L_LAST_FASTEST".parse(), Ok(Layout::RowMajor));
    assert_eq!("UNKNOWN".parse(), Ok(Layout::Other));
    assert_eq!("L_OTHER".parse(), Ok(Layout::Other));
    assert_eq!(Layout::from_layout_name("L_UNKNOWN"), None);
}

#[test]
fn inexact_text_is_an_error_even_with_a_fallback() {
    for text in [
        "",
        "L_",
        "l_row_major",
        " L_C",
        "L_C ",
        "L_C\0",
        "L_ROW_MAJO",
    ] {
        assert_eq!(Layout::from_layout_name(text), None, "{text:?}");
    }
}

#[test]
fn ignore_case_folds_ascii_letters_and_nothing_else() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[layout_name(prefix = "Tensor_Layout_", ignore_case)]
    enum Folded {
        #[layout_name(alias = "c")]
        RowMajor,
        #[layout_name(rename = "[É]")]
        Odd,
    }
    assert_eq!("tENSOR_lAYOUT_row_Major".parse(), Ok(Folded::RowMajor));
    assert_eq!("TENSOR_LAYOUT_C".parse(), Ok(Folded::RowMajor));
    assert_eq!("tensor_layout_[É]".parse(), Ok(Folded::Odd));
    for text in [
        "tensor_layout_[é]",
        "tensor_layout_{É}",
        "tensor\x7flayout_c",
    ] {
        assert_eq!(Folded::from_layout_name(text), None, "{text:?}");
    }
    assert_eq!(Folded::RowMajor.layout_name(), "Tensor_Layout_ROW_MAJOR");
}

#[test]
fn clap_takes_the_names_as_possible_values() {
    #[derive(Parser, Debug)]
    struct Arguments {
        #[arg(value_parser = PossibleValuesParser::new(Layout::NAMES).try_map(|name| name.parse::<Layout>()))]
        layout: Layout,
    }
    assert_eq!(
        Arguments::parse_from(["tool", "UNKNOWN"]).layout,
        Layout::Other
    );
    let error = Arguments::try_parse_from(["tool", "x"])
        .unwrap_err()
        .to_string();
    assert!(error.contains("L_ROW_MAJOR, UNKNOWN"), "{error}");
}
