use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 8, [v, s], name = "f", redirect = "g");
const _: &str = vec_variant!(masked, 8, [v, s], isa = avx2);

fn main() {}
