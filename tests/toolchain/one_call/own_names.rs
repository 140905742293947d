//! A function of the user's wins over the C library's of the same name.

use kernel_names::declare_simd;
use kernel_names::llvm::Jit;
use kernel_names_tests::jit::has_intrinsic;
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, inputs, outputs};

extern "C" fn plus_seven(x: f64) -> f64 {
    x + 7.0
}

/// Asserts that `name` adds 7 in a loop, outside one and with a constant. `rest` declares or defines it.
fn assert_adds_seven(jit: &Jit, name: &str, rest: &str) {
    let mut callees = vec![name.to_owned()];
    // An instruction stays one.
    if has_intrinsic(name) && !["floor", "sqrt", "fabs"].contains(&name) {
        callees.push(format!("llvm.{name}.f64"));
    }
    for callee in callees {
        let body = format!(
            "%first = load double, ptr %xs
             %once = call double @{callee}(double %first)
             %constant = call double @{callee}(double 4.0)
             %each = call double @{callee}(double %x)
             %sum = fadd double %once, %constant
             %r = fadd double %sum, %each"
        );
        let compiled = compile(jit, &format!("{rest}\n{}", kernel("double", "", &body))).unwrap();
        let (x, first) = (inputs(), inputs()[0] + 7.0);
        let wanted = Vec::from_iter(x.iter().map(|x| (first + 11.0) + (x + 7.0)));
        assert_eq!(outputs(&compiled, &x), wanted, "{callee} after {rest}");
    }
}

const NAMES: [&str; 8] = [
    "exp", "sin", "cbrt", "tgamma", "floor", "sqrt", "fabs", "j0",
];

#[test]
fn a_given_address_wins() {
    for name in NAMES {
        let mut jit = Jit::host().unwrap();
        // SAFETY: the module declares it with this type.
        unsafe {
            jit.mappings_mut()
                .add_address(name, plus_seven as *const ())
        }
        .unwrap();
        assert_adds_seven(&jit, name, &format!("declare double @{name}(double)"));
    }
}

fn definition(name: &str, linkage: &str, attributes: &str) -> String {
    format!(
        "define {linkage} double @{name}(double %x) {attributes} {{
           %r = fadd double %x, 7.0
           ret double %r
         }}"
    )
}

#[test]
fn a_function_that_the_module_defines_wins() {
    let jit = Jit::host().unwrap();
    for name in NAMES {
        for (linkage, attributes) in [("internal", ""), ("internal", "noinline"), ("", "noinline")]
        {
            assert_adds_seven(&jit, name, &definition(name, linkage, attributes));
        }
    }
}

#[test]
fn a_declared_function_wins_and_is_vectorized() {
    macro_rules! declared {
        ($($name:ident)*) => {[$({
            #[declare_simd]
            fn $name(x: f64) -> f64 {
                x + 7.0
            }
            $name::SIMD
        }),*]};
    }
    for function in declared!(exp sin cbrt floor sqrt j0) {
        let (mut jit, name) = (Jit::host().unwrap(), function.name());
        jit.mappings_mut().add(&function).unwrap();
        assert_adds_seven(&jit, name, &format!("declare double @{name}(double)"));
        let compiled = compile(&jit, &crate::support::loop_over(name, "")).unwrap();
        assert!(compiled.audit().is_vectorized(name), "{}", compiled.audit());
    }
}

#[test]
fn the_later_of_two_functions_with_one_name_wins() {
    #[declare_simd]
    fn exp(x: f64) -> f64 {
        -x
    }
    let mut jit = Jit::host().unwrap();
    jit.mappings_mut().add(&exp::SIMD).unwrap();
    assert_adds_seven(&jit, "exp", &definition("exp", "", "noinline"));
    // SAFETY: the module declares it with this type.
    unsafe {
        jit.mappings_mut()
            .add_address("exp", plus_seven as *const ())
    }
    .unwrap();
    assert_adds_seven(&jit, "exp", "declare double @exp(double)");
}

#[test]
fn any_other_name_of_the_c_library_is_the_users_too() {
    let text = "define internal i32 @abs(i32 %x) noinline { ret i32 7 }
        define i32 @f(i32 %x) {
          %r = call i32 @abs(i32 %x)
          ret i32 %r
        }";
    let compiled = compile(&Jit::host().unwrap(), text).unwrap();
    // SAFETY: that is its type.
    let f = unsafe { compiled.function::<extern "C" fn(i32) -> i32>("f") };
    assert_eq!(f.unwrap()(-3), 7);
}

#[test]
fn a_function_that_wraps_its_own_intrinsic_does_not_call_itself() {
    let wrapper = "define double @exp(double %x) noinline {
          %r = call double @llvm.exp.f64(double %x)
          ret double %r
        }\n";
    let text = wrapper.to_owned() + &kernel("double", "", "%r = call double @exp(double %x)");
    let compiled = compile(&Jit::host().unwrap(), &text).unwrap();
    assert_eq!(
        outputs(&compiled, &[1.5]),
        [kernel_names::math::fused::exp(1.5)]
    );
}
