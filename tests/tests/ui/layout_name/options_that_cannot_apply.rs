use kernel_names::LayoutName;

#[derive(LayoutName)]
enum TwoFallbacks {
    #[layout_name(fallback)]
    Other,
    #[layout_name(fallback)]
    Unknown,
}

#[derive(LayoutName)]
enum WithFields {
    #[layout_name(alias = "BLOCKED")]
    Tiled(u8),
    #[layout_name(fallback)]
    Other,
}

#[derive(LayoutName)]
#[layout_name(skip(from_raw))]
enum WithoutNumbers {
    #[layout_name(fallback)]
    Other,
    #[layout_name(rename = "A", full_name = "B")]
    Both,
}

fn main() {}
