//! Compiles and runs a [`kernel`](crate::kernel::kernel) as a user of inkwell would.

#![allow(unsafe_code, reason = "calls compiled code")]

use std::sync::Once;

use inkwell::OptimizationLevel::Aggressive;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::context::Context;
use inkwell::execution_engine::ExecutionEngine;
use inkwell::memory_buffer::MemoryBuffer;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{CodeModel, InitializationConfig, RelocMode, Target, TargetMachine};
use kernel_names::llvm::{Audit, Error, Mappings};
use kernel_names::vfabi::{CpuFeatures, Isa};

/// A machine of this triple with this CPU and these features.
pub fn machine(cpu: &str, features: &str) -> TargetMachine {
    static INITIALIZE: Once = Once::new();
    INITIALIZE.call_once(|| Target::initialize_native(&InitializationConfig::default()).unwrap());
    let triple = TargetMachine::get_default_triple();
    let target = Target::from_triple(&triple).unwrap();
    target
        .create_target_machine(
            &triple,
            cpu,
            features,
            Aggressive,
            RelocMode::Default,
            CodeModel::JITDefault,
        )
        .unwrap()
}

/// The machine that this runs on.
pub fn host() -> TargetMachine {
    let (cpu, features) = (
        TargetMachine::get_host_cpu_name(),
        TargetMachine::get_host_cpu_features(),
    );
    machine(&cpu.to_string(), &features.to_string())
}

/// This machine at each vector width from 256 bits that it has, with the C compilers' option for that.
pub fn host_at_each_width() -> Vec<(u32, TargetMachine, &'static str)> {
    let (cpu, features) = (host().get_cpu(), TargetMachine::get_host_cpu_features());
    let narrow = format!("{},-avx512f", features.to_string());
    let narrow = machine(&cpu.to_string(), &narrow);
    let mut all = vec![(256, narrow, "-march=native -mno-avx512f")];
    if CpuFeatures::host().runs(Isa::Avx512) {
        all.push((512, host(), "-march=native"));
    }
    all
}

/// A machine with 256-bit vectors that is the same wherever the tests run.
pub fn avx2() -> TargetMachine {
    machine("haswell", "+avx2,+fma")
}

/// A machine for each ISA that this CPU has, widest first. It prints which.
pub fn machines() -> Vec<(Isa, TargetMachine)> {
    let all = [
        // Unlike Intel's CPUs, it prefers 512 bits.
        (Isa::Avx512, "x86-64", "+avx512f"),
        (Isa::Avx2, "haswell", "+avx2,+fma"),
        (Isa::Avx, "sandybridge", "+avx"),
        (Isa::Sse, "x86-64", "+sse2"),
    ];
    let present = all
        .into_iter()
        .filter(|&(isa, ..)| CpuFeatures::host().runs(isa));
    let machines: Vec<_> = present
        .map(|(isa, cpu, features)| (isa, machine(cpu, features)))
        .collect();
    println!(
        "ISAs run: {:?}",
        machines.iter().map(|(isa, _)| isa).collect::<Vec<_>>()
    );
    machines
}

/// Whether this version of LLVM has an intrinsic for the math function `name`.
pub fn has_intrinsic(name: &str) -> bool {
    inkwell::intrinsics::Intrinsic::find(&format!("llvm.{name}")).is_some()
}

/// `text` as a module of `context`.
pub fn parse_in<'ctx>(context: &'ctx Context, text: &str) -> Module<'ctx> {
    let buffer = MemoryBuffer::create_from_memory_range_copy(text.as_bytes(), "test");
    context
        .create_module_from_ir(buffer)
        .unwrap_or_else(|error| panic!("{}", error.to_string()))
}

/// `text` as a module, in a context that is never freed.
pub fn parse(text: &str) -> Module<'static> {
    parse_in(Box::leak(Box::new(Context::create())), text)
}

/// Verifies the module, runs `passes`, and verifies it again.
pub fn optimize(module: &Module<'_>, machine: &TargetMachine, passes: &str) {
    module.verify().unwrap();
    let options = PassBuilderOptions::create();
    module.run_passes(passes, machine, options).unwrap();
    module.verify().unwrap();
}

/// `text` after `apply` and O3.
pub fn vectorized(mappings: &Mappings, machine: &TargetMachine, text: &str) -> Module<'static> {
    let module = parse(text);
    mappings.apply(&module, machine).unwrap();
    optimize(&module, machine, "default<O3>");
    module
}

/// `text` after `Mappings::optimize`.
pub fn optimized(mappings: &Mappings, machine: &TargetMachine, text: &str) -> Module<'static> {
    let module = parse(text);
    mappings.optimize(&module, machine).unwrap();
    module.verify().unwrap();
    module
}

