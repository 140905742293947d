//! Which variants a call is offered, and how they are written.

use kernel_names::llvm::{Catalog, Target, VectorFunction};
use kernel_names::vfabi::Type::F64;
use kernel_names::vfabi::{Signature, Variant};

fn catalog(own: &[&str]) -> Catalog {
    let mut catalog = Catalog::new();
    for name in own {
        let function =
            VectorFunction::new(Variant::parse(name).unwrap(), &Signature::new(F64, &[F64]));
        catalog.add(function.unwrap()).unwrap();
    }
    catalog.add_libm(|symbol| symbol.ends_with("v_sin") && symbol[5..].starts_with('N'));
    catalog
}

/// For each offer: its mask and lanes, and its symbol or the kind of its helper.
fn offered(catalog: &Catalog, triple: &str, features: &str) -> Vec<String> {
    let target = Target::new(triple, "", features).unwrap();
    let call = catalog.recipe(&target).call("sin").unwrap();
    let describe = |name| {
        let variant = Variant::parse(name).unwrap();
        let (symbol, mask) = (
            variant.vector_name(),
            ["N", "M"][usize::from(variant.is_masked())],
        );
        format!(
            "{mask}{} {}",
            variant.lanes(),
            symbol.split('.').nth(1).unwrap_or(symbol)
        )
    };
    let names = call.variant_attribute().unwrap_or_default();
    names.split_terminator(',').map(describe).collect()
}

#[test]
fn the_best_variant_that_runs_serves_every_width() {
    let libm = catalog(&[]);
    assert_eq!(
        offered(&libm, "x86_64", "+avx2,+fma"),
        ["N4 _ZGVdN4v_sin", "N2 resize", "M4 guard", "M2 guard"]
    );
    assert_eq!(
        offered(&libm, "x86_64", ""),
        ["N2 _ZGVbN2v_sin", "M2 guard"]
    );
    assert_eq!(offered(&libm, "x86_64", "-sse2"), [""; 0]);
}

#[test]
fn the_built_in_math_is_offered_on_every_target_with_fma() {
    let builtin = Catalog::builtin();
    for (triple, features, offers) in [
        (
            "x86_64-pc-windows-msvc",
            "+avx2,+fma",
            &["N4 builtin", "N2 builtin"][..],
        ),
        ("arm64-apple-macosx", "", &["N2 builtin"]),
        (
            "aarch64-linux-gnu",
            "+sve",
            &["N2 builtin", "Nscalable builtin"],
        ),
        (
            "riscv64-linux-gnu",
            "+v",
            &["N2 builtin", "Nscalable builtin"],
        ),
        ("x86_64-linux-gnu", "+avx", &["M3 lane_by_lane"]),
    ] {
        assert_eq!(offered(&builtin, triple, features), offers, "{triple}");
    }
}

#[test]
fn the_users_own_variant_wins_where_the_target_has_registers_for_it() {
    let own = catalog(&["_ZGV_LLVM_M4v_llvm.sin.f64(mine)"]);
    assert_eq!(offered(&own, "x86_64", "+avx")[0], "M4 mine");
    assert_eq!(offered(&own, "x86_64", "+sse4.2")[0], "N2 _ZGVbN2v_sin");
}

#[test]
fn a_call_with_no_variant_is_written_plainly() {
    let (catalog, target) = (Catalog::new(), Target::new("x86_64", "", "").unwrap());
    let mut recipe = catalog.recipe(&target);
    let call = recipe.call("sincosf").unwrap();
    assert_eq!((&*call.callee(), &*call.attributes()), ("@sincosf", ""));
    assert_eq!(
        recipe.to_string(),
        "declare void @sincosf(float, ptr, ptr)\n"
    );
}

#[test]
fn users_text_is_escaped() {
    let catalog = catalog(&["_ZGV_LLVM_M2v_a\"\\é(0)"]);
    let target = Target::new("x86_64", "a\"\n", "+\"").unwrap();
    let mut recipe = catalog.recipe(&target);
    assert_eq!(
        recipe.function_attributes(),
        r#""target-cpu"="a\22\0A" "target-features"="+\22,+64bit""#
    );
    let call = recipe.call("a\"\\é").unwrap();
    assert_eq!(call.callee(), r#"@"a\22\5C\C3\A9""#);
    assert!(
        call.attributes()
            .ends_with(r#"="_ZGV_LLVM_M2v_a\22\5C\C3\A9(0)""#)
    );
    assert!(
        recipe
            .to_string()
            .contains(r#"declare <2 x double> @"0"(<2 x double>, <2 x i1>)"#)
    );
}

#[test]
fn llvm_is_told_not_to_fold_a_function_that_stays_the_c_librarys() {
    let (catalog, target) = (catalog(&[]), Target::new("x86_64", "", "").unwrap());
    let mut recipe = catalog.recipe(&target);
    recipe.call("sin").unwrap();
    recipe.call("tgamma").unwrap();
    let attributes = recipe.function_attributes();
    assert!(attributes.ends_with(r#"" "no-builtin-tgamma""#));
}

#[test]
fn an_instruction_is_declared_once_under_either_of_its_names() {
    let (catalog, target) = (catalog(&[]), Target::new("x86_64", "", "").unwrap());
    for names in [["sqrt", "llvm.sqrt.f64"], ["fminf", "llvm.minnum.f32"]] {
        let (mut recipe, intrinsic) = (catalog.recipe(&target), format!("@{}", names[1]));
        for name in names {
            let call = recipe.call(name).unwrap();
            assert_eq!([call.callee(), call.attributes()], [&*intrinsic, ""]);
        }
        assert_eq!(recipe.to_string().matches(&intrinsic).count(), 1);
    }
}
