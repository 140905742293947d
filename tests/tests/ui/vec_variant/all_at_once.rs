use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 0, [s, l(0, align = 3)], name = "a b");

fn main() {}
