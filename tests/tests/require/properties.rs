//! The properties of operands, and their labels.

use std::rc::Rc;

use kernel_names::MemoryLayout::{self, ColumnMajor, Other, RowMajor};
use kernel_names::requirements::{Operand, Tensor, Unmet, View};
use kernel_names::{messages, require};

use crate::DType::{F32, I8};
use crate::{accepts, input, reason, refuses, view};

#[test]
fn every_property_is_reported_for_inputs_and_outputs() {
    let tensor = view(&[2, 3], &[3, 1], F32);
    for (x, role) in [
        (Operand::input(7, tensor), "Input"),
        (Operand::output(7, tensor), "Output"),
    ] {
        let of = |property, rest| format!("the {property} of the {role} NDArray#7 {rest}");
        refuses!([x.rank() == 4] of("Rank", "{2} expected to be equal to 4"));
        refuses!([x.length() < 6] of("Length", "{6} expected to be less than 6"));
        refuses!([x.shape() == [6]] of("Shape", "{[2, 3]} expected to be equal to [6]"));
        refuses!([x.dim(1) > 3] of("Dimension", "along axis 1 {3} expected to be greater than 3"));
        refuses!([x.strides() == [1]] of("Strides", "{[3, 1]} expected to be equal to [1]"));
        refuses!([x.stride(0) == 1] of("Stride", "along axis 0 {3} expected to be equal to 1"));
        refuses!([x.dtype() == I8] of("Type", "{F32} expected to be equal to I8"));
        refuses!([x.is_empty()] of("Emptiness", "{false} expected to be true"));
        refuses!([x.ews() == 2] of("EWS", "{1} expected to be equal to 2"));
        refuses!([x.ordering() == ColumnMajor]
            of("Ordering", "{RowMajor} expected to be equal to ColumnMajor"));
    }
}

#[test]
fn a_subject_is_the_constant_of_libnd4j() {
    let x = input(&[2], &[1]);
    let unmet = require!("op", x.rank() == 4).unwrap_err();
    assert_eq!(unmet.subject(), messages::RANK_MSG_INPUT0);
}

#[test]
fn each_side_is_labelled_by_its_own_operand() {
    let name = String::from("grad");
    let (x, z) = (
        input(&[2, 3], &[3, 1]),
        Operand::output(&name, view(&[2, 4], &[4, 1], F32)),
    );
    refuses!([x.shape() == z.shape()]
        "the Shape of the Input NDArray#0 {[2, 3]} expected to be equal to \
         the Shape of the Output NDArray#grad {[2, 4]}");
}

#[test]
fn an_operand_is_known_however_it_is_reached() {
    let x = input(&[2], &[1]);
    let (all, shared, twice, optional) = ([x], Rc::new(x), &&x, Some(x));
    let expected = "the Rank of the Input NDArray#0 {1} expected to be equal to 2";
    refuses!([all[0].rank() == 2] expected);
    refuses!([shared.rank() == 2] expected);
    refuses!([twice.rank() == 2] expected);
    refuses!([(optional.unwrap().rank()) == 2] expected);
    refuses!([Operand::input(0, &View::new(&[2], &[1], F32)).rank() == 2] expected);
}

#[test]
fn properties_are_plain_values_inside_expressions() {
    let x = input(&[2, 4, 3], &[12, 3, 1]);
    accepts!(
        x.rank() % 2 == 1,
        x.dim(x.rank() - 1) == 3,
        x.dim(0) * x.dim(1) * x.dim(2) == x.length(),
        x.dim(1) as i64 == 4,
        x.stride(0).abs() == 12 * x.ews(),
        x.shape()[1..] == [4, 3],
        (0..x.rank()).all(|axis| x.dim(x.rank() - 1 - axis) > 1),
        [0, 1].iter().all(|back| x.dim(x.rank() - back - 1) > 2),
        matches!(x.dim(0), 1 | 2),
    );
    refuses!([x.rank() % 2 == 0] "x.rank() % 2 {1} expected to be equal to 0");
}

