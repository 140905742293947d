//! Holds one type of the bindings to its C enum. It runs in a generated crate, beside them.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use bitflags::Flags;
use kernel_names::layout_name::Numbered;

/// A type's conversions, so that the checks are compiled once and not for each type.
pub(crate) struct Subject {
    names: &'static [&'static str],
    print: fn(i128) -> Option<String>,
    parse: fn(&str) -> Option<i128>,
}

pub(crate) fn subject<T: Numbered + Display + FromStr>() -> Subject {
    Subject {
        names: T::names(),
        print: |number| Some(T::from_number(number)?.to_string()),
        parse: |text| Some(text.parse::<T>().ok()?.to_number()),
    }
}

impl Subject {
    /// `constants` are what the C compiler says. Prints how many there are.
    pub(crate) fn has(&self, constants: &[(&str, i128)], keeps_numbers: bool) {
        let first_with = |value| {
            constants
                .iter()
                .find(|each| each.1 == value)
                .map(|each| each.0)
        };
        let mut listed = Vec::new();
        for &(name, value) in constants {
            assert_eq!((self.parse)(name), Some(value), "{name}");
            assert_eq!((self.print)(value).as_deref(), first_with(value), "{name}");
            if first_with(value) == Some(name) && !name.contains("MAX_ENUM") {
                listed.push(name);
            }
        }
        assert_eq!(self.names, listed);

        let unknown = (0..).find(|&value| first_with(value).is_none()).unwrap();
        let back = (self.print)(unknown).and_then(|text| (self.parse)(&text));
        assert_eq!(back, keeps_numbers.then_some(unknown), "beside {listed:?}");
        println!("constants {}", constants.len());
    }

    /// Checks spellings that parse but are not printed.
    pub(crate) fn also_parses(&self, constants: &[(&str, i128)]) {
        for &(name, value) in constants {
            assert_eq!((self.parse)(name), Some(value), "{name}");
        }
    }

    /// `Theirs` has the same flags, less the sentinel.
    pub(crate) fn has_the_text_of<Theirs: Flags<Bits = u32> + Debug>(&self) {
        let known = Theirs::all().bits();
        let mut rng = fastrand::Rng::with_seed(known.into());
        for round in 0..200 {
            let bits = rng.u32(..) & if round % 4 == 0 { !0 } else { known };
            let (ours, mut theirs) = ((self.print)(bits.into()).unwrap(), String::new());
            bitflags::parser::to_writer(&Theirs::from_bits_retain(bits), &mut theirs).unwrap();
            let whole = Theirs::FLAGS
                .iter()
                .find(|flag| flag.value().bits() == bits);
            let expected =
                whole.map_or(if bits == 0 { "0x0" } else { &theirs }, |flag| flag.name());
            assert_eq!(ours, expected);
            assert_eq!(
                [&ours, &theirs].map(|text| (self.parse)(text)),
                [Some(bits.into()); 2]
            );
            assert_eq!(
                bitflags::parser::from_str::<Theirs>(&ours).unwrap().bits(),
                bits
            );
        }
        println!("flags 1");
    }
}
