//! Crates outside the workspace that depend on kernel-names, with features of their own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::process::run;

/// The root of the workspace.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The `path = ".."` of a dependency on the runtime crate.
pub fn runtime_path() -> String {
    format!("path = {:?}", workspace().join("runtime"))
}

/// A package in a temporary directory.
pub struct Consumer {
    root: TempDir,
}

impl Consumer {
    /// A package called `name`, whose manifest goes on with `rest` inside `[package]`.
    pub fn new(name: &str, rest: &str) -> Self {
        let root = TempDir::new().unwrap();
        fs::create_dir(root.path().join("src")).unwrap();
        // The same versions as the workspace, so nothing more is downloaded.
        let lock = "Cargo.lock";
        fs::copy(workspace().join(lock), root.path().join(lock)).unwrap();
        let manifest = format!("[workspace]\n[package]\nname = {name:?}\n{rest}");
        Self { root }.file("Cargo.toml", &manifest)
    }

    /// Writes a file of the package.
    pub fn file(self, path: &str, text: &str) -> Self {
        fs::write(self.path(path), text).unwrap();
        self
    }

    /// A path inside the package.
    pub fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    /// Where consumers are built. They share it, so that syn is compiled once.
    pub fn target_dir() -> PathBuf {
        workspace().join("target/consumers")
    }

    /// `cargo` with these arguments, in the package.
    pub fn cargo(&self, args: &[&str]) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args).current_dir(self.root.path());
        cargo.env("CARGO_TARGET_DIR", Self::target_dir());
        cargo
    }
}

/// Builds one of the runtime's examples with default features, and gives the program's path.
pub fn example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--package", "kernel-names", "--example", name]);
    run(cargo
        .current_dir(workspace())
        .env("CARGO_TARGET_DIR", Consumer::target_dir()));
    Consumer::target_dir().join("debug/examples").join(name)
}
