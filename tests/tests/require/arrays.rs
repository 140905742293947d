//! ndarray's arrays as operands.

use std::collections::HashMap;
use std::process::Command;

use kernel_names::MemoryLayout::{ColumnMajor, Other, RowMajor};
use kernel_names::requirements::{ElementType, Operand, View};
use kernel_names_tests::consumer::{Consumer, workspace};
use kernel_names_tests::process::run;
use ndarray::{Array1, Array2, ArrayD, ArrayRef2, s};

use crate::{DType, accepts, refuses};

#[test]
fn arrays_views_and_references_are_operands() {
    let mut array = Array2::<f32>::zeros((3, 4));
    let reference: &ArrayRef2<f32> = &array;
    let dynamic = ArrayD::<u8>::zeros(vec![2, 3, 4]).into_shared();
    accepts!(
        Operand::input(0, &array).dtype() == ElementType::F32,
        Operand::input(0, reference).ordering() == RowMajor,
        Operand::input(0, &reference).shape() == [3, 4],
        Operand::input(0, &array.t()).ordering() == ColumnMajor,
        Operand::input(0, &array.slice(s![.., ..;2])).ordering() == Other,
        Operand::input(0, &array.slice(s![..;-1, ..;-1])).ews() == -1,
        Operand::input(0, &dynamic).strides() == [12, 4, 1],
    );
    accepts!(Operand::output(0, &array.view_mut()).length() == 12);
}

#[test]
fn any_rust_type_is_an_element_type() {
    let array = Array1::from_elem(2, 'a');
    let x = Operand::input(0, &array);
    accepts!(x.dtype() == ElementType::of::<char>());
    refuses!([x.dtype() in [ElementType::F32, ElementType::U32]]
        "the Type of the Input NDArray#0 {char} expected to be one of {f32, u32}");
}

#[test]
fn an_element_type_is_a_key() {
    let kernels = HashMap::from([(ElementType::F32, "sgemm"), (ElementType::F64, "dgemm")]);
    let array = Array1::<f64>::zeros(2);
    assert_eq!(kernels[&Operand::input(0, &array).dtype()], "dgemm");
    assert_eq!(kernels.get(&ElementType::of::<char>()), None);
}

#[test]
fn a_view_gives_an_array_an_element_type_of_the_users() {
    let array = Array1::<u16>::zeros(2);
    let half = View::new(array.shape(), array.strides(), DType::F16);
    accepts!(Operand::input(0, &half).dtype() == DType::F16);
}

#[test]
fn the_dispatcher_runs_the_first_kernel_that_fits() {
    let mut example = Command::new(env!("CARGO"));
    example.args("run --quiet -p kernel-names --example dispatch --features ndarray".split(' '));
    example
        .current_dir(workspace())
        .env("CARGO_TARGET_DIR", Consumer::target_dir());
    let expected = "\
contiguous: by_rows gives [6.0, 22.0, 38.0]
transposed: by_columns gives [12.0, 15.0, 18.0, 21.0]
first two columns: by_runs gives [1.0, 9.0, 17.0]
every other column: no kernel fits
  by_rows: the Ordering of the Input NDArray#0 {Other} expected to be equal to RowMajor
  by_columns: the Ordering of the Input NDArray#0 {Other} expected to be equal to ColumnMajor
  by_runs: the Stride of the Input NDArray#0 along axis 1 {2} expected to be equal to 1; \
or the Dimension of the Input NDArray#0 along axis 1 {2} expected to be at most 1
";
    assert_eq!(run(&mut example), expected);
}
