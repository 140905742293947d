//! `broadcasts_to`.

use kernel_names::require;
use ndarray::ArrayD;

use crate::{Arg, accepts, input, refuses};

fn of_shape(shape: &[usize]) -> Arg {
    input(shape, &vec![0; shape.len()])
}

#[test]
fn every_small_pair_of_shapes_agrees_with_ndarray() {
    let of_rank = |rank| {
        (0..4_usize.pow(rank)).map(move |n| Vec::from_iter((0..rank).map(|at| n >> (2 * at) & 3)))
    };
    let shapes: Vec<Vec<usize>> = (0..=3).flat_map(of_rank).collect();
    for shape in &shapes {
        let (x, array) = (of_shape(shape), ArrayD::<u8>::zeros(&shape[..]));
        for target in &shapes {
            let expected = array.broadcast(&target[..]).is_some();
            assert_eq!(x.broadcasts_to(target), expected, "{shape:?} {target:?}");
            assert_eq!(require!("op", x.broadcasts_to(target)).is_ok(), expected);
        }
    }
}

#[test]
fn the_message_names_the_operands_first_axis_that_does_not_fit() {
    let (x, z) = (of_shape(&[1, 3]), of_shape(&[5, 2, 4]));
    let of = |rest| format!("the Broadcast of the Input NDArray#0 from [1, 3] to {rest}");
    refuses!([x.broadcasts_to(z.shape())] of("[5, 2, 4] along axis 1 {false} expected to be true"));
    refuses!([x.broadcasts_to(&[3])] of("[3] along axis 0 {false} expected to be true"));
    refuses!([!x.broadcasts_to(&[2, 3])] of("[2, 3] {true} expected to be false"));
    accepts!(
        x.broadcasts_to(&[z.dim(0), 4]) || x.broadcasts_to(&[z.dim(0), 3]),
        [x, z].iter().any(|it| it.broadcasts_to(&[3, 3])),
    );
}
