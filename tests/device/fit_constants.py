"""Derives device/math/constants.h with MPFR: prints it, or with a path checks that file."""

import functools
import re
import sys

import gmpy2 as mp
from gmpy2 import mpfr

mp.get_context().precision = 400
PI, LN2, LN10 = mp.const_pi(), mp.log(2), mp.log(10)
PRECISION = {32: 24, 64: 53}
REWEIGHTINGS = 20

# Each is written as a sum of a rounded value and the rest.
CONSTANTS = {
    "PI": PI,
    "LN2": LN2,
    "LN10": LN10,
    "LOG2_E": 1 / LN2,
    "LOG10_E": 1 / LN10,
    "SQRT_HALF": mp.sqrt(0.5),
    "TWELFTH": 1 / mpfr(12),
    "LOG_SQRT_2PI": mp.log(2 * PI) / 2,
}


def series_tail(function, *leading):
    """What is left of a function after its first Taylor terms, over the next power; the weight
    makes the error relative to the function."""

    def sample(x):
        rest = function(x) - sum(c * x**i for i, c in enumerate(leading))
        return rest / x ** len(leading), abs(x ** len(leading) / function(x))

    return sample


def odd(function):
    return lambda s: function(mp.sqrt(s)) / mp.sqrt(s)


def relative(function):
    return lambda x: (function(x), 1 / abs(function(x)))


def scaled_erfc(t):
    x = 4 * (1 + t) / (1 - t)
    return (1 + 2 * x) * mp.exp(x * x) * mp.erfc(x)


def stirling_rest(s):
    x = 1 / mp.sqrt(s)
    return x * (mp.lngamma(x) - (x - 0.5) * mp.log(x) + x - mp.log(2 * PI) / 2)


def erf_rest(s):
    return odd(mp.erf)(s) - 1, 1 / odd(mp.erf)(s)


def log_erfc(t):
    return mp.log2(mp.erfc(t + 1)), mp.erfc(t + 1)


LOG_RATIO = odd(lambda u: 2 * mp.atanh(u / 2))

# name: (what P is, sampler, interval, coefficients for float, for double)
POLYNOMIALS = {
    "EXP": ("exp(r) = 1 + r + r^2 P(r)", series_tail(mp.exp, 1, 1), (-0.348, 0.348), 5, 11),
    "LOG": ("log(1 + f) = f + f^2 P(f)", series_tail(mp.log1p, 0, 1), (-0.3334, 0.3334), 9, 0),
    "LOG_RATIO": (
        "log((2 + u) / (2 - u)) = u + u^3 / 12 + u^5 P(u^2)",
        series_tail(LOG_RATIO, 1, 1 / mpfr(12)),
        (0, 0.1601),
        3,
        8,
    ),
    "SIN": ("sin(r) = r + r^3 P(r^2)", series_tail(odd(mp.sin), 1), (0, 0.63), 3, 6),
    "COS": (
        "cos(r) = 1 + r^2 P(r^2)",
        series_tail(lambda s: mp.cos(mp.sqrt(s)), 1),
        (0, 0.63),
        4,
        7,
    ),
    "ASIN": ("asin(x) = x + x^3 P(x^2)", series_tail(odd(mp.asin), 1), (0, 0.25), 5, 12),
    "ATAN": ("atan(x) = x + x^3 P(x^2)", series_tail(odd(mp.atan), 1), (0, 1), 8, 19),
    "TANH": ("tanh(x) = x + x^3 P(x^2)", series_tail(odd(mp.tanh), 1), (0, 1.5625), 9, 0),
    "ERF": ("erf(x) = x + x P(x^2)", erf_rest, (0, 1), 7, 12),
    "LOG_ERFC": ("log2(erfc(1 + t)) = P(t)", log_erfc, (0, 3), 7, 0),
    "ERFC": (
        "(1 + 2x) exp(x^2) erfc(x) = P((x - 4) / (x + 4))",
        relative(scaled_erfc),
        (-1, 0.75),
        10,
        23,
    ),
    "LGAMMA": (
        "lgamma(2 + t) = t P(t)",
        relative(lambda t: mp.lngamma(2 + t) / t),
        (-0.5, 0.5),
        9,
        18,
    ),
    "STIRLING": (
        "lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + P(1 / x^2) / x",
        relative(stirling_rest),
        (0, 1 / 64),
        2,
        6,
    ),
}


def rounded(value, bits):
    return mpfr(value, PRECISION[bits])


def literal(value, bits):
    text = re.sub(r"\.?0*p", "p", float(rounded(value, bits)).hex())
    return text + "F" * (bits == 32)


