//! Queries whose answers are wrong if one input can give two results.

use kernel_names::llvm::Jit;
use kernel_names_tests::kernel::kernel;

use crate::support::{compile, outputs};

/// The value of `body` for each of `count` rows of `x`.
fn query(body: &str, x: f64, count: usize) -> Vec<f64> {
    let unary = ["exp", "log1p", "acos", "cos", "round"];
    let declared = String::from_iter(unary.map(|name| format!("declare double @{name}(double)\n")));
    let text = format!("{declared}declare double @pow(double, double)\n");
    let compiled = compile(&Jit::host().unwrap(), &(text + &kernel("double", "", body)));
    outputs(&compiled.unwrap(), &vec![x; count])
}

fn rows_where(call: &str, x: f64) -> f64 {
    let constant = call.replace("%x", &format!("{x:?}"));
    let body = format!(
        "%left = call double {call}
         %right = call double {constant}
         %is_equal = fcmp oeq double %left, %right
         %r = uitofp i1 %is_equal to double"
    );
    query(&body, x, 99).iter().sum()
}

#[test]
fn exp_of_a_column_equals_exp_of_the_same_constant() {
    assert_eq!(rows_where("@exp(double %x)", 4.233), 99.0);
}

#[test]
fn a_power_of_ten_of_a_column_equals_that_of_the_same_constant() {
    for x in [0.504, 0.548] {
        assert_eq!(rows_where("@pow(double 10.0, double %x)", x), 99.0);
    }
}

#[test]
fn fifteen_rounded_to_tens_is_twenty() {
    let body = "%scale = call double @pow(double 10.0, double %x)
        %scaled = fmul double 15.0, %scale
        %whole = call double @round(double %scaled)
        %r = fdiv double %whole, %scale";
    assert_eq!(query(body, -1.0, 99), [20.0; 99]);
}

#[test]
fn softplus_of_equal_rows_has_one_value() {
    let body = "%e = call double @exp(double %x)\n%r = call double @log1p(double %e)";
    let values = query(body, 7.936, 20);
    assert_eq!(values, [values[0]; 20]);
}

#[test]
fn the_cosine_of_a_tiny_angle_is_within_the_domain_of_acos() {
    let body = "%c = call double @cos(double %x)\n%r = call double @acos(double %c)";
    assert_eq!(query(body, -3.305_339_813_232_416e-9, 99), [0.0; 99]);
}
