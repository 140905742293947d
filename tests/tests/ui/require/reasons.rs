use kernel_names::require;

fn main() {
    let (n, why) = (1, "why");
    let _ = require!("op", n > 0, "{} is too few", n);
    let _ = require!("op", n > 0, format!("{n} is too few"));
    let _ = require!("op", n > 0 => why);
    let _ = require!("op", n > 0 =>);
    // Each mistake is reported.
    let _ = require!("op", n = 1, if n > 0 { n in [], "why" }, n in (1, 2) => 3);
    let _ = require!("op", n > 0 => "{} is too few", n);
    let _ = require!("op", n > 0 => "{{{:?}}}", n > 1 => "{0}", n > 2 => "{{}} {{{n:?}}} {{0}}");
}
