use kernel_names::vec_variant;
use kernel_names::vfabi::Isa;

const LONG: &str = match std::str::from_utf8(&[b'x'; 513]) {
    Ok(text) => text,
    Err(_) => panic!(),
};

const _: &str = vec_variant!(masked, 4, [v], isa = sse, name = LONG);
const _: &str = vec_variant!(masked, scalable, [v], isa = Isa::Avx2);
const _: &str = vec_variant!(masked, 4, [l(size_of::<()>())]);
const _: &str = vec_variant!(masked, 4, [l(u128::MAX)]);

const TWO_LANES: &str = vec_variant!(unmasked, 2, [v], isa = sse, name = "sin");
const _: &str = vec_variant!(unmasked, 4, [v], name = "sin", redirect = TWO_LANES);
const _: &str = vec_variant!(unmasked, 2, [v, v], name = "sin", redirect = TWO_LANES);

fn main() {}
