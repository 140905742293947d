//! Math on `half`, and a name that only some C libraries have.

use kernel_names::llvm::{Audit, Catalog, Mappings, Target, VectorFunction};
use kernel_names::vfabi::{Signature, Type, Variant};
use kernel_names_tests::jit::{Compiled, machine, parse, vectorized};
use kernel_names_tests::kernel::{if_positive, kernel};
use kernel_names_tests::tools::opt;

/// The `float` with the value of the `half` that has these bits.
fn half(bits: u16) -> f32 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f32::from(bits & 1023));
    let magnitude = match exponent {
        0 => fraction * 2_f32.powi(-24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * 2_f32.powi(exponent - 25),
    };
    if bits >> 15 == 0 {
        magnitude
    } else {
        -magnitude
    }
}

/// Runs `body`, which gives the `half` `%h` from `%a` and `%b`, on every `half`. Each result must be
/// that of the unmapped loop, or the next `half`.
fn check_on_every_half(mappings: &Mappings, body: &str, is_conditional: bool) -> Audit {
    let body = format!(
        "%a = fptrunc float %x to half\n%b = fptrunc float %y to half\n{body}\n%r = fpext half %h to float"
    );
    let text = kernel(
        "float",
        "",
        &if is_conditional {
            if_positive(&body)
        } else {
            body
        },
    );
    let machine = machine("haswell", "+avx2,+fma,+f16c");
    let (mapped, unmapped) = (vectorized(mappings, &machine, &text), parse(&text));
    Mappings::new().apply(&unmapped, &machine).unwrap();
    let audit = mappings.audit(&mapped);
    let x: Vec<_> = (0..=u16::MAX).map(half).collect();
    let y: Vec<_> = (0..=u16::MAX)
        .map(|bits| half(bits.wrapping_mul(40503)))
        .collect();
    let [got, wanted] =
        [mapped, unmapped].map(|it| Compiled::new(mappings, &it).unwrap().run_on(&x, &y));
    for ((got, wanted), x) in got.into_iter().zip(wanted).zip(x) {
        let is_near =
            wanted.is_finite() && (got - wanted).abs() <= (wanted.abs() / 1024.0).max(6e-8);
        let is_same = got == wanted || (got.is_nan() && wanted.is_nan());
        assert!(
            is_near || is_same,
            "{x} gives {got}, not {wanted}, in\n{text}"
        );
    }
    audit
}

#[test]
fn math_on_half_calls_the_variants_for_float() {
    let both = [Mappings::builtin(), Mappings::libmvec().unwrap()];
    let calls = [
        ("exp", "half %a"),
        ("log", "half %a"),
        ("sin", "half %a"),
        ("pow", "half %a, half %b"),
    ];
    for (index, (base, args)) in calls.into_iter().chain(calls).enumerate() {
        let mappings = &both[index % 3 / 2];
        let body = format!("%h = call half @llvm.{base}.f16({args})");
        let audit = check_on_every_half(mappings, &body, index >= calls.len());
        assert!(audit.is_vectorized(&format!("{base}f")), "{audit}");
    }
}

#[test]
fn math_on_whole_vectors_of_half_calls_the_variants_for_float() {
    let body = "%one = insertelement <12 x half> zeroinitializer, half %a, i32 9
        %all = call <12 x half> @llvm.exp.v12f16(<12 x half> %one)
        %h = extractelement <12 x half> %all, i32 9";
    let audit = check_on_every_half(&Mappings::libmvec().unwrap(), body, false);
    assert!(audit.is_vectorized("expf"), "{audit}");
}

#[test]
fn a_recipe_vectorizes_math_on_half() {
    let mut catalog = Catalog::new();
    catalog.add_libm(|symbol| symbol == "_ZGVdN8v_expf");
    let target = Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma,+f16c").unwrap();
    let mut recipe = catalog.recipe(&target);
    let exp = recipe.call("llvm.exp.f16").unwrap();
    let body = format!(
        "%r = call half {}(half %x) {}",
        exp.callee(),
        exp.attributes()
    );
    let kernel = kernel("half", &recipe.function_attributes(), &body);
    let module = opt(&format!(
        "target triple = \"x86_64-unknown-linux-gnu\"\n{kernel}{recipe}"
    ))
    .unwrap();
    assert!(
        module.contains("call <8 x float> @_ZGVdN8v_expf("),
        "{module}"
    );
}

#[test]
fn a_program_may_have_an_rsqrt_of_its_own() {
    let mut catalog = Catalog::new();
    let (variant, signature) = (
        Variant::parse("_ZGVdN8v_rsqrt").unwrap(),
        Signature::new(Type::F32, &[Type::F32]),
    );
    catalog
        .add(VectorFunction::new(variant, &signature).unwrap())
        .unwrap();
    catalog.add_libm(|symbol| symbol == "_ZGVdN4v_rsqrt");
    let target = Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma").unwrap();
    let call = catalog.recipe(&target).call("rsqrt").unwrap();
    let variants = call.variant_attribute().unwrap();
    assert!(variants.contains("(_ZGVdN8v_rsqrt)") && !variants.contains("N4v"));
}
