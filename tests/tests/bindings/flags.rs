//! `flags`, held to the text format of the `bitflags` crate.

use fastrand::Rng;
use kernel_names::layout_names;

macro_rules! both {
    ($ours:ident, $theirs:ident: $raw:ty { $($name:ident = $bits:expr,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        struct $ours($raw);
        #[layout_names(flags)]
        impl $ours {
            $(const $name: Self = Self($bits);)*
            #[layout_name(unlisted)]
            const SENTINEL: Self = Self(<$raw>::MAX >> 1);
        }
        bitflags::bitflags! {
            struct $theirs: $raw { $(const $name = $bits;)* }
        }
    };
}

both!(Access, TheirAccess: u32 {
    NONE = 0,
    EARLY_MASK = 0x30,
    A = 1,
    B = 2,
    ALSO_B = 2,
    A_AND_B = 3,
    LOW = 0x10,
    OVERLAP = 0x180,
    OTHER_OVERLAP = 0x300,
    TOP = 1 << 31,
});

#[derive(Debug, PartialEq)]
struct Signed(i8);
#[layout_names(flags)]
impl Signed {
    const A: Self = Self(1);
    const B: Self = Self(2);
}

#[test]
fn text_is_that_of_bitflags_unless_the_whole_value_has_a_name() {
    let mut rng = Rng::with_seed(6);
    let random = (0..5000).map(|_| rng.u32(..) & rng.u32(..) & [0x8000_03ff, !0][rng.usize(..2)]);
    for bits in random.chain(0..1024).chain([!0]) {
        let (ours, mut theirs) = (Access(bits).to_string(), String::new());
        bitflags::parser::to_writer(&TheirAccess::from_bits_retain(bits), &mut theirs).unwrap();
        assert_eq!(ours, Access(bits).layout_name().unwrap_or(&theirs));
        for text in [&ours, &theirs, &ours.replace(' ', "")] {
            assert_eq!(text.parse(), Ok(Access(bits)), "{text:?}");
            assert_eq!(
                bitflags::parser::from_str::<TheirAccess>(text)
                    .unwrap()
                    .bits(),
                bits
            );
        }
    }
}

#[test]
fn flags_print_as_a_name_or_as_names_and_leftover_bits() {
    let texts = [0, 3, 0x43, 0x40, 0x7fff_ffff].map(|bits| Access(bits).to_string());
    assert_eq!(
        texts,
        ["NONE", "A_AND_B", "A | B | 0x40", "0x40", "SENTINEL"]
    );
    assert_eq!(
        format!("{:>9}|{}", Access(0x11), Signed(0)),
        "  A | LOW|0x0"
    );
    assert_eq!(" ALSO_B|64 |\t0x1\n".parse(), Ok(Access(0x43)));
    assert_eq!(Access::from_layout_name("A | B"), None);
}

#[test]
fn the_sign_bit_is_a_bit_like_any_other() {
    for bits in i8::MIN..=i8::MAX {
        assert_eq!(Signed(bits).to_string().parse(), Ok(Signed(bits)));
    }
    assert_eq!(Signed(-127).to_string(), "A | 0x80");
    assert_eq!("-128 | B".parse(), Ok(Signed(-126)));
}

#[test]
fn an_error_names_the_flag_at_fault() {
    let message = |text: &str| text.parse::<Access>().unwrap_err().to_string();
    assert!(
        message("A | OVERLPA").starts_with(r#"unknown Access "OVERLPA" (did you mean "OVERLAP"?)"#)
    );
    assert!(message("A | 0x100000000").starts_with(r#"Access "0x100000000" is out of range"#));
    for text in ["A |", "| A", "A || B", "A B", "A, B", "-1"] {
        assert!(text.parse::<Access>().is_err(), "{text:?}");
    }
}

#[test]
fn an_error_says_how_flags_are_joined() {
    let message = |text: &str| text.parse::<Access>().unwrap_err().to_string();
    for text in ["A B", "A, B", "A+B"] {
        assert!(message(text).ends_with("join several with `|`"), "{text:?}");
    }
    for text in ["A |", "| A", "A || B"] {
        assert_eq!(
            message(text),
            "a `|` in Access has no flag on one side; remove it"
        );
    }
}

#[test]
fn lenient_applies_to_each_flag() {
    #[derive(Debug, PartialEq)]
    struct Usage(u8);
    #[layout_names(prefix = "USAGE_", flags, lenient)]
    impl Usage {
        const COPY_FROM: Self = Self(1);
        const COPY_TO: Self = Self(2);
    }
    assert_eq!("copy-from | Usage Copy To | 0X10".parse(), Ok(Usage(0x13)));
}
