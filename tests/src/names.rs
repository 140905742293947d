//! Vector variant names: random ones, and how they compare with LLVM's reading.

use fastrand::Rng;
use kernel_names::vfabi::{
    Builder, Error, Isa, Lanes, Param, ParamKind, Signature, Step, Type, Variant,
};

use crate::data::Row;

/// Every ISA, with its word in `vec_variant!`.
pub const ISAS: [(Isa, &str); 8] = [
    (Isa::Llvm, "llvm"),
    (Isa::Sse, "sse"),
    (Isa::Avx, "avx"),
    (Isa::Avx2, "avx2"),
    (Isa::Avx512, "avx512"),
    (Isa::AdvSimd, "advsimd"),
    (Isa::Sve, "sve"),
    (Isa::Rvv, "rvv"),
];

/// Every type that a parameter can have.
pub const TYPES: [Type; 8] = [
    Type::I8,
    Type::I16,
    Type::I32,
    Type::I64,
    Type::F16,
    Type::F32,
    Type::F64,
    Type::Ptr,
];

/// The arguments of one name, which may break the rules.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields are the builder's arguments")]
pub struct Request {
    pub isa: Isa,
    pub masked: bool,
    pub lanes: Lanes,
    pub params: Vec<Param<'static>>,
    pub name: Option<&'static str>,
    pub redirect: Option<&'static str>,
}

/// One of `items`.
pub fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

/// Usually one of `good`, and now and then one of `bad`.
fn mostly<T: Copy>(rng: &mut Rng, good: &[T], bad: &[T]) -> T {
    let items = if rng.u8(..16) == 0 { bad } else { good };
    pick(rng, items)
}

impl Request {
    /// A request from anywhere in the grammar, with values at and beyond each limit.
    pub fn random(rng: &mut Rng) -> Self {
        let symbol = |rng: &mut Rng| {
            let good = [
                "f",
                "sin",
                "_Z3fooi",
                "llvm.exp.f32",
                "é$1",
                "?f@@YAMM@Z",
                "a\"b\\c",
            ];
            mostly(
                rng,
                &good,
                &[
                    "", "a,b", "a b", "a(", "a)", "a[", "a]", "a\0", "a\n", "a@V1",
                ],
            )
        };
        let lanes = Lanes::Fixed(mostly(rng, &[1, 2, 3, 4, 8, 10, 256, u32::MAX], &[0]));
        let name = (rng.u8(..4) > 0).then(|| symbol(rng));
        Self {
            isa: pick(rng, &ISAS).0,
            masked: rng.bool(),
            lanes: if rng.u8(..5) == 0 {
                Lanes::Scalable
            } else {
                lanes
            },
            params: (0..rng.u8(..5)).map(|_| random_param(rng)).collect(),
            name,
            redirect: (rng.u8(..10) < if name.is_some() { 5 } else { 1 }).then(|| symbol(rng)),
        }
    }

    /// What the builder makes of it.
    pub fn build(&self) -> Result<String, Error> {
        let mut builder = Builder::new(self.isa, self.lanes, &self.params).masked(self.masked);
        builder = self.name.map_or(builder, |name| builder.name(name));
        builder = self
            .redirect
            .map_or(builder, |symbol| builder.redirect(symbol));
        let name = builder.build()?;
        assert_eq!(name.write_to(&mut [0; 2048]), Ok(&*name.to_string()));
        Ok(name.to_string())
    }
}

fn random_param(rng: &mut Rng) -> Param<'static> {
    const MAX: i64 = i32::MAX as i64;
    let step = match rng.u8(..5) {
        0 => Step::Arg(rng.usize(..3)),
        _ => Step::Constant(mostly(
            rng,
            &[1, -1, 2, 8, -16, 100, MAX, -MAX],
            &[0, MAX + 1, -MAX - 1, i64::MIN],
        )),
    };
    let linear = pick(
        rng,
        &[
            Param::linear as fn(_) -> _,
            Param::linear_ref,
            Param::linear_val,
            Param::linear_uval,
        ],
    );
    let param = mostly(
        rng,
        &[Param::VECTOR, Param::UNIFORM, linear(step)],
        &[Param::SCALAR],
    );
    match rng.u8(..5) {
        0 => param.aligned(mostly(rng, &[1, 16, 4096, 1 << 63], &[0, 3, 24])),
        _ => param,
    }
}

