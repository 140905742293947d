//! Checks `Jit`, which compiles a module in one call.
