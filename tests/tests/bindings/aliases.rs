//! `constants`, which names bindgen's integer aliases and constified modules.

use std::collections::HashSet;

use kernel_names::layout_name::Numbered;
use kernel_names::layout_names;

#[layout_names(constants, impls(serde, TryFrom))]
#[allow(nonstandard_style, dead_code, unreachable_pub, unused_imports)]
#[rustfmt::skip]
mod sys {
    pub const VERSION: u32 = 3;
    pub const hipError_t_hipSuccess: hipError_t = 0;
    pub const hipError_t_hipErrorOutOfMemory: hipError_t = 2;
    pub const hipError_t_hipErrorMemoryAllocation: hipError_t = 2;
    pub const hipError_t_type_: hipError_t = 3;
    pub const UNPREFIXED: hipError_t = 4;
    pub const hipError_t_5: hipError_t = 0x5_u32;
    pub type hipError_t = ::std::os::raw::c_uint;
    pub use self::hipError_t as status_t;

    pub type Flags64 = u64;
    pub type Stage = Flags64;
    pub const STAGE_LAST: Stage = 1 << 63;
    pub const STAGE_END: Stage = STAGE_LAST;
    #[layout_name(rename = "FIRST")]
    pub const STAGE_START: Stage = 1 << 0;

    pub type Foreign = super::Elsewhere;
    pub const Foreign_LOST: Foreign = -300;

    pub mod mode {
        use super::*;
        pub type Type = ::std::os::raw::c_int;
        pub const mode_fast: Type = -1;
        pub const Type_slow: Type = 1;
    }
    pub use self::mode::Type as mode_t;

    pub const Packet_ACK: Packet__bindgen_ty_1 = 1;
    pub type Packet__bindgen_ty_1 = u32;

    pub type Shifted = super::Elsewhere;
    pub const SHIFTED_LOW: Shifted = 1 << 2;
    pub type Copied = Shifted;
    pub const COPIED_LOW: Copied = SHIFTED_LOW;
    pub type Length = super::Real;
    pub const METRE: Length = 1 as Length;

    pub type Ratio = f32;
    pub const HALF: Ratio = 0.5;
    pub type Truth = bool;
    pub const YES: Truth = true;
    pub type Handle = *const u8;
    pub const NULL: Handle = ::core::ptr::null();
}

type Elsewhere = i16;
type Real = f64;

#[test]
fn an_alias_with_constants_gets_a_newtype_with_the_names_of_c() {
    use sys::named::hipError_t;
    const NAME: Option<&str> = hipError_t(2).layout_name();
    assert_eq!(NAME, Some("hipErrorOutOfMemory"));
    assert_eq!(
        hipError_t::NAMES,
        [
            "hipSuccess",
            "hipErrorOutOfMemory",
            "type",
            "UNPREFIXED",
            "hipError_t_5"
        ]
    );
    assert_eq!(hipError_t::VARIANTS, [0, 2, 3, 4, 5].map(hipError_t));
    assert_eq!("hipErrorMemoryAllocation".parse(), Ok(hipError_t(2)));
    assert!("hipError_t_hipSuccess".parse::<hipError_t>().is_err());
    assert_eq!(hipError_t(77).to_string(), "77");
}

#[test]
fn the_newtype_of_an_alias_has_the_usual_traits_and_the_modules_impls() {
    let code = sys::named::status_t::try_from("hipSuccess").unwrap();
    assert_eq!(HashSet::from([code, code]).len(), 1);
    assert_eq!(format!("{:?}", Some(code)), "Some(hipSuccess)");
    assert_eq!(serde_json::to_value(code).unwrap(), "hipSuccess");
    assert_eq!((code.0, code.to_number()), (sys::hipError_t_hipSuccess, 0));
}

#[test]
fn an_alias_may_lead_through_others_and_have_computed_constants() {
    assert_eq!(sys::named::Stage::NAMES, ["STAGE_LAST", "FIRST"]);
    assert_eq!("STAGE_END".parse(), Ok(sys::named::Stage(1 << 63)));
    assert_eq!(sys::named::Foreign(-300).to_string(), "LOST");
}

#[test]
fn variants_has_values_that_are_wider_than_32_bits() {
    #[layout_names(constants)]
    mod wide {
        pub(super) const HIGH: Bits = 0x1_0000_0001;
        pub(super) type Bits = u64;
    }
    assert_eq!(wide::named::Bits::VARIANTS[0].0, wide::HIGH);
}

#[test]
fn one_constant_shows_that_a_type_from_elsewhere_is_an_integer() {
    assert_eq!(sys::named::Shifted(4).to_string(), "SHIFTED_LOW");
    assert_eq!(sys::named::Copied(4).to_string(), "COPIED_LOW");
}

#[test]
fn a_constified_module_keeps_its_names_as_written() {
    assert_eq!(sys::named::mode::NAMES, ["mode_fast", "Type_slow"]);
    assert_eq!(sys::named::mode_t(-1).to_string(), "mode_fast");
}

#[test]
fn an_anonymous_alias_prints_without_its_structs_name_and_parses_with_it() {
    let ack: sys::named::Packet__bindgen_ty_1 = "Packet_ACK".parse().unwrap();
    assert_eq!(ack.to_string(), "ACK");
}

#[test]
fn as_written_keeps_a_name_that_starts_with_its_types() {
    #[layout_names(constants(as_written))]
    #[allow(nonstandard_style)]
    mod dnnl {
        pub(super) type dnnl_engine = u32;
        pub(super) const dnnl_engine_cpu: dnnl_engine = 1;
    }
    let cpu = dnnl::named::dnnl_engine(dnnl::dnnl_engine_cpu);
    assert_eq!(cpu.to_string(), "dnnl_engine_cpu");
}

#[test]
fn without_constants_a_module_may_have_its_own_item_called_named() {
    #[layout_names]
    mod own {
        pub(super) type Level = u8;
        pub(super) const LOW: Level = 0;
        pub(super) mod named {
            pub(crate) enum Mode {
                Fast,
            }
        }
    }
    assert_eq!(own::named::Mode::NAMES[usize::from(own::LOW)], "Fast");
}