/// Optimizes `module` at O3 for `machine`, as a JIT without this crate would.
pub fn optimize_unmapped(module: &Module<'_>, machine: &TargetMachine) {
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());
    let (cpu, context) = (machine.get_cpu(), module.get_context());
    let target = [
        ("target-cpu", &*cpu),
        ("target-features", machine.get_feature_string()),
    ];
    for function in module.get_functions() {
        for (key, value) in target {
            if function.get_string_attribute(Function, key).is_none() {
                let attribute = context.create_string_attribute(key, value.to_str().unwrap());
                function.add_attribute(Function, attribute);
            }
        }
    }
    let options = PassBuilderOptions::create();
    module.run_passes("default<O3>", machine, options).unwrap();
}

/// `f32` or `f64`.
pub trait Float: Copy + Default + Into<f64> {
    /// Its name in IR.
    const IR: &str;
    /// The distance from 1 to the next value.
    const EPSILON: f64;
    /// The nearest value.
    fn nearest(value: f64) -> Self;
}

impl Float for f32 {
    const IR: &str = "float";
    const EPSILON: f64 = f32::EPSILON as f64;
    fn nearest(value: f64) -> Self {
        value as f32
    }
}

impl Float for f64 {
    const IR: &str = "double";
    const EPSILON: f64 = f64::EPSILON;
    fn nearest(value: f64) -> Self {
        value
    }
}

/// The type of `@kernel`.
pub type KernelFn<T> = unsafe extern "C" fn(*const T, *const T, *mut T, *mut T, usize);

/// A kernel that is ready to run.
pub struct Compiled<'ctx>(ExecutionEngine<'ctx>);

impl<'ctx> Compiled<'ctx> {
    /// Makes the engine and binds it.
    pub fn new(mappings: &Mappings, module: &Module<'ctx>) -> Result<Self, Error> {
        let compiled = Self::unbound(module);
        compiled.bind(mappings, module)?;
        Ok(compiled)
    }

    /// Only makes the engine.
    pub fn unbound(module: &Module<'ctx>) -> Self {
        Self(module.create_jit_execution_engine(Aggressive).unwrap())
    }

    /// The engine, for more mappings.
    pub fn engine(&self) -> &ExecutionEngine<'ctx> {
        &self.0
    }

    /// Binds it again, after the module has changed.
    pub fn bind(&self, mappings: &Mappings, module: &Module<'ctx>) -> Result<(), Error> {
        mappings.bind(module, &self.0)
    }

    /// The kernel, which must be over `T`.
    pub fn function<T: Float>(&self) -> KernelFn<T> {
        // SAFETY: `kernel` writes a function of this type.
        unsafe {
            self.0
                .get_function::<KernelFn<T>>("kernel")
                .unwrap()
                .as_raw()
        }
    }

    /// Both outputs for the first `len` of a fixed series of inputs between -4 and 4.
    pub fn run<T: Float>(&self, len: usize) -> Vec<f64> {
        let mut rng = fastrand::Rng::with_seed(7);
        let mut input = || {
            (0..len)
                .map(|_| T::nearest(rng.f64() * 8.0 - 4.0))
                .collect::<Vec<T>>()
        };
        self.run_on(&input(), &input())
    }

    /// Both outputs, one after the other, for these inputs.
    pub fn run_on<T: Float>(&self, x: &[T], y: &[T]) -> Vec<f64> {
        let len = x.len();
        assert!(len > 0 && y.len() == len);
        let mut out = vec![T::default(); 2 * len];
        let (first, second) = out.split_at_mut(len);
        // SAFETY: each array holds `len` values.
        unsafe {
            self.function()(
                x.as_ptr(),
                y.as_ptr(),
                first.as_mut_ptr(),
                second.as_mut_ptr(),
                len,
            )
        };
        out.into_iter().map(Into::into).collect()
    }
}

/// Asserts that `module` gives what `text` does unoptimized, to within libmvec's 4 ulp and the
/// scalar function's own error, at lengths with and without a remainder.
pub fn assert_same_values<T: Float>(mappings: &Mappings, module: &Module<'_>, text: &str) {
    let scalar = Compiled::new(mappings, &parse(text)).unwrap();
    let vector = Compiled::new(mappings, module).unwrap();
    for len in [1, 7, 64, 1021] {
        for (index, (got, want)) in vector
            .run::<T>(len)
            .into_iter()
            .zip(scalar.run::<T>(len))
            .enumerate()
        {
            let close = (got - want).abs() <= 6.0 * T::EPSILON * want.abs() && want.is_finite();
            let same = got == want || (got.is_nan() && want.is_nan());
            assert!(
                close || same,
                "value {index} of {len} is {got}, not {want}, in\n{text}"
            );
        }
    }
}

/// Vectorizes `text`, asserts that its values are right, and gives the audit.
pub fn checked<T: Float>(mappings: &Mappings, machine: &TargetMachine, text: &str) -> Audit {
    let module = vectorized(mappings, machine, text);
    assert_same_values::<T>(mappings, &module, text);
    mappings.audit(&module)
}
