//! Everything that one module needs, as IR text.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use core::fmt;

use super::emit::{Items, Replacement, ir};
use super::helper::Helper;
use super::libm::Intrinsic;
use super::plan::{Callee, Place, Planner};
use super::{Catalog, Error, ErrorKind, Target};
use crate::library::libm::Kind;

/// The IR that makes one module's calls vectorizable.
///
/// Ask it how to write each [`call`](Self::call), give every function its
/// [attributes](Self::function_attributes), and append the recipe itself, which displays as the
/// declarations, the helper functions and `llvm.compiler.used`. Then optimize at O2 or O3.
///
/// ```
/// use kernel_names::llvm::{Catalog, Target};
///
/// let mut catalog = Catalog::new();
/// catalog.add_libm(|symbol| ["_ZGVbN2v_sin", "_ZGVdN4v_sin", "_ZGVeN8v_sin"].contains(&symbol));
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
/// assert_eq!(sin.variants(), "_ZGV_LLVM_N4v_sin(_ZGVdN4v_sin),_ZGV_LLVM_N2v_sin(_ZGVbN2v_sin)");
/// assert!(module.contains("declare <4 x double> @_ZGVdN4v_sin(<4 x double>)"));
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
pub struct Call {
    replacement: Replacement,
    variants: String,
}

impl Call {
    /// What to call, with its `@`. It has the type of the function that was asked for, and may be
    /// a helper that the recipe defines, or an intrinsic.
    pub fn callee(&self) -> String {
        ir::global(&self.replacement.callee)
    }

    /// What to write after the call's arguments. It may be empty.
    pub fn attributes(&self) -> String {
        self.replacement.attributes()
    }

    /// For llvm-sys: the unescaped value of `vector-function-abi-variant` in the
    /// [`attributes`](Self::attributes), or `None` if those are empty.
    pub fn variant_attribute(&self) -> Option<&str> {
        Some(&*self.replacement.variants).filter(|variants| !variants.is_empty())
    }

    /// The variants that the target can run, best first and from any source, separated by commas.
    /// It is empty if there are none.
    ///
    /// This list also works as the call's attribute, but prefer
    /// [`variant_attribute`](Self::variant_attribute). That list has only the variants of the source
    /// that wins, and it keeps inactive lanes from a library.
    pub fn variants(&self) -> &str {
        &self.variants
    }
}

impl Catalog {
    /// Starts the IR for one module.
    pub fn recipe<'a>(&'a self, target: &'a Target) -> Recipe<'a> {
        Recipe {
            planner: Planner::new(self, target),
            items: Items::default(),
            omitted: BTreeSet::new(),
        }
    }
}

impl Recipe<'_> {
    /// How to call `function`: one of libm's, one of yours, or an intrinsic such as `llvm.sin.f64`
    /// or, on whole vectors, `llvm.exp.v16f32`. For `frem`, ask for `fmod`.
    ///
    /// An intrinsic on `half`, such as `llvm.exp.f16`, is computed by the variants for `float`.
    ///
    /// The recipe declares the function from now on. Do not ask for a `strictfp` or `nobuiltin` call,
    /// since those must stay as they are.
    ///
    /// # Errors
    ///
    /// If `function` is neither one of libm's pure functions, nor an intrinsic for one, nor in the
    /// catalog. A function that no library has, such as `sqrt`, is an error while the catalog is empty.
    pub fn call(&mut self, function: &str) -> Result<Call, Error> {
        let (catalog, caller) = (self.planner.catalog, self.planner.target);
        let callee = Callee::named(catalog, function).or_else(|| Callee::instruction(function));
        let callee = callee.ok_or_else(|| unknown(function))?;
        let has_no_variants = callee
            .family
            .libm
            .is_some_and(|libm| libm.kind != Kind::Mapped);
        if has_no_variants && catalog.functions().next().is_none() {
            let message = format!(
                "{function:?} needs help only beside a vector function, and the catalog has none: add those first"
            );
            return Err(Error::new(ErrorKind::UnknownFunction, message));
        }
        let (result, params) = callee.types();
        self.items.declare(function, &result, &params);
        let place = Place {
            caller,
            may_be_conditional: true,
        };
        let mut written = match self.planner.plan(&callee, place) {
            Some(plan) => self.items.emit(&plan),
            None => Replacement::unmarked(function.into()),
        };
        if Helper::is_placeholder_list(&written.variants) {
            written = self.items.through_entry(&callee, &[written]);
        }
        let runnable = self.planner.with_every_source(&callee);
        let runnable = runnable.map(|call| self.items.on_scalars(&call).variants);
        let mut variants = runnable.unwrap_or_default();
        if written.callee != function && !written.variants.is_empty() && !catalog.is_consistent {
            // For a caller that writes the intrinsic's name itself, in place of the helper's.
            let renamed = |list: &str| {
                list.replace(&format!("_{}(", written.callee), &format!("_{function}("))
            };
            variants = format!("{variants},{}", renamed(&variants));
            written.variants = format!("{},{}", written.variants, renamed(&written.variants));
        }
        Ok(Call {
            replacement: written,
            variants,
        })
    }

    /// The attributes that **every** function of the module needs, since inlining moves calls.
    ///
    /// Without the target's features, a wide vector is split over narrow registers and some results
    /// are wrong. The other attributes stop LLVM from rewriting a call into one that has no variants.
    /// They cover the calls that were asked for so far, so ask for the attributes last, and write them
    /// as an attribute group.
    pub fn function_attributes(&self) -> String {
        let flags = self.items.flags.iter().map(|flag| ir::quoted(flag));
        ir::join(
            [ir::target_attributes(self.planner.target)]
                .into_iter()
                .chain(flags),
            " ",
        )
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
        let mut texts = items
            .texts
            .iter()
            .filter(|(name, _)| !self.omitted.contains(*name));
        texts.try_for_each(|(_, text)| writeln!(f, "{text}"))?;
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
