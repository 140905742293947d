use kernel_names::vec_variant;

const _: &str = vec_variant!(masked, 4, [v], name = "f");
const _: &str = vec_variant!(masked, 4, [], name = "f", redirect = "g");
const _: &str = vec_variant!(masked, 4, [v], redirect = "g");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = "");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = "f,g");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = "f(g)");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = concat!("f", " "));
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = "sin@@GLIBC_2.22");
const _: &str = vec_variant!(masked, 4, [v], name = "f", redirect = "g\0");
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = sin);
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = concat!("f", NAME));
const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = concat!(b"f"));

fn main() {}
