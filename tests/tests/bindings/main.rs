//! `#[layout_names]`. The real bindgen is in the toolchain checks.

mod aliases;
mod clashes;
mod conditional;
mod constants;
mod debug;
mod defines;
mod flags;
mod included;
mod modules;
mod numbers;
mod patterns;
mod spellings;
mod stored;
pub mod strict_lints;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::process::{run, try_run};

/// A package that has the attribute, and neither `std` nor an allocator from this crate.
fn consumer(name: &str, edition: &str) -> Consumer {
    let path = runtime_path();
    let manifest = format!(
        "edition = {edition:?}\n[dependencies]\n\
         kernel-names = {{ {path}, default-features = false, features = ['bindings'] }}"
    );
    Consumer::new(name, &manifest)
}

#[test]
fn generated_code_is_clean_under_strict_lints_in_every_edition() {
    for edition in ["2018", "2021", "2024"] {
        let consumer = consumer(&format!("strict-bindings-{edition}"), edition)
            .file("src/lib.rs", "#![no_std]\npub mod strict_lints;")
            .file("src/strict_lints.rs", include_str!("strict_lints.rs"));
        run(&mut consumer.cargo(&["check"]));
    }
}

#[test]
fn the_first_error_for_a_second_named_impl_gives_the_cure() {
    let source = "pub struct Status(u8);
        #[kernel_names::layout_names] impl Status { pub const A: Self = Self(0); }
        #[kernel_names::layout_names] impl Status { pub const B: Self = Self(1); }";
    let consumer = consumer("two-impls", "2024").file("src/lib.rs", source);
    let errors = try_run(&mut consumer.cargo(&["check"])).unwrap_err();
    let first = errors.lines().find(|line| line.contains("error[")).unwrap();
    assert!(
        first.contains("PutAllConstantsInOneLayoutNamesImpl"),
        "{errors}"
    );
}
