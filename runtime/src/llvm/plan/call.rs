//! The plan of one call.

use alloc::string::String;
use alloc::vec::Vec;

use super::offer::{Offer, add_guards};
use super::{Callee, Planner};
use crate::library::libm::{Function, Kind};
use crate::llvm::Target;
use crate::llvm::catalog::scalar::Scalar;
use crate::llvm::catalog::{Source, intrinsics};
use crate::vfabi::Width;

/// Splitting more lanes than this takes a text that grows with their square.
const MOST_WHOLE_LANES: u32 = 1024;

/// What is to stand in place of a call.
pub(crate) enum Plan<'a> {
    /// LLVM's intrinsic of this name, which becomes an instruction.
    Instruction(String),
    /// The instructions for `modf` or `frexp`.
    Split(Function),
    /// One pure call for each result.
    Calls(Vec<ResultCall<'a>>),
}

/// A call that gives one result of a function.
pub(crate) struct ResultCall<'a> {
    pub(crate) scalar: Scalar,
    pub(crate) index: usize,
    pub(crate) form: Form<'a>,
    /// Best first. A call on whole vectors is made of these, and any other lists them.
    pub(crate) offers: Vec<Offer<'a>>,
    /// Whether the vectorizer is to call the scalar function for each active lane, where no offer fits.
    pub(crate) may_go_lane_by_lane: bool,
}

/// What a [`ResultCall`] calls on scalars.
pub(crate) enum Form<'a> {
    /// The scalar function. It is `is_users` if it is not the C library's.
    Function { is_users: bool },
    /// An offer with no width, which gives the bits of the other offers.
    Offer(Offer<'a>),
}

impl<'a> Planner<'a> {
    /// The plan for a call in a function whose target is `caller`, or `None` to leave it as it is.
    pub(crate) fn plan(&self, callee: &Callee<'a>, caller: &Target) -> Option<Plan<'a>> {
        let calls = match callee.libm {
            Some(libm) if self.reads_errno && !libm.can_have_variants() => return None,
            Some(libm) if libm.kind == Kind::Instruction => {
                return Some(Plan::Instruction(intrinsics::instruction_of(libm)));
            }
            Some(libm) if libm.kind == Kind::Split => return Some(Plan::Split(libm)),
            Some(_) if self.catalog.is_empty() => return None,
            Some(libm) if libm.kind == Kind::SinCos => {
                let part = |base| {
                    let mut part = self.libms(Function::of(base, libm.float)?);
                    part.intrinsic = callee.intrinsic;
                    self.result(&part, 0, caller)
                };
                Vec::from([part("sin")?, part("cos")?])
            }
            _ => {
                let results = 0..callee.scalar.outputs().count();
                let calls = results.map(|index| self.result(callee, index, caller));
                calls.collect::<Option<_>>()?
            }
        };
        Some(Plan::Calls(calls))
    }

    fn result(&self, callee: &Callee<'a>, index: usize, caller: &Target) -> Option<ResultCall<'a>> {
        let (scalar, is_users) = (&callee.scalar, callee.libm.is_none());
        let (form, offers, may_go_lane_by_lane) = match callee.source {
            Source::Builtin | Source::Variant(_) => {
                let offer = |width| self.offer(callee, width, caller);
                let widths = self.widths(callee, caller).into_iter();
                let mut offers: Vec<_> = widths.filter_map(|it| offer(Some(it))).collect();
                if callee.width().is_none() {
                    add_guards(&mut offers);
                }
                (Form::Offer(offer(None)?), offers, false)
            }
            Source::Own(family) if callee.width().is_none() => {
                let variants = family.runnable(caller);
                let offers = variants.filter_map(|it| Offer::of_variant(it, index, caller));
                let mut offers = Vec::from_iter(offers);
                let are_guarded = add_guards(&mut offers) && !offers.is_empty();
                (Form::Function { is_users }, offers, !are_guarded)
            }
            // The C library's function cannot be called if the module has taken its name.
            _ if !is_users && self.names.contains_key(&scalar.name) => return None,
            _ => {
                let is_pure = is_users || !self.reads_errno;
                (Form::Function { is_users }, Vec::new(), is_pure)
            }
        };
        let is_too_wide = |whole: Width| match whole.scalable {
            true => offers.is_empty(),
            false => whole.lanes > MOST_WHOLE_LANES,
        };
        (!callee.width().is_some_and(is_too_wide)).then(|| ResultCall {
            scalar: scalar.clone(),
            index,
            form,
            offers,
            may_go_lane_by_lane: may_go_lane_by_lane && caller.has_vectors(),
        })
    }

    /// The widths at which a function that has one source for every call is offered.
    fn widths(&self, callee: &Callee<'a>, caller: &Target) -> Vec<Width> {
        let float = callee.scalar.result;
        let mut widths = caller.widths(float);
        match callee.width() {
            Some(whole) if whole.scalable => return Vec::from([whole]),
            Some(_) => return widths,
            None => {}
        }
        // A loop may force more lanes than a register holds. Two functions agree on how to pass so
        // many only if they have one target.
        if self.is_lazy && !widths.is_empty() && self.home(callee, caller) == caller {
            widths = Target::all_widths().collect();
        }
        widths.extend(caller.scalable_width(float));
        widths
    }

    /// The target of the helpers: the caller's if that can compute the function, so that they can be
    /// inlined, and otherwise the module's.
    fn home<'t>(&'t self, callee: &Callee<'a>, caller: &'t Target) -> &'t Target {
        let is_able = match callee.source {
            Source::Variant(variant) => variant.runs_on(caller),
            _ => caller.has_fma(),
        };
        if is_able { caller } else { &self.target }
    }

    /// The built-in function or the only variant, at `width` or with none on scalars.
    fn offer(
        &self,
        callee: &Callee<'a>,
        width: Option<Width>,
        caller: &Target,
    ) -> Option<Offer<'a>> {
        let (home, float) = (self.home(callee, caller), callee.scalar.result);
        let needs = caller.isa_for(float, width);
        match callee.source {
            Source::Variant(variant) => {
                let offer = Offer::of_variant(variant, 0, home)?;
                let is_direct = offer.width == width && home == caller;
                match width {
                    _ if is_direct => Some(offer),
                    Some(width) if width.scalable => None,
                    _ => Some(offer.resized(width, needs)),
                }
            }
            _ => Some(Offer::builtin(callee.libm?, width, needs, home)),
        }
    }
}
