//! A shape that cannot be called correctly is refused, never guessed.

use kernel_names::llvm::PointerUse::{self, Constant, Reads, Writes};
use kernel_names::llvm::{Catalog, Error, ErrorKind, Target, VectorFunction};
use kernel_names::vfabi::Type::{self, F32, F64, I8, I16, I32, I64, Ptr, Void};
use kernel_names::vfabi::{Signature, Variant};

fn function(
    name: &str,
    result: Type,
    params: &[Type],
    pointers: &[PointerUse],
) -> Result<VectorFunction, Error> {
    VectorFunction::with_pointers(
        Variant::parse(name).unwrap(),
        &Signature::new(result, params),
        pointers,
    )
}

#[track_caller]
fn refused(name: &str, result: Type, params: &[Type], pointers: &[PointerUse], cause: &str) {
    let error = function(name, result, params, pointers).unwrap_err();
    let message = error.to_string();
    assert!(
        error.kind() == ErrorKind::Shape && message.contains(name) && message.contains(cause),
        "{message}"
    );
}

#[test]
fn lanes_and_registers() {
    refused("_ZGVdN3v_f", F64, &[F64], &[], "powers of two");
    refused("_ZGVdN2147483648v_f", F64, &[F64], &[], "powers of two");
    refused(
        "_ZGVbN4v_f",
        F64,
        &[F64],
        &[],
        "result is wider than a register",
    );
    refused(
        "_ZGVcN8v_f",
        I32,
        &[I32],
        &[],
        "result is wider than a register",
    );
    refused("_ZGVeN16v_f", F32, &[F64], &[], "wider than any register");
    refused(
        "_ZGVnN4v_f",
        F32,
        &[F64],
        &[],
        "wider than an Advanced SIMD register",
    );
    refused("_ZGVbN2v_f", F64, &[I16], &[], "under 64 bits");
    refused("_ZGVeM64v_f", I8, &[I8], &[], "over 32 lanes");
    refused("_ZGVsM4v_f", F64, &[F64], &[], "use scalable lanes");
    refused(
        "_ZGVsMxvu_f",
        F32,
        &[F32, F64],
        &[],
        "Arm and LLVM disagree",
    );
    refused("_ZGVrNxv_f", F64, &[F64], &[], "RISC-V");
}

#[test]
fn parameters() {
    refused(
        "_ZGVdN4vv_f",
        F64,
        &[F64],
        &[],
        "the name has 2 parameters and the signature 1",
    );
    refused("_ZGVdN4vu_f", F64, &[F64, I8], &[], "sign-extended");
    refused("_ZGVdN4uls0_f", F64, &[I64, I64], &[], "never calls");
    refused("_ZGVdN4l4294967296_f", F64, &[I64], &[], "never calls");
    refused("_ZGVdN4R8_f", F64, &[Ptr], &[Reads(F64)], "never calls");
    refused(
        "_ZGVdN4v_f",
        Void,
        &[F64],
        &[],
        "give it an input and a result",
    );
    refused(
        "_ZGV_LLVM_N2v_f(_ZGVdN4v_f)",
        F64,
        &[F64],
        &[],
        "the redirect names another",
    );
    refused(
        "_ZGVbN2v_f(_ZGVdN2v_f)",
        F64,
        &[F64],
        &[],
        "the redirect names another",
    );
}

#[test]
fn pointers() {
    refused(
        "_ZGVdN8vl4_f",
        F32,
        &[I16, Ptr],
        &[Writes(F32)],
        "sign-extended",
    );
    refused(
        "_ZGVdN4vl8_f",
        F64,
        &[F64, Ptr],
        &[],
        "one `PointerUse` for each",
    );
    refused(
        "_ZGVdN4v_f",
        F64,
        &[F64],
        &[Constant],
        "one `PointerUse` for each",
    );
    refused("_ZGVdN4vl8_f", F64, &[F64, Ptr], &[Writes(Void)], "`void`");
    refused(
        "_ZGVdN4vu_f",
        F64,
        &[F64, Ptr],
        &[Writes(F64)],
        "one pointer for all lanes",
    );
    refused("_ZGVdN4vua32_f", F64, &[F64, Ptr], &[Constant], "alignment");
    refused(
        "_ZGVsMxvv_f",
        F64,
        &[F64, Ptr],
        &[Writes(F64)],
        "scalable vector of pointers",
    );
}

#[test]
fn a_name_has_one_type() {
    let mut catalog = Catalog::new();
    let mut add = |name, float| {
        catalog
            .add(function(name, float, &[float], &[]).unwrap())
            .map_err(|error| error.kind())
    };
    assert_eq!(add("_ZGVdN4v_f(g)", F64), Ok(()));
    for (name, float) in [
        ("_ZGVdN8v_sin", F32),
        ("_ZGVdN8v_f", F32),
        ("_ZGVbN2v_f(g)", F64),
        ("_ZGVbN2v_g", F64),
        ("_ZGVbN2v_h(cos)", F64),
    ] {
        assert_eq!(add(name, float), Err(ErrorKind::Conflict), "{name}");
    }
}

#[test]
fn targets_and_unknown_functions() {
    for (triple, features) in [
        ("riscv32-linux", ""),
        ("i686-pc-windows-msvc", ""),
        ("x86_64", "avx2"),
        ("x86_64", "+avx2, +fma"),
    ] {
        assert_eq!(
            Target::new(triple, "", features).unwrap_err().kind(),
            ErrorKind::Target
        );
    }
    let target = Target::new("x86_64", "", "").unwrap();
    assert_eq!(
        Catalog::new()
            .recipe(&target)
            .call("lgamma")
            .unwrap_err()
            .kind(),
        ErrorKind::UnknownFunction
    );
}
