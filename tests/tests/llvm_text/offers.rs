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

fn offered(catalog: &Catalog, triple: &str, features: &str) -> Vec<String> {
    let target = Target::new(triple, "", features).unwrap();
    let call = catalog.recipe(&target).call("sin").unwrap();
    let names = call.variants().split_terminator(',');
    names
        .map(|name| Variant::parse(name).unwrap().vector_name().into())
        .collect()
}

#[test]
fn every_width_that_runs_best_first() {
    let libm = catalog(&[]);
    assert_eq!(
        offered(&libm, "x86_64", "+avx512f"),
        [
            "_ZGVeN8v_sin",
            "_ZGVdN4v_sin",
            "_ZGVcN4v_sin",
            "_ZGVbN2v_sin"
        ]
    );
    assert_eq!(offered(&libm, "x86_64", ""), ["_ZGVbN2v_sin"]);
    assert_eq!(offered(&libm, "x86_64", "-sse2"), [""; 0]);
    // On AArch64, a helper restores the sign of zero, which glibc's `sin` loses.
    let on_arm = offered(&libm, "arm64-apple-macosx", "+sve");
    assert!(
        on_arm.len() == 2
            && on_arm
                .iter()
                .all(|symbol| symbol.starts_with("kernel_names.finish.sin."))
    );
}

#[test]
fn the_users_own_come_first_and_need_registers_for_their_vectors() {
    let own = catalog(&["_ZGV_LLVM_M4v_llvm.sin.f64(mine)"]);
    assert_eq!(
        offered(&own, "x86_64", "+avx"),
        ["mine", "_ZGVcN4v_sin", "_ZGVbN2v_sin"]
    );
    assert_eq!(offered(&own, "x86_64", "+sse4.2"), ["_ZGVbN2v_sin"]);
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
        r#""target-cpu"="a\22\0A" "target-features"="+\22""#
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
fn llvm_is_told_not_to_rewrite_a_mapped_function() {
    let (catalog, target) = (catalog(&[]), Target::new("x86_64", "", "").unwrap());
    let mut recipe = catalog.recipe(&target);
    recipe.call("sin").unwrap();
    recipe.call("tgamma").unwrap();
    assert!(
        recipe
            .function_attributes()
            .ends_with(r#"="" "no-builtin-sin""#)
    );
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
