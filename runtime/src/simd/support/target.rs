//! Which targets have a Vector Function ABI, and how vectors cross a call there.

pub use crate::{__kernel_names_by_target as by_target, __kernel_names_trampoline as trampoline};

/// Keeps the items of one of three groups, `x86_64`, `aarch64` and `other`. A first word says what the
/// items are, since that decides which targets count as `other`.
#[doc(hidden)]
#[macro_export]
macro_rules! __kernel_names_by_target {
    // Loops over a Rust body need no vector ABI, so every system has them.
    (loops $($groups:tt)*) => {
        $crate::__kernel_names_by_target! { where all(), all(); $($groups)* }
    };
    // Windows passes vectors in memory, and so has no variants.
    (definitions $($groups:tt)*) => {
        $crate::__kernel_names_by_target! {
            where all(unix, target_pointer_width = "64", not(target_os = "cygwin")),
                all(unix, target_pointer_width = "64", target_endian = "little");
            $($groups)*
        }
    };
    // With no first word, the items call a library's variants. Apple's libm has none on AArch64, and
    // an import of its functions must still link there.
    (x86_64 $($groups:tt)*) => {
        $crate::__kernel_names_by_target! {
            where all(unix, target_pointer_width = "64", not(target_os = "cygwin")),
                all(unix, target_pointer_width = "64", target_endian = "little", not(target_vendor = "apple"));
            x86_64 $($groups)*
        }
    };
    (where $on_x86_64:meta, $on_aarch64:meta; x86_64 $x86_64:tt aarch64 $aarch64:tt other $other:tt) => {
        #[cfg(all(target_arch = "x86_64", $on_x86_64))]
        $crate::__kernel_names_by_target! { keep $x86_64 }
        #[cfg(all(target_arch = "aarch64", $on_aarch64))]
        $crate::__kernel_names_by_target! { keep $aarch64 }
        #[cfg(not(any(all(target_arch = "x86_64", $on_x86_64), all(target_arch = "aarch64", $on_aarch64))))]
        $crate::__kernel_names_by_target! { keep $other }
    };
    (keep { $($items:tt)* }) => { $($items)* };
}

/// The body of the Advanced SIMD variant `$this`, which calls `$ordinary`.
///
/// A variant must keep q8 to q23, where an ordinary function keeps only the low halves of eight of
/// them, and rustc has no such convention. `$slots` times 16 bytes of arguments on the stack are
/// copied to below what is saved. `.variant_pcs` tells ELF's dynamic linker to keep the registers too.
#[doc(hidden)]
#[macro_export]
macro_rules! __kernel_names_trampoline {
    ($this:path, $ordinary:path, $slots:literal) => {
        ::core::arch::naked_asm!(
            ".if {is_elf}",
            ".variant_pcs {this}",
            ".endif",
            ".cfi_startproc",
            "hint #34 // bti c",
            "stp x29, x30, [sp, #-272]!",
            "mov x29, sp",
            ".cfi_def_cfa x29, 272",
            ".cfi_offset x29, -272",
            ".cfi_offset x30, -264",
            "stp q8, q9, [x29, #16]",
            "stp q10, q11, [x29, #48]",
            "stp q12, q13, [x29, #80]",
            "stp q14, q15, [x29, #112]",
            "stp q16, q17, [x29, #144]",
            "stp q18, q19, [x29, #176]",
            "stp q20, q21, [x29, #208]",
            "stp q22, q23, [x29, #240]",
            ".if {slots}",
            "add x9, x29, #272 + 16 * {slots}",
            ".rept {slots}",
            "ldr q16, [x9, #-16]!",
            "str q16, [sp, #-16]!",
            ".endr",
            ".endif",
            "bl {ordinary}",
            "ldp q8, q9, [x29, #16]",
            "ldp q10, q11, [x29, #48]",
            "ldp q12, q13, [x29, #80]",
            "ldp q14, q15, [x29, #112]",
            "ldp q16, q17, [x29, #144]",
            "ldp q18, q19, [x29, #176]",
            "ldp q20, q21, [x29, #208]",
            "ldp q22, q23, [x29, #240]",
            "mov sp, x29",
            "ldp x29, x30, [sp], #272",
            ".cfi_def_cfa sp, 0",
            ".cfi_restore x29",
            ".cfi_restore x30",
            "ret",
            ".cfi_endproc",
            this = sym $this,
            ordinary = sym $ordinary,
            slots = const $slots,
            is_elf = const ::core::cfg!(not(target_vendor = "apple")) as ::core::primitive::u8,
        )
    };
}

/// The address of a function, or of data that never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Address(pub *const ());

// SAFETY: any thread may run the code, or read the data.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

/// A type that Rust passes and returns as GCC does a vector of this size.
pub type Register<const BYTES: usize> = <Bytes<BYTES> as Passed>::As;

/// A vector's size.
#[derive(Debug)]
pub struct Bytes<const BYTES: usize>;

/// Maps a vector's size to its [`Register`].
pub trait Passed {
    /// The type.
    type As: Copy;
}

/// More than a register holds, which goes through memory.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InMemory<R, const COUNT: usize>([R; COUNT]);

macro_rules! passed {
    ($($bytes:literal => $as:ty),*) => {
        $(impl Passed for Bytes<$bytes> {
            type As = $as;
        })*
    };
}

// GCC puts a vector of under 8 bytes in an integer register.
passed!(2 => u16, 4 => u32);

#[cfg(target_arch = "x86_64")]
const _: () = {
    use core::arch::x86_64::{__m128, __m256, __m512};
    passed!(8 => f64, 16 => __m128, 32 => __m256, 64 => __m512);
};

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
const _: () = {
    use core::arch::aarch64::{uint8x8_t, uint8x16_t};
    passed!(8 => uint8x8_t, 16 => uint8x16_t);
    // Only the mask of a function with no other vector is this long.
    passed!(32 => InMemory<u128, 2>, 64 => InMemory<u128, 4>);
    passed!(128 => InMemory<u128, 8>, 256 => InMemory<u128, 16>);
};
