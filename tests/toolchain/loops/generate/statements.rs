//! Writes the statements of a loop's body: conditions, and each kind of call.

use kernel_names_tests::jit::has_intrinsic;

use super::OVERREAD;
use super::values::Generator;
use crate::functions::{MATH, Math};

fn suffixes(float: &str) -> (&'static str, &'static str) {
    if float == "float" {
        ("f", "f32")
    } else {
        ("", "f64")
    }
}

impl Generator<'_> {
    pub(super) fn statement(&mut self) {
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
        match math.has_intrinsic && self.rng.bool() && has_intrinsic(math.name) {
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
                    self.pick(&["2.0", "3.0", "0.5", "-1.0", "1.5", "2.5", "5.0", "-3.0"])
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
        if self.rng.u8(..3) == 0 && has_intrinsic(if is_modf { "modf" } else { "sincos" }) {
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
            name if !has_intrinsic(name) => format!("fneg {vector} {xs}"),
            name => format!("call {vector} @llvm.{name}.v{lanes}{suffix}({vector} {xs})"),
        };
        let (_, results) = self.value("vector", &instruction);
        for lane in [self.rng.usize(..lanes), lanes - 1] {
            let result = self.value(t, &format!("extractelement {vector} {results}, i32 {lane}"));
            self.consume(result);
        }
    }
}
