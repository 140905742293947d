//! LLVM's option for vectorizing a sum without reordering it.

use std::sync::Once;

use inkwell::llvm_sys::support::LLVMParseCommandLineOptions;

static SET: Once = Once::new();

pub(super) fn are_vectorized() -> bool {
    SET.is_completed()
}

/// Lets LLVM vectorize a loop that adds up floats, and still add them in their source order.
///
/// Without this, a loop such as `total += log(x[i])` stays scalar unless its addition has the flag
/// `reassoc`. With it, the calls are vectorized and their results are added one by one.
///
/// It sets LLVM's option `-force-ordered-reductions`, which holds for the whole process and cannot
/// be taken back.
///
/// ```
/// // SAFETY: the program has only just started.
/// unsafe { kernel_names::llvm::vectorize_ordered_sums() };
/// ```
///
/// # Safety
///
/// No other thread may be using LLVM during the first call. Later calls do nothing.
pub unsafe fn vectorize_ordered_sums() {
    let args = [c"kernel-names", c"-force-ordered-reductions"].map(|arg| arg.as_ptr());
    // SAFETY: these are two C strings, and the caller vouches that nothing reads LLVM's options.
    SET.call_once(|| unsafe { LLVMParseCommandLineOptions(2, args.as_ptr(), c"".as_ptr()) });
}
