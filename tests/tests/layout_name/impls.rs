//! `impls(..)`: the standard conversions, serde and clap.

use clap::builder::ValueParserFactory;
use clap::{CommandFactory, Parser, ValueEnum};
use kernel_names::LayoutName;
use kernel_names_tests::consumer::Consumer;
use kernel_names_tests::process::run;

use crate::consumers::manifest;

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(prefix = "L_", impls(AsRef, Into), impls(TryFrom, clap))]
#[repr(u8)]
enum Layout {
    #[layout_name(alias = "C")]
    RowMajor = 4,
    Error,
    #[layout_name(unlisted)]
    Count,
}

#[test]
fn impls_adds_the_standard_conversions() {
    let names: [&str; 3] = [
        Layout::RowMajor.as_ref(),
        Layout::RowMajor.into(),
        (&Layout::RowMajor).into(),
    ];
    assert_eq!(names, ["L_ROW_MAJOR"; 3]);
    assert_eq!(u8::from(Layout::Error), 5);
    assert_eq!(
        [Layout::try_from("L_C"), Layout::try_from(4)],
        [Ok(Layout::RowMajor), Ok(Layout::RowMajor)]
    );
    assert_eq!(Layout::try_from("x"), "x".parse());
    assert_eq!(
        Layout::try_from(77).unwrap_err().to_string(),
        "no variant of Layout has the number 77"
    );
}

