//! Compiles a query once, prints its audit, and runs it over batches of rows.
//!
//! The query is `SELECT sum(price * exp(-0.05 * age)) WHERE log(price) > 3`. A price may be null,
//! which Arrow's validity bitmap says with a zero bit.
//!
//! ```text
//! cargo run --release --example query --features llvm22
//! ```

#![allow(unsafe_code, reason = "calls compiled code")]

use std::error::Error;

use inkwell::context::Context;
use inkwell::memory_buffer::MemoryBuffer;
use kernel_names::llvm::Jit;
use kernel_names::math::fused;

/// What an engine's code generator would write. It takes the sum so far, and gives the new one.
const QUERY: &str = "
declare double @exp(double)
declare double @log(double)

define double @query(double %before, ptr %prices, ptr %ages, ptr %validity, i64 %rows) {
entry:
  br label %test
test:
  %row = phi i64 [ 0, %entry ], [ %next_row, %next ]
  %sum = phi double [ %before, %entry ], [ %next_sum, %next ]
  %has_more = icmp ult i64 %row, %rows
  br i1 %has_more, label %read_bit, label %exit
read_bit:
  %byte_index = lshr i64 %row, 3
  %byte_at = getelementptr inbounds i8, ptr %validity, i64 %byte_index
  %byte = load i8, ptr %byte_at
  %low_bits = trunc i64 %row to i8
  %bit_index = and i8 %low_bits, 7
  %shifted = lshr i8 %byte, %bit_index
  %is_valid = trunc i8 %shifted to i1
  br i1 %is_valid, label %filter, label %next
filter:
  %price_at = getelementptr inbounds double, ptr %prices, i64 %row
  %price = load double, ptr %price_at
  %log = call double @log(double %price)
  %is_kept = fcmp ogt double %log, 3.0
  br i1 %is_kept, label %add, label %next
add:
  %age_at = getelementptr inbounds double, ptr %ages, i64 %row
  %age = load double, ptr %age_at
  %exponent = fmul double %age, -0.05
  %decay = call double @exp(double %exponent)
  %term = fmul double %price, %decay
  %added = fadd double %sum, %term
  br label %next
next:
  %next_sum = phi double [ %sum, %read_bit ], [ %sum, %filter ], [ %added, %add ]
  %next_row = add nuw i64 %row, 1
  br label %test
exit:
  ret double %sum
}\0";

type Query = unsafe extern "C" fn(f64, *const f64, *const f64, *const u8, usize) -> f64;

struct Batch {
    prices: Vec<f64>,
    ages: Vec<f64>,
    validity: Vec<u8>,
}

impl Batch {
    /// Made-up rows, of which a quarter are null.
    fn new(rows: usize) -> Self {
        Self {
            prices: (0..rows).map(|row| (row % 97) as f64 + 0.5).collect(),
            ages: (0..rows).map(|row| (row % 31) as f64).collect(),
            validity: vec![0b1101_1011; rows.div_ceil(8)],
        }
    }

    fn run(&self, query: Query, before: f64) -> f64 {
        let (prices, ages) = (self.prices.as_ptr(), self.ages.as_ptr());
        let (validity, rows) = (self.validity.as_ptr(), self.prices.len());
        // SAFETY: each column has `rows` values, and the bitmap has a bit for each.
        unsafe { query(before, prices, ages, validity, rows) }
    }

    /// The same query, as an engine's interpreter would run it.
    fn interpret(&self, before: f64) -> f64 {
        (0..self.prices.len())
            .filter(|row| (self.validity[row / 8] >> (row % 8)) & 1 == 1)
            .filter(|&row| fused::ln(self.prices[row]) > 3.0)
            .map(|row| self.prices[row] * fused::exp(self.ages[row] * -0.05))
            .fold(before, |sum, term| sum + term)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let context = Context::create();
    let text = MemoryBuffer::create_from_memory_range_copy(QUERY.as_bytes(), "query");
    let compiled = Jit::host()?.compile(context.create_module_from_ir(text)?)?;
    println!("{}\n", compiled.audit());
    // SAFETY: `QUERY` gives the function this type.
    let query = unsafe { compiled.function::<Query>("query")? };

    let batches = [8192, 8192, 1021, 3, 0].map(Batch::new);
    let sum = (batches.iter()).fold(0.0, |sum, batch| batch.run(*query, sum));
    let interpreted = batches.iter().fold(0.0, |sum, batch| batch.interpret(sum));
    println!("compiled:    {sum}\ninterpreted: {interpreted}");

    // The calls are vectorized and the terms are added in order, so every bit agrees.
    assert!(compiled.audit().is_vectorized("exp") && compiled.audit().is_vectorized("log"));
    assert_eq!(sum.to_bits(), interpreted.to_bits());
    Ok(())
}
