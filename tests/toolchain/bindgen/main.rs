//! `#[layout_names]` on what the real bindgen writes, held to what the C compilers say.

// Compiled here only to be linted.
#[allow(dead_code)]
mod driver;

use std::fmt::Write;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::headers::{Header, LLVM_C, ONEDNN, Style, VULKAN, named_module};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::Scratch;

#[test]
fn llvm_c() {
    let [constants, flags] = check(&LLVM_C);
    assert!(constants > 400 && flags > 0);
}

#[test]
fn onednn() {
    assert!(check(&ONEDNN)[0] > 1000);
}

#[test]
fn vulkan() {
    let [constants, flags] = check(&VULKAN);
    assert!(constants > 2500 && flags > 100);
}

#[test]
fn the_corners_of_c() {
    let header = Header {
        name: "corners",
        source: "enum words { type, self = -7, gen, u8, tail_, static_, same = -7 };
            enum { ANONYMOUS, ITS_ALIAS = 0, ITS_SECOND };
            typedef enum tag { TAGGED } tag_t;
            enum declared_only;
            enum __attribute__((packed)) small { SMALL = 255 };
            enum wide { WIDE = 0xffffffffffffffffULL, NARROW = 1 };
            struct holder { enum inner { INNER } x; unsigned bits : 3; int rest[]; };\n",
        arguments: &[],
    };
    assert_eq!(check(&header), [15, 0]);
}

/// How many constants were checked in each style, and how many sets of flags.
fn check(header: &Header) -> [usize; 2] {
    let enums = enums_in_c(header);
    let count = enums.iter().map(Vec::len).sum();
    let newtypes = header.bindings(Style::Newtypes, true);
    let types: Vec<_> = enums
        .iter()
        .map(|constants| type_of(&constants[0].0, &newtypes))
        .collect();

    let mut flag_sets = 0;
    for style in [Style::Newtypes, Style::RustEnums] {
        let mut main = String::new();
        for (name, constants) in types.iter().zip(&enums) {
            let keeps = style == Style::Newtypes;
            writeln!(
                main,
                "driver::subject::<sys::{name}>().has(&{constants:?}, {keeps});"
            )
            .unwrap();
            if keeps && name.contains("Flag") && constants.iter().all(|each| each.1 >= 0) {
                main += &flags_check(name, constants);
            }
        }
        let printed = run_beside(header, style, &main);
        let total = |what| -> usize {
            let counts = printed.lines().filter_map(|line| line.strip_prefix(what));
            counts.map(|count| count.parse::<usize>().unwrap()).sum()
        };
        assert_eq!(total("constants "), count);
        flag_sets += total("flags ");
    }
    println!(
        "{}: {count} constants in {} enums, {flag_sets} sets of flags",
        header.name,
        enums.len()
    );
    [count, flag_sets]
}

/// Each enum's constants as clang lists them, with the values that GCC gives them.
fn enums_in_c(header: &Header) -> Vec<Vec<(String, i128)>> {
    let scratch = Scratch::default();
    scratch.write("header.c", header.source);
    let mut dump =
        scratch.command("clang-22 -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump header.c");
    let mut enums: Vec<Vec<String>> = Vec::new();
    for line in run(dump.args(header.arguments)).lines() {
        if line.contains("-EnumDecl ") {
            enums.push(Vec::new());
        } else if line.contains("-EnumConstantDecl ") {
            let before_type = line.split_once(" '").unwrap().0;
            let name = before_type.rsplit(' ').next().unwrap();
            enums.last_mut().unwrap().push(name.into());
        }
    }
    enums.retain(|names| !names.is_empty());

    let mut program = format!(
        "{}int printf(const char *, ...);\nint main(void) {{\n",
        header.source
    );
    for name in enums.iter().flatten() {
        let format = format!(r#"{name} < 0 ? "%lld\n" : "%llu\n""#);
        writeln!(program, "printf({format}, (long long){name});").unwrap();
    }
    scratch.write("values.c", &(program + "}"));
    run(scratch
        .command("gcc -w -o values values.c")
        .args(header.arguments));
    let values = run(&mut std::process::Command::new(scratch.path("values")));
    let mut values = values.lines().map(|value| value.parse().unwrap());
    let with_values = |names: Vec<String>| names.into_iter().zip(&mut values).collect();
    enums.into_iter().map(with_values).collect()
}

/// The Rust type of a constant.
fn type_of<'a>(constant: &str, newtypes: &'a str) -> &'a str {
    let mut declarations = ["", "_"]
        .iter()
        .map(|tail| format!("pub const {constant}{tail} : "));
    let rest = declarations.find_map(|start| newtypes.split_once(&start));
    rest.expect(constant).1.split(' ').next().unwrap()
}

fn flags_check(name: &str, constants: &[(String, i128)]) -> String {
    let mut flags = String::new();
    for (name, value) in constants.iter().filter(|each| !each.0.contains("MAX_ENUM")) {
        write!(flags, "bitflags::Flag::new({name:?}, Self({value})),").unwrap();
    }
    format!(
        "{{
            #[derive(Debug)] struct Theirs(u32);
            impl bitflags::Flags for Theirs {{
                const FLAGS: &[bitflags::Flag<Self>] = &[{flags}];
                type Bits = u32;
                fn bits(&self) -> u32 {{ self.0 }}
                fn from_bits_retain(bits: u32) -> Self {{ Self(bits) }}
            }}
            driver::subject::<sys::{name}>().has_the_text_of::<Theirs>();
        }}\n"
    )
}

/// Runs `main` in a crate that has the named bindings, and gives its output.
fn run_beside(header: &Header, style: Style, main: &str) -> String {
    let manifest = format!(
        "edition = '2021'\n[dependencies]\nbitflags = '2'\nfastrand = '2'\n\
         kernel-names = {{ {}, default-features = false, features = ['bindings'] }}",
        runtime_path()
    );
    let main = format!(
        "#![allow(nonstandard_style, dead_code)]\nmod driver;\ninclude!(\"sys.rs\");\nfn main() {{ {main} }}"
    );
    let consumer = Consumer::new(
        &format!("bindgen-{}-{style:?}", header.name).to_lowercase(),
        &manifest,
    )
    .file("src/sys.rs", &named_module(&header.bindings(style, true)))
    .file("src/driver.rs", include_str!("driver.rs"))
    .file("src/main.rs", &main);
    run(&mut consumer.cargo(&["run", "--quiet"]))
}
