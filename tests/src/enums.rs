//! Writes the source of enums, for crates that tests and benchmarks generate.

use std::collections::HashSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::data;

/// An enum whose variants are `V0`, `V1` and so on.
#[derive(Clone)]
pub struct Spec {
    /// Each variant's name, then its aliases.
    pub variants: Vec<Vec<String>>,
    /// Each variant's discriminant. Empty to leave them implicit.
    pub values: Vec<i32>,
    /// Whether parsing ignores ASCII case.
    pub ignore_case: bool,
}

impl Spec {
    /// One variant for each name.
    pub fn new(names: impl IntoIterator<Item = String>) -> Self {
        Self {
            variants: names.into_iter().map(|name| vec![name]).collect(),
            values: Vec::new(),
            ignore_case: false,
        }
    }

    /// The enum called `name` in `c-enums.tsv`. A repeated value is an alias.
    pub fn from_c_enum(name: &str) -> Self {
        let mut spec = Self::new([]);
        let rows = data::table("c-enums.tsv").into_iter();
        for row in rows.filter(|row| row["enum"] == name) {
            let (c_name, value) = (row["c_name"].clone(), row["value"].parse().unwrap());
            match spec.values.iter().position(|&known| known == value) {
                Some(variant) => spec.variants[variant].push(c_name),
                None => {
                    spec.variants.push(vec![c_name]);
                    spec.values.push(value);
                }
            }
        }
        spec
    }

    /// `count` names of one to three words after a long prefix, the same on every call.
    pub fn generated(count: usize) -> Self {
        let words = "ROW COLUMN MAJOR TILED PACKED BLOCK SPARSE DENSE BANDED UPPER LOWER NCHW NHWC \
                     VECT 16 32 SWIZZLED PLANAR INTERLEAVED PADDED";
        let words: Vec<_> = words.split(' ').collect();
        let mut rng = Rng::with_seed(1);
        let mut name = || {
            let tail: Vec<_> = (0..rng.u8(1..=3))
                .map(|_| *rng.choice(&words).unwrap())
                .collect();
            format!("HIPTENSOR_MEMORY_LAYOUT_{}", tail.join("_"))
        };
        // The words make only about 8,000 names, so further ones are numbered.
        let names = (0..).map(|n| match n {
            ..10_000 => name(),
            _ => format!("{}_{n}", name()),
        });
        Self::new(distinct(names).take(count))
    }

    /// The same enum under `ignore_case`.
    pub fn ignoring_case(mut self) -> Self {
        self.ignore_case = true;
        self
    }

    /// The same enum with the discriminant `value(index)` for each variant.
    pub fn with_values(mut self, value: impl FnMut(i32) -> i32) -> Self {
        self.values = (0..self.variants.len() as i32).map(value).collect();
        self
    }

    /// A newtype with `#[layout_names]`, and beside it `name` and `value`, written as `match`es.
    pub fn as_newtype(&self, ident: &str) -> String {
        let (mut constants, mut names, mut values) = (String::new(), String::new(), String::new());
        for (index, (spellings, value)) in self.variants.iter().zip(&self.values).enumerate() {
            let attribute = attribute(["layout_name", "rename", "alias"], spellings);
            writeln!(
                constants,
                "{attribute} pub const V{index}: Self = Self({value});"
            )
            .unwrap();
            writeln!(names, "{value} => {:?},", spellings[0]).unwrap();
            for spelling in spellings {
                writeln!(values, "{spelling:?} => {value},").unwrap();
            }
        }
        format!(
            "#[derive(Clone, Copy, Debug, PartialEq)] pub struct {ident}(pub i32);
            #[kernel_names::layout_names] impl {ident} {{ {constants} }}
            #[inline] pub fn name(value: {ident}) -> Option<&'static str> {{
                Some(match value.0 {{ {names} _ => return None }})
            }}
            #[inline] pub fn value(name: &str) -> Option<{ident}> {{
                Some({ident}(match name {{ {values} _ => return None }}))
            }}"
        )
    }

    /// The enum with `#[derive(LayoutName)]`.
    pub fn with_layout_name(&self, ident: &str) -> String {
        self.with_option(ident, if self.ignore_case { "ignore_case" } else { "" })
    }

    /// The same with this option, whatever `ignore_case` is.
    pub fn with_option(&self, ident: &str, option: &str) -> String {
        let head = format!("#[derive(kernel_names::LayoutName)] #[layout_name({option})]");
        self.source(ident, &head, |spellings| {
            attribute(["layout_name", "rename", "alias"], spellings)
        })
    }

    /// The enum with these of strum's derives and enum-wide options.
    pub fn with_strum(&self, ident: &str, derives: &[&str], options: &[&str]) -> String {
        let derives = derives.join(", strum::");
        let ignore_case = self.ignore_case.then_some(&"ascii_case_insensitive");
        let mut head = format!("#[derive(strum::{derives})]");
        for option in options.iter().chain(ignore_case) {
            write!(head, " #[strum({option})]").unwrap();
        }
        self.source(ident, &head, |spellings| {
            attribute(["strum", "to_string", "serialize"], spellings)
        })
    }

    /// The enum with neither, to show what the compiler spends on it anyway.
    pub fn without_derive(&self, ident: &str) -> String {
        self.source(ident, "", |_| String::new())
    }

    fn source(&self, ident: &str, head: &str, attribute: fn(&[String]) -> String) -> String {
        let mut source =
            format!("{head}\n#[derive(Clone, Copy)] #[repr(i32)]\npub enum {ident} {{\n");
        for (index, spellings) in self.variants.iter().enumerate() {
            let value = self.values.get(index).map(|value| format!(" = {value}"));
            let (attribute, value) = (attribute(spellings), value.unwrap_or_default());
            writeln!(source, "{attribute} V{index}{value},").unwrap();
        }
        source + "}\n"
    }
}

fn attribute([path, name, alias]: [&str; 3], spellings: &[String]) -> String {
    let aliases = spellings[1..]
        .iter()
        .map(|text| format!(", {alias} = {text:?}"));
    format!(
        "#[{path}({name} = {:?}{})]",
        spellings[0],
        aliases.collect::<String>()
    )
}

/// The names without repeats.
pub fn distinct(names: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut seen = HashSet::new();
    names.filter(move |name| seen.insert(name.clone()))
}
