use kernel_names::vec_variant;

const fn name<const LANES: usize>() -> &'static str {
    vec_variant!(masked, LANES, [v])
}

const _: &str = name::<0>();

fn main() {}
