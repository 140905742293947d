//! Times one set of names and prints its row.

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
        &mut || name_all(&ours, |variant| variant.layout_name()),
        &mut || name_all(&theirs, Into::into),
    ]));
    println!("| {ours:.2} | {theirs:.2} | {:.2}x |", theirs / ours);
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
fn name_all<T: Copy>(variants: &[T], name: impl Fn(T) -> &'static str) {
    for &variant in black_box(variants) {
        black_box(name(variant));
    }
}

fn per_input<const N: usize>(times: [f64; N]) -> [f64; N] {
    times.map(|time| time / INPUTS as f64)
}
