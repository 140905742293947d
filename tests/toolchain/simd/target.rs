//! The machines that programs are built for, and the tools that `install-cross` adds.

use std::path::{Path, PathBuf};
use std::process::Command;

use kernel_names::vfabi::{CpuFeatures, Isa};
use kernel_names_tests::consumer::{Consumer, runtime_path, workspace};
use kernel_names_tests::process::run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    X86_64,
    Aarch64,
}

/// A program in `target/cross`.
pub(crate) fn cross(program: &str) -> PathBuf {
    workspace().join("target/cross/bin").join(program)
}

/// A package that depends on the feature `simd`. `rest` goes on with its manifest.
pub(crate) fn package(name: &str, rest: &str) -> Consumer {
    let path = runtime_path();
    let manifest = format!(
        "edition = '2024'
        [dependencies]
        kernel-names = {{ {path}, default-features = false, features = ['simd'] }}
        {rest}"
    );
    Consumer::new(name, &manifest)
}

/// Makes `cargo` use Rust 1.89 for `triple`, and gives the folder of what it builds.
pub(crate) fn use_cross_rust(cargo: &mut Command, triple: &str) -> PathBuf {
    let target_dir = workspace().join("target/consumers-cross");
    cargo
        .env("RUSTC", cross("rustc"))
        .env("CARGO_BUILD_TARGET", triple)
        .env("CARGO_TARGET_DIR", &target_dir)
        .env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER",
            Target::Aarch64.linker(),
        );
    target_dir.join(triple).join("debug")
}

impl Target {
    /// Runs `cargo rustc` with these arguments, and gives the folder of what it builds.
    pub(crate) fn build(self, package: &Consumer, arguments: &[&str]) -> PathBuf {
        let mut cargo = package.cargo(&[&["rustc"], arguments].concat());
        let built = match self {
            Self::X86_64 => Consumer::target_dir().join("debug"),
            Self::Aarch64 => use_cross_rust(&mut cargo, "aarch64-unknown-linux-gnu"),
        };
        run(&mut cargo);
        built
    }

    /// GCC 15. GCC 12's loops call no masked variant, and on AArch64 it has other rules for lanes.
    pub(crate) fn gcc(self) -> PathBuf {
        cross(match self {
            Self::X86_64 => "x86_64-conda-linux-gnu-gcc",
            Self::Aarch64 => "aarch64-conda-linux-gnu-gcc",
        })
    }

    /// Debian's GCC, which links with the C library that programs run with.
    pub(crate) fn linker(self) -> &'static str {
        match self {
            Self::X86_64 => "gcc",
            Self::Aarch64 => "aarch64-linux-gnu-gcc",
        }
    }

    /// Each ISA, with the option that makes GCC use it.
    pub(crate) fn isas(self) -> &'static [(Isa, &'static str)] {
        match self {
            Self::X86_64 => &[
                (Isa::Sse, "-msse4.2"),
                (Isa::Avx, "-mavx"),
                (Isa::Avx2, "-mavx2"),
                (Isa::Avx512, "-mavx512f"),
            ],
            Self::Aarch64 => &[(Isa::AdvSimd, "-march=armv8-a")],
        }
    }

    pub(crate) fn runs(self, isa: Isa) -> bool {
        self == Self::Aarch64 || CpuFeatures::host().runs(isa)
    }

    /// The command that runs a program.
    pub(crate) fn command(self, program: &Path) -> Command {
        match self {
            Self::X86_64 => Command::new(program),
            Self::Aarch64 => {
                let mut qemu = Command::new("qemu-aarch64");
                qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(program);
                qemu
            }
        }
    }
}
