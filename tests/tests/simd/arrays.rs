//! A function of arrays.

use std::array::from_fn;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use kernel_names::declare_simd;

use crate::{LENGTHS, values};

/// No real function may do this. It shows which width computed a position.
#[declare_simd]
fn width<const N: usize>(x: [f32; N]) -> [f32; N] {
    x.map(|x| x + 100.0 * N as f32)
}

#[test]
fn every_position_goes_through_the_best_variant() {
    // Windows has no variants, and uses whole registers all the same.
    let bits = kernel_names::simd::current_isa().and_then(|isa| isa.register_bits());
    let best = (width::SIMD.best_variant(512)).map_or(bits.unwrap_or(32) / 32, |best| best.lanes());
    println!("{best} lanes");
    for length in LENGTHS {
        let mut x = values(length);
        let expected: Vec<f32> = x.iter().map(|x| x + 100.0 * best as f32).collect();
        let mut y = vec![0.0; length];
        width::map(&x, &mut y);
        width::map_in_place(&mut x);
        assert_eq!((&x, &y), (&expected, &expected));
    }
    assert_eq!(width::lanes([0.0]), [100.0 * best as f32]);
}

#[test]
fn the_scalar_function_is_one_lane() {
    // SAFETY: that is its type.
    let scalar: extern "C" fn(f32) -> f32 = unsafe { std::mem::transmute(width::SIMD.address()) };
    assert_eq!(scalar(1.0), 101.0);
    assert_eq!(width([1.0; 3]), [301.0; 3]);
}

#[test]
fn no_lane_has_arguments_that_the_caller_did_not_give() {
    /// Divides by zero, or reads past the table, on any lane that the caller did not give.
    #[declare_simd(linear(i), uniform(table, length))]
    unsafe fn check<const N: usize>(
        x: [usize; N],
        i: [usize; N],
        table: *const usize,
        length: usize,
    ) -> [usize; N] {
        // SAFETY: the test passes a slice's parts.
        let table = unsafe { std::slice::from_raw_parts(table, length) };
        from_fn(|lane| {
            assert_eq!(table[i[lane]], x[lane]);
            1000 / x[lane]
        })
    }
    for length in LENGTHS {
        let x: Vec<usize> = (1..=length).collect();
        let mut y = vec![0; length];
        // SAFETY: as above.
        unsafe { check::map(&x, 0, x.as_ptr(), length, &mut y) };
        assert!(y.into_iter().eq((1..=length).map(|x| 1000 / x)));
    }
}

#[test]
fn map_and_from_fn_visit_the_lanes_in_order() {
    #[declare_simd]
    fn numbered<const N: usize>(x: [usize; N]) -> [usize; N] {
        let mut seen = Vec::new();
        let mut note = |x| {
            seen.push(x);
            seen.len()
        };
        let first = x.map(&mut note).map(usize::reverse_bits);
        let second = std::array::from_fn::<_, N, _>(|lane| note(x[lane]));
        assert_eq!(seen, [x, x].concat());
        from_fn(|lane| first[lane].reverse_bits() * 100 + second[lane])
    }
    assert_eq!(numbered([7, 8, 9, 6]), [105, 206, 307, 408]);
    assert_eq!(numbered([]), [0; 0]);
}

#[test]
fn a_map_or_from_fn_that_is_not_an_arrays_keeps_its_meaning() {
    fn from_fn<const N: usize>(mut lane: impl FnMut(usize) -> i32) -> [i32; N] {
        std::array::from_fn(|at| lane(N - 1 - at))
    }
    #[declare_simd]
    fn others<const N: usize>(x: [i32; N], y: [i32; N]) -> [i32; N] {
        let mut total = 0;
        for y in [Some(1), None] {
            total += y.map(|y| y + 1).unwrap_or(10);
        }
        let y = y.into_iter();
        total += y.map(|y| y * 100).sum::<i32>();
        from_fn(|lane| x[lane] + total)
    }
    assert_eq!(others([1, 2], [3, 4]), [714, 713]);
}

#[test]
fn a_users_own_from_fn_or_lanes_may_return_any_type() {
    fn from_fn(scale: impl FnOnce(&i32) -> i32) -> Option<i32> {
        Some(scale(&3))
    }
    struct Totals;
    impl Totals {
        fn lanes<const N: usize>(x: [i32; N]) -> Option<i32> {
            Some(x.iter().sum())
        }
    }
    #[declare_simd]
    fn own<const N: usize>(x: [i32; N]) -> [i32; N] {
        let six = from_fn(|three| three.abs() * 2).map(|six| six * 100);
        let total = Totals::lanes(x).map(|total| total * 10);
        x.map(|x| x + six.unwrap() + total.unwrap())
    }
    assert_eq!(own([1, 2]), [631, 632]);
}

