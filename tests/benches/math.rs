//! Times the built-in math beside std, libmvec and GCC.

fn main() {}
