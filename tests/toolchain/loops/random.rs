//! Random loops: their values against the C library's, their bits against the same math one value at
//! a time, and their audit against the scalar calls that they really make.

use std::collections::BTreeMap;

use fastrand::Rng;
use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::targets::{FileType, TargetMachine};
use kernel_names::llvm::{Audit, Reason};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::fused;
use kernel_names_tests::jit::{
    Compiled, Float, KernelFn, host, machine, machines, optimize, parse_in,
};
use kernel_names_tests::tools::{library, sleef};

use crate::counting::Counters;
use crate::functions::OWN;
use crate::generate::{OVERREAD, random_loop};
use crate::routes::{Route, Source, is_only_the_default};

/// The inputs repeat after this many, and no loop does more at once. So two lengths that differ by
/// a multiple leave the same remainder, and any more scalar calls are the main loop's.
const PERIOD: usize = 128;

/// `KERNEL_NAMES_LOOPS=0..20000` runs other seeds. For just one, the module is printed.
fn seeds() -> Vec<u64> {
    let Ok(range) = std::env::var("KERNEL_NAMES_LOOPS") else {
        return (0..200).collect();
    };
    let (start, end) = range.split_once("..").expect("a range such as 0..20000");
    (start.parse().unwrap()..end.parse().unwrap()).collect()
}

#[test]
fn random_loops_are_right_and_truly_audited() {
    let counters = Counters::new();
    let [libmvec, high, fast, gnu_abi] = crate::libraries();
    let sources = [
        counters.source(None, None),
        counters.source(Some(&libmvec), Some(&library("libmvec.so.1"))),
        counters.source(Some(&high), Some(&sleef().with_file_name("libsleef.so.3"))),
        counters.source(Some(&fast), None),
        counters.source(Some(&gnu_abi), Some(&sleef())),
    ];
    let mut targets: Vec<_> = machines()
        .into_iter()
        .map(|(_, machine)| (machine, true))
        .collect();
    // Where it cannot run, AVX-512 code is still optimized, verified and compiled.
    let has_avx512 = CpuFeatures::host().runs(Isa::Avx512);
    targets.extend([
        (host(), true),
        (machine("skylake-avx512", "+avx512f"), has_avx512),
    ]);

    let mut tally = BTreeMap::<_, usize>::new();
    for seed in seeds() {
        // So that a crash leaves its seed behind.
        std::fs::write(
            concat!(env!("CARGO_TARGET_TMPDIR"), "/last-seed"),
            seed.to_string(),
        )
        .unwrap();
        let mut rng = Rng::with_seed(seed);
        let is_builtin = rng.bool() || is_only_the_default();
        // The built-in math needs FMA, which the two narrowest targets lack.
        let has_fma = |(machine, _): &&(TargetMachine, _)| {
            let features = machine.get_feature_string().to_string_lossy();
            CpuFeatures::from_llvm(&features).runs(Isa::Avx2)
        };
        let fit = Vec::from_iter(targets.iter().filter(|it| has_fma(it) || !is_builtin));
        let (machine, can_run) = fit[rng.usize(..fit.len())];
        let source = &sources[if is_builtin {
            0
        } else {
            rng.usize(1..sources.len())
        }];
        let route = source.route(seed);
        let is_float = rng.bool();
        // A generator of its own, so that each seed's loop stays the same.
        let own_target = &targets[Rng::with_seed(!seed).usize(..targets.len() - 1)].0;
        let own_target = (seed % 5 == 1 && route != Route::Text).then_some(own_target);
        let mut case = Case {
            rng,
            source,
            route,
            machine,
            own_target,
            can_run: *can_run,
            is_builtin,
            counters: &counters,
        };
        let outcome = if is_float {
            case.check::<f32>()
        } else {
            case.check::<f64>()
        };
        let outcome = outcome.unwrap_or_else(|fault| {
            println!(
                "seed {seed}, {route:?} on {}: {fault}",
                machine.get_cpu().to_string_lossy()
            );
            "failed"
        });
        *tally.entry((route, outcome)).or_default() += 1;
    }
    println!("{tally:?}");
    assert!(tally.keys().all(|&(_, outcome)| outcome != "failed"));
    let count = |route, outcome| tally.get(&(route, outcome)).copied().unwrap_or(0);
    let [with, without] = ["run with variants", "run as scalars"].map(|outcome| {
        [
            Route::Applied,
            Route::AppliedAfterO1,
            Route::Text,
            Route::Optimized,
        ]
        .map(|route| count(route, outcome))
    });
    // Three loops in five call variants, by any route. A route's share of a short run is too few
    // loops to expect most of them to.
    assert!(with.iter().sum::<usize>() >= without.iter().sum());
    for (with, without) in with.into_iter().zip(without) {
        assert!(3 * with >= without);
    }
}

