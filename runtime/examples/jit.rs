//! Builds a loop over `sin` with inkwell, vectorizes it with libmvec, and checks and times it.
//!
//! ```text
//! cargo run --release --example jit --features llvm22
//! ```

#![allow(unsafe_code, reason = "calls compiled code")]

use std::error::Error;
use std::time::{Duration, Instant};

use inkwell::context::Context;
use inkwell::execution_engine::ExecutionEngine;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{InitializationConfig, Target, TargetMachine, TargetMachineOptions};
use inkwell::{AddressSpace, IntPredicate, OptimizationLevel};
use kernel_names::llvm::Mappings;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Odd, so that the vector loop leaves a remainder.
const LEN: usize = 4099;

fn main() -> Result<()> {
    let machine = host_machine()?;
    let context = Context::create();
    let (options, level) = (PassBuilderOptions::create, OptimizationLevel::Aggressive);

    let module = sine_loop(&context)?;
    let mut mappings = Mappings::libmvec()?;
    mappings.apply(&module, &machine)?;
    module.run_passes("default<O3>", &machine, options())?;
    println!("{}", mappings.audit(&module));
    let engine = module.create_jit_execution_engine(level)?;
    mappings.bind(&module, &engine)?;
    let (vector, vector_time) = run(&engine)?;

    let unmapped = sine_loop(&context)?;
    unmapped.run_passes("default<O3>", &machine, options())?;
    let (scalar, scalar_time) = run(&unmapped.create_jit_execution_engine(level)?)?;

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

fn host_machine() -> Result<TargetMachine> {
    Target::initialize_native(&InitializationConfig::default())?;
    let triple = TargetMachine::get_default_triple();
    let options = TargetMachineOptions::new()
        .set_cpu(TargetMachine::get_host_cpu_name().to_str()?)
        .set_features(TargetMachine::get_host_cpu_features().to_str()?);
    let machine =
        Target::from_triple(&triple)?.create_target_machine_from_options(&triple, options);
    Ok(machine.ok_or("LLVM does not support this machine")?)
}

/// `void sines(double *data, long len)`, which does `data[i] = sin(data[i])` at least once.
fn sine_loop(context: &Context) -> Result<Module<'_>> {
    let (module, builder) = (context.create_module("sines"), context.create_builder());
    let (double, long) = (context.f64_type(), context.i64_type());
    let sin = module.add_function("sin", double.fn_type(&[double.into()], false), None);
    let params = [
        context.ptr_type(AddressSpace::default()).into(),
        long.into(),
    ];
    let sines = module.add_function("sines", context.void_type().fn_type(&params, false), None);
    let (data, len) = (
        sines.get_params()[0].into_pointer_value(),
        sines.get_params()[1].into_int_value(),
    );
    let [entry, body, exit] =
        ["entry", "body", "exit"].map(|name| context.append_basic_block(sines, name));

    builder.position_at_end(entry);
    builder.build_unconditional_branch(body)?;
    builder.position_at_end(body);
    let phi = builder.build_phi(long, "i")?;
    let i = phi.as_basic_value().into_int_value();
    // SAFETY: one index into an array of doubles.
    let element = unsafe { builder.build_in_bounds_gep(double, data, &[i], "element")? };
    let x = builder.build_load(double, element, "x")?;
    let y = builder
        .build_call(sin, &[x.into()], "y")?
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
fn run(engine: &ExecutionEngine<'_>) -> Result<(Vec<f64>, Duration)> {
    // SAFETY: `sine_loop` gives the function this type.
    let sines = unsafe { engine.get_function::<unsafe extern "C" fn(*mut f64, usize)>("sines")? };
    let (mut data, mut best) = (Vec::new(), Duration::MAX);
    for _ in 0..200 {
        data = (0..LEN).map(|index| index as f64 * 0.01).collect();
        let start = Instant::now();
        // SAFETY: `data` holds `LEN` values.
        unsafe { sines.call(data.as_mut_ptr(), LEN) };
        best = best.min(start.elapsed());
    }
    Ok((data, best))
}
