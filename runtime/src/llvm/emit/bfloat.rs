//! The functions that round to `bfloat`. The code generator calls them, and few systems have them.

use alloc::format;

use super::body::Instructions;
use super::items::Items;

/// Rounds `%single` to nearest, ties to even, and keeps a NaN from becoming an infinity.
const ROUND: &str = "%bits = bitcast float %single to i32
  %high = lshr i32 %bits, 16
  %odd = and i32 %high, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %single, %single
  %chosen = select i1 %is_nan, i32 %quiet, i32 %rounded
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result";

/// Cuts `%x` short to `%single`, and sets the last bit if that lost any. Rounding twice to nearest
/// would take a value just beside a tie for the tie.
const TO_ODD: &str = "%near = fptrunc double %x to float
  %back = fpext float %near to double
  %is_inexact = fcmp one double %back, %x
  %back_bits = bitcast double %back to i64
  %x_bits = bitcast double %x to i64
  %is_larger = icmp ugt i64 %back_bits, %x_bits
  %went_up = and i1 %is_larger, %is_inexact
  %excess = zext i1 %went_up to i32
  %sticky = zext i1 %is_inexact to i32
  %near_bits = bitcast float %near to i32
  %cut = sub i32 %near_bits, %excess
  %marked = or i32 %cut, %sticky
  %single = bitcast i32 %marked to float";

impl Items {
    /// Defines both functions, but for one that `is_taken`.
    pub(crate) fn bfloat(&mut self, is_taken: impl Fn(&str) -> bool) {
        let from_double = format!("{TO_ODD}\n  {ROUND}");
        for (name, param, text) in [
            ("__truncsfbf2", "float %single", ROUND),
            ("__truncdfbf2", "double %x", &from_double),
        ] {
            if !is_taken(name) {
                self.declare(name, "bfloat", param);
                let head = format!("bfloat @{name}({param}) nounwind");
                (self.definitions).insert(name.into(), (head, Instructions::Text(text.into())));
                self.kept.insert(name.into());
            }
        }
    }
}
