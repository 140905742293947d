//! The rules of real kernels.

use std::cell::Cell;

use kernel_names::requirements::{Operand, Unmet, View};
use kernel_names::{MemoryLayout, messages, require};

use crate::DType::{self, F16, F32, F64, I8, U8};
use crate::{Arg, input, reason, view};

fn cube(dtype: DType) -> &'static View<'static, DType> {
    view(&[2, 3, 4], &[12, 4, 1], dtype)
}

#[test]
fn the_softmax_rule_accepts_and_refuses_the_right_operands() {
    let check = |x: Arg, z: Arg| require!("softmax", !x.is_empty(), x.rank() in 3..=6, x.dtype() == F32, z.dtype() == F32);
    let (x, z) = (Operand::input(0, cube(F32)), Operand::output(0, cube(F32)));
    assert_eq!(check(x, z), Ok(()));
    assert_eq!(
        reason(check(input(&[2, 0, 4], &[4, 4, 1]), z)),
        "the Emptiness of the Input NDArray#0 {true} expected to be false"
    );
    assert_eq!(
        reason(check(input(&[2], &[1]), z)),
        "the Rank of the Input NDArray#0 {1} expected to be one of 3..=6"
    );
    assert_eq!(
        reason(check(x, Operand::output(0, cube(F64)))),
        "the Type of the Output NDArray#0 {F64} expected to be equal to F32"
    );
}

#[test]
fn the_conv2d_rule_accepts_and_refuses_the_right_operands() {
    fn check(x: Arg, w: Arg, bias: Option<Arg>, padding_mode: u8) -> Result<(), Unmet> {
        for operand in [x, w].into_iter().chain(bias) {
            require!("conv2d",
                operand.dtype() in [F16, F32, F64],
                operand.ordering() == MemoryLayout::RowMajor,
                operand.stride(operand.rank() - 1) == 1,
            )?;
        }
        require!("conv2d", padding_mode != 2)
    }
    let (x, w) = (Operand::input(0, cube(F16)), Operand::input(1, cube(F64)));
    let bias = |shape, strides| Some(Operand::input("bias", view(shape, strides, F32)));
    assert_eq!(check(x, w, None, 0), Ok(()));
    assert_eq!(check(x, w, bias(&[4], &[1]), 1), Ok(()));
    assert_eq!(
        reason(check(x, Operand::input(1, cube(I8)), None, 0)),
        "the Type of the Input NDArray#1 {I8} expected to be one of {F16, F32, F64}"
    );
    assert_eq!(
        reason(check(x, w, bias(&[4], &[2]), 0)),
        "the Ordering of the Input NDArray#bias {Other} expected to be equal to RowMajor"
    );
    assert_eq!(
        reason(check(x, w, bias(&[4, 1], &[1, 4]), 0)),
        "the Stride of the Input NDArray#bias along axis 1 {4} expected to be equal to 1"
    );
    assert_eq!(
        reason(check(x, w, None, 2)),
        "padding_mode {2} expected to be different from 2"
    );
}

#[test]
fn the_pooling_gradient_rule_accepts_and_refuses_the_right_operands() {
    let (x, dy) = (Operand::input(0, cube(F32)), Operand::input(1, cube(F32)));
    let check = |dx| {
        let dx: Arg = Operand::output(0, dx);
        require!(
            "pooling_bp",
            dy.dtype() == x.dtype() && dx.dtype() == x.dtype(),
            dx.shape() == x.shape() && dx.strides() == x.strides(),
        )
    };
    assert_eq!(check(cube(F32)), Ok(()));
    assert_eq!(
        check(cube(F16)).unwrap_err().subject(),
        messages::TYPE_MSG_OUTPUT0
    );
    assert_eq!(
        reason(check(view(&[2, 3, 4], &[1, 2, 6], F32))),
        "the Strides of the Output NDArray#0 {[1, 2, 6]} expected to be equal to \
         the Strides of the Input NDArray#0 {[12, 4, 1]}"
    );
}

#[test]
fn the_deconvolution_rule_accepts_and_refuses_the_right_operands() {
    let check = |x, w, z| {
        let (x, w) = (Operand::input(0, cube(x)), Operand::input(1, cube(w)));
        let z = Operand::output(0, cube(z));
        require!("deconv2d",
            (x.dtype() == F32 && w.dtype() == F32 && z.dtype() == F32)
                || (x.dtype() in [U8, I8] && w.dtype() == I8),
        )
    };
    assert_eq!(check(F32, F32, F32), Ok(()));
    assert_eq!(check(U8, I8, F32), Ok(()));
    assert_eq!(
        reason(check(F32, I8, F32)),
        "the Type of the Input NDArray#1 {I8} expected to be equal to F32; \
         or the Type of the Input NDArray#0 {F32} expected to be one of {U8, I8}"
    );
}

#[test]
fn the_ctc_loss_rule_accepts_and_refuses_the_right_operands() {
    let reads = Cell::new(0);
    let check = |lengths: Arg, data: &'static [u32]| {
        let read = || {
            reads.set(reads.get() + 1);
            data
        };
        require!(
            "ctc_loss",
            lengths.rank() == 1,
            read().iter().all(|&l| l <= 256)
        )
    };
    assert!(check(input(&[1, 2], &[2, 1]), &[3, 256]).is_err());
    assert_eq!(reads.get(), 0);
    assert_eq!(check(input(&[2], &[1]), &[3, 256]), Ok(()));
    assert_eq!(
        reason(check(input(&[2], &[1]), &[3, 257])),
        "read().iter().all(|&l| l <= 256) {false} expected to be true"
    );
    assert_eq!(reads.get(), 2);
}

#[test]
fn the_lstm_rule_accepts_and_refuses_the_right_operands() {
    let check = |clip: f32| require!("lstm", label(messages::MSG_CELL_CLIPPING, clip) == 0.0);
    assert_eq!(check(0.0), Ok(()));
    assert_eq!(
        reason(check(0.5)),
        "the cell clipping value {0.5} expected to be equal to 0.0"
    );
}
