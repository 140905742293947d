//! The cases in Rust: our definitions, and a program that imports GCC's variants.

use kernel_names::vfabi::Isa;

use crate::cases::{Case, Form, Kind, LENGTH, MIDDLE, Param};

fn rust_type(param: Param) -> String {
    let pointer = match param.form {
        Form::Value => "",
        Form::Reads => "*const ",
        Form::Writes => "*mut ",
    };
    format!("{pointer}{}", param.number.rust)
}

/// The parameters and the result, where `lanes` makes a type of all but a uniform one.
fn signature(case: &Case, lanes: fn(&str) -> String) -> String {
    let params = case.each(", ", |at, param| match param.kind {
        Kind::Uniform => format!("p{at}: {}", rust_type(param)),
        _ => format!("p{at}: {}", lanes(&rust_type(param))),
    });
    let result = case.result.map_or("()".to_owned(), |it| lanes(it.rust));
    format!("({params}) -> {result}")
}

fn definition(case: &Case) -> String {
    let hash = case.each("", |at, param| {
        let star = if param.form == Form::Value { "" } else { "*" };
        format!("h = h.wrapping_mul(31).wrapping_add({star}p{at} as i64 as u64); ")
    });
    let stores = case.each("", |at, param| {
        match (param.form, param.number.is_float()) {
            (Form::Writes, true) => format!("*p{at} += (h % 101) as {}; ", param.number.rust),
            (Form::Writes, false) => format!("*p{at} = (*p{at}).wrapping_add((h % 101) as _); "),
            _ => String::new(),
        }
    });
    let end = match case.result {
        Some(number) if number.is_float() => "(h % 4093) as _",
        Some(_) => "(h ^ h >> 29) as _",
        None => "",
    };
    let body = format!("unsafe {{ let mut h = 7_u64; {hash}{stores}{end} }}");
    let (name, clauses) = (&case.name, case.clauses().join(", "));
    if !case.of_arrays {
        let signature = signature(case, str::to_owned);
        return format!(
            "#[declare_simd({clauses})] #[unsafe(no_mangle)]
            pub unsafe extern \"C\" fn {name}{signature} {{ {body} }}\n"
        );
    }
    let signature = signature(case, |lane| format!("[{lane}; N]"));
    let lane = case.each("", |at, param| match param.kind {
        Kind::Uniform => String::new(),
        _ => format!("let p{at} = p{at}[lane]; "),
    });
    format!(
        "#[declare_simd(unsafe(export_name = \"{name}\"), {clauses})]
        pub unsafe fn {name}<const N: usize>{signature} {{ std::array::from_fn(|lane| {{ {lane}{body} }}) }}\n"
    )
}

/// A library of the definitions, with a function that prints their header.
pub(crate) fn definitions(cases: &[Case]) -> String {
    let definitions: String = cases.iter().map(definition).collect();
    let prints = cases
        .iter()
        .map(|case| format!("println!(\"{{}}\", {}::SIMD.c_declaration()); ", case.name));
    let prints: String = prints.collect();
    format!(
        "#![allow(unused)]
        use kernel_names::declare_simd;
        {definitions}
        #[unsafe(no_mangle)] extern \"C\" fn print_header() {{ {prints} }}"
    )
}

/// Imports a case for each ISA alone, and compares its `map` with the scalar function.
fn import(case: &Case, isas: &[Isa]) -> String {
    let (name, clauses) = (&case.name, case.clauses().join(", "));
    let signature = signature(case, str::to_owned);
    let arrays = case.each("", |at, param| {
        let rust = param.number.rust;
        let shift = if param.number.is_float() { 54 } else { 0 };
        format!("let mut a{at}: Vec<{rust}> = (0..2 * {MIDDLE}).map(|i| (noise(i + {at}) >> {shift}) as _).collect(); ")
    });
    let first = |at, param: Param| match param.form {
        Form::Value => format!("({} as {})", param.first(), param.number.rust),
        _ => format!("a{at}.as_mut_ptr().add({MIDDLE})"),
    };
    let scalar = case.each(", ", |at, param| match (param.kind, param.form) {
        (Kind::Vector, _) => format!("a{at}[i]"),
        (Kind::Uniform, _) => first(at, param),
        (Kind::Linear(step, _), Form::Value) => {
            format!("({} + {step} * i as i64) as _", param.first())
        }
        (Kind::Linear(step, _), _) => format!("{}.offset({step} * i as isize)", first(at, param)),
    });
    let mut mapped = case.each("", |at, param| match param.kind {
        Kind::Vector => format!("&a{at}[..length], "),
        _ => format!("{}, ", first(at, param)),
    });
    if case.result.is_some() {
        mapped += "&mut got";
    } else if case.params.iter().all(|param| param.kind != Kind::Vector) {
        mapped += "length";
    }
    let result = case.result.map_or("()", |number| number.rust);
    let memory = case.each("", |at, _| format!("&a{at} as &dyn std::fmt::Debug, "));
    let (mut imports, mut arms) = (String::new(), String::new());
    for isa in isas.iter().map(|isa| isa.keyword()) {
        imports += &format!(
            "#[declare_simd(isa({isa}), {clauses})]
            unsafe extern \"C\" {{ #[link_name = \"{name}\"] fn {isa}{signature}; }}\n"
        );
        arms += &format!("\"{isa}\" => {isa}::map({mapped}),\n");
    }
    format!(
        "fn {name}(isa: &str, length: usize) -> String {{ unsafe {{
            {imports}{arrays}
            let mut got = vec![<{result}>::default(); length];
            match isa {{ {arms} _ => for i in 0..length {{ got[i] = {}({scalar}); }} }}
            format!(\"{{:?}}\", [{memory}&got])
        }} }}\n",
        isas[0].keyword(),
    )
}

/// A program that checks the imports of the ISA that its argument names, and prints a line for each.
pub(crate) fn imports(cases: &[Case], isas: &[Isa]) -> String {
    let functions: String = cases.iter().map(|case| import(case, isas)).collect();
    let table: String = cases
        .iter()
        .map(|it| format!("(\"{0}\", {0}), ", it.name))
        .collect();
    format!(
        "#![allow(unused)]
        use kernel_names::declare_simd;
        fn noise(i: i64) -> i64 {{ (i + 1).wrapping_mul(0x1e37_79b9_7f4a_7c15) }}
        {functions}
        fn main() {{
            let isa = std::env::args().nth(1).unwrap();
            let cases: &[(&str, fn(&str, usize) -> String)] = &[{table}];
            for (name, case) in cases {{
                let right = [0, 1, 7, 64, {LENGTH}].iter().all(|&length| case(&isa, length) == case(\"scalar\", length));
                println!(\"{{}} {{name}}\", if right {{ \"right\" }} else {{ \"WRONG\" }});
            }}
        }}"
    )
}
