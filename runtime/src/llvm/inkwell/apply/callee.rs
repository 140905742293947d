//! Classifies a callee: libm function, intrinsic, user function or unknown.

use std::boxed::Box;
use std::ffi::CString;
use std::format;
use std::string::String;
use std::vec::Vec;

use inkwell::attributes::Attribute;
use inkwell::attributes::AttributeLoc::Function;
use inkwell::module::{Linkage, Module};
use inkwell::values::FunctionValue;

use crate::library::libm::{self, Kind};
use crate::llvm::Catalog;
use crate::llvm::emit::VARIANTS;
use crate::llvm::helper::{FUNCTION_TAG, Helper};
use crate::llvm::inkwell::ir::ffi;
use crate::llvm::inkwell::ir::sites::{self, Site};
use crate::llvm::inkwell::ir::values::Value;
use crate::llvm::inkwell::recognize::addresses::Addresses;
use crate::llvm::inkwell::recognize::obstacles;
use crate::llvm::libm::{intrinsic_of, is_intrinsic};
use crate::llvm::plan::Callee;
use crate::vfabi::ValueType;

pub(super) enum CalleeKind<'a> {
    /// One of libm's or of the catalog's. For an intrinsic, `plain` is libm's own function, if the
    /// module can call that.
    Known {
        callee: Callee<'a>,
        plain: Option<Box<Callee<'a>>>,
    },
    /// Any other function of scalars, which can go lane by lane where it is pure.
    Other {
        name: String,
        result: String,
        params: Vec<String>,
        /// Then the optimizer may change its parameters, unless it is kept.
        is_private: bool,
    },
}

pub(super) struct Callees<'a, 'ctx> {
    pub(super) catalog: &'a Catalog,
    pub(super) addresses: &'a Addresses,
    pub(super) module: &'a Module<'ctx>,
}

impl<'a> Callees<'a, '_> {
    /// `None` for a function whose calls are left alone.
    pub(super) fn of_function(&self, function: FunctionValue<'_>) -> Option<CalleeKind<'a>> {
        if sites::is_helper(function) {
            return self.behind_helper(function);
        }
        let name = sites::name(function);
        let Some(callee) = Callee::named(self.catalog, &name) else {
            return other(function, name);
        };
        // A function that the user gives an address for is not libm's, until it has variants.
        let is_replaced = callee.family.variants.is_empty() && self.addresses.is_given(&name);
        if is_replaced || obstacles::of_function(function, &callee).is_some() {
            return other(function, name);
        }
        let is_scalar_intrinsic = is_intrinsic(&name) && callee.width.is_none() && !callee.is_half;
        let plain = callee
            .family
            .libm
            .filter(|_| is_scalar_intrinsic && callee.family.scalar.is_value_form());
        let plain = plain.and_then(|function| self.callable(function).map(Box::new));
        Some(CalleeKind::Known { callee, plain })
    }

    /// What the program called before an earlier `apply` put `helper` in its place, with its type.
    fn behind_helper(&self, helper: FunctionValue<'_>) -> Option<CalleeKind<'a>> {
        let family = self
            .catalog
            .family(&sites::attribute(helper, FUNCTION_TAG)?)?;
        let kind = Helper::of(&sites::name(helper))?;
        let first = Value::of(
            helper
                .get_first_param()
                .filter(|_| matches!(kind, Helper::Entry | Helper::Result))?,
        );
        let width = first.float_type().and_then(|of_type| of_type.width);
        let by_name = match family.libm {
            Some(function) => self.callable(function),
            None => Callee::named(self.catalog, &family.scalar.name),
        };
        let intrinsic = family
            .libm
            .and_then(|function| Callee::named(self.catalog, &intrinsic_of(function, None)?));
        // As it was first planned, so that the same mappings give the same helper.
        let forms = if width.is_some() {
            [intrinsic, by_name]
        } else {
            [by_name, intrinsic]
        };
        let mut callees = forms
            .into_iter()
            .flatten()
            .map(|callee| Callee { width, ..callee });
        let callee = callees.find(|callee| obstacles::has_type(helper, callee))?;
        Some(CalleeKind::Known {
            callee,
            plain: None,
        })
    }

    /// `frem` is `fmod`.
    pub(super) fn of_frem(&self, of_type: ValueType) -> Option<CalleeKind<'a>> {
        let callee = Callee {
            width: of_type.width,
            ..self.callable(libm::Function::of("fmod", of_type.element)?)?
        };
        Some(CalleeKind::Known {
            callee,
            plain: None,
        })
    }

    /// `function`, unless the module has something else under its name.
    fn callable(&self, function: libm::Function) -> Option<Callee<'a>> {
        let name = function.name();
        let callee = Callee::named(self.catalog, &name)?;
        let is_free = match self.module.get_function(&name) {
            Some(declared) => obstacles::can_be_called(declared, &callee),
            None => !ffi::has_other_global(self.module, &CString::new(name).ok()?),
        };
        is_free.then_some(callee)
    }
}

