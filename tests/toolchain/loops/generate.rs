//! Writes a random loop, as a front end would: with local variables, and unoptimized.
//!
//! Conditions test only inputs, and a result is squashed before it is used again. So an error of a
//! few ulp stays small, and any larger difference from the unmapped loop is a fault.

use std::collections::BTreeSet;
use std::fmt::Write;

use fastrand::Rng;

use crate::functions::{MATH, Math};

/// How far past `2 * n` the loop may read.
pub(crate) const OVERREAD: usize = 32;

pub(crate) struct Loop {
    /// A module with a `kernel`, which writes `n` values to `out` and `n + 1` to `out2`.
    pub(crate) text: String,
    /// Whether anything is computed in `float`.
    pub(crate) has_floats: bool,
}

/// A value's type and name.
type Value = (&'static str, String);

struct Generator<'a> {
    rng: &'a mut Rng,
    float: &'static str,
    has_floats: bool,
    mixes_widths: bool,
    declarations: BTreeSet<String>,
    body: String,
    names: usize,
    /// The inputs that the conditions so far test. Each is tested once, so that no branch is dead.
    tested: Vec<&'static str>,
}

pub(crate) fn random_loop(rng: &mut Rng, float: &'static str) -> Loop {
    let mut g = Generator {
        mixes_widths: rng.u8(..4) == 0,
        rng,
        float,
        has_floats: false,
        declarations: BTreeSet::new(),
        body: String::new(),
        names: 0,
        tested: Vec::new(),
    };
    let [x_at, y_at] = [(); 2].map(|()| g.pick(&["%i", "%i", "%i", "%i", "%reversed", "%strided"]));
    let statements = g.rng.usize(1..=3);
    (0..statements).for_each(|_| g.statement());
    let flags = g.pick(&["", "", "", "reassoc", "reassoc", "in order"]);
    let reduction = match flags {
        "" => String::new(),
        flags => format!(
            "%sum0 = load $T, ptr %sum\n%sum1 = fadd {} $T %sum0, %r\nstore $T %sum1, ptr %sum",
            flags.replace("in order", "")
        ),
    };
    let mut hints = String::new();
    let mut hint = |chance, name, values: &[&'static str]| {
        if g.rng.u8(..chance) == 0 {
            write!(hints, ", !{{!\"llvm.loop.{name}\", {}}}", g.pick(values)).unwrap();
        }
    };
    hint(
        4,
        "vectorize.width",
        &["i32 1", "i32 2", "i32 4", "i32 8", "i32 16"],
    );
    hint(5, "interleave.count", &["i32 1", "i32 2", "i32 4"]);
    hint(6, "vectorize.predicate.enable", &["i1 true"]);
    let noalias = g.pick(&["noalias", "noalias", "noalias", ""]);
    let width = g.pick(&[
        "",
        "",
        "",
        "",
        "\"prefer-vector-width\"=\"128\"",
        "\"prefer-vector-width\"=\"512\"",
    ]);
    let is_inlined = g.rng.u8(..4) == 0;
    let locals = "%a = alloca double\n%b = alloca double\n%acc = alloca $T\n%last = alloca $T\n";
    let start = "store $T 0.0, ptr %acc\nstore $T %y, ptr %last";
    let work = format!("{start}\n{}%r = load $T, ptr %acc", g.body);
    let params = "$T %x, $T %y, i64 %i, i64 %n, ptr %x.at, ptr %out2.at";
    let (helper, locals, work) = match is_inlined {
        true => (
            format!("define internal $T @step({params}) {{\n{locals}{work}\nret $T %r\n}}"),
            "",
            format!("%r = call $T @step({params})"),
        ),
        false => (String::new(), locals, work),
    };
    let text = format!(
        "{}\n{helper}
        define void @kernel(ptr %xs, ptr %ys, ptr {noalias} %out, ptr {noalias} %out2, i64 %n) {width} {{
        entry:
          {locals}%sum = alloca $T
          store $T 0.0, ptr %sum
          br label %head
        head:
          %i = phi i64 [ 0, %entry ], [ %next, %latch ]
          %more = icmp slt i64 %i, %n
          br i1 %more, label %body, label %exit
        body:
          %reversed = sub nuw nsw i64 %n, %i
          %strided = mul nuw nsw i64 %i, 2
          %x.at = getelementptr inbounds $T, ptr %xs, i64 {x_at}
          %y.at = getelementptr inbounds $T, ptr %ys, i64 {y_at}
          %out.at = getelementptr inbounds $T, ptr %out, i64 %i
          %out2.at = getelementptr inbounds $T, ptr %out2, i64 %i
          %x = load $T, ptr %x.at
          %y = load $T, ptr %y.at
          {work}
          store $T %r, ptr %out.at
          {reduction}
          br label %latch
        latch:
          %next = add nuw nsw i64 %i, 1
          br label %head, !llvm.loop !0
        exit:
          %total = load $T, ptr %sum
          %count = sitofp i64 %n to $T
          %mean = fdiv $T %total, %count
          %mean.at = getelementptr inbounds $T, ptr %out2, i64 %n
          store $T %mean, ptr %mean.at
          ret void
        }}
        !0 = distinct !{{!0{hints}}}",
        Vec::from_iter(g.declarations).join("\n"),
    );
    Loop {
        text: text.replace("$T", float),
        has_floats: g.has_floats || float == "float",
    }
}

