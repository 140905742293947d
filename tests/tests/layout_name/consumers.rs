//! The derive in crates with other editions, lints and dependency names.

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::enums::Spec;
use kernel_names_tests::process::{run, try_run};

/// The rest of a manifest that depends on the runtime, without features, as `dependency`.
pub(crate) fn manifest(edition: &str, dependency: &str) -> String {
    let path = runtime_path();
    format!(
        "edition = {edition:?}\n[dependencies]\n\
         {dependency} = {{ package = 'kernel-names', {path}, default-features = false }}"
    )
}

#[test]
fn generated_code_is_clean_under_strict_lints_in_every_edition() {
    for edition in ["2018", "2021", "2024"] {
        let consumer = Consumer::new(
            &format!("strict-{edition}"),
            &manifest(edition, "kernel-names"),
        )
        .file("src/lib.rs", "#![no_std]\npub mod strict_lints;")
        .file("src/strict_lints.rs", include_str!("strict_lints.rs"));
        run(&mut consumer.cargo(&["check"]));
    }
}

#[cfg(target_pointer_width = "64")]
#[test]
fn a_repr_c_value_wider_than_an_int_is_refused() {
    let source = "#[derive(kernel_names::LayoutName)] #[repr(C, align(8))] pub enum Flag { Off, High = 1 << 32 }";
    let consumer =
        Consumer::new("wide", &manifest("2024", "kernel-names")).file("src/lib.rs", source);
    let errors = try_run(&mut consumer.cargo(&["build"])).unwrap_err();
    assert!(
        errors.contains("does not fit a C `int`; write `#[repr(i64)]`"),
        "{errors}"
    );
}

#[test]
fn a_renamed_or_re_exported_dependency_works() {
    let main = r#"
        #[derive(facade::inner::LayoutName)]
        #[layout_name(crate = "facade::inner")]
        enum Exported { RowMajor }

        #[derive(names::LayoutName)]
        #[layout_name(crate = "::names", rename_all = "verbatim")]
        enum Renamed { gen }

        fn main() {
            let exported: Exported = "ROW_MAJOR".parse().unwrap();
            print!("{} {}", exported, Renamed::gen);
        }"#;
    let consumer = Consumer::new("facade", &manifest("2021", "names"))
        .file("src/lib.rs", "pub use names as inner;")
        .file("src/main.rs", main);
    assert_eq!(run(&mut consumer.cargo(&["run"])), "ROW_MAJOR gen");
}

#[test]
fn an_enum_expands_the_same_way_every_time() {
    let source = Spec::generated(300).with_layout_name("Sample");
    let [first, second] = [(); 2].map(|()| {
        let consumer = Consumer::new("repeatable", &manifest("2024", "kernel-names"));
        let consumer = consumer.file("src/lib.rs", &source);
        let mir = consumer.path("lib.mir");
        let emit = format!("--emit=mir={}", mir.display());
        run(&mut consumer.cargo(&["rustc", "--", &emit]));
        std::fs::read_to_string(mir).unwrap()
    });
    assert!(first.contains("__ENTRIES"));
    assert!(first == second, "two compilations gave different code");
}

#[test]
fn a_missing_dependency_is_one_error_at_the_word_that_needs_it() {
    for dependency in ["serde", "clap"] {
        let source = format!(
            "#[derive(kernel_names::LayoutName, Clone)]\n#[layout_name(impls({dependency}))] pub enum E {{ A }}"
        );
        let consumer = Consumer::new("missing", &manifest("2024", "kernel-names"));
        let consumer = consumer.file("src/lib.rs", &source);
        let errors = try_run(&mut consumer.cargo(&["check"])).unwrap_err();
        let expected = [
            &format!("`{dependency}`"),
            "src/lib.rs:2:21",
            "1 previous error",
        ];
        assert!(
            expected.iter().all(|text| errors.contains(text)),
            "{errors}"
        );
    }
}

/// The derive cannot see these slips, so it leaves names for rustc to quote.
#[test]
fn rustcs_own_errors_lead_to_the_cure() {
    let source = "
        #[derive(kernel_names::LayoutName)] pub enum Fields { A, B(u8) }
        pub fn read() { Fields::from_raw(0); }

        #[derive(kernel_names::LayoutName)] pub enum Own { A }
        impl std::fmt::Display for Own {
            fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) }
        }";
    let consumer = Consumer::new("slips", &manifest("2024", "kernel-names"));
    let consumer = consumer.file("src/lib.rs", source);
    let errors = try_run(&mut consumer.cargo(&["check"])).unwrap_err();
    let expected = [
        "from_raw_needs_an_enum_without_fields",
        "add_skip_Display",
        "2 previous errors",
    ];
    assert!(
        expected.iter().all(|text| errors.contains(text)),
        "{errors}"
    );
}
