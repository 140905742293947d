//! `#[serde(with = "kernel_names::serde")]`.

use kernel_names::LayoutName;
use serde::de::value::{BytesDeserializer, Error};
use serde::{Deserialize, Serialize};

#[derive(LayoutName, Debug, PartialEq)]
#[layout_name(prefix = "S_", ignore_case)]
enum Storage {
    #[layout_name(alias = "FULL")]
    Dense,
    Tiled(u8),
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Config(#[serde(with = "kernel_names::serde")] Storage);

const DENSE: Config = Config(Storage::Dense);

fn read(json: &str) -> Result<Config, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

#[test]
fn a_variant_is_written_as_its_name() {
    assert_eq!(serde_json::to_string(&DENSE).unwrap(), r#""S_DENSE""#);
}

#[test]
fn a_variant_with_fields_is_not_written() {
    let error = serde_json::to_string(&Config(Storage::Tiled(8))).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"Storage "S_TILED" has fields, which its name would lose; derive `Serialize` instead"#
    );
}

#[test]
fn borrowed_escaped_owned_and_streamed_text_is_read() {
    assert_eq!(read(r#""S_DENSE""#), Ok(DENSE));
    assert_eq!(read(r#""s_\u0066ull""#), Ok(DENSE));
    let owned: Config = serde_json::from_value("S_DENSE".into()).unwrap();
    let streamed: Config = serde_json::from_reader(&br#""S_DENSE""#[..]).unwrap();
    assert_eq!([owned, streamed], [DENSE, DENSE]);
}

#[test]
fn bytes_are_read_if_they_are_text() {
    let read = |bytes| kernel_names::serde::deserialize(BytesDeserializer::<Error>::new(bytes));
    assert_eq!(read(b"S_DENSE"), Ok(Storage::Dense));
    assert!(read(b"S_\xff").is_err());
}

#[test]
fn errors_say_what_was_expected() {
    let parse_error = "dense".parse::<Storage>().unwrap_err();
    assert_eq!(
        read(r#""dense""#),
        Err(format!("{parse_error} at line 1 column 7"))
    );
    let error = read("0").unwrap_err();
    assert!(
        error.contains("expected the name of a variant of Storage"),
        "{error}"
    );
}
