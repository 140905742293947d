//! Modules as real front ends write them run as they say, with `Jit` and with an engine of one's own.

use inkwell::context::Context;
use inkwell::targets::TargetData;
use kernel_names::llvm::{Error, ErrorKind, Jit, Mappings, Reason};
use kernel_names_tests::jit::{Compiled, host, parse_in};
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, loop_over};

/// Runs `check` on `@f`, through `Jit` and then through MCJIT. `prepare` may change the module first.
fn on_both_routes<F: Copy>(
    text: &str,
    prepare: impl Fn(&inkwell::module::Module<'_>),
    check: impl Fn(Result<F, Error>),
) {
    let context = Context::create();
    let [first, second] = [(); 2].map(|()| parse_in(&context, text));
    [&first, &second].into_iter().for_each(&prepare);
    let compiled = Jit::host().unwrap().compile(first);
    // SAFETY: each test gives the type of its `@f`.
    check(
        (compiled.as_ref())
            .map_err(Error::clone)
            .map(|it| *unsafe { it.function::<F>("f") }.unwrap()),
    );

    let mappings = Mappings::builtin();
    let bound =
        (mappings.optimize(&second, &host())).and_then(|_| Compiled::new(&mappings, &second));
    let address = |bound: &Compiled<'_>| bound.engine().get_function_address("f").unwrap();
    // SAFETY: as above.
    let function = |bound| unsafe { std::mem::transmute_copy::<usize, F>(&address(bound)) };
    check(bound.as_ref().map(function).map_err(Error::clone));
}

const OLD_LAYOUT: &str = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128";

#[test]
fn an_older_data_layout_is_refused_only_if_it_moves_something() {
    let with_field = |field| {
        format!(
            "define i64 @f(ptr %row) {{
               %at = getelementptr {{ i64, {field} }}, ptr %row, i64 0, i32 1
               %low = load i64, ptr %at
               ret i64 %low
             }}"
        )
    };
    type Read = extern "C" fn(&[i64; 4]) -> i64;
    let set = |module: &inkwell::module::Module<'_>| {
        module.set_data_layout(&TargetData::create(OLD_LAYOUT).get_data_layout());
    };
    for field in ["i128", "i256"] {
        on_both_routes::<Read>(&with_field(field), set, |f| {
            let error = f.unwrap_err();
            assert!(error.kind() == ErrorKind::Target && error.to_string().contains("`i128`"));
        });
    }
    on_both_routes::<Read>(&with_field("i64"), set, |f| {
        assert_eq!(f.unwrap()(&[1, 2, 3, 4]), 2)
    });
}

#[test]
fn a_constructor_in_a_section_is_refused() {
    for section in [".init_array", ".init_array.00100", ".ctors"] {
        let text = format!(
            "@start = constant ptr @f, section \"{section}\"\ndefine void @f() {{ ret void }}"
        );
        on_both_routes::<extern "C" fn()>(
            &text,
            |_| {},
            |f| {
                assert!(f.unwrap_err().to_string().contains("which no JIT runs"));
            },
        );
    }
}

#[test]
fn a_module_that_reads_errno_gets_the_c_librarys() {
    for (name, bad) in [("log", -1.0), ("sqrt", -1.0), ("exp", 1e9)] {
        let text = format!(
            "declare double @{name}(double)
             declare ptr @__errno_location()
             define i32 @f(double %x) {{
               %errno = call ptr @__errno_location()
               store i32 0, ptr %errno
               call double @{name}(double %x)
               %code = load i32, ptr %errno
               ret i32 %code
             }}"
        );
        on_both_routes::<extern "C" fn(f64) -> i32>(
            &text,
            |_| {},
            |f| {
                let f = f.unwrap();
                assert!(f(1.0) == 0 && f(bad) != 0, "{name}");
            },
        );
        let beside = text.replace("@log", "@log2") + &loop_over("log", "");
        let compiled = compile(&Jit::host().unwrap(), &beside).unwrap();
        assert_eq!(compiled.audit().reason("log"), Some(Reason::ReadsErrno));
    }
}

#[test]
fn invalid_assembly_is_an_error_even_after_inkwells_linker_has_run() {
    let inline = "define void @f() {\ncall void asm sideeffect \"frobnicate\", \"\"()\nret void\n}";
    let outside = "module asm \"frobnicate\"\ndefine void @f() { ret void }";
    for (text, is_linked) in [(inline, false), (inline, true), (outside, false)] {
        let link = |module: &inkwell::module::Module<'_>| {
            if is_linked {
                module
                    .link_in_module(module.get_context().create_module("other"))
                    .unwrap();
            }
        };
        on_both_routes::<extern "C" fn()>(text, link, |f| {
            let error = f.unwrap_err();
            assert!(error.kind() == ErrorKind::Llvm && error.to_string().contains("frobnicate"));
        });
    }
}

