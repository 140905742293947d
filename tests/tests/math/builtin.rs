use kernel_names::library::{ErrorKind, Library};

use crate::checksum::{self, by_library, checksum};
use crate::list;

#[test]
fn the_builtin_library_has_the_52_functions_under_their_c_names() {
    let names = list::FUSED.map(|name| [name.to_owned(), format!("{name}f")]);
    let mut names = names.concat();
    names.sort();
    assert_eq!(Library::builtin().functions().collect::<Vec<_>>(), names);
}

#[test]
fn the_builtin_library_gives_the_recorded_checksum_over_slices() {
    let sum = checksum(&list::FUSED, &by_library, &by_library);
    assert_eq!(sum, checksum::FUSED);
}

#[test]
fn the_builtin_library_gives_the_scalar_bits_in_place_at_every_short_length() {
    let library = Library::builtin();
    let (sin, pow) = (library.unary("sinf"), library.binary("powf"));
    let (sin, pow) = (sin.unwrap(), pow.unwrap());
    for length in 0..140_u8 {
        // Some of these need a rare path.
        let y: Vec<f32> = (1..=length).map(|i| f32::from(i) / 17.0).collect();
        let x: Vec<f32> = y.iter().map(|y| (2.0 * y).exp()).collect();
        let expected = |name| {
            let pairs = x.iter().zip(&y);
            Vec::from_iter(pairs.map(|(&x, &y)| list::fused(name)(x, y)))
        };
        let (mut sines, mut powers) = (x.clone(), x.clone());
        sin.map_in_place(&mut sines);
        pow.map_in_place(&mut powers, &y);
        assert_eq!([sines, powers], [expected("sin"), expected("pow")]);
    }
}

#[test]
fn the_builtin_library_refuses_a_function_that_it_lacks_or_that_was_left_out() {
    let kind = |library: Library, name| library.unary::<f64>(name).err().map(|it| it.kind());
    let builtin = Library::builtin();
    assert_eq!(kind(builtin.clone(), "tgamma"), Some(ErrorKind::NoVariant));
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
