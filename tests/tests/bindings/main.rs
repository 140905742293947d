//! `#[layout_names]`. The real bindgen is in the toolchain checks.

mod constants;
mod flags;
mod modules;
mod numbers;
mod stored;
pub mod strict_lints;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::process::run;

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
