//! Writes the instructions that statements are made of.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

/// A value's type and name.
pub(super) type Value = (&'static str, String);

pub(super) struct Generator<'a> {
    pub(super) rng: &'a mut Rng,
    pub(super) float: &'static str,
    pub(super) has_floats: bool,
    pub(super) mixes_widths: bool,
    pub(super) declarations: BTreeSet<String>,
    pub(super) body: String,
    names: usize,
    /// The inputs that the conditions so far test. Each is tested once, so that no branch is dead.
    pub(super) tested: Vec<&'static str>,
}

impl<'a> Generator<'a> {
    pub(super) fn new(rng: &'a mut Rng, float: &'static str) -> Self {
        Self {
            mixes_widths: rng.u8(..4) == 0,
            rng,
            float,
            has_floats: false,
            declarations: BTreeSet::new(),
            body: String::new(),
            names: 0,
            tested: Vec::new(),
        }
    }

    pub(super) fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())]
    }

    pub(super) fn line(&mut self, line: &str) {
        writeln!(self.body, "{line}").unwrap();
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("t{}", self.names)
    }

    pub(super) fn value(&mut self, of_type: &'static str, instruction: &str) -> Value {
        let name = format!("%{}", self.name());
        self.has_floats |= of_type == "float";
        self.line(&format!("{name} = {instruction}"));
        (of_type, name)
    }

    pub(super) fn convert(&mut self, (from, name): Value, to: &'static str) -> Value {
        match (from, to) {
            ("float", "double") => self.value(to, &format!("fpext float {name} to double")),
            ("double", "float") => self.value(to, &format!("fptrunc double {name} to float")),
            _ => (from, name),
        }
    }

    /// Within 0.25 of `centre`.
    pub(super) fn squash(&mut self, (t, name): Value, centre: f64) -> Value {
        let (_, square) = self.value(t, &format!("fmul {t} {name}, {name}"));
        let (_, divisor) = self.value(t, &format!("fadd {t} {square}, 4.0"));
        let (_, small) = self.value(t, &format!("fdiv {t} {name}, {divisor}"));
        self.value(t, &format!("fadd {t} {small}, {centre:?}"))
    }

    /// An exact value: an input, its negative, or one that is the same in every iteration.
    pub(super) fn input(&mut self, to: &'static str) -> Value {
        let t = self.float;
        let value = match self.rng.u8(..12) {
            0 => self.value(t, &format!("fneg {t} %x")),
            1 => (t, "0.625".into()),
            2..=7 => (t, "%x".into()),
            _ => (t, "%y".into()),
        };
        self.convert(value, to)
    }

    pub(super) fn argument(&mut self, to: &'static str, smooth_at: Option<f64>) -> Value {
        match (smooth_at, self.rng.u8(..4)) {
            (None, _) | (_, 0) => self.input(to),
            (Some(centre), 1) => {
                let last = self.value(self.float, "load $T, ptr %last");
                let last = self.convert(last, to);
                self.squash(last, centre)
            }
            (Some(centre), _) => {
                let input = self.input(to);
                self.squash(input, centre)
            }
        }
    }

    /// Calls and declares `name`.
    pub(super) fn call(
        &mut self,
        result: &'static str,
        name: &str,
        args: &[Value],
        attributes: &str,
    ) -> Value {
        let types: Vec<_> = args.iter().map(|(of_type, _)| *of_type).collect();
        self.declarations.insert(format!(
            "declare {result} @{name}({}) {attributes}",
            types.join(", ")
        ));
        let args: Vec<_> = args
            .iter()
            .map(|(of_type, name)| format!("{of_type} {name}"))
            .collect();
        let call = format!("call {result} @{name}({})", args.join(", "));
        if result == "void" {
            self.line(&call);
            return (result, String::new());
        }
        self.value(result, &call)
    }

    /// Adds `result` to the iteration's output, and perhaps stores it as it is.
    pub(super) fn consume(&mut self, result: Value) {
        let (t, result) = self.convert(result, self.float);
        if self.rng.u8(..5) == 0 {
            self.line(&format!("store {t} {result}, ptr %out2.at"));
        }
        self.line(&format!("store {t} {result}, ptr %last"));
        let (_, small) = self.squash((t, result), 0.0);
        let (_, so_far) = self.value(t, "load $T, ptr %acc");
        let (_, weighed) = self.value(t, &format!("fmul {t} {so_far}, 1.5"));
        let (_, sum) = self.value(t, &format!("fadd {t} {weighed}, {small}"));
        self.line(&format!("store {t} {sum}, ptr %acc"));
    }

    pub(super) fn load_and_consume(&mut self, of_type: &'static str, pointer: &str) {
        let value = self.value(of_type, &format!("load {of_type}, ptr {pointer}"));
        self.consume(value);
    }

    pub(super) fn branch(
        &mut self,
        condition: &str,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let ((_, test), label) = (self.value("i1", condition), self.name());
        self.line(&format!(
            "br i1 {test}, label %{label}.then, label %{label}.else\n{label}.then:"
        ));
        then(self);
        self.line(&format!("br label %{label}.join\n{label}.else:"));
        otherwise(self);
        self.line(&format!("br label %{label}.join\n{label}.join:"));
    }
}
