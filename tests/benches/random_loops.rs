//! Times generated loops with and without mappings.

fn main() {}
