//! What the builder does beyond the macro.

use kernel_names::vfabi::{Builder, ErrorKind, Isa, Lanes, Param, Type};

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
