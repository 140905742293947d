use kernel_names::LayoutName;
use strum::EnumIter;

#[derive(LayoutName, EnumIter)]
enum Command {
    #[strum(serialize = "remove", serialize = "rm")]
    Remove,
    #[strum(to_string = "ls", serialize = "list")]
    List,
}

#[derive(LayoutName, EnumIter)]
#[strum(serialize_all = "mixed_case", prefix = "layout.")]
enum Layout {
    RowMajor,
}

#[derive(LayoutName, EnumIter)]
#[strum(serialize_all = "title_case")]
enum Title {
    RowMajor,
}

#[derive(LayoutName)]
#[layout_name(serialize_all = "snake_case", ascii_case_insensitive, serde, flags)]
#[layout_name(impls(Display, Serialize))]
enum Habits {
    #[layout_name(serialize = "a", default, skip)]
    A,
}

fn main() {}
