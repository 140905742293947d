//! Random functions, in both directions against GCC. `SIMD_SEED` chooses other ones.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use kernel_names::vfabi::{Isa, Variant};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::{Scratch, vector_symbols};

use crate::c::{self, Prototype};
use crate::cases::Case;
use crate::rust;
use crate::target::{Target, package};

const CASES: usize = 24;

#[test]
fn on_x86_64() {
    let both = Both::build(Target::X86_64);
    both.symbols_are_equal();
    both.types_are_equal();
    both.gcc_calls_each_of_ours();
    both.gccs_loops_call_ours(Path::new("gcc"), false);
    both.gccs_loops_call_ours(&Target::X86_64.gcc(), true);
    both.we_call_gccs();
}

#[test]
fn on_aarch64() {
    let both = Both::build(Target::Aarch64);
    both.symbols_are_equal();
    both.gcc_calls_each_of_ours();
    both.gccs_loops_call_ours(&Target::Aarch64.gcc(), true);
    both.we_call_gccs();
}

/// The cases, as GCC's `gcc.o`, and as our `ours.a` and `ours.so`.
struct Both {
    target: Target,
    cases: Vec<Case>,
    scratch: Scratch,
    prototypes: Vec<Prototype>,
}

impl Both {
    fn build(target: Target) -> Self {
        let seed = env::var("SIMD_SEED").map_or(1, |seed| seed.parse().unwrap());
        let mut random = fastrand::Rng::with_seed(seed);
        let case = |index| Case::random(index, &mut random, target == Target::Aarch64);
        let cases: Vec<Case> = (0..CASES).map(case).collect();
        let scratch = Scratch::default();

        scratch.write("gcc.c", &c::definitions(&cases));
        let options = "-O1 -fPIC -fopenmp-simd -fdump-tree-optimized=dump -c gcc.c";
        run(&mut tool(&scratch, &target.gcc(), options));
        let prototypes = c::prototypes(&fs::read_to_string(scratch.path("dump")).unwrap());

        let library = package("ours", "[lib]\ncrate-type = ['staticlib', 'cdylib']");
        let library = library.file("src/lib.rs", &rust::definitions(&cases));
        let ir = format!("--emit=link,llvm-ir={}", scratch.path("ours.ll").display());
        let built = target.build(&library, &["--", "-Copt-level=2", "-Cdebuginfo=0", &ir]);
        fs::copy(built.join("libours.a"), scratch.path("ours.a")).unwrap();
        fs::copy(built.join("libours.so"), scratch.path("ours.so")).unwrap();
        Self {
            target,
            cases,
            scratch,
            prototypes,
        }
    }

    fn symbols(&self, file: &str, options: &[&str]) -> BTreeSet<String> {
        BTreeSet::from_iter(vector_symbols(&self.scratch.path(file), options))
    }

    fn symbols_are_equal(&self) {
        let gccs = self.symbols("gcc.o", &["--defined-only"]);
        println!("{:?}: {} variants", self.target, gccs.len());
        assert!(gccs.len() >= CASES && gccs.len() == self.prototypes.len());
        assert_eq!(
            self.symbols("ours.a", &["--defined-only", "--extern-only"]),
            gccs
        );
        assert_eq!(
            self.symbols("ours.so", &["--defined-only", "--dynamic"]),
            gccs
        );
    }

    /// This needs no CPU, so it covers AVX-512 anywhere.
    fn types_are_equal(&self) {
        let ir = fs::read_to_string(self.scratch.path("ours.ll")).unwrap();
        for Prototype {
            symbol,
            result,
            params,
        } in &self.prototypes
        {
            let definition = format!("@{symbol}(");
            let is_definition =
                |line: &&str| line.starts_with("define") && line.contains(&definition);
            // LLVM makes one of two equal functions an alias, and the other is checked.
            let Some(line) = ir.lines().find(is_definition) else {
                assert!(ir.contains(&format!("@{symbol} = ")), "{symbol}");
                continue;
            };
            let (our_result, our_params) = line.split_once(&definition).unwrap();
            let mut ours: Vec<_> = our_params.split('%').map(register_in_llvm).collect();
            ours.pop();
            ours.push(register_in_llvm(our_result));
            let mut gccs: Vec<_> = params.iter().map(|(it, _)| register_in_gcc(it)).collect();
            // A result of several vectors goes through a pointer, which comes first.
            gccs.insert(
                if result.ends_with(']') { 0 } else { gccs.len() },
                register_in_gcc(result),
            );
            gccs.resize(ours.len().max(gccs.len()), 0);
            assert_eq!(ours, gccs, "{line}");
        }
    }

    /// The lines that a program of `object` prints, with the variants of `library`.
    fn run_with(&self, object: &str, library: &str, isa: Isa) -> String {
        let linker = Path::new(self.target.linker());
        let library = self.scratch.path(library);
        run(tool(&self.scratch, linker, &format!("-o program {object}")).arg(library));
        if !self.target.runs(isa) {
            println!("{isa}: linked, but this CPU cannot run it");
            return String::new();
        }
        run(&mut self.target.command(&self.scratch.path("program")))
    }

