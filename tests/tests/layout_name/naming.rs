//! Which name a variant gets.

use kernel_names::LayoutName;

/// Names are a stable format: a change to this table is a breaking change.
#[test]
fn every_case_spells_identifiers_as_documented() {
    macro_rules! golden {
        ($($case:literal => $names:literal,)*) => {$({
            #[derive(LayoutName)]
            #[layout_name(rename_all = $case)]
            #[allow(non_camel_case_types)]
            enum Sample {
                RowMajor, NCHWVectC, Tensor2D, Block64, _32F, R16bF, nChw8c, two__words_, r#type, ÉtéChaud,
            }
            assert_eq!(Sample::NAMES.join(" "), $names);
        })*};
    }
    golden! {
        "SCREAMING_SNAKE_CASE" => "ROW_MAJOR NCHW_VECT_C TENSOR2_D BLOCK64 32F R16B_F N_CHW8C TWO_WORDS TYPE ÉTÉ_CHAUD",
        "snake_case" => "row_major nchw_vect_c tensor2_d block64 32f r16b_f n_chw8c two_words type été_chaud",
        "SCREAMING-KEBAB-CASE" => "ROW-MAJOR NCHW-VECT-C TENSOR2-D BLOCK64 32F R16B-F N-CHW8C TWO-WORDS TYPE ÉTÉ-CHAUD",
        "kebab-case" => "row-major nchw-vect-c tensor2-d block64 32f r16b-f n-chw8c two-words type été-chaud",
        "PascalCase" => "RowMajor NchwVectC Tensor2D Block64 32f R16bF NChw8c TwoWords Type ÉtéChaud",
        "camelCase" => "rowMajor nchwVectC tensor2D block64 32f r16bF nChw8c twoWords type étéChaud",
        "UPPERCASE" => "ROWMAJOR NCHWVECTC TENSOR2D BLOCK64 _32F R16BF NCHW8C TWO__WORDS_ TYPE ÉTÉCHAUD",
        "lowercase" => "rowmajor nchwvectc tensor2d block64 _32f r16bf nchw8c two__words_ type étéchaud",
        "verbatim" => "RowMajor NCHWVectC Tensor2D Block64 _32F R16bF nChw8c two__words_ type ÉtéChaud",
    }
}

/// Pins each clause of the manual's rule for words, whatever version of heck is in use.
#[test]
fn odd_identifiers_split_into_words_as_documented() {
    macro_rules! golden {
        ($($ident:ident $name:literal,)*) => {
            #[derive(LayoutName)]
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Odd { $($ident,)* }
            $(assert_eq!(Odd::$ident.layout_name(), $name);)*
        };
    }
    golden! {
        F32x4 "F32X4",
        F32Add "F32_ADD",
        F64X2 "F64X2",
        Bf16X8 "BF16_X8",
        BFloat16 "B_FLOAT16",
        R8G8 "R8G8",
        R8G8Unorm "R8G8_UNORM",
        E4M3Fn "E4M3_FN",
        E5m2FNUZ "E5M2_FNUZ",
        Conv3dBwd "CONV3D_BWD",
        X86_64 "X86_64",
        x_8Bit "X_8BIT",
        _2D "2D",
        _4Bit "4BIT",
        aBcd16b "A_BCD16B",
        ABc "A_BC",
        AB "AB",
        IOs "I_OS",
        __Lead "LEAD",
        Two__Gaps_ "TWO_GAPS",
        Straße "STRASSE",
        行Major "行MAJOR",
        Row行Major "ROW行_MAJOR",
    }
}

#[test]
fn the_default_is_screaming_snake_case_without_a_prefix() {
    #[derive(LayoutName)]
    enum Layout {
        RowMajor,
        Tensor2D,
    }
    assert_eq!(Layout::NAMES, ["ROW_MAJOR", "TENSOR2_D"]);
}

#[test]
fn the_case_changes_neither_the_prefix_nor_a_written_name() {
    #[derive(LayoutName)]
    #[layout_name(prefix = "Cblas_")]
    #[layout_name(rename_all = "kebab-case")]
    enum Layout {
        RowMajor,
        #[layout_name(rename = "2D_Tile")]
        Tile,
        #[layout_name(full_name = "NoLayout")]
        Absent,
    }
    assert_eq!(
        Layout::NAMES,
        ["Cblas_row-major", "Cblas_2D_Tile", "NoLayout"]
    );
}

#[test]
fn a_name_is_not_a_format_string() {
    #[derive(LayoutName, Debug, PartialEq)]
    enum Token {
        #[layout_name(rename = "{open}")]
        Open,
        #[layout_name(rename = r#"}"\"#)]
        Close,
    }
    assert_eq!(Token::Open.to_string(), "{open}");
    assert_eq!(Token::Close.layout_name_cstr(), cr#"}"\"#);
    assert_eq!("{open}".parse(), Ok(Token::Open));
}
