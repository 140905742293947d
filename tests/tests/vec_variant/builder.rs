//! The macro and the builder are written apart, and must agree on every name and refusal.

use std::collections::BTreeSet;

use fastrand::Rng;
use kernel_names::vfabi::{Isa, Lanes, Param, Step};
use kernel_names_tests::consumer::{Consumer, runtime_path};
use kernel_names_tests::names::{ISAS, Request};
use kernel_names_tests::process::{run, try_run};

#[test]
fn the_macro_and_the_builder_agree() {
    let mut rng = Rng::with_seed(2);
    let random = (0..1500).map(|_| Request::random(&mut rng));
    let requests: Vec<Request> = random.chain([far_step(1023), far_step(1024)]).collect();
    let (accepted, refused): (Vec<_>, Vec<_>) =
        requests.iter().partition(|request| request.build().is_ok());
    assert!(accepted.len() > 400 && refused.len() > 400);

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
fn program(requests: &[&Request]) -> Consumer {
    let manifest = format!(
        "edition = '2021'\n[dependencies]\nrenamed = {{ package = 'kernel-names', default-features = false, {} }}",
        runtime_path()
    );
    let calls: String = requests
        .iter()
        .map(|request| call(request) + ",\n")
        .collect();
    let main = format!(
        "const NAMES: &[&str] = &[\n{calls}];
        const _: &str = renamed::vec_variant!(masked, 2 + 2, [v]);
        fn main() {{ println!(\"{{}}\", NAMES.join(\"\\n\")); }}"
    );
    Consumer::new("macro-and-builder", &manifest).file("src/main.rs", &main)
}

fn call(request: &Request) -> String {
    let mask = if request.masked { "masked" } else { "unmasked" };
    let params: Vec<String> = request.params.iter().map(param).collect();
    let isa = ISAS.iter().find(|(isa, _)| *isa == request.isa).unwrap().1;
    let named = [("name", request.name), ("redirect", request.redirect)];
    let named: String = named
        .iter()
        .filter_map(|(key, text)| Some(format!(", {key} = {:?}", (*text)?)))
        .collect();
    format!(
        "renamed::vec_variant!({mask}, {}, [{}], isa = {isa}{named})",
        request.lanes,
        params.join(", ")
    )
}

fn param(param: &Param<'_>) -> String {
    let step = param.step().map(|step| match step {
        Step::Constant(step) => step.to_string(),
        Step::Arg(position) => format!("arg = {position}"),
    });
    let align = param.alignment().map(|bytes| format!("align = {bytes}"));
    let options: Vec<String> = step.into_iter().chain(align).collect();
    let letter = &param.to_string()[..1];
    if options.is_empty() {
        letter.into()
    } else {
        format!("{letter}({})", options.join(", "))
    }
}
