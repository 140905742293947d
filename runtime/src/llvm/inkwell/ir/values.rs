//! Reads any value of a module. inkwell's own types for values panic on unusual ones.

use std::marker::PhantomData;
use std::vec::Vec;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
use inkwell::llvm_sys::LLVMTypeKind::{self, *};
use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::values::{AnyValue, AsValueRef, CallSiteValue, InstructionOpcode, InstructionValue};

use super::ffi::operands;
use crate::vfabi::{Type, ValueType, Width};

/// Always a live value, which is all that the `IsA` tests and `LLVMTypeOf` ask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Value<'ctx>(LLVMValueRef, PhantomData<&'ctx ()>);

impl<'ctx> Value<'ctx> {
    pub(crate) fn of(value: impl AsValueRef + 'ctx) -> Self {
        Self(value.as_value_ref(), PhantomData)
    }

    /// # Safety
    ///
    /// `value` must be a live value of the context.
    pub(super) unsafe fn from_raw(value: LLVMValueRef) -> Self {
        Self(value, PhantomData)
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

    /// Whether it is a call of inline assembly.
    pub(crate) fn is_assembly(self) -> bool {
        (self.operands().last()).is_some_and(|callee| callee.is(c::LLVMIsAInlineAsm))
    }

    /// Whether it is a local variable or a `noalias` parameter, which no other pointer reaches.
    pub(crate) fn is_unaliased(self) -> bool {
        let noalias = inkwell::attributes::Attribute::get_named_enum_kind_id("noalias");
        // SAFETY: only a parameter is asked for its function. Attributes count parameters from 1.
        let has_noalias = || unsafe {
            let function = c::LLVMGetParamParent(self.0);
            let mut indices = 0..c::LLVMCountParams(function);
            indices.any(|index| {
                c::LLVMGetParam(function, index) == self.0
                    && !c::LLVMGetEnumAttributeAtIndex(function, index + 1, noalias).is_null()
            })
        };
        self.is(c::LLVMIsAAllocaInst) || (self.is(c::LLVMIsAArgument) && has_noalias())
    }

    /// For an atomic instruction, the bits of the integer that it reads or writes.
    pub(crate) fn atomic_bits(self) -> Option<u32> {
        use InstructionOpcode::*;
        let moved = match self.opcode()? {
            Load => self,
            Store => self.operands()[0],
            AtomicRMW | AtomicCmpXchg => self.operands()[1],
            _ => return None,
        };
        // SAFETY: only a load or a store is asked for its ordering, and only an integer for its width.
        unsafe {
            let is_plain = matches!(self.opcode()?, Load | Store)
                && c::LLVMGetOrdering(self.0) == LLVMAtomicOrderingNotAtomic;
            let is_integer = moved.lane_kind() == LLVMIntegerTypeKind && !moved.is_vector();
            (is_integer && !is_plain).then(|| c::LLVMGetIntTypeWidth(c::LLVMTypeOf(moved.0)))
        }
    }

    /// Whether it is arithmetic on floats, which goes lane by lane and cannot trap.
    pub(crate) fn is_float_arithmetic(self) -> bool {
        use InstructionOpcode::*;
        matches!(
            self.opcode(),
            Some(FAdd | FSub | FMul | FDiv | FNeg | FPExt | FPTrunc)
        )
    }

    pub(super) fn raw(self) -> LLVMValueRef {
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

    /// The kind of its type or, for a vector, of its lanes.
    fn lane_kind(self) -> LLVMTypeKind {
        // SAFETY: only a vector is asked for its lanes.
        unsafe {
            let whole = c::LLVMTypeOf(self.0);
            c::LLVMGetTypeKind(match self.is_vector() {
                true => c::LLVMGetElementType(whole),
                false => whole,
            })
        }
    }

    pub(crate) fn is_bfloat(self) -> bool {
        self.lane_kind() == LLVMBFloatTypeKind
    }

    /// Whether it is one floating-point number, of any precision.
    pub(crate) fn is_float(self) -> bool {
        let others = [LLVMHalfTypeKind, LLVMX86_FP80TypeKind, LLVMFP128TypeKind];
        let is_other = self.is_bfloat() || others.contains(&self.lane_kind());
        !self.is_vector() && (is_other || self.float_type().is_some())
    }

    /// Its type, if that is `float`, `double` or a vector of them.
    pub(crate) fn float_type(self) -> Option<ValueType> {
        let element = match self.lane_kind() {
            LLVMFloatTypeKind => Type::F32,
            LLVMDoubleTypeKind => Type::F64,
            _ => return None,
        };
        // SAFETY: only a vector is asked for its lanes.
        let width = self.is_vector().then(|| unsafe {
            let whole = c::LLVMTypeOf(self.0);
            Width {
                lanes: c::LLVMGetVectorSize(whole),
                scalable: c::LLVMGetTypeKind(whole) == LLVMScalableVectorTypeKind,
            }
        });
        Some(ValueType { element, width })
    }

    /// The constant `value` in the type of this float. Anything else is given back as it is.
    pub(crate) fn float_like(self, value: f64) -> Self {
        // SAFETY: only a float's type is asked for a constant.
        let constant = || unsafe { Self::from_raw(c::LLVMConstReal(c::LLVMTypeOf(self.0), value)) };
        if self.is_float() { constant() } else { self }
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
