//! Parsing and printing: the derive beside strum, a newtype beside a `match`, and `lenient` beside
//! exact parsing. Arguments pick the sets whose label contains one of them.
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
    let [sets, newtypes, lenient] = [sets(), newtypes(), lenient()].map(|mut sets| {
        sets.retain(|(label, _)| {
            filters.is_empty() || filters.iter().any(|part| label.contains(part))
        });
        sets
    });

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

    calls += "driver::newtype_header();\n";
    for (n, (label, spec)) in newtypes.iter().enumerate() {
        writeln!(modules, "mod newtype{n} {{ {} }}", spec.as_newtype("Ours")).unwrap();
        writeln!(
            calls,
            "{{ use newtype{n}::*; driver::compare_newtype({label:?}, Ours::VARIANTS, \
             (|value: Ours| value.layout_name(), name), (Ours::from_layout_name, value)); }}"
        )
        .unwrap();
    }
    calls += "driver::lenient_header();\n";
    for (n, (label, spec)) in lenient.iter().enumerate() {
        let enums = spec.with_option("Exact", "") + &spec.with_option("Lenient", "lenient");
        writeln!(modules, "mod lenient{n} {{ {enums} }}").unwrap();
        writeln!(
            calls,
            "{{ use lenient{n}::*; driver::compare_lenient::<Exact, Lenient>({label:?}); }}"
        )
        .unwrap();
    }

    let manifest = format!(
        "edition = '2024'\n[dependencies]\nfastrand = '2'\n\
         kernel-names = {{ {}, default-features = false, features = ['bindings'] }}\n\
         strum = {{ version = '0.28', features = ['derive', 'phf'] }}",
        runtime_path()
    );
    let main = format!("{modules}fn main() {{ driver::header();\n{calls} }}");
    let consumer = Consumer::new("layout-name-bench", &manifest)
        .file("src/main.rs", &main)
        .file("src/driver.rs", include_str!("driver.rs"))
        .file("src/timing.rs", include_str!("../../src/timing.rs"));
    eprintln!(
        "compiling {} sets of names",
        sets.len() + newtypes.len() + lenient.len()
    );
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

fn newtypes() -> Vec<(String, Spec)> {
    let real = [
        "hiptensorMemoryLayout_t",
        "hiptensorStatus_t",
        "hiptensorDataType_t",
        "dnnl_format_tag_t",
    ];
    let real = real.map(|name| (name, Spec::from_c_enum(name)));
    let made = |count, value: fn(i32) -> i32| Spec::generated(count).with_values(value);
    let made = [
        ("consecutive", made(256, |n| n)),
        ("dense, in no order", made(64, |n| n * 29 % 67)),
        (
            "consecutive and a sentinel",
            made(6, |n| if n < 5 { n } else { i32::MAX }),
        ),
        ("in steps of 16", made(12, |n| 16 * n)),
        (
            "three far apart",
            made(3, |n| [0, 1, 1_000_000_000][n as usize]),
        ),
        ("single bits", made(24, |n| 1 << n)),
        (
            "sparse, as in Vulkan",
            made(700, |n| 1_000_000_000 + n / 3 * 1000 + n % 3),
        ),
    ];
    let all = real.into_iter().chain(made);
    all.map(|(label, spec)| (format!("newtype: {label}"), spec))
        .collect()
}

fn lenient() -> Vec<(String, Spec)> {
    let real = ["hiptensorMemoryLayout_t", "hiptensorDataType_t"];
    let real = real.map(|name| (name, Spec::from_c_enum(name)));
    let all = real
        .into_iter()
        .chain([("generated", Spec::generated(256))]);
    all.map(|(label, spec)| (format!("lenient: {label}"), spec))
        .collect()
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
