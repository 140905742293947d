//! A passing `require!` against the same conditions in a plain `if`.

use std::hint::black_box;

use kernel_names::requirements::{Operand, Tensor, Unmet, UnsignedView, View};
use kernel_names::{MemoryLayout, require};
use kernel_names_tests::timing::race;

use DType::{F16, F32, F64, I8, U8};

const CALLS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum DType {
    F16,
    F32,
    F64,
    I8,
    U8,
}

type Arg<'a> = Operand<'a, View<'a, DType>>;

struct Call<'a> {
    x: Arg<'a>,
    w: Arg<'a>,
    z: Arg<'a>,
    bias: Option<Arg<'a>>,
    padding_mode: u8,
    lengths: &'a [u32],
}

/// Defines a function that races the two spellings of a rule, each behind a call.
macro_rules! rule {
    ($name:ident($($field:ident),*) { $($conditions:tt)* } if $plain:expr) => {
        fn $name(call: &Call) {
            #[inline(never)]
            fn required(Call { $($field,)* .. }: &Call) -> Result<(), Unmet> {
                require!(stringify!($name), $($conditions)*)
            }
            #[inline(never)]
            fn plain(Call { $($field,)* .. }: &Call) -> Result<(), ()> {
                if $plain { Ok(()) } else { Err(()) }
            }
            let times = race([
                &mut || (0..CALLS).for_each(|_| assert!(required(black_box(call)).is_ok())),
                &mut || (0..CALLS).for_each(|_| assert!(plain(black_box(call)).is_ok())),
            ]);
            let [required, plain] = times.map(|time| time / CALLS as f64);
            let (name, ratio) = (stringify!($name), required / plain);
            println!("{name:<18}{required:>9.2} ns{plain:>9.2} ns{ratio:>8.2}x");
        }
    };
}

rule!(softmax(x, z) {
    !x.is_empty(), x.rank() in 3..=6, x.dtype() == F32, z.dtype() == F32
} if !x.is_empty() && (3..=6).contains(&x.rank()) && x.dtype() == F32 && z.dtype() == F32);

rule!(conv2d(x, w, bias, padding_mode) {
    x.dtype() in [F16, F32, F64],
    x.ordering() == MemoryLayout::RowMajor,
    x.stride(x.rank() - 1) == 1,
    w.dtype() in [F16, F32, F64],
    w.ordering() == MemoryLayout::RowMajor,
    w.stride(w.rank() - 1) == 1,
    if let Some(bias) = bias {
        bias.dtype() in [F16, F32, F64],
        bias.ordering() == MemoryLayout::RowMajor,
        bias.stride(bias.rank() - 1) == 1,
    },
    *padding_mode != 2,
} if is_dense_float(x) && is_dense_float(w) && bias.as_ref().is_none_or(is_dense_float)
    && *padding_mode != 2);

#[inline(always)]
fn is_dense_float(operand: &Arg) -> bool {
    matches!(operand.dtype(), F16 | F32 | F64)
        && operand.ordering() == MemoryLayout::RowMajor
        && operand.stride(operand.rank().wrapping_sub(1)) == Some(1)
}

rule!(pooling_gradient(x, w, z) {
    w.dtype() == x.dtype(), z.dtype() == x.dtype(), z.shape() == x.shape(), z.strides() == x.strides()
} if w.dtype() == x.dtype() && z.dtype() == x.dtype() && z.shape() == x.shape()
    && z.strides() == x.strides());

rule!(deconvolution(x, w, z) {
    (x.dtype() == F32 && w.dtype() == F32 && z.dtype() == F32)
        || (x.dtype() in [U8, I8] && w.dtype() == I8)
} if (x.dtype() == F32 && w.dtype() == F32 && z.dtype() == F32)
    || (matches!(x.dtype(), U8 | I8) && w.dtype() == I8));

rule!(ctc_loss(x, lengths) {
    x.ews() == 1, x.dim(1) % 2 == 1, lengths.iter().all(|&length| length <= 256)
} if x.ews() == Some(1) && x.dim(1).is_some_and(|length| length % 2 == 1)
    && lengths.iter().all(|&length| length <= 256));

// The `if` has Rust's own arithmetic, which a release build does not check for overflow.
rule!(attention(x, w) {
    x.dim(-1) % 8 == 0,
    x.dim(1) % w.dim(1) == 0 => "each group needs whole heads",
    x.dim(2) * x.dim(3) <= 4096,
    w.rank() - 2 <= x.rank(),
} if x.shape().last().is_some_and(|length| length % 8 == 0)
    && x.dim(1).zip(w.dim(1)).is_some_and(|(heads, groups)| heads % groups == 0)
    && x.dim(2).zip(x.dim(3)).is_some_and(|(rows, columns)| rows * columns <= 4096)
    && w.rank() - 2 <= x.rank());

rule!(packed_copy(x, z) {
    x.is_contiguous_in(&[0, 1, 2, 3]), z.is_non_overlapping()
} if x.is_contiguous_in(&[0, 1, 2, 3]) && z.is_non_overlapping());

// As in `attention`, the `if` checks nothing for overflow.
rule!(window(x, padding_mode, lengths) {
    lengths[0] + lengths[4] <= x.dim(2) as u32,
    x.stride(0) as usize >= x.dim(1) << *padding_mode,
} if x.dim(2).is_some_and(|rows| lengths[0] + lengths[4] <= rows as u32)
    && x.stride(0).zip(x.dim(1)).is_some_and(|(step, planes)| step as usize >= planes << *padding_mode));

/// Makes each kind of view, and checks it.
fn views(shape: &[usize], signed: &[isize], unsigned: &[usize]) {
    #[inline(always)]
    fn check(tensor: &impl Tensor<DType = DType>) -> bool {
        let x = Operand::input(0, tensor);
        require!("copy", x.rank() == 4, x.dtype() == F32, x.stride(-1) == 1).is_ok()
    }
    let of_signed = || check(&View::new(black_box(shape), black_box(signed), F32));
    let of_unsigned =
        || check(&UnsignedView::new(black_box(shape), black_box(unsigned), F32).unwrap());
    let [signed, unsigned] = race([
        &mut || (0..CALLS).for_each(|_| assert!(of_signed())),
        &mut || (0..CALLS).for_each(|_| assert!(of_unsigned())),
    ])
    .map(|time| time / CALLS as f64);
    println!(
        "making and checking a View takes {signed:.2} ns, and an UnsignedView {unsigned:.2} ns"
    );
}

fn main() {
    let image = |dtype| View::new(&[8, 3, 32, 32], &[3072, 1024, 32, 1], dtype);
    let (floats, bytes, bias) = (image(F32), image(I8), View::new(&[16], &[1], F32));
    let call = |tensor| Call {
        x: Operand::input(0, tensor),
        w: Operand::input(1, tensor),
        z: Operand::output(0, tensor),
        bias: Some(Operand::input("bias", &bias)),
        padding_mode: 1,
        lengths: &[12, 200, 256, 31, 7, 90, 144, 60],
    };
    println!("{:<18}{:>12}{:>12}{:>9}", "rule", "require!", "if", "ratio");
    for rule in [
        softmax,
        conv2d,
        pooling_gradient,
        ctc_loss,
        attention,
        window,
        packed_copy,
        deconvolution,
    ] {
        rule(&call(&floats));
    }
    println!("and when the first side of || fails:");
    deconvolution(&call(&bytes));
    views(&[8, 3, 32, 32], &[3072, 1024, 32, 1], &[3072, 1024, 32, 1]);
}
