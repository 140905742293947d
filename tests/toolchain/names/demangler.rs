//! The reader against LLVM 22's, on generated and mutated names.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::process::Command;

use fastrand::Rng;
use kernel_names::vfabi::{ErrorKind, Signature, Type, Variant};
use kernel_names_tests::data::{Row, rows};
use kernel_names_tests::names::{TYPES, assert_agrees_with_llvm, mutate, pick, random_name};
use kernel_names_tests::process::run;
use kernel_names_tests::tools::Scratch;

#[test]
fn every_disagreement_with_llvms_demangler_is_documented() {
    let mut rng = Rng::with_seed(5);
    let mut names = BTreeSet::new();
    let mut written = BTreeSet::new();
    while names.len() < 250_000 {
        let name = random_name(&mut rng);
        names.extend([
            mutate(&mut rng, &name),
            mutate(&mut rng, &name),
            name.clone(),
        ]);
        written.insert(name);
    }
    let questions: String = names
        .iter()
        .map(|name| format!("{name}\t{}\n", scalar_type(&mut rng, name)))
        .collect();
    let scratch = Scratch::default();
    let questions = File::open(scratch.write("questions", &questions)).unwrap();
    let answers = rows(&run(Command::new(scratch.llvm_demangler()).stdin(questions)));
    assert_eq!(answers.len(), names.len());

    let mut tally = BTreeMap::new();
    for (name, answer) in names.iter().zip(&answers) {
        let outcome = compare(name, answer);
        let writable = ["both accept", "both reject", "no parameters"];
        assert!(
            !written.contains(name) || writable.contains(&outcome),
            "{name}: {outcome}"
        );
        *tally.entry(outcome).or_insert(0) += 1;
    }
    println!("{tally:#?}");
    assert!(tally["both accept"] > 50_000 && tally["both reject"] > 50_000);
    assert_eq!(
        tally.len(),
        10,
        "a documented difference was not seen: {tally:?}"
    );
}

/// A type that fits the name, since LLVM rejects any name whose type does not.
fn scalar_type(rng: &mut Rng, name: &str) -> String {
    let params: Vec<Type> = match Variant::parse(name) {
        Ok(variant) => {
            let plain = variant
                .params()
                .map(|param| param.step().is_none() && param.alignment().is_none());
            plain
                .map(|plain| if plain { pick(rng, &TYPES) } else { Type::Ptr })
                .collect()
        }
        Err(_) => {
            let after_isa = name
                .replacen("_LLVM_", "b", 1)
                .chars()
                .skip(5)
                .collect::<String>();
            let tokens = after_isa.split('_').next().unwrap();
            vec![Type::Ptr; tokens.matches(['v', 'u', 'l', 'R', 'L', 'U']).count()]
        }
    };
    Signature::new(pick(rng, &TYPES), &params).to_string()
}

/// Names the row of the documented differences that explains the two verdicts.
fn compare(name: &str, llvm: &Row) -> &'static str {
    match (Variant::parse(name), llvm["verdict"] == "accept") {
        (Ok(variant), true) => {
            assert_agrees_with_llvm(&variant, llvm);
            "both accept"
        }
        (Err(_), false) => "both reject",
        (Ok(variant), false) if variant.params().len() == 0 => "no parameters",
        (Ok(variant), false) if variant.prefix().lmul().is_some() => "LMUL",
        (Ok(variant), false) => {
            let mut alignments = variant.params().filter_map(|param| param.alignment());
            assert!(
                alignments.any(|bytes| !bytes.is_power_of_two()),
                "only LLVM rejects {name:?}"
            );
            "alignment"
        }
        (Err(error), true) => {
            let rest = &name[error.position().unwrap()..];
            let digits = rest
                .trim_start_matches(['n', '-'])
                .bytes()
                .take_while(u8::is_ascii_digit);
            let names = [&llvm["scalar_name"], &llvm["vector_name"]];
            let holds = |letters: &[char]| names.iter().any(|name| name.contains(letters));
            match error.kind() {
                _ if llvm["isa"] == "unknown" => "unknown ISA",
                ErrorKind::StepPosition if llvm["params"].contains("_pos:") => "step position",
                ErrorKind::Step if rest.starts_with("n-") || digits.count() >= 19 => {
                    "two signs, or beyond i64"
                }
                ErrorKind::SymbolVersion if holds(&['@']) => "symbol version",
                ErrorKind::Character(letter) if holds(&[letter]) => "character",
                ErrorKind::Redirect if holds(&[')']) => "character",
                _ => panic!("only we reject {name:?}: {error}"),
            }
        }
    }
}
