//! The macro and the builder are written apart, and must agree on every name and refusal.

use std::collections::{BTreeSet, HashSet};

use fastrand::Rng;
use kernel_names::vfabi::{Isa, Lanes, Param, Step, Variant};
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::names::{ISAS, Request, mutate, pick, random_name};
use kernel_names_tests::process::{run, try_run};

#[test]
fn the_macro_and_the_builder_agree_on_literals() {
    agree("literals", random_requests(1500), call);
}

#[test]
fn the_macro_and_the_builder_agree_on_constants() {
    agree("constants", random_requests(600), call_with_constants);
}

#[test]
fn the_macro_and_the_builder_agree_on_redirects_that_are_vector_names() {
    agree("redirects", redirecting_requests(2000), call);
}

#[test]
fn a_literal_redirect_is_compared_with_a_constant_mask_and_constant_lanes() {
    agree("redirect-constants", redirecting_requests(200), |request| {
        let lanes = match request.lanes {
            Lanes::Fixed(lanes) => format!("{{ {lanes} }}"),
            Lanes::Scalable => "scalable".into(),
        };
        let mask = format!("{{ {} }}", request.masked);
        call_with(request, &mask, &lanes, request.isa.keyword(), |value| value)
    });
}

#[test]
fn the_macro_has_a_word_for_every_isa_that_the_reader_knows() {
    let tokens = ('!'..='~').map(String::from).chain(["_LLVM_".into()]);
    let read = |token| {
        Variant::parse(&format!("_ZGV{token}N2v_f(g)"))
            .ok()
            .map(|variant| variant.isa())
    };
    let known: HashSet<Isa> = tokens.filter_map(read).collect();
    // `agree` runs the macro on each of these words, with fixed and with scalable lanes.
    assert_eq!(known, ISAS.iter().map(|(isa, _)| *isa).collect());
    assert!(ISAS.iter().all(|(isa, word)| isa.keyword() == *word));
}

fn random_requests(count: usize) -> Vec<Request> {
    let mut rng = Rng::with_seed(2);
    let random = (0..count).map(|_| Request::random(&mut rng));
    random.chain([far_step(1023), far_step(1024)]).collect()
}

/// Valid variants, each redirected to a vector name that may be damaged or may contradict it.
fn redirecting_requests(count: usize) -> Vec<Request> {
    // Compilers write these, and the builder does not.
    const ONLY_READ: [&str; 8] = [
        "_ZGVr2Nxv_g",
        "_ZGVb2N2v_g",
        "_ZGVbN007l0l-1ln_g",
        "_ZGVbN5va24_g",
        "_ZGVbN5l9223372036854775807ln9223372036854775808_g",
        "_ZGVbN5l9223372036854775808_g",
        "_ZGVbN+5v_g",
        "_ZGVbN5v_",
    ];
    let mut rng = Rng::with_seed(5);
    let mut requests = Vec::new();
    while requests.len() < count {
        let mut request = Request::random(&mut rng);
        (request.name, request.redirect) = (Some("f"), None);
        let Ok(own) = request.build() else { continue };
        let redirect = match rng.u8(..8) {
            0 => own,
            1 => random_name(&mut rng),
            2 => pick(&mut rng, &ONLY_READ).into(),
            _ => mutate(&mut rng, &own),
        };
        request.redirect = Some(redirect.leak());
        request.masked = rng.bool();
        match rng.u8(..6) {
            0 => request.params.push(Param::VECTOR),
            1 | 2 => request.lanes = Lanes::Fixed(64),
            _ => {}
        }
        requests.push(request);
    }
    requests
}

