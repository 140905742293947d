//! Families of `#define`s in real headers, held to the preprocessor's names and GCC's values.

use std::fmt::Write;

use kernel_names_tests::headers::{Header, Style};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::Scratch;

use crate::{run_beside, with_values};

#[test]
fn sqlite_has_its_results_and_its_flags() {
    let header = Header {
        name: "sqlite",
        source: "#include <sqlite3.h>\n",
        arguments: &[],
    };
    let all = defines_in_c(&header);
    let options = r#"flags("Open"), defines(
        Status: i32 = "SQLITE_OK"..="SQLITE_OK_SYMLINK",
        Open: i32 = "SQLITE_OPEN_*",
    )"#;
    let families = [
        (
            "Status",
            between(&all, "SQLITE_OK", "SQLITE_OK_SYMLINK"),
            100,
        ),
        ("Open", starting(&all, "SQLITE_OPEN_"), 20),
    ];
    let more = r#"assert_eq!(sys::named::Open(6).to_string(), "SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE");"#;
    check(&header, options, &families, more);
}

#[test]
fn errno_has_its_codes() {
    let header = Header {
        name: "errno",
        source: "#include <errno.h>\n",
        arguments: &[],
    };
    let options = r#"defines(Errno: i32 = "EPERM"..="EHWPOISON" | "ENOTSUP")"#;
    check(
        &header,
        options,
        &[("Errno", starting(&defines_in_c(&header), "E"), 130)],
        "",
    );
}

#[test]
fn opencl_has_its_errors_and_its_flags() {
    let header = Header {
        name: "opencl",
        source: "#include <CL/cl.h>\n",
        arguments: &["-DCL_TARGET_OPENCL_VERSION=300"],
    };
    let all = defines_in_c(&header);
    let options = r#"constants, flags("Device"), defines(
        Error: cl_int = "CL_SUCCESS"..="CL_MAX_SIZE_RESTRICTION_EXCEEDED",
        Device: cl_device_type = "CL_DEVICE_TYPE_*",
    )"#;
    let families = [
        (
            "Error",
            between(&all, "CL_SUCCESS", "CL_MAX_SIZE_RESTRICTION_EXCEEDED"),
            60,
        ),
        ("Device", starting(&all, "CL_DEVICE_TYPE_"), 5),
    ];
    check(&header, options, &families, "");
}

/// Each family has its name, its constants in C, and a number that their count must exceed.
fn check(header: &Header, options: &str, families: &[(&str, Vec<String>, usize)], more: &str) {
    let mut main = more.to_owned();
    for (family, names, fewest) in families {
        assert!(names.len() > *fewest, "{names:?}");
        let constants = &with_values(header, vec![names.clone()])[0];
        let path = format!("sys::named::{family}");
        writeln!(
            main,
            "driver::subject::<{path}>().has(&{constants:?}, true);"
        )
        .unwrap();
        for (name, value) in constants {
            writeln!(main, "assert!(matches!({path}({value}), {path}::{name}));").unwrap();
        }
    }
    let (options, bindings) = (
        format!("include, {options}"),
        header.bindings(Style::Constants, false),
    );
    print!(
        "{}",
        run_beside(header.name, Some(&options), &bindings, &main)
    );
}

/// The names of the header's macros, in the order of their definitions.
fn defines_in_c(header: &Header) -> Vec<String> {
    let scratch = Scratch::default();
    scratch.write("header.c", header.source);
    let text = run(scratch
        .command("gcc -E -dD header.c")
        .args(header.arguments));
    let definitions = text
        .lines()
        .filter_map(|line| line.strip_prefix("#define "));
    definitions
        .map(|it| it.split(' ').next().unwrap().to_owned())
        .collect()
}

fn between(all: &[String], first: &str, last: &str) -> Vec<String> {
    let position = |end| all.iter().position(|name| name == end).unwrap();
    all[position(first)..=position(last)].to_vec()
}

fn starting(all: &[String], start: &str) -> Vec<String> {
    all.iter()
        .filter(|name| name.starts_with(start))
        .cloned()
        .collect()
}
