use kernel_names::LayoutName;

#[derive(LayoutName)]
struct Layout {
    rank: usize,
}

#[derive(LayoutName)]
union Bits {
    int: u32,
}

fn main() {
    let _ = Layout { rank: 2 }.layout_name();
}
