//! Changes to instructions. None frees one, since the user may hold a handle to it.

use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::prelude::{LLVMBuilderRef, LLVMValueRef};
use inkwell::types::AsTypeRef;
use inkwell::values::InstructionOpcode::FSub;
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, InstructionValue};

use super::ffi::operands;
use super::values::Value;

const UNNAMED: *const std::ffi::c_char = c"".as_ptr();

/// # Safety
///
/// `instruction` must be one, in a block.
unsafe fn before<T>(instruction: LLVMValueRef, build: impl FnOnce(LLVMBuilderRef) -> T) -> T {
    // SAFETY: the builder is of the instruction's context, and is freed here.
    unsafe {
        let builder =
            c::LLVMCreateBuilderInContext(c::LLVMGetTypeContext(c::LLVMTypeOf(instruction)));
        c::LLVMPositionBuilderBefore(builder, instruction);
        let built = build(builder);
        c::LLVMDisposeBuilder(builder);
        built
    }
}

pub(crate) fn set_callee<'ctx>(call: CallSiteValue<'ctx>, callee: FunctionValue<'ctx>) {
    let call = call.as_value_ref();
    // SAFETY: a call's last operand is its callee, which may be any pointer.
    unsafe {
        c::LLVMSetOperand(
            call,
            c::LLVMGetNumOperands(call) as u32 - 1,
            callee.as_value_ref(),
        )
    }
}

/// Calls `callee` with the operands of the `frem`, which is left with no uses.
pub(crate) fn call_in_place_of<'ctx>(
    frem: InstructionValue<'ctx>,
    callee: FunctionValue<'ctx>,
) -> CallSiteValue<'ctx> {
    let (frem, of_type) = (frem.as_value_ref(), callee.get_type().as_type_ref());
    // SAFETY: an `frem` has two operands of its own type, for which `callee` was planned.
    unsafe {
        let (callee, mut args) = (callee.as_value_ref(), operands(frem));
        let call = before(frem, |builder| {
            c::LLVMBuildCall2(builder, of_type, callee, args.as_mut_ptr(), 2, UNNAMED)
        });
        c::LLVMReplaceAllUsesWith(frem, call);
        CallSiteValue::new(call)
    }
}

/// Keeps a loop's `total` in a new local variable, as `optimize::totals` describes. It calls `start`
/// before the loop, and `add` in place of the `addition`, which is left with no uses.
///
/// `total` is a phi with one first value. The addition is an `fadd`, an `fsub` or an `llvm.fmuladd`.
pub(crate) fn add_in_memory<'ctx>(
    total: Value<'ctx>,
    addition: Value<'ctx>,
    start: FunctionValue<'ctx>,
    add: FunctionValue<'ctx>,
) -> CallSiteValue<'ctx> {
    let (is_subtraction, total, addition) =
        (addition.opcode() == Some(FSub), total.raw(), addition.raw());
    // SAFETY: both are instructions of that shape in a valid function, so each block has a first
    // instruction and a last. Both functions take an `i64` and a value of the total's type.
    unsafe {
        let call = |builder, callee: FunctionValue<'_>, mut args: [LLVMValueRef; 2]| {
            let (of_type, callee) = (callee.get_type().as_type_ref(), callee.as_value_ref());
            c::LLVMBuildCall2(builder, of_type, callee, args.as_mut_ptr(), 2, UNNAMED)
        };
        let function = c::LLVMGetBasicBlockParent(c::LLVMGetInstructionParent(total));
        let entry = c::LLVMGetFirstInstruction(c::LLVMGetEntryBasicBlock(function));
        let place = before(entry, |builder| {
            let local = c::LLVMBuildAlloca(builder, c::LLVMTypeOf(total), UNNAMED);
            let integer = c::LLVMTypeOf(c::LLVMGetParam(start.as_value_ref(), 0));
            c::LLVMBuildPtrToInt(builder, local, integer, UNNAMED)
        });
        let first = u32::from(c::LLVMGetIncomingValue(total, 0) == addition);
        let jump_in = c::LLVMGetBasicBlockTerminator(c::LLVMGetIncomingBlock(total, first));
        let first = c::LLVMGetIncomingValue(total, first);
        before(jump_in, |builder| call(builder, start, [place, first]));
        let added = before(addition, |builder| {
            let term = match operands(addition)[..] {
                [left, right, _, _] => c::LLVMBuildFMul(builder, left, right, UNNAMED),
                [_, right] if is_subtraction => c::LLVMBuildFNeg(builder, right, UNNAMED),
                ref both => both[usize::from(both[0] == total)],
            };
            call(builder, add, [place, term])
        });
        c::LLVMReplaceAllUsesWith(addition, added);
        CallSiteValue::new(added)
    }
}

/// Gives `call` the argument `harmless` at each of these `positions`, unless `condition` is as
/// `wanted`. With `must_copy`, that is a comparison which is made again before the call.
pub(crate) fn select_args(
    call: Value<'_>,
    positions: &[u32],
    condition: Value<'_>,
    must_copy: bool,
    wanted: bool,
    harmless: f64,
) {
    let args = (0..).zip(call.operands());
    let args =
        args.filter(|(position, arg)| positions.contains(position) && arg.float_type().is_some());
    // SAFETY: the arguments are floats with as many lanes as the result, which `condition` selects.
    unsafe {
        before(call.raw(), |builder| {
            let mut condition = condition.raw();
            if must_copy {
                condition = c::LLVMInstructionClone(condition);
                c::LLVMInsertIntoBuilder(builder, condition);
            }
            for (index, arg) in args {
                let (arg, constant) = (
                    arg.raw(),
                    c::LLVMConstReal(c::LLVMTypeOf(arg.raw()), harmless),
                );
                let (yes, no) = if wanted {
                    (arg, constant)
                } else {
                    (constant, arg)
                };
                c::LLVMSetOperand(
                    call.raw(),
                    index,
                    c::LLVMBuildSelect(builder, condition, yes, no, UNNAMED),
                );
            }
        })
    }
}

/// Changes a `call` of a guard as `bind::inline_mask_guards` shows. Its `mask` is the last argument.
pub(crate) fn call_unmasked(
    call: Value<'_>,
    mask: Value<'_>,
    unmasked: FunctionValue<'_>,
    harmless: f64,
) {
    select_args(call, &[0, 1], mask, false, true, harmless);
    let (call, mask) = (call.raw(), mask.raw());
    // SAFETY: the mask is a vector of fixed width, and it and the callee are the last operands.
    unsafe {
        let (of_type, guard) = (c::LLVMTypeOf(mask), c::LLVMGetCalledValue(call));
        let bits = c::LLVMIntTypeInContext(
            c::LLVMGetTypeContext(of_type),
            c::LLVMGetVectorSize(of_type),
        );
        let callee = before(call, |builder| {
            let any = c::LLVMBuildIsNotNull(
                builder,
                c::LLVMBuildBitCast(builder, mask, bits, UNNAMED),
                UNNAMED,
            );
            c::LLVMBuildSelect(builder, any, unmasked.as_value_ref(), guard, UNNAMED)
        });
        let last = c::LLVMGetNumOperands(call) as u32 - 1;
        c::LLVMSetOperand(call, last - 1, c::LLVMConstNull(of_type));
        c::LLVMSetOperand(call, last, callee);
    }
}
