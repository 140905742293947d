//! Everything that one module needs, as IR text.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::catalog::Family;
use super::helpers::{self, Item};
use super::scalar::is_intrinsic;
use super::{Catalog, Error, ErrorKind, Target, VectorFunction, ir, libm};
use crate::vfabi::{Builder, CpuFeatures, Isa, Lanes};

/// The call attribute that lists a function's variants.
pub(super) const VARIANTS: &str = "vector-function-abi-variant";

/// The attributes of a mapped call, with their arguments in IR text. `noinline` keeps the mapping
/// when the module defines the scalar function.
pub(super) const CALL_ATTRIBUTES: [(&str, &str); 4] = [
    ("memory", "(none)"),
    ("nounwind", ""),
    ("willreturn", ""),
    ("noinline", ""),
];

/// The IR that makes one module's calls vectorizable.
///
/// Ask it how to write each [`call`](Self::call), give every function its
/// [attributes](Self::function_attributes), and append the recipe itself, which displays as the
/// declarations, the shims and `llvm.compiler.used`. Then optimize at O2 or O3.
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
    catalog: &'a Catalog,
    target: &'a Target,
    items: BTreeMap<String, String>,
    omitted: BTreeSet<String>,
    used: BTreeSet<String>,
    /// Function attributes with no value.
    pub(super) flags: BTreeSet<String>,
}

/// How to write a call so that it can be vectorized.
#[derive(Clone, Debug)]
pub struct Call {
    pub(super) callee: String,
    variants: String,
    /// Whether the callee is an entry helper, which holds the attributes itself.
    pub(super) through_entry: bool,
}

impl Call {
    /// What to call, with its `@`. It has the type of the function that was asked for, and is a
    /// helper if that function writes or reads through a pointer.
    pub fn callee(&self) -> String {
        ir::global(&self.callee)
    }

    /// What to write after the call's arguments. It may be empty.
    pub fn attributes(&self) -> String {
        if self.through_entry || self.variants.is_empty() {
            String::new()
        } else {
            attributes(&self.variants)
        }
    }

    /// The variants on offer, best first, as the unescaped value of `vector-function-abi-variant`.
    /// It is empty if the target can run none, and the call will then stay scalar. Put it on a call
    /// only if [`attributes`](Self::attributes) is not empty.
    pub fn variants(&self) -> &str {
        &self.variants
    }
}

fn attributes(variants: &str) -> String {
    let plain = ir::join(
        CALL_ATTRIBUTES.map(|(name, argument)| format!("{name}{argument}")),
        " ",
    );
    format!("{plain} \"{VARIANTS}\"={}", ir::quoted(variants))
}

impl<'a> Recipe<'a> {
    pub(super) fn new(catalog: &'a Catalog, target: &'a Target) -> Self {
        Self {
            catalog,
            target,
            items: BTreeMap::new(),
            omitted: BTreeSet::new(),
            used: BTreeSet::new(),
            flags: BTreeSet::new(),
        }
    }

    /// How to call `function`: one of libm's, its intrinsic such as `llvm.sin.f64`, or one of yours.
    ///
    /// The recipe declares it from now on. Write `strictfp` and `nobuiltin` calls without this.
    pub fn call(&mut self, function: &str) -> Result<Call, Error> {
        let family = self.catalog.family(function).ok_or_else(|| {
            let message = format!("{function:?} is not a pure function of libm, nor in the catalog: add a `VectorFunction` for it");
            Error::new(ErrorKind::UnknownFunction, message)
        })?;
        self.call_with(
            function,
            family,
            self.target.arch.features(&self.target.features),
        )
    }

    /// The attributes that **every** function of the module needs, since inlining moves calls.
    ///
    /// Without the target's features, a wide vector is split over narrow registers and some results
    /// are wrong. The rest stop LLVM from rewriting the calls so far into ones with no variants, so
    /// ask last, and write them as an attribute group.
    pub fn function_attributes(&self) -> String {
        let [cpu, features] =
            [&self.target.cpu, &self.target.features].map(|text| ir::quoted(text));
        let target = format!("\"target-cpu\"={cpu} \"target-features\"={features}");
        ir::join(
            [target]
                .into_iter()
                .chain(self.flags.iter().map(|flag| ir::quoted(flag))),
            " ",
        )
    }

