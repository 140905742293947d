//! Enums inside C++ namespaces and structs, where bindgen qualifies paths and prefixes names.

use std::fmt::Write;
use std::process::Command;

use kernel_names_tests::headers::{Header, Style};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::Scratch;

const HEADER: Header = Header {
    name: "namespaces",
    source: "enum { TOP = 9 };
        namespace net {
            enum { UP = 1 << 3, ALSO_UP = UP, DOWN };
            enum Type { STREAM = -1, ALSO_STREAM = STREAM };
            struct Packet { enum { PACKET_ACK = 5, PACKET_YES = PACKET_ACK, PACKET_NAK } kind; };
            namespace deep { enum Type { DEEP = 4 }; }
        }\n",
    arguments: &["-xc++"],
};

/// The namespace, bindgen's name for the type, the scope in C++, and the constants.
const ENUMS: [(&str, &str, &str, &[&str]); 5] = [
    ("", "_bindgen_ty_1", "", &["TOP"]),
    ("net::", "_bindgen_ty_1", "net", &["UP", "ALSO_UP", "DOWN"]),
    ("net::", "Type", "net", &["STREAM", "ALSO_STREAM"]),
    (
        "net::",
        "Packet__bindgen_ty_1",
        "net::Packet",
        &["PACKET_ACK", "PACKET_YES", "PACKET_NAK"],
    ),
    ("net::deep::", "Type", "net::deep", &["DEEP"]),
];

fn values_in_cpp() -> Vec<i128> {
    let mut program = format!("#include <cstdio>\n{}int main() {{", HEADER.source);
    for (_, _, scope, names) in ENUMS {
        for name in names {
            write!(program, r#"printf("%d\n", {scope}::{name});"#).unwrap();
        }
    }
    let scratch = Scratch::default();
    scratch.write("values.cpp", &(program + "}"));
    run(&mut scratch.command("g++ -o values values.cpp"));
    let printed = run(&mut Command::new(scratch.path("values")));
    printed.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn enums_in_namespaces_and_structs_parse_as_cpp_spells_them_in_every_style() {
    let values = values_in_cpp();
    let (mut modules, mut main, mut expected) = (String::new(), String::new(), 0);
    for (at, style) in Style::ALL.into_iter().enumerate() {
        for (has_modules, prepends) in [(true, true), (true, false), (false, true), (false, false)]
        {
            let mut builder = HEADER.builder(style).prepend_enum_name(prepends);
            if has_modules {
                builder = builder.enable_cxx_namespaces();
            }
            let module = format!("sys_{at}_{has_modules}_{prepends}");
            let (option, bindings) = (
                if prepends { "" } else { "(as_written)" },
                builder.generate().unwrap(),
            );
            write!(
                modules,
                "#[kernel_names::layout_names(constants{option})] pub mod {module} {{ {bindings} }}"
            )
            .unwrap();

            let is_alias = matches!(style, Style::Constants | Style::Modules);
            let named = if is_alias { "named::" } else { "" };
            let mut values = values.iter().copied();
            for (namespace, name, _, names) in ENUMS {
                let path = match has_modules {
                    true => format!("root::{namespace}{named}{name}"),
                    false => format!("{named}{}{name}", namespace.replace("::", "_")),
                };
                let constants: Vec<_> = names.iter().zip(&mut values).collect();
                let subject = format!("driver::subject::<sys::{module}::{path}>()");
                writeln!(main, "{subject}.also_parses(&{constants:?});").unwrap();
                // Only a newtype's free constants print with bindgen's prefix.
                if is_alias || style == Style::RustEnums || !prepends {
                    let keeps = style != Style::RustEnums;
                    writeln!(main, "{subject}.has(&{constants:?}, {keeps});").unwrap();
                    expected += 1;
                }
            }
        }
    }
    let printed = crate::run_beside(HEADER.name, Some("include"), &modules, &main);
    assert_eq!(printed.lines().count(), expected);
}
