//! The compilers and libraries that `toolchain/run` installs.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::process::{run, try_run};

/// A file in `toolchain/fixtures`.
pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("toolchain/fixtures")
        .join(name)
}

/// Where the C compiler finds a shared library.
pub fn library(name: &str) -> PathBuf {
    run(Command::new("gcc").arg(format!("-print-file-name={name}")))
        .trim()
        .into()
}

/// SLEEF's library of Vector Function ABI symbols: the first on the library path, or the system's.
pub fn sleef() -> PathBuf {
    let path = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let mut files = std::env::split_paths(&path).map(|folder| folder.join("libsleefgnuabi.so"));
    files
        .find(|file| file.exists())
        .unwrap_or_else(|| library("libsleefgnuabi.so"))
}

/// The `_ZGV` symbols that `nm` lists in a file, with no versions.
pub fn vector_symbols(file: &Path, nm_options: &[&str]) -> Vec<String> {
    let listing = run(Command::new("nm")
        .args(nm_options)
        .arg("--without-symbol-versions")
        .arg(file));
    let symbols = listing
        .split_whitespace()
        .filter(|word| word.starts_with("_ZGV"));
    symbols.map(String::from).collect()
}

/// A temporary directory in which tools run.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Scratch {
    /// A path inside it.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        std::fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    /// A program and its arguments, separated by spaces, to run inside it.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(self.0.path());
        command
    }

    /// Builds a shared library from C with GCC, and gives its path. `options` come last.
    pub fn shared_library(&self, name: &str, source: &str, options: &str) -> PathBuf {
        self.write(&format!("{name}.c"), source);
        run(&mut self.command(&format!(
            "gcc -O2 -shared -fPIC -o {name}.so {name}.c {options}"
        )));
        self.path(&format!("{name}.so"))
    }

    /// Builds `fixtures/demangle.cpp`, and gives the program's path.
    pub fn llvm_demangler(&self) -> PathBuf {
        let flags = run(&mut self.command("llvm-config-22 --cxxflags --ldflags --libs"));
        let mut compile = self.command("g++ -O2 -o demangle");
        run(compile
            .arg(fixture("demangle.cpp"))
            .args(flags.split_whitespace()));
        self.path("demangle")
    }
}

/// The module after `opt-22` has verified it and run O3, or the verifier's complaint.
pub fn opt(module: &str) -> Result<String, String> {
    let scratch = Scratch::default();
    scratch.write("in.ll", module);
    try_run(&mut scratch.command("opt-22 -passes=default<O3> -S in.ll"))
}
