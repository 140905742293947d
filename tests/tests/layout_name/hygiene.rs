//! The user's names do not disturb the generated code.

use kernel_names::LayoutName;

#[test]
fn variants_may_share_names_with_the_prelude_and_the_derives_items() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[allow(clippy::upper_case_acronyms)]
    enum Outcome {
        Ok,
        Err,
        Error,
        None,
        Some,
        NAMES,
        VARIANTS,
    }
    #[allow(unused_imports)]
    use Outcome::*;
    assert_eq!("ERR".parse::<Outcome>().unwrap(), Err);
    assert_eq!(Outcome::from_raw(6).unwrap(), VARIANTS);
    assert_eq!(<Outcome as LayoutName>::NAMES[5], "NAMES");
}

#[allow(dead_code, non_camel_case_types, unused_macros)]
mod shadowed {
    mod core {}
    mod kernel_names {}
    struct Ok;
    struct Option;
    struct Result;
    struct str;
    struct usize;
    struct u8;
    struct u32;
    macro_rules! assert {
        () => {};
    }

    #[derive(::kernel_names::LayoutName, Debug, PartialEq)]
    #[repr(C)]
    pub(super) enum Word {
        name = 1 << 1,
        raw,
        index,
        offset,
        #[layout_name(fallback)]
        f,
    }
    #[allow(unused_imports)]
    use Word::*;
}

#[test]
fn shadowed_types_and_imported_lower_case_variants_are_harmless() {
    use shadowed::Word;
    assert_eq!("RAW".parse(), Ok(Word::raw));
    assert_eq!(Word::from_raw_or_fallback(0).to_string(), "F");
}

#[test]
fn keywords_may_be_identifiers() {
    #[derive(LayoutName, Debug, PartialEq)]
    #[allow(non_camel_case_types)]
    enum r#enum {
        r#match,
    }
    assert_eq!("MATCH".parse(), Ok(r#enum::r#match));
    let error = "".parse::<r#enum>().unwrap_err();
    assert_eq!(error.to_string(), r#"unknown enum ""; expected "MATCH""#);
}
