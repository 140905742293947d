//! Every compile error, with its message and the token that it points at.

#[test]
fn mistakes_are_reported_at_their_tokens() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
