//! Times one set of names and prints its row.

use std::fmt::Debug;
use std::hint::black_box;
use std::str::FromStr;

use fastrand::Rng;
use kernel_names::LayoutName;
use strum::VariantArray;

use crate::timing::race;

/// Too many for a branch predictor to learn their order.
const INPUTS: usize = 1 << 15;

pub(crate) fn header() {
    println!("Nanoseconds per call, and how many times faster than the better of strum's modes.\n");
    println!(
        "| Names | Variants | Parse | match | phf | Faster | Reject | Faster | Name | strum | Faster |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|---|");
}

pub(crate) fn compare<Ours, ByMatch, ByPhf>(
    label: &str,
    names: &[&str],
    ignore_case: bool,
    variants: &[Ours],
) where
    Ours: FromStr + LayoutName + Copy,
    ByMatch: FromStr + VariantArray + Copy + Into<&'static str>,
    ByPhf: FromStr,
{
    let mut rng = Rng::with_seed(7);
    // As declared or all in lower case, which are the spellings that strum's phf map holds.
    let mut pick = || match *rng.choice(names).unwrap() {
        name if ignore_case && rng.bool() => name.to_ascii_lowercase(),
        name => name.to_owned(),
    };
    let valid: Vec<String> = (0..INPUTS).map(|_| pick()).collect();
    let [ours, by_match, by_phf] = race_parsers::<Ours, ByMatch, ByPhf>(&valid, true);
    let faster = by_match.min(by_phf) / ours;
    print!(
        "| {label} | {} | {ours:.1} | {by_match:.1} | {by_phf:.1} | {faster:.2}x ",
        variants.len()
    );

    let mut invalid = valid;
    for name in &mut invalid {
        name.pop();
        name.push('?');
    }
    let [ours, by_match, by_phf] = race_parsers::<Ours, ByMatch, ByPhf>(&invalid, false);
    print!("| {ours:.1} | {:.2}x ", by_match.min(by_phf) / ours);

    let order: Vec<usize> = (0..INPUTS).map(|_| rng.usize(..variants.len())).collect();
    let ours: Vec<Ours> = order.iter().map(|&n| variants[n]).collect();
    let theirs: Vec<ByMatch> = order.iter().map(|&n| ByMatch::VARIANTS[n]).collect();
    assert!(
        ours.iter()
            .map(Ours::layout_name)
            .eq(theirs.iter().map(|&v| v.into()))
    );
    let [ours, theirs] = per_input(race([
        &mut || convert_all(&ours, |variant| variant.layout_name()),
        &mut || convert_all(&theirs, Into::<&str>::into),
    ]));
    println!("| {ours:.2} | {theirs:.2} | {:.2}x |", theirs / ours);
}

pub(crate) fn newtype_header() {
    println!("\nA newtype, and how many times faster than a `match`.\n");
    println!("| Names | Constants | Name | match | Faster | Value | match | Faster |");
    println!("|---|---|---|---|---|---|---|---|");
}

/// Each pair is ours, then the `match`.
pub(crate) fn compare_newtype<T: Copy + PartialEq + Debug>(
    label: &str,
    constants: &[T],
    name: (
        impl Fn(T) -> Option<&'static str>,
        impl Fn(T) -> Option<&'static str>,
    ),
    value: (impl Fn(&str) -> Option<T>, impl Fn(&str) -> Option<T>),
) {
    let mut rng = Rng::with_seed(7);
    let values: Vec<T> = (0..INPUTS)
        .map(|_| *rng.choice(constants).unwrap())
        .collect();
    let names: Vec<_> = values.iter().map(|&each| name.1(each).unwrap()).collect();
    let joined = names.join("\n");
    let texts: Vec<&str> = joined.split('\n').collect();
    for (&each, &text) in values.iter().zip(&texts) {
        assert_eq!(
            (name.0(each), value.0(text), value.1(text)),
            (Some(text), Some(each), Some(each))
        );
    }
    print!("| {label} | {} ", constants.len());
    let naming = race([&mut || convert_all(&values, &name.0), &mut || {
        convert_all(&values, &name.1)
    }]);
    let parsing = race([&mut || convert_all(&texts, &value.0), &mut || {
        convert_all(&texts, &value.1)
    }]);
    for [ours, by_match] in [naming, parsing].map(per_input) {
        print!("| {ours:.2} | {by_match:.2} | {:.2}x ", by_match / ours);
    }
    println!("|");
}

pub(crate) fn lenient_header() {
    println!("\nParsing exact names without and with `lenient`, and the same in kebab case.\n");
    println!("| Names | Variants | Without | With | Of its time | Kebab case |");
    println!("|---|---|---|---|---|---|");
}

pub(crate) fn compare_lenient<Exact: FromStr + LayoutName, Lenient: FromStr>(label: &str) {
    let mut rng = Rng::with_seed(7);
    let names: Vec<_> = (0..INPUTS)
        .map(|_| *rng.choice(Exact::NAMES).unwrap())
        .collect();
    let joined = names.join("\n");
    let respelt = joined.to_lowercase().replace('_', "-");
    let [exact, respelt] = [&joined, &respelt].map(|text| text.split('\n').collect::<Vec<_>>());
    let [without, with, kebab] = per_input(race([
        &mut || assert_eq!(count_parsed::<Exact>(&exact), INPUTS),
        &mut || assert_eq!(count_parsed::<Lenient>(&exact), INPUTS),
        &mut || assert_eq!(count_parsed::<Lenient>(&respelt), INPUTS),
    ]));
    let (count, share) = (Exact::NAMES.len(), with / without);
    println!("| {label} | {count} | {without:.1} | {with:.1} | {share:.2}x | {kebab:.0} |");
}

fn race_parsers<A: FromStr, B: FromStr, C: FromStr>(texts: &[String], are_valid: bool) -> [f64; 3] {
    // Side by side in memory, as in a file being read.
    let joined = texts.join("\n");
    let texts: Vec<&str> = joined.split('\n').collect();
    let expected = if are_valid { INPUTS } else { 0 };
    per_input(race([
        &mut || assert_eq!(count_parsed::<A>(&texts), expected),
        &mut || assert_eq!(count_parsed::<B>(&texts), expected),
        &mut || assert_eq!(count_parsed::<C>(&texts), expected),
    ]))
}

#[inline(never)]
fn count_parsed<T: FromStr>(texts: &[&str]) -> usize {
    let parsed = black_box(texts)
        .iter()
        .filter_map(|text| text.parse::<T>().ok());
    parsed.fold(0, |count, variant| {
        black_box(variant);
        count + 1
    })
}

#[inline(never)]
fn convert_all<T: Copy, U>(inputs: &[T], convert: impl Fn(T) -> U) {
    for &input in black_box(inputs) {
        black_box(convert(input));
    }
}

fn per_input<const N: usize>(times: [f64; N]) -> [f64; N] {
    times.map(|time| time / INPUTS as f64)
}
