use kernel_names::vec_variant;

const _: &str = vec_variant!(unmasked, 4, [v], name = "sin", redirect = "_ZGVbN2v_sin");
const _: &str = vec_variant!(masked, 4, [v], name = "sin", redirect = "_ZGVsMxv_sin");
const _: &str = vec_variant!(unmasked, 2, [v], name = "sin", redirect = "_ZGVbN2vv_pow");
const _: &str = vec_variant!(unmasked, 2, [v], name = "sin", redirect = "_ZGVbM2v_sin");
const _: &str = vec_variant!(unmasked, 2 + 2, [v], name = "sin", redirect = "_ZGVbN2v_sin");

fn main() {}
