use kernel_names::LayoutName;

#[derive(LayoutName)]
enum NoRepr {
    #[layout_name(fallback)]
    Other(isize),
}

#[derive(LayoutName)]
#[repr(u8)]
enum WrongType {
    #[layout_name(fallback)]
    Other(u32),
}

#[derive(LayoutName)]
#[repr(u8)]
enum TwoFields {
    #[layout_name(fallback, unlisted)]
    Other(u8, u8),
}

#[derive(LayoutName)]
#[layout_name(prefix = "BITS_", lenient)]
#[repr(u8)]
enum LikeNumbers {
    _32,
    #[layout_name(full_name = "0x10")]
    Hex,
    #[layout_name(fallback)]
    Other(u8),
}

const _: u8 = WrongType::from_raw_or_fallback(1).to_raw();

fn main() {}
