//! Generated loops and inputs, on each ISA that this CPU has and with each library.

#![allow(unsafe_code, reason = "loads libraries and calls compiled code")]

mod aarch64;
mod any_target;
mod counting;
mod functions;
mod generate;
mod random;
mod routes;

use kernel_names::library::{Accuracy, Library};
use kernel_names_tests::tools::sleef;

/// It prints which files of SLEEF they are.
fn libraries() -> [Library; 4] {
    let libraries = [
        Library::libmvec(),
        Library::sleef(Accuracy::High),
        Library::sleef(Accuracy::Fast),
        // SAFETY: SLEEF's symbols follow the ABI.
        unsafe { Library::open(sleef()) },
    ];
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let files = maps.lines().filter_map(|line| line.rsplit('/').next());
    let files: std::collections::BTreeSet<_> =
        files.filter(|file| file.contains("sleef")).collect();
    println!("{files:?}");
    libraries.map(Result::unwrap)
}
