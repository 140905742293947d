//! A number with no name, and the table that finds those with one.

use std::fmt::Write;

use fastrand::Rng;
use kernel_names::layout_names;
use kernel_names_tests::process::run;

#[test]
fn every_integer_type_keeps_its_whole_range_and_refuses_the_rest() {
    macro_rules! check {
        ($($raw:ty, $below:expr, $above:expr;)*) => {$({
            #[derive(Debug, PartialEq)]
            struct Code($raw);
            #[layout_names]
            impl Code {
                const ONE: Self = Self(1);
                const NEARLY_LAST: Self = Self(<$raw>::MAX - 1);
            }
            for raw in [<$raw>::MIN, <$raw>::MIN + 2, 0, 77, <$raw>::MAX] {
                assert_eq!(Code(raw).to_string(), raw.to_string());
                assert_eq!(raw.to_string().parse(), Ok(Code(raw)));
            }
            assert_eq!(Code(<$raw>::MAX - 1).layout_name(), Some("NEARLY_LAST"));
            assert_eq!("NEARLY_LAST".parse(), Ok(Code::NEARLY_LAST));
            for text in [$below, $above] {
                let (least, greatest) = (<$raw>::MIN, <$raw>::MAX);
                assert_eq!(
                    text.parse::<Code>().unwrap_err().to_string(),
                    format!("Code {text:?} is out of range; expected a number from {least} to {greatest}")
                );
            }
        })*};
    }
    check! {
        u8, "-1", "256";
        i8, "-129", "0x80";
        i32, "-2147483649", "2147483648";
        u64, "-1", "18446744073709551616";
        isize, "-9223372036854775809", "9223372036854775808";
        i128, "-170141183460469231731687303715884105729", "170141183460469231731687303715884105728";
        u128, "-1", "340282366920938463463374607431768211456";
    }
}

#[test]
fn a_wide_number_is_not_mistaken_for_its_low_half() {
    struct Wide(u128);
    #[layout_names]
    impl Wide {
        const EIGHT: Self = Self(8);
        const ONE: Self = Self(1);
        const FOUR: Self = Self(4);
    }
    struct Huge(u128);
    #[layout_names]
    impl Huge {
        const LOW: Self = Self(1 << 64);
        const HIGH: Self = Self(3 << 64);
    }
    assert_eq!(
        [8, 8 + (1 << 64)].map(|raw| Wide(raw).layout_name()),
        [Some("EIGHT"), None]
    );
    assert_eq!(
        [0, 2 << 64, 3 << 64].map(|raw| Huge(raw).layout_name()),
        [None, None, Some("HIGH")]
    );
}

#[test]
fn a_number_is_decimal_or_hexadecimal_and_nothing_else() {
    #[derive(Debug, PartialEq)]
    struct Code(i16);
    #[layout_names]
    impl Code {
        const ZERO: Self = Self(0);
    }
    for (text, raw) in [
        ("0", 0),
        ("-0", 0),
        ("+5", 5),
        ("0x1F", 31),
        ("-0Xf", -15),
        ("010", 10),
    ] {
        assert_eq!(text.parse(), Ok(Code(raw)), "{text:?}");
    }
    let long = "9".repeat(500);
    for text in [
        "", "-", "0x", "--1", "0x-1", "+-1", " 1", "1 ", "1.0", "1e3", "1f", "٣", "1|2", &long,
    ] {
        assert!(text.parse::<Code>().is_err(), "{text:?}");
    }
}

const AGREES_WITH_A_SEARCH: &str = r#"
macro_rules! check {
    ($($name:ident = $value:expr,)*) => {{
        #[derive(Debug, PartialEq)]
        struct Code(i64);
        #[kernel_names::layout_names]
        impl Code { $(const $name: Self = Self($value);)* }

        let all: &[(&str, i64)] = &[$((stringify!($name), $value),)*];
        let first = |number| all.iter().find(|each| each.1 == number).map(|each| each.0);
        for &(name, value) in all {
            assert_eq!(Code::from_layout_name(name), Some(Code(value)));
            for number in [value, value.wrapping_add(1), value.wrapping_sub(1), !value, value ^ 1 << 32] {
                assert_eq!(Code(number).layout_name(), first(number), "{number} in {all:?}");
                assert_eq!(Code(number).to_string(), first(number).map_or(number.to_string(), String::from));
            }
        }
        let distinct = all.iter().filter(|each| first(each.1) == Some(each.0));
        let lists = Code::NAMES.iter().zip(Code::VARIANTS).map(|(&name, code)| (name, code.0));
        assert_eq!(lists.collect::<Vec<_>>(), distinct.copied().collect::<Vec<_>>());
        println!("agrees");
    }};
}"#;

#[test]
fn the_table_agrees_with_a_linear_search() {
    let mut rng = Rng::with_seed(4);
    let shapes: [fn(i64, &mut Rng) -> i64; 11] = [
        |n, _| n - 3,
        |n, _| -n,
        |_, rng| rng.i64(-9..30),
        |n, _| 1 << (n % 64),
        |n, _| 1 << (n % 63),
        |_, _| 8,
        |_, rng| 5 + 16 * rng.i64(-4..4),
        |n, _| n * 10_946,
        |n, rng| {
            if rng.bool() {
                n
            } else {
                1_000_000_000 + 1000 * n
            }
        },
        |n, rng| [i64::MIN + n, i64::MAX - n][rng.usize(..2)],
        |_, rng| rng.i64(..),
    ];
    let (mut calls, counts) = (String::new(), [1, 2, 6, 25, 90]);
    for (shape, count) in shapes
        .iter()
        .flat_map(|shape| counts.map(|count| (shape, count)))
    {
        calls += "check!(";
        for n in 0..count {
            write!(calls, "C{n} = {},", shape(n, &mut rng)).unwrap();
        }
        calls += ");\n";
    }
    let main = format!("{AGREES_WITH_A_SEARCH}\nfn main() {{ {calls} }}");
    let consumer = crate::consumer("by-number", "2024").file("src/main.rs", &main);
    let printed = run(&mut consumer.cargo(&["run"]));
    assert_eq!(printed.lines().count(), shapes.len() * counts.len());
}
