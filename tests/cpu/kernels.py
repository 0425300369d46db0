"""Seeded random kernels that have no race and no undefined behaviour, and so one right answer."""

import random

ROWS, INPUTS = 6, 4096
# For each thread: the rows, a result, a byte, a word in reverse order and three words together.
OUTPUTS = ROWS + 6
BLOCKS = ["32", "64", "96", "256", "1024", "37", "5", "100", "1", "16,16", "32,3", "7,5,2", "20,3"]

HEAD = f"""#include <devk/cuda.h>
#include <assert.h>
typedef unsigned U;
typedef struct {{ U low, high; }} pair;
enum {{ ROWS = {ROWS}, INPUTS = {INPUTS} }};
#define FLAT ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x)
#define SIZE (blockDim.x * blockDim.y * blockDim.z)
__shared__ U cells[1024], counters[4];
__noinline__ static U scramble(U x) {{ return x * 2654435761u ^ x >> 7; }}
__noinline__ static pair divide(U x, U y) {{ return (pair){{x % (y | 1), x / (y | 1)}}; }}
HELPER static U exchange(U value, U shift, U count) {{
  cells[FLAT] = value;
  __syncthreads();
  value = cells[(FLAT + shift % 1024) % count];
  if (count % 8 == 0)
    for (int i = 0; i < 8; i++)
      value = value * 3 + (cells + FLAT / 8 * 8)[i];
  __syncthreads();
  return value;
}}
"""
# Deep loops of arithmetic persuade the cost model to make a vector form of whatever follows.
BALLAST = (
    "".join(
        f"for (U {name} = 0; {name} < 1 + seed % 2 + in[{name}] / 100; {name}++)" for name in "abcd"
    )
    + f"{{ {'v1 = (v1 ^ v1 >> 9) * 69069 + d;' * 12} }}"
)


