//! A passing `require!` allocates and formats nothing.

use std::fmt;

use kernel_names::requirements::{Operand, UnsignedView};
use kernel_names::{MemoryLayout, require};
use kernel_names_tests::allocations::{Counting, allocations};

use crate::DType::{F32, I8};
use crate::alternatives::one_of_sixteen;
use crate::{accepts, input};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn nothing_is_allocated_even_when_early_alternatives_fail() {
    let (x, name) = (input(&[2, 3], &[3, 1]), String::from("nchw"));
    let passing = || {
        accepts!(
            x.ordering() == MemoryLayout::RowMajor,
            label(format!("rank of {name}"), x.rank()) in 1..=2,
            ((x.dtype() == I8 || name == "nhwc") && x.ews() == 1)
                || x.dim(9) % 2 == 0
                || x.shape() == [6]
                || x.dtype() in [F32],
        );
        assert!(one_of_sixteen(15, 16, 17).is_ok());
    };
    assert_eq!(allocations(passing), 0);
    assert!(allocations(|| drop(require!("op", x.rank() == 4))) > 0);
}

#[test]
fn reasons_layout_tests_unsigned_strides_and_borrowed_temporaries_allocate_nothing() {
    let (sizes, name) = ([1, 2], " nchw");
    let passing = || {
        let view = UnsignedView::new(&[2, 3], &[1, 2], F32).unwrap();
        let x = Operand::input(0, &view);
        accepts!(
            x.is_contiguous_in(&[1, 0]) && x.is_non_overlapping() => "{name} is packed",
            label(format!("{name}!"), x.rank()) == 1
                || x.rank() - 3 == 0
                || sizes.iter().all(|&axis| x.dim(axis) > 0)
                || sizes.iter().max() == Some(&3)
                || name.trim().trim() == "nhwc"
                || x.dim(-1) == 3,
        );
    };
    assert_eq!(allocations(passing), 0);
}

#[test]
fn a_value_that_is_formatted_early_to_end_its_lock_allocates_nothing() {
    let types = std::cell::RefCell::new([F32]);
    let first = |types: &[_; 1]| types[0];
    let passing = || accepts!(first(&types.borrow_mut()) == I8 || types.borrow_mut()[0] == F32);
    assert_eq!(allocations(passing), 0);
}

#[test]
fn nothing_is_formatted_even_when_early_alternatives_fail() {
    #[derive(Clone, Copy, PartialEq)]
    struct Unprintable(u8);
    impl fmt::Debug for Unprintable {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            panic!("formatted")
        }
    }
    let value = Unprintable(1);
    accepts!(value == Unprintable(0) || value in [Unprintable(2)] || value == Unprintable(1));
    let locked = std::sync::Mutex::new(value);
    accepts!(*locked.lock().unwrap() == Unprintable(0) || *locked.try_lock().unwrap() == value);
}
