use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefix = "L\0")]
enum Layout {
    #[layout_name(rename = "ROW\0", alias = "\0")]
    RowMajor,
    #[layout_name(full_name = "\x00")]
    Other,
}

fn main() {}
