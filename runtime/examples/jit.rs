//! Builds a loop over `exp` with inkwell, compiles it with `Jit`, and checks and times it.
//!
//! ```text
//! cargo run --release --example jit --features llvm22
//! ```

#![allow(unsafe_code, reason = "calls compiled code")]

use std::error::Error;
use std::time::{Duration, Instant};

use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::{AddressSpace, IntPredicate};
use kernel_names::llvm::{Compiled, Jit, Mappings};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Odd, so that the vector loop leaves a remainder.
const LEN: usize = 4099;

fn main() -> Result<()> {
    let context = Context::create();
    let compiled = Jit::host()?.compile(exp_loop(&context)?)?;
    println!("{}", compiled.audit());
    let (vector, vector_time) = run(&compiled)?;

    // With no mappings, the loop stays as LLVM alone would leave it.
    let unmapped = Jit::new(Mappings::new())?.compile(exp_loop(&context)?)?;
    let (scalar, scalar_time) = run(&unmapped)?;

    let close = |&(vector, scalar): &(&f64, &f64)| {
        (vector - scalar).abs() <= 4.0 * f64::EPSILON * scalar.abs()
    };
    let right = vector.iter().zip(&scalar).filter(close).count();
    println!("\n{right} of {LEN} values agree with the scalar loop");
    println!("{:.1}x faster", scalar_time.div_duration_f64(vector_time));
    if right == LEN {
        Ok(())
    } else {
        Err("some values are wrong".into())
    }
}

/// `void kernel(double *data, long len)`, which does `data[i] = exp(data[i])` at least once.
fn exp_loop(context: &Context) -> Result<Module<'_>> {
    let (module, builder) = (context.create_module("kernel"), context.create_builder());
    let (double, long) = (context.f64_type(), context.i64_type());
    let exp = module.add_function("exp", double.fn_type(&[double.into()], false), None);
    let params = [
        context.ptr_type(AddressSpace::default()).into(),
        long.into(),
    ];
    let kernel = module.add_function("kernel", context.void_type().fn_type(&params, false), None);
    let (data, len) = (
        kernel.get_params()[0].into_pointer_value(),
        kernel.get_params()[1].into_int_value(),
    );
    let [entry, body, exit] =
        ["entry", "body", "exit"].map(|name| context.append_basic_block(kernel, name));

    builder.position_at_end(entry);
    builder.build_unconditional_branch(body)?;
    builder.position_at_end(body);
    let phi = builder.build_phi(long, "i")?;
    let i = phi.as_basic_value().into_int_value();
    // SAFETY: one index into an array of doubles.
    let element = unsafe { builder.build_in_bounds_gep(double, data, &[i], "element")? };
    let x = builder.build_load(double, element, "x")?;
    let y = builder
        .build_call(exp, &[x.into()], "y")?
        .try_as_basic_value()
        .unwrap_basic();
    builder.build_store(element, y)?;
    let next = builder.build_int_add(i, long.const_int(1, false), "next")?;
    phi.add_incoming(&[(&long.const_zero(), entry), (&next, body)]);
    let more = builder.build_int_compare(IntPredicate::ULT, next, len, "more")?;
    builder.build_conditional_branch(more, body, exit)?;
    builder.position_at_end(exit);
    builder.build_return(None)?;
    Ok(module)
}

/// The loop's results, and its best time.
fn run(compiled: &Compiled) -> Result<(Vec<f64>, Duration)> {
    // SAFETY: `exp_loop` gives the function this type.
    let kernel = unsafe { compiled.function::<unsafe extern "C" fn(*mut f64, usize)>("kernel")? };
    let (mut data, mut best) = (Vec::new(), Duration::MAX);
    for _ in 0..200 {
        data = (0..LEN).map(|index| index as f64 * 0.01).collect();
        let start = Instant::now();
        // SAFETY: `data` holds `LEN` values.
        unsafe { kernel(data.as_mut_ptr(), LEN) };
        best = best.min(start.elapsed());
    }
    Ok((data, best))
}
