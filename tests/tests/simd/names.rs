//! Holds the macro's table of ISAs to the runtime's, and checks what `SIMD` says.

use kernel_names::declare_simd;
use kernel_names::simd::{Declared, Role};
use kernel_names::vfabi::{Compiler, CpuFeatures, DeclareSimd, Isa, Type};

const ISAS: [Isa; 4] = [Isa::Avx512, Isa::Avx2, Isa::Avx, Isa::Sse];

/// A function for each result and parameter.
macro_rules! functions {
    ($($result:ty),*; $params:tt) => { [$(functions!($result => $params)),*] };
    ($result:ty => [$($param:ty),*]) => {[$({
        #[declare_simd(uniform(_scale), linear(_at: -2))]
        fn f(_scale: f32, _x: $param, _at: *const i16) -> $result {
            Default::default()
        }
        f::SIMD
    }),*]};
}

fn names(function: &Declared) -> Vec<String> {
    let variants = function.variants();
    variants.map(|(variant, _)| variant.to_string()).collect()
}

#[test]
fn names_are_the_runtimes_for_gcc() {
    let functions = functions!((), u8, i16, f32, i64, f64; [i8, u32, f64]);
    for function in functions.as_flattened() {
        let pragma = DeclareSimd::new("f", &function.signature(), function.params());
        let expected = ISAS.map(|isa| pragma.names(isa, Compiler::Gcc).unwrap());
        let expected = expected.into_iter().flatten().map(|name| name.to_string());
        assert_eq!(names(function), expected.collect::<Vec<_>>());
    }
}

#[test]
fn the_name_is_the_exported_one_or_else_rusts() {
    #[declare_simd(notinbranch, simdlen(4))]
    fn r#loop(x: f32) -> f32 {
        x
    }
    #[declare_simd(inbranch, simdlen(2))]
    #[unsafe(export_name = concat!("names", "_scalar"))]
    extern "C" fn scalar(x: f64) -> f64 {
        x
    }
    #[declare_simd(notinbranch, unsafe(export_name = "names_array"))]
    fn array<const N: usize>(x: [i32; N]) -> [i32; N] {
        x
    }
    let lasts =
        [r#loop::SIMD, scalar::SIMD, array::SIMD].map(|it| (it.name(), names(&it).remove(3)));
    let expected = [
        ("loop", "_ZGVbN4v_loop"),
        ("names_scalar", "_ZGVbM2v_names_scalar"),
        ("names_array", "_ZGVbN4v_names_array"),
    ];
    assert_eq!(lasts, expected.map(|(name, last)| (name, last.to_owned())));
}

#[test]
fn an_import_takes_its_blocks_clauses_and_its_own() {
    #[declare_simd(uniform(n))]
    #[unsafe(no_mangle)]
    extern "C" fn names_scale(x: f64, n: i32) -> f64 {
        x * f64::from(n)
    }
    #[declare_simd(linear(i))]
    #[unsafe(no_mangle)]
    extern "C" fn names_index(i: i64) -> i64 {
        10 * i
    }
    #[declare_simd(uniform(n), notinbranch, isa(sse, avx))]
    unsafe extern "C" {
        #[link_name = "names_scale"]
        safe fn scale(x: f64, n: i32) -> f64;
        #[declare_simd(linear(i), inbranch, isa(sse))]
        #[link_name = "names_index"]
        safe fn index(i: i64) -> i64;
        #[cfg(any())]
        fn absent(x: f32);
    }
    let expected = ["_ZGVcN4vu_names_scale", "_ZGVbN2vu_names_scale"];
    assert_eq!(names(&scale::SIMD), expected);
    assert_eq!(names(&index::SIMD), ["_ZGVbM2l_names_index"]);
    assert_eq!(scale::lanes([1.0, 2.0, 3.0], 2), [2.0, 4.0, 6.0]);
    assert_eq!(index::lanes(5), [50, 60, 70]);
}

#[test]
fn an_entry_has_the_real_types_of_a_split_and_masked_variant() {
    #[declare_simd(inbranch, uniform(n))]
    fn narrow(x: f64, n: i32) -> f32 {
        x as f32 * n as f32
    }
    let entry = narrow::SIMD.best_variant(128).unwrap();
    let params = entry.params().iter();
    let params: Vec<_> = params.map(|(role, it)| (*role, it.to_string())).collect();
    let expected = [
        (Role::Param(0), "<2 x double>"),
        (Role::Param(0), "<2 x double>"),
        (Role::Param(1), "i32"),
        (Role::Mask, "<4 x float>"),
    ];
    assert_eq!(params, expected.map(|(role, it)| (role, it.to_owned())));
    assert_eq!((entry.name(), entry.lanes()), ("_ZGVbM4vu_narrow", 4));
    assert_eq!(entry.result().to_string(), "<4 x float>");

    let best = ISAS.into_iter().find(|&isa| CpuFeatures::host().runs(isa));
    assert_eq!(Some(narrow::SIMD.best_variant(512).unwrap().isa()), best);
    let error = narrow::SIMD.best_variant(64).unwrap_err().to_string();
    assert!(error.contains("64 bits: use its block entry"), "{error}");
}

#[test]
fn a_block_entry_is_map_in_cs_convention() {
    #[declare_simd(uniform(scale), linear(i))]
    fn ramp(x: f32, scale: f32, i: i32) -> f32 {
        x * scale + i as f32
    }
    let block = ramp::SIMD.block();
    let signature = block.signature();
    assert_eq!(
        signature.to_string(),
        "void (ptr, ptr, float, i32, ptr, i64)"
    );
    assert_eq!(ramp::SIMD.signature().result(), Type::F32);

    type Entry = unsafe extern "C" fn(*const (), *const f32, f32, i32, *mut f32, usize);
    let mut x = [1.0; 19];
    let at = x.as_mut_ptr();
    // SAFETY: that is its type, and the output may be an input.
    unsafe {
        let entry = std::mem::transmute::<*const (), Entry>(block.address());
        entry(block.context(), at, 0.5, 3, at, 19);
    }
    assert_eq!(x, std::array::from_fn(|i| 3.5 + i as f32));
}
