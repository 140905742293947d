//! The variants that compilers make of a `declare simd` function.

use super::{Builder, Error, ErrorKind, Isa, Lanes, Name, Param, ParamKind, Signature, Type};

/// The compiler whose rules choose the default lanes.
///
/// The rules for x86 follow what these compilers emit, and are not taken from Intel's specification.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compiler {
    /// GCC 12 to 15 on x86-64, and GCC 15 on AArch64. It puts integers in 128-bit registers under
    /// AVX, leaves out Advanced SIMD variants that overflow a register, and makes none for SVE.
    Gcc,
    /// clang 22.
    Clang,
}

/// Predicts the variants that GCC or clang makes of a `#pragma omp declare simd` function.
///
/// It is for a function with no `simdlen` clause. That clause fixes the lanes, so use [`Builder`].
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
    /// Describes a function by its symbol, its type, and the kind that its clauses give each parameter.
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

    /// The lane counts that `compiler` chooses for `isa`, largest first.
    ///
    /// Advanced SIMD can have two counts. There is no count if the compiler makes no variant.
    ///
    /// # Errors
    ///
    /// Fails if the signature does not match the parameters, or if `isa` is `Llvm` or `Rvv`. For
    /// Advanced SIMD, also fails if a uniform or linear pointer is not a [`Type::PtrTo`].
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
            (_, Some(_)) => [self.x86_lanes(isa, compiler).map(Lanes::Fixed), None],
            (_, None) => return Err(Error::new(ErrorKind::UnknownLanes)),
        };
        Ok(lanes.into_iter().flatten())
    }

    /// The names that `compiler` gives its variants for `isa`: most lanes first, unmasked first.
    ///
    /// # Errors
    ///
    /// Fails where [`lanes`](Self::lanes) or [`Builder::build`] does.
    #[inline]
    pub fn names(
        &self,
        isa: Isa,
        compiler: Compiler,
    ) -> Result<impl Iterator<Item = Name<'a>> + use<'a>, Error> {
        let mut names = [[None; 2]; 2];
        for (lanes, names) in self.lanes(isa, compiler)?.zip(&mut names) {
            // An SVE variant is always masked.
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

    /// On x86, the characteristic type fills one register.
    #[inline]
    fn x86_lanes(&self, isa: Isa, compiler: Compiler) -> Option<u32> {
        let is_gcc = compiler == Compiler::Gcc;
        // GCC makes no variant that has lanes of `_Float16`.
        if is_gcc && self.lane_types().any(|lane| lane == Type::F16) {
            return None;
        }
        let params = self.params.iter().copied();
        let lane = self.signature.characteristic_type(params);
        // clang always fills the whole register, as GCC does with floats.
        Some(isa.gcc_register_bits(lane.is_float() || !is_gcc)? / 8 / lane.size())
    }

    /// On Advanced SIMD, the narrowest type fills a whole register, and also half of one.
    #[inline]
    fn advsimd_lanes(&self, compiler: Compiler) -> Result<[Option<u32>; 2], Error> {
        let sizes = data_sizes(self.signature, self.params.iter().copied())?;
        // GCC and clang assume different sizes for `void f(void)`.
        let no_data = if compiler == Compiler::Gcc { 8 } else { 1 };
        let narrowest = sizes.map_or(no_data, |(narrowest, _)| narrowest);
        let widest = self.lane_types().map(Type::size).max().unwrap_or(0);
        let made =
            |&lanes: &u32| lanes >= 2 && (compiler == Compiler::Clang || lanes * widest <= 16);
        Ok([16, 8].map(|bytes| Some(bytes / narrowest).filter(made)))
    }
}

/// The sizes of a function's narrowest and widest types, as Arm's ABI counts them: a uniform or
/// linear pointer has the size of what it points to.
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

#[cfg(test)]
mod tests {
    use super::Compiler::{Clang, Gcc};
    use super::Type::{F16, F32, F64, I8, I32, PtrTo, Void};
    use super::*;

    const V: Param<'_> = Param::VECTOR;
    const U: Param<'_> = Param::UNIFORM;

    /// Asserts the lanes that GCC and clang choose for a function of one parameter.
    #[track_caller]
    fn check(isa: Isa, result: Type, param: (Param<'_>, Type), gcc: &[u32], clang: &[u32]) {
        let (params, types) = ([param.0], [param.1]);
        let function = DeclareSimd::new("f", &Signature::new(result, &types), &params);
        for (compiler, expected) in [(Gcc, gcc), (Clang, clang)] {
            let expected = expected.iter().copied().map(Lanes::Fixed);
            let lanes = function.lanes(isa, compiler).unwrap();
            assert!(lanes.eq(expected), "{compiler:?}");
        }
    }

    #[test]
    fn x86_lanes_follow_the_result_then_the_first_vector_then_int() {
        check(Isa::Avx2, F32, (V, F64), &[8], &[8]);
        check(Isa::Avx2, Void, (V, F64), &[4], &[4]);
        check(Isa::Avx512, Void, (U, F64), &[16], &[16]);
    }

    #[test]
    fn gcc_halves_integer_lanes_under_avx_and_has_no_half_floats() {
        check(Isa::Avx, I32, (V, I32), &[4], &[8]);
        check(Isa::Avx, F32, (V, I32), &[8], &[8]);
        check(Isa::Sse, F16, (V, F16), &[], &[8]);
    }

    #[test]
    fn advanced_simd_lanes_follow_the_narrowest_type() {
        check(Isa::AdvSimd, F64, (V, F64), &[2], &[2]);
        check(Isa::AdvSimd, F32, (V, F32), &[4, 2], &[4, 2]);
        check(Isa::AdvSimd, Void, (U, PtrTo(&I8)), &[16, 8], &[16, 8]);
    }

    #[test]
    fn gcc_leaves_out_advanced_simd_lanes_that_overflow_a_register() {
        check(Isa::AdvSimd, F64, (V, F32), &[2], &[4, 2]);
        check(Isa::AdvSimd, F64, (V, I8), &[], &[16, 8]);
    }
}