#[test]
fn an_intrinsic_of_another_cpu_is_an_error() {
    let cases = [
        ("llvm.aarch64.neon.frecpe.v8f64", "another architecture"),
        ("llvm.x86.avx512.rcp14.pd.512", "needs +avx512f"),
    ];
    for (name, words) in cases {
        let (types, values) = match name.contains("x86") {
            true => (", <8 x double>, i8", ", <8 x double> %x, i8 -1"),
            false => ("", ""),
        };
        let text = format!(
            "declare <8 x double> @{name}(<8 x double>{types})
             define void @f(ptr %p) \"target-features\"=\"+avx2,-avx512f\" {{
               %x = load <8 x double>, ptr %p
               %r = call <8 x double> @{name}(<8 x double> %x{values})
               store <8 x double> %r, ptr %p
               ret void
             }}"
        );
        on_both_routes::<extern "C" fn(*mut f64)>(
            &text,
            |_| {},
            |f| {
                let error = f.unwrap_err();
                let is_named = error.to_string().contains(words);
                assert!(error.kind() == ErrorKind::Target && is_named, "{error}");
            },
        );
    }
}

#[test]
fn a_function_for_an_unknown_cpu_still_runs() {
    for cpu in ["zen99", "i686"] {
        let text = format!(
            "define double @f(double %x) \"target-cpu\"=\"{cpu}\" {{
               %r = call double @llvm.exp.f64(double %x)
               ret double %r
             }}"
        );
        let wanted = kernel_names::math::fused::exp(2.0);
        on_both_routes::<extern "C" fn(f64) -> f64>(
            &text,
            |_| {},
            |f| assert_eq!(f.unwrap()(2.0), wanted),
        );
    }
}

/// The `bfloat` nearest to `x`, ties to even, found by comparing its two neighbours exactly.
fn nearest_bfloat(x: f64) -> u16 {
    let value = |bits: u16| match bits {
        0x7f80 => 2_f64.powi(128),
        _ => f32::from_bits(u32::from(bits) << 16).into(),
    };
    let below =
        Vec::from_iter(0..=0x7f80).partition_point(|&bits| value(bits) <= x.abs()) as u16 - 1;
    let middle = (value(below) + value(below + 1)) / 2.0;
    let is_up = below < 0x7f80 && (x.abs() > middle || (x.abs() == middle && below % 2 == 1));
    (below + u16::from(is_up)) | u16::from(x.is_sign_negative()) << 15
}

#[test]
fn bfloat_is_rounded_to_nearest_from_float_and_from_double() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Ties, and the values just beside them.
    let mut near_tie = || f64::from(f32::from_bits(rng.u32(0x0080..0x7f80) << 16 | 0x8000));
    let ties = Vec::from_iter((0..100).map(|_| near_tie()));
    let values = ties
        .iter()
        .flat_map(|&tie| [tie, -tie.next_up(), tie.next_down(), tie * 1.003]);
    let values = Vec::from_iter(values.chain([0.0, -0.0, 1e300, f64::INFINITY, 1e-300]));
    // Without AVX-512 the code generator has no instruction for it.
    for (source, narrowed) in [
        ("double", "fadd double %x, -0.0"),
        ("float", "fptrunc double %x to float"),
    ] {
        let text = format!(
            "define i16 @f(double %x) \"target-cpu\"=\"x86-64\" {{
               %source = {narrowed}
               %rounded = fptrunc {source} %source to bfloat
               %bits = bitcast bfloat %rounded to i16
               ret i16 %bits
             }}"
        );
        on_both_routes::<extern "C" fn(f64) -> u16>(
            &text,
            |_| {},
            |f| {
                let f = f.unwrap();
                for &x in &values {
                    let given = if source == "float" {
                        (x as f32).into()
                    } else {
                        x
                    };
                    assert_eq!(f(x), nearest_bfloat(given), "{x:e} from {source}");
                }
                assert!(f(f64::NAN) & 0x7fff > 0x7f80);
            },
        );
    }
}

#[test]
fn math_on_bfloat_is_computed_in_float() {
    let body = "%narrow = fptrunc double %x to bfloat
        %exp = call bfloat @llvm.exp.bf16(bfloat %narrow)
        %r = fpext bfloat %exp to double";
    let compiled = compile(&Jit::host().unwrap(), &kernel("double", "", body)).unwrap();
    assert_eq!(
        crate::support::outputs(&compiled, &[1.0; 99]),
        [2.71875; 99]
    );
}

#[test]
fn a_large_atomic_load_is_linked_with_libatomic() {
    let text = "define i64 @f(ptr %at) {
          %all = load atomic i256, ptr %at seq_cst, align 8
          %high = lshr i256 %all, 192
          %last = trunc i256 %high to i64
          ret i64 %last
        }";
    type Last = extern "C" fn(&[i64; 4]) -> i64;
    on_both_routes::<Last>(text, |_| {}, |f| assert_eq!(f.unwrap()(&[1, 2, 3, 4]), 4));
}
