//! Contiguity in any order of axes, overlap, and unsigned strides.

use std::collections::HashSet;

use fastrand::Rng;
use kernel_names::requirements::{Operand, UnsignedView};
use kernel_names::{MemoryLayout, StridesError, require};
use ndarray::{ArrayD, Axis, Slice};

use crate::DType::F32;
use crate::{accepts, input, refuses};

/// The offset of each element, walking `axes` from the outermost.
fn offsets(shape: &[usize], strides: &[isize], axes: &[usize]) -> Vec<isize> {
    axes.iter().fold(vec![0], |offsets, &axis| {
        let along =
            |start| (0..shape[axis] as isize).map(move |index| start + index * strides[axis]);
        offsets.into_iter().flat_map(along).collect()
    })
}

fn shuffled_axes(random: &mut Rng, rank: usize) -> Vec<usize> {
    let mut axes = Vec::from_iter(0..rank);
    random.shuffle(&mut axes);
    axes
}

#[test]
fn channels_last_is_told_from_a_broadcast() {
    const {
        assert!(MemoryLayout::is_contiguous_in(
            &[1, 3, 4, 5],
            &[3, 1, 15, 3],
            &[0, 2, 3, 1]
        ))
    };
    const { assert!(!MemoryLayout::is_non_overlapping(&[3, 4], &[1, 1])) };
    let (x, broadcast) = (
        input(&[1, 3, 4, 5], &[3, 1, 15, 3]),
        input(&[1, 3, 4, 5], &[0, 1, 0, 0]),
    );
    accepts!(
        x.is_contiguous_in(&[0, 2, 3, 1]) && x.is_non_overlapping(),
        !x.is_contiguous_in(&Vec::from_iter(0..4)) || x.is_empty(),
        [x].iter()
            .all(|x| x.is_contiguous_in(&Vec::from([2, 3, 0, 1]))),
    );
    refuses!([broadcast.is_contiguous_in(&[0, 2, 3, 1])]
        "the Contiguity of the Input NDArray#0 in the axis order [0, 2, 3, 1] {false} expected to be true");
    refuses!([broadcast.is_non_overlapping()]
        "the Non-Overlap of the Input NDArray#0 {false} expected to be true");
}

#[test]
fn contiguity_and_overlap_agree_with_a_walk_over_the_elements() {
    let mut random = Rng::with_seed(14);
    let (mut contiguous, mut separate) = (0, 0);
    for _ in 0..30_000 {
        let shape: Vec<usize> = (0..random.u8(..5)).map(|_| random.usize(..4)).collect();
        let strides: Vec<isize> = shape.iter().map(|_| random.isize(-3..10)).collect();
        let axes = shuffled_axes(&mut random, shape.len());
        let offsets = offsets(&shape, &strides, &axes);

        let is_packed = offsets.iter().copied().eq(0..offsets.len() as isize);
        let found = MemoryLayout::is_contiguous_in(&shape, &strides, &axes);
        assert_eq!(found, is_packed, "{shape:?} {strides:?} {axes:?}");
        contiguous += usize::from(is_packed && offsets.len() > 3);

        if MemoryLayout::is_non_overlapping(&shape, &strides) {
            let distinct: HashSet<_> = offsets.iter().collect();
            assert_eq!(distinct.len(), offsets.len(), "{shape:?} {strides:?}");
            separate += usize::from(offsets.len() > 3);
        }
    }
    assert!(
        contiguous > 10 && separate > 1000,
        "{contiguous} {separate}"
    );
}

#[test]
fn every_view_that_ndarray_makes_is_non_overlapping() {
    let mut random = Rng::with_seed(14);
    for _ in 0..3000 {
        let shape: Vec<usize> = (0..random.u8(..6)).map(|_| random.usize(1..7)).collect();
        let array = ArrayD::<u8>::zeros(&*shape);
        let mut view = array
            .view()
            .permuted_axes(shuffled_axes(&mut random, shape.len()));
        for axis in (0..shape.len()).map(Axis) {
            let start = random.usize(..view.len_of(axis).min(2)) as isize;
            let step = random.choice([-4, -2, -1, 1, 1, 2, 3]).unwrap();
            view.slice_axis_inplace(axis, Slice::new(start, None, step));
        }
        let z = Operand::output(0, &view);
        accepts!(z.is_non_overlapping());

        let axes = shuffled_axes(&mut random, shape.len());
        let is_standard = view.clone().permuted_axes(&*axes).is_standard_layout();
        assert_eq!(z.is_contiguous_in(&axes), is_standard);
    }
}

#[test]
fn offsets_that_could_wrap_around_may_overlap() {
    let half = isize::MIN / -2;
    assert!(MemoryLayout::is_non_overlapping(
        &[2, 1],
        &[isize::MAX, isize::MIN]
    ));
    assert!(!MemoryLayout::is_non_overlapping(&[3], &[isize::MIN]));
    assert!(!MemoryLayout::is_non_overlapping(&[2, 5], &[1, half]));
}

#[test]
fn a_malformed_tensor_or_order_fails_even_under_negation() {
    let x = input(&[2, 3], &[3, 1]);
    for axes in [&[0][..], &[0, 0], &[0, 2], &[0, 1, 2], &[usize::MAX, 0]] {
        assert!(!x.is_contiguous_in(axes));
        assert!(require!("op", x.is_contiguous_in(axes) || !x.is_contiguous_in(axes)).is_err());
    }
    for x in [input(&[2, 3], &[1]), input(&[usize::MAX, 2], &[2, 1])] {
        assert!(!x.is_non_overlapping() && !x.is_contiguous_in(&[0, 1]));
        assert!(
            require!(
                "op",
                !x.is_non_overlapping() || !x.is_contiguous_in(&[0, 1])
            )
            .is_err()
        );
    }
}

#[test]
fn unsigned_strides_are_converted_or_refused() {
    let view = UnsignedView::new(&[2, 3], &[1, 2], F32).unwrap();
    let x = Operand::input(0, &view);
    accepts!(
        x.strides() == [1, 2],
        x.ordering() == MemoryLayout::ColumnMajor,
        x.dtype() == F32
    );

    let error = |strides: &[usize]| UnsignedView::new(&[], strides, F32).err();
    assert_eq!(error(&[isize::MAX as usize; 100]), None);
    assert_eq!(
        error(&[1, isize::MAX as usize + 1]),
        Some(StridesError::StrideTooLarge)
    );
}
