#!/usr/bin/env python3
"""Fits the polynomials of `math`, and writes functions/coefficients.rs. Needs mpmath.

With `--check`, it writes nothing, and fails if that file is not what it would write.

Each fit minimizes the largest weighted error by Lawson's method: solve a least-squares problem, give
more weight to the points with a larger error, and repeat. The coefficients are then rounded one at a
time, and those that are left are fitted again to make up for it.
"""

import sys
import textwrap
from pathlib import Path

from mpmath import asin, atan, atanh, cos, erf, erfc, exp, expm1, log, sin, sqrt, tan, tanh
from mpmath import fdot, floor, ldexp, lu_solve, matrix, mp, mpf, nstr, pi

mp.dps = 70
POINTS, ROUNDS = 120, 25
SINGLE, DOUBLE = 24, 53
# Added in pairs, these terms would round once too often for the function's bound.
BY_HORNER = [("exp2_tail", SINGLE)]


def rounded(value, bits):
    with mp.workprec(bits):
        return +value


def fit(function, weight, low, high, above, below, bits):
    """P and Q such that P / Q is near `function`, and the largest weighted error.

    P has `above` coefficients. Q starts with 1, and has `below` more.
    """
    xs = [low + (high - low) * (1 - cos(pi * (i + 0.5) / POINTS)) / 2 for i in range(POINTS)]
    ys, weights = [function(x) for x in xs], [abs(weight(x)) for x in xs]
    # P - y (Q - 1) = y is linear in the coefficients.
    columns = [[x**n for x in xs] for n in range(above)]
    columns += [[-y * x ** (n + 1) for x, y in zip(xs, ys)] for n in range(below)]
    emphasis, denominators = [mpf(1)] * POINTS, [mpf(1)] * POINTS

    def solve(fixed):
        scales = [e * (w / q) ** 2 for e, w, q in zip(emphasis, weights, denominators)]
        rest = [y - sum(c * column[i] for c, column in zip(fixed, columns)) for i, y in enumerate(ys)]
        free = columns[len(fixed) :]
        scaled = [[s * v for s, v in zip(scales, column)] for column in free]
        normal = matrix([[fdot(a, b) for b in free] for a in scaled])
        return fixed + list(lu_solve(normal, [fdot(a, rest) for a in scaled]))

    def errors(found):
        p, q = found[:above][::-1], found[above:][::-1] + [1]
        denominators[:] = [mp.polyval(q, x) for x in xs]
        return [w * abs(mp.polyval(p, x) / d - y) for x, y, w, d in zip(xs, ys, weights, denominators)]

    for round in range(ROUNDS):
        found = errors(solve([]))
        if round >= 4:  # The denominator has settled.
            largest = max(found)
            emphasis = [e * error / largest for e, error in zip(emphasis, found)]
    chosen = []
    for at in range(len(columns)):
        chosen.append(rounded(solve(chosen)[at], bits))
    return chosen[:above], [mpf(1)] + chosen[above:], max(errors(chosen))


