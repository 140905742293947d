//! Every kind of value through serde, in text and binary formats.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};

use kernel_names::{LayoutName, layout_names};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Status(i64);

#[layout_names(impls(serde))]
impl Status {
    const FAILED: Self = Self(-1);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Access(u64);

#[layout_names(flags, impls(serde))]
impl Access {
    const READ: Self = Self(1);
    const WRITE: Self = Self(2);
    const BOTH: Self = Self(3);
}

#[derive(LayoutName, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[layout_name(impls(serde))]
#[repr(i16)]
enum Mode {
    Fast = 4,
    #[layout_name(fallback)]
    Other(i16),
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Record<T: Ord> {
    list: Vec<T>,
    maybe: Option<T>,
    keys: BTreeMap<T, u8>,
}

fn round_trip<T: Serialize + DeserializeOwned + Display + Debug + Ord + Copy>(values: &[T]) {
    let record = Record {
        list: values.to_vec(),
        maybe: Some(values[0]),
        keys: values.iter().copied().zip(0..).collect(),
    };
    let json = serde_json::to_string(&record).unwrap();
    assert_eq!(serde_json::from_str::<Record<T>>(&json).unwrap(), record);
    let toml = toml::to_string(&record).unwrap();
    assert_eq!(toml::from_str::<Record<T>>(&toml).unwrap(), record);
    let bytes = postcard::to_allocvec(&record).unwrap();
    assert_eq!(postcard::from_bytes(&bytes), Ok(record));
    for value in values {
        assert_eq!(serde_json::to_value(value).unwrap(), value.to_string());
        assert_eq!(
            postcard::to_allocvec(value),
            postcard::to_allocvec(&value.to_string())
        );
    }
}

#[test]
fn any_value_is_stored_as_its_text_and_read_back() {
    round_trip(&[-1, 0, 77, -77, i64::MIN, i64::MAX].map(Status));
    round_trip(&[0, 1, 3, 0x42, 0x40, u64::MAX].map(Access));
    round_trip(&[4, 5, 0, -9, i16::MAX].map(Mode::from_raw_or_fallback));
}

#[test]
fn the_adapter_takes_a_newtype() {
    #[derive(Serialize, Deserialize, Debug, PartialEq)]
    struct Config(#[serde(with = "kernel_names::serde")] Access);

    assert_eq!(
        serde_json::to_string(&Config(Access(0x41))).unwrap(),
        r#""READ | 0x40""#
    );
    assert_eq!(
        serde_json::from_str(r#""READ|WRITE""#).ok(),
        Some(Config(Access::BOTH))
    );
}

#[test]
fn a_stored_number_of_the_wrong_range_or_type_is_explained() {
    let message = |json| serde_json::from_str::<Mode>(json).unwrap_err().to_string();
    assert!(message(r#""70000""#).starts_with(r#"Mode "70000" is out of range"#));
    assert!(message("7").contains("expected a string with a name or a number of Mode"));
}
