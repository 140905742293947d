//! Everything that one module needs, as IR text.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use core::fmt;

use super::call::Replacement;
use super::{Items, ir};
use crate::llvm::catalog::intrinsics::{self, Intrinsic};
use crate::llvm::plan::Planner;
use crate::llvm::{Catalog, Error, ErrorKind, Target};

/// The IR that makes one module's calls vectorizable.
///
/// Ask it how to write each [`call`](Self::call), give every function its
/// [attributes](Self::function_attributes), and append the recipe itself, which displays as the
/// declarations, the helper functions and `llvm.compiler.used`. Then optimize at O2 or O3.
///
/// ```
/// use kernel_names::llvm::{Catalog, Target};
///
/// let catalog = Catalog::builtin();
/// let target = Target::new("x86_64-unknown-linux-gnu", "haswell", "+avx2,+fma")?;
/// let mut recipe = catalog.recipe(&target);
///
/// let sin = recipe.call("sin")?;
/// let module = format!(
///     "define double @f(double %x) {} {{
///        %y = call double {}(double %x) {}
///        ret double %y
///      }}
///      {recipe}",
///     recipe.function_attributes(), sin.callee(), sin.attributes(),
/// );
/// assert!(module.contains("define internal <4 x double> @kernel_names.builtin.sin."));
/// # Ok::<(), kernel_names::llvm::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recipe<'a> {
    planner: Planner<'a>,
    items: Items,
    omitted: BTreeSet<String>,
}

/// How to write a call so that it can be vectorized.
#[derive(Clone, Debug)]
pub struct Call(Replacement);

impl Call {
    /// What to call, with its `@`. It has the type of the function that was asked for, and may be
    /// a helper that the recipe defines, or an intrinsic.
    pub fn callee(&self) -> String {
        ir::global(&self.0.callee)
    }

    /// What to write after the call's arguments. It may be empty.
    pub fn attributes(&self) -> String {
        self.0.attributes()
    }

    /// For llvm-sys: the unescaped value of `vector-function-abi-variant` in the
    /// [`attributes`](Self::attributes), or `None` if those are empty.
    pub fn variant_attribute(&self) -> Option<&str> {
        Some(&*self.0.variants).filter(|variants| !variants.is_empty())
    }
}

impl Catalog {
    /// Starts the IR for one module.
    pub fn recipe(&self, target: &Target) -> Recipe<'_> {
        Recipe {
            planner: Planner::new(self, target.clone()),
            items: Items::default(),
            omitted: BTreeSet::new(),
        }
    }
}

impl Recipe<'_> {
    /// How to call `function`: one of libm's, one of yours, or an intrinsic such as `llvm.sin.f64`
    /// or, on whole vectors, `llvm.exp.v16f32`. For `frem`, ask for `fmod`.
    ///
    /// An intrinsic on `half` or `bfloat`, such as `llvm.exp.f16`, is computed in `float`.
    ///
    /// The recipe declares the function from now on. Do not ask for a `strictfp` or `nobuiltin` call,
    /// since those must stay as they are.
    ///
    /// # Errors
    ///
    /// If `function` is neither one of libm's pure functions, nor an intrinsic for one, nor in the
    /// catalog.
    pub fn call(&mut self, function: &str) -> Result<Call, Error> {
        let (planner, caller) = (&self.planner, &self.planner.target);
        let instruction = || intrinsics::instruction_named(function).map(|it| planner.libms(it));
        let callee = planner.callee(function).or_else(instruction);
        let callee = callee.ok_or_else(|| unknown(function))?;
        let (result, params) = callee.types();
        self.items.declare(function, &result, &params);
        Ok(Call(match planner.plan(&callee, caller) {
            Some(plan) => self.items.emit(&callee, &plan, caller),
            None => Replacement::unmarked(function.into()),
        }))
    }

    /// The attributes that **every** function of the module needs, since inlining moves calls.
    ///
    /// Without the target's features, a wide vector is split over narrow registers and some results
    /// are wrong. The other attributes stop LLVM from folding or rewriting a call of the C library.
    /// They cover the calls that were asked for so far, so ask for the attributes last, and write them
    /// as an attribute group.
    pub fn function_attributes(&self) -> String {
        let mut attributes = ir::target_attributes(&self.planner.target);
        for name in &self.items.hidden {
            attributes += &format!(" {}", ir::quoted(&format!("no-builtin-{name}")));
        }
        attributes
    }

    /// Leaves out the declaration of `name`, for a module that declares or defines it itself.
    pub fn omit(&mut self, name: &str) {
        self.omitted.insert(name.into());
    }

    /// Lists one of the module's own globals in `llvm.compiler.used`, of which a module has only one.
    pub fn keep(&mut self, name: &str) {
        self.items.kept.insert(name.into());
    }
}

fn unknown(function: &str) -> Error {
    let message = match Intrinsic::parse(function) {
        Some(meant) => format!(
            "LLVM has no intrinsic {function:?}: call `{}`",
            meant.function.name()
        ),
        None => format!(
            "{function:?} is not a pure function of libm, nor in the catalog: add a `VectorFunction` for it"
        ),
    };
    Error::new(ErrorKind::UnknownFunction, message)
}

impl fmt::Display for Recipe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items = &self.items;
        for (name, declaration) in &items.declarations {
            if !self.omitted.contains(name) {
                let definition = items.definition(name);
                writeln!(f, "{}", definition.as_ref().unwrap_or(declaration))?;
            }
        }
        if items.kept.is_empty() {
            return Ok(());
        }
        let (count, names) = (items.kept.len(), items.kept.iter());
        let used = ir::list(names.map(|name| format!("ptr {}", ir::global(name))));
        writeln!(
            f,
            "@llvm.compiler.used = appending global [{count} x ptr] [{used}], section \"llvm.metadata\""
        )
    }
}
