//! Times `map` and the reductions at each length.

fn main() {}