/// Compiles a `call` for each request. It must give the builder's name, or fail if the builder does.
fn agree(test: &str, requests: Vec<Request>, call: fn(&Request) -> String) {
    let count = requests.len();
    let program =
        |requests: &[&Request]| program(&format!("macro-and-builder-{test}"), requests, call);
    let (accepted, refused): (Vec<_>, Vec<_>) =
        requests.iter().partition(|request| request.build().is_ok());
    assert!(accepted.len() > count * 4 / 15 && refused.len() > count * 4 / 15);

    let printed = run(&mut program(&accepted).cargo(&["run", "--quiet"]));
    let built: Vec<String> = accepted
        .iter()
        .map(|request| request.build().unwrap())
        .collect();
    assert_eq!(printed.lines().collect::<Vec<_>>(), built);

    let errors =
        try_run(&mut program(&refused).cargo(&["check", "--message-format=short"])).unwrap_err();
    let line = |error: &str| {
        error
            .strip_prefix("src/main.rs:")?
            .split(':')
            .next()?
            .parse()
            .ok()
    };
    let lines: BTreeSet<usize> = errors.lines().filter_map(line).collect();
    for (index, request) in refused.iter().enumerate() {
        assert!(
            lines.contains(&(index + 2)),
            "the macro accepts {}",
            call(request)
        );
    }
}

fn far_step(position: usize) -> Request {
    let mut params = vec![Param::UNIFORM; position + 1];
    params.push(Param::linear(Step::Arg(position)));
    Request {
        isa: Isa::Sse,
        masked: false,
        lanes: Lanes::Fixed(2),
        params,
        name: None,
        redirect: None,
    }
}

/// Prints each request's name, with one call a line from line 2 on. The dependency is renamed.
fn program(name: &str, requests: &[&Request], call: fn(&Request) -> String) -> Consumer {
    let manifest = format!(
        "edition = '2021'\n[dependencies]\nrenamed = {{ package = 'kernel-names', default-features = false, {} }}",
        runtime_path()
    );
    // A constant each, since the compiler gives up on one at its first error.
    let calls: String = requests
        .iter()
        .map(|request| format!("{{ const NAME: &str = {}; NAME }},\n", call(request)))
        .collect();
    let main = format!(
        "const NAMES: &[&str] = &[\n{calls}];
        const _: &str = renamed::vec_variant!(masked, 2 + 2, [v]);
        fn main() {{ println!(\"{{}}\", NAMES.join(\"\\n\")); }}"
    );
    Consumer::new(name, &manifest).file("src/main.rs", &main)
}

fn call(request: &Request) -> String {
    let mask = if request.masked { "masked" } else { "unmasked" };
    let isa = ISAS.iter().find(|(isa, _)| *isa == request.isa).unwrap().1;
    call_with(request, mask, &request.lanes.to_string(), isa, |value| {
        value
    })
}

/// Braces make an expression of a literal, so that the macro cannot read it.
fn call_with_constants(request: &Request) -> String {
    let (mask, isa) = (
        format!("{{ {} }}", request.masked),
        format!("renamed::vfabi::Isa::{:?}", request.isa),
    );
    let lanes = request.lanes.to_string();
    call_with(request, &mask, &lanes, &isa, |value| {
        match value.parse::<i128>() {
            Ok(_) => format!("{{ {value}_i128 }}"),
            Err(_) => format!("{{ {value} }}"),
        }
    })
}

fn call_with(
    request: &Request,
    mask: &str,
    lanes: &str,
    isa: &str,
    value: fn(String) -> String,
) -> String {
    let params: Vec<String> = request
        .params
        .iter()
        .map(|each| param(each, value))
        .collect();
    let named = [("name", request.name), ("redirect", request.redirect)];
    let named: String = named
        .iter()
        .filter_map(|(key, text)| Some(format!(", {key} = {}", value(format!("{:?}", (*text)?)))))
        .collect();
    format!(
        "renamed::vec_variant!({mask}, {lanes}, [{}], isa = {isa}{named})",
        params.join(", ")
    )
}

fn param(param: &Param<'_>, value: fn(String) -> String) -> String {
    let step = param.step().map(|step| match step {
        Step::Constant(step) => value(step.to_string()),
        Step::Arg(position) => format!("arg = {}", value(position.to_string())),
    });
    let align = param
        .alignment()
        .map(|bytes| format!("align = {}", value(bytes.to_string())));
    let options: Vec<String> = step.into_iter().chain(align).collect();
    let letter = &param.to_string()[..1];
    if options.is_empty() {
        letter.into()
    } else {
        format!("{letter}({})", options.join(", "))
    }
}
