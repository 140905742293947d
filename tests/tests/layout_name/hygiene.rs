//! The user's names do not disturb the generated code.

use std::collections::BTreeSet;

use kernel_names::LayoutName;
use kernel_names_tests::consumer::{Consumer, workspace};
use kernel_names_tests::process::run;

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

/// The short names with two underscores in the templates, which C headers use too.
fn names_in_templates() -> BTreeSet<String> {
    let folder = workspace().join("runtime/src/layout_name/templates");
    let mut names = BTreeSet::new();
    for file in std::fs::read_dir(folder).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        names.extend(
            words
                .filter(|word| word.starts_with("__"))
                .map(String::from),
        );
    }
    names.retain(|name| !name.to_lowercase().replace('_', "").contains("layoutname"));
    names
}

#[test]
fn a_users_items_may_have_any_name_that_the_templates_use() {
    let (names, mut source) = (names_in_templates(), String::from("#![allow(warnings)]"));
    assert!(names.len() > 20);
    for name in &names {
        source += &format!(
            "pub const {name}: () = ();
            #[derive(kernel_names::LayoutName, Clone)]
            #[layout_name(lenient, impls(AsRef, Into, TryFrom, Debug, serde, clap))]
            #[repr(u8)]
            pub enum {name} {{ A, #[layout_name(fallback)] B(u8) }}"
        );
    }
    source += "#[derive(kernel_names::LayoutName)] #[layout_name(impls(serde))]
        pub enum Generic<'__de, __S, __D, __T> { A, B(&'__de (__S, __D, __T)) }
        #[derive(kernel_names::LayoutName)] pub enum Unit { #[layout_name(fallback)] A }";
    let manifest = crate::consumers::manifest("2021", "kernel-names") + "\nserde = '1'\nclap = '4'";
    let consumer = Consumer::new("hygiene", &manifest).file("src/lib.rs", &source);
    run(&mut consumer.cargo(&["check"]));
}