    /// Leaves out the declaration of `name`, for a module that declares or defines it itself.
    pub fn omit(&mut self, name: &str) {
        self.omitted.insert(name.into());
    }

    /// Lists one of the module's own globals in `llvm.compiler.used`, of which a module has only one.
    pub fn keep(&mut self, name: &str) {
        self.used.insert(name.into());
    }

    /// As [`call`](Self::call), from a function that has these features.
    pub(super) fn call_with(
        &mut self,
        callee: &str,
        family: &Family,
        features: CpuFeatures,
    ) -> Result<Call, Error> {
        let scalar = &family.scalar;
        let (result, params) = scalar.types_as(callee);
        self.items.insert(
            callee.into(),
            format!("declare {result} {}({params})", ir::global(callee)),
        );
        let offered = family.usable(self.target.arch, features);
        let through_entry = !scalar.is_value_form() && !is_intrinsic(callee) && !offered.is_empty();
        let marked = if through_entry {
            self.add(helpers::values(scalar))
        } else {
            callee.into()
        };
        if !family.is_libm && !is_intrinsic(callee) {
            // Or the optimizer may change the parameters of a function that the module defines.
            self.keep(callee);
        }
        if family.is_libm && !offered.is_empty() {
            let hidden = libm::builtins_to_hide(&scalar.name);
            self.flags
                .extend(hidden.iter().map(|name| format!("no-builtin-{name}")));
        }

        let (mut variants, mut guards) = (Vec::new(), Vec::new());
        for function in &offered {
            let required = function
                .usable_with(self.target.arch, features)
                .unwrap_or(Isa::Llvm);
            let mut symbol = self.add(helpers::declaration(function));
            if !scalar.is_value_form() || !function.convention.is_llvms() {
                symbol = self.add(helpers::shim(function, required));
            }
            variants.push(variant_name(
                function,
                function.is_masked(),
                &marked,
                &symbol,
            )?);
            if function.is_exposed(&offered) && function.can_be_guarded() {
                let guard = self.add(helpers::guard(function, &symbol, required));
                guards.push(variant_name(function, true, &marked, &guard)?);
            }
        }
        // LLVM takes the first variant that fits, so a guard is used only where a mask is needed.
        let variants = ir::join(variants.iter().chain(&guards), ",");
        let callee = if through_entry {
            self.add(helpers::entry(scalar, &offered, &attributes(&variants)))
        } else {
            marked
        };
        Ok(Call {
            callee,
            variants,
            through_entry,
        })
    }

    /// Adds an item that nothing may use until the vectorizer has run, and gives its name.
    fn add(&mut self, (name, text): Item) -> String {
        self.keep(&name);
        self.items.insert(name.clone(), text);
        name
    }
}

fn variant_name(
    function: &VectorFunction,
    masked: bool,
    scalar: &str,
    symbol: &str,
) -> Result<String, Error> {
    let width = function.convention.width;
    // LLVM reads scalable lanes only under a hardware ISA.
    let (isa, lanes) = if width.scalable {
        (Isa::Sve, Lanes::Scalable)
    } else {
        (Isa::Llvm, Lanes::Fixed(width.lanes))
    };
    let name = Builder::new(isa, lanes, &function.params)
        .masked(masked)
        .name(scalar)
        .redirect(symbol)
        .build();
    let refusal = |error| {
        Error::new(
            ErrorKind::Shape,
            format!("cannot map `{}`: {error}", function.name),
        )
    };
    name.map(|name| name.to_string()).map_err(refusal)
}

impl fmt::Display for Recipe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (_, text) in self
            .items
            .iter()
            .filter(|(name, _)| !self.omitted.contains(*name))
        {
            writeln!(f, "{text}")?;
        }
        if self.used.is_empty() {
            return Ok(());
        }
        let used = ir::list(
            self.used
                .iter()
                .map(|name| format!("ptr {}", ir::global(name))),
        );
        let count = self.used.len();
        writeln!(
            f,
            "@llvm.compiler.used = appending global [{count} x ptr] [{used}], section \"llvm.metadata\""
        )
    }
}
