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

#[test]
fn the_longest_alternatives_and_lists_compile_and_run() {
    let in_closure = format!("[n].iter().all(|_| {})", list(1024));
    let longest = program("longest", &[alternatives(1024), list(1024), in_closure]);
    let printed = run(&mut longest.cargo(&["run", "--quiet"]));
    assert_eq!(printed, "1024 1024 1\n1024 1 1024\n1024 1 1\n");
}

#[test]
fn too_many_alternatives_or_members_get_a_clear_error() {
    let too_long = program(
        "too-long",
        &[alternatives(1025), alternatives(10_000), list(1025)],
    );
    let errors = try_run(&mut too_long.cargo(&["check", "--message-format=short"])).unwrap_err();
    let count = |message| errors.matches(message).count();
    assert_eq!(
        count("a condition has at most 1024 alternatives"),
        2,
        "{errors}"
    );
    assert_eq!(count("a list has at most 1024 members"), 1, "{errors}");
}
