//! What the builder does beyond the macro.

use kernel_names::vfabi::{Builder, ErrorKind, Isa, Lanes, Param, Type, Variant};

#[test]
fn a_pointers_step_is_given_in_elements_and_written_in_bytes() {
    let build = |pointee, elements| {
        let params = [Param::VECTOR, Param::linear_pointer(pointee, elements)];
        Builder::new(Isa::Sse, Lanes::Fixed(2), &params)
            .build()
            .map(|name| name.to_string())
    };
    assert_eq!(build(Type::F32, -3).unwrap(), "_ZGVbN2vln12");
    assert_eq!(build(Type::I8, 1).unwrap(), "_ZGVbN2vl");
    assert_eq!(build(Type::Void, 1).unwrap_err().kind(), ErrorKind::Step);
    let overflow = build(Type::F64, (1 << 61) + 1).unwrap_err();
    assert!(overflow.to_string().starts_with("parameter 1: bad step"));
}

#[test]
fn a_short_buffer_is_an_error_and_never_a_shorter_name() {
    let name = Builder::new(Isa::Avx512, Lanes::Fixed(16), &[Param::VECTOR])
        .name("é")
        .build()
        .unwrap();
    let expected = "_ZGVeN16v_é";
    for len in 0..expected.len() {
        assert_eq!(
            name.write_to(&mut vec![0; len]).unwrap_err().kind(),
            ErrorKind::BufferTooSmall
        );
    }
    assert_eq!(name.write_to(&mut vec![0; expected.len()]), Ok(expected));
}

#[test]
fn names_with_one_text_are_equal_and_take_a_format_width() {
    use kernel_names::vfabi::{ParamCardinality, mangled_name_prefix};

    let name = |lanes| Builder::new(Isa::Llvm, Lanes::Fixed(lanes), &[Param::VECTOR]).build();
    assert_eq!(
        name(16),
        mangled_name_prefix(false, 16, &[ParamCardinality::Vector])
    );
    assert_ne!(name(16), name(8));

    let name = Builder::new(Isa::Sse, Lanes::Fixed(16), &[Param::VECTOR]);
    let name = name.name("é").build().unwrap();
    let text = name.to_string();
    assert_eq!(
        format!("{name:14}|{name:*>14}|{name:^14}|{name:3}"),
        format!("{text:14}|{text:*>14}|{text:^14}|{text:3}")
    );
}

#[test]
fn two_spellings_of_a_parameter_hash_alike() {
    let read = |text| kernel_names::vfabi::Prefix::parse(text).unwrap().params();
    let params: std::collections::HashSet<_> = read("_ZGVbN2ln1l-1v").collect();
    assert_eq!(params.len(), 2);
}

#[test]
fn a_redirect_that_contradicts_its_variant_is_refused_with_the_difference() {
    let build = |masked, redirect| {
        let builder = Builder::new(Isa::Llvm, Lanes::Fixed(4), &[Param::VECTOR]).masked(masked);
        builder.name("sin").redirect(redirect).build()
    };
    for (redirect, cause) in [
        (
            "_ZGVbN2v_sin",
            "the lanes differ, 4 in the variant and 2 in its redirect",
        ),
        (
            "_ZGVsNxv_sin",
            "the lanes differ, 4 in the variant and scalable in its redirect",
        ),
        (
            "_ZGVdN4vv_pow",
            "the number of parameters differs, 1 in the variant and 2 in its redirect",
        ),
        (
            "_ZGVdM4v_sin",
            "the variant is unmasked, but its redirect takes a mask",
        ),
    ] {
        let message = build(false, redirect).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{message}");
        let name = format!("_ZGV_LLVM_N4v_sin({redirect})");
        assert_eq!(Variant::parse(&name).unwrap().vector_name(), redirect);
    }
    for (masked, redirect) in [
        (false, "_ZGVdN4v_cos"),
        (true, "_ZGVdM4v_sin"),
        (true, "_ZGVdN4v_sin"),
        (false, "_ZGVbN2q_not_a_vector_name"),
    ] {
        assert!(build(masked, redirect).is_ok(), "{redirect}");
    }
}
