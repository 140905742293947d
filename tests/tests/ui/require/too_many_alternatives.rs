use kernel_names::require;

fn check(a: bool, b: bool, last: Option<bool>) -> Option<bool> {
    let outcome = require!(
        "op",
        (a && b && a && b)
            || (a && b && a && b)
            || (a && b && a && b)
            || (a && b && a && b)
            || (a && b && a && b)
            || (a && b && a && b)
            || last?
    );
    Some(outcome.is_ok())
}

fn main() {
    check(true, true, None);
}
