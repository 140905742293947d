//! The variants that compilers make of a `declare simd` function.

use super::{Builder, Error, ErrorKind, Isa, Lanes, Name, Param, ParamKind, Signature, Type};

/// Whose rules give the default lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compiler {
    /// GCC 12 to 15 on x86-64, and GCC 15 on AArch64. It puts integers in 128-bit registers under
    /// AVX, leaves out Advanced SIMD variants that overflow a register, and makes none for SVE.
    Gcc,
    /// clang 22.
    Clang,
}

/// A function under `#pragma omp declare simd`, with no `simdlen` clause.
///
/// With `simdlen` the lanes are known, so [`Builder`] gives the name.
///
/// ```
/// use kernel_names::vfabi::{Compiler, DeclareSimd, Isa, Param, Signature, Type};
///
/// // #pragma omp declare simd uniform(n)
/// // int scale(int x, int n);
/// let signature = Signature::new(Type::I32, &[Type::I32, Type::I32]);
/// let scale = DeclareSimd::new("scale", &signature, &[Param::VECTOR, Param::UNIFORM]);
/// let names = |compiler| scale.names(Isa::Avx, compiler).unwrap().map(|name| name.to_string());
/// assert!(names(Compiler::Gcc).eq(["_ZGVcN4vu_scale", "_ZGVcM4vu_scale"]));
/// assert!(names(Compiler::Clang).eq(["_ZGVcN8vu_scale", "_ZGVcM8vu_scale"]));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct DeclareSimd<'a> {
    name: &'a str,
    signature: Signature<'a>,
    params: &'a [Param<'a>],
    in_branch: Option<bool>,
}

impl<'a> DeclareSimd<'a> {
    /// The function with this symbol and type, whose clauses make its parameters `params`.
    pub const fn new(name: &'a str, signature: &Signature<'a>, params: &'a [Param<'a>]) -> Self {
        Self {
            name,
            signature: *signature,
            params,
            in_branch: None,
        }
    }

    /// Adds `inbranch` (only masked variants) or `notinbranch` (only unmasked ones).
    pub const fn in_branch(mut self, in_branch: bool) -> Self {
        self.in_branch = Some(in_branch);
        self
    }

    /// The default lanes, most first. Advanced SIMD can have two, and GCC may make none.
    #[inline]
    pub fn lanes(
        &self,
        isa: Isa,
        compiler: Compiler,
    ) -> Result<impl Iterator<Item = Lanes> + use<>, Error> {
        self.signature.check(self.params.iter().copied())?;
        let lanes = match (isa, isa.register_bits()) {
            (Isa::AdvSimd, _) => self
                .advsimd_lanes(compiler)?
                .map(|lanes| lanes.map(Lanes::Fixed)),
            (Isa::Sve, _) => [
                (compiler == Compiler::Clang).then_some(Lanes::Scalable),
                None,
            ],
            (_, Some(_)) => {
                let lane = self
                    .signature
                    .characteristic_type(self.params.iter().copied());
                let as_floats = lane.is_float() || compiler == Compiler::Clang;
                let bytes = isa.gcc_register_bits(as_floats).unwrap_or(0) / 8;
                let unsupported =
                    compiler == Compiler::Gcc && self.lane_types().any(|lane| lane == Type::F16);
                [
                    (!unsupported).then_some(Lanes::Fixed(bytes / lane.size())),
                    None,
                ]
            }
            (_, None) => return Err(Error::new(ErrorKind::UnknownLanes)),
        };
        Ok(lanes.into_iter().flatten())
    }

    /// The names that `compiler` gives its variants for `isa`: most lanes first, unmasked first.
    #[inline]
    pub fn names(
        &self,
        isa: Isa,
        compiler: Compiler,
    ) -> Result<impl Iterator<Item = Name<'a>> + use<'a>, Error> {
        let mut names = [[None; 2]; 2];
        for (lanes, names) in self.lanes(isa, compiler)?.zip(&mut names) {
            let only = if isa == Isa::Sve {
                Some(true)
            } else {
                self.in_branch
            };
            for (masked, name) in [false, true].into_iter().zip(names) {
                if only.is_none_or(|only| only == masked) {
                    *name = Some(
                        Builder::new(isa, lanes, self.params)
                            .masked(masked)
                            .name(self.name)
                            .build()?,
                    );
                }
            }
        }
        Ok(names.into_iter().flatten().flatten())
    }

    #[inline]
    fn lane_types(&self) -> impl Iterator<Item = Type> {
        self.signature.lane_types(self.params.iter().copied())
    }

    #[inline]
    fn advsimd_lanes(&self, compiler: Compiler) -> Result<[Option<u32>; 2], Error> {
        let sizes = data_sizes(self.signature, self.params.iter().copied())?;
        // The two disagree about `void f(void)`.
        let no_data = if compiler == Compiler::Gcc { 8 } else { 1 };
        let narrowest = sizes.map_or(no_data, |(narrowest, _)| narrowest);
        let widest = self.lane_types().map(Type::size).max().unwrap_or(0);
        let made =
            |&lanes: &u32| lanes >= 2 && (compiler == Compiler::Clang || lanes * widest <= 16);
        Ok([16, 8].map(|bytes| Some(bytes / narrowest).filter(made)))
    }
}

/// Arm's narrowest and widest data sizes, in which a uniform or linear pointer counts as what it
/// points to.
pub(crate) fn data_sizes<'p>(
    signature: Signature<'_>,
    params: impl Iterator<Item = Param<'p>>,
) -> Result<Option<(u32, u32)>, Error> {
    let result = signature.result().size();
    let mut sizes = (result > 0).then_some((result, result));
    for (index, (param, &scalar)) in params.zip(signature.params()).enumerate() {
        let as_pointee = matches!(param.kind, ParamKind::Uniform | ParamKind::Linear);
        let size = match scalar {
            Type::Ptr if as_pointee => {
                return Err(Error::at_param(ErrorKind::UnknownPointee, index));
            }
            Type::PtrTo(&pointee) if as_pointee && pointee != Type::Void => pointee.size(),
            _ => scalar.size(),
        };
        let (narrowest, widest) = sizes.unwrap_or((size, size));
        sizes = Some((narrowest.min(size), widest.max(size)));
    }
    Ok(sizes)
}
