//! Random signatures and clauses. `c` and `rust` write the same function for each: it hashes every
//! argument, returns the hash, and adds it to what each `*mut` points to.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    pub(crate) rust: &'static str,
    pub(crate) c: &'static str,
    bytes: usize,
}

#[rustfmt::skip]
const NUMBERS: [Number; 10] = {
    const fn number(rust: &'static str, c: &'static str, bytes: usize) -> Number {
        Number { rust, c, bytes }
    }
    [
        number("f32", "float", 4), number("f64", "double", 8),
        number("i8", "int8_t", 1), number("i16", "int16_t", 2), number("i32", "int32_t", 4), number("i64", "int64_t", 8),
        number("u8", "uint8_t", 1), number("u16", "uint16_t", 2), number("u32", "uint32_t", 4), number("u64", "uint64_t", 8),
    ]
};

impl Number {
    pub(crate) fn is_float(self) -> bool {
        self.rust.starts_with('f')
    }

    fn is_unsigned(self) -> bool {
        self.rust.starts_with('u')
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Value,
    Reads,
    Writes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Vector,
    Uniform,
    /// The step, and the parameter that holds it unless it is constant.
    Linear(i32, Option<usize>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param {
    pub(crate) number: Number,
    pub(crate) form: Form,
    pub(crate) kind: Kind,
}

impl Param {
    /// The value of a uniform number, and the first of a linear one.
    pub(crate) fn first(self) -> i32 {
        if self.number.is_unsigned() { 2 } else { -2 }
    }
}

#[derive(Debug)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) result: Option<Number>,
    pub(crate) params: Vec<Param>,
    simdlen: Option<usize>,
    in_branch: Option<bool>,
    /// Whether Rust defines it as a function of arrays.
    pub(crate) of_arrays: bool,
    /// Whether to call it in a loop without a condition, and in one with. GCC 15 crashes on some others.
    pub(crate) loops: [bool; 2],
}

/// The positions in a loop, which is past the most lanes.
pub(crate) const LENGTH: usize = 70;
/// A pointer starts in the middle of twice this many elements.
pub(crate) const MIDDLE: usize = 3 * LENGTH;

impl Case {
    /// `narrow` is for AArch64, where GCC makes few variants of mixed sizes or many lanes.
    pub(crate) fn random(index: usize, random: &mut Rng, narrow: bool) -> Self {
        // Every other case is of the kind that GCC's loops like: a few types, of one size.
        let is_plain = index.is_multiple_of(2);
        let base = [4, 8, 4, 8, 1, 2][random.usize(..if is_plain { 4 } else { 6 })];
        let is_mixed = !is_plain && random.u8(..4) < if narrow { 1 } else { 3 };
        let near =
            |it: &&Number| is_mixed || it.bytes == base || (!is_plain && it.bytes == 2 * base);
        let numbers: Vec<Number> = NUMBERS.iter().filter(near).copied().collect();
        let number = |random: &mut Rng| numbers[random.usize(..numbers.len())];

        let result = (is_plain || random.u8(..3) > 0).then(|| number(random));
        // Some have more parameters than there are registers.
        let count = [1, 2, 2, 3, 0, 5, 12, 18][random.usize(..if is_plain { 4 } else { 8 })];
        let mut params: Vec<Param> = Vec::new();
        for _ in 0..count {
            let number = number(random);
            params.push(Param::random(number, &params, random));
        }
        if result.is_none() {
            let (number, kind) = (number(random), Kind::Linear(1, None));
            let form = Form::Writes;
            params.push(Param { number, form, kind });
        }
        let first_vector = params.iter().find(|param| param.kind == Kind::Vector);
        let bytes = (result.or(first_vector.map(|it| it.number))).map_or(4, |it| it.bytes);
        let most = if narrow { 16 } else { 256 } / bytes;
        let simdlen = (2 << random.usize(..6)).min(most);
        let in_branch = [None, Some(true), Some(false)][index / 2 % 3];
        Self {
            name: format!("case_{index}"),
            result,
            simdlen: (!is_plain && random.bool()).then_some(simdlen),
            in_branch,
            // A function of arrays may see a lane twice, so it cannot add to memory.
            of_arrays: random.bool() && params.iter().all(|it| it.form != Form::Writes),
            params,
            loops: [
                in_branch != Some(true) && (is_plain || !narrow),
                in_branch != Some(false) && is_plain,
            ],
        }
    }

    /// The clauses, which C and Rust spell alike.
    pub(crate) fn clauses(&self) -> Vec<String> {
        let listed = self.params.iter().enumerate();
        let listed = listed.filter_map(|(at, param)| match param.kind {
            Kind::Vector => None,
            Kind::Uniform => Some(format!("uniform(p{at})")),
            Kind::Linear(step, None) => Some(format!("linear(p{at}: {step})")),
            Kind::Linear(_, Some(source)) => Some(format!("linear(p{at}: p{source})")),
        });
        let branch = |masked| if masked { "inbranch" } else { "notinbranch" };
        listed
            .chain(self.simdlen.map(|lanes| format!("simdlen({lanes})")))
            .chain(self.in_branch.map(|masked| branch(masked).to_owned()))
            .collect()
    }

    /// What `text` makes of each parameter and its position, joined.
    pub(crate) fn each(&self, separator: &str, text: impl Fn(usize, Param) -> String) -> String {
        let texts = self.params.iter().enumerate().map(|(at, &it)| text(at, it));
        let texts: Vec<String> = texts.filter(|text| !text.is_empty()).collect();
        texts.join(separator)
    }
}

impl Param {
    fn random(number: Number, earlier: &[Self], random: &mut Rng) -> Self {
        let form = match random.u8(..10) {
            0 => Form::Reads,
            1 if random.bool() => Form::Writes,
            _ => Form::Value,
        };
        let is_source =
            |it: &Self| it.kind == Kind::Uniform && it.form == Form::Value && !it.number.is_float();
        let linear = match earlier.iter().position(is_source) {
            Some(source) if random.bool() => Kind::Linear(earlier[source].first(), Some(source)),
            _ if form == Form::Value && number.is_unsigned() => {
                Kind::Linear(random.i32(1..4), None)
            }
            _ => Kind::Linear([-2, -1, 1, 1, 3][random.usize(..5)], None),
        };
        let kind = match (form, random.u8(..10)) {
            (Form::Writes, _) | (Form::Reads, ..5) => linear,
            (Form::Value, ..2) if !number.is_float() => linear,
            (Form::Reads, _) | (Form::Value, 2..4) => Kind::Uniform,
            (Form::Value, _) => Kind::Vector,
        };
        Self { number, form, kind }
    }
}
