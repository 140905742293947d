//! What the name in a call stands for.

use super::Planner;
use crate::library::libm::{Function, Kind};
use crate::llvm::catalog::intrinsics::Intrinsic;
use crate::llvm::catalog::scalar::Scalar;
use crate::llvm::catalog::{Lack, Source};
use crate::vfabi::Width;

/// What the user has made of a name that libm or the catalog has too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meaning {
    /// Whether it is a function with the type of libm's, and not a variable or another function.
    pub(crate) is_like_libms: bool,
    /// Whether the module defines it, in place of a `#[declare_simd]` function and its variants.
    pub(crate) is_redefined: bool,
}

/// One of libm's functions or of the catalog's, under its own name or an intrinsic's.
#[derive(Clone)]
pub(crate) struct Callee<'a> {
    pub(crate) scalar: Scalar,
    /// `None` for a function of the user's, whatever its name.
    pub(crate) libm: Option<Function>,
    pub(crate) source: Source<'a>,
    /// If the call is of an intrinsic or is an `frem`, and so takes and gives only values.
    pub(crate) intrinsic: Option<Intrinsic>,
}

impl<'a> Planner<'a> {
    /// `None` if neither libm nor the catalog has the function, or LLVM lacks the intrinsic.
    pub(crate) fn callee(&self, name: &str) -> Option<Callee<'a>> {
        if let Some(intrinsic) = Intrinsic::parse(name) {
            return intrinsic.exists().then(|| self.behind(intrinsic, false));
        }
        let (meaning, libm) = (self.names.get(name), self.catalog.libm_function(name));
        let own = (self.catalog.own(name)).filter(|_| !meaning.is_some_and(|it| it.is_redefined));
        let libms = libm.filter(|_| meaning.is_none()).map(|it| self.libms(it));
        let Some(family) = own else {
            return libms;
        };
        // Variants that the user adds for libm's own function count as a library's, if they can.
        let is_served = |libms: &Callee<'_>| {
            let is_own = matches!(libms.source, Source::Variant(it) if it.export.is_none());
            let is_useless = family.runnable(&self.target).next().is_none();
            (is_own || is_useless) && libms.libm.is_some_and(Function::can_have_variants)
        };
        libms.filter(is_served).or_else(|| {
            Some(Callee {
                scalar: family.scalar.clone(),
                libm: None,
                source: Source::Own(family),
                intrinsic: None,
            })
        })
    }

    /// What an intrinsic calls. LLVM would lower it to the user's function of that name, so that one
    /// wins here too, unless the call `is_inside` that very function.
    pub(crate) fn behind(&self, intrinsic: Intrinsic, is_inside: bool) -> Callee<'a> {
        let mut callee = self.libms(intrinsic.function);
        let meaning = self.names.get(&callee.scalar.name);
        if meaning.is_some_and(|it| it.is_like_libms) && !is_inside {
            let own = self.callee(&callee.scalar.name);
            callee.source = own.map_or(Source::Scalar(Lack::Variant), |own| own.source);
            callee.libm = None;
        }
        callee.intrinsic = Some(intrinsic);
        callee
    }

    /// libm's own `function`.
    pub(crate) fn libms(&self, function: Function) -> Callee<'a> {
        Callee {
            scalar: Scalar::of_libm(function),
            libm: Some(function),
            source: match self.reads_errno {
                true => Source::Scalar(Lack::Variant),
                false => self.catalog.source(function, &self.target),
            },
            intrinsic: None,
        }
    }
}

impl Callee<'_> {
    /// The number of lanes, if it takes whole vectors.
    pub(crate) fn width(&self) -> Option<Width> {
        self.intrinsic?.width
    }

    pub(crate) fn is(&self, kind: Kind) -> bool {
        self.libm.is_some_and(|libm| libm.kind == kind)
    }
}
