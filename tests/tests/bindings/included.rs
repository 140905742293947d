//! `include`, in packages that are laid out as -sys crates are.

use kernel_names_tests::consumer::Consumer;
use kernel_names_tests::process::{run, try_run};

const BUILD_SCRIPT: &str = r#"fn main() {
    println!("cargo:rerun-if-changed=generated.rs");
    std::fs::copy("generated.rs", std::env::var("OUT_DIR").unwrap() + "/bindings.rs").unwrap();
}"#;

/// Valid only before edition 2024, which is the edition of the macro's own tokens.
const OLD_BINDINGS: &str = r#"
    extern "C" { pub fn abs(x: i32) -> i32; }
    #[no_mangle] pub extern "C" fn included_callback() {}
    /// Documented.
    pub const Code_gen: Code = 1;
    pub type Code = u32;
    impl gen { pub const gen: gen = gen(4); }
    #[derive(Debug, Clone, Copy)]
    pub struct gen(pub i32);
"#;

fn package(name: &str, options: &str, body: &str, printed: &str) -> Consumer {
    let main = format!(
        "#[kernel_names::layout_names({options})]
        #[allow(nonstandard_style, dead_code)]
        mod sys {{ {body} }}
        fn main() {{ print!(\"{{:?}}\", {printed}) }}"
    );
    crate::consumer(name, "2021").file("src/main.rs", &main)
}

#[test]
fn a_file_in_out_dir_is_named_and_keeps_the_packages_edition() {
    for (options, expected) in [("", "gen(4)"), ("impls(Debug)", "gen")] {
        let package = package(
            "out-dir",
            &format!("include, constants, {options}"),
            r#"include!(concat!(env!("OUT_DIR"), "/bindings.rs"));"#,
            "(sys::named::Code(1), sys::gen(4), sys::gen::NAMES)",
        );
        let package = package
            .file("build.rs", BUILD_SCRIPT)
            .file("generated.rs", OLD_BINDINGS);
        let printed = run(&mut package.cargo(&["run"]));
        assert_eq!(printed, format!("(gen, {expected}, [\"gen\"])"));
    }
}

#[test]
fn a_package_of_edition_2015_can_include_its_bindings() {
    let main = r#"extern crate kernel_names;
        #[kernel_names::layout_names(include, constants, impls(Debug))]
        #[allow(nonstandard_style, dead_code)]
        mod sys { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/generated.rs")); }
        fn main() { print!("{:?} {:?}", sys::named::Code(1), sys::gen(4)) }"#;
    let bindings = OLD_BINDINGS.replace("u32", "::std::os::raw::c_uint");
    let package = crate::consumer("old-edition", "2015").file("src/main.rs", main);
    let package = package.file("generated.rs", &bindings);
    assert_eq!(run(&mut package.cargo(&["run"])), "gen gen");
}

#[test]
fn a_changed_file_is_read_again() {
    // With `impls(Debug)` the attribute writes the file's items itself, and drops the `include!`.
    for options in ["include", "include, impls(Debug)"] {
        let body = r#"include!(concat!(env!("CARGO_MANIFEST_DIR"), "/enums.rs"));"#;
        let mut package = package("changed", options, body, "sys::E::NAMES");
        for name in ["FIRST", "SECOND"] {
            package = package.file(
                "enums.rs",
                &format!("#[derive(Debug)] pub enum E {{ {name} }}"),
            );
            assert_eq!(run(&mut package.cargo(&["run"])), format!("[{name:?}]"));
        }
    }
}

#[test]
fn includes_may_be_several_nested_conditional_and_beside_other_items() {
    let body = r#"
        #[cfg(any())]
        include!("never read.rs");
        #[cfg(all())]
        ::std::include! { ::core::concat!(env!("CARGO_MANIFEST_DIR", "unset"), '/', "v", 1, ".rs",) }
        pub const OWN: Code = 0;
        pub mod inner { include!(concat!(env!("CARGO_MANIFEST_DIR"), "/v2.rs")); }"#;
    let first = r#"#![allow(unused_imports)]
        use std::fmt;
        pub type Code = u8;
        include!(concat!(env!("CARGO_MANIFEST_DIR"), "/more.rs"));"#;
    let printed = "(sys::named::Code::NAMES, sys::inner::root::E::NAMES)";
    let package = package("several", "include, constants", body, printed)
        .file("v1.rs", first)
        .file("more.rs", "#[cfg(not(any()))] pub const MORE: Code = 1;")
        .file("v2.rs", "pub mod root { pub enum E { A } }");
    assert_eq!(
        run(&mut package.cargo(&["run"])),
        r#"(["MORE", "OWN"], ["A"])"#
    );
}

#[test]
fn a_file_that_cannot_be_read_is_one_error_with_the_cure() {
    let own = r#"concat!(env!("CARGO_MANIFEST_DIR"), "/src/own.rs")"#;
    for (path, expected) in [
        (r#""empty.rs""#, r#"env!("CARGO_MANIFEST_DIR")"#),
        (
            r#"concat!(env!("OUT_DIR"), "/own.rs")"#,
            "a package that has a `build.rs`",
        ),
        (&own.replace("own", "absent"), "absent.rs`: "),
        (
            "stringify!(own)",
            "only `concat!`, `env!` and string literals",
        ),
        (own, "includes itself"),
    ] {
        let package = package("unreadable", "include", &format!("include!({path});"), "()");
        let package = package
            .file("src/empty.rs", "")
            .file("src/own.rs", &format!("include!({own});"));
        let errors = try_run(package.cargo(&["check"]).env_remove("OUT_DIR")).unwrap_err();
        assert!(
            errors.contains(expected) && errors.contains("1 previous error"),
            "{errors}"
        );
    }
}

#[test]
fn an_include_without_the_option_is_one_error_that_names_it() {
    let include = r#"include!(concat!(env!("CARGO_MANIFEST_DIR"), "/enums.rs"));"#;
    for beside in ["", "pub enum Own { A }"] {
        let package = package(
            "unread",
            "",
            &format!("{include} {beside}"),
            "sys::E::NAMES",
        );
        let package = package.file("enums.rs", "pub enum E { E_MAX }");
        let errors = try_run(&mut package.cargo(&["check"])).unwrap_err();
        assert!(
            errors.contains("add the option `include`") && errors.contains("1 previous error"),
            "{errors}"
        );
    }
}
