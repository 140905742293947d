//! `#[cfg]` in a module, as crates write it that serve several versions of a library.

use std::fmt::Write;

use kernel_names::layout_names;
use kernel_names_tests::process::run;

#[layout_names(constants, unlisted("*_NEWER_MAX"), flags("Newer*"))]
#[allow(nonstandard_style, dead_code, unreachable_pub)]
#[rustfmt::skip]
mod sys {
    #[cfg(not(test))]
    pub enum Mode { OLD, MODE_NEWER_MAX }
    #[cfg(test)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Mode { A, #[cfg(any())] GONE, #[cfg(all(test, not(any())))] B }
    #[cfg(not(test))]
    impl Mode { pub const ALIAS: Mode = Mode::OLD; }
    #[cfg(test)]
    impl Mode { #[cfg(all(test, test))] pub const ALIAS: Mode = Mode::B; }

    #[cfg(not(test))]
    pub type Level = f32;
    #[cfg(test)]
    pub type Level = u8;
    #[cfg(not(test))]
    pub const Level_HIGH: Level = 1.0;
    #[cfg(test)]
    pub const Level_HIGH: Level = 2;

    #[cfg(not(test))]
    pub struct NewerFlags(pub u32);
    #[cfg(not(test))]
    pub mod absent { pub enum Inner { A = missing::A } }
}

#[test]
fn types_variants_impls_and_constants_follow_cfg() {
    assert_eq!(sys::Mode::NAMES, ["A", "B"]);
    assert_eq!(sys::Mode::from_raw(1), Some(sys::Mode::B));
    assert_eq!("ALIAS".parse(), Ok(sys::Mode::B));
    assert_eq!("HIGH".parse(), Ok(sys::named::Level(2)));
}

#[test]
fn an_alias_of_another_cfg_does_not_hide_a_newtype_of_the_same_name() {
    #[layout_names]
    mod versions {
        pub(super) mod path {
            pub(crate) use super::Code;
        }
        #[cfg(test)]
        pub(crate) struct Code(pub(crate) u8);
        #[cfg(not(test))]
        pub(crate) type Code = u8;
        pub(super) const OK: path::Code = Code(0);
    }
    assert_eq!(versions::OK.layout_name(), Some("OK"));
}

#[layout_names]
mod a_module_may_have_nothing_to_name_under_this_cfg {
    #[cfg(not(test))]
    pub enum Mode {
        A,
    }
}

#[test]
fn hundreds_of_predicates_need_no_deeper_recursion_than_one() {
    let (mut types, mut constants) = (String::new(), String::new());
    for n in 0..400 {
        let holds = if n % 2 == 0 { "not" } else { "all" };
        let cfg = format!("#[cfg({holds}(feature = \"v{n}\"))]");
        write!(types, "{cfg} pub const C{n}: Code = {n};").unwrap();
        write!(constants, "{cfg} const C{n}: Self = Self({n});").unwrap();
    }
    let main = format!(
        "#![recursion_limit = \"16\"] #![allow(warnings)]
        #[kernel_names::layout_names(constants)] mod sys {{ pub type Code = u32; {types} }}
        struct Code(u32);
        #[kernel_names::layout_names] impl Code {{ {constants} }}
        fn main() {{
            assert_eq!(Code::NAMES, sys::named::Code::NAMES);
            print!(\"{{}} {{}} {{}}\", Code::NAMES.len(), Code(398), Code(399));
        }}"
    );
    let consumer = crate::consumer("predicates", "2024").file("src/main.rs", &main);
    assert_eq!(run(&mut consumer.cargo(&["run"])), "200 C398 399");
}