struct Case<'a> {
    rng: Rng,
    source: &'a Source,
    route: Route,
    machine: &'a TargetMachine,
    /// A target for the module's functions that need not be the machine's.
    own_target: Option<&'a TargetMachine>,
    can_run: bool,
    is_builtin: bool,
    counters: &'a Counters,
}

impl Case<'_> {
    fn check<T: Float>(&mut self) -> Result<&'static str, String> {
        let mut random = random_loop(&mut self.rng, T::IR);
        if let Some(own) = self.own_target {
            let features = own.get_feature_string().to_string_lossy();
            random.set_target(&own.get_cpu().to_string_lossy(), &features);
        }
        let context = Context::create();
        let module = (self.source).mapped(self.route, &context, self.machine, &random.text);
        let show = || (seeds().len() == 1).then(|| println!("{}", module.to_string()));
        show();
        let passes = [
            "default<O3>",
            "default<O2>",
            "default<O1>,default<O3>",
            "default<O3>,default<O3>",
        ];
        let passes = passes[self.rng.usize(..12).saturating_sub(8)];
        if self.route != Route::Optimized {
            optimize(&module, self.machine, passes);
        }
        show();
        let audit = self.source.mappings.audit(&module);
        if !self.can_run {
            self.machine
                .write_to_memory_buffer(&module, FileType::Object)
                .unwrap();
            return Ok("only compiled");
        }
        let describe = |fault: String| format!("{fault}\n{audit}\n{}", random.text);
        let compiled = Compiled::new(&self.source.mappings, &module)
            .map_err(|error| describe(error.to_string()))?;
        self.counters.attach(&module, &compiled);
        let [close, exact] = [false, true].map(|is_exact| {
            let module = parse_in(&context, &random.text);
            if is_exact && !self.is_builtin {
                self.source.mappings.apply(&module, self.machine).unwrap();
            }
            let engine = module.create_jit_execution_engine(OptimizationLevel::None);
            let engine = engine.unwrap();
            self.source.mappings.bind(&module, &engine).unwrap();
            if is_exact && self.is_builtin {
                fused::stand_in_for_libm(&module, &engine);
            }
            // SAFETY: the generator writes a function of this type.
            unsafe { engine.get_function::<KernelFn<T>>("kernel") }.unwrap()
        });

        let inputs = self.inputs::<T>();
        let tolerance = if random.has_floats { 1e-4 } else { 1e-12 };
        let short = PERIOD + self.rng.usize(..PERIOD);
        let mut counts = Vec::new();
        for len in [short, short + 2 * PERIOD, self.rng.usize(1..20)] {
            // SAFETY: each keeps its engine alive.
            let [want, bits] = [&close, &exact].map(|it| run(unsafe { it.as_raw() }, &inputs, len));
            self.counters.take();
            let got = run(compiled.function(), &inputs, len);
            counts.push(self.counters.take());
            let is_wrong = |(got, want): (&f64, &f64)| {
                let is_close =
                    want.is_finite() && (got - want).abs() <= tolerance * (1.0 + want.abs());
                !(is_close || got == want || (got.is_nan() && want.is_nan()))
            };
            if let Some(at) = got.iter().zip(&want).position(is_wrong) {
                return Err(describe(format!(
                    "value {at} of {len} is {}, not {}",
                    got[at], want[at]
                )));
            }
            // The last value is the mean, which may be added up in any order.
            let differs = |at: &usize| !fused::is_same(got[*at], bits[*at]);
            if let Some(at) = (0..2 * len)
                .find(differs)
                .filter(|_| self.route != Route::AppliedAfterO1)
            {
                let (got, alone) = (got[at], bits[at]);
                return Err(describe(format!(
                    "value {at} of {len} is {got:e}, and alone {alone:e}"
                )));
            }
            let rounded = |value| T::nearest(value).into();
            let sum = got[..len].iter().fold(0.0, |sum, term| rounded(sum + term));
            let (mean, in_order) = (got[2 * len], rounded(sum / len as f64));
            let keeps_order = self.route == Route::Optimized || !random.is_forced;
            if random.has_strict_sum && keeps_order && mean != in_order && !sum.is_nan() {
                return Err(describe(format!(
                    "the mean of {len} is {mean}, and {in_order} in order"
                )));
            }
        }
        if self.counters.take_negatives() != 0 {
            return Err(describe(
                "an inactive lane reached the user's function".into(),
            ));
        }
        let is_loop_vectorized = module.to_string().contains("llvm.loop.isvectorized");
        for (name, longer) in &counts[1] {
            let more = longer - counts[0][name];
            check_audit(&audit, name, more, is_loop_vectorized).map_err(|claim| {
                describe(format!("the audit says that {name} {claim}, and the longer loop makes {more} more scalar calls"))
            })?;
        }
        let has_variants = audit
            .entries()
            .iter()
            .any(|entry| entry.variant().is_some());
        Ok(if has_variants {
            "run with variants"
        } else {
            "run as scalars"
        })
    }

    /// Values from -4 to 4. Each pair of ranges between the conditions' bounds comes up however the
    /// loop reads them, since `x` stays in one range for long and `y` does not.
    fn inputs<T: Float>(&mut self) -> [Vec<T>; 2] {
        let bounds = [-4.0, -1.0, 0.0, 2.0, 4.0];
        [PERIOD / 4, 2].map(|run| {
            let value = |index: usize| {
                let (low, high) = (bounds[index / run % 4], bounds[index / run % 4 + 1]);
                T::nearest(low + (high - low) * self.rng.f64())
            };
            (0..PERIOD).map(value).collect()
        })
    }
}

