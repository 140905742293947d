//! Reads any value of a module. inkwell's own types for values panic on unusual ones.

use std::marker::PhantomData;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::values::{AnyValue, AsValueRef, CallSiteValue, InstructionOpcode, InstructionValue};

use super::ffi::{non_null, operands};
use crate::vfabi::{Type, ValueType, Width};

/// Always a live value, which is all that the `IsA` tests and `LLVMTypeOf` ask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value<'ctx>(LLVMValueRef, PhantomData<&'ctx ()>);

impl<'ctx> Value<'ctx> {
    pub(crate) fn of(value: impl AsValueRef + 'ctx) -> Self {
        Self(value.as_value_ref(), PhantomData)
    }

    fn is(self, class: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        // SAFETY: `class` is one of the `IsA` tests.
        !unsafe { class(self.0) }.is_null()
    }

    pub(crate) fn is_constant(self) -> bool {
        self.is(c::LLVMIsAConstant)
    }

    pub(crate) fn is_intrinsic(self) -> bool {
        // SAFETY: it gives 0 for anything but an intrinsic.
        unsafe { c::LLVMGetIntrinsicID(self.0) != 0 }
    }

    /// Whether it is the intrinsic that a front end writes for `a * b + c`.
    pub(crate) fn is_multiply_add(self) -> bool {
        let name = "llvm.fmuladd";
        // SAFETY: the name has that many bytes, and any other value's number differs or is 0.
        unsafe {
            c::LLVMGetIntrinsicID(self.0)
                == c::LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len())
        }
    }

    pub(crate) fn instruction(self) -> Option<InstructionValue<'ctx>> {
        // SAFETY: it is one.
        self.is(c::LLVMIsAInstruction)
            .then(|| unsafe { InstructionValue::new(self.0) })
    }

    /// The block that an instruction is in.
    pub(crate) fn block(self) -> Option<BasicBlock<'ctx>> {
        self.instruction()?.get_parent()
    }

    /// The direct calls of a function.
    pub(crate) fn calls(self) -> impl Iterator<Item = CallSiteValue<'ctx>> {
        let is_call =
            move |user: &Self| user.is(c::LLVMIsACallInst) && user.operands().last() == Some(&self);
        // SAFETY: each is a call instruction.
        (self.users().filter(is_call)).map(|call| unsafe { CallSiteValue::new(call.0) })
    }

    /// Whether it is arithmetic or a conversion, and so depends on its operands alone.
    pub(crate) fn is_arithmetic(self) -> bool {
        [
            c::LLVMIsABinaryOperator,
            c::LLVMIsAUnaryOperator,
            c::LLVMIsACastInst,
        ]
        .into_iter()
        .any(|class| self.is(class))
    }

    /// Whether it is arithmetic on floats, which goes lane by lane and cannot trap.
    pub(crate) fn is_float_arithmetic(self) -> bool {
        use InstructionOpcode::*;
        matches!(
            self.opcode(),
            Some(FAdd | FSub | FMul | FDiv | FNeg | FPExt | FPTrunc)
        )
    }

    pub(crate) fn raw(self) -> LLVMValueRef {
        self.0
    }

    /// An instruction's operands. A call's last one is its callee.
    pub(crate) fn operands(self) -> Vec<Self> {
        // SAFETY: only an instruction is asked.
        let operands = self.instruction().map(|_| unsafe { operands(self.0) });
        operands
            .into_iter()
            .flatten()
            .map(|operand| Self(operand, PhantomData))
            .collect()
    }

    pub(crate) fn users(self) -> impl Iterator<Item = Self> {
        // SAFETY: the list of uses ends in null, and each use has a live user.
        unsafe {
            let present =
                |a_use: inkwell::llvm_sys::prelude::LLVMUseRef| (!a_use.is_null()).then_some(a_use);
            let first = present(c::LLVMGetFirstUse(self.0));
            std::iter::successors(first, move |&a_use| present(c::LLVMGetNextUse(a_use)))
                .map(|a_use| Self(c::LLVMGetUser(a_use), PhantomData))
        }
    }

    pub(crate) fn is_vector(self) -> bool {
        // SAFETY: every value has a type.
        let kind = unsafe { c::LLVMGetTypeKind(c::LLVMTypeOf(self.0)) };
        matches!(kind, LLVMVectorTypeKind | LLVMScalableVectorTypeKind)
    }

    /// Its type, if that is `float`, `double` or a vector of them.
    pub(crate) fn float_type(self) -> Option<ValueType> {
        // SAFETY: only a vector is asked for its lanes.
        unsafe {
            let whole = c::LLVMTypeOf(self.0);
            let width = self.is_vector().then(|| Width {
                lanes: c::LLVMGetVectorSize(whole),
                scalable: c::LLVMGetTypeKind(whole) == LLVMScalableVectorTypeKind,
            });
            let element =
                match c::LLVMGetTypeKind(width.map_or(whole, |_| c::LLVMGetElementType(whole))) {
                    LLVMFloatTypeKind => Type::F32,
                    LLVMDoubleTypeKind => Type::F64,
                    _ => return None,
                };
            Some(ValueType { element, width })
        }
    }

    /// The float constant that it is, or that it has in every lane.
    pub(crate) fn float_constant(self) -> Option<f64> {
        let of_type = self.float_type().filter(|_| self.is_constant())?;
        // SAFETY: only a constant vector is asked for a lane, which is null if it is not known, and
        // only a float constant for its value.
        let lane = |index| unsafe {
            let lane = match of_type.width {
                Some(_) => non_null(c::LLVMGetAggregateElement(self.0, index))?,
                None => self.0,
            };
            Some(c::LLVMConstRealGetDouble(
                non_null(c::LLVMIsAConstantFP(lane))?,
                &mut 0,
            ))
        };
        let first = lane(0)?;
        (1..of_type.lanes().unwrap_or(1))
            .all(|index| lane(index) == Some(first))
            .then_some(first)
    }

    /// Whether a call or an operation on floats has the fast-math `flag`, such as `afn`.
    pub(crate) fn has_flag(self, flag: &str) -> bool {
        // llvm-sys reads flags only from LLVM 18 on, and this must compile with older ones to say
        // that they are too old. Printing an instruction numbers its whole function, so this prints
        // a copy that refers to nothing.
        let Some(instruction) = self.instruction() else {
            return false;
        };
        // SAFETY: the copy is in no block, each operand keeps its type, and the copy is freed here.
        let text = unsafe {
            let copy = c::LLVMInstructionClone(instruction.as_value_ref());
            for (index, operand) in (0..).zip(operands(copy)) {
                c::LLVMSetOperand(copy, index, c::LLVMGetUndef(c::LLVMTypeOf(operand)));
            }
            let text = InstructionValue::new(copy).print_to_string();
            c::LLVMDeleteInstruction(copy);
            text
        };
        let text = text.to_string_lossy();
        text.split(' ').any(|word| word == flag || word == "fast")
    }

    /// The integer constant that it is.
    pub(crate) fn integer(self) -> Option<u64> {
        // SAFETY: only an integer constant that fits is asked for its value.
        unsafe {
            let fits = self.is(c::LLVMIsAConstantInt)
                && c::LLVMGetIntTypeWidth(c::LLVMTypeOf(self.0)) <= 64;
            fits.then(|| c::LLVMConstIntGetZExtValue(self.0))
        }
    }

    pub(crate) fn opcode(self) -> Option<InstructionOpcode> {
        self.instruction()
            .map(|instruction| instruction.get_opcode())
    }
}
