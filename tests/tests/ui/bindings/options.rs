use kernel_names::layout_names;

struct Status(u32);

#[layout_names(rename_all = "snake_case", unlisted, impls(AsRef), skip(from_raw))]
impl Status {
    #[layout_name(fallback, flags)]
    const OK: Self = Self(0);
    #[layout_name(unlisted)]
    const LIMIT: u32 = 3;
}

#[layout_names(prefix = "S_", impls(Into))]
mod sys {
    pub struct Kind(pub u8);
    impl Kind {
        pub const A: Kind = Kind(0);
    }
}

const _: Status = Status::from_layout_name("OK").unwrap();
const _: &str = Status::NAMES[7];

fn main() {
    let _: Status = Status::OK.to_string().parse().unwrap();
}
