//! Every enum of `c-enums.tsv`, declared as a binding would declare it.

use std::collections::BTreeSet;

use kernel_names::{LayoutName, MemoryLayout};
use kernel_names_tests::data;
use kernel_names_tests::enums::Spec;

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_")]
#[repr(C)]
#[allow(non_camel_case_types)]
#[layout_name(rename_all = "verbatim")]
#[rustfmt::skip]
enum DataType {
    R_32F, R_64F, R_16F, R_8I, C_32F, C_64F, C_16F, C_8I, R_8U, C_8U, R_32I, C_32I, R_32U, C_32U,
    R_16BF, C_16BF, R_4I, C_4I, R_4U, C_4U, R_16I, C_16I, R_16U, C_16U, R_64I, C_64I, R_64U, C_64U,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_STATUS_")]
#[repr(C)]
#[rustfmt::skip]
enum Status {
    Success, NotInitialized, AllocFailed = 3, InvalidValue = 7, ArchMismatch, ExecutionFailed = 13,
    InternalError, NotSupported, CkError = 17, HipError, InsufficientWorkspace, InsufficientDriver,
    IoError,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_COMPUTE_DESC_")]
#[repr(C)]
#[rustfmt::skip]
enum Compute {
    _32F = 1 << 2, _64F = 1 << 4, _16F = 1, _16BF = 1 << 10, C32F = 1 << 11, C64F = 1 << 12,
    None = 0, _8U = 1 << 6, _8I = 1 << 8, _32U = 1 << 7, _32I = 1 << 9,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_ALGO_")]
#[repr(C)]
enum Algorithm {
    ActorCritic = -8,
    Default = -1,
    DefaultPatient = -6,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_WORKSPACE_")]
#[repr(C)]
enum Workspace {
    Min = 1,
    Default,
    Max,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "HIPTENSOR_LOG_LEVEL_")]
#[repr(C)]
#[rustfmt::skip]
enum LogLevel { Off, Error, PerfTrace, PerfHint = 4, HeuristicsTrace = 8, ApiTrace = 16 }

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "CUDNN_TENSOR_")]
#[repr(C)]
enum Cudnn {
    Nchw,
    Nhwc,
    NchwVectC,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "Cblas", rename_all = "PascalCase")]
#[repr(C)]
enum Cblas {
    RowMajor = 101,
    ColMajor,
}

#[derive(LayoutName, Clone, Copy)]
#[layout_name(prefix = "dnnl_", rename_all = "verbatim")]
#[repr(C)]
#[allow(non_camel_case_types)]
#[rustfmt::skip]
enum Dnnl {
    format_tag_undef = 0,
    format_tag_any = 1,
    #[layout_name(alias = "x")] a = 2,
    #[layout_name(alias = "nc")] ab = 3,
    abc = 4,
    #[layout_name(alias = "nchw", alias = "oihw")] abcd = 5,
    #[layout_name(alias = "ncdhw")] abcde = 7,
    acb = 17,
    #[layout_name(alias = "nhwc")] acdb = 20,
    #[layout_name(alias = "ndhwc")] acdeb = 21,
    #[layout_name(alias = "cn")] ba = 22,
    bac = 23,
    #[layout_name(alias = "hwio")] cdba = 30,
    Abc16a = 43,
    ABc16a16b = 44,
    aBc16b = 47,
    Abcd16a = 64,
    ABcd16a16b = 66,
    #[layout_name(alias = "nChw16c")] aBcd16b = 69,
    #[layout_name(alias = "OIhw16i16o")] ABcd16b16a = 70,
    aBCd16b16c = 71,
    aBcd4b = 75,
    #[layout_name(alias = "OIhw4i16o4i")] ABcd4b16a4b = 76,
    ABcd8a8b = 91,
    #[layout_name(alias = "nChw8c")] aBcd8b = 93,
    aBcde16b = 112,
    format_tag_last = 514,
    chwn = 27,
    #[layout_name(alias = "OhwI32o")] Ohwi32o = 205,
    #[layout_name(alias = "gOhwI32o")] gOhwi32o = 182,
}

#[test]
fn every_row_round_trips_by_name_and_by_value() {
    let rows = data::table("c-enums.tsv");
    let mut unchecked: BTreeSet<_> = rows.iter().map(|row| row["enum"].as_str()).collect();
    macro_rules! check {
        ($($c_enum:literal => $rust:ident,)*) => {$(
            let header = Spec::from_c_enum($c_enum);
            assert_eq!($rust::VARIANTS.len(), header.variants.len());
            for (spellings, value) in header.variants.iter().zip(header.values) {
                let variant = $rust::from_raw(value).unwrap();
                assert_eq!(variant.layout_name(), spellings[0]);
                assert_eq!(variant.layout_name_cstr().to_str(), Ok(&*spellings[0]));
                for spelling in spellings {
                    assert_eq!(spelling.parse::<$rust>().map(|parsed| parsed as i32), Ok(value));
                }
            }
            unchecked.remove($c_enum);
        )*};
    }
    check! {
        "hiptensorMemoryLayout_t" => MemoryLayout,
        "hiptensorDataType_t" => DataType,
        "hiptensorStatus_t" => Status,
        "hiptensorComputeDescriptor_t" => Compute,
        "hiptensorAlgo_t" => Algorithm,
        "hiptensorWorksizePreference_t" => Workspace,
        "hiptensorLogLevel_t" => LogLevel,
        "cudnnTensorFormat_t" => Cudnn,
        "CBLAS_LAYOUT" => Cblas,
        "dnnl_format_tag_t" => Dnnl,
    }
    assert_eq!(unchecked, BTreeSet::new());
}
