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
