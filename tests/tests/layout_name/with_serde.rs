//! `#[serde(with = "kernel_names::serde")]`.

use kernel_names::{LayoutName, MemoryLayout};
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
fn memory_layout_is_stored_as_the_adapter_stores_it() {
    #[derive(Serialize)]
    struct Adapted(#[serde(with = "kernel_names::serde")] MemoryLayout);

    let layouts = vec![Some(MemoryLayout::RowMajor), None];
    let json = serde_json::to_string(&layouts).unwrap();
    assert_eq!(json, r#"["HIPTENSOR_MEMORY_LAYOUT_ROW_MAJOR",null]"#);
    assert_eq!(serde_json::from_str::<Vec<_>>(&json).ok(), Some(layouts));
    for &layout in MemoryLayout::VARIANTS {
        let bytes = postcard::to_allocvec(&Adapted(layout)).unwrap();
        assert_eq!(postcard::to_allocvec(&layout).unwrap(), bytes);
        assert_eq!(postcard::from_bytes(&bytes), Ok(layout));
    }
}

#[test]
fn code_that_is_generic_over_the_trait_can_use_the_adapter() {
    fn stored<T: LayoutName>(value: &T) -> serde_json::Value {
        kernel_names::serde::serialize(value, serde_json::value::Serializer).unwrap()
    }
    assert_eq!(stored(&Storage::Dense), "S_DENSE");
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
fn deserializing_errors_say_what_was_expected() {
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
