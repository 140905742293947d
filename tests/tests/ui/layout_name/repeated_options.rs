use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefix = "A_", ignore_case, ignore_case)]
#[layout_name(prefix = "B_", skip(Display, Display))]
enum Layout {
    #[layout_name(rename = "C", rename = "ROWS")]
    RowMajor,
}

fn main() {}
