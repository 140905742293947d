//! `unlisted`.

use kernel_names::LayoutName;
use kernel_names::layout_name::{Named, Numbered};

#[derive(LayoutName, Clone, Copy, Debug, PartialEq)]
#[repr(u16)]
enum Mode {
    #[layout_name(unlisted, fallback, alias = "NONE")]
    Invalid = 900,
    Fast = 5,
    #[layout_name(unlisted)]
    Count = 300,
    Exact = 70,
}

#[test]
fn an_unlisted_variant_prints_and_parses() {
    for (mode, name) in [
        (Mode::Invalid, "INVALID"),
        (Mode::Count, "COUNT"),
        (Mode::Exact, "EXACT"),
    ] {
        assert_eq!((mode.layout_name(), name.parse()), (name, Ok(mode)));
        assert_eq!(Mode::from_raw(mode as u16), Some(mode));
        assert_eq!(mode.to_number(), mode as i128);
    }
    assert_eq!("NONE".parse(), Ok(Mode::Invalid));
    assert_eq!(Mode::from_raw_or_fallback(6), Mode::Invalid);
}

#[test]
fn an_unlisted_variant_is_in_no_list() {
    assert_eq!(Mode::NAMES, ["FAST", "EXACT"]);
    assert_eq!(<Mode as LayoutName>::NAMES, Mode::NAMES);
    assert_eq!(Mode::VARIANTS, [Mode::Fast, Mode::Exact]);
    assert_eq!(Mode::variants().collect::<Vec<_>>(), Mode::VARIANTS);
    let message = "?".parse::<Mode>().unwrap_err().to_string();
    assert!(message.ends_with(r#"one of "FAST", "EXACT""#), "{message}");
}
