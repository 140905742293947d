//! The cases in C: GCC's own definitions, and programs that call anyone's variants.

use kernel_names::vfabi::{Lanes, Variant};

use crate::cases::{Case, Form, Kind, LENGTH, MIDDLE, Number};

/// A variant's type as GCC compiled it, so that no test has to say what the ABI is.
pub(crate) struct Prototype {
    pub(crate) symbol: String,
    pub(crate) result: String,
    /// Each one's type, and whether it is part of the mask.
    pub(crate) params: Vec<(String, bool)>,
}

/// Reads the output of `-fdump-tree-optimized`, where a vector's type is `vector(4) float`.
pub(crate) fn prototypes(dump: &str) -> Vec<Prototype> {
    let functions = dump.split(";; Function ").filter_map(|text| {
        let (name, rest) = text.split_once(" (")?;
        let symbol = rest.split_once(',')?.0;
        let line = rest
            .lines()
            .find(|line| line.contains(&format!(" {name} (")))?;
        let (result, params) = line.split_once(&format!(" {name} ("))?;
        let params = params.strip_suffix(')')?.split(", ");
        let params = params.filter_map(|param| param.rsplit_once(' '));
        let params = params.map(|(c_type, name)| (c_type.to_owned(), name.starts_with("mask.")));
        symbol.starts_with("_ZGV").then(|| Prototype {
            symbol: symbol.to_owned(),
            result: result.to_owned(),
            params: params.collect(),
        })
    });
    functions.collect()
}

/// The lanes and the element of `vector(4) float`.
pub(crate) fn vector(dumped: &str) -> Option<(usize, &str)> {
    let (lanes, element) = dumped.strip_prefix("vector(")?.split_once(") ")?;
    Some((lanes.parse().unwrap(), element))
}

fn c_type(dumped: &str) -> String {
    match (dumped.split_once('['), vector(dumped)) {
        (Some((piece, count)), _) => format!("struct {{ {} pieces[{count}; }}", c_type(piece)),
        (None, Some((lanes, it))) => {
            format!("{it} __attribute__((vector_size({lanes} * sizeof({it}))))")
        }
        (None, None) => dumped.to_owned(),
    }
}

fn function(case: &Case, name: &str) -> String {
    let params = case.each(", ", |at, param| match param.form {
        Form::Value => format!("{} p{at}", param.number.c),
        Form::Reads => format!("const {} *p{at}", param.number.c),
        Form::Writes => format!("{} *p{at}", param.number.c),
    });
    let hash = case.each("", |at, param| {
        let star = if param.form == Form::Value { "" } else { "*" };
        format!("h = h * 31 + (int64_t){star}p{at}; ")
    });
    let stores = case.each("", |at, param| match param.form {
        Form::Writes => format!("*p{at} += h % 101; "),
        _ => String::new(),
    });
    let (result, end) = match case.result {
        Some(number) if number.is_float() => (number.c, "return h % 4093;"),
        Some(number) => (number.c, "return h ^ h >> 29;"),
        None => ("void", ""),
    };
    let params = if params.is_empty() { "void" } else { &params };
    format!("{result} {name}({params}) {{ uint64_t h = 7; {hash}{stores}{end} }}\n")
}

/// The definitions, under their pragmas.
pub(crate) fn definitions(cases: &[Case]) -> String {
    let each = cases.iter().map(|case| {
        let clauses = case.clauses().join(" ");
        format!(
            "#pragma omp declare simd {clauses}\n{}",
            function(case, &case.name)
        )
    });
    format!("#include <stdint.h>\n{}", each.collect::<String>())
}

/// The arguments at position `i`, with pointers into the arrays that start with `memory`.
fn arguments(case: &Case, memory: &str) -> Vec<String> {
    let each = case.params.iter().enumerate().map(|(at, param)| {
        let first = match param.form {
            Form::Value => param.first().to_string(),
            _ => format!("{memory}{at} + {MIDDLE}"),
        };
        match param.kind {
            Kind::Vector => format!("a{at}[i]"),
            Kind::Uniform => first,
            Kind::Linear(step, _) => format!("{first} + i * {step}"),
        }
    });
    each.collect()
}

