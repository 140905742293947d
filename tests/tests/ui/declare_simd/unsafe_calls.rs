use kernel_names::declare_simd;

#[declare_simd]
unsafe extern "C" {
    fn imported(x: f32) -> f32;
}

mod misnamed {
    #[allow(non_camel_case_types)]
    type f32 = i32;

    #[kernel_names::declare_simd]
    fn same(x: f32) -> f32 { x }
}

fn main() {
    imported::map(&[1.0], &mut [0.0]);
}
