//! Runs other programs.

use std::process::Command;

/// The command's standard output. Panics if the program is missing or fails.
pub fn run(command: &mut Command) -> String {
    try_run(command).unwrap_or_else(|errors| panic!("{command:?} failed:\n{errors}"))
}

/// The command's standard output, or its standard error if it fails. Panics if it is missing.
pub fn try_run(command: &mut Command) -> Result<String, String> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(text(&output.stderr))
    }
}
