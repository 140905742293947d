//! The declaration for a C header. `toolchain/simd` compiles such declarations.

use std::ffi::{c_int, c_void};

use kernel_names::declare_simd;

#[test]
fn clauses_and_types_are_cs() {
    struct Model;
    #[declare_simd(uniform(model, rows, n) linear(i: -2) linear(out: n) linear(raw) simdlen(4) inbranch)]
    fn all(
        model: *const Model,
        rows: *const *mut f32,
        n: c_int,
        i: isize,
        out: *mut u8,
        raw: *mut c_void,
    ) {
        let _ = (model, rows, n, i, out, raw);
    }
    assert_eq!(
        all::SIMD.c_declaration(),
        "#pragma omp declare simd uniform(model) uniform(rows) uniform(n) linear(i: -2) linear(out: n) \
         linear(raw) simdlen(4) inbranch\n\
         void all(const void *model, float *const *rows, int n, intptr_t i, uint8_t *out, void *raw);"
    );
}

#[test]
fn names_that_c_cannot_spell_are_changed() {
    #[declare_simd(uniform(int))]
    fn double(int: f64, int_: f64, _: f64, _: f64, r#type: f64) -> f64 {
        int + int_ + r#type
    }
    assert_eq!(
        double::SIMD.c_declaration(),
        "#pragma omp declare simd uniform(int__)\n\
         double double_(double int__, double int_, double unnamed, double unnamed_, double type) __asm__(\"double\");"
    );
}

#[test]
fn no_parameters_are_void() {
    #[declare_simd]
    fn seven() -> u64 {
        7
    }
    let expected = "#pragma omp declare simd\nuint64_t seven(void);";
    assert_eq!(seven::SIMD.c_declaration(), expected);
    assert_eq!(seven::lanes(), [7; 3]);
}
