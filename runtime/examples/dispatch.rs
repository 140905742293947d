//! A dispatcher that runs the first of three kernels whose requirements an ndarray view meets.
//!
//! Run it with `cargo run --example dispatch --features ndarray`.

use kernel_names::requirements::{Operand, Unmet};
use kernel_names::{MemoryLayout, require};
use ndarray::{Array2, ArrayView2, s};

/// Sums each row of a matrix, or says why it cannot.
type Kernel = fn(ArrayView2<f32>) -> Result<Vec<f32>, Unmet>;

const KERNELS: [(&str, Kernel); 3] = [
    ("by_rows", by_rows),
    ("by_columns", by_columns),
    ("by_runs", by_runs),
];

/// Reads the whole matrix as one slice, a row at a time.
fn by_rows(matrix: ArrayView2<f32>) -> Result<Vec<f32>, Unmet> {
    let x = Operand::input(0, &matrix);
    require!(
        "by_rows",
        !x.is_empty(),
        x.ordering() == MemoryLayout::RowMajor
    )?;

    let elements = matrix.as_slice().expect("required above");
    let rows = elements.chunks(matrix.ncols());
    Ok(rows.map(|row| row.iter().sum()).collect())
}

/// Reads the whole matrix as one slice, and adds each column to the sums.
fn by_columns(matrix: ArrayView2<f32>) -> Result<Vec<f32>, Unmet> {
    let x = Operand::input(0, &matrix);
    require!(
        "by_columns",
        !x.is_empty(),
        x.ordering() == MemoryLayout::ColumnMajor
    )?;

    let elements = matrix.as_slice_memory_order().expect("required above");
    let mut sums = vec![0.0; matrix.nrows()];
    for column in elements.chunks(matrix.nrows()) {
        for (sum, element) in sums.iter_mut().zip(column) {
            *sum += element;
        }
    }
    Ok(sums)
}

/// Reads each row as a slice, however far apart the rows are.
fn by_runs(matrix: ArrayView2<f32>) -> Result<Vec<f32>, Unmet> {
    let x = Operand::input(0, &matrix);
    require!("by_runs", x.stride(1) == 1 || x.dim(1) <= 1)?;

    let rows = matrix.outer_iter();
    let runs = rows.map(|row| row.to_slice().expect("required above"));
    Ok(runs.map(|run| run.iter().sum()).collect())
}

fn dispatch(description: &str, matrix: ArrayView2<f32>) {
    let mut refusals = Vec::new();
    for (name, kernel) in KERNELS {
        match kernel(matrix) {
            Ok(sums) => return println!("{description}: {name} gives {sums:?}"),
            Err(unmet) => refusals.push(unmet),
        }
    }
    println!("{description}: no kernel fits");
    for unmet in refusals {
        println!("  {unmet}");
    }
}

fn main() {
    let matrix = Array2::from_shape_fn((3, 4), |(row, column)| (4 * row + column) as f32);
    dispatch("contiguous", matrix.view());
    dispatch("transposed", matrix.t());
    dispatch("first two columns", matrix.slice(s![.., ..2]));
    dispatch("every other column", matrix.slice(s![.., ..;2]));
}
