//! A suggestion mends a slip of the fingers, and never names a different thing.

use kernel_names::{LayoutName, MemoryLayout};
use kernel_names_tests::consumer::Consumer;
use kernel_names_tests::process::run;

use crate::consumers::manifest;
use crate::parse_errors::suggestions;

/// What an enum of these names suggests for each text.
macro_rules! suggested {
    ($prefix:literal [$($variant:ident)*], $texts:expr) => {{
        #[derive(LayoutName, Debug)]
        #[layout_name(prefix = $prefix, rename_all = "verbatim")]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, clippy::enum_variant_names)]
        enum Sample { $($variant,)* }
        $texts.split(' ').map(|text| suggestions::<Sample>(text).join("/")).collect::<Vec<_>>()
    }};
}

macro_rules! assert_none {
    ($prefix:literal $names:tt, $texts:expr) => {
        for (text, found) in $texts.split(' ').zip(suggested!($prefix $names, $texts)) {
            assert_eq!(found, "", "for {text:?}");
        }
    };
}

#[test]
fn an_abbreviation_finds_its_word() {
    let column = [MemoryLayout::ColumnMajor.layout_name()];
    for text in [
        "col_major",
        "colmajor",
        "ColMajor",
        "COL-MAJ",
        "HIPTENSOR_MEMORY_LAYOUT_COL_MAJOR",
    ] {
        assert_eq!(suggestions::<MemoryLayout>(text), column, "{text:?}");
    }
    assert_eq!(
        suggested!("" [FORWARD_DATA BACKWARD_DATA], "fwd_data bwd_data"),
        ["FORWARD_DATA", "BACKWARD_DATA"]
    );
}

#[test]
fn a_typo_gets_the_name_that_was_meant() {
    assert_eq!(
        suggested!("T_" [FLOAT16 BFLOAT16 RELU], "flaot16 bflot16 reluu rleu reku"),
        ["T_FLOAT16", "T_BFLOAT16", "T_RELU", "T_RELU", "T_RELU"]
    );
}

#[test]
fn a_number_is_never_changed() {
    assert_none!("" [BLOCK16 TILE_1_16 f32], "BLOCK18 BLOCK1 BLOCK61 BLOCK160 BLOCK BLOCK1_6 TILE_11_6 TILE116 f23 f3 f64");
    #[derive(LayoutName, Debug)]
    enum Offset {
        _1,
    }
    assert_eq!(suggestions::<Offset>("-1"), [""; 0]);
}

#[test]
fn a_types_letter_is_never_changed() {
    assert_none!("CUDNN_DATA_" [BFLOAT16 INT8 UINT32], "CUDNN_DATA_FLOAT16 float16 uint8 int32 sint32 CUDNNDATAUINT8");
    assert_none!("" [i16 bf16 f32 _32F], "u16 f16 fp16 tf32 32U 32BF 32FC");
    assert_none!("" [B_FLOAT16 U_INT8 BFloat32], "FLOAT16 int8 Float32");
    assert_none!("VK_" [R8_UNORM R8_USCALED R16_SFLOAT], "R8_SNORM R8_SSCALED R16_UFLOAT G8_UNORM");
    assert_none!("LLVM" [IntSLT IntUGE FAdd], "LLVMIntULT LLVMIntSLE LLVMIntSGT LLVMAdd");
}

#[test]
fn a_word_is_never_replaced_added_or_dropped() {
    assert_none!("" [ROW_MAJOR NO_TRANS NOT_SUPPORTED], "col_major row_minor major row TRANS supported row_major_tiled");
    assert_none!("OP_" [ADD MIN TAN EXP2 GELU ENCODE], "and max sin tanh exp elu relu decode");
    assert_none!("OP_" [TANH RGBA SINH], "tan rgb sin");
}

#[test]
fn letters_that_stand_for_axes_are_never_changed() {
    assert_none!("dnnl_" [nchw nhwc abcd acdb], "ncdhw nhcw ncw abdc abce chwn");
}

/// Each is a real constant, and so is the different one that it resembles.
#[test]
fn a_constant_that_the_type_lacks_is_not_taken_for_its_neighbour() {
    assert_none!("dnnl_" [abcdefg ldio use_scaleshift], "dnnl_abcdegf dnnl_ldoi dnnl_use_scale");
    assert_none!("" [LLVMAShr LLVMSIToFP LLVMGEPFlagNUSW], "LLVMLShr LLVMUIToFP LLVMGEPFlagNUW");
}

#[test]
fn a_word_of_another_name_is_not_taken_for_a_typo() {
    assert_none!("" [TILED_INPUT TIMED_OUTPUT], "TIMED_INPUT");
    assert_none!("" [FAST_LOGISTIC EXACT_LOG], "FAST_LOG");
}

#[test]
fn leading_words_may_be_left_out_if_all_names_have_them() {
    assert_eq!(
        suggested!("" [VK_CULL_FRONT VK_CULL_BACK], "back cull_front"),
        ["VK_CULL_BACK", "VK_CULL_FRONT"]
    );
}

#[test]
fn a_huge_name_full_of_separators_can_be_suggested() {
    let source = format!(
        r#"#[derive(kernel_names::LayoutName, Debug)]
        #[layout_name(prefix = "{}")]
        enum Huge {{ Tiled, Packed }}
        fn main() {{ print!("{{}}", "a_tild".parse::<Huge>().unwrap_err()); }}"#,
        "a_".repeat(20_000)
    );
    let consumer =
        Consumer::new("huge", &manifest("2024", "kernel-names")).file("src/main.rs", &source);
    assert!(run(&mut consumer.cargo(&["run"])).contains(r#"a_TILED"?)"#));
}
