//! Parsing and printing beside strum. Arguments pick the sets whose label contains one of them.
//!
//! The enums go in a generated crate, because strum takes minutes to compile the large ones and
//! `cargo test` and clippy should not wait for that.

use std::fmt::Write;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::enums::{Spec, distinct};
use kernel_names_tests::process::run;

// Compiled here only to be linted. It runs in the generated crate.
#[allow(dead_code)]
mod driver;
use kernel_names_tests::timing;

fn main() {
    let filters: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| arg != "--bench")
        .collect();
    let mut sets = sets();
    sets.retain(|(label, _)| filters.is_empty() || filters.iter().any(|part| label.contains(part)));

    let mut modules = String::from("mod driver;\nmod timing;\n");
    let mut calls = String::new();
    for (n, (label, spec)) in sets.iter().enumerate() {
        let ours = spec.with_layout_name("Ours");
        let printing = ["EnumString", "IntoStaticStr", "VariantArray"];
        let by_match = spec.with_strum("ByMatch", &printing, &[]);
        let by_phf = for_phf(spec).with_strum("ByPhf", &["EnumString"], &["use_phf"]);
        writeln!(modules, "mod set{n} {{ {ours}{by_match}{by_phf} }}").unwrap();
        let (names, ignore_case) = (spec.variants.concat(), spec.ignore_case);
        writeln!(
            calls,
            "{{ use set{n}::*; driver::compare::<Ours, ByMatch, ByPhf>({label:?}, &{names:?}, \
             {ignore_case}, Ours::VARIANTS); }}"
        )
        .unwrap();
    }

    let manifest = format!(
        "edition = '2024'\n[dependencies]\nfastrand = '2'\n\
         kernel-names = {{ {}, default-features = false }}\n\
         strum = {{ version = '0.28', features = ['derive', 'phf'] }}",
        runtime_path()
    );
    let main = format!("{modules}fn main() {{ driver::header();\n{calls} }}");
    let consumer = Consumer::new("layout-name-bench", &manifest)
        .file("src/main.rs", &main)
        .file("src/driver.rs", include_str!("driver.rs"))
        .file("src/timing.rs", include_str!("../../src/timing.rs"));
    eprintln!("compiling {} sets of names", sets.len());
    print!("{}", run(&mut consumer.cargo(&["run", "--release"])));
}

/// Ignoring case, strum's phf map gets each name as declared, in upper case and in lower case, and
/// does not compile if two of those are equal. A small first letter keeps them apart.
fn for_phf(spec: &Spec) -> Spec {
    let mut spec = spec.clone();
    if spec.ignore_case {
        for name in spec.variants.iter_mut().flatten() {
            name[..1].make_ascii_lowercase();
        }
    }
    spec
}

fn sets() -> Vec<(String, Spec)> {
    let mut sets = Vec::new();
    let mut add = |label: &str, spec: Spec| {
        let case = if spec.ignore_case {
            ", ignore_case"
        } else {
            ""
        };
        sets.push((format!("{label}{case}"), spec));
    };
    for name in [
        "hiptensorMemoryLayout_t",
        "hiptensorStatus_t",
        "hiptensorDataType_t",
        "dnnl_format_tag_t",
    ] {
        add(name, Spec::from_c_enum(name));
    }
    for (header, prefix, count) in [
        ("elf.h", "R_X86_64_", 32),
        ("linux/input-event-codes.h", "KEY_", 256),
        ("elf.h", "", 2000),
    ] {
        let Ok(text) = std::fs::read_to_string(format!("/usr/include/{header}")) else {
            eprintln!("left out: the names in {header}, which is not installed");
            continue;
        };
        let spec = || Spec::new(constants(&text, prefix).take(count));
        add(&format!("{header} {prefix}*"), spec());
        if count >= 256 {
            add(&format!("{header} {prefix}*"), spec().ignoring_case());
        }
    }
    for count in [4, 32, 256, 2000] {
        add("generated", Spec::generated(count));
        if count >= 256 {
            add("generated", Spec::generated(count).ignoring_case());
        }
    }

    let words = |text: &str| Spec::new(text.split(' ').map(String::from));
    add("no prefix", words("DEFAULT COLUMN_MAJOR ROW_MAJOR OTHER"));
    add("short", words("i8 f16 bf16 float"));
    let each_letter = |name: fn(char) -> String| Spec::new(('A'..='`').map(name));
    add("one byte", each_letter(String::from));
    add(
        "one middle byte",
        each_letter(|c| format!("TENSOR_LAYOUT_{c}_WITH_PADDED_ROWS")),
    );
    add(
        "non-ASCII",
        Spec::new(('а'..='я').map(|c| format!("слой_{c}{}", "я".repeat(c as usize % 5)))),
    );
    add(
        "long",
        each_letter(|c| format!("{c}{}", "_PADDED".repeat(12 + c as usize % 8))),
    );
    sets
}

/// The public upper-case macros that a C header defines.
fn constants<'a>(header: &'a str, prefix: &'a str) -> impl Iterator<Item = String> + 'a {
    let defined = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define"));
    let names = defined.filter_map(|rest| rest.split_whitespace().next());
    // `for_phf` needs a letter to start with, and one more.
    let names = names
        .filter(|name| !name.starts_with('_') && name.matches(char::is_alphabetic).count() > 1);
    let is_plain = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let wanted = names.filter(move |name| name.starts_with(prefix) && name.chars().all(is_plain));
    distinct(wanted.map(String::from))
}
