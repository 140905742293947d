//! Times what the repairs of library faults cost.

fn main() {}
