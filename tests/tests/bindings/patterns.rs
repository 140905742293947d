//! `flags("..")` and `unlisted("..")` on a module.

use kernel_names::layout_names;

#[layout_names(constants, flags("*FlagBits*", "Usage"), unlisted("*_MAX", "CU_*_COUNT"))]
#[allow(nonstandard_style, dead_code, unreachable_pub)]
#[rustfmt::skip]
mod sys {
    pub type StageFlagBits2 = u64;
    pub const STAGE_DRAW: StageFlagBits2 = 1;
    pub const STAGE_COPY: StageFlagBits2 = 4294967296;
    pub const STAGE_MAX: StageFlagBits2 = 3;

    #[derive(Debug, PartialEq)]
    pub struct Usage(pub u32);
    impl Usage { pub const READ: Usage = Usage(1); pub const WRITE: Usage = Usage(2); }

    pub type Usages = u32;
    pub const Usages_CU_USAGE_COUNT: Usages = 2;
    pub const Usages_CU_MAX_THREADS: Usages = 1;
    pub const Usages_CU_LAST: Usages = 2;

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Limit { STACK_SIZE, LIMIT_MAX, CU_LIMIT_COUNT }
    impl Limit { pub const HEAP: Limit = Limit::LIMIT_MAX; }
}

#[test]
fn a_type_that_matches_a_flags_pattern_prints_as_flags() {
    let stages = sys::named::StageFlagBits2(1 << 32 | 3);
    assert_eq!(stages.to_string(), "STAGE_DRAW | STAGE_COPY | 0x2");
    assert_eq!("WRITE | READ".parse(), Ok(sys::Usage(3)));
    assert_eq!(sys::named::Usages(3).to_string(), "3");
}

#[test]
fn a_constant_that_matches_an_unlisted_pattern_prints_and_parses_but_is_not_listed() {
    assert_eq!(
        sys::named::StageFlagBits2::NAMES,
        ["STAGE_DRAW", "STAGE_COPY"]
    );
    assert_eq!(sys::named::StageFlagBits2(3).to_string(), "STAGE_MAX");
    assert_eq!("CU_LIMIT_COUNT".parse(), Ok(sys::Limit::CU_LIMIT_COUNT));
}

#[test]
fn a_value_stays_listed_under_a_name_that_no_pattern_matches() {
    assert_eq!(sys::named::Usages::NAMES, ["CU_MAX_THREADS", "CU_LAST"]);
    assert_eq!(sys::Limit::NAMES, ["STACK_SIZE", "HEAP"]);
    assert_eq!("LIMIT_MAX".parse(), Ok(sys::Limit::HEAP));
}
