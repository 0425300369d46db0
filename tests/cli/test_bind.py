"""--bind specializes kernels, keeps their signatures, and is checked at launch."""

import struct
import unittest

from common import KERNEL, CommandTest
from ptxsim import Buffer, Module

DIVIDE = """
struct nothing {};
[[clang::device_kernel]] void divide(int *out, struct nothing gap, int n, int d) { *out = n / d; }
[[clang::device_kernel]] void scale(float *n, float d) { *n *= d; }
"""
SCALARS = {
    "bool": ("true", 1),
    "signed char": ("-128", -128),
    "unsigned short": ("0xffff", 65535),
    "long": ("-5000000000", -5000000000),
    "_BitInt(40)": ("-3", -3),
    "__int128": ("-7", -7),
    "enum { LOW, HIGH = 9 }": ("9", 9),
    "_Float16": ("2.5", 2.5),
    "__bf16": ("-0.5", -0.5),
    "float": ("1e3", 1000),
    "double": ("0.125", 0.125),
}


class Bind(CommandTest):
    def quotient(self, ptx, n, d):
        out = Buffer(4)
        stats = Module(ptx).launch("divide", grid=(1, 1, 1), block=(1, 1, 1), args=[out, n, d])
        return struct.unpack("i", out.data)[0], stats.instructions

    def run_divide(self, *words, status=0):
        source = self.write("k.c", DIVIDE)
        words = ("out=zeros:1", "n=100", "--print", "out", *words)
        return self.devk("run", source, "divide", *words, status=status)

    def test_the_value_is_compiled_in_and_the_signature_stays(self):
        ptx = self.ptx(DIVIDE, "--bind", "d=7")
        self.assertNotIn("div.s32", ptx)
        self.assertEqual(self.quotient(ptx, -100, 7)[0], -14)
        self.assertEqual(self.kernels(DIVIDE, "--bind", "d=7"), self.kernels(DIVIDE))

    def test_values_do_not_share_a_cache_entry_and_the_last_wins(self):
        for divisor in (3, 5):
            ptx = self.ptx(DIVIDE, "--bind", "d=9", f"--bind=divide.d={divisor}")
            self.assertEqual(self.quotient(ptx, 30, divisor)[0], 30 // divisor)

    def test_every_scalar_type_on_every_level(self):
        for type_, (text, value) in SCALARS.items():
            source = f"typedef {type_} t;" if "enum" in type_ else f"#define t {type_}"
            source += "\n[[clang::device_kernel]] void k(double *out, t x) { *out = x; }"
            for level in ("-O0", "-O3"):
                with self.subTest(type=type_, level=level):
                    words = ("k", level, f"--bind=x={text}", "out=zeros:1", "--print", "out")
                    done = self.devk("run", self.write("k.c", source), *words)
                    self.assertEqual(float(done.stdout), value)

    def test_a_kernel_called_by_another_keeps_its_general_form_there(self):
        source = """[[clang::device_kernel]] void inner(int *out, int n) { *out = n; }
            [[clang::device_kernel]] void outer(int *out) { inner(out, 4); }"""
        words = ("outer", "--bind", "n=9", "out=zeros:1", "--print", "out")
        self.assertEqual(self.devk("run", self.write("k.c", source), *words).stdout.split(), ["4"])

    def test_ir_parameters_go_by_name_or_position(self):
        source = """define ptx_kernel void @divide(ptr %out, i32 %n, i32) {
            %q = sdiv i32 %n, %0
            store i32 %q, ptr %out
            ret void }"""
        ptx = self.ptx(source, "--bind", "n=84", "--bind", "3=2", name="k.ll")
        self.assertEqual(self.quotient(ptx, 0, 0)[0], 42)

    def test_a_launch_with_another_value_is_refused(self):
        self.assertEqual(self.run_divide("--bind", "d=7", "d=7").stdout.split(), ["14"])
        self.assertEqual(self.run_divide("--bind", "divide.d=7").stdout.split(), ["14"])
        self.assertIn("--bind d=7", self.run_divide("--bind", "d=7", "d=8", status=2).stderr)

    def test_each_part_of_a_large_module_records_its_own_kernels(self):
        body = "for (int i = 0; i < n; i++) p[i] = p[i + 1] * 3;" * 8
        source = "".join(
            f"[[clang::device_kernel]] void k{i}(int *p, int n) {{ {body} }}\n" for i in range(12)
        )
        ptx = self.ptx(source, "--bind", "n=4")
        for i in range(12):
            self.assertEqual(ptx.count(f" __devk_bound_k{i}["), 1)

    def test_mistakes_are_named(self):
        for word, message in {
            "d": "takes PARAM=VALUE",
            "size=1": "no kernel has a parameter 'size'",
            "out=0": "no kernel has a parameter 'out' that is a number",
            "d=0.5": "is not a whole number, for parameter 'd' (int) of kernel 'divide'",
            "n=4294967296": "out of range",
        }.items():
            done = self.devk(self.write("k.c", DIVIDE), "--bind", word, status=2)
            self.assertIn(message, done.stderr)
        narrow = KERNEL.replace("int *p", "int *p, unsigned _BitInt(70) n")
        done = self.devk(self.write("k.c", narrow), "--bind", f"n={2**70}", status=2)
        self.assertIn("out of range", done.stderr)


if __name__ == "__main__":
    unittest.main()
