use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 4, [v], isa = AVX2);
const _: &str = vec_variant!(Unmasked, 4, [v]);

fn main() {}
