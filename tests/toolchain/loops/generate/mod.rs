//! Writes a random loop, as a front end would: with local variables, and unoptimized.
//!
//! Conditions test only inputs, and a result is squashed before it is used again. So an error of a
//! few ulp stays small, and any larger difference from the unmapped loop is a fault.

mod statements;
mod values;

use std::fmt::Write;

use fastrand::Rng;

use values::Generator;

/// How far past `2 * n` the loop may read.
pub(crate) const OVERREAD: usize = 32;

pub(crate) struct Loop {
    /// A module with a `kernel`, which writes `n` values to `out` and `n + 1` to `out2`.
    pub(crate) text: String,
    /// Whether anything is computed in `float`.
    pub(crate) has_floats: bool,
    /// Whether the last value of `out2` is the mean of `out`, which must be added up in order.
    pub(crate) has_strict_sum: bool,
    /// Whether a hint gives its width, which lets LLVM alone reorder a sum.
    pub(crate) is_forced: bool,
}

impl Loop {
    /// Gives each function a CPU and features of its own.
    pub(crate) fn set_target(&mut self, cpu: &str, features: &str) {
        let with_target = |line: &str| match line.trim_start().starts_with("define") {
            true => line.replace(
                " {",
                &format!(" \"target-cpu\"={cpu:?} \"target-features\"={features:?} {{"),
            ),
            false => line.into(),
        };
        self.text = Vec::from_iter(self.text.lines().map(with_target)).join("\n");
    }
}

pub(crate) fn random_loop(rng: &mut Rng, float: &'static str) -> Loop {
    let mut g = Generator::new(rng, float);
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
        has_strict_sum: flags == "in order",
        is_forced: hints.contains("width"),
        has_floats: g.has_floats || float == "float",
    }
}
