//! Explains the vector variant names in its arguments, or in any text that is piped in.
//!
//! ```text
//! cargo run --example explain -- _ZGVdN4vl8l8_sincos
//! objdump -dr kernel.o | cargo run --example explain
//! ```

use std::collections::HashSet;
use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use kernel_names::vfabi::{Error, ErrorKind, Prefix, Variant};

const HEADER: [&str; 6] = ["NAME", "FUNCTION", "ISA", "LANES", "MASK", "PARAMETERS"];

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = (std::env::args_os().skip(1))
        .map(|argument| argument.to_string_lossy().into())
        .collect();
    let mut names = Vec::new();
    if arguments.is_empty() {
        names = names_in(&piped_text()?);
    }
    for argument in arguments {
        match names_in(&argument) {
            // Reading the whole argument will say what is wrong with it.
            found if found.is_empty() => names.push(argument),
            found => names.extend(found),
        }
    }
    if names.is_empty() {
        eprintln!("no vector variants: give `_ZGV` names as arguments, or pipe them in as UTF-8");
        return Ok(ExitCode::FAILURE);
    }

    let (mut rows, mut seen) = (Vec::new(), HashSet::new());
    let mut status = ExitCode::SUCCESS;
    for name in names.iter().filter(|&name| seen.insert(name)) {
        match row(name) {
            Ok(row) => rows.push(row),
            Err(error) => {
                eprintln!("{}: {error}", name.escape_debug());
                status = ExitCode::FAILURE;
            }
        }
    }
    if !rows.is_empty() {
        match print(&rows) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
    }
    Ok(status)
}

fn piped_text() -> io::Result<String> {
    let mut bytes = Vec::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

/// Each symbol that starts as a variant does, without what tools put around it: `<..@plt>`,
/// `-0x4`, quotes, colours, or the `.text.` of a section's name.
fn names_in(text: &str) -> Vec<String> {
    let text = without_colours(text);
    let (mut names, mut done) = (Vec::new(), 0);
    for (start, _) in text.match_indices("_ZGV") {
        // Mach-O adds an underscore to every symbol.
        let before = text[..start].strip_suffix('_').unwrap_or(&text[..start]);
        if start < done || before.ends_with(|letter| letter != '.' && is_in_symbol(letter)) {
            continue;
        }
        done = start + symbol_length(&text[start..]);
        if let Some(redirect) = text[done..].strip_prefix('(') {
            let length = symbol_length(redirect);
            if length > 0 && redirect[length..].starts_with(')') {
                done += length + "()".len();
            }
        }
        let name = &text[start..done];
        if !Variant::parse(name).is_err_and(|error| error.kind() == ErrorKind::GuardVariable) {
            names.push(name.into());
        }
    }
    names
}

fn is_in_symbol(letter: char) -> bool {
    letter.is_alphanumeric() || "_$.".contains(letter)
}

/// A dot may be inside a symbol, as in `llvm.sin.f64`, but a last one ends a sentence.
fn symbol_length(text: &str) -> usize {
    let end = text.find(|letter| !is_in_symbol(letter));
    text[..end.unwrap_or(text.len())]
        .trim_end_matches('.')
        .len()
}

/// A terminal's colour is `ESC [`, some numbers and a letter.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest = parts.filter_map(|part| Some(part.split_once(char::is_alphabetic)?.1));
    first.into_iter().chain(rest).collect()
}

fn row(name: &str) -> Result<[String; 6], Error> {
    let (prefix, function) = match Variant::parse(name) {
        Ok(variant) => (variant.prefix(), variant.scalar_name()),
        Err(error) => (Prefix::parse(name).map_err(|_| error)?, "-"),
    };
    let isa = match prefix.lmul() {
        Some(lmul) => format!("{}, LMUL {lmul}", prefix.isa()),
        None => prefix.isa().to_string(),
    };
    let mask = if prefix.is_masked() {
        "masked"
    } else {
        "unmasked"
    };
    let params: Vec<String> = prefix.params().map(|param| format!("{param:#}")).collect();
    let lanes = prefix.lanes().to_string();
    Ok([
        name.into(),
        function.into(),
        isa,
        lanes,
        mask.into(),
        params.join(", "),
    ])
}

fn print(rows: &[[String; 6]]) -> io::Result<()> {
    let header = HEADER.map(String::from);
    let table = || [&header].into_iter().chain(rows);
    let widths: [usize; 6] = std::array::from_fn(|column| {
        // A huge C++ name overflows its own row, not every row.
        table()
            .map(|row| row[column].chars().count())
            .filter(|&width| width <= 60)
            .fold(0, usize::max)
    });
    let mut out = io::stdout().lock();
    for row in table() {
        let cells = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell:width$}  "));
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
