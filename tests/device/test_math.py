"""The accuracy and cost of the emitted math. Only the class Bounds heeds $DEVK_TARGET.

`test_math.py --table COUNT` prints the tables of docs/device-library.md from COUNT inputs each.
"""

import contextlib
import functools
import math
import os
import random
import subprocess
import sys
import unittest
from pathlib import Path
from unittest import mock

from fit_constants import lgamma_zero
from gmpy2 import exp2, mpfr, rec_sqrt
from harness import HERE, Module, build, build_for, devk, pack, unpack
from math_reference import DOUBLE, FLOAT, FUNCTIONS, inputs
from ptxsim import floats

COUNT = 400
# How far the PTX ISA lets each approximation be from the correctly rounded result, in ulp.
ALLOWANCE = {"ex2": 2, "rcp": 1, "rsqrt": 1}
APPROXIMATED = {"ex2": exp2, "rcp": lambda x: 1 / x, "rsqrt": rec_sqrt}
# The float functions that use one. ex2's allowance alone is all of expf's bound.
ROUGH = ["exp", "exp2", "log10", "pow", "tanh", "erf", "tgamma", "lgamma", "cbrt", "rsqrt"]
SKEWED_BOUNDS = {"exp": 3.25}
HOT = {
    "exp": [(-80, 80)],
    "log": [(0, 1000)],
    "sin": [(-100, 100)],
    "cos": [(-100, 100)],
    "tanh": [(-3, 3)],
    "erf": [(-3, 3)],
    "pow": [(0, 10), (-10, 10)],
}


def kernel(name, form, call):
    return f"""
    #undef F
    #define F(name) name{form.suffix and "##f"}
    __global__ void try_{name}_{form.type}(int n, const {form.type} *in, {form.type} *out) {{
      _Pragma("nounroll") for (int i = 0; i < n; i++) {{
        {form.type} x = in[3 * i], y = in[3 * i + 1], z = in[3 * i + 2];
        out[i] = {call};
      }}
    }}"""


def source(names, forms):
    def call(name):
        function = FUNCTIONS[name]
        return function.call or f"F({name})({', '.join('xyz'[: function.arity])})"

    kernels = [kernel(name, form, call(name)) for name in names for form in forms]
    return "#include <devk/cuda.h>" + "".join(kernels)


def run(module, name, form, arguments):
    given = pack(form.code, [x for each in arguments for x in (*each, 0, 0)[:3]])
    out = pack(form.code, [0] * len(arguments))
    stats = module.launch(f"try_{name}_{form.type}", args=[len(arguments), given, out])
    return unpack(form.code, out), stats


@functools.cache
def cases(name, form, count):
    return [(each, FUNCTIONS[name].exact(*map(mpfr, each))) for each in inputs(name, form, count)]


def worst_error(module, name, form, count):
    """The error and the arguments that give it."""
    tried = cases(name, form, count)
    results, _ = run(module, name, form, [arguments for arguments, _ in tried])
    return max((form.error(got, exact), given) for got, (given, exact) in zip(results, tried))


@contextlib.contextmanager
def skewed(directions):
    """Within this, each approximate instruction is as far off as it may be."""
    faithful = floats.arithmetic

    def arithmetic(name, kind, flags):
        compute = faithful(name, kind, flags)
        if "approx" not in flags:
            return compute

        def off(operand):
            bits, x = compute(operand), floats.decode(kind, operand)
            nearest, sign = floats.decode(kind, bits), directions[name != "ex2"]
            if not (x and 0 < nearest < 3e38):
                return bits
            step = float(FLOAT.ulp(APPROXIMATED[name](mpfr(x))))
            value = max(nearest + sign * ALLOWANCE[name] * step, 0.0)
            return floats.encode(kind, value, "rm" if sign > 0 else "rp")

        return off

    with mock.patch.object(floats, "arithmetic", arithmetic):
        yield


def skewed_errors(names, count, *flags):
    worst, module = dict.fromkeys(names, (0, ())), build(source(names, [FLOAT]), *flags)
    for directions in ((1, -1), (-1, 1), (1, 1), (-1, -1)):
        with skewed(directions):
            module.compiled.clear()
            worst = {n: max(worst[n], worst_error(module, n, FLOAT, count)) for n in names}
    return worst


