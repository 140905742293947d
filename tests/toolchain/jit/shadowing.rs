//! A module's own function or variable under a name of libm is never taken for libm's.

use kernel_names::llvm::Reason;
use kernel_names_tests::jit::{Compiled, assert_same_values, machines, optimized, vectorized};
use kernel_names_tests::kernel::kernel;

use crate::support::libmvec;

fn own_function(linkage: &str, name: &str) -> String {
    format!(
        "define {linkage} double @{name}(double %x) noinline {{
           %y = fadd double %x, 1000.0
           ret double %y
         }}
         @kept = global ptr @{name}\n"
    )
}

#[test]
fn pow_of_a_constant_base_never_calls_what_the_module_has_under_the_name_of_an_exponential() {
    for (_, machine) in machines() {
        for (base, name) in [(2.0_f64, "exp2"), (8.0, "exp2"), (10.0, "exp10")] {
            let others = [
                own_function("internal", name),
                own_function("", name),
                format!("@{name} = global double 1.0\n"),
                format!("declare i32 @{name}(i32)\n"),
            ];
            for other in others {
                let call = format!("%r = call double @pow(double {base:?}, double %x)");
                let text = format!(
                    "{other}declare double @pow(double, double)\n{}",
                    kernel("double", "", &call)
                );
                let mappings = libmvec();
                let applied = vectorized(&mappings, &machine, &text);
                for module in [applied, optimized(&mappings, &machine, &text)] {
                    assert!(mappings.audit(&module).is_vectorized("pow"), "{other}");
                    let x = Vec::from_iter((0..67).map(|index| f64::from(index) / 8.0));
                    let got = Compiled::new(&mappings, &module).unwrap().run_on(&x, &x);
                    for (x, got) in x.into_iter().zip(got) {
                        assert!(
                            (got / base.powf(x) - 1.0).abs() < 1e-14,
                            "{base}^{x} is {got}: {other}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn an_intrinsic_is_not_mapped_where_the_module_defines_the_function_behind_it() {
    let scalars = "%r = call double @llvm.sin.f64(double %x)";
    let whole = "%xs8 = insertelement <8 x double> zeroinitializer, double %x, i32 3
        %all = call <8 x double> @llvm.sin.v8f64(<8 x double> %xs8)
        %r = extractelement <8 x double> %all, i32 3";
    for (_, machine) in machines() {
        for body in [scalars, whole] {
            let text = own_function("", "sin") + &kernel("double", "", body);
            let mappings = libmvec();
            let applied = vectorized(&mappings, &machine, &text);
            for module in [applied, optimized(&mappings, &machine, &text)] {
                let audit = mappings.audit(&module);
                assert_eq!(audit.reason("sin"), Some(Reason::DefinedInModule));
                assert_eq!(audit.variants("sin").count(), 0);
                assert_same_values::<f64>(&mappings, &module, &text);
            }
        }
    }
}
