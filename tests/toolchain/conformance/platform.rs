//! Compiles loops for one library and ISA, links them, and runs them here or under qemu.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::targets::{
    FileType, InitializationConfig, RelocMode, Target, TargetMachine, TargetMachineOptions,
    TargetTriple,
};
use kernel_names::llvm::{Catalog, Mappings, Reason};
use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::jit::{optimize, parse_in};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, fixture};

use crate::judge::{Mode, Verdict};
use crate::subject::Subject;

/// A library's file, and how loops are mapped to it.
pub(crate) struct Platform {
    pub(crate) file: PathBuf,
    pub(crate) mappings: Mappings,
    is_aarch64: bool,
    /// The dynamic loader beside the file, if the file is glibc's.
    loader: Option<PathBuf>,
}

impl Platform {
    /// The library in `file`, which is known by its symbols alone.
    pub(crate) fn new(file: PathBuf) -> Self {
        let options = ["--dynamic", "--defined-only", "--without-symbol-versions"];
        let listing = run(Command::new("nm").args(options).arg(&file));
        let symbols: BTreeSet<_> = listing.split_whitespace().collect();
        let mut catalog = Catalog::new();
        catalog.add_libm(|symbol| symbols.contains(symbol));
        let loaders =
            ["ld-linux-aarch64.so.1", "ld-linux-x86-64.so.2"].map(|name| file.with_file_name(name));
        Self {
            is_aarch64: run(Command::new("readelf").arg("-h").arg(&file)).contains("AArch64"),
            loader: loaders
                .into_iter()
                .find(|loader| loader.exists() && file.ends_with("libmvec.so.1")),
            mappings: catalog.into(),
            file,
        }
    }

    /// The ISAs that can be run, widest first.
    pub(crate) fn isas(&self) -> Vec<Isa> {
        if self.is_aarch64 {
            // A library's variants for SVE are never used.
            return vec![Isa::AdvSimd];
        }
        let all = [Isa::Avx512, Isa::Avx2, Isa::Avx, Isa::Sse].into_iter();
        all.filter(|&isa| CpuFeatures::host().runs(isa)).collect()
    }

    /// Runs each subject's loop, and prints what was run.
    pub(crate) fn run(&self, isa: Isa, mode: Mode, subjects: &[&Subject]) -> Verdict {
        let scratch = Scratch::default();
        self.compile(isa, subjects, &scratch.path("kernels.o"));
        self.link(&scratch);
        let path = |subject: &Subject, ending| scratch.path(&format!("{}.{ending}", subject.name));
        for subject in subjects {
            std::fs::write(path(subject, "in"), &subject.file).unwrap();
        }
        let folder = self.file.parent().unwrap();
        let mut command = scratch.command(match self.is_aarch64 {
            true => "qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu max",
            false => "env",
        });
        command.args(
            self.loader
                .iter()
                .flat_map(|loader| [loader, Path::new("--library-path"), folder]),
        );
        command.envs((mode == Mode::FlushToZero).then_some(("FLUSH_TO_ZERO", "1")));
        run(command
            .arg("./program")
            .args(subjects.iter().map(|subject| &subject.name)));

        let mut verdict = Verdict::default();
        for subject in subjects {
            let written = subject.read(&std::fs::read(path(subject, "out")).unwrap());
            let (results, scalars) = written.split_at(written.len() / 2);
            verdict.judge(subject, mode, results, scalars);
        }
        let (count, values, (worst, place)) = (subjects.len(), verdict.values, &verdict.worst);
        let file = self.file.display();
        println!(
            "{file}, {isa}, {mode:?}: {count} loops, {values} values, at worst {worst:.2} ulp in {place}"
        );
        verdict
    }

    fn compile(&self, isa: Isa, subjects: &[&Subject], object: &Path) {
        let (mut declarations, mut text) = (BTreeSet::new(), String::new());
        for (index, subject) in subjects.iter().enumerate() {
            let [declaration, kernel] = subject.ir();
            declarations.insert(declaration);
            // The loop's width is forced, so that it calls the variants of this ISA and no other.
            let lanes = isa.register_bits().unwrap_or(128) / if subject.is_float { 32 } else { 64 };
            text += &kernel.replace(
                "%exit, label %body",
                &format!("%exit, label %body, !llvm.loop !{index}"),
            );
            text += &format!(
                "!{index} = distinct !{{!{index}, !{{!\"llvm.loop.vectorize.width\", i32 {lanes}}},
                    !{{!\"llvm.loop.interleave.count\", i32 1}}, !{{!\"llvm.loop.unroll.disable\"}}}}\n"
            );
        }
        text.extend(declarations);
        let (context, machine, mappings) = (Context::create(), machine(isa), &self.mappings);
        let module = parse_in(&context, &text);
        mappings.apply(&module, &machine).unwrap();
        optimize(&module, &machine, "default<O2>");
        let audit = mappings.audit(&module);
        for Subject { name, .. } in subjects {
            let is_faulty = audit.reason(name) == Some(Reason::FaultyVariant);
            assert!(
                audit.is_vectorized(name) || is_faulty,
                "{name} on {isa}:\n{audit}"
            );
        }
        machine
            .write_to_file(&module, FileType::Object, object)
            .unwrap();
    }

    fn link(&self, scratch: &Scratch) {
        let gcc = if self.is_aarch64 {
            "aarch64-linux-gnu-gcc"
        } else {
            "gcc"
        };
        let mut command = scratch.command(&format!("{gcc} -O1 -w -rdynamic -o program kernels.o"));
        command
            .arg(fixture("conformance.c"))
            .arg("-Wl,--no-as-needed,--allow-shlib-undefined")
            .arg(&self.file);
        match self.loader {
            Some(_) => command.arg(self.file.with_file_name("libm.so.6")),
            None => command
                .args(["-DLACKS_SINPI", "-lm", "-Wl,--disable-new-dtags,-rpath"])
                .arg(self.file.parent().unwrap()),
        };
        run(&mut command);
    }
}

fn machine(isa: Isa) -> TargetMachine {
    static INITIALIZE: Once = Once::new();
    INITIALIZE.call_once(|| {
        Target::initialize_aarch64(&InitializationConfig::default());
        Target::initialize_x86(&InitializationConfig::default());
    });
    let (arch, cpu, features) = match isa {
        Isa::AdvSimd => ("aarch64", "generic", "+neon"),
        Isa::Avx512 => ("x86_64", "x86-64", "+avx512f"),
        Isa::Avx2 => ("x86_64", "haswell", "+avx2,+fma"),
        Isa::Avx => ("x86_64", "sandybridge", "+avx"),
        _ => ("x86_64", "x86-64", "+sse2"),
    };
    let triple = TargetTriple::create(&format!("{arch}-unknown-linux-gnu"));
    let options = TargetMachineOptions::new()
        .set_cpu(cpu)
        .set_features(features);
    let options = options
        .set_level(OptimizationLevel::Less)
        .set_reloc_mode(RelocMode::PIC);
    let target = Target::from_triple(&triple).unwrap();
    target
        .create_target_machine_from_options(&triple, options)
        .unwrap()
}
