use kernel_names::LayoutName;

#[derive(LayoutName)]
#[layout_name(prefix = "L_")]
#[repr(u8)]
enum Layout {
    RowMajor,
    #[layout_name(fallbak)]
    Other,
}

const NAME: &str = Layout::RowMajor.layout_name();
const PARSED: Layout = Layout::from_layout_name("L_ROW_MAJOR").unwrap();
const ANY: Layout = Layout::from_raw_or_fallback(9_u8);
const SECOND: &str = Layout::NAMES[1];

fn generic<T: LayoutName>(_: &[T]) {}

fn main() {
    generic(Layout::VARIANTS);
    let _: Layout = Layout::Other.to_string().parse().unwrap();
    let _ = (NAME, SECOND, ANY, PARSED.layout_name_cstr(), Layout::from_raw(0));
}
