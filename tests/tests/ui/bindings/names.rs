use kernel_names::layout_names;

struct Access(u32);

#[layout_names(flags)]
impl Access {
    const READ: Self = Self(1);
    #[layout_name(alias = "READ")]
    const WRITE: Self = Self(2);
    #[layout_name(rename = "R|W")]
    const BOTH: Self = Self(3);
    #[layout_name(rename = "64")]
    const WIDE: Self = Self(4);
}

#[layout_names(ignore_case)]
#[allow(non_camel_case_types)]
mod sys {
    pub enum format {
        abcd,
        aBcd,
    }
}

struct Ratio(f32);

#[layout_names]
impl Ratio {
    const HALF: Self = Self(0.5);
}

fn main() {}
