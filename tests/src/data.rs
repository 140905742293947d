//! Reads the tables in `data/`.

use std::collections::HashMap;

/// One row, by column name.
pub type Row = HashMap<String, String>;

/// The rows of a tab-separated file in `data/`, of which there is at least one.
pub fn table(file: &str) -> Vec<Row> {
    let path = format!("{}/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    rows(&text)
}

/// The rows of tab-separated text with a header, of which there is at least one.
pub fn rows(text: &str) -> Vec<Row> {
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().expect("a header");
    let rows: Vec<Row> = lines.map(|row| header.clone().zip(row).collect()).collect();
    assert!(!rows.is_empty(), "the table has no rows");
    rows
}
