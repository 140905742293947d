//! Constants that bindgen gives a prefix or a path, which also parse as C spells them.

use kernel_names::layout_names;

#[layout_names(lenient)]
#[allow(nonstandard_style, dead_code, unreachable_pub)]
#[rustfmt::skip]
mod sys {
    #[derive(Debug, PartialEq)]
    pub struct Packet__bindgen_ty_1(pub u32);
    pub const Packet_PACKET_ACK: Packet__bindgen_ty_1 = Packet__bindgen_ty_1(1);
    pub const Packet_Packet_NAK: Packet__bindgen_ty_1 = Packet__bindgen_ty_1(2);
    pub const Packet_NAK: Packet__bindgen_ty_1 = Packet__bindgen_ty_1(3);
    pub const Other__7: Packet__bindgen_ty_1 = Packet__bindgen_ty_1(4);

    pub mod root {
        pub mod net {
            use super::super::root;
            #[derive(Debug, PartialEq)]
            pub struct Flags(pub u32);
            impl Flags { pub const A: Flags = root::net::Flags(1); pub const B: Flags = root::net::Flags(2); }
            impl ::std::ops::BitOr<root::net::Flags> for root::net::Flags {
                type Output = Self;
                fn bitor(self, other: Self) -> Self { root::net::Flags(self.0 | other.0) }
            }
        }
    }
}

#[test]
fn an_anonymous_enum_in_a_struct_prints_with_the_prefix_and_parses_without_it() {
    assert_eq!(sys::Packet_PACKET_ACK.to_string(), "Packet_PACKET_ACK");
    let parsed = sys::Packet__bindgen_ty_1::from_layout_name("PACKET_ACK");
    assert_eq!(parsed, Some(sys::Packet_PACKET_ACK));
}

#[test]
fn the_spelling_of_c_gives_way_to_another_constants_name() {
    assert_eq!("Packet_NAK".parse(), Ok(sys::Packet_NAK));
    assert_eq!("NAK".parse(), Ok(sys::Packet_NAK));
}

#[test]
fn a_bitfield_in_a_namespace_is_flags() {
    assert_eq!(sys::root::net::Flags(3).to_string(), "A | B");
}

#[test]
fn a_discriminant_may_have_shifts_and_generic_arguments() {
    #[layout_names]
    mod computed {
        const fn sum<const A: isize, const B: isize>() -> isize {
            A + B
        }
        pub(super) enum Size {
            Small = 1 << 2,
            Large = sum::<3, 4>(),
            Larger,
        }
    }
    assert_eq!(computed::Size::NAMES, ["Small", "Large", "Larger"]);
    assert_eq!(computed::Size::from_raw(8).unwrap().layout_name(), "Larger");
}
