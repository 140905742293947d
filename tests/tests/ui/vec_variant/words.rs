use kernel_names::vec_variant;

const _: &str = vec_variant!(true, 4, [v]);
const _: &str = vec_variant!(masked);
const _: &str = vec_variant!(masked, 4, v);
const _: &str = vec_variant!(masked, 4, [vector]);
const _: &str = vec_variant!(masked, 4, ["v"]);
const _: &str = vec_variant!(masked, 4, [l(step = 2)]);
const _: &str = vec_variant!(masked, 4, [v], isa = neon);
const _: &str = vec_variant!(masked, 4, [v], symbol = "f");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, isa = avx);

fn main() {}