fn suffixes(float: &str) -> (&'static str, &'static str) {
    if float == "float" {
        ("f", "f32")
    } else {
        ("", "f64")
    }
}

impl Generator<'_> {
    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.rng.usize(..from.len())]
    }

    fn line(&mut self, line: &str) {
        writeln!(self.body, "{line}").unwrap();
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("t{}", self.names)
    }

    fn value(&mut self, of_type: &'static str, instruction: &str) -> Value {
        let name = format!("%{}", self.name());
        self.has_floats |= of_type == "float";
        self.line(&format!("{name} = {instruction}"));
        (of_type, name)
    }

    fn convert(&mut self, (from, name): Value, to: &'static str) -> Value {
        match (from, to) {
            ("float", "double") => self.value(to, &format!("fpext float {name} to double")),
            ("double", "float") => self.value(to, &format!("fptrunc double {name} to float")),
            _ => (from, name),
        }
    }

    /// Within 0.25 of `centre`.
    fn squash(&mut self, (t, name): Value, centre: f64) -> Value {
        let (_, square) = self.value(t, &format!("fmul {t} {name}, {name}"));
        let (_, divisor) = self.value(t, &format!("fadd {t} {square}, 4.0"));
        let (_, small) = self.value(t, &format!("fdiv {t} {name}, {divisor}"));
        self.value(t, &format!("fadd {t} {small}, {centre:?}"))
    }

    /// An exact value: an input, its negative, or one that is the same in every iteration.
    fn input(&mut self, to: &'static str) -> Value {
        let t = self.float;
        let value = match self.rng.u8(..12) {
            0 => self.value(t, &format!("fneg {t} %x")),
            1 => (t, "0.625".into()),
            2..=7 => (t, "%x".into()),
            _ => (t, "%y".into()),
        };
        self.convert(value, to)
    }

    fn argument(&mut self, to: &'static str, smooth_at: Option<f64>) -> Value {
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
    fn call(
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
    fn consume(&mut self, result: Value) {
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

    fn load_and_consume(&mut self, of_type: &'static str, pointer: &str) {
        let value = self.value(of_type, &format!("load {of_type}, ptr {pointer}"));
        self.consume(value);
    }

    fn branch(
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

    fn statement(&mut self) {
        let t = if self.mixes_widths {
            self.pick(&["float", "double"])
        } else {
            self.float
        };
        match self.rng.u8(..40) {
            0..=11 if self.tested.len() < 2 => {
                let mut untested = vec!["%x", "%y"];
                untested.retain(|input| !self.tested.contains(input));
                let (input, bound) = (self.pick(&untested), self.pick(&["0.0", "-1.0", "2.0"]));
                self.tested.push(input);
                let test = format!("fcmp {} $T {input}, {bound}", self.pick(&["ogt", "olt"]));
                let has_else = self.rng.u8(..3) == 0;
                let otherwise =
                    |g: &mut Self| (0..usize::from(has_else)).for_each(|_| g.statement());
                self.branch(&test, |g| g.statement(), otherwise);
                self.tested.pop();
            }
            12..=16 => self.several_results(t),
            17..=21 => self.own_function(),
            22..=23 => self.constant_power(t),
            24 => {
                let ((_, left), (_, right)) = (self.input(t), self.input(t));
                let result = self.value(t, &format!("frem {t} {left}, {right}"));
                self.consume(result);
            }
            25 => self.whole_vectors(),
            _ => {
                let math = &MATH[self.rng.usize(..MATH.len())];
                let args: Vec<_> = (0..math.arity)
                    .map(|_| self.argument(t, math.smooth_at))
                    .collect();
                let name = self.spelling(math, t);
                let mut result = self.call(t, &name, &args, "");
                if self.rng.u8(..6) == 0 {
                    let (_, test) = self.value("i1", "fcmp ogt $T %y, %x");
                    let arms = [format!("{t} {}", result.1), format!("{t} 0.5")];
                    let first = self.rng.usize(..2);
                    result = self.value(
                        t,
                        &format!("select i1 {test}, {}, {}", arms[first], arms[1 - first]),
                    );
                }
                self.consume(result);
            }
        }
    }

    fn spelling(&mut self, math: &Math, t: &str) -> String {
        let (plain, intrinsic) = suffixes(t);
        match math.has_intrinsic && self.rng.bool() {
            true => format!("llvm.{}.{intrinsic}", math.name),
            false => format!("{}{plain}", math.name),
        }
    }

    fn constant_power(&mut self, t: &'static str) {
        let variable = self.input(t);
        let args = match self.rng.bool() {
            true => [
                (t, self.pick(&["2.0", "8.0", "10.0", "0.25", "3.0"]).into()),
                variable,
            ],
            false => [
                variable,
                (
                    t,
                    self.pick(&["2.0", "3.0", "0.5", "-1.0", "1.5", "2.5"])
                        .into(),
                ),
            ],
        };
        let name = self.spelling(MATH.iter().find(|math| math.name == "pow").unwrap(), t);
        let result = self.call(t, &name, &args, "");
        self.consume(result);
    }

    fn several_results(&mut self, t: &'static str) {
        let (plain, intrinsic) = suffixes(t);
        let (a, b) = (("ptr", "%a".to_owned()), ("ptr", "%b".to_owned()));
        let is_modf = self.rng.u8(..4) == 0;
        let x = self.argument(t, (!is_modf).then_some(0.5));
        if self.rng.u8(..3) == 0 && !cfg!(feature = "llvm19") {
            let pair = if t == "float" {
                "{ float, float }"
            } else {
                "{ double, double }"
            };
            let name = format!(
                "llvm.{}.{intrinsic}",
                if is_modf { "modf" } else { "sincos" }
            );
            let (_, both) = self.call(pair, &name, &[x], "");
            for index in 0..2 {
                let result = self.value(t, &format!("extractvalue {pair} {both}, {index}"));
                self.consume(result);
            }
        } else if is_modf {
            let fraction = self.call(t, &format!("modf{plain}"), &[x, a], "");
            self.consume(fraction);
            self.load_and_consume(t, "%a");
        } else {
            self.call("void", &format!("sincos{plain}"), &[x, a, b], "");
            self.load_and_consume(t, "%a");
            self.load_and_consume(t, "%b");
        }
    }

    fn own_function(&mut self) {
        let (a, b) = (("ptr", "%a".to_owned()), ("ptr", "%b".to_owned()));
        let index = self.value("i32", "trunc i64 %i to i32");
        let small = self.value("i32", &format!("and i32 {}, 3", index.1));
        let name = self.pick(&[
            "masked",
            "unmasked",
            "masked_float",
            "narrow",
            "widen",
            "ramp",
            "through",
            "split",
            "plain",
        ]);
        let takes_float = ["masked_float", "widen", "split"].contains(&name);
        let x = self.argument(if takes_float { "float" } else { "double" }, Some(0.5));
        // Positive, which is all that `masked` and `unmasked` take.
        let x = self.squash(x, 0.5);
        let result = match name {
            "masked" | "unmasked" if self.tested.contains(&"%x") => {
                self.call("double", name, &[x], "")
            }
            "masked" | "unmasked" => {
                let call = |g: &mut Self| {
                    let x = g.convert((g.float, "%x".into()), "double");
                    let result = g.call("double", name, &[x], "");
                    g.consume(result);
                };
                return self.branch("fcmp ogt $T %x, 0.0", call, |_| {});
            }
            "masked_float" | "narrow" => self.call("float", name, &[x], ""),
            "widen" => self.call("double", name, &[x, small], ""),
            "plain" => self.call(
                "double",
                name,
                &[x, small],
                "memory(none) nounwind willreturn",
            ),
            "ramp" => self.call(
                "double",
                name,
                &[x, ("i64", "%i".into()), ("i64", "1".into())],
                "",
            ),
            "through" => {
                self.line(&format!("store double {}, ptr %b", x.1));
                self.call("double", name, &[b, a], "")
            }
            _ => self.call("float", name, &[x, a], ""),
        };
        let written = ["through", "split"].contains(&name).then_some(result.0);
        self.consume(result);
        written
            .into_iter()
            .for_each(|of_type| self.load_and_consume(of_type, "%a"));
    }

    fn whole_vectors(&mut self) {
        let (t, lanes) = (self.float, self.rng.usize(1..=OVERREAD));
        let (vector, suffix) = (format!("<{lanes} x {t}>"), suffixes(t).1);
        let (_, xs) = self.value("vector", &format!("load {vector}, ptr %x.at, align 4"));
        let instruction = match self.pick(&["sin", "exp", "tanh", "sinh", "frem"]) {
            "frem" => format!("frem {vector} {xs}, splat ({t} 0.75)"),
            name => format!("call {vector} @llvm.{name}.v{lanes}{suffix}({vector} {xs})"),
        };
        let (_, results) = self.value("vector", &instruction);
        for lane in [self.rng.usize(..lanes), lanes - 1] {
            let result = self.value(t, &format!("extractelement {vector} {results}, i32 {lane}"));
            self.consume(result);
        }
    }
}
