//! Where each lane's arguments come from.
//!
//! A function's inputs are nested pairs, as `(Vector(x), (Uniform(scale), ()))`, and so are the
//! arguments that they give. Everything is inlined, to take on the features of the ISA that calls it.

use super::lanes::{array, read_padded};
use super::numbers::Advance;

/// The source of one parameter's values, or of several parameters'.
///
/// Each `unsafe` method needs every vector to have an element at each position that it reads.
#[allow(clippy::missing_safety_doc, reason = "said once, above")]
pub trait Inputs: Copy {
    /// What a scalar function takes.
    type Lane;
    /// What a function of arrays takes.
    type Lanes<const N: usize>;

    /// The arguments at one position.
    unsafe fn lane(self, at: usize) -> Self::Lane;

    /// The arguments at any `N` positions.
    unsafe fn pick<const N: usize>(self, at: &[usize; N]) -> Self::Lanes<N>;

    /// The arguments at `N` positions in a row.
    #[inline(always)]
    unsafe fn chunk<const N: usize>(self, start: usize) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { self.pick(&array(|lane| start + lane)) }
    }

    /// The arguments at `count` positions in a row, and then at the last of those again. `count` is at
    /// least 1 and less than `N`.
    #[inline(always)]
    unsafe fn padded<const N: usize>(self, start: usize, count: usize) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { self.pick(&array(|lane| start + lane.min(count - 1))) }
    }

    /// The arguments in one lane of a chunk.
    fn lane_of<const N: usize>(chunk: &Self::Lanes<N>, lane: usize) -> Self::Lane;

    /// These inputs, with each vector at its array in `chunk`.
    #[inline(always)]
    fn over<const N: usize>(self, _chunk: &Self::Lanes<N>) -> Self {
        self
    }
}

/// The first of a vector parameter's values.
#[derive(Clone, Copy, Debug)]
pub struct Vector<T>(pub *const T);

/// The value for every lane.
#[derive(Clone, Copy, Debug)]
pub struct Uniform<T>(pub T);

/// The first value, and the step. A pointer's is in elements.
#[derive(Clone, Copy, Debug)]
pub struct Linear<T>(pub T, pub i64);

impl<T: Copy> Inputs for Vector<T> {
    type Lane = T;
    type Lanes<const N: usize> = [T; N];

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> T {
        // SAFETY: passed on to the caller.
        unsafe { *self.0.add(at) }
    }

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, at: &[usize; N]) -> [T; N] {
        // SAFETY: passed on to the caller.
        array(|lane| unsafe { self.lane(at[lane]) })
    }

    #[inline(always)]
    unsafe fn chunk<const N: usize>(self, start: usize) -> [T; N] {
        // SAFETY: passed on to the caller. An array is aligned as its elements are.
        unsafe { *self.0.add(start).cast() }
    }

    #[inline(always)]
    unsafe fn padded<const N: usize>(self, start: usize, count: usize) -> [T; N] {
        // SAFETY: passed on to the caller.
        unsafe { read_padded(self.0.add(start), count) }
    }

    #[inline(always)]
    fn lane_of<const N: usize>(chunk: &[T; N], lane: usize) -> T {
        chunk[lane]
    }

    #[inline(always)]
    fn over<const N: usize>(self, chunk: &[T; N]) -> Self {
        Self(chunk.as_ptr())
    }
}

impl<T: Copy> Inputs for Uniform<T> {
    type Lane = T;
    type Lanes<const N: usize> = T;

    #[inline(always)]
    unsafe fn lane(self, _: usize) -> T {
        self.0
    }

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, _: &[usize; N]) -> T {
        self.0
    }

    #[inline(always)]
    fn lane_of<const N: usize>(value: &T, _: usize) -> T {
        *value
    }
}

impl<T: Advance> Linear<T> {
    #[inline(always)]
    fn at(self, position: usize) -> T {
        self.0.advance(self.1.wrapping_mul(position as i64))
    }
}

impl<T: Advance> Inputs for Linear<T> {
    type Lane = T;
    type Lanes<const N: usize> = [T; N];

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> T {
        self.at(at)
    }

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, at: &[usize; N]) -> [T; N] {
        array(|lane| self.at(at[lane]))
    }

    #[inline(always)]
    fn lane_of<const N: usize>(chunk: &[T; N], lane: usize) -> T {
        chunk[lane]
    }
}

impl Inputs for () {
    type Lane = ();
    type Lanes<const N: usize> = ();

    #[inline(always)]
    unsafe fn lane(self, _: usize) {}

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, _: &[usize; N]) {}

    #[inline(always)]
    fn lane_of<const N: usize>(_: &(), _: usize) {}
}

impl<First: Inputs, Rest: Inputs> Inputs for (First, Rest) {
    type Lane = (First::Lane, Rest::Lane);
    type Lanes<const N: usize> = (First::Lanes<N>, Rest::Lanes<N>);

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> Self::Lane {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.lane(at), self.1.lane(at)) }
    }

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, at: &[usize; N]) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.pick(at), self.1.pick(at)) }
    }

    #[inline(always)]
    unsafe fn chunk<const N: usize>(self, start: usize) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.chunk(start), self.1.chunk(start)) }
    }

    #[inline(always)]
    unsafe fn padded<const N: usize>(self, start: usize, count: usize) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.padded(start, count), self.1.padded(start, count)) }
    }

    #[inline(always)]
    fn lane_of<const N: usize>(chunk: &Self::Lanes<N>, lane: usize) -> Self::Lane {
        (
            First::lane_of(&chunk.0, lane),
            Rest::lane_of(&chunk.1, lane),
        )
    }

    #[inline(always)]
    fn over<const N: usize>(self, chunk: &Self::Lanes<N>) -> Self {
        (self.0.over(&chunk.0), self.1.over(&chunk.1))
    }
}

/// The inputs of a library's function, which are all vectors of one type.
impl<T: Copy, const K: usize> Inputs for [Vector<T>; K] {
    type Lane = [T; K];
    type Lanes<const N: usize> = [[T; N]; K];

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> [T; K] {
        // SAFETY: passed on to the caller.
        array(|param| unsafe { self[param].lane(at) })
    }

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, at: &[usize; N]) -> [[T; N]; K] {
        // SAFETY: passed on to the caller.
        array(|param| unsafe { self[param].pick(at) })
    }

    #[inline(always)]
    unsafe fn chunk<const N: usize>(self, start: usize) -> [[T; N]; K] {
        // SAFETY: passed on to the caller.
        array(|param| unsafe { self[param].chunk(start) })
    }

    #[inline(always)]
    unsafe fn padded<const N: usize>(self, start: usize, count: usize) -> [[T; N]; K] {
        // SAFETY: passed on to the caller.
        array(
            #[inline(always)]
            |param| unsafe { self[param].padded(start, count) },
        )
    }

    #[inline(always)]
    fn lane_of<const N: usize>(chunk: &[[T; N]; K], lane: usize) -> [T; K] {
        array(|param| chunk[param][lane])
    }
}
