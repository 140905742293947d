//! Every mapped function, over random bit patterns and the ends of its range.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CString, c_char};

use fastrand::Rng;
use inkwell::context::Context;
use inkwell::targets::TargetMachine;
use kernel_names::llvm::Mappings;
use kernel_names::vfabi::Isa;
use kernel_names_tests::jit::{Compiled, Float, machines, optimize, parse_in};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::tools::{Scratch, fixture};

/// A multiple of every loop's width, so that no value is left to the scalar remainder.
/// `KERNEL_NAMES_SWEEP` multiplies it.
const LEN: usize = 4096;

/// Where some function's result overflows, underflows or changes its method, in either type.
#[rustfmt::skip]
const EDGES: [f64; 38] = {
    use std::f64::consts::{FRAC_PI_2, PI};
    [
        0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 15.0, 125.0, 39000.0, 8e6, 2.5e8, 1e14, PI, FRAC_PI_2,
        f64::INFINITY, f64::NAN, f64::MAX, f64::MIN_POSITIVE, 5e-324, 1.34e154,
        f32::MAX as f64, f32::MIN_POSITIVE as f64, 1.4e-45, 1.84e19,
        709.782712893384, 710.4758600739439, 745.1332191019411, 1024.0, 308.25471555991675, 171.6243769563027, 27.2,
        88.722839111673, 89.41598629223294, 103.972077, 128.0, 38.53183941910362, 35.0400963, 10.05,
    ]
};

fn inputs<T: Float>(rng: &mut Rng) -> Vec<T> {
    let times: usize =
        std::env::var("KERNEL_NAMES_SWEEP").map_or(1, |times| times.parse().unwrap());
    let bits = -T::EPSILON.log2() as i32;
    let input = |_| {
        let edge = EDGES[rng.usize(..EDGES.len())];
        let magnitude = match rng.u8(..7) {
            0 | 1 if bits < 52 => f32::from_bits(rng.u32(..)).into(),
            // Times 1, since C leaves signalling NaNs unspecified.
            0 | 1 => f64::from_bits(rng.u64(..)) * std::hint::black_box(1.0),
            2 => edge,
            3 | 4 => edge * (1.0 + (rng.f64() - 0.5) * 0.5_f64.powi(rng.i32(0..bits))),
            5 => (rng.u64(..) >> rng.u32(4..64)) as f64 / 2.0,
            _ => rng.f64() * 2_f64.powi(rng.i32(-12..12)),
        };
        T::nearest(if rng.bool() { magnitude } else { -magnitude })
    };
    (0..LEN * times).map(input).collect()
}

struct Sweep {
    reference: libloading::Library,
    machines: Vec<(Isa, TargetMachine)>,
    /// For each library, the worst error in ulp and where it was.
    worst: BTreeMap<String, (f64, String)>,
}

/// A call in a loop, and the function whose true results it is held to.
struct Subject<'a> {
    base: &'a str,
    /// Constants in place of the first or the second argument.
    constants: [Option<f64>; 2],
}

impl Sweep {
    fn new() -> Self {
        let scratch = Scratch::default();
        let source = format!("#include {:?}", fixture("reference.c"));
        Self {
            // SAFETY: the library has no initializers.
            reference: unsafe {
                libloading::Library::new(scratch.shared_library("reference", &source, "-lm"))
                    .unwrap()
            },
            machines: machines(),
            worst: BTreeMap::new(),
        }
    }

    fn truths<T: Float>(&self, base: &str, result: usize, [x, y]: &[Vec<T>; 2]) -> Vec<[f64; 3]> {
        type Truths = unsafe extern "C" fn(
            *const c_char,
            i32,
            i32,
            *const f64,
            *const f64,
            usize,
            *mut [f64; 3],
        );
        let [x, y] = [x, y].map(|values| {
            values
                .iter()
                .map(|&value| value.into())
                .collect::<Vec<f64>>()
        });
        let (base, mut truths) = (CString::new(base).unwrap(), vec![[0.0; 3]; x.len()]);
        // SAFETY: the function has this type, and the three arrays have one length.
        unsafe {
            let function = self.reference.get::<Truths>(b"truths").unwrap();
            let is_float = (T::IR == "float").into();
            function(
                base.as_ptr(),
                result as i32,
                is_float,
                x.as_ptr(),
                y.as_ptr(),
                x.len(),
                truths.as_mut_ptr(),
            );
        }
        truths
    }