#[test]
fn an_enum_with_fields_and_generics_gets_the_conversions_that_need_no_number() {
    #[derive(LayoutName, Clone, Debug, PartialEq)]
    #[layout_name(impls(AsRef, Into, TryFrom, serde, clap))]
    enum Source<'de, T: Clone, const N: usize = 1>
    where
        T: 'de,
    {
        Absent,
        Borrowed([&'de T; N]),
    }
    assert_eq!(<&str>::from(Source::Borrowed([&1])), "BORROWED");
    assert_eq!(Source::<u8>::try_from("ABSENT"), Ok(Source::Absent));
    assert_eq!(
        serde_json::from_str(r#""ABSENT""#).ok(),
        Some(Source::<u8>::Absent)
    );
    assert!(serde_json::to_string(&Source::Borrowed([&1])).is_err());
    assert_eq!(Source::<u8>::value_variants(), [Source::Absent]);
}

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(ignore_case, impls(clap))]
enum Folded {
    Fast,
}

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[layout_name(prefix = "S_", lenient, impls(clap))]
#[repr(u8)]
enum Status {
    NotReady,
    #[layout_name(fallback)]
    Other(u8),
}

#[derive(Parser, Debug)]
struct Arguments {
    #[arg(long, value_enum, default_value_t = Layout::RowMajor)]
    layout: Layout,
    #[arg(long, value_delimiter = ',')]
    folded: Vec<Folded>,
    #[arg(long, value_delimiter = ',')]
    status: Vec<Status>,
    #[arg(long, ignore_case = true, value_parser = Layout::value_parser())]
    any_layout: Option<Layout>,
    #[arg(long, value_parser = Folded::value_parser())]
    any_folded: Option<Folded>,
    #[arg(long, value_delimiter = ',', value_parser = Status::value_parser())]
    any_status: Vec<Status>,
}

fn arguments(line: &str) -> Result<Arguments, String> {
    let words = ["tool"].into_iter().chain(line.split_whitespace());
    Arguments::try_parse_from(words).map_err(|error| error.to_string())
}

#[test]
fn clap_accepts_aliases_and_the_usual_respellings() {
    assert_eq!(arguments("").unwrap().layout, Layout::RowMajor);
    assert_eq!(arguments("--layout L_C").unwrap().layout, Layout::RowMajor);
    assert!(arguments("--layout l_error").is_err());
    assert_eq!(
        arguments("--folded fast,FAST").unwrap().folded,
        [Folded::Fast; 2]
    );
    let line = "--status not-ready,NotReady,notready,NOT_READY,s-not-ready";
    assert_eq!(arguments(line).unwrap().status, [Status::NotReady; 5]);
}

#[test]
fn with_the_types_own_parser_clap_accepts_whatever_parses() {
    let all =
        arguments("--any-layout l_count --any-folded fAsT --any-status noT.reAdy,77").unwrap();
    assert_eq!(
        (all.any_layout, all.any_folded),
        (Some(Layout::Count), Some(Folded::Fast))
    );
    assert_eq!(all.any_status, [Status::NotReady, Status::Other(77)]);
    assert_eq!(
        ValueEnum::from_str("not ready", false),
        Ok(Status::NotReady)
    );
    let error = arguments("--any-layout row_major").unwrap_err();
    assert!(
        error.contains(r#"(did you mean "L_ROW_MAJOR"?)"#),
        "{error}"
    );
}

#[test]
fn clap_lists_only_the_names_with_either_parser() {
    let help = Arguments::command().render_help().to_string();
    for names in ["L_ROW_MAJOR, L_ERROR", "FAST", "S_NOT_READY"] {
        assert_eq!(
            help.matches(&format!("[possible values: {names}]")).count(),
            2,
            "{help}"
        );
    }
}

#[test]
fn help_shows_each_doc_comment_as_claps_own_derive_does() {
    macro_rules! help {
        ($($attribute:meta),*; $($argument:tt)*) => {{
            $(#[$attribute])*
            enum Mode {
                /// One line.
                Fast,
                ///
                ///   Two lines,
                /// and then more...
                ///
                /// Not shown.
                Slow,
                #[doc = " As bindgen\n writes it.\n\n Not shown."]
                Safe,
                Bare,
            }
            #[derive(Parser)]
            struct Tool {
                #[arg(long, $($argument)*)]
                mode: Mode,
            }
            Tool::command().render_long_help().to_string()
        }};
    }
    let theirs = help!(derive(ValueEnum, Clone););
    assert!(theirs.contains("Two lines, and then more..."), "{theirs}");
    let by_list =
        help!(derive(LayoutName, Clone), layout_name(rename_all = "kebab-case", impls(clap)););
    let by_parser = help!(
        derive(LayoutName, Clone), layout_name(rename_all = "kebab-case", impls(clap));
        value_parser = Mode::value_parser()
    );
    assert_eq!([by_list, by_parser], [&*theirs; 2]);
}

#[test]
fn help_shows_the_doc_comment_of_a_constant() {
    #[kernel_names::layout_names(defines(Level: u8 = "*"), impls(clap))]
    mod sys {
        #[doc = " The least."]
        pub(super) const LOW: u8 = 0;
    }
    let value = sys::named::Level(sys::LOW).to_possible_value().unwrap();
    assert_eq!(value.get_help().unwrap().to_string(), "The least");
}

#[test]
fn an_enum_may_keep_strums_attributes_if_we_have_the_names_too() {
    #[derive(LayoutName, strum::IntoStaticStr, Clone, Copy)]
    #[strum(serialize_all = "snake_case")]
    #[layout_name(rename_all = "snake_case")]
    enum Command {
        #[strum(serialize = "rm")]
        #[layout_name(rename = "rm")]
        Remove,
        #[strum(serialize = "list")]
        List,
        MakeFolder,
    }
    let theirs: Vec<&str> = Command::VARIANTS.iter().map(Into::into).collect();
    assert_eq!(Command::NAMES, theirs);
}

#[test]
fn serde_and_clap_are_the_users_own_and_need_no_feature_or_prelude() {
    let dependencies = "\nserde = { version = '1', default-features = false }\n\
        clap = { version = '4', default-features = false, features = ['std'] }";
    let source = r#"
        #![no_std]
        #![no_implicit_prelude]
        #![forbid(unsafe_code)]
        #![deny(warnings, missing_docs, missing_debug_implementations, unreachable_pub, unnameable_types, rust_2018_idioms)]
        //! A crate.

        /// An enum.
        #[derive(::kernel_names::LayoutName, ::core::clone::Clone, ::core::fmt::Debug)]
        #[layout_name(impls(serde, clap))]
        pub enum Layout { /** A variant. */ Dense }"#;
    let manifest = manifest("2018", "kernel-names") + dependencies;
    run(&mut Consumer::new("own-traits", &manifest)
        .file("src/lib.rs", source)
        .cargo(&["check"]));
}
