use kernel_names::LayoutName;

#[derive(LayoutName)]
enum Format {
    Nchw,
    NCHW,
}

#[derive(LayoutName)]
#[layout_name(rename_all = "verbatim", ignore_case)]
enum Folded {
    Abcd,
    ABcd,
}

#[derive(LayoutName)]
#[layout_name(prefix = "L_")]
enum Layout {
    #[layout_name(alias = "C")]
    RowMajor,
    #[layout_name(full_name = "L_C")]
    Compact,
    #[layout_name(alias = "TILED")]
    Tiled,
}

fn main() {}
