"""What each instruction that touches only registers computes."""

import math
import operator
from collections.abc import Callable
from typing import NamedTuple

from . import floats, memory
from .errors import Unsupported
from .parse import TYPE, width


class Operation(NamedTuple):
    """Signed operands arrive as signed integers, all others as bit patterns."""

    compute: Callable[..., int]
    result: str
    operands: list[str]


def signed(value: int, bits: int) -> int:
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def is_float(kind: str) -> bool:
    return kind.removesuffix("x2") in floats.FORMATS


def clamp(value: int | float, kind: str) -> int:
    low = -(1 << width(kind) - 1) if kind[0] == "s" else 0
    return int(min(max(value, low), low + (1 << width(kind)) - 1))


def quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else -1


def extract(a: int, start: int, length: int, kind: str) -> int:
    start, length = start & 255, length & 255
    part = a >> start & (1 << length) - 1
    return signed(part, length) if kind[0] == "s" and length else part


def insert(a: int, b: int, start: int, length: int) -> int:
    mask = (1 << (length & 255)) - 1 << (start & 255)
    return b & ~mask | a << (start & 255) & mask


def permute(a: int, b: int, selector: int) -> int:
    source, result = (b << 32 | a).to_bytes(8, "little"), 0
    for i in range(4):
        byte = source[selector >> 4 * i & 7]
        result |= (255 * (byte >> 7) if selector >> 4 * i & 8 else byte) << 8 * i
    return result


SELECTORS = {  # prmt's modes, by the low two bits of its selector
    "f4e": (0x3210, 0x4321, 0x5432, 0x6543),
    "b4e": (0x5670, 0x6701, 0x7012, 0x0123),
    "rc8": (0x0000, 0x1111, 0x2222, 0x3333),
    "ecl": (0x3210, 0x3211, 0x3222, 0x3333),
    "ecr": (0x0000, 0x1110, 0x2210, 0x3210),
    "rc16": (0x1010, 0x3232, 0x1010, 0x3232),
}


def lookup(a: int, b: int, c: int, table: int) -> int:
    return sum(
        (a if i & 4 else ~a) & (b if i & 2 else ~b) & (c if i & 1 else ~c)
        for i in range(8)
        if table >> i & 1
    )


def pairwise(
    compute: Callable[..., int], bits: int, convert: Callable[[int], int] = int, count: int = 2
):
    mask = (1 << bits) - 1
    return lambda *pairs: sum(
        (compute(*[convert(p >> at & mask) for p in pairs]) & mask) << at
        for at in range(0, count * bits, bits)
    )


