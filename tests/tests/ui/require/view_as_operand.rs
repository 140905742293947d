use kernel_names::require;
use kernel_names::requirements::{UnsignedView, View};

fn check(x: &View<u8>, owned: View<u8>, unsigned: &UnsignedView<u8>) {
    let _ = require!("op", x.rank() == 4);
    let _ = require!("op", x.dtype() == 8);
    let _ = require!("op", owned.shape()[0] % 2 == 0);
    let _ = require!("op", unsigned.dim(-1) % 2 == 0);
}

fn main() {}
