//! The constants of `messages`.

use std::fmt::Write;

use kernel_names::messages;
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::data::table;
use kernel_names_tests::process::run;

#[test]
fn every_constant_of_libnd4j_has_its_recorded_text_without_any_feature() {
    let rows = table("messages.tsv");
    assert_eq!(rows.len(), 94);

    let mut program = String::from("fn main() {\n");
    for row in &rows {
        let name = &row["name"];
        let constant = format!("const {{ kernel_names::messages::{name} }}");
        writeln!(program, "println!(\"{name} {{:?}}\", {constant});").unwrap();
    }
    let manifest = format!(
        "edition = '2024'\n[dependencies]\nkernel-names = {{ {}, default-features = false }}",
        runtime_path()
    );
    let consumer = Consumer::new("messages", &manifest).file("src/main.rs", &(program + "}"));
    let printed = run(&mut consumer.cargo(&["run", "--quiet"]));

    let recorded = rows
        .iter()
        .map(|row| format!("{} {}\n", row["name"], row["value"]));
    assert_eq!(printed, recorded.collect::<String>());
}

#[test]
fn strides_dimensions_and_the_length_of_an_output_have_labels() {
    use messages::*;
    assert_eq!(STRIDES_MSG_INPUT3, "the Strides of the Input NDArray#3");
    assert_eq!(STRIDE_MSG_OUTPUT, "the Stride of the Output NDArray");
    assert_eq!(DIM_MSG_INPUT_, "the Dimension of the Input NDArray");
    assert_eq!(LENGTH_MSG_OUTPUT2, "the Length of the Output NDArray#2");
}