    fn mappings(&self) -> Mappings {
        let mut mappings = Mappings::new();
        for name in ["sinpi", "sinpif", "cospi", "cospif"] {
            // SAFETY: it is that function, and the library outlives the code.
            unsafe {
                let address = *self
                    .reference
                    .get(format!("reference_{name}").as_bytes())
                    .unwrap();
                mappings.add_address(name, address).unwrap();
            }
        }
        mappings
    }

    fn check<T: Float>(&mut self, subject: &Subject<'_>, sources: &[(&str, Mappings)]) {
        let name = format!(
            "{}{}",
            subject.base,
            if T::IR == "float" { "f" } else { "" }
        );
        let (text, results) = module::<T>(subject, &name);
        let mut rng = Rng::with_seed(3);
        let mut inputs = [inputs::<T>(&mut rng), inputs(&mut rng)];
        for (input, constant) in inputs.iter_mut().zip(subject.constants) {
            constant.inspect(|&constant| input.fill(T::nearest(constant)));
        }
        // The values on either side of where `pow` of a constant overflows.
        let largest = if T::IR == "float" {
            f32::MAX.into()
        } else {
            f64::MAX
        };
        let edges = [
            subject.constants[1].map(|exponent| largest.powf(1.0 / exponent)),
            subject.constants[0].map(|base| largest.log(base)),
        ];
        for (input, edge) in inputs.iter_mut().zip(edges) {
            let near = |step| {
                edge.map(|edge| T::nearest(edge * (1.0 + f64::from(step) * T::EPSILON / 2.0)))
            };
            input
                .iter_mut()
                .zip((-512..512).filter_map(near))
                .for_each(|(value, near)| *value = near);
        }
        let truths: Vec<_> = (0..results)
            .flat_map(|result| self.truths(subject.base, result, &inputs))
            .collect();
        let context = Context::create();
        let run = |mappings: &Mappings, module| {
            Compiled::new(mappings, &module)
                .unwrap()
                .run_on(&inputs[0], &inputs[1])
        };
        // With its constants in memory, so that LLVM calls the scalar function itself.
        let opaque = Subject {
            constants: [None; 2],
            ..*subject
        };
        let scalars = run(
            &self.mappings(),
            parse_in(&context, &module::<T>(&opaque, &name).0),
        );

        for ((library, mappings), (isa, machine)) in sources
            .iter()
            .flat_map(|source| self.machines.iter().map(move |machine| (source, machine)))
        {
            let module = parse_in(&context, &text);
            mappings.clone().apply(&module, machine).unwrap();
            optimize(&module, machine, "default<O2>");
            let audit = mappings.audit(&module);
            assert!(
                audit.is_vectorized(&name) || subject.constants[1].is_some(),
                "{library} on {isa}:\n{audit}"
            );
            let got = run(mappings, module);
            for (index, ((&got, &scalar), &[nearest, ulp, offset])) in
                got.iter().zip(&scalars).zip(&truths).enumerate()
            {
                let place = || {
                    let [x, y] = inputs
                        .each_ref()
                        .map(|input| input[index % input.len()].into());
                    format!("{name}({x:e}, {y:e}) on {isa}")
                };
                let is_special =
                    !got.is_finite() || !scalar.is_finite() || (got == 0.0 && scalar == 0.0);
                let is_same =
                    got.to_bits() == scalar.to_bits() || (got.is_nan() && scalar.is_nan());
                let error = if is_special {
                    0.0
                } else {
                    ((got - nearest) / ulp - offset).abs()
                };
                // glibc's `remainder` gives a zero of the wrong sign for some subnormal divisors.
                let is_truer =
                    subject.base == "remainder" && got == 0.0 && got.to_bits() == nearest.to_bits();
                // A lane that the scalar function computed has that function's error.
                assert!(
                    is_same || is_truer || (!is_special && error <= 4.0),
                    "{library}: {} is {got:e}, not {scalar:e}: {error} ulp",
                    place()
                );
                let worst = self.worst.entry((*library).into()).or_default();
                if error > worst.0 && !is_same {
                    *worst = (error, place());
                }
            }
        }
    }
}

