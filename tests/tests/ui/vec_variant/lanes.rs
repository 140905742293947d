use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 0, [v]);
const _: &str = vec_variant!(masked, -4, [v]);
const _: &str = vec_variant!(masked, 4294967296, [v]);
const _: &str = vec_variant!(masked, 4.0, [v]);
const _: &str = vec_variant!(masked, scalable, [v]);
const _: &str = vec_variant!(masked, scalable, [v], isa = avx512);
const _: &str = vec_variant!(masked, [v]);
const _: &str = vec_variant!(masked, 8 - 8, [v]);
const _: &str = vec_variant!(masked, 1 << 32, [v]);

fn main() {}
