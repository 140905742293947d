//! Reads any value of a module. inkwell's own types for values panic on unusual ones.

use std::marker::PhantomData;
use std::vec::Vec;

use inkwell::llvm_sys::LLVMTypeKind::*;
use inkwell::llvm_sys::core as c;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::values::{AsValueRef, InstructionOpcode, InstructionValue};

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

    pub(crate) fn instruction(self) -> Option<InstructionValue<'ctx>> {
        // SAFETY: it is one.
        self.is(c::LLVMIsAInstruction)
            .then(|| unsafe { InstructionValue::new(self.0) })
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
