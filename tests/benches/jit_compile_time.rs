//! The time that `optimize` takes beside plain O3, and how that of `apply` grows with a module.
//!
//! An argument runs only the rows whose labels hold it.

use std::time::Instant;

use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::FileType;
use kernel_names::llvm::Mappings;
use kernel_names_tests::jit::{host, optimize_unmapped, parse_in};
use kernel_names_tests::kernel::kernel;
use kernel_names_tests::timing::is_chosen;

const DECLARATIONS: &str = "declare double @sin(double)
    declare double @log(double)
    declare double @exp(double)
    declare double @tanh(double)
    declare double @pow(double, double)\n";

fn main() {
    let (mappings, machine) = (Mappings::builtin(), host());
    let calls = "%s = call double @sin(double %x)\n%r = call double @log(double %s)";
    let with_calls = kernel("double", "", calls);
    let arithmetic = kernel("double", "", "%r = fmul double %x, %y");
    let copies = |text: &str, count, stem| {
        String::from_iter((0..count).map(|at| text.replace("@kernel", &format!("@{stem}{at}"))))
    };
    let mixed = copies(&with_calls, 500, "f") + &copies(&arithmetic, 4_500, "g");
    let modules = [
        ("a loop of 1 call", in_a_row(1), 101),
        ("a loop of 2 calls", with_calls.clone(), 101),
        ("a loop of 24 calls", in_a_row(24), 41),
        ("30 nested ifs", nested(30), 5),
        ("300 nested ifs", nested(300), 1),
        ("500 loops of 2 calls", copies(&with_calls, 500, "f"), 1),
        ("5,000 loops, a tenth of them with calls", mixed, 1),
    ];
    for (name, text, rounds) in modules.into_iter().filter(|row| is_chosen(row.0)) {
        let emit = |module: &Module<'_>| {
            let object = machine.write_to_memory_buffer(module, FileType::Object);
            object.unwrap();
        };
        let ours = |module: &Module<'_>| {
            mappings.optimize(module, &machine).unwrap();
            mappings.resolve(module).unwrap();
        };
        let plain = |module: &Module<'_>| optimize_unmapped(module, &machine);
        let [ours, our_code] = median_ms(&text, rounds, [&mut { ours }, &mut { emit }]);
        let [plain, plain_code] = median_ms(&text, rounds, [&mut { plain }, &mut { emit }]);
        println!(
            "{name}: {ours:.1} ms beside O3's {plain:.1}: {:.2}x; with code generation {:.1} beside {:.1}: {:.2}x",
            ours / plain,
            ours + our_code,
            plain + plain_code,
            (ours + our_code) / (plain + plain_code),
        );
    }

    type Shape = (&'static str, fn(usize) -> String);
    let shapes: [Shape; 3] = [
        ("ten calls to a function", many_functions),
        ("pow(x, 2.5) in one loop", |calls| {
            in_one_loop(calls, |_| {
                "call double @pow(double %x, double 2.5)\n".into()
            })
        }),
        ("sin of one local variable", |calls| {
            in_one_loop(calls, |at| {
                format!("%v{at} = load double, ptr %local\ncall double @sin(double %v{at})\n")
            })
        }),
    ];
    for (name, shape) in shapes.into_iter().filter(|row| is_chosen(row.0)) {
        let mut apply = |module: &Module<'_>| mappings.apply(module, &machine).unwrap();
        let [[small], [large]] =
            [2_000, 20_000].map(|calls| median_ms(&shape(calls), 5, [&mut apply]));
        println!("apply, {name}: {small:.1} ms for 2,000 calls, and {large:.1} ms for 20,000");
    }
}

/// The median milliseconds of each of the `steps`, which run in turn on a fresh module.
fn median_ms<const N: usize>(
    text: &str,
    rounds: usize,
    mut steps: [&mut dyn FnMut(&Module<'_>); N],
) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        let context = Context::create();
        let module = parse_in(&context, &format!("{DECLARATIONS}{text}"));
        for (step, times) in steps.iter_mut().zip(&mut times) {
            let start = Instant::now();
            step(&module);
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

const FUNCTIONS: [&str; 4] = ["exp", "sin", "tanh", "log"];

/// A loop that adds up this many calls, of four functions in turn.
fn in_a_row(calls: usize) -> String {
    let call = |at: usize| {
        format!(
            "%a{at} = fadd double %x, {at}.5
             %c{at} = call double @{}(double %a{at})
             %s{} = fadd double %s{at}, %c{at}\n",
            FUNCTIONS[at % 4],
            at + 1
        )
    };
    let body = String::from_iter((0..calls).map(call));
    let body = format!("%s0 = fneg double %y\n{body}%r = fneg double %s{calls}");
    kernel("double", "", &body)
}

/// A loop with this many `if`s, each inside the last and each with a call.
fn nested(depth: usize) -> String {
    let level = |at: usize| {
        format!(
            "%t{at} = fcmp ogt double %v{at}, -{at}.5
             br i1 %t{at}, label %in{at}, label %else{at}
             in{at}:
             %v{} = call double @{}(double %v{at})\n",
            at + 1,
            FUNCTIONS[at % 4]
        )
    };
    let exit = |at| format!("else{at}:\nbr label %join\n");
    let way = |at| format!(", [ %v{at}, %else{at} ]");
    let levels = String::from_iter((0..depth).map(level));
    let exits = String::from_iter((0..depth).map(exit));
    let ways = String::from_iter((0..depth).map(way));
    let last = format!("[ %v{depth}, %in{} ]", depth - 1);
    let body = format!(
        "%v0 = fneg double %x\n{levels}br label %join\n{exits}join:\n%r = phi double {last}{ways}"
    );
    kernel("double", "", &body)
}

fn many_functions(calls: usize) -> String {
    let body = "call double @sin(double %x)\ncall double @log(double %x)\n".repeat(5);
    let function = |at| format!("define void @f{at}(double %x) {{\n{body}ret void\n}}\n");
    (0..calls / 10).map(function).collect()
}

fn in_one_loop(calls: usize, call: fn(usize) -> String) -> String {
    let body = String::from_iter((0..calls).map(call)) + "%r = fneg double %x";
    let entry = "entry:\n%local = alloca double\nstore double 0.5, ptr %local";
    kernel("double", "", &body).replace("entry:", entry)
}
