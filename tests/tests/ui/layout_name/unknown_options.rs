use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefx = "L_", rename_all = "Title Case", fallback)]
#[layout_name(skip(Debug, from_str))]
enum Layout {
    #[layout_name(serialize = "C", prefix = "L_")]
    RowMajor,
    Tiled(#[layout_name(rename = "SIZE")] u8),
}

fn main() {}
