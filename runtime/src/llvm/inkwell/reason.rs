//! Why a call is not vectorized, and the cure.

use std::fmt;

/// The likely reason why a call is scalar or wrong. It displays as the cause, and then the cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A variant is called from a function that lacks its features. `bind` refuses this.
    CallerLacksFeatures,
    /// The module defines a function under this libm name.
    DefinedInModule,
    /// The function is declared or called with another type or calling convention.
    OtherType,
    /// The call is `strictfp`.
    StrictFp,
    /// The call is `nobuiltin`.
    NoBuiltin,
    /// No variant of the function is mapped.
    NoVariant,
    /// The caller's features allow none of the variants.
    NoUsableVariant,
    /// The call is a vector intrinsic or `frem` that `apply` did not see, and runs lane by lane.
    WidenedIntrinsic,
    /// The call was made after `apply`, or `apply` has not run.
    NotMarked,
    /// The call's loop holds another loop.
    OuterLoop,
    /// The loop also calls a function that has no variant and is not known to be pure.
    OtherCall,
    /// Every variant is wider than the vectors that the target prefers.
    TooWide,
    /// Every variant needs a uniform or linear argument.
    ArgumentShape,
    /// The vectorizer did not run, or declined the loop.
    LoopNotVectorized,
    /// The optimizer left no call of the function.
    CallsGone,
    /// The call is in no loop.
    NotInLoop,
    /// The loop is vectorized at a width that none of the variants has.
    OtherWidth,
    /// The caller has the attribute `optnone`.
    OptNone,
    /// The loop adds up floats, and may not change their order.
    StrictSum,
    /// The library's variant has a fault that cannot be repaired, so it is not used.
    FaultyVariant,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CallerLacksFeatures => "the caller lacks the variant's target features: add them, or stop the call from being inlined there",
            Self::DefinedInModule => "the module defines its own function under this name: rename that one if you mean libm's",
            Self::OtherType => "it is declared or called with another type or calling convention than the mapped function has: make them agree",
            Self::StrictFp => "the call is strictfp: remove that attribute if you need neither exception flags nor rounding modes",
            Self::NoBuiltin => "the call is nobuiltin: remove that attribute if you mean libm's function",
            Self::NoVariant => "no variant is mapped: add a library or a function that has one",
            Self::NoUsableVariant => "the caller's target features allow none of its variants: give the caller more features, or add a variant that needs fewer",
            Self::NotMarked => "`apply` did not see this call: call `apply` before optimizing, or again if the call was indirect or an `invoke`",
            Self::WidenedIntrinsic => "`apply` did not see this operation on whole vectors: call it again",
            Self::OtherWidth => "no variant has the loop's width: force no width, or force that of a variant",
            Self::OuterLoop => "its loop holds another loop, and LLVM vectorizes only innermost loops: move the call to a loop of its own",
            Self::OtherCall => "its loop also calls a function that has no variant and is not known to be pure: move that call out of the loop, or see the note",
            Self::TooWide => "its variants are wider than the target prefers: add a narrower one, or raise `prefer-vector-width`",
            Self::ArgumentShape => "its variants need a uniform or linear argument: check each argument against the variant's name, or add a variant that takes only vectors",
            Self::LoopNotVectorized => "the loop was not vectorized: optimize at O2 or O3 after `apply`, and look for an early exit, a value that one iteration takes from another, or a wider type in the loop; if LLVM only sees no gain, force a variant's width",
            Self::OptNone => "the caller is optnone, as all of clang's output is at -O0: remove that attribute",
            Self::StrictSum => "the loop adds up floats in a fixed order: put `reassoc` on the addition if any order will do, or call `vectorize_ordered_sums` to keep the order",
            Self::FaultyVariant => "the library's variant is not used, since its last bit depends on the other lanes: turn off `set_consistent`, or take this function from another library",
            Self::CallsGone => "no call is left: the optimizer removed it or rewrote it",
            Self::NotInLoop => "the call is in no loop",
        })
    }
}