/// A name that the builder accepts.
pub fn random_name(rng: &mut Rng) -> String {
    std::iter::repeat_with(|| Request::random(rng).build())
        .find_map(Result::ok)
        .unwrap()
}

/// `name` with one to three small edits.
pub fn mutate(rng: &mut Rng, name: &str) -> String {
    const LONG: [&str; 7] = [
        "_LLVM_",
        "ls0",
        "2147483648",
        "18446744073709551616",
        "(g)",
        "@@V",
        "n-1",
    ];
    let mut pieces: Vec<String> = name.chars().map(String::from).collect();
    for _ in 0..rng.u8(1..=3) {
        let letters: Vec<char> = "_bcdensrZMNxvulRLUasn-01248hq(), é\0".chars().collect();
        let piece = if rng.u8(..8) == 0 {
            pick(rng, &LONG).into()
        } else {
            pick(rng, &letters).into()
        };
        let at = rng.usize(..pieces.len());
        match rng.u8(..3) {
            0 => pieces[at] = piece,
            1 => pieces[at].clear(),
            _ => pieces[at] += &piece,
        }
    }
    pieces.concat()
}

/// The type that LLVM IR calls `text`, if there is a [`Type`] for it.
pub fn parse_type(text: &str) -> Option<Type> {
    TYPES
        .into_iter()
        .chain([Type::Void])
        .find(|known| known.to_string() == text)
}

/// Asserts that every field of `variant` is what LLVM's demangler put in `row`.
pub fn assert_agrees_with_llvm(variant: &Variant<'_>, row: &Row) {
    let check = |column: &str, ours: &str| assert_eq!(ours, row[column], "{column} of {variant}");
    check(
        "isa",
        ISAS.iter()
            .find(|(isa, _)| *isa == variant.isa())
            .unwrap()
            .1,
    );
    check("masked", &u8::from(variant.is_masked()).to_string());
    check(
        "scalable",
        &u8::from(variant.lanes() == Lanes::Scalable).to_string(),
    );
    if let Lanes::Fixed(lanes) = variant.lanes() {
        check("vlen", &lanes.to_string());
    }
    check(
        "params",
        &variant
            .params()
            .map(as_llvm_reads)
            .collect::<Vec<_>>()
            .join(","),
    );
    check("scalar_name", variant.scalar_name());
    check("vector_name", variant.vector_name());

    let (result, params) = row["scalar_type"]
        .trim_end_matches(')')
        .split_once(" (")
        .unwrap();
    let params: Vec<Type> = params
        .split(", ")
        .map(|param| parse_type(param).unwrap())
        .collect();
    let signature = Signature::new(parse_type(result).unwrap(), &params);
    check(
        "vector_type",
        &variant.llvm_type(&signature).unwrap().to_string(),
    );
}

fn as_llvm_reads(param: Param<'_>) -> String {
    let kind = match param.kind() {
        ParamKind::Vector => "vector",
        ParamKind::Uniform => "uniform",
        ParamKind::Linear => "linear",
        ParamKind::LinearRef => "ref",
        ParamKind::LinearVal => "val",
        ParamKind::LinearUval => "uval",
        other => panic!("LLVM has no {other:?}"),
    };
    let step = match param.step() {
        None => String::new(),
        Some(Step::Arg(position)) => format!("_pos:{position}"),
        // The documented difference: LLVM reads digits that overflow an `i32` as 1.
        Some(Step::Constant(step)) => {
            let fits = i32::try_from(step).is_ok() && !param.to_string().contains("n2147483648");
            format!(":{}", if fits { step } else { step.signum() })
        }
    };
    let align = param
        .alignment()
        .filter(|&bytes| bytes > 1)
        .map(|bytes| format!("@{bytes}"));
    format!("{kind}{step}{}", align.unwrap_or_default())
}
