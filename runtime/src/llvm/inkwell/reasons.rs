//! The likely reason why a call in a loop is scalar.

use std::format;
use std::vec::Vec;

use inkwell::values::FunctionValue;

use super::Reason;
use super::loops::{Loop, Role};
use super::sites::{self, attribute};
use crate::llvm::catalog::Family;
use crate::llvm::libm::builtins_to_hide;
use crate::llvm::{Target, VectorFunction};
use crate::vfabi::{Arch, Param};

/// A call of a function on scalars, or one that the backend will take apart into such calls.
pub(super) struct ScalarCall<'a, 'ctx> {
    pub(super) caller: FunctionValue<'ctx>,
    /// `None` for a pure function that neither libm nor the catalog has.
    pub(super) family: Option<&'a Family>,
    /// Why `apply` left it alone.
    pub(super) obstacle: Option<Reason>,
    pub(super) is_marked: bool,
    /// As `llvm.sin.v4f64`.
    pub(super) is_widened: bool,
}

impl<'a> ScalarCall<'a, '_> {
    /// `is_blocked` says that the loop also has a call which keeps it scalar.
    pub(super) fn reason(&self, arch: Arch, within: Option<&Loop<'_>>, is_blocked: bool) -> Reason {
        if within.is_none() && !self.is_widened {
            return Reason::NotInLoop;
        }
        let variants = self.family.map_or(&[][..], |family| &family.variants);
        let offered = self
            .family
            .map(|family| family.usable(arch, sites::features(arch, self.caller)));
        let offered = offered.unwrap_or_default();
        match (self.obstacle, within) {
            (Some(obstacle), _) => obstacle,
            _ if variants.is_empty() => Reason::NoVariant,
            _ if offered.is_empty() => Reason::NoUsableVariant,
            _ if self.is_widened && !self.is_from_mapped_call(within) => Reason::WidenedIntrinsic,
            _ if !self.is_marked && !self.is_widened => Reason::NotMarked,
            (_, Some(within)) if within.has_inner_loops => Reason::OuterLoop,
            _ if is_blocked => Reason::OtherCall,
            _ => self.misfit(arch, offered, within.is_some_and(is_vector_loop)),
        }
    }

    /// Whether the vectorizer made this vector intrinsic of a call that had variants, as it does
    /// when none has the loop's width.
    fn is_from_mapped_call(&self, within: Option<&Loop<'_>>) -> bool {
        let hidden = self
            .family
            .map(|family| builtins_to_hide(&family.scalar.name)[0]);
        let was_applied =
            hidden.and_then(|name| attribute(self.caller, &format!("no-builtin-{name}")));
        was_applied.is_some() && within.is_some_and(|within| within.role != Role::Untouched)
    }

    /// Why the vectorizer may have declined what it was `offered`.
    fn misfit(
        &self,
        arch: Arch,
        mut offered: Vec<&'a VectorFunction>,
        is_vectorized: bool,
    ) -> Reason {
        let own = |key| attribute(self.caller, key).unwrap_or_default();
        let preferred = own("prefer-vector-width").parse().unwrap_or_else(|_| {
            Target::unchecked(arch, own(sites::CPU), own(sites::FEATURES)).preferred_bits()
        });
        offered.retain(|function| function.widest_bits() <= preferred);
        let needs_shape = |function: &&VectorFunction| {
            function.params.iter().any(|param| *param != Param::VECTOR)
        };
        match offered[..] {
            [] => Reason::TooWide,
            _ if offered.iter().all(needs_shape) => Reason::ArgumentShape,
            _ if is_vectorized => Reason::OtherWidth,
            _ => Reason::LoopNotVectorized,
        }
    }
}

/// The vectorizer may also merely interleave a loop's scalar iterations.
pub(super) fn is_vector_loop(within: &Loop<'_>) -> bool {
    within.role == Role::Main && within.has_vectors()
}
