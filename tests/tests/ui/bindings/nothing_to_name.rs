use kernel_names::layout_names;

#[layout_names]
mod included {
    macro_rules! bindings { () => { pub enum Hidden { A } }; }
    bindings!();
}

#[layout_names]
mod bare_constants {
    pub type Status = u32;
    pub const STATUS_OK: Status = 0;
}

struct Status(u32);

#[layout_names]
impl Status {
    const LIMIT: u32 = 3;
}

#[layout_names]
enum Layout {
    Dense,
}

#[layout_names]
impl Default for Status {
    fn default() -> Self {
        Self(0)
    }
}

fn main() {}
