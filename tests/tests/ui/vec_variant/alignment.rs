use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 4, [u(align = 24)]);
const _: &str = vec_variant!(masked, 4, [u(align = 0)]);
const _: &str = vec_variant!(masked, 4, [u(align = 8, align = 16)]);
const _: &str = vec_variant!(masked, 4, [s(align = 16)]);

fn main() {}
