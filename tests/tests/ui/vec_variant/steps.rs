use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 4, [l(0)]);
const _: &str = vec_variant!(masked, 4, [l(2147483648)]);
const _: &str = vec_variant!(masked, 4, [R(-2147483648)]);
const _: &str = vec_variant!(masked, 4, [l(arg = 0)]);
const _: &str = vec_variant!(masked, 4, [v, l(arg = 0)]);
const _: &str = vec_variant!(masked, 4, [s, l(arg = 0)]);
const _: &str = vec_variant!(masked, 4, [u, l(arg = 2)]);
const _: &str = vec_variant!(masked, 4, [u, l(2, arg = 0)]);
const _: &str = vec_variant!(masked, 4, [v(2)]);
const _: &str = vec_variant!(masked, 4, [l(step)]);
const _: &str = vec_variant!(masked, 4, [l8]);
const _: &str = vec_variant!(masked, 4, [Rn4a16]);
const _: &str = vec_variant!(masked, 4, [u, ls0]);
const _: &str = vec_variant!(masked, 4, [u, ls(0)]);
const _: &str = vec_variant!(masked, 4, [ln(8)]);

fn main() {}