def fits(bits):
    """For each approximation: its name, what it is near, that function, its weight, its range, and its size.

    A weight turns the approximation's error into the relative error of the result that it is used for.
    A size is a number of coefficients, or a pair of them for a quotient, or None if the type has no use for it.
    """
    by_type = lambda single, double: single if bits == SINGLE else double
    odd_tail = lambda f: lambda z: (f(sqrt(z)) / sqrt(z) - 1) / z
    odd_weight = lambda f: lambda z: z * sqrt(z) / f(sqrt(z))
    odd = lambda f: (odd_tail(f), odd_weight(f))
    around_zero = lambda most: (-most, most)
    half_ln_2, ln_10, s_squared = log(2) / 2 + 0.0001, log(10), mpf(0.1716) ** 2
    erfc_root = lambda t: sqrt(sqrt(erfc(1 + t)))
    # The added constant holds the fit to the curve where erfc has become too small to matter.
    root_weight = lambda t: 4 * (erfc(1 + t) + mpf(2) ** -bits) / erfc_root(t)
    pole, erfc_is_zero = by_type(2, 4), by_type(mpf(10.1), mpf(27.3))
    scaled_erfc = lambda x: (1 + 2 * x) * exp(x * x) * erfc(x)
    erfc_factor = lambda u: scaled_erfc(pole * (0.5 + u) / (0.5 - u))
    return [
        ("exp_tail", "(eˣ − 1 − x) / x²", lambda r: (expm1(r) - r) / r**2,
         lambda r: r * r / expm1(r), around_zero(half_ln_2), by_type(5, 10)),
        ("exp2_tail", "(2ˣ − 1) / x", lambda r: (2**r - 1) / r,
         lambda r: r / 2**r, around_zero(mpf(0.5)), by_type(6, 11)),
        ("exp10_tail", "(10ˣ − 1 − x ln 10) / x²", lambda r: (10**r - 1 - r * ln_10) / r**2,
         lambda r: r * r / 10**r, around_zero(half_ln_2 / ln_10), by_type(5, 10)),
        ("ln_tail", "(2 atanh(s) / s − 2) / x, where x = s²", lambda z: 2 * odd_tail(atanh)(z),
         lambda z: z / 2, (0, mpf(0.18) ** 2), by_type(3, 7)),
        ("pow_ln_tail", "(2 atanh(s) / s − 2 − 2x / 3) / x², where x = s²", lambda z: (2 * odd_tail(atanh)(z) - mpf(2) / 3) / z,
         lambda z: z * z / 2 * 745, (0, s_squared), by_type(None, 7)),
        ("pow_exp_tail", "(eˣ − 1 − x − x² / 2) / x³", lambda r: (expm1(r) - r - r * r / 2) / r**3,
         lambda r: r**3 / exp(r), around_zero(half_ln_2), by_type(None, 9)),
        ("powf_log2", "2 atanh(s) / (s ln 2), where x = s²", lambda z: 2 * atanh(sqrt(z)) / sqrt(z) / log(2),
         lambda z: 104 / mpf(2.88) / 2**29, (0, s_squared), by_type(None, 5)),
        ("powf_exp2_tail", "(2ˣ − 1) / x", lambda r: (2**r - 1) / r,
         lambda r: r / 2**r / 2**29, around_zero(mpf(0.5)), by_type(None, 6)),
        ("sin_tail", "(sin(r) / r − 1) / x, where x = r²", *odd(sin), (0, (pi / 2) ** 2), by_type(4, 8)),
        ("cot_tail", "(1 − r cot(r)) / x, where x = r²", lambda z: (1 - sqrt(z) / tan(sqrt(z))) / z,
         lambda z: sqrt(z) * tan(sqrt(z)), (0, (pi / 4 + 0.0005) ** 2), by_type(4, (3, 3))),
        ("asin_tail", "(asin(s) / s − 1) / x, where x = s²", *odd(asin), (0, mpf(0.25)), by_type(5, 12)),
        ("atan_tail", "(atan(q) / q − 1) / x, where x = q²", *odd(atan), (0, mpf(1)), by_type(8, 19)),
        ("erf_tail", "erf(a) / a − 1, where x = a²", lambda z: erf(sqrt(z)) / sqrt(z) - 1,
         lambda z: sqrt(z) / erf(sqrt(z)), (0, 1), by_type(6, 12)),
        ("erfc_root", "The fourth root of erfc(1 + x)", erfc_root, root_weight, (0, by_type(3, 5)), by_type(8, (8, 9))),
        ("coth_tail", "(r coth(r / 2) − 2) / x, where x = r²", lambda z: (sqrt(z) / tanh(sqrt(z) / 2) - 2) / z,
         lambda z: z * sqrt(z) / 3, (0, half_ln_2**2), by_type(2, 5)),
        ("erfc_tail", "((1 + 2a) e^(a²) erfc(a) − 1) / t, where t = x + ½ = a / (a + c), and c is 2 in `f32` and 4 in `f64`",
         lambda u: (erfc_factor(u) - 1) / (u + 0.5), lambda u: (u + 0.5) / erfc_factor(u),
         (mpf(-0.5), erfc_is_zero / (erfc_is_zero + pole) - 0.5), by_type(9, 21)),
    ]


def literal(value, bits):
    """The shortest decimal that reads back as `value`."""
    for digits in range(1, 18):
        with mp.workprec(bits):
            if mpf(nstr(value, digits)) == value:
                return nstr(value, digits)


def wrapped(text, indent):
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent + "    ", break_on_hyphens=False)


def polynomial(coefficients, bits):
    return f"polynomial!(x; {', '.join(literal(c, bits) for c in coefficients)})"


