//! Explains vector variant names.
//!
//! ```text
//! cargo run --example explain -- _ZGVdN4vl8l8_sincos
//! nm -D "$(cc -print-file-name=libmvec.so.1)" | cargo run --example explain
//! ```

use std::io::{self, IsTerminal, Read, Write};
use std::process::ExitCode;

use kernel_names::vfabi::{Error, ErrorKind, Prefix, Variant};

const HEADER: [&str; 6] = ["NAME", "FUNCTION", "ISA", "LANES", "MASK", "PARAMETERS"];

fn main() -> io::Result<ExitCode> {
    let arguments = std::env::args_os().skip(1);
    let arguments: Vec<String> = arguments
        .map(|name| name.to_string_lossy().into())
        .collect();
    let from_nm = arguments.is_empty();
    let names = if from_nm { piped_words()? } else { arguments };

    let mut rows = Vec::new();
    let mut failed = false;
    for name in &names {
        match row(name) {
            Ok(row) => rows.push(row),
            Err(error) if from_nm && is_other_symbol(error) => {}
            Err(error) => {
                eprintln!("{}: {error}", name.escape_debug());
                failed = true;
            }
        }
    }
    if !rows.is_empty() {
        match print(&rows) {
            // The reader, such as `head`, has all that it wants.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            printed => printed?,
        }
    } else if !failed {
        eprintln!("no vector variants: give names as arguments, or pipe in `nm -D` as UTF-8");
    }
    Ok(ExitCode::from(u8::from(failed)))
}

fn piped_words() -> io::Result<Vec<String>> {
    let mut bytes = Vec::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_to_end(&mut bytes)?;
    }
    let text = String::from_utf8_lossy(&bytes);
    let words = text.trim_start_matches('\u{feff}').split_whitespace();
    Ok(words.map(String::from).collect())
}

fn is_other_symbol(error: Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotAVariant | ErrorKind::GuardVariable
    )
}

fn row(name: &str) -> Result<[String; 6], Error> {
    let (prefix, function) = match Variant::parse(name) {
        Ok(variant) => (variant.prefix(), variant.scalar_name()),
        Err(error) => match (error.kind(), error.position()) {
            (ErrorKind::SymbolVersion, Some(at)) => return row(&name[..at]),
            (ErrorKind::MachOUnderscore, _) => return row(&name[1..]),
            _ => (Prefix::parse(name).map_err(|_| error)?, "-"),
        },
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
