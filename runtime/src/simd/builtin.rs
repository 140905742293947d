//! `math` as a `Library`.

use std::sync::LazyLock;
use std::vec::Vec;

use super::declared::Declared;
use super::support::Address;
use crate::library::Library;
use crate::{declare_simd, math};

/// Gives functions of `math` their C names and their variants, and lists them in `FUNCTIONS`. They
/// are not exported, so their names cannot clash with those of libm or libmvec.
macro_rules! functions {
    ($($function:ident: $double:ident $float:ident;)*) => {
        $(
            #[declare_simd(notinbranch, crate = "crate")]
            fn $double(x: f64) -> f64 {
                math::$function(x)
            }

            #[declare_simd(notinbranch, crate = "crate")]
            fn $float(x: f32) -> f32 {
                math::$function(x)
            }
        )*

        static FUNCTIONS: &[Declared] = &[$($double::SIMD, $float::SIMD),*];
    };
}

functions! {
    erf: erf erff;
    exp: exp expf;
    exp_m1: expm1 expm1f;
    ln: log logf;
    ln_1p: log1p log1pf;
    tanh: tanh tanhf;
}

/// The block entry of the built-in function with this scalar address, if there is one. Slices use it
/// because it is faster than a loop of calls, and exists even where there are no variants.
pub(super) fn block_of(scalar: Address) -> Option<Address> {
    let function = FUNCTIONS.iter().find(|it| it.address() == scalar.0)?;
    Some(Address(function.block().address()))
}

impl Library {
    /// The functions of [`math`] under their C names: `exp`, `expm1`, `log`, `log1p`, `tanh` and `erf`,
    /// and each with an `f` for `f32`. This library needs no file, so it works on any machine.
    ///
    /// ```
    /// use kernel_names::library::Library;
    ///
    /// let log = Library::builtin().unary::<f32>("logf")?;
    /// assert_eq!(log.lanes([1.0, 0.0]), [0.0, f32::NEG_INFINITY]);
    /// # Ok::<(), kernel_names::library::Error>(())
    /// ```
    ///
    /// Every result has the bits that `math` gives, in a JIT's vector loop and in its scalar remainder.
    ///
    /// The code is compiled with this crate, so it is slow in a debug build. To avoid that, put
    /// `opt-level = 3` under `[profile.dev.package.kernel-names]` in your `Cargo.toml`.
    #[must_use]
    pub fn builtin() -> Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            let mut table = Vec::new();
            for function in FUNCTIONS {
                table.push((function.name(), function.address()));
                table.extend(
                    function
                        .variants()
                        .map(|(variant, at)| (variant.as_str(), at)),
                );
            }
            // SAFETY: `#[declare_simd]` has named each address by its type.
            unsafe { Library::from_table("built-in math", &table) }
        });
        BUILTIN.clone()
    }
}
