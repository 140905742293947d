//! The same inputs over slices.

use kernel_names::library::{Accuracy, Library};
use kernel_names::simd::Float;
use kernel_names_tests::jit;
use kernel_names_tests::tools::sleef;

use crate::judge::{Mode, Verdict};
use crate::subject::Subject;

/// `None` for a function that slices cannot take, or whose scalar function this glibc lacks.
fn results<T: Float + jit::Float>(library: &Library, subject: &Subject) -> Option<Vec<f64>> {
    let column = |at: usize| Vec::from_iter(subject.inputs.iter().map(|it| T::nearest(it[at])));
    let (mut x, y) = (column(0), column(1));
    match library.unary::<T>(&subject.name) {
        Ok(unary) => unary.map_in_place(&mut x),
        Err(_) => library
            .binary::<T>(&subject.name)
            .ok()?
            .map_in_place(&mut x, &y),
    }
    Some(x.into_iter().map(Into::into).collect())
}

#[test]
fn sleef_is_right_and_consistent_over_slices() {
    // SAFETY: SLEEF's symbols follow the ABI.
    for library in [Library::sleef(Accuracy::Fast), unsafe {
        Library::open(sleef())
    }] {
        let (library, mut verdict, mut count) = (library.unwrap(), Verdict::default(), 0);
        for name in library.functions() {
            let subject = Subject::get(name);
            let results = match subject.is_float {
                true => results::<f32>(&library, subject),
                false => results::<f64>(&library, subject),
            };
            if let Some(results) = results {
                let nearest = Vec::from_iter(subject.truths.iter().map(|truth| truth.nearest));
                verdict.judge(subject, Mode::Plain, &results, &nearest);
                count += 1;
            }
        }
        assert!(
            count >= 60 && verdict.faults.is_empty(),
            "{count} functions:\n{}",
            verdict.report()
        );
    }
}