    fn gcc_calls_each_of_ours(&self) {
        let convention = match self.target {
            Target::X86_64 => "",
            Target::Aarch64 => "__attribute__((aarch64_vector_pcs))",
        };
        for &(isa, option) in self.target.isas() {
            let of_isa = |it: &&Prototype| Variant::parse(&it.symbol).unwrap().isa() == isa;
            let prototypes: Vec<&Prototype> = self.prototypes.iter().filter(of_isa).collect();
            self.scratch.write(
                "calls.c",
                &c::direct_calls(&self.cases, &prototypes, convention),
            );
            run(&mut tool(
                &self.scratch,
                &self.target.gcc(),
                &format!("{option} -c calls.c"),
            ));
            // With GCC's own variants, this checks the test.
            for library in ["gcc.o", "ours.a", "ours.so"] {
                let printed = self.run_with("calls.o", library, isa);
                self.all_right(
                    &printed,
                    prototypes.len(),
                    isa,
                    &format!("calls of {library}"),
                );
            }
        }
    }

    /// The loops know the functions from our `c_declaration`.
    fn gccs_loops_call_ours(&self, gcc: &Path, has_masks: bool) {
        self.scratch.write(
            "header.c",
            "void print_header(void); int main(void) { print_header(); }",
        );
        let header = self.run_with("header.c", "ours.so", self.target.isas()[0].0);
        self.scratch
            .write("loops.c", &c::loops(&self.cases, &header));
        let count = self
            .cases
            .iter()
            .flat_map(|case| case.loops)
            .filter(|&it| it)
            .count();
        for &(isa, option) in self.target.isas() {
            // In a vectorized remainder, GCC 12 gives a linear argument the wrong value.
            let options =
                format!("-O1 -fopenmp-simd --param=vect-epilogues-nomask=0 {option} -c loops.c");
            run(&mut tool(&self.scratch, gcc, &options));
            let called = self.symbols("loops.o", &["--undefined-only"]);
            let called: Vec<_> = called
                .iter()
                .map(|it| Variant::parse(it).unwrap())
                .collect();
            let masked = called.iter().filter(|it| it.is_masked()).count();
            println!(
                "{isa}: the loops call {} variants, {masked} masked",
                called.len()
            );
            assert!(called.iter().any(|it| it.isa() == isa) && has_masks == (masked > 0));
            for library in ["gcc.o", "ours.a", "ours.so"] {
                let printed = self.run_with("loops.o", library, isa);
                self.all_right(&printed, count, isa, &format!("loops over {library}"));
            }
        }
    }

    fn we_call_gccs(&self) {
        let isas: Vec<Isa> = self.target.isas().iter().map(|&(isa, _)| isa).collect();
        let program =
            package("imports", "").file("src/main.rs", &rust::imports(&self.cases, &isas));
        let object = format!("-Clink-arg={}", self.scratch.path("gcc.o").display());
        let ir = format!(
            "--emit=link,llvm-ir={}",
            self.scratch.path("imports.ll").display()
        );
        let built: PathBuf = self
            .target
            .build(&program, &["--", "-Cdebuginfo=0", &object, &ir]);
        let ir = fs::read_to_string(self.scratch.path("imports.ll")).unwrap();
        for &isa in &isas {
            assert!(
                ir.contains(&format!("@_ZGV{}M", isa.token())),
                "{isa} has no masked call"
            );
            if self.target.runs(isa) {
                let printed = run(self
                    .target
                    .command(&built.join("imports"))
                    .arg(isa.keyword()));
                self.all_right(&printed, CASES, isa, "imports");
            }
        }
    }

    fn all_right(&self, printed: &str, count: usize, isa: Isa, what: &str) {
        if !self.target.runs(isa) {
            return;
        }
        let is_about =
            |line: &str, case: &Case| line.split(' ').nth(1).unwrap().ends_with(&case.name);
        let wrong = printed.lines().filter(|line| !line.starts_with("right "));
        let wrong = wrong.map(|line| {
            let case = self.cases.iter().find(|case| is_about(line, case));
            format!(
                "{line}\n{}",
                c::definitions(std::slice::from_ref(case.unwrap()))
            )
        });
        let wrong: String = wrong.collect();
        assert!(wrong.is_empty(), "{isa}, {what}:\n{wrong}");
        assert_eq!(printed.lines().count(), count, "{isa}, {what}");
        println!("{isa}: {count} {what} are right");
    }
}

fn tool(scratch: &Scratch, program: &Path, options: &str) -> Command {
    let mut command = Command::new(program);
    command
        .args(options.split(' '))
        .current_dir(scratch.path(""));
    command
}

/// What carries a value: 0 for nothing, 1 for an integer register, and else a vector register's bytes,
/// where 8 stands for its low part.
type Register = usize;

fn register_in_gcc(dumped: &str) -> Register {
    let bytes = |element: &str| match element {
        _ if element.contains("char") => 1,
        _ if element.contains("short") => 2,
        _ if element.contains("long") || element == "double" => 8,
        _ => 4,
    };
    match c::vector(dumped) {
        _ if dumped == "void" => 0,
        _ if dumped == "float" || dumped == "double" => 8,
        Some((lanes, it)) if !it.ends_with(']') && lanes * bytes(it) >= 8 => lanes * bytes(it),
        _ => 1,
    }
}

fn register_in_llvm(text: &str) -> Register {
    let has = |word| text.split([' ', ',']).any(|it| it == word);
    match text.split_once(" x float>") {
        _ if has("ptr") => 1,
        Some((before, _)) => 4 * before.rsplit('<').next().unwrap().parse::<usize>().unwrap(),
        None if has("float") || has("double") => 8,
        None if has("void") => 0,
        None => 1,
    }
}