def instruction_counts(*flags):
    """Per call, beyond those of a kernel that only copies its arguments."""
    text = source(HOT, [FLOAT]) + kernel("one", FLOAT, "x") + kernel("two", FLOAT, "x + y")
    module, rng, counts = build(text, *flags), random.Random(1), {}
    for name, ranges in HOT.items():
        arguments = [[rng.uniform(*each) for each in ranges] for _ in range(200)]
        total = run(module, name, FLOAT, arguments)[1].instructions
        base = run(module, ("one", "two")[len(ranges) - 1], FLOAT, arguments)[1].instructions
        counts[name] = (total - base) / len(arguments) + len(ranges) - 1
    return counts


def has_toolkit():
    return devk(source(["exp"], [FLOAT]), "--math=libdevice").returncode == 0


class Bounds(unittest.TestCase):
    def assert_bounds(self, names, count, *flags):
        module = build_for(source(names, [FLOAT, DOUBLE]), *flags)
        for name in names:
            for form in (FLOAT, DOUBLE):
                with self.subTest(name + form.suffix):
                    error, arguments = worst_error(module, name, form, count)
                    self.assertLessEqual(error, FUNCTIONS[name].limit(form), arguments)

    def test_bounds(self):
        self.assert_bounds(FUNCTIONS, COUNT)

    def test_bounds_unoptimized(self):
        self.assert_bounds(HOT, COUNT // 5, "-O0")

    def test_bounds_survive_contraction(self):
        self.assert_bounds(["pow", "sin", "log1p", "tgamma"], COUNT, "-ffp-contract=fast")

    def test_lgamma_beside_its_negative_zeros(self):
        module, rng = build(source(["lgamma"], [FLOAT, DOUBLE])), random.Random(1)
        for form in (FLOAT, DOUBLE):
            points = []
            for pole, rest in map(lgamma_zero, range(36)):
                points += [pole + rest + step * form.ulp(pole + rest) for step in range(-2, 3)]
                points += [pole + rest * rng.uniform(0.5, 1.5) for _ in range(COUNT // 40)]
            points = unpack(form.code, pack(form.code, list(map(float, points))))
            for x, got in zip(points, run(module, "lgamma", form, [(x,) for x in points])[0]):
                self.assertLessEqual(form.error(got, FUNCTIONS["lgamma"].exact(mpfr(x))), 16, x)

    def test_constants_fold_to_what_the_device_computes(self):
        """And so never to what the host's libm says."""
        names = "exp exp2 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf pow"
        calls = [
            f"{name}({', '.join([f'V({x / 16})', 'V(2.7)'][: FUNCTIONS[name].arity])})"
            for name in names.split()
            for x in range(1, 16, 2)
        ]
        body = "".join(f"*out++ = {call};" for call in calls)
        text = f"#include <math.h>\n__global__ void test(double *out) {{ {body} }}"
        results = [pack("d", [0] * len(calls)) for _ in range(2)]
        for out, value in zip(results, ("x", "((volatile double){x})")):
            build(text, f"-DV(x)={value}").launch("test", args=[out])
        self.assertNotIn("fma.", devk(text, "-DV(x)=x").stdout)
        self.assertEqual(*(unpack("d", out) for out in results))

    def test_exact_results_are_exact(self):
        known = {
            "pow": [((b, e), b**e) for b in (2, 3, 5, 7, 10, -3) for e in range(8)],
            "log10": [((10**e,), e) for e in range(11)],
            "log2": [((2.0**e,), e) for e in range(-140, 127, 19)],
            "cbrt": [((n**3,), n) for n in range(-30, 30)],
            "tgamma": [((n + 1,), math.factorial(n)) for n in range(11)],
            "hypot": [((3, 4), 5), ((5, 12), 13)],
        }
        module = build_for(source(known, [FLOAT, DOUBLE]))
        for name, pairs in known.items():
            for form in (FLOAT, DOUBLE):
                arguments, want = zip(*pairs)
                self.assertEqual(run(module, name, form, arguments)[0], list(want), name)


class Ptx(unittest.TestCase):
    def test_bounds_with_the_roughest_hardware(self):
        for name, (error, arguments) in skewed_errors(ROUGH, COUNT).items():
            with self.subTest(name):
                bound = SKEWED_BOUNDS.get(name, FUNCTIONS[name].limit(FLOAT))
                self.assertLessEqual(error, bound, arguments)

    def test_only_fast_math_approximates(self):
        names = ["sin", "cos", "tan", "exp", "exp10", "log", "log2", "log10", "pow", "tgamma"]
        text, arguments = source(names, [FLOAT]), [(0.3, 2.5), (2.25, -1.5), (7, 0.75)]
        self.assertNotRegex(devk(text).stdout, r"(sin|cos|lg2|div|sqrt)\.approx")
        self.assertRegex(devk(text, "-ffast-math").stdout, r"sin\.approx")
        module = build(text, "-ffast-math")
        for name in names:
            for got, each in zip(run(module, name, FLOAT, arguments)[0], arguments):
                exact = FUNCTIONS[name].exact(*map(mpfr, each[: FUNCTIONS[name].arity]))
                self.assertAlmostEqual(got / float(exact), 1, 4, name)

    def test_hot_functions_cost_no_more_than_libdevice(self):
        if not has_toolkit():
            self.skipTest("no CUDA toolkit")
        theirs = instruction_counts("--math=libdevice")
        for name, count in instruction_counts().items():
            with self.subTest(name):
                self.assertLessEqual(count, theirs[name])


class Libdevice(unittest.TestCase):
    FOREIGN = """
    declare float @__nv_sinf(float)
    define ptx_kernel void @test(ptr %p) {
      %x = load float, ptr %p
      %y = call float @__nv_sinf(float %x)
      store float %y, ptr %p
      ret void
    }"""

    def sine_by(self, *flags):
        cell = pack("f", [1e6])
        build(self.FOREIGN, "-x", "ir", *flags).launch("test", args=[cell])
        return unpack("f", cell)[0]

    def test_its_names_work_without_it(self):
        self.assertAlmostEqual(self.sine_by(), math.sin(1e6), 6)

    def test_no_toolkit_is_an_error(self):
        done = devk(source(["exp"], [FLOAT]), "--math=libdevice", env={"CUDA_HOME": str(HERE)})
        self.assertEqual(done.returncode, 1)
        self.assertIn("needs a CUDA toolkit", done.stderr)

    def test_results_are_nvccs(self):
        nvcc = Path(os.environ.get("CUDA_HOME", "/usr/local/cuda")) / "bin/nvcc"
        if not (has_toolkit() and nvcc.exists()):
            self.skipTest("no CUDA toolkit")
        names = [*HOT, "asin", "acosh", "hypot", "erfc", "tgamma", "fmod", "cbrt", "sincos", "sqrt"]
        text = source(names, [FLOAT, DOUBLE])
        theirs = subprocess.check_output(
            [nvcc, "-w", "-ptx", "-x", "cu", "-", "-o", "/dev/stdout"],
            input=text.replace("#include <devk/cuda.h>", 'extern "C" {') + "}",
            text=True,
        )
        modules = build(text, "--math=libdevice"), Module(theirs)
        for name in names:
            for form in (FLOAT, DOUBLE):
                got, want = (run(each, name, form, inputs(name, form, 40))[0] for each in modules)
                self.assertEqual(str(got), str(want), name + form.suffix)
        self.assertAlmostEqual(self.sine_by("--math=libdevice", "-O0"), math.sin(1e6), 6)


def print_tables(count):
    module, rough = build(source(FUNCTIONS, [FLOAT, DOUBLE])), skewed_errors(ROUGH, count)
    for name, function in FUNCTIONS.items():
        single, double = (worst_error(module, name, form, count)[0] for form in (FLOAT, DOUBLE))
        skew = f"{rough[name][0]:.2f}" if name in rough else ""
        bounds = function.limit(FLOAT), function.limit(DOUBLE)
        print(f"| `{name}` | {single:.2f} | {skew} | {bounds[0]} | {double:.2f} | {bounds[1]} |")
    if has_toolkit():
        theirs = instruction_counts("--math=libdevice")
        for name, ours in instruction_counts().items():
            print(f"| `{name}f` | {ours:.1f} | {theirs[name]:.1f} |")
        print("libdevice's expf, skewed:", skewed_errors(["exp"], count, "--math=libdevice"))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--table"]:
        print_tables(int(sys.argv[2]))
    else:
        unittest.main()
