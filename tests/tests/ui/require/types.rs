use kernel_names::require;
use kernel_names::requirements::{Operand, View};

fn main() {
    let view = View::new(&[2], &[1], ());
    let (x, n, flag) = (Operand::input(0, &view), 1_u8, true);
    let _ = require!("op", x.rank());
    let _ = require!("op", x.rank() == "four");
    let _ = require!("op", n in [1, "two"]);
    let _ = require!("op", n in 4);
    let _ = require!("op", x.size() == 1);
    let _ = require!(flag, n == 1);
}
