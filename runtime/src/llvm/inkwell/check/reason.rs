//! Why a call is not vectorized, and the cure.

use std::fmt;

/// The likely reason why a call is scalar or wrong. It displays as the cause, and then the cure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// A variant is called from a function that lacks its features. `bind` refuses this.
    CallerLacksFeatures,
    /// The function has a name of libm, but is your own: the module defines it, or you gave its address.
    DefinedInModule,
    /// The function is called with another type or calling convention than it is declared with.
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
    /// The loop adds up floats in a fixed order, and was not optimized by `Mappings::optimize`.
    StrictSum,
    /// The library's variant is known to be wrong, and no built-in function can take its place.
    FaultyVariant,
    /// The built-in math needs fused multiply-add, which the target lacks.
    NoFma,
    /// The module reads `errno`, so its math calls stay those of the C library.
    ReadsErrno,
    /// The loop gathers values or reads a bitmap, and its output might overlap them.
    MayAlias,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CallerLacksFeatures => "the caller lacks the variant's target features: add them, or stop the call from being inlined there",
            Self::DefinedInModule => "this name stands for a function of your own, which has no variant: add one, or rename the function if you mean libm's",
            Self::OtherType => "it is called with another type or calling convention than the function has: make them agree",
            Self::StrictFp => "the call is strictfp: remove that attribute if you need neither exception flags nor rounding modes",
            Self::NoBuiltin => "the call is nobuiltin: remove that attribute if you mean libm's function",
            Self::NoVariant => "no variant is mapped: add a library or a function that has one",
            Self::NoUsableVariant => "the caller's target features allow none of its variants: give the caller more features, or add a variant that needs fewer",
            Self::NotMarked => "`apply` did not see this call: call `apply` before optimizing",
            Self::WidenedIntrinsic => "`apply` did not see this operation on whole vectors: call it again",
            Self::OtherWidth => "no variant has the loop's width: force no width, or force that of a variant",
            Self::OuterLoop => "its loop holds another loop, and LLVM vectorizes only innermost loops: move the call to a loop of its own",
            Self::OtherCall => "its loop also calls a function that has no variant and is not known to be pure: move that call out of the loop, or see the note",
            Self::TooWide => "its variants are wider than the target prefers: add a narrower one, or raise `prefer-vector-width`",
            Self::ArgumentShape => "its variants need a uniform or linear argument: check each argument against the variant's name, or add a variant that takes only vectors",
            Self::LoopNotVectorized => "the loop was not vectorized: optimize at O2 or O3 after `apply`, and look for an early exit, a value that one iteration takes from another, or a wider type in the loop; if LLVM only sees no gain, force a variant's width",
            Self::OptNone => "the caller is optnone, as all of clang's output is at -O0: remove that attribute",
            Self::StrictSum => "the loop adds up floats in a fixed order: use `optimize`, which keeps the order, or put `reassoc` on the addition if any order will do",
            Self::FaultyVariant => "the library's variant is wrong for some inputs, so the C library's function is used: take this function from another library",
            Self::NoFma => "the built-in math needs fused multiply-add, so the C library's function is used: give the target +avx2,+fma on x86-64 or +d on RISC-V, or add a library",
            Self::ReadsErrno => "the module reads errno, which only the C library's functions set: move that code to a module of its own",
            Self::MayAlias => "the loop gathers values or reads a bitmap, and LLVM cannot check that its output lies elsewhere: mark the output parameter `noalias`",
            Self::CallsGone => "no call is left: the optimizer removed it or rewrote it",
            Self::NotInLoop => "the call is in no loop",
        })
    }
}
