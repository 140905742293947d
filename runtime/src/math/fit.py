#!/usr/bin/env python3
"""Fits the polynomials of `math`, and writes coefficients.rs beside this file. Needs mpmath.

Each fit minimizes the largest weighted error by Lawson's method: solve a least-squares problem, give
more weight to the points with a larger error, and repeat. The coefficients are then rounded one at a
time, and those that are left are fitted again to make up for it.
"""

from pathlib import Path

from mpmath import mp, mpf, atanh, cos, erf, erfc, expm1, fdot, log, lu_solve, matrix, nstr, pi, sqrt

mp.dps = 70
POINTS, ROUNDS = 120, 25


def fit(function, weight, low, high, above, below, bits):
    """P and Q such that P / Q is near `function`, and the largest weighted error.

    P has `above` coefficients. Q starts with 1, and has `below` more.
    """
    xs = [low + (high - low) * (1 - cos(pi * (i + 0.5) / POINTS)) / 2 for i in range(POINTS)]
    ys, weights = [function(x) for x in xs], [weight(x) for x in xs]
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
            emphasis = [e * error / max(found) for e, error in zip(emphasis, found)]
    rounded = []
    for at in range(len(columns)):
        exact = solve(rounded)[at]
        with mp.workprec(bits):
            rounded.append(+exact)
    return rounded[:above], [mpf(1)] + rounded[above:], max(errors(rounded))


def exp_tail(r):
    return (expm1(r) - r) / r**2


def ln_tail(z):
    return (2 * atanh(sqrt(z)) / sqrt(z) - 2) / z


def erf_tail(z):
    return erf(sqrt(z)) / sqrt(z) - 1


def erfc_root(t):
    return sqrt(sqrt(erfc(1 + t)))


def fits(bits):
    """For each function: its argument's name and range, its weight, and its sizes in f32 and f64.

    A weight turns the function's error into the relative error of the result that it is used for.
    """
    half_ln_2, erf_is_one = log(2) / 2 + 0.0001, {24: 4, 53: 6}[bits]
    # The added constant holds the fit to the curve where erfc has become too small to matter.
    root_weight = lambda t: 4 * (erfc(1 + t) + mpf(2) ** -bits) / erfc_root(t)
    return [
        (exp_tail, "r", -half_ln_2, half_ln_2, lambda r: abs(r * r / expm1(r)), (5, 0), (10, 0)),
        (ln_tail, "z", 0, mpf(0.18) ** 2, lambda z: z / 2, (3, 0), (7, 0)),
        (erf_tail, "z", 0, 1, lambda z: 1 / (1 + erf_tail(z)), (6, 0), (12, 0)),
        (erfc_root, "t", 0, erf_is_one - 1, root_weight, (8, 0), (8, 9)),
    ]


def literal(value, bits):
    """The shortest decimal that reads back as `value`."""
    for digits in range(1, 18):
        with mp.workprec(bits):
            if mpf(nstr(value, digits)) == value:
                return nstr(value, digits)


def polynomial(argument, coefficients, bits):
    lines = "".join(f"\n            {literal(c, bits)}," for c in coefficients)
    return f"polynomial!({argument};{lines[:-1]}\n        )"


def approximation(function, argument, low, high, weight, above, below, bits):
    """A Rust expression that is near `function`, and its largest weighted error."""
    if below == 0:
        p, _, error = fit(function, weight, low, high, above, below, bits)
        return polynomial(argument, p, bits), error
    # A quotient has three rounding errors of its own size. So it gives only the change from the value at 0.
    start = function(mpf(0))
    with mp.workprec(bits):
        start = +start
    p, q, error = fit(lambda x: (function(x) - start) / x, lambda x: x * weight(x), low, high, above, below, bits)
    p, q = polynomial(argument, p, bits), polynomial(argument, q, bits)
    return f"let slope = {p} / {q};\n        {literal(start, bits)} + {argument} * slope", error


def implementation(float_type, bits):
    methods = []
    for function, argument, low, high, weight, *sizes in fits(bits):
        code, error = approximation(function, argument, low, high, weight, *sizes[float_type == "f64"], bits)
        methods.append(
            f"    // The fit adds a relative error of at most {nstr(error * 2**bits, 2)} × 2^-{bits}.\n"
            f"    #[inline(always)]\n"
            f"    fn {function.__name__}({argument}: Self) -> Self {{\n"
            f"        {code}\n"
            f"    }}\n"
        )
    return f"\nimpl Fitted for {float_type} {{\n" + "\n".join(methods) + "}\n"


HEADER = """//! Written by fit.py. Change that script, and run it again.

use super::polynomial::{Fitted, polynomial};
"""

if __name__ == "__main__":
    text = HEADER + implementation("f32", 24) + implementation("f64", 53)
    Path(__file__).with_name("coefficients.rs").write_text(text, encoding="utf-8")
