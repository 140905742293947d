//! Any text is read whole or refused at one of its bytes, and what is read can be written again.

#![no_main]

use kernel_names::vfabi::{Builder, ErrorKind, Prefix, Signature, Type, Variant};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let prefix = Prefix::parse(text);
    let variant = Variant::parse(text);
    assert!(prefix.is_err() || variant.is_err());
    for error in [prefix.err(), variant.err()].into_iter().flatten() {
        assert!(text.is_char_boundary(error.position().unwrap()), "{error}");
    }
    if let Ok(prefix) = prefix.or(variant.map(|variant| variant.prefix())) {
        let tokens: String = prefix.params().map(|param| param.to_string()).collect();
        assert!(prefix.as_str().ends_with(&tokens), "{prefix:#}");
        assert_eq!(prefix.params().count(), prefix.params().len());
    }
    if let Ok(variant) = variant {
        assert_eq!(variant.to_string(), text);
        assert!(format!("{variant:#}").starts_with(variant.scalar_name()));
        rewrite(&variant);
    }
});

fn rewrite(variant: &Variant<'_>) {
    let params: Vec<_> = variant.params().collect();
    let pointers = vec![Type::Ptr; params.len()];
    match variant.llvm_type(&Signature::new(Type::I8, &pointers)) {
        Ok(vector) => assert_eq!(vector.to_string().matches("ptr").count(), params.len()),
        Err(_) => assert!(variant.prefix().lmul().is_some()),
    }
    let builder = Builder::new(variant.isa(), variant.lanes(), &params).masked(variant.is_masked());
    match builder.name(variant.scalar_name()).redirect("g").build() {
        Ok(name) => assert!(
            Variant::parse(&name.to_string())
                .unwrap()
                .params()
                .eq(params.clone())
        ),
        Err(error) => assert!(matches!(
            error.kind(),
            ErrorKind::Step | ErrorKind::Alignment | ErrorKind::NoParams
        )),
    }
}
