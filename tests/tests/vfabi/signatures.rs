//! LLVM types.

use kernel_names::vfabi::Type::{self, F16, F32, F64, I8, I32, Ptr, Void};
use kernel_names::vfabi::{ErrorKind, Signature, Variant};

fn llvm_type(name: &str, result: Type, params: &[Type]) -> Result<String, ErrorKind> {
    let vector = Variant::parse(name)
        .unwrap()
        .llvm_type(&Signature::new(result, params));
    vector
        .map(|vector| vector.to_string())
        .map_err(|error| error.kind())
}

#[test]
fn only_vector_parameters_widen_and_the_mask_comes_last() {
    assert_eq!(
        llvm_type("_ZGVdM8vul_f", F32, &[F16, F64, I32]).unwrap(),
        "<8 x float> (<8 x half>, double, i32, <8 x i1>)"
    );
    assert_eq!(
        llvm_type("_ZGVbM4_f", Void, &[]).unwrap(),
        "void (<4 x i1>)"
    );
}

#[test]
fn scalable_lanes_follow_the_widest_vector() {
    assert_eq!(
        llvm_type("_ZGVsMxvu_f", F32, &[I8, F64]).unwrap(),
        "<vscale x 4 x float> (<vscale x 4 x i8>, double, <vscale x 4 x i1>)"
    );
}

#[test]
fn a_signature_that_does_not_fit_is_refused() {
    assert_eq!(
        llvm_type("_ZGVbN2vv_f", F64, &[F64]),
        Err(ErrorKind::ParamCount {
            name: 2,
            signature: 1
        })
    );
    assert_eq!(
        llvm_type("_ZGVbN2v_f", F64, &[Void]),
        Err(ErrorKind::ParamType)
    );
    assert_eq!(
        llvm_type("_ZGVbN2l_f", F64, &[F64]),
        Err(ErrorKind::ParamType)
    );
    assert_eq!(
        llvm_type("_ZGVbN2ua16_f", F64, &[I32]),
        Err(ErrorKind::ParamType)
    );
    assert_eq!(
        llvm_type("_ZGVsMxu_f", Void, &[Ptr]),
        Err(ErrorKind::UnknownLanes)
    );
    assert_eq!(llvm_type("_ZGVr2Nxv_f", F64, &[F64]), Err(ErrorKind::Lmul));
}

#[test]
fn one_lane_makes_a_scalar_result_as_in_llvm() {
    assert_eq!(
        llvm_type("_ZGVbN1v_f", F32, &[I32]).unwrap(),
        "float (<1 x i32>)"
    );
}

#[test]
fn scalable_lanes_with_an_lmul_have_no_llvm_type() {
    let variant = Variant::parse("_ZGVr1Nxv_sin").unwrap();
    let error = variant.llvm_type(&Signature::new(F64, &[F64])).unwrap_err();
    assert!(error.to_string().contains("with an LMUL: write a bare `r`"));
}
