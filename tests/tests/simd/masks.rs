//! Masked variants, called by address as a code generator would.

use std::arch::x86_64::__m128i;
use std::mem::transmute;

use kernel_names::declare_simd;
use kernel_names::simd::{Declared, Role};

#[declare_simd(inbranch)]
fn divide(a: i32, b: i32) -> i32 {
    a / b
}

#[declare_simd(inbranch)]
fn divide_arrays<const N: usize>(a: [i32; N], b: [i32; N]) -> [i32; N] {
    std::array::from_fn(|lane| a[lane] / b[lane])
}

fn call(function: &Declared, a: [i32; 4], b: [i32; 4], mask: [i32; 4]) -> [i32; 4] {
    let entry = function.best_variant(128).unwrap();
    let params = entry.params().iter();
    let params: Vec<_> = params.map(|(role, it)| (*role, it.to_string())).collect();
    let roles = [Role::Param(0), Role::Param(1), Role::Mask];
    assert_eq!(params, roles.map(|role| (role, "<4 x i32>".to_owned())));
    #[allow(improper_ctypes_definitions)]
    type Variant = extern "C" fn(__m128i, __m128i, __m128i) -> __m128i;
    // SAFETY: the entry has just said that this is its type.
    unsafe {
        let [a, b, mask] = transmute::<[[i32; 4]; 3], [__m128i; 3]>([a, b, mask]);
        transmute(transmute::<*const (), Variant>(entry.address())(a, b, mask))
    }
}

#[test]
fn an_inactive_lane_does_not_trap() {
    for function in [divide::SIMD, divide_arrays::SIMD] {
        // GCC's loops pass 1 for an active lane, and LLVM's all ones.
        let [_, one, _, other] = call(&function, [1, 8, i32::MIN, 9], [0, 2, -1, 3], [0, 1, 0, -1]);
        assert_eq!((one, other), (4, 3));
        assert_eq!(call(&function, [1; 4], [0; 4], [0; 4]), [0; 4]);
    }
}

#[test]
fn a_masked_variant_runs_each_active_position_once_and_no_other() {
    #[declare_simd(inbranch, linear(total))]
    unsafe fn add(x: i32, total: *mut i32) {
        // SAFETY: the test's array has an element for each lane.
        unsafe { *total += x };
    }
    #[declare_simd(inbranch, linear(total))]
    unsafe fn add_arrays<const N: usize>(x: [i32; N], total: [*mut i32; N]) {
        // SAFETY: as above.
        (0..N).for_each(|lane| unsafe { *total[lane] += x[lane] });
    }
    for function in [add::SIMD, add_arrays::SIMD] {
        let address = function.best_variant(128).unwrap().address();
        for bits in 0..16 {
            let active: [i32; 4] = std::array::from_fn(|lane| bits >> lane & 1);
            let mut totals = [0; 4];
            #[allow(improper_ctypes_definitions)]
            type Variant = extern "C" fn(__m128i, *mut i32, __m128i);
            // SAFETY: that is the type of `_ZGVbM4vl4_`.
            unsafe {
                let [x, mask] = transmute::<[[i32; 4]; 2], [__m128i; 2]>([[1; 4], active]);
                transmute::<*const (), Variant>(address)(x, totals.as_mut_ptr(), mask);
            }
            assert_eq!(totals, active);
        }
    }
}

/// The arithmetic of AVX-512's masks, on any CPU.
#[test]
fn bit_masks_hold_an_equal_share_of_the_lanes() {
    use kernel_names::__private::simd::{bit_mask, from_bit_mask};
    assert_eq!(bit_mask::<u32, 1>(16, 3), [0b111]);
    assert_eq!(bit_mask::<u32, 4>(32, 17), [0xff, 0xff, 1, 0]);
    assert_eq!(bit_mask::<u64, 1>(64, 64), [u64::MAX]);
    // Bits past a mask's share mean nothing.
    assert_eq!(from_bit_mask([0xf2_u32, 0x01]), [false, true, true, false]);
    let top: [bool; 64] = from_bit_mask([1_u64 << 63]);
    assert_eq!(top.iter().position(|&active| active), Some(63));
}
