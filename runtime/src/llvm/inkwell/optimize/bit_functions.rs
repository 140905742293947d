//! Replaces `modf` and `frexp` with a few instructions, which are exact and vectorize.
//!
//! As calls with two results, each would be made twice for every lane.

use std::format;
use std::string::String;

use inkwell::module::Module;

use crate::llvm::emit::Items;
use crate::llvm::helper::Helper;
use crate::llvm::inkwell::apply::link;
use crate::llvm::inkwell::ir::{edits, sites};
use crate::llvm::inkwell::recognize::addresses::Addresses;
use crate::llvm::inkwell::recognize::obstacles;
use crate::llvm::{Catalog, Error};

/// Each computes `%first` and `%second` from `%x`. `$F` is the float, and `$I` an integer as wide.
const MODF: &str = "
    %second = call $F @llvm.trunc.f$BITS($F %x)
    %is_whole = fcmp oeq $F %x, %second
    %rest = fsub $F %x, %second
    %fraction = select i1 %is_whole, $F 0.0, $F %rest
    %first = call $F @llvm.copysign.f$BITS($F %fraction, $F %x)";

/// A subnormal is first scaled by 2^64. Zero, infinity and NaN come back as they are.
const FREXP: &str = "
    %bits = bitcast $F %x to $I
    %field = and $I %bits, $EXPONENT
    %is_tiny = icmp eq $I %field, 0
    %factor = select i1 %is_tiny, $F 0x43F0000000000000, $F 1.0
    %scaled = fmul $F %x, %factor
    %normal = bitcast $F %scaled to $I
    %exponent = and $I %normal, $EXPONENT
    %mantissa = xor $I %normal, %exponent
    %halved = or $I %mantissa, $HALF
    %fraction = bitcast $I %halved to $F
    %above_half = sub $I %exponent, $HALF
    %power = ashr $I %above_half, $MANTISSA_BITS
    %narrow = $TO_I32 $I %power to i32
    %offset = select i1 %is_tiny, i32 64, i32 0
    %unscaled = sub i32 %narrow, %offset
    %is_finite = icmp ne $I %exponent, $EXPONENT
    %is_nonzero = icmp ne $I %exponent, 0
    %is_ordinary = and i1 %is_finite, %is_nonzero
    %first = select i1 %is_ordinary, $F %fraction, $F %x
    %second = select i1 %is_ordinary, i32 %unscaled, i32 0";

/// Each function's name, the end of its intrinsic's name, its second result, and its instructions.
const FUNCTIONS: [(&str, &str, &str, &str); 2] =
    [("modf", "", "$F", MODF), ("frexp", ".i32", "i32", FREXP)];

const WORDS: [(&str, [&str; 2]); 8] = [
    ("$F", ["double", "float"]),
    ("$I", ["i64", "i32"]),
    ("$BITS", ["64", "32"]),
    ("$SUFFIX", ["", "f"]),
    ("$EXPONENT", ["u0x7FF0000000000000", "u0x7F800000"]),
    ("$HALF", ["u0x3FE0000000000000", "u0x3F000000"]),
    ("$MANTISSA_BITS", ["52", "23"]),
    ("$TO_I32", ["trunc", "bitcast"]),
];

pub(super) fn run(
    catalog: &Catalog,
    addresses: &Addresses,
    module: &Module<'_>,
) -> Result<(), Error> {
    for (name, overload, second, body) in FUNCTIONS {
        let by_pointer = (
            format!("{name}$SUFFIX"),
            String::from("$F"),
            ("$F, ptr", "$F %x, ptr %to"),
            format!("store {second} %second, ptr %to\nret $F %first"),
        );
        let pair = format!("{{ $F, {second} }}");
        let by_value = (
            format!("llvm.{name}.f$BITS{overload}"),
            pair.clone(),
            ("$F", "$F %x"),
            format!(
                "%half = insertvalue {pair} poison, $F %first, 0
                 %both = insertvalue {pair} %half, {second} %second, 1
                 ret {pair} %both"
            ),
        );
        for (name, result, (types, params), end) in [by_pointer, by_value] {
            for float in 0..2 {
                let name = spell(&name, float);
                let is_users = || {
                    addresses.is_given(&name)
                        || catalog
                            .family(&name)
                            .is_some_and(|it| !it.is_all_libraries())
                };
                let Some(function) = module.get_function(&name).filter(|&function| {
                    let of_type = function.get_type().print_to_string();
                    of_type.to_string_lossy() == spell(&format!("{result} ({types})"), float)
                        && !sites::is_defined(function)
                        && !is_users()
                }) else {
                    continue;
                };
                let (mut items, helper) = (Items::default(), Helper::Entry.name(&name));
                let text = format!(
                    "define linkonce_odr hidden {result} @{helper}({params}) alwaysinline {{ {body}\n{end} }}
                     declare $F @llvm.trunc.f$BITS($F)
                     declare $F @llvm.copysign.f$BITS($F, $F)"
                );
                items.texts.insert(helper.clone(), spell(&text, float));
                link::link(module, link::prepare(module, &items)?, &items)?;
                let calls = sites::calls_of(function).into_iter();
                for site in calls.filter(|&site| obstacles::of_site(site).is_none()) {
                    let helper = module.get_function(&helper);
                    helper.inspect(|&helper| edits::set_callee(site.call, helper));
                }
            }
        }
    }
    Ok(())
}

/// `text` for `double` if `float` is 0, and for `float` if it is 1.
fn spell(text: &str, float: usize) -> String {
    let replace = |text: String, (word, both): &(&str, [&str; 2])| text.replace(word, both[float]);
    WORDS.iter().fold(text.into(), replace)
}
