//! `impls(Debug)`, and the traits that a module implements by hand.

use kernel_names::{LayoutName, layout_names};

#[layout_names(impls(Debug))]
#[allow(nonstandard_style, dead_code, unreachable_pub)]
#[rustfmt::skip]
mod sys {
    impl Status { pub const LOST: Status = Status(-4); }
    #[repr(transparent)]
    #[derive(Debug, Copy, Clone)]
    pub struct Status(pub i32);

    impl Queue { pub const COMPUTE: Queue = Queue(2); }
    #[cfg_attr(test, derive(::core::fmt::Debug), derive(Clone))]
    pub struct Queue(pub u32);

    #[derive(Debug)]
    pub enum Word { type_ }

    #[derive(Debug)]
    pub struct Handle(pub u64);

    pub type Count = u32;

    #[derive(Debug)]
    pub struct Report { pub status: Status, pub queue: Queue, pub word: Word, pub handle: Handle, pub count: Count }

    pub enum Own { A }
    impl ::core::fmt::Debug for Own {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { f.write_str("own") }
    }
    impl ::core::fmt::Display for Own {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { write!(f, "<{self:?}>") }
    }
}

#[test]
fn a_struct_shows_the_names_of_its_fields_values() {
    let report = sys::Report {
        status: sys::Status::LOST,
        queue: sys::Queue(7).clone(),
        word: sys::Word::type_,
        handle: sys::Handle(1),
        count: 2,
    };
    assert_eq!(
        format!("{report:?}"),
        "Report { status: LOST, queue: 7, word: type, handle: Handle(1), count: 2 }"
    );
}

#[test]
fn a_trait_that_the_module_implements_by_hand_is_left_to_it() {
    assert_eq!(sys::Own::A.to_string(), "<own>");
    assert_eq!(sys::Own::A.layout_name(), "A");
}

#[test]
fn debug_prints_what_display_does_on_an_impl_and_on_the_derive() {
    struct Access(u8);
    #[layout_names(flags, impls(Debug))]
    impl Access {
        const READ: Self = Self(1);
    }
    #[derive(LayoutName)]
    #[layout_name(prefix = "L_", impls(Debug))]
    enum Layout {
        RowMajor,
    }
    assert_eq!(
        format!(
            "{:?} {:?} {:>5?}",
            Access(5),
            Layout::RowMajor,
            Access::READ
        ),
        "READ | 0x4 L_ROW_MAJOR  READ"
    );
}
