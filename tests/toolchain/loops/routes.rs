//! The ways in which a loop gets its variants.

use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::TargetMachine;
use kernel_names::llvm::{Catalog, Mappings, Target};
use kernel_names_tests::jit::{optimize, parse_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    Applied,
    /// LLVM has then folded some calls with its own libm, so the results are only close.
    AppliedAfterO1,
    Text,
    /// `Mappings::optimize`, which runs the passes itself.
    Optimized,
}

/// One library and the user's own functions, for either route.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) mappings: Mappings,
    /// `None` for a choice of functions that symbols alone do not give.
    pub(crate) catalog: Option<Catalog>,
}

/// With `KERNEL_NAMES_BUILTIN` set, every loop is compiled as `Jit::host` would.
pub(crate) fn is_only_the_default() -> bool {
    std::env::var_os("KERNEL_NAMES_BUILTIN").is_some()
}

impl Source {
    pub(crate) fn route(&self, seed: u64) -> Route {
        match seed % 6 {
            _ if is_only_the_default() => Route::Optimized,
            0 if self.catalog.is_some() => Route::Text,
            1 => Route::AppliedAfterO1,
            2 => Route::Applied,
            _ => Route::Optimized,
        }
    }

    /// `text`, ready to be optimized, or optimized if the route does that.
    pub(crate) fn mapped<'ctx>(
        &self,
        route: Route,
        context: &'ctx Context,
        machine: &TargetMachine,
        text: &str,
    ) -> Module<'ctx> {
        if let (Route::Text, Some(catalog)) = (route, &self.catalog) {
            return parse_in(context, &with_recipe(catalog, machine, text));
        }
        let module = parse_in(context, text);
        if route == Route::AppliedAfterO1 {
            module.set_triple(&machine.get_triple());
            module.set_data_layout(&machine.get_target_data().get_data_layout());
            optimize(&module, machine, "default<O1>");
        }
        match route {
            Route::Optimized => _ = self.mappings.optimize(&module, machine).unwrap(),
            _ => self.mappings.apply(&module, machine).unwrap(),
        }
        module
    }
}

/// The generator's `text`, as it would have written it with a recipe.
fn with_recipe(catalog: &Catalog, machine: &TargetMachine, text: &str) -> String {
    let (triple, layout) = (
        machine.get_triple(),
        machine.get_target_data().get_data_layout(),
    );
    let [triple, layout, features] = [
        triple.as_str(),
        layout.as_str(),
        machine.get_feature_string(),
    ]
    .map(|text| text.to_str().unwrap());
    let target = Target::new(triple, &machine.get_cpu().to_string_lossy(), features).unwrap();
    let mut recipe = catalog.recipe(&target);
    let mut module = format!("target triple = {triple:?}\ntarget datalayout = {layout:?}\n");
    for line in text.lines().map(str::trim) {
        let (before, after) = line.split_once('@').unwrap_or_default();
        let (name, args) = after.split_once('(').unwrap_or_default();
        module += &match recipe.call(name) {
            _ if line.starts_with("define") => format!("{} #0 {{", line.trim_end_matches('{')),
            Ok(_) if line.starts_with("declare") => continue,
            Ok(call) => format!("{before}{}({args} {}", call.callee(), call.attributes()),
            Err(_) => line.into(),
        };
        module.push('\n');
    }
    let attributes = recipe.function_attributes();
    format!("{module}{recipe}attributes #0 = {{ {attributes} }}\n")
}
