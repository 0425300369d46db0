"""IEEE formats and PTX's floating-point instructions, on bit patterns."""

import ctypes
import math
import operator
import struct
from collections.abc import Callable
from fractions import Fraction

from .errors import Unsupported

FORMATS = {"f16": (5, 10), "bf16": (8, 7), "f32": (8, 23), "f64": (11, 52)}
PACKED = {"f16": struct.Struct("<e"), "f32": struct.Struct("<f"), "f64": struct.Struct("<d")}
MODES = ("rn", "rz", "rm", "rp")
TO_INTEGER = {"rn": round, "rz": math.trunc, "rm": math.floor, "rp": math.ceil}
LIBM = ctypes.CDLL("libm.so.6")


def libm(name: str, count: int = 1, kind: type = ctypes.c_double) -> Callable[..., float]:
    return ctypes.CFUNCTYPE(kind, *[kind] * count)((name, LIBM))


def decode(kind: str, bits: int, flush: bool = False) -> float:
    if flush:
        bits = flushed(kind, bits)
    if kind == "bf16":
        kind, bits = "f32", bits << 16
    return PACKED[kind].unpack(bits.to_bytes(PACKED[kind].size, "little"))[0]


def flushed(kind: str, bits: int) -> int:
    exponent, fraction = FORMATS[kind]
    return bits if bits >> fraction & (1 << exponent) - 1 else bits >> fraction << fraction


def encode(kind: str, value: float | Fraction, mode: str = "rn") -> int:
    exponent, fraction = FORMATS[kind]
    infinity, sign = (1 << exponent) - 1 << fraction, 1 << exponent + fraction
    if isinstance(value, float):
        if math.isnan(value):
            return sign - 1
        if math.isinf(value) or not value:
            return sign * (math.copysign(1, value) < 0) | (infinity if value else 0)
        if mode == "rn" and kind in PACKED and (kind == "f64" or abs(value) < 65504):
            return int.from_bytes(PACKED[kind].pack(value), "little")
    value = Fraction(value)
    if not value:
        return 0
    power = abs(value.numerator).bit_length() - value.denominator.bit_length()
    lowest = 2 - (1 << exponent - 1)
    power = max(power - (abs(value) < Fraction(2) ** power), lowest)
    digits = abs(TO_INTEGER[mode](value / Fraction(2) ** (power - fraction)))
    to_zero = mode in ("rz", "rp" if value < 0 else "rm")
    return sign * (value < 0) | min((power - lowest << fraction) + digits, infinity - to_zero)


def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def exact_root(a: Fraction) -> Fraction:
    scaled = a.numerator * 4**1200 // a.denominator
    root = math.isqrt(scaled)
    return Fraction(2 * root + (root * root != scaled), 2**1201)


def pick(choose: Callable[..., float], keep_nan: bool) -> Callable[..., float]:
    def select(*values: float) -> float:
        numbers = [value for value in values if not math.isnan(value)]
        if not numbers or keep_nan and len(numbers) < len(values):
            return math.nan
        return choose(numbers, key=lambda value: (value, math.copysign(1, value)))

    return select


def coarse(value: float, step: float) -> float:
    return round(value / step) * step if math.isfinite(value) and value else value


def by_turns(function: Callable[[float], float]) -> Callable[[float], float]:
    """The hardware scales to turns in single precision and has an absolute error."""

    def approximate(x: float) -> float:
        turns = decode("f32", encode("f32", x / math.tau, "rz"))
        return coarse(function(turns % 1 * math.tau), 2**-21)

    return approximate


SQRT, LOG2, FMA, FMAF = libm("sqrt"), libm("log2"), libm("fma", 3), libm("fmaf", 3, ctypes.c_float)
ROUNDED = {  # in double precision, and exactly
    "add": (operator.add, operator.add),
    "sub": (operator.sub, operator.sub),
    "mul": (operator.mul, operator.mul),
    "div": (divide, operator.truediv),
    "fma": (FMA, lambda a, b, c: a * b + c),
    "mad": (FMA, lambda a, b, c: a * b + c),
    "rcp": (lambda a: divide(1.0, a), lambda a: 1 / a),
    "sqrt": (SQRT, exact_root),
}
OTHERS = {
    "abs": abs,
    "neg": operator.neg,
    "rsqrt": lambda a: divide(1.0, SQRT(a)),
    "ex2": libm("exp2"),
    "lg2": lambda a: coarse(LOG2(a), 2**-23),
    "sin": by_turns(libm("sin")),
    "cos": by_turns(libm("cos")),
    "tanh": lambda a: decode("f32", encode("f32", math.tanh(a)) & ~0x7FF),
}
CLASSES = {
    "finite": math.isfinite,
    "infinite": math.isinf,
    "notanumber": math.isnan,
    "number": lambda a: not math.isnan(a),
}


def finish(kind: str, flags: set[str], bits: int) -> int:
    if "sat" in flags:
        value = decode(kind, bits)
        return encode(kind, min(value, 1.0) if value > 0 else 0.0)
    if "relu" in flags and decode(kind, bits) < 0:
        return 0
    return flushed(kind, bits) if "ftz" in flags else bits


def arithmetic(name: str, kind: str, flags: set[str]) -> Callable[..., int]:
    if name == "copysign":  # on bits, so that a NaN takes the sign too
        sign = 1 << sum(FORMATS[kind])
        return lambda a, b: a & sign | b & ~sign
    mode, flush = next((m for m in MODES if m in flags), "rn"), "ftz" in flags
    fast, exact = ROUNDED.get(name, (OTHERS.get(name), None))
    if name in ("min", "max") and not flags & {"abs", "xorsign"}:
        fast = pick(min if name == "min" else max, "NaN" in flags)
    if fast is None:
        raise Unsupported(f"{name}.{kind}")
    if fast is FMA and kind == "f32" and mode == "rn":
        fast = FMAF
    if mode == "rn" and (fast is not FMA or kind == "f64"):
        exact = None
    kept = ~0xFFFF_FFFF if kind == "f64" and flags >= {"approx", "ftz"} else -1

    def compute(*operands: int) -> int:
        values = [decode(kind, bits, flush) for bits in operands]
        result = fast(*values)
        if exact and all(map(math.isfinite, values)) and not math.isnan(result):
            if not (name in ("div", "rcp") and not values[-1]):
                result = exact(*map(Fraction, values)) or zero(values, result)
        return finish(kind, flags, encode(kind, result, mode)) & kept

    def zero(values: list[float], nearest: float) -> float:
        if mode != "rm" or name not in ("add", "sub", "fma", "mad"):
            return nearest
        return -fast(-values[0], *values[1:-1], -values[-1])

    return compute
