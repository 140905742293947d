use kernel_names::layout_names;

#[layout_names]
struct OnTheStruct {
    raw: u32,
}

struct Status {
    raw: u32,
}

#[layout_names]
impl Status {
    const OK: Self = Self { raw: 0 };
    const LOST: Self = Self { raw: 1 };
}

fn main() {}
