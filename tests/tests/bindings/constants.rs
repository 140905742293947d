//! The attribute on the `impl` of a newtype.

use std::ffi::CStr;
use std::fmt::Display;

use kernel_names::layout_name::{Named, Numbered};
use kernel_names::{MemoryLayout, layout_names};

mod sys {
    pub(super) const CUDNN_STATUS_BAD_PARAM: u32 = 2000;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Status(u32);

#[layout_names(prefix = "CUDNN_STATUS_")]
impl Status {
    #[layout_name(unlisted)]
    const FIRST: Self = Self(0);
    const SUCCESS: Self = Self(0);
    const OK: Status = Self::SUCCESS;
    /// Documented.
    #[layout_name(alias = "EINVAL")]
    const BAD_PARAM: Self = Self(sys::CUDNN_STATUS_BAD_PARAM);
    const LIMIT: usize = 3;
    const fn is_ok(self) -> bool {
        self.0 == 0
    }
    #[layout_name(rename = "32F")]
    const F32: Self = Status(1 << 5);
    #[allow(non_upper_case_globals)]
    const r#asWritten: Self = Self(7);
    #[layout_name(unlisted, full_name = "END")]
    const END: Self = Self(u32::MAX);
}

#[test]
fn names_work_both_ways_in_constants() {
    const NAME: Option<&str> = Status::BAD_PARAM.layout_name();
    const C_NAME: Option<&CStr> = Status::F32.layout_name_cstr();
    const PARSED: Option<Status> = Status::from_layout_name("CUDNN_STATUS_EINVAL");
    assert_eq!(
        (NAME, C_NAME),
        (Some("CUDNN_STATUS_BAD_PARAM"), Some(c"CUDNN_STATUS_32F"))
    );
    assert_eq!(PARSED, Some(Status::BAD_PARAM));
    assert_eq!(
        (Status(77).layout_name(), Status(77).layout_name_cstr()),
        (None, None)
    );
    assert_eq!(Status::from_layout_name("77"), None);
    assert!(Status::OK.is_ok() && Status::LIMIT == 3);
}

#[test]
fn of_constants_with_one_value_the_first_listed_prints_and_all_parse() {
    assert_eq!(Status::OK.to_string(), "CUDNN_STATUS_SUCCESS");
    for name in [
        "CUDNN_STATUS_FIRST",
        "CUDNN_STATUS_SUCCESS",
        "CUDNN_STATUS_OK",
    ] {
        assert_eq!(name.parse(), Ok(Status(0)));
    }
}

#[test]
fn the_lists_have_each_listed_value_once() {
    let stems = Status::NAMES
        .iter()
        .map(|name| &name["CUDNN_STATUS_".len()..]);
    assert_eq!(
        stems.collect::<Vec<_>>(),
        ["SUCCESS", "BAD_PARAM", "32F", "asWritten"]
    );
    assert_eq!(Status::VARIANTS, [0, 2000, 32, 7].map(Status));
    assert_eq!(Status::names(), Status::NAMES);
    assert_eq!(Status::variants().collect::<Vec<_>>(), Status::VARIANTS);
    assert_eq!(
        (Status::END.to_string(), "END".parse()),
        ("END".into(), Ok(Status::END))
    );
}

#[test]
fn a_wrong_name_gets_the_usual_error() {
    assert_eq!(
        "bad_parm".parse::<Status>().unwrap_err().to_string(),
        "unknown Status \"bad_parm\" (did you mean \"CUDNN_STATUS_BAD_PARAM\"?); expected one of \
         \"CUDNN_STATUS_SUCCESS\", \"CUDNN_STATUS_BAD_PARAM\", \"CUDNN_STATUS_32F\", \
         \"CUDNN_STATUS_asWritten\", or a number"
    );
}

#[test]
fn a_number_is_padded_like_a_name_and_never_cut() {
    let unknown = Status(777);
    let shown = format!(
        "{unknown:5}|{unknown:>5}|{unknown:*^6}|{unknown:.1}|{:5.2}|",
        Status::END
    );
    assert_eq!(shown, "777  |  777|*777**|777|EN   |");
}

#[test]
fn one_function_serves_newtypes_and_enums() {
    fn check<T: Numbered + Display>(status: T) -> Result<(), String> {
        assert_eq!(
            T::from_number(status.to_number()).unwrap().name(),
            status.name()
        );
        match status.to_number() {
            0 => Ok(()),
            number => Err(format!("{status} is {number}")),
        }
    }
    assert_eq!(
        [check(Status::OK), check(MemoryLayout::Default)],
        [Ok(()), Ok(())]
    );
    assert_eq!(check(Status(77)).unwrap_err(), "77 is 77");
    assert_eq!(
        check(MemoryLayout::Other).unwrap_err(),
        "HIPTENSOR_MEMORY_LAYOUT_OTHER is 3"
    );
    assert_eq!(
        [Status::from_number(-1), Status::from_number(1 << 32)],
        [None, None]
    );
}

#[test]
fn constants_follow_cfg() {
    struct Backend(u8);
    #[layout_names(ignore_case)]
    impl Backend {
        #[cfg(not(test))]
        const ABSENT: Self = Self(missing::ABSENT);
        #[cfg(any(test, feature = "toolchain"))]
        #[layout_name(alias = "HOST")]
        const CPU: Self = Self(1);
        #[cfg(test)]
        const GPU: Self = Self(2);
        #[cfg(not(test))]
        const GPU: Self = Self(3);
    }
    assert_eq!(Backend::NAMES, ["CPU", "GPU"]);
    assert_eq!(
        ["host", "gpu"].map(|name| name.parse::<Backend>().unwrap().0),
        [1, 2]
    );
}

#[test]
fn macro_rules_may_supply_every_part() {
    macro_rules! wrap {
        ($public:vis $name:ty, $prefix:literal, $($(#[$meta:meta])* $constant:ident = $value:expr),*) => {
            #[layout_names(prefix = $prefix)]
            impl $name { $($(#[$meta])* $public const $constant: $name = Self($value * 2);)* }
        };
    }
    #[derive(Debug, PartialEq)]
    struct Size(u8);
    wrap!(pub(crate) Size, "SIZE_", #[doc = "Two."] SMALL = 1, #[layout_name(unlisted)] LARGE = 2 + 3);
    assert_eq!(Size::NAMES, ["SIZE_SMALL"]);
    assert_eq!("SIZE_LARGE".parse(), Ok(Size(10)));
}

#[test]
fn the_type_may_be_elsewhere_and_have_its_own_traits() {
    mod elsewhere {
        pub(super) struct Own(pub(super) i8);
    }
    #[layout_names(skip(Display), crate = "kernel_names")]
    impl elsewhere::Own {
        const ONLY: elsewhere::Own = Self(-1);
    }
    impl Display for elsewhere::Own {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "<{}>", self.layout_name().unwrap_or("?"))
        }
    }
    assert_eq!(elsewhere::Own::VARIANTS[0].to_string(), "<ONLY>");
}
