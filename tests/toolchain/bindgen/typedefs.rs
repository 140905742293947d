//! Typedefs, which bindgen writes much as it writes enums.

use kernel_names_tests::headers::{Header, Style};

use crate::run_beside;

#[test]
fn a_static_const_in_the_style_of_webgpu_has_the_name_of_c_beside_any_enums() {
    let header = Header {
        name: "statics",
        source: "typedef unsigned long long GPUFlags;
            typedef enum GPUMode { GPUMode_Fast = 1, GPUMode_Slow } GPUMode;
            typedef GPUFlags GPUUsage;
            static const GPUUsage GPUUsage_MapRead = 1;
            static const GPUUsage GPUUsage_MapWrite = 2;
            typedef unsigned GPUStage;
            static const GPUStage GPUStage_Vertex = 1;
            #ifdef TYPEDEF_FIRST
            typedef short Kind;
            enum Kind { KIND_PLAIN };
            #endif\n",
        arguments: &[],
    };
    let always = r#"
        let usage = driver::subject::<sys::named::GPUUsage>();
        usage.has(&[("GPUUsage_MapRead", 1), ("GPUUsage_MapWrite", 2)], true);
        usage.also_parses(&[("MapRead", 1), ("MapRead | MapWrite", 3)]);"#;
    let by_default = r#"
        driver::subject::<sys::named::GPUStage>().has(&[("GPUStage_Vertex", 1)], true);
        driver::subject::<sys::named::Kind>().has(&[("KIND_PLAIN", 0)], true);
        let modes = [("GPUMode_Fast", 1), ("GPUMode_Slow", 2)];
        driver::subject::<sys::named::GPUMode>().has(&modes, true);"#;
    for (style, is_sorted, more) in [
        (Style::Constants, false, by_default),
        (
            Style::Constants,
            true,
            r#"assert_eq!(sys::named::GPUMode(1).to_string(), "GPUMode_Fast");"#,
        ),
        (Style::Modules, false, ""),
    ] {
        let mut builder = header.builder(style).sort_semantically(is_sorted);
        // As a module, that enum would clash with its typedef.
        if style == Style::Constants {
            builder = builder.clang_arg("-DTYPEDEF_FIRST");
        }
        let bindings = builder.generate().unwrap().to_string();
        let options = r#"include, constants, flags("GPUUsage")"#;
        let label = format!("statics-{style:?}-{is_sorted}");
        run_beside(&label, Some(options), &bindings, &[always, more].concat());
    }
}

#[test]
fn a_typedef_of_a_typedef_of_an_enum_is_in_named() {
    let header = Header {
        name: "chain",
        source: "typedef enum tag { TAGGED } first_t; typedef first_t second_t; typedef second_t third_t;
            typedef enum { UNTAGGED } one_t; typedef one_t two_t; typedef two_t three_t;\n",
        arguments: &[],
    };
    let main = r#"assert_eq!(format!("{} {}", sys::named::third_t(0), sys::named::three_t(0)), "TAGGED UNTAGGED");"#;
    for style in [Style::Constants, Style::Modules] {
        let bindings = header.bindings(style, false);
        run_beside(
            &format!("chain-{style:?}"),
            Some("include, constants"),
            &bindings,
            main,
        );
    }
}
