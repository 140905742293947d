//! `#[layout_names]` on what the real bindgen writes, held to what the C compilers say.

// Compiled here only to be linted.
#[allow(dead_code)]
mod driver;

mod defines;
mod namespaces;
mod typedefs;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::headers::{Header, LLVM_C, ONEDNN, Style, VULKAN, named_module};
use kernel_names_tests::process::{run, try_run};
use kernel_names_tests::tools::Scratch;

#[test]
fn llvm_c_has_the_names_and_values_of_c_in_every_style() {
    let [constants, flags] = check(&LLVM_C);
    assert!(constants > 400 && flags > 0);
}

#[test]
fn onednn_has_the_names_and_values_of_c_in_every_style() {
    assert!(check(&ONEDNN)[0] > 1000);
}

#[test]
fn vulkan_has_the_names_and_values_of_c_in_every_style() {
    let [constants, flags] = check(&VULKAN);
    assert!(constants > 2500 && flags > 100);
    assert!(
        typed_constants_in_c(&VULKAN)
            .iter()
            .flat_map(|(_, all)| all)
            .count()
            > 200
    );
}

#[test]
fn odd_enums_have_the_names_and_values_of_c_in_every_style() {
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

#[test]
fn every_word_that_bindgen_escapes_has_the_name_of_c() {
    let mut metadata = Command::new(env!("CARGO"));
    let metadata = run(metadata.args(["metadata", "--format-version=1", "--features=toolchain"]));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let mut packages = metadata["packages"].as_array().unwrap().iter();
    let bindgen = packages.find(|it| it["name"] == "bindgen").unwrap();
    let manifest = Path::new(bindgen["manifest_path"].as_str().unwrap());
    let source = std::fs::read_to_string(manifest.with_file_name("ir/context.rs")).unwrap();
    let function = source.split_once("fn rust_mangle<").unwrap().1;
    let quoted = function
        .split_once("Cow::Borrowed")
        .unwrap()
        .0
        .split('"')
        .skip(1)
        .step_by(2);

    let scratch = Scratch::default();
    let is_allowed_in_c = |word: &&str| {
        scratch.write("word.c", &format!("enum {{ {word} }};"));
        try_run(&mut scratch.command("gcc -std=c17 -fsyntax-only word.c")).is_ok()
    };
    let mut words: Vec<_> = quoted.filter(is_allowed_in_c).collect();
    words.sort();
    words.dedup();
    assert!(words.contains(&"bool") && words.len() > 50, "{words:?}");
    let header = Header {
        name: "escaped",
        source: format!("enum words {{ {} }};\n", words.join(", ")).leak(),
        arguments: &["-std=c17"],
    };
    let constants = &enums_in_c(&header)[0];
    let main = format!(
        "let words = driver::subject::<sys::named::words>();
        words.has(&{constants:?}, true);
        assert_eq!(\"bool_\".parse(), Ok(sys::named::words::bool));"
    );
    let bindings = header.bindings(Style::Constants, false);
    run_beside(header.name, Some("include, constants"), &bindings, &main);
}

/// Names, with the values that the C compiler gives them.
type Constants = Vec<(String, i128)>;

/// How many constants were checked in each style, and how many sets of flags.
fn check(header: &Header) -> [usize; 2] {
    let (enums, typed) = (enums_in_c(header), typed_constants_in_c(header));
    let count = enums.iter().map(Vec::len).sum();
    let newtypes = header.bindings(Style::Newtypes, true);
    let types: Vec<_> = enums
        .iter()
        .map(|constants| type_of(&constants[0].0, &newtypes))
        .collect();

    let (mut flag_sets, mut counts_by_style) = (0, Vec::new());
    for (style, prepends) in Style::ALL
        .into_iter()
        .flat_map(|it| [(it, true), (it, false)])
    {
        let builder = header.builder(style).prepend_enum_name(prepends);
        let bindings = builder
            .layout_tests(prepends)
            .generate()
            .unwrap()
            .to_string();
        let options = options(
            style,
            prepends,
            types.iter().any(|name| name.contains("Flag")),
        );
        let has_named = options.is_some_and(|options| options.contains("constants"));

        let mut main = String::new();
        for (name, constants) in types.iter().zip(&enums) {
            main += &type_check(style, prepends, name, constants, &newtypes);
        }
        let mut expected = count;
        for (name, constants) in typed.iter().filter(|_| has_named) {
            let subject = format!("driver::subject::<sys::named::{name}>()");
            writeln!(main, "{subject}.has(&{constants:?}, true);").unwrap();
            expected += constants.len();
        }
        let label = format!("{}-{style:?}-{prepends}", header.name);
        let printed = run_beside(&label, options, &bindings, &main);
        let total = |what| -> usize {
            let counts = printed.lines().filter_map(|line| line.strip_prefix(what));
            counts.map(|count| count.parse::<usize>().unwrap()).sum()
        };
        assert_eq!(total("constants "), expected, "{label}");
        flag_sets += total("flags ");
        counts_by_style.push(expected);
    }
    let (name, enums) = (header.name, enums.len());
    println!(
        "{name}: {enums} enums, {flag_sets} sets of flags, constants in each style: {counts_by_style:?}"
    );
    [count, flag_sets]
}

/// The attribute's options on a module that includes the bindings. With `None`, the bindings are
/// written inside a module whose attribute has no options.
fn options(style: Style, prepends: bool, has_flags: bool) -> Option<&'static str> {
    Some(match (style, prepends) {
        (Style::Newtypes | Style::RustEnums, true) => return None,
        (Style::Constants, true) if has_flags => r#"include, constants, flags("*Flag*")"#,
        (Style::Constants | Style::Modules, true) => "include, constants",
        (Style::Constants | Style::Modules, false) => "include, constants(as_written)",
        (Style::GlobalNewtypes, true) => "include",
        (Style::Newtypes | Style::RustEnums | Style::GlobalNewtypes, false) => {
            "include, impls(Debug)"
        }
    })
}

/// The statements that hold one type of the bindings to its C enum.
fn type_check(
    style: Style,
    prepends: bool,
    name: &str,
    constants: &Constants,
    newtypes: &str,
) -> String {
    let path = match style {
        Style::Constants | Style::Modules => format!("sys::named::{name}"),
        Style::Newtypes | Style::RustEnums | Style::GlobalNewtypes => format!("sys::{name}"),
    };
    let (subject, keeps) = (
        format!("driver::subject::<{path}>()"),
        style != Style::RustEnums,
    );
    if style == Style::GlobalNewtypes && prepends && !name.starts_with("_bindgen_ty_") {
        // These print as bindgen spells them, with a `_` after a reserved word.
        let written = |(constant, value): &(String, i128)| {
            let is_reserved = !newtypes.contains(&format!("pub const {constant} : "));
            (
                format!("{name}_{constant}{}", if is_reserved { "_" } else { "" }),
                *value,
            )
        };
        let written: Constants = constants.iter().map(written).collect();
        return format!(
            "{subject}.has(&{written:?}, true); {subject}.also_parses(&{constants:?});\n"
        );
    }
    let mut check = format!("{subject}.has(&{constants:?}, {keeps});\n");
    let has_flags = prepends && matches!(style, Style::Newtypes | Style::Constants);
    if has_flags && name.contains("Flag") && constants.iter().all(|each| each.1 >= 0) {
        check += &flags_check(&path, constants);
    }
    check
}

fn syntax_tree(header: &Header) -> String {
    let scratch = Scratch::default();
    scratch.write("header.c", header.source);
    let mut dump =
        scratch.command("clang-22 -fsyntax-only -fno-color-diagnostics -Xclang -ast-dump header.c");
    run(dump.args(header.arguments))
}

/// The name in a line of clang's syntax tree, and the type that follows it.
fn name_and_type(line: &str) -> (&str, &str) {
    let (before, after) = line.split_once(" '").unwrap();
    (
        before.rsplit(' ').next().unwrap(),
        after.split('\'').next().unwrap(),
    )
}

/// Vulkan's 64-bit flags, which are constants of a typedef and no enum, by the typedef's name.
fn typed_constants_in_c(header: &Header) -> Vec<(String, Constants)> {
    let mut groups = BTreeMap::<String, Vec<String>>::new();
    for line in syntax_tree(header).lines() {
        if line.contains("-VarDecl ") && line.contains("'const Vk") {
            let (name, written) = name_and_type(line);
            let group = groups.entry(written.replace("const ", "")).or_default();
            group.push(name.into());
        }
    }
    let values = with_values(header, groups.values().cloned().collect());
    groups.into_keys().zip(values).collect()
}

/// Each enum's constants as clang lists them, with the values that GCC gives them.
fn enums_in_c(header: &Header) -> Vec<Constants> {
    let mut enums: Vec<Vec<String>> = Vec::new();
    for line in syntax_tree(header).lines() {
        if line.contains("-EnumDecl ") {
            enums.push(Vec::new());
        } else if line.contains("-EnumConstantDecl ") {
            enums.last_mut().unwrap().push(name_and_type(line).0.into());
        }
    }
    enums.retain(|names| !names.is_empty());
    with_values(header, enums)
}

fn with_values(header: &Header, enums: Vec<Vec<String>>) -> Vec<Constants> {
    let scratch = Scratch::default();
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
    let values = run(&mut Command::new(scratch.path("values")));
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

fn flags_check(path: &str, constants: &[(String, i128)]) -> String {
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
            driver::subject::<{path}>().has_the_text_of::<Theirs>();
        }}\n"
    )
}

/// Runs `main` in a crate that has the named bindings, and gives its output.
fn run_beside(label: &str, options: Option<&str>, bindings: &str, main: &str) -> String {
    let name = format!("bindgen-{label}").to_lowercase();
    let manifest = format!(
        "edition = '2021'\n[dependencies]\nbitflags = '2'\nfastrand = '2'\n\
         kernel-names = {{ {}, default-features = false, features = ['bindings'] }}\n\
         [profile.dev.package.{name}]\ndebug = false\nincremental = false",
        runtime_path()
    );
    let module = options.map_or(named_module(bindings), |options| {
        format!(
            r#"#[kernel_names::layout_names({options})]
            mod sys {{ include!(concat!(env!("CARGO_MANIFEST_DIR"), "/bindings.rs")); }}"#
        )
    });
    let main = format!(
        "#![allow(nonstandard_style, dead_code)]\nmod driver;\n{module}\nfn main() {{ {main} }}"
    );
    let consumer = Consumer::new(&name, &manifest)
        .file("bindings.rs", bindings)
        .file("src/driver.rs", include_str!("driver.rs"))
        .file("src/main.rs", &main);
    run(&mut consumer.cargo(&["run", "--quiet"]))
}
