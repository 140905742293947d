//! Where a call can stand, and what can be passed to it.

use kernel_names::vec_variant;

#[test]
fn a_literal_works_in_concat_and_in_patterns() {
    assert_eq!(
        concat!(vec_variant!(unmasked, 4, [v]), "_f(g)"),
        "_ZGV_LLVM_N4v_f(g)"
    );
    assert!(matches!("_ZGV_LLVM_M8vs", vec_variant!(masked, 8, [v, s])));
}

#[test]
#[allow(unsafe_code, reason = "symbols are the point of this test")]
fn a_literal_names_exported_and_imported_symbols() {
    macro_rules! export {
        ($function:ident, $lanes:expr) => {
            #[unsafe(export_name = vec_variant!(unmasked, $lanes, [u], isa = sse, name = stringify!($function)))]
            extern "C" fn $function(x: i32) -> i32 {
                x * 2
            }
        };
    }
    export!(twice, 4);
    unsafe extern "C" {
        #[link_name = "_ZGVbN4u_twice"]
        safe fn by_text(x: i32) -> i32;
        #[link_name = vec_variant!(unmasked, 4, [u], isa = sse, name = "twice")]
        safe fn by_macro(x: i32) -> i32;
    }
    assert_eq!((by_text(1), by_macro(2)), (2, 4));
}

#[test]
fn lanes_may_be_constants_and_const_generics() {
    const fn name<const LANES: usize>() -> &'static str {
        vec_variant!(masked, LANES, [v], name = "f", redirect = "g")
    }
    const fn ratio<A, B>() -> usize {
        size_of::<A>() / size_of::<B>()
    }
    const MOST: &str = name::<{ u32::MAX as usize }>();
    assert_eq!(MOST, "_ZGV_LLVM_M4294967295v_f(g)");
    assert_eq!(
        [name::<1>(), name::<10>()],
        ["_ZGV_LLVM_M1v_f(g)", "_ZGV_LLVM_M10v_f(g)"]
    );
    assert_eq!(
        vec_variant!(masked, ratio::<[u8; 32], f32>() << 1, [v]),
        "_ZGV_LLVM_M16v"
    );
    assert_eq!(
        vec_variant!(masked, if MOST.len() > 1 { 2 } else { 3 }, [v]),
        "_ZGV_LLVM_M2v"
    );
}

#[test]
fn every_argument_may_be_a_macro_fragment() {
    macro_rules! forward {
        ($mask:expr, $lanes:expr, $params:expr, $isa:expr, $name:expr) => {
            concat!(vec_variant!(
                $mask,
                $lanes,
                $params,
                isa = $isa,
                name = $name
            ))
        };
    }
    macro_rules! stepped {
        ($kind:ident, $step:expr, $align:literal, $function:path) => {
            vec_variant!(
                masked,
                2,
                [$kind($step, align = $align)],
                isa = sse,
                name = stringify!($function)
            )
        };
    }
    assert_eq!(
        forward!(masked, 4, [v, l(-8)], avx2, concat!("f", 1)),
        "_ZGVdM4vln8_f1"
    );
    assert_eq!(forward!(masked, scalable, [v], sve, "f"), "_ZGVsMxv_f");
    assert_eq!(stepped!(R, -4, 16, f), "_ZGVbM2Rn4a16_f");
}

#[test]
fn a_fragment_keeps_its_precedence_in_the_lanes() {
    macro_rules! doubled {
        ($lanes:expr, $lane:ty) => {
            vec_variant!(masked, $lanes * 2 / size_of::<$lane>(), [v])
        };
    }
    assert_eq!(doubled!(3 + 5, f32), "_ZGV_LLVM_M4v");
}
