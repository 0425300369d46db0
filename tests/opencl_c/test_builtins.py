"""Runs the builtins through devk and through the OpenCL driver's own compiler, and compares.

Each call runs as a scalar and at one vector width; with DEVK_ALL_WIDTHS=1, at every width.
"""

import math
import os
import random
import re
import struct
import unittest

from calls import CODES, FAMILIES, INTEGERS
from devices import DEVICES, run
from driver import Driver
from opencl_tools import usable

COUNT = 256  # values of each type for each of x, y and z
ROW = 8 * COUNT  # bytes
CALLS_IN_A_KERNEL = 120
HALF = """
#ifdef __DEVK__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define HALF(n, x) convert_half##n(x)
#else
#define HALF(n, x) ({ short16 h; vstore_half##n(x, 0, (half *)&h); vload_half##n(0, (half *)&h); })
#endif
"""
SPECIAL = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, math.inf, -math.inf, math.nan]
EXTREME = {
    "float": [1e-40, -1.2e-38, 3e38, 2.0**31, -(2.0**63), 65519.0],
    "double": [5e-320, -2.3e-308, 1.7e308, 2.0**31 - 0.5, 2.0**64, 1e-46],
}


def operands(kind, tame):
    """x and y begin with every pair of twelve of the edge values."""
    generator, bits = random.Random(kind), 8 * struct.calcsize(CODES[kind])
    if kind in INTEGERS:
        low = 0 if kind.startswith("u") else -(1 << bits - 1)
        high = low + (1 << bits) - 1
        edges = [0, 1, 2, 7, bits, low, low + 1, high, high - 1, high // 2 + 1, max(low, -1), 100]
        noise = [
            generator.randint(low, high) >> generator.randrange(bits) for _ in range(3 * COUNT)
        ]
    else:
        edges = [0.5, -1.5, 2.5, 3, -7.25] if tame else SPECIAL + EXTREME[kind]
        scales = [100] if tame else [1, 1, 1e-5, 10, 300, 1e5, 1e19]
        noise = [generator.uniform(-1, 1) * generator.choice(scales) for _ in range(3 * COUNT)]
    pairs = [(x, y) for x in edges for y in edges[:12]]
    rows = [noise[row * COUNT :][:COUNT] for row in range(3)]
    for at, (x, y) in zip(generator.sample(range(COUNT), len(pairs)), pairs):
        rows[0][at], rows[1][at] = x, y
    return rows


KINDS = [(kind, tame) for kind in CODES if kind != "half" for tame in (False, True)]
OPERANDS = {key: operands(*key) for key in KINDS}
EXPONENTS = [[0, 1, -1, 2, 3, -4, 7, 130, -150, 2**31 - 1, -5][i % 11] for i in range(COUNT)]


def input_bytes():
    rows = [("i", EXPONENTS)] + [(CODES[k[0]], row) for k in KINDS for row in OPERANDS[k]]
    noise = random.Random(0).randbytes(2 * ROW)
    return noise + b"".join(struct.pack(f"<{COUNT}{c}", *row).ljust(ROW, b"\0") for c, row in rows)


def result_type(call, width):
    is_test = call.text.startswith(("is", "signbit"))
    return "int" if is_test and width == 1 else call.result or call.type


def statement(call, width, index):
    lanes, stride = str(width) if width > 1 else "", width + (width == 3)
    first, result = 3 + 3 * KINDS.index((call.type, call.tame)), result_type(call, width)
    loads = [
        f"{kind}{n} {name} = ((global const {kind}{n} *)(in + {row * ROW}))[i];"
        for name, kind, n, row in [
            *((name, call.type, lanes, first + row) for row, name in enumerate("xyz")),
            *((name, call.type, "", first + row) for row, name in ((1, "sy"), (2, "sz"))),
            ("n", "int", lanes, 2),
        ]
        if re.search(rf"\b{name}\b", call.text)
    ]
    spare = f"{call.second}{lanes} spare;" if call.second else ""
    cell = f"((global {result}{'' if call.reduces else lanes} *)(out + {index * ROW}))[i]"
    text = call.text.replace("N", lanes)
    return f"if (i < {COUNT // stride}) {{ {' '.join(loads)} {spare} {cell} = ({text}); }}\n"


def agree(call, kind, got, want):
    if kind in INTEGERS or not (math.isfinite(got) and math.isfinite(want)):
        return got == want or (got != got and want != want)
    if got == want == 0:
        return call.tame or call.any_zero or math.copysign(1, got) == math.copysign(1, want)
    ulp = max(math.ulp(want) * 2**29, 2.0**-149) if kind == "float" else math.ulp(want)
    return abs(got - want) <= call.ulps * ulp


def differences(call, width, got, want, threads):
    kind, stride = result_type(call, width), width + (width == 3)
    form = f"<{COUNT}{CODES[kind]}"
    pairs = zip(struct.unpack_from(form, got), struct.unpack_from(form, want))
    for at, (ours, theirs) in enumerate(pairs):
        thread, lane = (at, 0) if call.reduces else divmod(at, stride)
        if thread < threads and lane < width and not agree(call, kind, ours, theirs):
            span = slice(at * stride, at * stride + width) if call.reduces else slice(at, at + 1)
            x, y, z = (row[span] for row in OPERANDS[call.type, call.tame])
            given = f"{x} {y} {z} n={EXPONENTS[at]}"
            yield f"{call.text} {call.type}/{width} {given}: {ours} != {theirs}"


def instances(family):
    for index, call in enumerate(family()):
        widths = call.widths
        if not os.environ.get("DEVK_ALL_WIDTHS"):
            widths = sorted({widths[0], widths[1 + index % (len(widths) - 1)]})
        yield from ((call, width) for width in widths)


class Builtins(unittest.TestCase):
    def compare(self, batch):
        source = HALF + "kernel void test(global uchar *out, global const uchar *in) {\n"
        source += "size_t i = get_global_id(0); double16 room[3];\n"
        source += "".join(statement(*each, index) for index, each in enumerate(batch)) + "}\n"
        arguments = [bytes(ROW * len(batch)), input_bytes()]
        want = Driver().run(source, arguments, COUNT // 32, 32)
        for device in DEVICES:
            threads = 32 if device == "ptxsim" else COUNT
            got = run(device, source, arguments, threads // 32, 32)
            for index, each in enumerate(batch if got else []):
                rows = got[index * ROW :][:ROW], want[index * ROW :][:ROW]
                if found := list(differences(*each, *rows, threads)):
                    yield f"{device}: {len(found)} such as {found[0]}"

    def check(self, family):
        every = list(instances(family))
        batches = [every[at:][:CALLS_IN_A_KERNEL] for at in range(0, len(every), CALLS_IN_A_KERNEL)]
        if wrong := [line for batch in batches for line in self.compare(batch)]:
            self.fail("\n".join(wrong))


for each_family in FAMILIES:
    setattr(Builtins, f"test_{each_family.__name__}", lambda self, f=each_family: self.check(f))

if __name__ == "__main__":
    usable(["spirv"])
    unittest.main()
