"""Each math function's exact value by MPFR, its bound in ulp, and the inputs that try it."""

import math
import random
import struct
from typing import Callable, NamedTuple

import gmpy2 as mp
from gmpy2 import mpfr

# Enough for a double to be exact after fma, or modulo any other.
mp.get_context().precision = 160
INF, NAN = math.inf, math.nan


class Format(NamedTuple):
    type: str
    suffix: str
    code: str  # for struct
    precision: int
    max_exponent: int

    def round(self, x):
        with mp.local_context(mp.ieee(8 * struct.calcsize(self.code))):
            return float(mpfr(x, 0) * 1)

    def ulp(self, exact):
        exponent = max(mp.get_exp(exact) - 1 if exact else -INF, 1 - self.max_exponent)
        return mp.exp2(exponent - self.precision + 1)

    def error(self, got, exact):
        """In ulp. A wrong NaN, infinity or sign of zero is infinitely far off."""
        nearest = self.round(exact)
        if got == nearest and (exact == 0 or math.isinf(got)):
            return 0 if math.copysign(1, got) == math.copysign(1, nearest) else INF
        if not (math.isfinite(got) and mp.is_finite(exact)):
            return 0 if math.isnan(got) and math.isnan(nearest) else INF
        return float(abs(got - exact) / self.ulp(exact))


FLOAT, DOUBLE = Format("float", "f", "f", 24, 127), Format("double", "", "d", 53, 1023)
EXACT = 0.5


class Function(NamedTuple):
    exact: Callable
    bound: float  # for double
    arity: int = 1
    float_bound: float = 0
    call: str = ""  # C, where it is not name(x, y, z); F() adds the suffix

    def limit(self, form):
        return self.float_bound if form is FLOAT and self.float_bound else self.bound


def of_half_turns(function, zero_at, zero):
    def exact(x):
        turn = mp.fmod(x, 2)
        return zero(x) if abs(turn) % 1 == zero_at else function(turn * mp.const_pi())

    return exact


def erfinv(x):
    if not 0 < abs(x) < 1:
        return x if x == 0 else x * INF if abs(x) == 1 else mpfr(NAN)
    y = mpfr(0)
    for _ in range(60):  # Newton's method rises to the root, by at least 1/12 a step
        step = (x - mp.erf(y)) * mp.sqrt(mp.const_pi()) / 2 * mp.exp(y * y)
        y += step
        if abs(step) < abs(y) * 1e-30:
            break
    return y


def logb(x):
    return mp.log2(abs(x)) if x == 0 or not mp.is_finite(x) else mpfr(mp.get_exp(x) - 1)


def fraction(x):
    return mp.copy_sign(mpfr(0) if mp.is_infinite(x) else x - mp.rint_trunc(x), x)


def significand(x):
    return mp.frexp(x)[1] if x and mp.is_finite(x) else x


def erfc(x):
    return mp.erfc(mpfr(100) if x > 100 else x)


sinpi = of_half_turns(mp.sin, 0, lambda x: mp.copy_sign(mpfr(0), x))
cospi = of_half_turns(mp.cos, 0.5, lambda x: mpfr(0))
SINE, COSINE = "(F({0})(x, &y, &z), y)", "(F({0})(x, &y, &z), z)"
EXPONENT = "(int)F(fmin)(F(fmax)(y, -3000), 3000)"

