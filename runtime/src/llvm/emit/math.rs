//! Writes the functions of `math::fused` as IR, by running them on values that write instructions.

use core::cell::RefCell;
use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};
use std::string::{String, ToString};
use std::{format, thread_local};

use super::ir;
use crate::llvm::catalog::intrinsics::type_suffix;
use crate::math::functions::{self, for_each_function};
use crate::math::real::Real;
use crate::vfabi::{Type, Width};

/// The blocks of the function that C calls `name`, or `None` if it is not built in. The first is
/// `%entry`, and the arguments are `%p0` and perhaps `%p1`.
pub(super) fn blocks(name: &str, width: Option<Width>) -> Option<String> {
    Some(writer_of(name)?(width))
}

fn writer_of(name: &str) -> Option<fn(Option<Width>) -> String> {
    macro_rules! by_name {
        ($($c_name:ident $name:ident($($argument:ident),*) $has_rare_path:literal $doc:literal;)*) => {
            match name {
                $(stringify!($c_name) => |width| {
                    write::<false>(width, |[$($argument,)* ..]| functions::$name($($argument),*))
                },
                concat!(stringify!($c_name), "f") => |width| {
                    write::<true>(width, |[$($argument,)* ..]| functions::$name($($argument),*))
                },)*
                _ => return None,
            }
        };
    }
    Some(for_each_function!(by_name))
}

fn write<const IS_F32: bool>(
    width: Option<Width>,
    function: fn([Value<IS_F32>; 2]) -> Value<IS_F32>,
) -> String {
    WRITER.set(Writer {
        width,
        ..Writer::default()
    });
    start_block("entry".to_string());
    let result = function([Value::Param(0), Value::Param(1)]);
    line(&format!("ret {}", result.typed()));
    WRITER.take().blocks
}

/// The function that is being written.
#[derive(Default)]
struct Writer {
    blocks: String,
    width: Option<Width>,
    /// How many registers have been named.
    registers: u32,
    /// The label of the block that is being written.
    block: String,
}

thread_local! {
    /// A constant is made from a number alone, so the values cannot carry a reference to this.
    static WRITER: RefCell<Writer> = RefCell::default();
}

fn line(text: &str) {
    WRITER.with_borrow_mut(|writer| writer.blocks += &format!("  {text}\n"));
}

/// Gives the label of the block that this ends.
fn start_block(label: String) -> String {
    WRITER.with_borrow_mut(|writer| {
        writer.blocks += &format!("{label}:\n");
        core::mem::replace(&mut writer.block, label)
    })
}

/// Writes an instruction, and gives the number of its register.
fn instruction(text: &str) -> u32 {
    let register = WRITER.with_borrow_mut(|writer| {
        writer.registers += 1;
        writer.registers
    });
    line(&format!("%v{register} = {text}"));
    register
}

fn width() -> Option<Width> {
    WRITER.with_borrow(|writer| writer.width)
}

/// The type that has an `element` in each lane.
fn lanes_of(element: &str) -> String {
    ir::vector(element, width())
}

/// The constant that has `value` in each lane.
fn splat(element: &str, value: String) -> String {
    ir::splat(&format!("{element} {value}"), width())
}

/// Floats in each lane. They are cast to integers, or back, only where an instruction needs that.
#[derive(Clone, Copy)]
enum Value<const IS_F32: bool> {
    Param(u32),
    /// A constant, by its bits.
    Constant(u64),
    /// A register of floats.
    Float(u32),
    /// A register of integers, which are the floats' bits.
    Bits(u32),
}

/// A register of `i1`s.
#[derive(Clone, Copy)]
struct Mask(u32);

impl<const IS_F32: bool> Value<IS_F32> {
    const FLOAT: &str = if IS_F32 { "float" } else { "double" };
    const INTEGER: &str = if IS_F32 { "i32" } else { "i64" };

    /// The operand as floats.
    fn float(self) -> String {
        match self {
            Self::Param(index) => format!("%p{index}"),
            Self::Float(register) => format!("%v{register}"),
            Self::Bits(_) => Self::cast(Self::INTEGER, &self.integer(), Self::FLOAT),
            Self::Constant(bits) => {
                // IR spells a `float` as the `double` of the same value.
                let widened = f64::from(f32::from_bits(bits as u32)).to_bits();
                let bits = if IS_F32 { widened } else { bits };
                splat(Self::FLOAT, format!("0x{bits:016X}"))
            }
        }
    }

    /// The operand as integers.
    fn integer(self) -> String {
        match self {
            Self::Bits(register) => format!("%v{register}"),
            Self::Constant(bits) if IS_F32 => splat("i32", (bits as i32).to_string()),
            Self::Constant(bits) => splat("i64", (bits as i64).to_string()),
            _ => Self::cast(Self::FLOAT, &self.float(), Self::INTEGER),
        }
    }

    /// The operand as floats, after its type.
    fn typed(self) -> String {
        format!("{} {}", lanes_of(Self::FLOAT), self.float())
    }

    fn cast(from: &str, operand: &str, to: &str) -> String {
        let text = format!("bitcast {} {operand} to {}", lanes_of(from), lanes_of(to));
        format!("%v{}", instruction(&text))
    }

    fn on_floats(self, operation: &str, other: Self) -> u32 {
        instruction(&format!("{operation} {}, {}", self.typed(), other.float()))
    }

    fn on_bits(self, operation: &str, other: Self) -> u32 {
        let (integers, first) = (lanes_of(Self::INTEGER), self.integer());
        instruction(&format!(
            "{operation} {integers} {first}, {}",
            other.integer()
        ))
    }

