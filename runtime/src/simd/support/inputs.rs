//! Where each lane's arguments come from.
//!
//! A function's inputs are nested pairs, as `(Vector(x), (Uniform(scale), ()))`, and so are the
//! arguments that they give. Everything is inlined, to take on the features of the ISA that calls it.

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

    /// These inputs, with each vector at its array in `chunk`.
    #[inline(always)]
    fn over<const N: usize>(self, _chunk: &Self::Lanes<N>) -> Self {
        self
    }

    /// If the first vector is `output`, these inputs with `output` in its place.
    #[inline(always)]
    fn in_place(self, _output: *const ()) -> Option<Self> {
        None
    }

    /// Whether there is a vector among these.
    const HAS_VECTOR: bool = false;
}

/// `core::array::from_fn`, which is sure to be inlined.
#[inline(always)]
pub(super) fn array<T: Copy, const N: usize>(element: impl Fn(usize) -> T) -> [T; N] {
    let mut elements = [element(0); N];
    for (index, slot) in elements.iter_mut().enumerate().skip(1) {
        *slot = element(index);
    }
    elements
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
    const HAS_VECTOR: bool = true;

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
    fn over<const N: usize>(self, chunk: &[T; N]) -> Self {
        Self(chunk.as_ptr())
    }

    #[inline(always)]
    fn in_place(self, output: *const ()) -> Option<Self> {
        (self.0.cast() == output).then_some(Self(output.cast()))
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
}

impl Inputs for () {
    type Lane = ();
    type Lanes<const N: usize> = ();

    #[inline(always)]
    unsafe fn lane(self, _: usize) {}

    #[inline(always)]
    unsafe fn pick<const N: usize>(self, _: &[usize; N]) {}
}

impl<First: Inputs, Rest: Inputs> Inputs for (First, Rest) {
    type Lane = (First::Lane, Rest::Lane);
    type Lanes<const N: usize> = (First::Lanes<N>, Rest::Lanes<N>);
    const HAS_VECTOR: bool = First::HAS_VECTOR || Rest::HAS_VECTOR;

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
    fn over<const N: usize>(self, chunk: &Self::Lanes<N>) -> Self {
        (self.0.over(&chunk.0), self.1.over(&chunk.1))
    }

    #[inline(always)]
    fn in_place(self, output: *const ()) -> Option<Self> {
        Some(if First::HAS_VECTOR {
            (self.0.in_place(output)?, self.1)
        } else {
            (self.0, self.1.in_place(output)?)
        })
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
}