/// Statements that fill the arrays, make the `calls`, and compare `count` positions with the scalar
/// function's. The results are in `got`.
fn checked(case: &Case, what: &str, count: usize, masked: bool, calls: &str) -> String {
    let name = &case.name;
    let fill = case.each("", |at, param| {
        let is_float = u8::from(param.number.is_float());
        format!("FILL(a{at}, b{at}, {at}, {is_float}); ")
    });
    let expected = format!("expected_{name}({})", arguments(case, "b").join(", "));
    let compare = match case.result {
        Some(_) => format!("wrong |= got[i] != {expected}"),
        None => expected,
    };
    let memory = case.each("", |at, _| format!(" | memcmp(a{at}, b{at}, sizeof a{at})"));
    let active = if masked { "active[i]" } else { "1" };
    format!(
        "{{ {fill}
        {calls}
        int wrong = 0;
        ONCE for (long i = 0; i < {count}; i++) if ({active}) {compare};
        report(\"{what}\", wrong{memory}); }}\n"
    )
}

/// A call of one variant, by its symbol.
fn direct_call(case: &Case, prototype: &Prototype, convention: &str) -> String {
    let variant = Variant::parse(&prototype.symbol).unwrap();
    let Lanes::Fixed(lanes) = variant.lanes() else {
        unreachable!()
    };
    let lanes = lanes as usize;
    let masks = prototype
        .params
        .iter()
        .filter(|(_, is_mask)| *is_mask)
        .count();
    let mut scalars = arguments(case, "a").into_iter().enumerate();
    let (mut current, mut lane) = (None, 0);
    let mut text = format!(
        "long i = 0; typedef {} result;\n",
        c_type(&prototype.result)
    );
    for (piece, (dumped, is_mask)) in prototype.params.iter().enumerate() {
        if lane % lanes == 0 {
            (current, lane) = (scalars.next(), 0);
        }
        text += &format!(
            "typedef {} t{piece}; t{piece} x{piece} = {{0}}; ",
            c_type(dumped)
        );
        let (count, fill) = match (vector(dumped), &current) {
            // GCC's own loops pass 1 for an active lane, and others all ones.
            (Some((count, _)), _) if *is_mask => (
                count,
                format!("x{piece}[j] = active[{lane} + j] * (j % 2 ? 1 : -1)"),
            ),
            (None, _) if *is_mask => (
                lanes / masks,
                format!("x{piece} |= (t{piece})active[{lane} + j] << j"),
            ),
            (Some((count, _)), Some((at, _))) => {
                (count, format!("x{piece}[j] = a{at}[{lane} + j]"))
            }
            (None, Some((_, value))) => (lanes, format!("x{piece} = {value}")),
            (_, None) => unreachable!(),
        };
        text += &format!("ONCE for (int j = 0; j < {count}; j++) {fill};\n");
        lane += count;
    }
    let list = |letter| {
        let each = (0..prototype.params.len()).map(|piece| format!("{letter}{piece}"));
        each.collect::<Vec<_>>().join(", ")
    };
    let (symbol, types, values) = (&prototype.symbol, list('t'), list('x'));
    text += &format!("{convention} result call{symbol}({types}) __asm__(\"{symbol}\");\n");
    text += &match case.result {
        Some(_) => format!("result all = call{symbol}({values}); memcpy(got, &all, sizeof all);"),
        None => format!("call{symbol}({values});"),
    };
    checked(case, symbol, lanes, masks > 0, &text)
}

fn program(cases: &[Case], header: &str, checks: impl Fn(&Case) -> String) -> String {
    let mut text = format!("{}\n{header}\n", include_str!("../fixtures/simd/checks.h"));
    let mut main = String::new();
    for case in cases {
        let name = &case.name;
        let arrays = case.each("", |at, param| {
            let (c, size) = (param.number.c, 2 * MIDDLE);
            format!("static {c} a{at}[{size}], b{at}[{size}]; ")
        });
        text += &format!(
            "__attribute__((noipa)) static {}
            __attribute__((noipa)) static void check_{name}(void) {{ {arrays} static {} got[{LENGTH}];\n{} }}\n",
            function(case, &format!("expected_{name}")),
            case.result.map_or("int", |number| number.c),
            checks(case),
        );
        main += &format!("check_{name}(); ");
    }
    format!("{text}int main(void) {{ choose_lanes(); {main} }}\n")
}

/// A program that calls each of `prototypes`, and prints a line for each.
pub(crate) fn direct_calls(cases: &[Case], prototypes: &[&Prototype], convention: &str) -> String {
    program(cases, "", |case| {
        let suffix = format!("_{}", case.name);
        let own = prototypes.iter().filter(|it| it.symbol.ends_with(&suffix));
        own.map(|it| direct_call(case, it, convention)).collect()
    })
}

/// A program of loops over the functions in `header` that GCC may vectorize. It prints a line for each.
pub(crate) fn loops(cases: &[Case], header: &str) -> String {
    // GCC vectorizes a call under a condition only if it touches no memory.
    let is_const = |case: &&Case| case.params.iter().all(|it| it.form == Form::Value);
    let marks = cases.iter().filter(is_const);
    let marks = marks.map(|it| format!("__attribute__((const)) __typeof__({0}) {0};\n", it.name));
    program(
        cases,
        &format!("{header}{}", marks.collect::<String>()),
        |case| {
            let name = &case.name;
            let call = format!("{name}({})", arguments(case, "a").join(", "));
            let each = format!("for (long i = 0; i < {LENGTH}; i++)");
            let simd = |body: &str| format!("\n#pragma omp simd\n{each} {{ {body}; }}");
            let [always, sometimes] = case.loops;
            let mut checks = String::new();
            if always {
                let store = case.result.map_or("", |_| "got[i] =");
                checks += &checked(case, name, LENGTH, false, &simd(&format!("{store} {call}")));
            }
            if let Some(Number { c, .. }) = case.result.filter(|_| sometimes) {
                let masked = simd(&format!("{c} y = 0; if (on[i] > 0) y = {call}; got[i] = y"));
                let calls =
                    format!("static {c} on[{LENGTH}]; ONCE {each} on[i] = active[i];{masked}");
                checks += &checked(
                    case,
                    &format!("{name} under a condition"),
                    LENGTH,
                    true,
                    &calls,
                );
            }
            checks
        },
    )
}