/// `more` is how many scalar calls of `name` the main loop was seen to make.
fn check_audit(
    audit: &Audit,
    name: &str,
    more: i64,
    is_loop_vectorized: bool,
) -> Result<(), &'static str> {
    let reason = audit
        .reason(name)
        .filter(|reason| ![Reason::NotInLoop, Reason::CallsGone].contains(reason));
    // A scalar call of libm's math is one of a helper, so the counters do not see it. Nor do
    // they see calls that were paired in a scalar loop.
    let may_be_unseen = OWN.iter().all(|own| own.0 != name) || !is_loop_vectorized;
    match reason {
        _ if audit.is_vectorized(name) && more != 0 => Err("is vectorized"),
        Some(_) if more == 0 && !may_be_unseen => Err("is scalar"),
        _ => Ok(()),
    }
}

/// Both outputs of `kernel` over `len` of the repeated `inputs`.
fn run<T: Float>(kernel: KernelFn<T>, inputs: &[Vec<T>; 2], len: usize) -> Vec<f64> {
    let repeated = |input: &Vec<T>| {
        input
            .iter()
            .copied()
            .cycle()
            .take(2 * len + OVERREAD)
            .collect::<Vec<_>>()
    };
    let ([x, y], mut out) = (
        inputs.each_ref().map(repeated),
        vec![T::default(); 2 * len + 1],
    );
    let (first, second) = out.split_at_mut(len);
    // SAFETY: the arrays are as long as the generator says.
    unsafe {
        kernel(
            x.as_ptr(),
            y.as_ptr(),
            first.as_mut_ptr(),
            second.as_mut_ptr(),
            len,
        )
    };
    out.into_iter().map(Into::into).collect()
}
