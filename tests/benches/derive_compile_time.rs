//! What the macros add to a build. An argument picks `check`, `growth`, `sparse`, `defines`,
//! `cold`, or, with the feature `toolchain`, `vulkan`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::enums::Spec;
use kernel_names_tests::process::run;
use tempfile::TempDir;

const ROUNDS: usize = 5;
/// The derives that together do what `LayoutName` does, except for C strings.
const STRUM_DERIVES: [&str; 6] = [
    "Display",
    "EnumString",
    "IntoStaticStr",
    "VariantNames",
    "VariantArray",
    "FromRepr",
];

fn main() {
    let only = std::env::args().skip(1).find(|arg| arg != "--bench");
    let parts: &[(&str, fn())] = &[
        ("check", check),
        ("growth", growth),
        ("sparse", sparse),
        ("defines", defines),
        ("cold", cold),
        #[cfg(feature = "toolchain")]
        ("vulkan", vulkan),
    ];
    for (name, part) in parts {
        if only.as_ref().is_none_or(|only| only == name) {
            part();
        }
    }
}

fn check() {
    println!(
        "\n`cargo check` of 2,000 variants in CPU seconds, best of {ROUNDS}, dependencies built.\n"
    );
    println!(
        "| Discriminants | No derive | LayoutName | strum match | strum phf | Of strum's best |"
    );
    println!("|---|---|---|---|---|---|");
    let consecutive = Spec::generated(2000);
    let sparse = consecutive.clone().with_values(sparse_value);
    for (label, spec) in [("consecutive", consecutive), ("sparse", sparse)] {
        let [bare, ours, by_match, by_phf] = best_of(
            [
                (String::new(), spec.without_derive("Big")),
                (on_kernel_names(), spec.with_layout_name("Big")),
                (
                    on_strum("'derive'"),
                    spec.with_strum("Big", &STRUM_DERIVES, &[]),
                ),
                (
                    on_strum("'derive', 'phf'"),
                    spec.with_strum("Big", &STRUM_DERIVES, &["use_phf"]),
                ),
            ],
            |package| rebuild(package, "check"),
        );
        let share = ours / by_match.min(by_phf);
        println!("| {label} | {bare:.2} | {ours:.2} | {by_match:.2} | {by_phf:.2} | {share:.2}x |");
    }
}

fn sparse_value(index: i32) -> i32 {
    7 * index + index % 3
}

/// The CPU seconds of a cargo command, with the dependencies built.
fn rebuild(package: &Consumer, command: &str) -> f64 {
    run(&mut package.cargo(&["fetch"]));
    // Dependencies stay built, but the package must not be found in the cache.
    run(&mut package.cargo(&["clean", "--package", "timed"]));
    cpu_seconds(&mut package.cargo(&[command, "--offline"]))
}

fn sparse() {
    println!("\n10,000 variants and a call of `from_raw` in CPU seconds, best of {ROUNDS}.\n");
    println!("| Command | Consecutive | Sparse | Of its time |\n|---|---|---|---|");
    let consecutive = Spec::generated(10_000);
    let specs = [consecutive.clone(), consecutive.with_values(sparse_value)];
    let user =
        "pub fn name(raw: i32) -> &'static str { Big::from_raw(raw).unwrap().layout_name() }";
    let rivals = specs.map(|spec| (on_kernel_names(), spec.with_layout_name("Big") + user));
    for command in ["check", "build"] {
        let [consecutive, sparse] = best_of(rivals.clone(), |package| rebuild(package, command));
        println!(
            "| {command} | {consecutive:.2} | {sparse:.2} | {:.2}x |",
            sparse / consecutive
        );
    }
}

fn defines() {
    println!("\n`cargo check` of one family of `#define`s in CPU seconds, best of {ROUNDS}.\n");
    println!("| Constants | Plain | Named | Microseconds added by each |\n|---|---|---|---|");
    let dependency = on_kernel_names().replace(" }", ", features = ['bindings'] }");
    for count in [2500, 5000, 10_000, 20_000] {
        let constant = |at| format!("pub const CODE_{at}: u32 = {};", sparse_value(at));
        let constants: String = (0..count).map(constant).collect();
        let attribute = r#"#[kernel_names::layout_names(defines(Code: i32 = "CODE_*"))]"#;
        let rivals = ["", attribute].map(|it| {
            (
                dependency.clone(),
                format!("{it} pub mod sys {{ {constants} }}"),
            )
        });
        let [plain, named] = best_of(rivals, |package| rebuild(package, "check"));
        let each = (named - plain) * 1e6 / f64::from(count);
        println!("| {count} | {plain:.2} | {named:.2} | {each:.0} |");
    }
}

