//! Recognizes a call of a vector function, and whether its two sides agree on the registers.

use std::format;
use std::string::String;

use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::support::get_llvm_version;
use inkwell::targets::{CodeModel, FileType, RelocMode, Target, TargetTriple};
use inkwell::values::FunctionValue;

use crate::llvm::emit::helper::{FUNCTION_TAG, Helper, NEEDS_TAG, VARIANT_TAG};
use crate::llvm::emit::ir;
use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, CPU, FEATURES, LEGAL_WIDTH, Site, attribute};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::{self, Catalog, VectorFunction};
use crate::vfabi::{CpuFeatures, Isa, Variant};

/// A variant, a helper that passes its vectors on to one, or the built-in math on vectors.
pub(crate) struct VectorCallee<'a> {
    /// The function that the program called.
    pub(crate) scalar: String,
    pub(crate) symbol: String,
    /// What its caller needs, also as `target-features`, or `None` if it is for another architecture.
    pub(crate) needs: Option<(CpuFeatures, String)>,
    /// `None` for the built-in math, and for a variant that the module names and the catalog does not.
    pub(crate) function: Option<&'a VectorFunction>,
    pub(crate) is_builtin: bool,
}

impl<'a> VectorCallee<'a> {
    pub(crate) fn of(
        catalog: &'a Catalog,
        platform: &llvm::Target,
        site: Site<'_>,
    ) -> Option<Self> {
        if let Some(symbol) = site.tag(VARIANT_TAG) {
            let (function, needs) = (catalog.variant(&symbol), site.tag(NEEDS_TAG));
            let needs = needs.unwrap_or_default();
            let is_other = |kind| sites::is_helper(site.callee) && kind != Some(Helper::Builtin);
            return Some(Self {
                scalar: site.tag(FUNCTION_TAG)?,
                needs: Some((CpuFeatures::from_llvm(&needs), needs)),
                is_builtin: !is_other(Helper::of(&sites::name(site.callee))),
                function,
                symbol,
            });
        }
        let symbol = sites::name(site.callee);
        let function = catalog.variant(&symbol);
        let (scalar, isa) = match function {
            Some(function) => {
                let needs = platform.abi.and_then(|abi| function.needs(abi));
                (function.scalar.name.clone(), needs)
            }
            None => {
                let variant = Variant::parse(&symbol).ok()?.hardware()?;
                let isa = Some(variant.isa()).filter(|isa| isa.arch() == Some(platform.arch));
                (variant.scalar_name().into(), isa)
            }
        };
        let needs = isa.map(|isa| (CpuFeatures::NONE.with(isa), isa.llvm_features().into()));
        Some(Self {
            scalar,
            symbol,
            needs,
            function,
            is_builtin: false,
        })
    }

    /// The lanes of its call at `site`, or 0 if they are not known.
    pub(super) fn lanes(&self, site: Site<'_>) -> u32 {
        let of_call = Value::of(site.call).float_type().and_then(|it| it.lanes());
        // The trace of a built-in function has no result, but its name is as `_ZGV_LLVM_N4v_sin`.
        let in_name = || self.symbol.split(['N', 'v']).nth(1)?.parse().ok();
        of_call.or_else(in_name).unwrap_or(0)
    }

    pub(crate) fn runs_with(&self, features: CpuFeatures) -> bool {
        self.needs
            .as_ref()
            .is_some_and(|&(needs, _)| features.includes(needs))
    }

    /// Whether `function` passes vectors as this does.
    pub(crate) fn agrees_with(&self, platform: &llvm::Target, function: FunctionValue<'_>) -> bool {
        let is_widest = self
            .needs
            .as_ref()
            .is_some_and(|(needs, _)| needs.runs(Isa::Avx512));
        let features = sites::target(platform, function).cpu_features;
        self.runs_with(features) && !(is_widest && halves_vectors(function))
    }
}

/// Whether `function`, for all its AVX-512, passes a 512-bit vector in two registers.
///
/// That depends on tables of CPUs that only LLVM has. So where it may be so, LLVM is made to show.
fn halves_vectors(function: FunctionValue<'_>) -> bool {
    let lists_whole =
        attribute(function, FEATURES).is_some_and(|listed| listed.contains("+evex512"));
    if attribute(function, LEGAL_WIDTH).is_none() && (lists_whole || get_llvm_version().0 >= 22) {
        return false;
    }
    let keys = [
        CPU,
        FEATURES,
        LEGAL_WIDTH,
        sites::PREFERRED_WIDTH,
        "tune-cpu",
    ];
    let copied = keys.map(|key| Some(ir::attribute(key, &attribute(function, key)?)));
    let probe = format!(
        "define <8 x double> @probe(<8 x double> %a, <8 x double> %b) {} {{ ret <8 x double> %b }}",
        ir::join(copied.iter().flatten(), " ")
    );
    let context = Context::create();
    let uses_zmm = |probe: Module<'_>| {
        let triple = TargetTriple::create("x86_64-unknown-linux-gnu");
        let machine = Target::from_triple(&triple).ok()?;
        let (level, reloc, code) = (
            OptimizationLevel::Default,
            RelocMode::Default,
            CodeModel::Default,
        );
        let machine = machine.create_target_machine(&triple, "", "", level, reloc, code)?;
        let assembly = machine
            .write_to_memory_buffer(&probe, FileType::Assembly)
            .ok()?;
        Some(assembly.as_slice().windows(3).any(|word| word == b"zmm"))
    };
    let probe = ffi::parse(&context.create_module(""), &probe);
    probe.ok().and_then(uses_zmm) != Some(true)
}