#[test]
fn a_method_of_the_same_name_on_something_else_is_left_alone() {
    struct Grid(Vec<u8>);
    impl Grid {
        fn rank(&self) -> u8 {
            2
        }
        fn dim(&self, axis: u8) -> Option<u8> {
            self.0.get(usize::from(axis)).copied()
        }
        fn shape(&self) -> &[u8] {
            &self.0
        }
        fn length(self) -> usize {
            self.0.len()
        }
    }
    let (grid, sizes) = (Grid(vec![2, 3]), vec![1]);
    accepts!(
        grid.dim(grid.rank() - 1) == Some(3),
        grid.dim(5).is_none(),
        [0, 1].iter().all(|&axis| grid.dim(axis).is_some()),
        Grid(vec![1]).shape() == [1],
        Grid(vec![1]).length() + 1 == 2,
        "".is_empty(),
    );
    refuses!([sizes.is_empty()] "sizes.is_empty() {false} expected to be true");
    refuses!([grid.rank() == 3] "grid.rank() {2} expected to be equal to 3");
}

#[test]
fn an_ordering_is_a_set() {
    let (both, rows) = (input(&[2, 1], &[1, 2]), input(&[2, 3], &[3, 1]));
    let (columns, neither) = (input(&[2, 3], &[1, 2]), input(&[2, 3], &[6, 2]));
    accepts!(
        both.ordering() == RowMajor && both.ordering() == ColumnMajor,
        columns.ordering() == MemoryLayout::Default && RowMajor != columns.ordering(),
        neither.ordering() == Other && !(neither.ordering() in [RowMajor, ColumnMajor]),
        both.ordering() == rows.ordering() && rows.ordering() != columns.ordering(),
        neither.ordering() != neither.ordering(),
    );
    refuses!([both.ordering() != ColumnMajor]
        "the Ordering of the Input NDArray#0 {RowMajor | ColumnMajor} \
         expected to be different from ColumnMajor");
}

#[test]
fn a_rule_may_be_generic_or_dynamic_over_the_tensor() {
    fn named<T: Tensor<DType = String> + ?Sized>(tensor: &T) -> Result<(), Unmet> {
        let x = Operand::input(0, tensor);
        require!("op", x.dtype() == "bf16" || x.dtype() in ["f32"])
    }
    let tensor: &dyn Tensor<DType = String> = &View::new(&[], &[], String::from("f32"));
    assert_eq!(named(tensor), Ok(()));
    assert!(reason(named(&View::new(&[], &[], "i8".into()))).contains("{\"i8\"}"));
}

#[test]
fn a_negative_literal_counts_axes_from_the_end() {
    let x = input(&[2, 4, 3], &[12, 3, 1]);
    macro_rules! length {
        ($axis:expr) => {
            require!("op", x.dim($axis) == 4)
        };
    }
    assert_eq!(length!(-2), Ok(()));
    accepts!(
        x.dim(-1) == 3,
        x.dim(-3) * 6 == 12,
        [1].iter().all(|&s| x.stride(-1) == s)
    );
    refuses!([x.stride(-2) == 1]
        "the Stride of the Input NDArray#0 along axis -2 {3} expected to be equal to 1");
    refuses!([!(x.dim(-4) % 2 == 1)]
        "the Dimension of the Input NDArray#0 along axis -4 {none} expected to exist");
    // Only a literal does: an axis that was worked out to be negative is a mistake.
    assert!(require!("op", x.dim(x.rank() - 4) == 3).is_err());

    struct Other;
    impl Other {
        fn dim(&self, axis: i8) -> i8 {
            axis
        }
    }
    accepts!(Other.dim(-1) == -1);
}

#[test]
fn a_view_keeps_the_methods_of_its_traits() {
    trait Ranked {
        fn rank(&self) -> u8 {
            7
        }
    }
    impl<D> Ranked for View<'_, D> {}
    let (borrowed, owned) = (view(&[2], &[1], F32), View::new(&[2], &[1], F32));
    accepts!(
        borrowed.dtype() == F32,
        owned.shape()[0] == 2,
        borrowed.rank() == owned.rank() * 1
    );
}
