use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefix = "L_", lenient)]
enum Layout {
    RowMajor,
    Rowmajor,
    Tiled,
    #[layout_name(full_name = "tiled")]
    Blocked,
}

#[derive(LayoutName)]
#[layout_name(impls(Serialize, as_ref, Into, Into), impls)]
enum Storage {
    Dense,
}

#[derive(LayoutName)]
struct Status(u32);

fn main() {}
