//! Generated loops and inputs, on each ISA that this CPU has and with each library.

#![allow(unsafe_code, reason = "loads libraries and calls compiled code")]

mod counting;
mod functions;
mod generate;
mod random;
mod sweep;

use kernel_names::library::{Accuracy, Library};
use kernel_names_tests::tools::sleef;

fn libraries() -> [Library; 4] {
    [
        Library::libmvec(),
        Library::sleef(Accuracy::High),
        Library::sleef(Accuracy::Fast),
        // SAFETY: SLEEF's symbols follow the ABI.
        unsafe { Library::open(sleef()) },
    ]
    .map(Result::unwrap)
}