fn other<'a>(function: FunctionValue<'_>, name: String) -> Option<CalleeKind<'a>> {
    let of_type = function.get_type();
    let is_private = matches!(function.get_linkage(), Linkage::Internal | Linkage::Private);
    let is_listed = function.get_string_attribute(Function, VARIANTS).is_some();
    if is_intrinsic(&name) || of_type.is_var_arg() || is_listed {
        return None;
    }
    // It is most likely inlined, and keeping it would have it compiled as well.
    if is_private && !obstacles::has_attribute(function, "noinline") {
        return None;
    }
    let text = of_type.print_to_string().to_string();
    let (result, params) = text.strip_suffix(')')?.split_once(" (")?;
    let params: Vec<String> = params.split(", ").map(String::from).collect();
    let is_lane = |lane: &str| {
        matches!(
            lane,
            "half" | "float" | "double" | "ptr" | "i1" | "i8" | "i16" | "i32" | "i64"
        )
    };
    let is_scalar = is_lane(result) && params.iter().all(|param| is_lane(param));
    is_scalar.then(|| CalleeKind::Other {
        name,
        result: result.into(),
        params,
        is_private,
    })
}

impl CalleeKind<'_> {
    pub(super) fn has_pointers_and_no_variants(&self) -> bool {
        matches!(self, Self::Known { callee: Callee { family, scalar, .. }, .. }
            if family.variants.is_empty() && !family.scalar.is_value_form() && !is_intrinsic(scalar))
    }

    /// For a function of values that comes from a library: an argument that is quick to compute.
    pub(super) fn harmless_argument(&self) -> Option<f64> {
        let Self::Known {
            callee: Callee { family, .. },
            ..
        } = self
        else {
            return None;
        };
        let is_from_library = !family.variants.is_empty() && family.is_all_libraries();
        let function = family
            .libm
            .filter(|_| is_from_library && family.scalar.is_value_form());
        function.map(libm::Function::harmless_argument)
    }

    /// Whether the program allows this call to be made an instruction, or to go lane by lane.
    pub(super) fn allows(&self, site: Site<'_>) -> bool {
        match self {
            Self::Other { .. } => {
                let kind = Attribute::get_named_enum_kind_id("memory");
                let effects = [
                    site.call.get_enum_attribute(Function, kind),
                    site.callee.get_enum_attribute(Function, kind),
                ];
                effects
                    .into_iter()
                    .flatten()
                    .any(|effects| effects.get_enum_value() == 0)
            }
            Self::Known { callee, .. } => {
                let is_instruction = callee
                    .family
                    .libm
                    .is_some_and(|libm| libm.kind == Kind::Instruction);
                let has = |key: &str| site.caller.get_string_attribute(Function, key).is_some();
                !is_instruction
                    || !(has("no-builtins") || has(&format!("no-builtin-{}", callee.scalar)))
            }
        }
    }
}
