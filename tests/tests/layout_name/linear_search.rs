//! The hashed lookup agrees with a plain linear search, for enums of every awkward kind.

use std::fmt::Write;
use std::fs::File;

use fastrand::Rng;
use kernel_names_tests::consumer::Consumer;
use kernel_names_tests::enums::{Spec, distinct};
use kernel_names_tests::process::run;

use crate::consumers::manifest;

/// Reads lines of an enum's number and some text, and prints the variant's number or -1.
const MAIN: &str = r#"
fn main() {
    let mut answers = String::new();
    for line in std::io::stdin().lines() {
        let line = line.unwrap();
        let (number, text) = line.split_once(' ').unwrap();
        let variant = PARSERS[number.parse::<usize>().unwrap()](text);
        answers += &format!("{}\n", variant.unwrap_or(-1));
    }
    print!("{answers}");
}"#;

/// The second holds each neighbour of the ASCII letters, and the third their bytes plus 128.
const ALPHABETS: [&str; 4] = ["ab", "@AZ[`az{_\x7f", "éÉÚàяЯ€🦀a", "ABCDEFGHIJklmnop_0123"];

#[test]
fn parsing_agrees_with_a_linear_search() {
    let mut rng = Rng::with_seed(11);
    let mut specs: Vec<_> = (0..200).map(|_| random_enum(&mut rng)).collect();
    specs.extend([Spec::generated(1024), Spec::generated(300).ignoring_case()]);
    // One byte each, then differing only in the top byte of each word, then only in length.
    specs.push(Spec::new((' '..='~').map(String::from)));
    let top_bytes = |n: u32| {
        (0..8)
            .map(|word| ["-------a", "-------A"][n as usize >> word & 1])
            .collect()
    };
    specs.push(Spec::new((0..256).map(top_bytes)));
    // Each differs from the rest in one byte, which defeats a hash that only adds words up.
    for (len, ignore_case) in [(24, false), (41, true), (300, true)] {
        let marked =
            |at: usize, mark| format!("{}{mark}{}", "!".repeat(at), "!".repeat(len - at - 1));
        let places = (0..len).filter(|at| at + 41 >= len || *at == 0);
        let names =
            places.flat_map(|at| ['"', '#', '%', ')', '1', 'A'].map(|mark| marked(at, mark)));
        specs.push(Spec {
            ignore_case,
            ..Spec::new(names)
        });
    }
    specs.push(Spec::new((0..100).map(|len| "a".repeat(len))));

    let mut questions = Vec::new();
    for (number, spec) in specs.iter().enumerate() {
        for name in spec.variants.concat() {
            let count = if spec.variants.len() < 20 { 24 } else { 4 };
            questions.extend((0..count).map(|_| (number, mutate(&name, &mut rng))));
            questions.push((number, name));
        }
    }
    let answers = parse_all(&specs, &questions);
    assert_eq!(answers.len(), questions.len());
    for ((number, text), answer) in questions.iter().zip(answers) {
        let spec = &specs[*number];
        let matches =
            |name: &String| name == text || spec.ignore_case && name.eq_ignore_ascii_case(text);
        let expected = spec
            .variants
            .iter()
            .position(|spellings| spellings.iter().any(matches));
        assert_eq!(
            answer,
            expected,
            "{text:?} in {}",
            spec.with_layout_name("Sample")
        );
    }
}

fn random_enum(rng: &mut Rng) -> Spec {
    let alphabet: Vec<char> = rng.choice(ALPHABETS).unwrap().chars().collect();
    let ignore_case = rng.bool();
    let count = rng.choice([1, 2, 3, 4, 7, 8, 13, 32, 33, 64]).unwrap();
    let shortest = rng.choice([0, 1, 1, 3, 4, 7, 8, 9, 17]).unwrap();
    let longest = shortest + rng.choice([0, 2, 4, 8, 20, 90, 300]).unwrap();
    let [prefix, suffix] = [[0, 0, 0, 3, 8, 13, 24, 70], [0, 0, 0, 0, 0, 1, 8, 30]]
        .map(|lengths| (rng.choice(lengths).unwrap(), rng.fork()))
        .map(|(len, mut rng)| word(&alphabet, len, &mut rng));

    let names = (0..count).map(|_| {
        let outlier = if rng.u8(..24) == 0 { 40 } else { 0 };
        let middle = word(&alphabet, rng.usize(shortest..=longest) + outlier, rng);
        format!("{prefix}{middle}{suffix}")
    });
    let mut spec = Spec::new([]);
    spec.ignore_case = ignore_case;
    for name in distinct(names).collect::<Vec<_>>() {
        let mut earlier = spec.variants.iter().flatten();
        if ignore_case && earlier.any(|other| other.eq_ignore_ascii_case(&name)) {
            continue;
        }
        match spec.variants.last_mut() {
            Some(spellings) if rng.u8(..5) == 0 => spellings.push(name),
            _ => spec.variants.push(vec![name]),
        }
    }
    spec
}

fn word(alphabet: &[char], len: usize, rng: &mut Rng) -> String {
    (0..len).map(|_| rng.choice(alphabet).unwrap()).collect()
}

fn mutate(name: &str, rng: &mut Rng) -> String {
    let mut chars: Vec<char> = name.chars().collect();
    if chars.is_empty() {
        return "\0".repeat(rng.usize(1..9));
    }
    let at = rng.usize(..chars.len());
    let mut flip = |bit: u32| chars[at] = char::from_u32(chars[at] as u32 ^ bit).unwrap();
    match rng.u8(..9) {
        0 | 1 => flip(0x20),
        2 => flip(1 << rng.u32(..5)),
        3 => chars.insert(at, chars[at]),
        4 => drop(chars.remove(at)),
        5 => chars.truncate(at),
        6 => chars.push('\0'),
        7 => return name.to_ascii_uppercase(),
        _ => return name.to_ascii_lowercase(),
    }
    chars.into_iter().collect()
}

fn parse_all(specs: &[Spec], questions: &[(usize, String)]) -> Vec<Option<usize>> {
    let mut source = String::from(MAIN);
    let mut parsers = String::new();
    for (number, spec) in specs.iter().enumerate() {
        source += &spec.with_layout_name(&format!("E{number}"));
        write!(
            parsers,
            "|text| E{number}::from_layout_name(text).map(|v| v as i32),"
        )
        .unwrap();
    }
    write!(
        source,
        "const PARSERS: &[fn(&str) -> Option<i32>] = &[{parsers}];"
    )
    .unwrap();
    let lines: String = questions
        .iter()
        .map(|(number, text)| format!("{number} {text}\n"))
        .collect();

    let consumer = Consumer::new("linear-search", &manifest("2024", "kernel-names"))
        .file("src/main.rs", &source)
        .file("questions", &lines);
    let questions = File::open(consumer.path("questions")).unwrap();
    let answers = run(consumer.cargo(&["run"]).stdin(questions));
    answers.lines().map(|answer| answer.parse().ok()).collect()
}
