//! Packed strides, contiguity and the element-wise stride.

use kernel_names::MemoryLayout::{self, ColumnMajor, Other, RowMajor};
use kernel_names::{StridesError, require};
use kernel_names_tests::data::table;

use crate::input;

fn packed(layout: MemoryLayout, shape: &[usize]) -> Result<Vec<isize>, StridesError> {
    layout.packed_strides(shape).map(Iterator::collect)
}

#[test]
fn each_order_has_packed_strides() {
    let shape = [5, 6, 3, 4];
    assert_eq!(packed(ColumnMajor, &shape).unwrap(), [1, 5, 30, 90]);
    assert_eq!(
        packed(MemoryLayout::Default, &shape).unwrap(),
        [1, 5, 30, 90]
    );
    assert_eq!(packed(RowMajor, &shape).unwrap(), [72, 12, 4, 1]);
    assert_eq!(packed(Other, &shape), Err(StridesError::NoOrder));
    assert_eq!(packed(RowMajor, &[2, 0, 3]).unwrap(), [3, 3, 1]);
    assert_eq!(packed(RowMajor, &[]).unwrap().len(), 0);
}

#[test]
fn packed_strides_stop_at_the_largest_offset() {
    let largest = isize::MAX as usize;
    for layout in [RowMajor, ColumnMajor] {
        assert_eq!(packed(layout, &[largest]).unwrap(), [1]);
        assert_eq!(packed(layout, &[largest + 1]), Err(StridesError::Overflow));
        assert_eq!(packed(layout, &[largest, 2]), Err(StridesError::Overflow));
    }
}

#[test]
fn packed_strides_fit_their_layout() {
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..2000 {
        let shape: Vec<usize> = (0..random.u8(..12)).map(|_| random.usize(..5)).collect();
        for layout in [RowMajor, ColumnMajor, MemoryLayout::Default] {
            assert!(
                layout.fits(&shape, &packed(layout, &shape).unwrap()),
                "{shape:?}"
            );
        }
    }
}

#[test]
fn contiguity_and_steps_agree_with_numpy() {
    for row in table("contiguity.tsv") {
        let shape: Vec<usize> = serde_json::from_str(&row["shape"]).unwrap();
        let strides: Vec<isize> = serde_json::from_str(&row["strides"]).unwrap();
        let (c, f) = (row["c_contiguous"] == "true", row["f_contiguous"] == "true");
        let x = input(&shape, &strides);

        let layouts = [
            (RowMajor, c),
            (ColumnMajor, f),
            (MemoryLayout::Default, f),
            (Other, !c && !f),
        ];
        for (layout, fits) in layouts {
            assert_eq!(layout.fits(&shape, &strides), fits, "{layout:?} {row:?}");
            assert_eq!(require!("op", x.ordering() == layout).is_ok(), fits);
            assert_eq!(require!("op", x.ordering() != layout).is_ok(), !fits);
        }
        let first = layouts.iter().find(|(_, fits)| *fits).unwrap().0;
        assert_eq!(
            MemoryLayout::classify(&shape, &strides).layout(),
            Some(first)
        );

        let step = |column: &str| row[column].replace("any", "1").parse().ok();
        assert_eq!(x.ews(), step("c_step").or(step("f_step")), "{row:?}");
    }
}

#[test]
fn two_tensors_share_an_order_if_both_fit_it() {
    let tensors: [(&[usize], &[isize]); 5] = [
        (&[6], &[1]),
        (&[2, 3], &[3, 1]),
        (&[2, 3], &[1, 2]),
        (&[2, 3], &[6, 2]),
        (&[2, 3], &[1]),
    ];
    let orders = tensors.map(|(shape, strides)| MemoryLayout::classify(shape, strides));
    let shared = orders.map(|a| orders.map(|b| u8::from(a.shares_order_with(b))));
    let (both, rows, columns) = ([1, 1, 1, 0, 0], [1, 1, 0, 0, 0], [1, 0, 1, 0, 0]);
    assert_eq!(shared, [both, rows, columns, [0; 5], [0; 5]]);
    let others = orders.map(|orders| orders.contains(Other));
    assert_eq!(others, [false, false, false, true, false]);
}

/// The constant step between the offsets of successive elements; the last axis is fastest.
fn walk(axes: impl Iterator<Item = (usize, isize)>) -> Option<i128> {
    let offsets = axes.fold(vec![0], |offsets, (length, stride)| {
        let along = |offset| (0..length as i128).map(move |index| offset + index * stride as i128);
        offsets.into_iter().flat_map(along).collect()
    });
    let mut steps = offsets.windows(2).map(|pair| pair[1] - pair[0]);
    let first = steps.next().unwrap_or(1);
    steps.all(|step| step == first).then_some(first)
}

#[test]
fn contiguity_and_steps_agree_with_a_walk_even_for_extreme_strides() {
    let mut random = fastrand::Rng::with_seed(6);
    let choices = [
        -2,
        -1,
        0,
        1,
        1,
        2,
        2,
        3,
        4,
        6,
        isize::MAX,
        isize::MIN,
        isize::MIN / -2,
    ];
    for _ in 0..20_000 {
        let shape: Vec<usize> = (0..random.u8(..4)).map(|_| random.usize(..4)).collect();
        let strides: Vec<isize> = shape
            .iter()
            .map(|_| random.choice(choices).unwrap())
            .collect();
        let axes = || shape.iter().copied().zip(strides.iter().copied());
        let (c, f) = (walk(axes()), walk(axes().rev()));
        let found = (
            RowMajor.fits(&shape, &strides),
            ColumnMajor.fits(&shape, &strides),
            input(&shape, &strides).ews().map(|step| step as i128),
        );
        assert_eq!(
            found,
            (c == Some(1), f == Some(1), c.or(f)),
            "{shape:?} {strides:?}"
        );
    }
}

#[test]
fn malformed_strides_fit_nothing() {
    let half = 1 << (usize::BITS - 1);
    let cases: [(&[usize], &[isize]); 5] = [
        (&[2, 3], &[1]),
        (&[], &[1]),
        (&[0, 3], &[1]),
        (&[2, half], &[isize::MIN, 1]),
        (&[2, 4, half / 2], &[0, isize::MIN / -2, 1]),
    ];
    for (shape, strides) in cases {
        assert_eq!(MemoryLayout::classify(shape, strides).layout(), None);
        assert!(
            !MemoryLayout::VARIANTS
                .iter()
                .any(|layout| layout.fits(shape, strides))
        );
    }
}