#[test]
fn a_panic_in_map_drops_what_it_has_made() {
    use std::rc::Rc;
    thread_local!(static SHARED: Rc<()> = Rc::new(()));

    #[declare_simd]
    fn divide<const N: usize>(x: [i32; N]) -> [i32; N] {
        let owners = x.map(|x| (SHARED.with(Rc::clone), 100 / x));
        owners.map(|(_, quotient)| quotient)
    }
    assert_eq!(divide([1, 2]), [100, 50]);
    assert!(std::panic::catch_unwind(|| divide([1, 2, 0, 4])).is_err());
    assert_eq!(SHARED.with(Rc::strong_count), 1);
}

#[test]
fn results_may_go_through_linear_pointers() {
    #[declare_simd(linear(low, high))]
    unsafe fn halves<const N: usize>(x: [u16; N], low: [*mut u8; N], high: [*mut u8; N]) {
        for lane in 0..N {
            // SAFETY: the test's arrays are long enough.
            unsafe { [*low[lane], *high[lane]] = x[lane].to_le_bytes() };
        }
    }
    let (mut low, mut high) = ([9; 4], [9; 4]);
    // SAFETY: as above.
    unsafe { halves::lanes([0x102, 0x304, 0x506], low.as_mut_ptr(), high.as_mut_ptr()) };
    assert_eq!((low, high), ([2, 4, 6, 9], [1, 3, 5, 9]));
}

#[test]
fn a_function_with_effects_runs_each_position_once() {
    static HITS: [AtomicU32; 80] = [const { AtomicU32::new(0) }; 80];
    fn hit(at: usize) -> u32 {
        HITS[at].fetch_add(1, Relaxed)
    }
    #[declare_simd(linear(total))]
    unsafe fn by_pointer<const N: usize>(x: [u32; N], total: [*mut u32; N]) {
        for lane in 0..N {
            // SAFETY: the test's array is long enough.
            unsafe { *total[lane] += x[lane] };
        }
    }
    #[declare_simd(uniform(table), reduction(+))]
    fn by_table<const N: usize>(at: [usize; N], table: *const AtomicU32) -> [u32; N] {
        assert_eq!(table, HITS.as_ptr());
        at.map(hit)
    }
    #[declare_simd(linear(at))]
    fn by_index<const N: usize>(at: [usize; N]) -> [u32; N] {
        at.map(hit)
    }
    #[declare_simd]
    fn without_result<const N: usize>(at: [usize; N]) {
        let _ = at.map(hit);
    }
    #[declare_simd]
    unsafe fn marked_unsafe<const N: usize>(at: [usize; N]) -> [u32; N] {
        at.map(hit)
    }
    for length in LENGTHS {
        let expected = |count| from_fn::<_, 80, _>(|at| if at < length { count } else { 0 });
        let (at, mut y) = (Vec::from_iter(0..length), vec![0; length]);
        let mut totals = [0; 80];
        // SAFETY: `totals` is longer than any length.
        unsafe {
            by_pointer::map(&vec![1; length], totals.as_mut_ptr());
            marked_unsafe::map(&at, &mut y);
        }
        assert_eq!(totals, expected(1));
        assert_eq!(by_table::sum(&at, HITS.as_ptr()) as usize, length);
        by_index::map(0, &mut y);
        without_result::map(&at);
        assert_eq!(HITS.each_ref().map(|it| it.swap(0, Relaxed)), expected(4));
    }
}

#[test]
fn an_import_with_effects_and_no_mask_runs_each_position_once() {
    #[declare_simd(uniform(total), notinbranch)]
    #[unsafe(no_mangle)]
    unsafe extern "C" fn arrays_test_tally(x: u32, total: *mut u32) -> u32 {
        // SAFETY: the test passes a variable's address.
        unsafe { *total += x };
        x
    }
    #[declare_simd(uniform(total), notinbranch)]
    unsafe extern "C" {
        #[link_name = "arrays_test_tally"]
        fn tally(x: u32, total: *mut u32) -> u32;
    }
    for length in LENGTHS {
        let mut total = 0;
        // SAFETY: as above.
        unsafe { tally::map_in_place(&mut vec![1; length], &raw mut total) };
        assert_eq!(total as usize, length);
    }
}