def approximation(function, weight, ends, size, bits):
    """A Rust expression that is near `function`, and its largest weighted error."""
    if isinstance(size, int):
        p, _, error = fit(function, weight, *ends, size, 0, bits)
        return polynomial(p, bits), error
    # A quotient has three rounding errors of its own size. So it gives only the change from the value at 0.
    start = rounded(function(mpf(10) ** -25), bits)
    p, q, error = fit(lambda x: (function(x) - start) / x, lambda x: x * weight(x), *ends, *size, bits)
    return f"x.mul_add({polynomial(p, bits)} / {polynomial(q, bits)}, {literal(start, bits)})", error


def rust_row(rows):
    """One approximation, from its rows for the two types."""
    name, meaning = rows[0][:2]
    code, errors = "", []
    for (_, _, function, weight, ends, size), bits in zip(rows, [SINGLE, DOUBLE]):
        if size is not None:
            expression, error = approximation(function, weight, ends, size, bits)
            if (name, bits) in BY_HORNER:
                expression = expression.replace("(x;", "(horner x;")
            code += wrapped(f"f{32 if bits == SINGLE else 64}: {expression};", " " * 8) + "\n"
            errors.append(nstr(error * 2**bits, 2))
    about = f"{meaning}. Error: {' and '.join(errors)}."
    about = textwrap.fill(about, 104, initial_indent="    /// ", subsequent_indent="    /// ")
    return f"{about}\n    {name}(x) {{\n{code}    }}\n"


def rust_parts(name, meaning, value, count, first_bits=None):
    """A constant as a sum of floats. With `first_bits`, the first part is cut to so many bits after the point."""
    rows = ""
    for index, bits in enumerate([SINGLE, DOUBLE]):
        parts = [ldexp(floor(ldexp(value, first_bits[index])), -first_bits[index])] if first_bits else []
        while len(parts) < count:
            parts.append(rounded(value - sum(parts), bits))
        rows += f"    [{', '.join(literal(part, bits) for part in parts)}],\n"
    return f"\n/// {meaning}\npub(super) const {name}: [[f64; {count}]; 2] = [\n{rows}];\n"


def rust_inverse_pi():
    with mp.workprec(1400):
        digits = f"{int(ldexp(1 / pi, 19 * 64 - 49)):0{19 * 16}x}"
    words = wrapped(" ".join(f"0x{digits[at:at + 16]}," for at in range(0, len(digits), 16)), "    ").replace("\n    ", "\n")
    return f"\n/// The bits of 1 / π, from the one that is worth 2⁴⁸.\npub(super) const INVERSE_PI: [u64; 19] = [\n{words}\n];\n"


HEADER = """//! Written by fit.py. Change that script, and run it again.
//!
//! A constant is a sum of floats, with a row for `f32` and a row for `f64`. An approximation's error is
//! the most that it adds to a result's relative error, in units of 2⁻²⁴ for `f32` and 2⁻⁵³ for `f64`.

#![allow(clippy::approx_constant)]

use crate::math::real::{Real, polynomial};

macro_rules! approximations {
    ($($(#[$doc:meta])* $name:ident($x:ident) { $(f32: $single:expr;)? f64: $double:expr; })*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name<T: Real>($x: T) -> T {
            $(if T::IS_F32 { return $single; })?
            $double
        }
    )*};
}
"""

if __name__ == "__main__":
    text = HEADER + "".join([
        rust_parts("LN_2", "ln 2.", log(2), 2),
        rust_parts("SHORT_LN_2", "ln 2, with a first part whose product with any exponent is exact.", log(2), 2, (15, 42)),
        rust_parts("LN_10", "ln 10.", log(10), 2),
        rust_parts("LOG10_2", "log₁₀ 2, in two positive parts.", log(2, 10), 2, (25, 54)),
        rust_parts("PI", "π.", pi, 3),
        rust_inverse_pi(),
        "\napproximations! {\n",
        *map(rust_row, zip(fits(SINGLE), fits(DOUBLE))),
        "}\n",
    ])
    file = Path(__file__).with_name("functions") / "coefficients.rs"
    if sys.argv[1:] != ["--check"]:
        file.write_text(text, encoding="utf-8")
    elif file.read_text(encoding="utf-8") != text:
        sys.exit(f"{file} is not what this script writes")
