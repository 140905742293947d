use kernel_names::require;

fn main() {
    let (n, bias) = (1, Some(1));
    let _ = require!();
    let _ = require!("op");
    let _ = require!(n == 1, n == 2);
    let _ = require!("op", n == 1 n == 2);
    let _ = require!("op", n == 1; n == 2);
    let _ = require!("op", n = 1);
    let _ = require!("op", 0 < n < 2);
    let _ = require!("op", n in);
    let _ = require!("op", n in []);
    let _ = require!("op", n in (1, 2));
    let _ = require!("op", let Some(b) = bias);
    let _ = require!("op", if let Some(b) = bias { b == 1; b == 2 });
    let _ = require!("op", if n == 1 { n > 0, n < 2 } n == 2);
    let _ = require!("op", n ==);
    let _ = require!("op", for i in 0..2 { x.dim(i) > 0 });
    let _ = require!("op", if n > 0 { for (a, b) in pairs { a < b, b < 9 } });
}