# OpenCL's full profile, except where float has a tighter bound, and for what OpenCL leaves open.
FUNCTIONS = {
    "exp": Function(mp.exp, 3, float_bound=2),
    "exp2": Function(mp.exp2, 3),
    "exp10": Function(mp.exp10, 3),
    "expm1": Function(mp.expm1, 3),
    "log": Function(mp.log, 3, float_bound=1),
    "log2": Function(mp.log2, 3),
    "log10": Function(mp.log10, 3),
    "log1p": Function(mp.log1p, 2),
    "pow": Function(lambda x, y: x**y, 16, 2, float_bound=4),
    "sin": Function(mp.sin, 4, float_bound=2),
    "cos": Function(mp.cos, 4, float_bound=2),
    "tan": Function(mp.tan, 5),
    "sincos": Function(mp.sin, 4, float_bound=2, call=SINE.format("sincos")),
    "sincos_2": Function(mp.cos, 4, float_bound=2, call=COSINE.format("sincos")),
    "sinpi": Function(sinpi, 4),
    "cospi": Function(cospi, 4),
    "sincospi": Function(sinpi, 4, call=SINE.format("sincospi")),
    "sincospi_2": Function(cospi, 4, call=COSINE.format("sincospi")),
    "asin": Function(mp.asin, 4),
    "acos": Function(mp.acos, 4),
    "atan": Function(mp.atan, 5),
    "atan2": Function(mp.atan2, 6, 2),
    "sinh": Function(mp.sinh, 4),
    "cosh": Function(mp.cosh, 4),
    "tanh": Function(mp.tanh, 5, float_bound=2),
    "asinh": Function(mp.asinh, 4),
    "acosh": Function(mp.acosh, 4),
    "atanh": Function(mp.atanh, 5),
    "erf": Function(mp.erf, 16, float_bound=2),
    "erfc": Function(erfc, 16),
    "erfinv": Function(erfinv, 8),
    "normcdf": Function(lambda x: erfc(-x / mp.sqrt(2)) / 2, 16),
    "tgamma": Function(mp.gamma, 16),
    "lgamma": Function(lambda x: mp.lgamma(x)[0], 16),
    "cbrt": Function(mp.cbrt, 2),
    "rcbrt": Function(lambda x: 1 / mp.cbrt(x), 2),
    "rsqrt": Function(lambda x: 1 / mp.sqrt(x), 2),
    "hypot": Function(mp.hypot, 4, 2),
    "sqrt": Function(mp.sqrt, EXACT),
    "divide": Function(lambda x, y: x / y, EXACT, 2, call="x / y"),
    "fma": Function(mp.fma, EXACT, 3),
    "fmod": Function(mp.fmod, EXACT, 2),
    "remainder": Function(mp.remainder, EXACT, 2),
    "fdim": Function(lambda x, y: mpfr(0) if x <= y else x - y, EXACT, 2),
    "floor": Function(mp.rint_floor, EXACT),
    "ceil": Function(mp.rint_ceil, EXACT),
    "trunc": Function(mp.rint_trunc, EXACT),
    "round": Function(mp.rint_round, EXACT),
    "rint": Function(mp.rint, EXACT),
    "nearbyint": Function(mp.rint, EXACT),
    "logb": Function(logb, EXACT),
    "modf": Function(fraction, EXACT, call="F(modf)(x, &y)"),
    "frexp": Function(significand, EXACT, call="F(frexp)(x, &(int){0})"),
    "ldexp": Function(
        lambda x, y: x * mp.exp2(mp.trunc(mp.minnum(mp.maxnum(y, -3000), 3000))),
        EXACT,
        2,
        call=f"F(ldexp)(x, {EXPONENT})",
    ),
}

# Where simpler algorithms fail, and the numbers closest to a multiple of pi / 2.
HARD = {
    "pow": [
        (1.6e-238, 1e200),
        (1 + 2**-23, 7e8),
        (1 - 2**-53, 6e18),
        (-2, -149),
        (-1, 2**53),
    ],
    "exp": [(88.72283,), (-87.4,), (-103.9,), (709.78,), (-745.1,)],
    "lgamma": [(-1.68e-20,), (-170.5,), (1e36,)],
    "tgamma": [(-170.5,), (-177.3,), (-35.2,), (35.04,), (171.6,)],
    "sinh": [(89.4,), (710.4,)],
    "erfc": [(9.9,), (27.1,)],
    "fmod": [(1e38, 3e-44), (1e308, 3e-322)],
    "remainder": [(1e38, 3e-44), (1e308, 3e-322), (7.5, 3), (4.5, 3)],
}
for name in ("sin", "cos", "tan"):
    HARD[name] = [
        (16367173 * 2.0**72,),
        (6381956970095103 * 2.0**797,),
        (math.pi,),
        (252.89821,),
    ]


def special_values(form, arity):
    least = 2.0 ** (2 - form.max_exponent - form.precision)
    most = (2 - 2.0 ** (1 - form.precision)) * 2.0**form.max_exponent
    sizes = [0.0, 1.0, INF, 0.5, 3.0, least, most] + [2.0, 1.5, 2.5] * (arity == 1)
    return [NAN] + [sign * x for x in sizes for sign in (1, -1)]


def random_value(form, rng):
    unit = rng.uniform(-1, 1)
    return rng.choice(
        [
            math.ldexp(unit, rng.randint(-form.max_exponent - form.precision, form.max_exponent)),
            math.ldexp(unit, rng.randint(-30, 35)),
            rng.randint(-3, 3) + math.ldexp(unit, -rng.randrange(form.precision)),
            unit,
            unit * 4,
            unit * 30,
            unit * (form.max_exponent + form.precision) * 0.7,
        ]
    )


def random_arguments(name, form, rng):
    values = [random_value(form, rng) for _ in range(FUNCTIONS[name].arity)]
    if name == "pow" and abs(values[0]) not in (0, 1) and rng.random() < 0.7:  # a result in range
        reach = form.max_exponent + form.precision
        return abs(values[0]), rng.uniform(-reach, reach) / math.log2(abs(values[0]))
    return values


def inputs(name, form, count):
    rng, arity = random.Random(name), FUNCTIONS[name].arity
    special = special_values(form, arity)
    found = [(x,) for x in special]
    if arity > 1:
        found = [(x, y, rng.choice(special))[:arity] for x in special for y in special]
    found += HARD.get(name, []) + [random_arguments(name, form, rng) for _ in range(count)]
    return [tuple(map(form.round, arguments)) for arguments in found]
