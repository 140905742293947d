//! Every compile error, with its message and the token that it points at.
//!
//! rustc's own wording changes with each release. So the `.stderr` files are compared whole only on
//! the Rust that recorded them. On any other, each case must fail with the messages that are ours.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use kernel_names_tests::consumer::workspace;
use kernel_names_tests::process::run;

const RECORDED_WITH: &str = "rustc 1.95.";
/// Tells a second run of this test to record the cases that this pattern matches.
const COPIES: &str = "COMPILE_ERROR_COPIES";

#[test]
fn mistakes_are_reported_at_their_tokens() {
    let rustc = run(Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("--version"));
    if let Some(copies) = env::var_os(COPIES) {
        trybuild::TestCases::new().compile_fail(copies);
    } else if rustc.starts_with(RECORDED_WITH) {
        trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
    } else {
        let recording = env::var("TRYBUILD").is_ok_and(|mode| mode == "overwrite");
        assert!(!recording, "to record with {rustc}change `RECORDED_WITH`");
        println!("comparing only our own messages, on {rustc}");
        compare_our_messages();
    }
}

fn compare_our_messages() {
    // trybuild keeps line numbers only for cases inside this package.
    let copies = tempfile::Builder::new()
        .prefix("ui-")
        .tempdir_in(".")
        .unwrap();
    let copies = Path::new(copies.path().file_name().unwrap());
    let cases = files(Path::new("tests/ui"));
    let copy_of = |case: &Path| copies.join(case.strip_prefix("tests/ui").unwrap());
    for case in &cases {
        fs::create_dir_all(copy_of(case).parent().unwrap()).unwrap();
        fs::copy(case, copy_of(case)).unwrap();
    }
    run(Command::new(env::current_exe().unwrap())
        .env(COPIES, copies.join("*/*.rs"))
        .env("TRYBUILD", "overwrite"));

    let sources = files(&workspace().join("runtime/src"));
    let runtime: String = sources.iter().map(|file| read(file)).collect();
    let (mut compared, mut lost) = (0, String::new());
    for case in cases
        .iter()
        .filter(|case| case.extension() == Some("stderr".as_ref()))
    {
        let now = errors(&read(&copy_of(case)));
        for recorded in errors(&read(case)) {
            if recorded.is_ours(&runtime) {
                compared += 1;
                if !now.iter().any(|error| error.repeats(&recorded)) {
                    lost += &format!("{}: error{}\n", case.display(), recorded.text);
                }
            }
        }
    }
    assert!(compared > 0 && lost.is_empty(), "not reported:\n{lost}");
}

/// One error as rustc prints it, after the word `error`.
struct Error {
    text: String,
}

impl Error {
    /// The first line, without a code or what rustc puts before the message of a `const` panic.
    fn message(&self) -> &str {
        let line = self.text.lines().next().unwrap();
        let message = line.split_once(": ").unwrap().1;
        message.trim_start_matches("evaluation panicked: ")
    }

    /// A macro's errors have no code. Nor do those of lints, which name their level.
    fn is_from_a_macro(&self) -> bool {
        let is_lint = ["lint level", "on by default"].map(|note| self.text.contains(note));
        self.text.starts_with(':') && !is_lint.contains(&true)
    }

    /// The runtime's own words reach rustc through `const` panics and `on_unimplemented`.
    fn is_ours(&self, runtime: &str) -> bool {
        let mut unquoted = self.message().split('`').step_by(2);
        self.is_from_a_macro()
            || self.text.contains("evaluation panicked: ")
            || unquoted.any(|words| words.split_whitespace().count() > 3 && runtime.contains(words))
    }

    /// `line:column`.
    fn position(&self) -> Option<&str> {
        Some(self.text.lines().nth(1)?.split_once(".rs:")?.1)
    }

    /// Only a macro chooses where its error points.
    fn repeats(&self, recorded: &Self) -> bool {
        if recorded.is_from_a_macro() {
            (self.message(), self.position()) == (recorded.message(), recorded.position())
        } else {
            self.text.contains(recorded.message())
        }
    }
}

fn errors(stderr: &str) -> Vec<Error> {
    let stderr = format!("\n{stderr}");
    let texts = stderr.split("\nerror").skip(1);
    texts.map(|text| Error { text: text.into() }).collect()
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

fn files(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.into()];
    }
    let entries = fs::read_dir(path).unwrap();
    entries
        .flat_map(|entry| files(&entry.unwrap().path()))
        .collect()
}