    fn call(name: &str, arguments: &[Self]) -> Self {
        let arguments = ir::list(arguments.iter().map(|it| it.typed()));
        let suffix = type_suffix(if IS_F32 { Type::F32 } else { Type::F64 }, width());
        let floats = lanes_of(Self::FLOAT);
        let call = format!("call {floats} @llvm.{name}.{suffix}({arguments})");
        Self::Float(instruction(&call))
    }

    fn convert<const TO_F32: bool>(self) -> Value<TO_F32> {
        let operation = match (IS_F32, TO_F32) {
            (true, false) => "fpext",
            (false, true) => "fptrunc",
            _ => "bitcast",
        };
        let to = lanes_of(Value::<TO_F32>::FLOAT);
        Value::Float(instruction(&format!(
            "{operation} {} to {to}",
            self.typed()
        )))
    }
}

impl Mask {
    fn typed(self) -> String {
        format!("{} %v{}", lanes_of("i1"), self.0)
    }

    fn combine(self, operation: &str, other: &str) -> Self {
        Self(instruction(&format!(
            "{operation} {}, {other}",
            self.typed()
        )))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $kind:ident $write:ident $operation:literal;)*) => {$(
        impl<const IS_F32: bool, Other: Into<Self>> $name<Other> for Value<IS_F32> {
            type Output = Self;

            fn $method(self, other: Other) -> Self {
                Self::$kind(self.$write($operation, other.into()))
            }
        }
    )*};
}

operators! {
    Add add Float on_floats "fadd";
    Sub sub Float on_floats "fsub";
    Mul mul Float on_floats "fmul";
    Div div Float on_floats "fdiv";
    BitAnd bitand Bits on_bits "and";
    BitOr bitor Bits on_bits "or";
    BitXor bitxor Bits on_bits "xor";
    Shl shl Bits on_bits "shl";
    Shr shr Bits on_bits "lshr";
}

impl<const IS_F32: bool> Neg for Value<IS_F32> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::Float(instruction(&format!("fneg {}", self.typed())))
    }
}

impl<const IS_F32: bool> From<f64> for Value<IS_F32> {
    fn from(value: f64) -> Self {
        let narrow = (value as f32).to_bits().into();
        Self::Constant(if IS_F32 { narrow } else { value.to_bits() })
    }
}

impl BitAnd for Mask {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine("and", &format!("%v{}", other.0))
    }
}

impl BitOr for Mask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine("or", &format!("%v{}", other.0))
    }
}

impl Not for Mask {
    type Output = Self;

    fn not(self) -> Self {
        self.combine("xor", &splat("i1", "true".to_string()))
    }
}

impl<const IS_F32: bool> Real for Value<IS_F32> {
    type Mask = Mask;
    type Wide = Value<false>;

    const IS_F32: bool = IS_F32;
    const IS_FUSED: bool = true;

    fn bits(bits: u64) -> Self {
        Self::Constant(bits)
    }

    fn add_bits(self, other: Self) -> Self {
        Self::Bits(self.on_bits("add", other))
    }

    fn sub_bits(self, other: Self) -> Self {
        Self::Bits(self.on_bits("sub", other))
    }

    fn mul_add(self, factor: impl Into<Self>, term: impl Into<Self>) -> Self {
        Self::call("fma", &[self, factor.into(), term.into()])
    }

    fn sqrt(self) -> Self {
        Self::call("sqrt", &[self])
    }

    fn abs(self) -> Self {
        Self::call("fabs", &[self])
    }

    fn copysign(self, sign: Self) -> Self {
        Self::call("copysign", &[self, sign])
    }

    fn widen(self) -> Self::Wide {
        self.convert()
    }

    fn narrow(wide: Self::Wide) -> Self {
        wide.convert()
    }

    fn is_below(self, other: impl Into<Self>) -> Mask {
        Mask(self.on_floats("fcmp olt", other.into()))
    }

    fn equals(self, other: impl Into<Self>) -> Mask {
        Mask(self.on_floats("fcmp oeq", other.into()))
    }

    fn has_bits_below(self, other: Self) -> Mask {
        Mask(self.on_bits("icmp ult", other))
    }

    fn has_sign_bit(self) -> Mask {
        Mask(self.on_bits("icmp slt", Self::Constant(0)))
    }

    fn select(mask: Mask, if_true: impl Into<Self>, if_false: impl Into<Self>) -> Self {
        let choices = [if_true.into().typed(), if_false.into().typed()].join(", ");
        Self::Float(instruction(&format!("select {}, {choices}", mask.typed())))
    }

    fn rarely<const N: usize>(
        mask: Mask,
        values: &mut [Self; N],
        rare: impl FnOnce(&mut [Self; N]),
    ) {
        let usual = *values;
        // Any cast must come before the branch, since a `phi` is the first thing in its block.
        let usual_operands = usual.map(Self::float);
        let any = instruction(&ir::any(&format!("%v{}", mask.0), width()));
        let weights = r#"!prof !{!"branch_weights", i32 1, i32 2000}"#;
        line(&format!(
            "br i1 %v{any}, label %rare{any}, label %after{any}, {weights}"
        ));
        let before = start_block(format!("rare{any}"));
        rare(values);
        let chosen: [_; N] =
            core::array::from_fn(|at| Self::select(mask, values[at], usual[at]).float());
        line(&format!("br label %after{any}"));
        let last = start_block(format!("after{any}"));
        *values = core::array::from_fn(|at| {
            let (floats, usual, chosen) = (lanes_of(Self::FLOAT), &usual_operands[at], &chosen[at]);
            let phi = format!("phi {floats} [ {usual}, %{before} ], [ {chosen}, %{last} ]");
            Self::Float(instruction(&phi))
        });
    }
}
