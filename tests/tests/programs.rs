//! Whole programs that use the crate.

use std::process::Command;

use kernel_names_tests::consumer::{Consumer, example, runtime_path};
use kernel_names_tests::process::run;

#[test]
fn the_tour_runs() {
    let printed = run(&mut Command::new(example("tour")));
    let has_libmvec = cfg!(all(
        target_arch = "x86_64",
        target_os = "linux",
        target_env = "gnu"
    ));
    let last = if has_libmvec {
        "libmvec's sin(2) = 0.90929742682568"
    } else {
        "left out"
    };
    for expected in [
        "2 = CUDNN_TENSOR_NCHW_VECT_C",
        "softmax: the Ordering",
        "_ZGV_LLVM_M8vs",
        last,
    ] {
        assert!(printed.contains(expected), "{expected} in\n{printed}");
    }
}

/// rustc refuses a static library that uses `alloc` and has no allocator, or `std` and this handler.
#[test]
fn a_library_builds_with_no_std_and_no_allocator() {
    let manifest = format!(
        "edition = '2024'
        [lib]
        crate-type = ['staticlib']
        [profile.dev]
        panic = 'abort'
        [dependencies]
        kernel-names = {{ {}, default-features = false, features = ['serde'] }}",
        runtime_path()
    );
    let library = r#"
        #![no_std]
        use kernel_names::{LayoutName, MemoryLayout, messages, vec_variant, vfabi};

        #[derive(LayoutName)]
        enum Mode { Fast }

        #[unsafe(no_mangle)]
        extern "C" fn check() -> bool {
            let prefix = vfabi::mangled_name_prefix(true, 8, &[]).unwrap();
            prefix.write_to(&mut [0; 16]) == Ok(vec_variant!(masked, 4 + 4, []))
                && vfabi::Variant::parse(messages::NO_MSG).is_err()
                && "FAST".parse::<Mode>().is_ok()
                && MemoryLayout::RowMajor.fits(&[2], &[1])
        }

        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! { loop {} }"#;
    let consumer = Consumer::new("bare-metal", &manifest).file("src/lib.rs", library);
    let built = run(&mut consumer.cargo(&["build", "--message-format=json"]));
    assert!(built.contains(r#""crate_types":["staticlib"]"#), "{built}");
}

/// The `explain` example, on what binutils and glibc's loader really print.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod explain {
    use std::fs::File;
    use std::process::Command;

    use kernel_names_tests::consumer::example;
    use kernel_names_tests::process::{run, try_run};
    use kernel_names_tests::tools::Scratch;

    /// The name and the function in each row of the table, or the complaint.
    fn explained(text: &str, arguments: &[&str]) -> Result<Vec<String>, String> {
        let scratch = Scratch::default();
        let input = File::open(scratch.write("input", text)).unwrap();
        let mut explain = Command::new(example("explain"));
        let table = try_run(explain.args(arguments).stdin(input))?;
        let start = |row: &str| Vec::from_iter(row.split_whitespace().take(2)).join(" ");
        Ok(table.lines().skip(1).map(start).collect())
    }

    #[test]
    fn it_finds_the_names_in_what_real_tools_print() {
        let scratch = Scratch::default();
        let tool = |line: &str| run(&mut scratch.command(line));
        let complaint = |command: &mut Command| try_run(command).unwrap_err();
        let caller = "void _ZGVdN4v_sin(void);
            int main(void) { _ZGVdN4v_sin(); _ZGVdN4v_sin(); }";
        scratch.write("main.c", caller);
        scratch.write("full.c", "void _ZGVdN4v_sin(void) {}");
        scratch.write("empty.c", "void other(void) {}");
        scratch.write("versions", "V_1 { global: *; };");
        let library = "cc -shared -fPIC -Wl,--version-script=versions -o libv.so";
        tool("cc -c main.c");
        tool(&format!("{library} full.c"));
        tool("cc main.o ./libv.so -o program");
        tool("cc -c -ffunction-sections full.c");
        tool(&format!("{library} empty.c"));

        for text in [
            tool("nm -D program"),
            tool("objdump -d program"),
            tool("objdump -dr main.o"),
            tool("objdump -d full.o"),
            tool("readelf -rsW program"),
            complaint(&mut scratch.command("cc -fuse-ld=bfd main.o")),
            complaint(Command::new(scratch.path("program")).current_dir(scratch.path(""))),
        ] {
            let expected = Ok(vec!["_ZGVdN4v_sin sin".into()]);
            assert_eq!(explained(&text, &[]), expected, "{text}");
            assert_eq!(explained("", &[&text]), expected, "{text}");
        }
    }

    #[test]
    fn it_finds_them_in_prose_and_ir_and_leaves_other_symbols() {
        let text =
            "\u{feff}_ZGVbN2v_a. ‘_ZGVbN2v_b’ \x1b[01;31m\x1b[K_ZGVbN2v_c\x1b[m\x1b[K my_ZGVbN2v_d
            \"_ZGV_LLVM_N2v_llvm.sin.f64(_ZGVbN2v_e),_ZGVbN2v_f\" @_ZGVbN2v_g(<2 x double> %x)";
        assert_eq!(
            explained(text, &[]).unwrap(),
            [
                "_ZGVbN2v_a a",
                "_ZGVbN2v_b b",
                "_ZGVbN2v_c c",
                "_ZGV_LLVM_N2v_llvm.sin.f64(_ZGVbN2v_e) llvm.sin.f64",
                "_ZGVbN2v_f f",
                "_ZGVbN2v_g g",
            ]
        );
    }

    #[test]
    fn it_fails_if_it_finds_nothing_or_a_malformed_name() {
        for text in ["", "0 T sin", "0 V _ZGVZ1fvE1x"] {
            let complaint = explained(text, &[]).unwrap_err();
            assert!(complaint.starts_with("no vector variants"), "{complaint}");
        }
        let complaint = explained("<_ZGVbN2v_sin> <_ZGVbN2q_cos@plt>", &[]).unwrap_err();
        assert!(
            complaint.starts_with("_ZGVbN2q_cos: at byte 7"),
            "{complaint}"
        );
    }
}
