use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefix = L_, ignore_case = true, skip = "Display", crate = "not a path(")]
enum Layout {
    #[layout_name]
    Dense,
    #[layout_name = "C"]
    RowMajor,
    #[layout_name("F")]
    ColumnMajor,
    #[layout_name(rename, alias("T"), alias = 3)]
    Tiled,
    #[layout_name(rename = "P" alias = "Q")]
    Packed,
}

fn main() {}