def integer(name: str, kinds: list[str], flags: set[str]) -> Operation:
    kind = kinds[0]
    if kind.endswith("x2"):
        single = integer(name, [kind[:-2]], flags).compute
        convert = (lambda x: signed(x, 16)) if kind[0] == "s" else int
        return Operation(pairwise(single, 16, convert), "b32", ["b32"] * 2)
    bits, same = width(kind), [kind] * 3
    wide = f"{kind[0]}{2 * bits}" if "wide" in flags else kind
    high = bits if "hi" in flags else 0
    amount = (lambda n: min(n, 32)) if "clamp" in flags else (lambda n: n & 31)
    narrow = (lambda x: signed(x, 24)) if kind[0] == "s" else (lambda x: x & 0xFFFFFF)

    def product24(a: int, b: int, c: int = 0) -> int:
        return (narrow(a) * narrow(b) >> high // 2) + c

    def top_bit(a: int) -> int:
        place = (~a if a < 0 else a).bit_length() - 1
        return bits - 1 - place if "shiftamt" in flags and place >= 0 else place

    def funnel(a: int, b: int, n: int) -> int:
        return (b << 32 | a) >> (32 - amount(n) if "l" in flags else amount(n))

    def dot(a: int, b: int, c: int) -> int:
        step = 8 if name == "dp4a" else 16
        return c + sum(
            extract(a, i * step, step, kind) * extract(b, 8 * i + high // 2, 8, kinds[1])
            for i in range(32 // step)
        )

    plain = {
        "add": operator.add,
        "sub": operator.sub,
        "div": quotient,
        "abs": abs,
        "min": min,
        "max": max,
        "rem": lambda a, b: a - quotient(a, b) * b,
        "neg": operator.neg,
        "and": operator.and_,
        "or": operator.or_,
        "xor": operator.xor,
        "not": operator.invert,
        "cnot": lambda a: int(not a),
        "sad": lambda a, b, c: abs(a - b) + c,
        "mul24": product24,
        "mad24": product24,
        "shf": funnel,
        "dp4a": dot,
        "dp2a": dot,
        "prmt": permute,
        "brev": lambda a: int(f"{a:0{bits}b}"[::-1], 2),
        "bmsk": lambda a, b: (1 << amount(b)) - 1 << amount(a),
    }
    table = {key: Operation(compute, kind, same) for key, compute in plain.items()} | {
        "mul": Operation(lambda a, b: a * b >> high, wide, same),
        "mad": Operation(lambda a, b, c: (a * b >> high) + c, wide, [kind, kind, wide]),
        "shl": Operation(lambda a, n: a << min(n, bits), kind, [kind, "u32"]),
        "shr": Operation(operator.rshift, kind, [kind, "u32"]),
        "popc": Operation(int.bit_count, "u32", same),
        "clz": Operation(lambda a: bits - a.bit_length(), "u32", same),
        "bfind": Operation(top_bit, "u32", same),
        "bfe": Operation(lambda a, b, c: extract(a, b, c, kind), kind, [kind, "u32", "u32"]),
        "bfi": Operation(insert, kind, [kind, kind, "u32", "u32"]),
        "szext": Operation(lambda a, n: extract(a, 0, amount(n), kind), kind, [kind, "u32"]),
        "lop3": Operation(lookup, kind, [kind] * 4),
    }
    for mode in flags & SELECTORS.keys():
        table["prmt"] = Operation(lambda a, b, c: permute(a, b, SELECTORS[mode][c & 3]), kind, same)
    if name not in table:
        raise Unsupported(name)
    found = table[name]
    if "sat" in flags:
        return found._replace(compute=lambda *xs: clamp(found.compute(*xs), kind))
    if "relu" in flags:
        return found._replace(compute=lambda *xs: max(found.compute(*xs), 0))
    return found


def with_carry(name: str, kind: str, flags: set[str]) -> Callable[..., int]:
    """Takes the thread, then the operands."""
    bits, carry_in = width(kind), name.endswith("c")
    mask = (1 << bits) - 1

    def compute(thread, a: int, b: int, c: int = 0) -> int:
        if name.startswith("mad"):
            a, b = a * b >> (bits if "hi" in flags else 0), c
        extra = (b & mask) + (thread.carry if carry_in else 0)
        total = (a & mask) + (-extra if name.startswith("sub") else extra)
        if "cc" in flags:
            thread.carry = int(not 0 <= total <= mask)
        return total

    return compute


ORDER = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
    "lo": operator.lt,
    "ls": operator.le,
    "hi": operator.gt,
    "hs": operator.ge,
    "num": lambda a, b: True,
    "nan": lambda a, b: False,
}
LOGIC = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


def comparison(how: str, kind: str, flags: set[str]) -> Callable[[int, int], bool]:
    if not is_float(kind):
        return ORDER[how]
    unordered, order = how == "nan" or how.endswith("u"), ORDER[how.removesuffix("u")]

    def compare(a: int, b: int) -> bool:
        x, y = floats.decode(kind, a, "ftz" in flags), floats.decode(kind, b, "ftz" in flags)
        return unordered if math.isnan(x) or math.isnan(y) else order(x, y)

    return compare


def set_predicates(how: str, kind: str, flags: set[str]) -> Operation:
    """The two bits of the result go to the destinations p and q."""
    compare = comparison(how, kind.removesuffix("x2"), flags)
    logic = next((LOGIC[flag] for flag in flags if flag in LOGIC), operator.and_)

    def compute(a: int, b: int, c: int = 1) -> int:
        if kind.endswith("x2"):
            p, q = compare(a & 0xFFFF, b & 0xFFFF), compare(a >> 16, b >> 16)
        else:
            q = not (p := compare(a, b))
        return logic(p, c) | logic(q, c) << 1

    return Operation(compute, "b2", [kind, kind, "pred"])


def conversion(to: str, source: str, flags: set[str]) -> Operation:
    if flags & {"rna", "rs", "satfinite", "pack", "tf32"}:
        raise Unsupported("this form of cvt")
    if to.endswith("x2"):
        half = conversion(to[:-2], source, flags).compute
        return Operation(lambda a, b: half(a) << 16 | half(b), to, [source] * 2)
    mode = next((m for m in floats.MODES if m in flags), "rn")
    whole = next((floats.TO_INTEGER[m] for m in floats.MODES if m + "i" in flags), None)
    after = flags if to == "f32" else flags - {"ftz"}

    def compute(a: int) -> int:
        x = floats.decode(source, a, "ftz" in flags and source == "f32") if is_float(source) else a
        if whole and math.isfinite(x):
            x = math.copysign(whole(x), x)
        if is_float(to):
            return floats.finish(to, after, floats.encode(to, x, mode))
        if math.isnan(x):
            return 1 << width(to) - 1 if 64 in (width(to), width(source)) else 0
        return clamp(x, to) if is_float(source) or "sat" in flags else x

    return Operation(compute, to, [source])


def classify(what: str, kind: str) -> Callable[[int], bool]:
    if what in floats.CLASSES:
        return lambda a: floats.CLASSES[what](floats.decode(kind, a))
    return lambda a: (
        math.isfinite(floats.decode(kind, a))
        and (floats.flushed(kind, a) != a) == (what == "subnormal")
    )


def atomic_update(name: str, kind: str, space: str) -> Callable[..., int]:
    if is_float(kind):
        return operation([name, kind] + ["ftz"] * (kind == "f32" and space == "global")).compute
    special = {
        "exch": lambda old, a: a,
        "cas": lambda old, a, b: b if old == a else old,
        "inc": lambda old, a: 0 if old >= a else old + 1,
        "dec": lambda old, a: a if not old or old > a else old - 1,
    }
    compute = special.get(name) or operation([name, kind]).compute
    return (lambda old, a: compute(signed(old, width(kind)), a)) if kind[0] == "s" else compute


def operation(opcode: list[str]) -> Operation:
    name, *rest = [part.split("::")[0] for part in opcode]
    kinds = [part for part in rest if TYPE.fullmatch(part)]
    flags = set(rest) - set(kinds)
    if name == "isspacep":
        return Operation(lambda a: memory.space_of(a) == rest[0], "pred", ["u64"])
    if not kinds or name == "cvt" and len(kinds) != 2:
        raise Unsupported(name)
    kind = kinds[-1]
    if name == "cvta":
        move = memory.from_generic if "to" in flags else memory.to_generic
        return Operation(lambda a: move(rest[-2], a), kind, [kind])
    if name == "cvt":
        return conversion(kinds[0], kind, flags)
    if name == "selp":
        return Operation(lambda a, b, p: a if p else b, kind, [kind, kind, "pred"])
    if name == "slct":
        test = comparison("ge", kind, flags)
        return Operation(lambda a, b, c: a if test(c, 0) else b, kinds[0], [kinds[0], *kinds])
    if name == "setp":
        return set_predicates(rest[0], kind, flags)
    if name == "set" and kind.endswith("x2") and not flags & LOGIC.keys():
        half = operation(
            [name, rest[0], kind[:-2] if is_float(kinds[0]) else "u16", kind[:-2], *flags]
        )
        return Operation(pairwise(half.compute, 16), "b32", [kind] * 2)
    if name == "set" and not kind.endswith("x2"):
        test = set_predicates(rest[0], kind, flags)
        true = floats.encode(kinds[0], 1.0) if is_float(kinds[0]) else -1
        return Operation(lambda *xs: true * (test.compute(*xs) & 1), kinds[0], test.operands)
    if name == "testp":
        return Operation(classify(rest[0], kind), "pred", [kind])
    if not is_float(kind):
        return integer(name, kinds, flags)
    if len(kinds) > 1:
        raise Unsupported("mixed precision")
    compute = floats.arithmetic(name, kind.removesuffix("x2"), flags)
    if kind.endswith("x2"):
        compute = pairwise(compute, width(kind) // 2)
    return Operation(compute, kind, [kind] * 3)