/// A loop over the subject, and how many results it stores.
fn module<T: Float>(subject: &Subject<'_>, name: &str) -> (String, usize) {
    let [x, y] = [(0, "%x"), (1, "%y")].map(|(at, name)| {
        subject.constants[at].map_or_else(
            || name.into(),
            |constant: f64| format!("0x{:016X}", constant.to_bits()),
        )
    });
    let (params, body, results) = match subject.base {
        "sincos" => (
            "void @f($T, ptr, ptr)",
            "call void @f($T %x, ptr %out.at, ptr %out2.at)\n%r = load $T, ptr %out.at".into(),
            2,
        ),
        "modf" => (
            "$T @f($T, ptr)",
            "%r = call $T @f($T %x, ptr %out2.at)".into(),
            2,
        ),
        "atan2" | "atan2pi" | "fdim" | "fmod" | "hypot" | "nextafter" | "pow" | "remainder" => (
            "$T @f($T, $T)",
            format!("%r = call $T @f($T {x}, $T {y})"),
            1,
        ),
        _ => ("$T @f($T)", "%r = call $T @f($T %x)".into(), 1),
    };
    let text = format!(
        "declare {}\n{}",
        params.replace("$T", T::IR),
        kernel(T::IR, "", &body)
    );
    (text.replace("@f(", &format!("@{name}(")), results)
}

#[test]
fn every_function_of_every_library_is_within_4_ulp() {
    let (mut sweep, libraries) = (Sweep::new(), crate::libraries());
    let sources = libraries.each_ref().map(|library| {
        let mut mappings = sweep.mappings();
        mappings.add(library).unwrap();
        (library, mappings)
    });
    let names: BTreeSet<_> = libraries
        .iter()
        .flat_map(|library| library.functions())
        .collect();
    assert!(names.len() >= 70, "{names:?}");
    for &name in &names {
        let having = sources
            .iter()
            .filter(|(library, _)| library.functions().any(|its| its == name));
        let having: Vec<_> = having
            .map(|(library, mappings)| (library.name(), mappings.clone()))
            .collect();
        let subject = |base| Subject {
            base,
            constants: [None; 2],
        };
        match name.strip_suffix('f').filter(|base| names.contains(base)) {
            Some(base) => sweep.check::<f32>(&subject(base), &having),
            None => sweep.check::<f64>(&subject(name), &having),
        }
    }
    println!("the worst errors: {:#?}", sweep.worst);
}

#[test]
fn so_is_pow_with_a_constant() {
    let mut sweep = Sweep::new();
    sweep.machines.truncate(1);
    let libraries = crate::libraries();
    let sources = libraries.each_ref().map(|library| {
        let mut mappings = Mappings::new();
        mappings.add(library).unwrap();
        (library.name(), mappings)
    });
    let bases = [2.0, 0.5, 4.0, 8.0, 1.0 / 128.0, 2_f64.powi(101), 10.0, 3.0]
        .map(|base| [Some(base), None]);
    let exponents = [-2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0]
        .map(|exponent| [None, Some(exponent)]);
    for constants in bases.into_iter().chain(exponents) {
        let subject = Subject {
            base: "pow",
            constants,
        };
        let sources = &sources[..if constants[0].is_some() { 3 } else { 1 }];
        sweep.check::<f32>(&subject, sources);
        sweep.check::<f64>(&subject, sources);
    }
    println!("the worst errors: {:#?}", sweep.worst);
}