class Generator:
    """`v` variables differ between threads. `u` variables are the same in a whole block, and
    change only where all its threads run together. `i` variables follow the thread's number."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.has_barriers, self.has_warps, self.has_array = (self.chance(0.5) for _ in range(3))
        self.block = self.pick(*BLOCKS)

    def chance(self, share):
        return self.random.random() < share

    def pick(self, *choices):
        return self.random.choice(choices)

    def fresh(self):
        self.names += 1
        return f"n{self.names}"

    def number(self):
        return f"{self.pick(1, 2, 3, 5, 7, 8, 15, 16, 31, 32, 33, 100, 255)}u"

    def uniform(self):
        leaf = self.pick("u0", "u1", "blockIdx.x", "seed", self.number())
        return self.pick(leaf, f"({leaf} + u1)", f"(u0 ^ {leaf})", f"in[{leaf} % INPUTS]")

    def index(self):
        """Mostly consecutive, but with every way to wrap."""
        base = self.pick("i0", "i1", "t", "g", "threadIdx.x")
        base = self.pick(base, f"({base} + {self.uniform()} % 300)", f"({base} * 2)")
        wide = self.pick("250", "65530", "0x7ffffff0u", "0xfffffff0u")
        return self.pick(
            f"{base} % INPUTS",
            f"{base} % ({self.uniform()} % 99 + 1)",
            f"{base} / {self.number()} % INPUTS",
            f"({base} >> {self.pick(1, 4, 5)}) % INPUTS",
            f"min({base}, {self.uniform()} % INPUTS)",
            f"(unsigned char)({base} + {wide})",
            f"128 + (signed char)({base} + {wide})",
            f"2048 + (int)({base} + {wide}) % (int)({self.uniform()} % 50 + 1)",
            f"2048 + (int)({base} + {wide}) / (int)({self.uniform()} % 50 + (1 << 21))",
            f"(unsigned long)({base} + {wide}) % 4093",
            f"2048 + min(max((int)({base} + {wide}), -9), 99)",
            f"INPUTS - 1 - {base} % INPUTS",
            "v0 % INPUTS",
        )

    def value(self, depth=2):
        if depth == 0:
            return self.pick("v0", "v1", "v2", "t", "i0", self.uniform())
        a, b = self.value(depth - 1), self.value(depth - 1)
        kind = self.pick("U", "U", "unsigned char", "short", "unsigned long")
        return self.pick(
            f"({a} {self.pick(*'+-*^|&')} {b})",
            f"({a} + (U)((const {kind} *)in)[{self.index()}])",
            f"({a} ^ in[{self.index()}])",
            f"({b} % 4 ? {a} / ({b} % 4) : 9)",
            f"({a} >> {b} % 32)",
            f"({self.condition()} ? {a} : {b})",
            f"(U)(({a} % 999) * 0.5f + sqrtf({b} % 77))",
            f"(U)({a} * 0x100000001ul >> {b} % 64)",
            f"(U)(__popc({a}) + __clz({b}))",
            f"((const uint2 *)in)[{self.index()}].y",
            self.pick(f"scramble({a})", f"divide({a}, {b}).{self.pick('low', 'high')}", a),
            f"local[{a} % 5]" if self.has_array else b,
        )

    def condition(self):
        subject = self.pick(self.value(0), self.value(0), "t", "t / 32", self.uniform())
        return self.pick(f"{subject} % {self.pick(2, 3, 5)}", f"{subject} % 128 < {self.number()}")

    def simple(self):
        name, row = self.pick("v0", "v1", "v2"), self.random.randrange(ROWS)
        return self.pick(
            f"{name} += {self.value()};",
            f"{name} = {name} * 3 + {self.value()};",
            f"{name} = {self.uniform()};",
            f"{self.pick('i0', 'i1')} += {self.uniform()} % 64;",
            f"out[{row} * total + g] += {self.value()};",
            f"((unsigned char *)out)[(ROWS + 1) * total * 4 + g] ^= {self.value(1)};",
            f"out[(ROWS + 3) * total - 1 - g] += {self.value(1)};",
            f"out[(ROWS + 3) * total + 3ul * g + {row % 3}] += {self.value(1)};",
            f"atomicAdd(&sums[{self.value(0)} % 4], {self.value(1)});",
            f"local[{self.value(0)} % 5] += {name};" if self.has_array else f"{name} ^= t;",
            "assert(t < 1024 + seed);",
        )

    def meeting(self):
        """Only where all threads of the block are together."""
        name, offset = self.pick("v0", "v1", "v2"), self.pick(1, 2, 5, 16, "u0 % 32")
        choices = [f"u{self.pick(0, 1)} += {self.uniform()};"]
        if self.has_barriers:
            choices += [
                f"{name} += exchange({self.value(1)}, {self.value(0)}, count);",
                f"u1 += __syncthreads_count({self.condition()});",
                f"atomicAdd(&counters[t % 4], {name}); __syncthreads();"
                f" {name} += counters[u0 % 4]; __syncthreads();",
            ]
        if self.has_warps:
            choices += [
                f"{name} += __shfl_up_sync(~0u, {self.value(1)}, {offset}, {self.pick(8, 32)});",
                f"{name} += __shfl_sync(~0u, {self.value(1)}, {self.value(0)} % lanes);",
                f"{name} += __shfl_sync(~0u, {name} * 0x10001ul << 9, u0 % lanes) >> 20;",
                f"if (lanes == 32) {name} += __shfl_xor_sync(~0u, {self.value(1)}, {offset});",
                f"{name} ^= __ballot_sync(~0u, {self.condition()});",
                f"{name} += __match_any_sync(~0u, {name} % 3) + __reduce_max_sync(~0u, v0);",
                f"{{ bool joins = {self.condition()}; U m = __ballot_sync(~0u, joins);"
                f" if (joins) {name} += __shfl_sync(m, v1, __ffs(m) - 1); }}",
            ]
        return self.pick(*choices)

    def statement(self, depth, together, in_loop):
        def body(together=False, in_loop=in_loop and not together):
            return self.statements(depth - 1, together, in_loop)

        kind = self.random.randrange(12 if depth else 5)
        name = self.fresh()
        if kind < 2 and together:
            return self.meeting()
        if kind == 4 and in_loop:
            return f"if ({self.condition()}) {self.pick('break', 'continue')};"
        if kind == 5:
            return f"if ({self.condition()}) {body()} else {body()}"
        if kind == 6:
            return f"if ({self.uniform()} % 3) {body(together, in_loop)}"
        if kind == 7:
            loop = f"for (U {name} = 0, end = {self.value(0)} % 5; {name} < end; {name}++)"
            return f"{loop} {{ v2 += {name}; {body(False, True)} }}"
        if kind == 8:
            loop = f"for (U {name} = 0, end = {self.uniform()} % 4; {name} < end; {name}++)"
            return f"{loop} {body(together, not together)}"
        if kind == 9:
            cases = "".join(f"case {n}: {body()} {self.pick('break;', '')}" for n in (0, 1, 3))
            return f"switch ({self.value(0)} % 5) {{ {cases} }}"
        if kind == 10:
            leave = f"if ({self.condition()}) goto {name};"
            inner = f"for (U b = 0; b < v1 % 3 + 1 && b < 3; b++) {{ {leave} {self.simple()} }}"
            return f"for (U a = 0; a < u0 % 3; a++) {{ {inner} {body(False, True)} }} {name}:;"
        if kind == 11 and not (self.has_barriers or self.has_warps):
            return f"if ({self.condition()} && {self.condition()}) {{ {self.simple()} return; }}"
        return self.simple()

    def statements(self, depth, together, in_loop):
        count = self.random.randint(1, 3) + 3 * (depth == 3)
        lines = [self.statement(depth, together, in_loop) for _ in range(count)]
        return "{\n" + "\n".join(lines) + "\n}"

    def source(self):
        start = "if (t == 0) for (int i = 0; i < 4; i++) counters[i] = 0;\n__syncthreads();"
        return f"""#define HELPER {self.pick("", "", "", "", "__noinline__")}
{HEAD}
__global__ void test(U *out, U *sums, const U *in, U seed) {{
U t = FLAT, total = SIZE * gridDim.x, g = blockIdx.x * SIZE + t;
U count = SIZE - {self.pick("0", "SIZE / 3")}, lanes = min(count - t / 32 * 32, 32u);
if (t >= count) return;
U u0 = seed, u1 = blockIdx.x, i0 = t, i1 = g + seed, v0 = in[g % INPUTS], v1 = g, v2 = 0;
U local[5] = {{1, 2, t}};
{start if self.has_barriers else ""}
{BALLAST if self.chance(0.8) else ""}
{self.statements(3, True, False)}
out[ROWS * total + g] = v0 + 3 * v1 + 5 * v2 + 7 * i0 + 11 * i1 + u0 + u1;
}}
"""
