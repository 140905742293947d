//! Conditions as long as a code generator writes them.

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::process::{run, try_run};

fn program(name: &str, conditions: &[String]) -> Consumer {
    let checks = conditions
        .iter()
        .map(|condition| format!("report(|x, n| kernel_names::require!(\"op\", {condition}));\n"));
    let main = format!(
        "use kernel_names::requirements::{{Operand, Unmet, View}};
        fn report(check: fn(Operand<View<()>>, usize) -> Result<(), Unmet>) {{
            let check = |n| check(Operand::input(0, &View::new(&[n], &[1], ())), n);
            let unmet = check(5000).unwrap_err().clone();
            let last = unmet.alternatives().last().unwrap().expected().unwrap();
            let allowed = (0..2000).filter(|&n| check(n).is_ok()).count();
            println!(\"{{allowed}} {{}} {{}}\", unmet.alternatives().count(), last.split(',').count());
        }}
        fn main() {{ {} }}",
        checks.collect::<String>()
    );
    let manifest = format!(
        "edition = '2024'\n[dependencies]\nkernel-names = {{ {} }}",
        runtime_path()
    );
    Consumer::new(name, &manifest).file("src/main.rs", &main)
}

fn alternatives(count: usize) -> String {
    let side = |n| match n % 8 {
        0 => format!("x.dim(-1) == {n}"),
        1 => format!("x.shape()[0] == {n}"),
        2 => format!("(n >= {n} && n <= {n})"),
        _ => format!("n == {n}"),
    };
    Vec::from_iter((0..count).map(side)).join(" || ")
}

fn list(count: usize) -> String {
    format!("x.dim(0) in {:?}", Vec::from_iter(0..count))
}

/// Properties cost the most memory.
fn costliest(count: usize) -> String {
    let side = |n| format!("(x.is_empty() && x.dim(0) + n == {n})");
    Vec::from_iter((0..count).map(side)).join(" || ")
}

#[test]
fn the_longest_conditions_compile_and_run() {
    let in_closure = format!("[n].iter().all(|_| {})", list(1024));
    let longest = program("longest", &[alternatives(128), list(1275), in_closure]);
    let printed = run(&mut longest.cargo(&["run", "--quiet"]));
    assert_eq!(printed, "128 128 1\n1275 1 1275\n1024 1 1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_costliest_condition_compiles_within_a_gigabyte() {
    let costliest = program("costliest", &[costliest(128)]);
    // This limit is on writable memory, and so leaves out rustc's own code.
    let script = format!("ulimit -d {}; exec \"$0\" build --quiet", 1 << 20);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO")]);
    shell.env("CARGO_TARGET_DIR", Consumer::target_dir());
    run(shell.current_dir(costliest.path("")));
}

#[test]
fn a_longer_condition_gets_a_clear_error() {
    let too_large = [
        list(1276),
        costliest(128).replacen("0) + n", "0).pow(2)", 1),
    ];
    let too_many = [alternatives(129), alternatives(10_000)];
    let too_long = program("too-long", &[too_many, too_large].concat());
    let errors = try_run(&mut too_long.cargo(&["check", "--message-format=short"])).unwrap_err();
    for limit in [
        "128 alternatives",
        "1280 values and operators, and 256 method calls",
    ] {
        let message = format!("a condition has at most {limit}");
        assert_eq!(errors.matches(&message).count(), 2, "{errors}");
    }
}
