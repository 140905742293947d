//! `lenient`.

use fastrand::Rng;
use kernel_names::LayoutName;

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(prefix = "TENSOR_LAYOUT_", lenient)]
enum Layout {
    #[layout_name(alias = "C", alias = "ROWMAJOR")]
    RowMajor,
    ColumnMajorWithPaddedRowsAndSwizzledBanks,
    #[layout_name(rename = "TILE_1_16")]
    Wide,
    #[layout_name(rename = "TILE_11_6")]
    Tall,
    #[layout_name(full_name = "No Layout")]
    Absent,
    #[layout_name(full_name = "-")]
    Dash,
    #[layout_name(rename = "é.x/y:z")]
    Odd,
}

#[test]
fn case_separators_spaces_and_the_prefix_do_not_matter() {
    const PARSED: Option<Layout> = Layout::from_layout_name(" row-major\r\n");
    assert_eq!(PARSED, Some(Layout::RowMajor));
    for text in [
        "RowMajor",
        "row major",
        "tensor.layout.row_major",
        "TensorLayoutC",
        "c",
    ] {
        assert_eq!(text.parse(), Ok(Layout::RowMajor), "{text:?}");
    }
    assert_eq!("no_layout".parse(), Ok(Layout::Absent));
    assert_eq!(Layout::RowMajor.to_string(), "TENSOR_LAYOUT_ROW_MAJOR");
}

#[test]
fn lenient_parsing_still_tells_letters_and_numbers_apart() {
    assert_eq!(
        ["tile1-16", "Tile 11 . 6"].map(str::parse),
        [Ok(Layout::Wide), Ok(Layout::Tall)]
    );
    let long = "1_".repeat(400);
    for text in [
        "",
        " ",
        "_",
        "tile116",
        "row",
        "layout_row_major",
        "row_majo",
        "row,major",
        "TENSOR_LAYOUT_",
        &long,
    ] {
        assert_eq!(Layout::from_layout_name(text), None, "{text:?}");
    }
    assert_eq!("-".parse(), Ok(Layout::Dash));
}

/// Holds the macro's folding of names to the runtime's folding of text.
#[test]
fn every_respelling_of_every_name_parses() {
    let mut rng = Rng::with_seed(5);
    let layouts = Layout::VARIANTS
        .iter()
        .filter(|&&layout| layout != Layout::Dash);
    for &layout in layouts.cycle().take(3000) {
        let name = layout.layout_name();
        let stem = name.strip_prefix("TENSOR_LAYOUT_").filter(|_| rng.bool());
        let mut text = String::new();
        for c in stem.unwrap_or(name).chars() {
            let separator = rng.choice(["_", "-", " ", ".", "::", "/", "\t"]).unwrap();
            match c {
                '_' | ' ' | '.' | '/' | ':' => text += separator,
                'A'..='Z' if rng.bool() => text.extend([separator, &c.to_lowercase().to_string()]),
                _ => text.push(c),
            }
        }
        assert_eq!(text.parse(), Ok(layout), "{text:?}");
    }
}

#[test]
fn a_kept_number_may_have_spaces_around_it() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[layout_name(lenient, ignore_case)]
    #[repr(i8)]
    enum Status {
        Ready,
        #[layout_name(fallback)]
        Other(i8),
    }
    assert_eq!(
        [" -7\n", " ready"].map(str::parse),
        [Ok(Status::Other(-7)), Ok(Status::Ready)]
    );
}
