use kernel_names::library::{ErrorKind, Library};
use kernel_names::simd::Float;

use crate::checksum::{EXPECTED, NAMES, checksum};
use crate::named;

#[test]
fn the_builtin_library_has_the_twelve_functions_under_their_c_names() {
    let names = NAMES.map(|name| [name.to_owned(), format!("{name}f")]);
    let mut names = names.concat();
    names.sort();
    assert_eq!(Library::builtin().functions().collect::<Vec<_>>(), names);
}

#[test]
fn the_builtin_library_gives_the_recorded_checksum_over_slices() {
    fn apply<T: Float>(name: &str, x: &[T]) -> Vec<T> {
        let mut y = x.to_vec();
        Library::builtin().unary(name).unwrap().map(x, &mut y);
        y
    }
    assert_eq!(checksum(apply, apply), EXPECTED);
}

#[test]
fn the_builtin_library_gives_the_scalar_bits_in_place_at_every_short_length() {
    for name in NAMES {
        let function = Library::builtin().unary::<f64>(name).unwrap();
        for length in 0..70 {
            let mut x: Vec<f64> = (1..=length).map(|i| f64::from(i) / 17.0).collect();
            let expected: Vec<f64> = x.iter().copied().map(named(name)).collect();
            function.map_in_place(&mut x);
            assert_eq!(x, expected, "{name}");
        }
    }
}

#[test]
fn the_builtin_library_refuses_a_function_that_it_lacks_or_that_was_left_out() {
    let kind = |library: Library, name| library.unary::<f64>(name).err().map(|it| it.kind());
    let builtin = Library::builtin();
    assert_eq!(kind(builtin.clone(), "sin"), Some(ErrorKind::NoVariant));
    assert_eq!(kind(builtin.clone(), "expf"), Some(ErrorKind::WrongType));
    assert_eq!(
        kind(builtin.without(&["exp"]), "exp"),
        Some(ErrorKind::NoVariant)
    );
    assert_eq!(
        kind(builtin.only(&["log"]), "exp"),
        Some(ErrorKind::NoVariant)
    );
    assert_eq!(kind(builtin.only(&["log"]), "log"), None);
}

/// Such a symbol would replace libm's or libmvec's function for the whole program.
#[cfg(target_os = "linux")]
#[test]
fn the_builtin_library_defines_no_symbol_of_libm_or_libmvec() {
    let mut nm = std::process::Command::new("nm");
    nm.args(["--defined-only", "--format=just-symbols"]);
    let symbols = kernel_names_tests::process::run(nm.arg(std::env::current_exe().unwrap()));
    assert!(symbols.contains("builtin"), "the library is linked in");
    let builtin = Library::builtin();
    let clashes = |symbol: &&str| {
        symbol.starts_with("_ZGV") || builtin.functions().any(|name| name == *symbol)
    };
    assert_eq!(symbols.lines().find(clashes), None);
}
