//! What holds for every name.

use fastrand::Rng;
use kernel_names::vfabi::{Prefix, Variant};
use kernel_names_tests::names::{Request, mutate, random_name};

#[test]
fn a_built_name_reads_back_as_its_parts() {
    let mut rng = Rng::with_seed(3);
    let mut built = 0;
    for request in (0..20_000).map(|_| Request::random(&mut rng)) {
        let Ok(text) = request.build() else { continue };
        built += 1;
        let prefix = match request.name {
            None => Prefix::parse(&text).unwrap(),
            Some(name) => {
                let variant = Variant::parse(&text).unwrap();
                assert_eq!(variant.scalar_name(), name);
                assert_eq!(variant.vector_name(), request.redirect.unwrap_or(&text));
                variant.prefix()
            }
        };
        assert_eq!(
            (prefix.isa(), prefix.is_masked(), prefix.lanes()),
            (request.isa, request.masked, request.lanes)
        );
        assert!(prefix.params().eq(request.params), "{text}");
    }
    assert!(built > 5_000);
}

#[test]
fn a_damaged_name_reads_whole_or_is_refused_at_a_byte_of_it() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..30_000 {
        let name = random_name(&mut rng);
        let text = mutate(&mut rng, &name);
        match Variant::parse(&text)
            .map(|variant| variant.prefix())
            .or_else(|_| Prefix::parse(&text))
        {
            Ok(prefix) => assert_eq!(prefix.params().count(), prefix.params().len(), "{text}"),
            Err(error) => assert!(text.is_char_boundary(error.position().unwrap()), "{text}"),
        }
    }
}

#[test]
fn a_huge_name_of_variable_steps_is_read() {
    let text = format!("_ZGVbN4{}u{}_f", "v".repeat(1023), "ls1023".repeat(200_000));
    assert_eq!(Variant::parse(&text).unwrap().params().count(), 201_024);
}
