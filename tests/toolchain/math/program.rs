//! Builds `fixtures/math/program.rs` as a user of `math` would.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use kernel_names_tests::consumer::{Consumer, runtime_path, workspace};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::fixture;

pub(crate) static X86_64: LazyLock<PathBuf> = LazyLock::new(|| {
    run(&mut package().cargo(&["build"]));
    Consumer::target_dir().join("debug/math-loops")
});

/// Built by the Rust that `install-cross` adds, so it also checks a second compiler.
pub(crate) static AARCH64: LazyLock<PathBuf> = LazyLock::new(|| {
    let triple = "aarch64-unknown-linux-gnu";
    let target_dir = workspace().join("target/consumers-cross");
    run(package()
        .cargo(&["build", "--target", triple])
        .env("RUSTC", workspace().join("target/cross/bin/rustc"))
        .env("CARGO_TARGET_DIR", &target_dir)
        .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
            "aarch64-linux-gnu-gcc",
        ));
    target_dir.join(triple).join("debug/math-loops")
});

/// The package keeps overflow checks on, as some users do, since one would stop the vectorizer.
fn package() -> Consumer {
    let manifest = format!(
        "edition = '2024'
        [dependencies]
        kernel-names = {{ {}, default-features = false, features = ['simd'] }}
        fastrand = '2'
        libloading = '0.8'
        [profile.dev.package.math-loops]
        opt-level = 3
        incremental = false",
        runtime_path()
    );
    let read = |name: &str| fs::read_to_string(fixture(name)).unwrap();
    Consumer::new("math-loops", &manifest)
        .file("src/main.rs", &read("math/program.rs"))
        .file("src/errors.rs", &read("math/errors.rs"))
        .file(
            "src/checksum.rs",
            include_str!("../../tests/math/checksum.rs"),
        )
        .file("src/list.rs", include_str!("../../tests/math/list.rs"))
}
