//! Where each lane's arguments come from.
//!
//! A function's inputs are nested pairs, as `(Vector(x), (Uniform(scale), ()))`, and so are the
//! arguments that they give. Everything is inlined, to take on the features of the ISA that calls it.

use super::lanes::{Positions, array};
use super::numbers::Advance;

/// The source of one parameter's values, or of several parameters'.
///
/// Each `unsafe` method needs every vector to have an element at each position that it reads or skips.
#[allow(clippy::missing_safety_doc, reason = "said once, above")]
pub trait Inputs: Copy {
    /// What a scalar function takes.
    type Lane;
    /// What a function of arrays takes.
    type Lanes<const N: usize>;

    /// These inputs, without their first `count` positions.
    #[inline(always)]
    unsafe fn skip(self, _count: usize) -> Self {
        self
    }

    /// The arguments at one position.
    unsafe fn lane(self, at: usize) -> Self::Lane;

    /// The arguments of `N` lanes. A vector is read at these positions. A linear parameter always
    /// advances from lane to lane, so a function that has one must not run on lanes of padding.
    unsafe fn lanes<const N: usize>(self, at: impl Positions<N>) -> Self::Lanes<N>;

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
    unsafe fn skip(self, count: usize) -> Self {
        // SAFETY: passed on to the caller.
        Self(unsafe { self.0.add(count) })
    }

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> T {
        // SAFETY: passed on to the caller.
        unsafe { *self.0.add(at) }
    }

    #[inline(always)]
    unsafe fn lanes<const N: usize>(self, at: impl Positions<N>) -> [T; N] {
        // SAFETY: passed on to the caller.
        unsafe { at.read(self.0) }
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
    unsafe fn lanes<const N: usize>(self, _: impl Positions<N>) -> T {
        self.0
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
    unsafe fn skip(self, count: usize) -> Self {
        Self(self.at(count), self.1)
    }

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> T {
        self.at(at)
    }

    #[inline(always)]
    unsafe fn lanes<const N: usize>(self, _: impl Positions<N>) -> [T; N] {
        array(|lane| self.at(lane))
    }
}

impl Inputs for () {
    type Lane = ();
    type Lanes<const N: usize> = ();

    #[inline(always)]
    unsafe fn lane(self, _: usize) {}

    #[inline(always)]
    unsafe fn lanes<const N: usize>(self, _: impl Positions<N>) {}
}

impl<First: Inputs, Rest: Inputs> Inputs for (First, Rest) {
    type Lane = (First::Lane, Rest::Lane);
    type Lanes<const N: usize> = (First::Lanes<N>, Rest::Lanes<N>);

    #[inline(always)]
    unsafe fn skip(self, count: usize) -> Self {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.skip(count), self.1.skip(count)) }
    }

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> Self::Lane {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.lane(at), self.1.lane(at)) }
    }

    #[inline(always)]
    unsafe fn lanes<const N: usize>(self, at: impl Positions<N>) -> Self::Lanes<N> {
        // SAFETY: passed on to the caller.
        unsafe { (self.0.lanes(at), self.1.lanes(at)) }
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
    unsafe fn skip(self, count: usize) -> Self {
        // SAFETY: passed on to the caller.
        array(|param| unsafe { self[param].skip(count) })
    }

    #[inline(always)]
    unsafe fn lane(self, at: usize) -> [T; K] {
        // SAFETY: passed on to the caller.
        array(|param| unsafe { self[param].lane(at) })
    }

    #[inline(always)]
    unsafe fn lanes<const N: usize>(self, at: impl Positions<N>) -> [[T; N]; K] {
        // SAFETY: passed on to the caller.
        array(
            #[inline(always)]
            |param| unsafe { self[param].lanes(at) },
        )
    }
}
