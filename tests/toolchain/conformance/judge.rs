//! Holds a kernel's results against the true ones.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::inputs::LANES;
use crate::subject::Subject;

/// The largest error that passes, in ulp.
const MOST_ULP: f64 = 4.0;

/// How a program is compiled and run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Plain,
    /// The CPU flushes subnormal numbers to zero, so magnitudes near the ends of the range are not judged.
    FlushToZero,
}

#[derive(Default)]
pub(crate) struct Verdict {
    /// For each subject and kind of fault, a description of the first few cases.
    pub(crate) faults: BTreeMap<(String, &'static str), Vec<String>>,
    /// The largest error in ulp, and where it was.
    pub(crate) worst: (f64, String),
    pub(crate) values: usize,
}

fn is_same(one: f64, other: f64) -> bool {
    one.to_bits() == other.to_bits() || (one.is_nan() && other.is_nan())
}

impl Verdict {
    /// Both `results` and the scalar function's `scalars` are in the order of the subject's truths.
    pub(crate) fn judge(
        &mut self,
        subject: &Subject,
        mode: Mode,
        results: &[f64],
        scalars: &[f64],
    ) {
        let len = subject.inputs.len();
        let unflushed = match subject.is_float {
            true => 1e-15..1e30,
            false => 1e-145..1e290,
        };
        self.values += subject.truths.len();
        for (index, truth) in subject.truths.iter().enumerate() {
            let (got, scalar, at) = (results[index], scalars[index], index % len);
            let place = || {
                let [x, y] = subject.inputs[at];
                format!("{}({x:e}, {y:e})", subject.name)
            };
            let error = ((got - truth.nearest) / truth.ulp - truth.offset).abs();
            let is_flushed = || {
                let arguments = subject.inputs[at].into_iter().filter(|&it| it != 0.0);
                !arguments
                    .chain([truth.nearest])
                    .all(|it| unflushed.contains(&it.abs()))
            };
            let fault = if !is_same(got, results[index - at + subject.first_alike[at]]) {
                "depends on other lanes"
            } else if is_same(got, scalar) || (mode == Mode::FlushToZero && is_flushed()) {
                // Where the scalar function is used, the result has that function's error.
                continue;
            } else if got == 0.0 && got.is_sign_negative() != truth.nearest.is_sign_negative() {
                "has the wrong sign of zero"
            } else if !(error <= MOST_ULP && scalar.is_finite()) {
                "is wrong"
            } else {
                if error > self.worst.0 {
                    self.worst = (error, place());
                }
                continue;
            };
            let cases = self
                .faults
                .entry((subject.name.clone(), fault))
                .or_default();
            if cases.len() < 4 {
                let vector = subject.inputs[at - at % LANES..][..LANES].iter();
                let largest = vector
                    .map(|input| input[0])
                    .max_by(|a, b| a.abs().total_cmp(&b.abs()));
                cases.push(format!(
                    "{} is {got:e}, not {scalar:e} ({error:.2} ulp), beside {:e}",
                    place(),
                    largest.unwrap()
                ));
            }
        }
    }

    /// One paragraph for each fault.
    pub(crate) fn report(&self) -> String {
        let mut text = String::new();
        for ((label, fault), cases) in &self.faults {
            writeln!(text, "  {label} {fault}:\n    {}", cases.join("\n    ")).unwrap();
        }
        text
    }
}