def solve(rows):
    for i, pivot in enumerate(rows):
        for row in rows[:i] + rows[i + 1 :]:
            factor = row[i] / pivot[i]
            row[:] = [a - factor * b for a, b in zip(row, pivot)]
    return [row[-1] / row[i] for i, row in enumerate(rows)]


def least_squares(points, emphasis, count, fixed):
    """The coefficients that follow the `fixed` ones."""
    moments, sums = [0] * (2 * count), [0] * count
    for (powers, y, weight), stress in zip(points, emphasis):
        scale = stress * weight**2
        moments = [m + scale * p for m, p in zip(moments, powers)]
        sums = [s + scale * y * p for s, p in zip(sums, powers)]
    return solve(
        [
            moments[i + len(fixed) : i + count]
            + [sums[i] - sum(c * m for c, m in zip(fixed, moments[i:]))]
            for i in range(len(fixed), count)
        ]
    )


def fit(sample, interval, count, bits):
    """Lawson's iteration towards the least greatest error. Then each coefficient is rounded in
    turn, and the later ones make up for it."""
    low, high, nodes = *interval, 8 * count
    xs = [low + (high - low) * mp.sin(PI * (i + 0.5) / nodes / 2) ** 2 for i in range(nodes)]
    points = [([x**i for i in range(2 * count)], *sample(x)) for x in xs]
    emphasis = [1] * nodes
    for _ in range(REWEIGHTINGS):
        found = least_squares(points, emphasis, count, [])
        errors = [w * abs(y - sum(c * p for c, p in zip(found, ps))) for ps, y, w in points]
        emphasis = [stress * error for stress, error in zip(emphasis, errors)]
    fixed = []
    while len(fixed) < count:
        fixed.append(rounded(least_squares(points, emphasis, count, fixed)[0], bits))
    return fixed


def array(kind, name, items):
    return f"static const {kind} {name}[] = {{{', '.join(items)}}};"


def half_pi_parts(bits):
    rest = PI / 2
    for _ in range(3):
        with mp.local_context(mp.get_context(), round=mp.RoundDown):
            part = rounded(rest, bits)
        rest -= part
        yield literal(part, bits)


@functools.cache
def lgamma_zero(index):
    """Counted down from -2.457; as the nearest integer and the rest."""
    pole, side = -2 - (index + 1) // 2, 1 if index % 2 else -1
    near, far = mpfr(0), mpfr(side) / 2
    for _ in range(200):
        middle = (near + far) / 2
        near, far = (middle, far) if mp.lgamma(pole + middle)[0] > 0 else (near, middle)
    return pole, near


def lines_for(bits):
    for name, value in CONSTANTS.items():
        high, low = literal(value, bits), literal(value - rounded(value, bits), bits)
        yield f"constexpr real {name} = {high}, {name}_LOW = {low};"
    yield "/* Rounded down, so that subtracting no multiple of them keeps the sign of a zero. */"
    yield array("real", "HALF_PI_PARTS", half_pi_parts(bits))
    for name, (meaning, sample, interval, *counts) in POLYNOMIALS.items():
        if count := counts[bits == 64]:
            yield f"/* {meaning} on [{interval[0]}, {interval[1]}] */"
            found = fit(sample, interval, count, bits)
            yield array("real", f"{name}_TERMS", (literal(c, bits) for c in found))
    yield "/* The zeros of lgamma from -2 down, less the nearest integer:"
    yield "a high and a low part each. */"
    zeros = [lgamma_zero(index)[1] for index in range({32: 13, 64: 21}[bits])]
    parts = (part for zero in zeros for part in (zero, zero - rounded(zero, bits)))
    yield array("real", "LGAMMA_ZEROS", (literal(part, bits) for part in parts))
    words = {32: 8, 64: 38}[bits]
    with mp.local_context(mp.get_context(), precision=32 * words + 64):
        digits = int(mp.floor(2 / mp.const_pi() * 2 ** (32 * (words - 1))))
    yield "/* The bits of 2 / pi, from one word before the point. */"
    found = (f"{digits >> 32 * i & 0xFFFFFFFF:#010x}" for i in reversed(range(words)))
    yield array("uint32_t", "TWO_OVER_PI_WORDS", found)


def header():
    lines = ["/* Written by tests/device/fit_constants.py. Terms start at the constant one. */"]
    lines += ["#pragma once", "", "#if REAL_BITS == 32", *lines_for(32)]
    return "\n".join(lines + ["#else", *lines_for(64), "#endif"])


if __name__ == "__main__":
    if len(sys.argv) == 1:
        print(header())
    else:
        with open(sys.argv[1]) as file:
            if "".join(file.read().split()) != "".join(header().split()):
                sys.exit(f"{sys.argv[1]} is not what {sys.argv[0]} prints")
