//! Reading names beside LLVM's demangler, and writing them beside `format!`.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use kernel_names::vfabi::ParamCardinality::{Linear, Scalar, Vector};
use kernel_names::vfabi::{ParamCardinality, Signature, Step, Type, Variant, mangled_name_prefix};
use kernel_names_tests::timing::race;
use kernel_names_tests::tools::{Scratch, library, sleef, vector_symbols};

/// Enough passes that asking the other process takes no measurable share of the time.
const PASSES: usize = 40;

fn main() {
    let libraries = [library("libmvec.so.1"), sleef()];
    let symbols = libraries
        .iter()
        .flat_map(|path| vector_symbols(path, &["--dynamic"]));
    let mut symbols: Vec<String> = symbols.collect();
    reading("in nm's order", &symbols);
    fastrand::Rng::with_seed(1).shuffle(&mut symbols);
    reading("shuffled", &symbols);
    writing();
}

fn reading(order: &str, symbols: &[String]) {
    let scratch = Scratch::default();
    let mut command = Command::new(scratch.llvm_demangler());
    let mut llvm = command
        .arg("repeat")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut questions = llvm.stdin.take().unwrap();
    let mut answers = BufReader::new(llvm.stdout.take().unwrap()).lines();
    for symbol in symbols {
        let params = vec![Type::F64; Variant::parse(symbol).unwrap().params().len()];
        writeln!(
            questions,
            "{symbol}\t{}",
            Signature::new(Type::F64, &params)
        )
        .unwrap();
    }

    let times = race([
        &mut || (0..PASSES).for_each(|_| read_all(symbols)),
        &mut || {
            write!(questions, "\n{PASSES}\n").unwrap();
            answers.next().unwrap().unwrap();
        },
    ]);
    drop(questions);
    llvm.wait().unwrap();
    let [ours, theirs] = times.map(|time| time / (PASSES * symbols.len()) as f64);
    println!(
        "read {} symbols, {order}: {ours:.1} ns, LLVM {theirs:.1} ns: {:.1}x",
        symbols.len(),
        theirs / ours
    );
}

fn read_all(symbols: &[String]) {
    for symbol in symbols {
        let variant = black_box(Variant::parse(black_box(symbol)).unwrap());
        for param in variant.params() {
            let step = param.step().map_or(0, |step| match step {
                Step::Constant(step) => step,
                Step::Arg(position) => position as i64,
            });
            black_box(param.kind() as i64 + step);
        }
    }
}

fn writing() {
    let shapes: [&[ParamCardinality]; 4] = [
        &[Vector],
        &[Vector, Vector],
        &[Vector, Scalar],
        &[Vector, Linear, Linear],
    ];
    let mut rng = fastrand::Rng::with_seed(2);
    let request = |_| {
        let params = shapes[rng.usize(..shapes.len())];
        let letters: String = params.iter().map(|param| param.as_str()).collect();
        (rng.bool(), 2_usize << rng.u8(..4), params, letters)
    };
    let requests: Vec<_> = (0..1000).map(request).collect();
    let times = race([
        &mut || {
            let mut buffer = [0; 32];
            for &(masked, lanes, params, _) in black_box(&requests) {
                black_box(
                    mangled_name_prefix(masked, lanes, params)
                        .unwrap()
                        .write_to(&mut buffer)
                        .unwrap(),
                );
            }
        },
        // `format!` is given the letters already joined.
        &mut || {
            for (masked, lanes, _, letters) in black_box(&requests) {
                black_box(format!(
                    "_ZGV_LLVM_{}{lanes}{letters}",
                    if *masked { 'M' } else { 'N' }
                ));
            }
        },
    ]);
    let [ours, theirs] = times.map(|time| time / requests.len() as f64);
    println!(
        "write a prefix: {ours:.1} ns, format! {theirs:.1} ns: {:.1}x",
        theirs / ours
    );
}
