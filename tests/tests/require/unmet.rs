//! The error.

use std::error::Error;

use kernel_names::require;
use kernel_names::requirements::{Operand, Unmet, View};

use crate::input;

#[test]
fn an_unmet_outlives_its_operands_and_works_with_the_question_mark() {
    fn check() -> Result<(), Box<dyn Error + Send + Sync + 'static>> {
        let (shape, name) = (vec![2], String::from("bias"));
        let view = View::new(&shape, &[1], ());
        require!(
            name.to_uppercase(),
            Operand::input(&name, &view).shape() == [3]
        )?;
        Ok(())
    }
    assert_eq!(
        check().unwrap_err().to_string(),
        "BIAS: the Shape of the Input NDArray#bias {[2]} expected to be equal to [3]"
    );
}

#[test]
fn an_unmet_exposes_its_parts() {
    let (x, limit) = (input(&[2, 3], &[8, 1]), 1);
    let unmet = require!("gemm",
        x.rank() <= limit || x.is_empty() || x.dim(0) in [4, 8] || x.ews() * 2 == 2
    )
    .unwrap_err();
    let parts = unmet
        .alternatives()
        .map(|it| (it.subject(), it.actual(), it.expected()));
    assert_eq!(
        parts.collect::<Vec<_>>(),
        [
            ("the Rank of the Input NDArray#0", Some("2"), Some("1")),
            (
                "the Emptiness of the Input NDArray#0",
                Some("false"),
                Some("true")
            ),
            (
                "the Dimension of the Input NDArray#0 along axis 0",
                Some("2"),
                Some("{4, 8}")
            ),
            ("the EWS of the Input NDArray#0", None, None),
        ]
    );
    assert!(unmet.alternatives().all(|side| side.operation() == "gemm"));
}

#[test]
#[rustfmt::skip]
fn the_location_is_that_of_the_failed_condition() {
    let (x, first) = (input(&[2], &[1]), line!());
    let unmet = require!("op",
        x.rank() == 1,
        x.rank() == 2
            || x.dim(3) % 2 == 0,
    ).unwrap_err();
    let places = unmet.alternatives().map(|side| side.location());
    let places: Vec<_> = places.map(|at| (at.file(), at.line() - first, at.column())).collect();
    assert_eq!(places, [(file!(), 3, 9), (file!(), 4, 16)]);
    assert_eq!(format!("{unmet:?}"), format!("Unmet({unmet}, at {})", unmet.location()));
}

#[test]
fn an_outcome_is_one_pointer() {
    assert_eq!(size_of::<Result<(), Unmet>>(), size_of::<usize>());
}