#[cfg(feature = "toolchain")]
fn vulkan() {
    use kernel_names_tests::headers::{Style, VULKAN};

    println!("\n`cargo check` of Vulkan's bindings in CPU seconds, best of {ROUNDS}.\n");
    println!("| Style | Layout tests | Plain | Named | Added |\n|---|---|---|---|---|");
    let dependency = on_kernel_names().replace(" }", ", features = ['bindings'] }");
    for style in [Style::Constants, Style::Newtypes, Style::RustEnums] {
        for layout_tests in [true, false] {
            let bindings = VULKAN.bindings(style, layout_tests);
            let modules = [
                format!("pub mod sys {{ {bindings} }}"),
                format!("#[kernel_names::layout_names(constants)] pub mod sys {{ {bindings} }}"),
            ];
            let rivals = modules.map(|module| {
                (
                    dependency.clone(),
                    format!("#![allow(nonstandard_style)] {module}"),
                )
            });
            let [plain, named] = best_of(rivals, |package| rebuild(package, "check"));
            let added = 100.0 * (named / plain - 1.0);
            println!("| {style:?} | {layout_tests} | {plain:.2} | {named:.2} | {added:.0}% |");
        }
    }
}

fn growth() {
    println!("\nSeconds as the enum grows, from rustc's `-Ztime-passes`.\n");
    println!(
        "| Variants | Expansion | Microseconds a variant | Whole check | Without the derive |"
    );
    println!("|---|---|---|---|---|");
    let target = TempDir::new().unwrap();
    for count in [2000, 5000, 10_000, 20_000] {
        let spec = Spec::generated(count);
        let [expansion, total] = passes(&spec.with_layout_name("Big"), target.path());
        let [_, bare] = passes(&spec.without_derive("Big"), target.path());
        let each = expansion * 1e6 / count as f64;
        println!("| {count} | {expansion:.2} | {each:.0} | {total:.2} | {bare:.2} |");
    }
}

/// The seconds that rustc spends expanding macros, and in all.
fn passes(source: &str, target: &Path) -> [f64; 2] {
    let package = package(&on_kernel_names(), source);
    let mut cargo = package.cargo(&["rustc", "--profile=check", "--", "-Ztime-passes"]);
    cargo
        .env("RUSTC_BOOTSTRAP", "timed")
        .env("CARGO_TARGET_DIR", target);
    let output = cargo.output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    ["\tmacro_expand_crate", "\ttotal"].map(|pass| {
        let line = report.lines().find(|line| line.ends_with(pass)).unwrap();
        line.split([':', ';'])
            .nth(1)
            .unwrap()
            .trim()
            .parse()
            .unwrap()
    })
}

fn cold() {
    println!("\nCold `cargo build` of a crate with one small enum in seconds, best of {ROUNDS}.\n");
    println!("With one job they are CPU seconds.\n");
    println!(
        "| Jobs | Incremental | strum | No features | Of strum's | Default features | Of strum's |"
    );
    println!("|---|---|---|---|---|---|---|");
    let spec = Spec::generated(4);
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // Cargo builds a path dependency incrementally, which costs time, but never one from git or a
    // registry. So "1" is what a `path` user pays, and "0" what the others do.
    for (jobs, incremental) in [(1, "0"), (cores, "0"), (1, "1"), (cores, "1")] {
        let time = if jobs == 1 { cpu_seconds } else { seconds };
        let jobs = jobs.to_string();
        let [light, default, strum] = best_of(
            [
                (on_kernel_names(), spec.with_layout_name("Small")),
                (
                    format!("kernel-names = {{ {} }}", runtime_path()),
                    spec.with_layout_name("Small"),
                ),
                (
                    on_strum("'derive'"),
                    spec.with_strum("Small", &STRUM_DERIVES, &[]),
                ),
            ],
            |package| {
                run(&mut package.cargo(&["fetch"]));
                let mut build = package.cargo(&["build", "--offline", "--jobs", &jobs]);
                build.env("CARGO_INCREMENTAL", incremental);
                time(build.env("CARGO_TARGET_DIR", package.path("target")))
            },
        );
        println!(
            "| {jobs} | {incremental} | {strum:.2} | {light:.2} | {:.2}x | {default:.2} | {:.2}x |",
            light / strum,
            default / strum
        );
    }
}

/// The least time for each dependency and source, taking turns.
fn best_of<const N: usize>(
    rivals: [(String, String); N],
    time: impl Fn(&Consumer) -> f64,
) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for ((dependency, source), best) in rivals.iter().zip(&mut best) {
            *best = best.min(time(&package(dependency, source)));
        }
    }
    best
}

fn package(dependency: &str, source: &str) -> Consumer {
    let manifest = format!("edition = '2024'\n[dependencies]\n{dependency}");
    Consumer::new("timed", &manifest).file("src/lib.rs", source)
}

fn on_kernel_names() -> String {
    format!(
        "kernel-names = {{ {}, default-features = false }}",
        runtime_path()
    )
}

fn on_strum(features: &str) -> String {
    format!("strum = {{ version = '0.28', features = [{features}] }}")
}

fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    run(command);
    start.elapsed().as_secs_f64()
}

/// The user and system time of the command and its children, which other programs disturb less.
fn cpu_seconds(command: &mut Command) -> f64 {
    let of_children = || {
        let stat = std::fs::read_to_string("/proc/self/stat").unwrap();
        let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
        let hundredths = fields
            .skip(13)
            .take(2)
            .map(|field| field.parse::<f64>().unwrap());
        hundredths.sum::<f64>() / 100.0
    };
    let before = of_children();
    run(command);
    of_children() - before
}
