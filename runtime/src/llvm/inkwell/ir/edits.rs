//! Changes to instructions. None frees one, since the user may hold a handle to it.

use std::vec::Vec;

use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use inkwell::types::AsTypeRef;
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, InstructionValue};

use super::values::Value;

const UNNAMED: *const std::ffi::c_char = c"".as_ptr();

/// Writes instructions before another. Each method takes values of the types that LLVM asks of its
/// instruction, and is sound with any others, which the verifier would report.
pub(crate) struct Before<'ctx>(pub(crate) InstructionValue<'ctx>);

impl<'ctx> Before<'ctx> {
    fn build(&self, build: impl FnOnce(LLVMBuilderRef) -> LLVMValueRef) -> Value<'ctx> {
        let place = self.0.as_value_ref();
        // SAFETY: the builder is of the instruction's context, and is freed here.
        unsafe {
            let builder =
                c::LLVMCreateBuilderInContext(c::LLVMGetTypeContext(c::LLVMTypeOf(place)));
            c::LLVMPositionBuilderBefore(builder, place);
            let built = build(builder);
            c::LLVMDisposeBuilder(builder);
            Value::from_raw(built)
        }
    }

    pub(crate) fn call(
        &self,
        callee: FunctionValue<'ctx>,
        args: &[Value<'ctx>],
    ) -> CallSiteValue<'ctx> {
        let (of_type, callee) = (callee.get_type().as_type_ref(), callee.as_value_ref());
        let mut args = Vec::from_iter(args.iter().map(|arg| arg.raw()));
        let (args, count) = (args.as_mut_ptr(), args.len() as u32);
        // SAFETY: there are that many arguments, and a call is never folded to a constant.
        unsafe {
            let call =
                self.build(|it| c::LLVMBuildCall2(it, of_type, callee, args, count, UNNAMED));
            CallSiteValue::new(call.raw())
        }
    }

    pub(crate) fn select(
        &self,
        condition: Value<'ctx>,
        [yes, no]: [Value<'ctx>; 2],
    ) -> Value<'ctx> {
        // SAFETY: all are live values.
        self.build(|it| unsafe {
            c::LLVMBuildSelect(it, condition.raw(), yes.raw(), no.raw(), UNNAMED)
        })
    }

    pub(crate) fn product(&self, left: Value<'ctx>, right: Value<'ctx>) -> Value<'ctx> {
        // SAFETY: both are live values.
        self.build(|it| unsafe { c::LLVMBuildFMul(it, left.raw(), right.raw(), UNNAMED) })
    }

    pub(crate) fn negated(&self, value: Value<'ctx>) -> Value<'ctx> {
        // SAFETY: it is a live value.
        self.build(|it| unsafe { c::LLVMBuildFNeg(it, value.raw(), UNNAMED) })
    }

    /// A copy of `instruction`. If that is a phi, its operands may then be changed.
    pub(crate) fn copy(&self, instruction: InstructionValue<'ctx>) -> Value<'ctx> {
        // SAFETY: the copy is in no block yet.
        self.build(|it| unsafe {
            let copy = c::LLVMInstructionClone(instruction.as_value_ref());
            c::LLVMInsertIntoBuilder(it, copy);
            copy
        })
    }

    /// A new local variable for a value `like` this one, and its address as an `i64`.
    pub(crate) fn variable(&self, like: Value<'ctx>) -> Value<'ctx> {
        // SAFETY: every value has a type, and every type a context.
        self.build(|it| unsafe {
            let of_type = c::LLVMTypeOf(like.raw());
            let integer = c::LLVMInt64TypeInContext(c::LLVMGetTypeContext(of_type));
            c::LLVMBuildPtrToInt(
                it,
                c::LLVMBuildAlloca(it, of_type, UNNAMED),
                integer,
                UNNAMED,
            )
        })
    }
}

/// Sets an operand of an instruction, if it has one at that `index`.
pub(crate) fn set_operand<'ctx>(user: Value<'ctx>, index: usize, operand: Value<'ctx>) {
    if index < user.operands().len() {
        // SAFETY: only an instruction has operands.
        unsafe { c::LLVMSetOperand(user.raw(), index as u32, operand.raw()) }
    }
}

pub(crate) fn set_callee<'ctx>(call: CallSiteValue<'ctx>, callee: FunctionValue<'ctx>) {
    let call = Value::of(call);
    set_operand(call, call.operands().len() - 1, Value::of(callee));
}

/// Has everything that uses `old` use `new`, which has the same type.
pub(crate) fn replace<'ctx>(old: Value<'ctx>, new: Value<'ctx>) {
    if old != new {
        // SAFETY: they are two live values.
        unsafe { c::LLVMReplaceAllUsesWith(old.raw(), new.raw()) }
    }
}

/// Calls `callee` with the operands of the `frem`, which is left with no uses.
pub(crate) fn call_in_place_of<'ctx>(
    frem: InstructionValue<'ctx>,
    callee: FunctionValue<'ctx>,
) -> CallSiteValue<'ctx> {
    let call = Before(frem).call(callee, &Value::of(frem).operands());
    replace(Value::of(frem), Value::of(call));
    call
}
