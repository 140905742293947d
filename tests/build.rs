//! Copies the pages that have inkwell examples, for `src/docs.rs`. With no LLVM, those examples are
//! marked as text, so that the others on the page still run.

use std::{env, fs, path::Path};

/// What bindgen would write for part of HIP's `hipError_t`, for the examples of a -sys crate.
const BINDINGS: &str = "
    pub const hipError_t_hipSuccess: hipError_t = 0;
    pub const hipError_t_hipErrorOutOfMemory: hipError_t = 2;
    pub type hipError_t = ::std::os::raw::c_uint;
";

fn main() {
    let out_dir = env::var_os("OUT_DIR").unwrap();
    fs::write(Path::new(&out_dir).join("bindings.rs"), BINDINGS).unwrap();

    let has_llvm = env::var_os("CARGO_FEATURE_JIT").is_some();
    let needs_llvm = |code: &str| {
        ["Mappings", "Jit", "inkwell"]
            .iter()
            .any(|word| code.contains(word))
    };
    for page in ["../README.md", "../docs/jit.md", "../docs/llvm.md"].map(Path::new) {
        println!("cargo::rerun-if-changed={}", page.display());
        let text = fs::read_to_string(page).unwrap();
        let mark = |part: &str| match part.strip_prefix("rust") {
            Some(code) if !has_llvm && needs_llvm(code) => {
                format!("text{}", code.trim_start_matches(",no_run"))
            }
            _ => part.to_owned(),
        };
        let parts: Vec<_> = text.split("```").map(mark).collect();
        let copy = Path::new(&out_dir).join(page.file_name().unwrap());
        fs::write(copy, parts.join("```")).unwrap();
    }
}
