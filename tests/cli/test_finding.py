"""Which functions are kernels, and how they are described."""

import re
import struct
import unittest

from common import CommandTest
from ptxsim import Buffer, Module

SPELLINGS = "device_kernel nvptx_kernel amdgpu_kernel spir_kernel sycl_kernel __kernel".split()
CONVENTIONS = {"nvptx": "ptx_kernel", "amdgpu": "amdgpu_kernel", "spirv": "spir_kernel"}


def every_form():
    for word in SPELLINGS:
        wrapped = f"__{word.strip('_')}__"
        for form in (
            f"__attribute__(({word}))",
            f"__attribute__((cold, {wrapped}))",
            f"[[clang::{word}]]",
            f"[[maybe_unused, _Clang::{wrapped}]]",
        ):
            yield word, form
    yield from (("__kernel", "__kernel"), ("__global__", "__global__"))


class Finding(CommandTest):
    def names(self, source, *words):
        listed = [kernel["name"] for kernel in self.kernels(source, *words)]
        self.assertEqual(
            sorted(re.findall(r"\.entry (\w+)", self.ptx(source, *words))), sorted(listed)
        )
        return listed

    def test_every_spelling_in_every_form_on_every_target(self):
        forms = list(every_form())
        source = "".join(
            f"{form} void k{i}(int *p) {{ *p = {i}; }}\n" for i, (_, form) in enumerate(forms)
        )
        for target, convention in CONVENTIONS.items():
            listed = self.kernels(source, "--target", target)
            self.assertEqual([k["spelling"] for k in listed], [word for word, _ in forms])
            ir = self.ptx(source, "--target", target, "--emit", "llvm")
            self.assertEqual(
                len(re.findall(rf"define .*{convention} void @k\d+\(", ir)), len(forms)
            )

    def test_places_of_the_attribute(self):
        for word in ("device_kernel", "spir_kernel"):
            self.write(
                "k.h",
                "#pragma GCC system_header\nK void in_header(int *);\nK void elsewhere(void);",
            )
            source = f"""#define K __attribute__(({word}))
                #pragma clang diagnostic ignored "-Weverything"
                #include "k.h"
                void in_header(int *p) {{}}
                void after(void) {{}} K void after(void);
                void trailing(void) K, plain(void); void trailing(void) {{}} void plain(void) {{}}
                #define PAIR(n) static void n##_helper(void) {{}} K void n(void) {{ n##_helper(); }}
                PAIR(pair)
                #define PASTED(a) __attribute__((a##_kernel))
                PASTED({word.split("_")[0]}) static inline void pasted(void) {{}}"""
            self.assertEqual(
                self.names(source, "-w"), ["in_header", "after", "trailing", "pair", "pasted"]
            )

    def test_the_words_stay_identifiers(self):
        source = """struct sycl_kernel { int spir_kernel; }; enum { amdgpu_kernel = 16 };
            __attribute__((aligned(amdgpu_kernel), annotate("[[clang::device_kernel]]")))
            void f(void) {}
            [[clang::sycl_kernel]] void spir_kernel(struct sycl_kernel kernel) {}"""
        self.assertEqual(self.names(source), ["spir_kernel"])

    def test_libclang_has_the_last_word(self):
        source = """[[clang::device_kernel]] void both(void) {}
            #if !__has_attribute(devk_shared)
            [[clang::device_kernel]]
            #endif
            void only_libclang(void) {}"""
        self.assertEqual(self.names(source), ["both", "only_libclang"])

    def test_refusals_name_line_and_column(self):
        for line, column, text in [
            ("[[clang::device_kernel]] int v;", 10, "only to a function"),
            ("typedef __attribute__((spir_kernel)) void T(void);", 24, "only to a function"),
            ("void f(__kernel int x) {}", 8, "only to a function"),
            ("__attribute__((sycl_kernel)) struct s { int a; };", 16, "only to a function"),
            ("[[clang::spir_kernel]] void f(int n, ...) {}", 29, "variadic"),
            ("[[clang::spir_kernel]] float *f(void) { return 0; }", 31, "returns 'float *'"),
            (
                "#pragma clang attribute push(__attribute__((spir_kernel)), apply_to = function)",
                15,
                "not supported",
            ),
        ]:
            for target in CONVENTIONS:
                log = self.refusal(
                    f"__kernel void ok(void) {{}}\n{line}\n", "--target", target, "--emit=llvm"
                )
                self.assertRegex(log, rf"k\.c:2:{column}: error: .*{re.escape(text)}")

    def test_no_kernel_says_how_to_mark_one(self):
        for source in ("", "void f(void) {}", "[[clang::device_kernel]] void declared_only(void);"):
            self.assertRegex(self.refusal(source), r"k\.c:1:1: error: .*\[\[clang::device_kernel")
        self.assertIn(".func f(", self.ptx("void f(void) {}", "--keep-all"))

    def test_a_launch_laid_out_as_listed_delivers_every_byte(self):
        source = """struct nothing {}; enum small : short { S };
            union u { struct { char c; long v; } s; char raw[16]; };
            struct __attribute__((packed)) tight { char c; int v; };
            struct over { alignas(32) char c[3]; };
            typedef float f4 __attribute__((vector_size(16)));
            #define PUT(x) __builtin_memcpy(out, &x, sizeof x), out += sizeof x
            __kernel void k(char out[], char a, struct nothing n, enum small b, union u c,
                            struct tight d, _Float16 e, _Complex double f, f4 g, __int128 h,
                            struct over i, long double j) {
              PUT(a), PUT(b), PUT(c), PUT(d), PUT(e), PUT(f), PUT(g), PUT(h), PUT(i), PUT(j);
            }"""
        params = self.kernels(source)[0]["params"]
        self.assertEqual(
            [(p["size"], p["align"], p["offset"]) for p in params],
            [
                (8, 8, 0),
                (1, 1, 8),
                (0, 1, 9),
                (2, 2, 10),
                (16, 8, 16),
                (5, 1, 32),
                (2, 2, 38),
                (16, 8, 40),
                (16, 16, 64),
                (16, 16, 80),
                (32, 32, 96),
                (8, 8, 128),
            ],
        )
        values = [
            bytes(range(7 * i, 7 * i + p["size"])) for i, p in enumerate(params[1:]) if p["size"]
        ]
        for level in ("-O0", "-O3"):
            out = Buffer(sum(map(len, values)))
            Module(self.ptx(source, level)).launch("k", args=[out, *values])
            self.assertEqual(out.data, b"".join(values))

    def test_odd_width_parameters_ignore_their_spare_bits(self):
        source = "__kernel void k(long *o, bool b, _BitInt(12) s, _BitInt(65) w)"
        source += "{ o[0] = b; o[1] = s; o[2] = w >> 2; }"
        out = Buffer(24)
        Module(self.ptx(source)).launch(
            "k", args=[out, 1, 0x7FFE, (2**65 - 8).to_bytes(16, "little")]
        )
        self.assertEqual(struct.unpack("<3q", out.data), (1, -2, -2))

    def test_symbols_of_illegal_names(self):
        source = "__kernel void café(void) {} __kernel void caf_c3_a9(void) {}"
        source += '__kernel void a(void) __asm__("x.y"); void a(void) {}'
        symbols = [kernel["symbol"] for kernel in self.kernels(source)]
        self.assertEqual(symbols[1:], ["caf_c3_a9", "x_y"])
        self.assertEqual(len(set(symbols)), 3)
        self.assertEqual(sorted(re.findall(r"\.entry (\w+)", self.ptx(source))), sorted(symbols))

    def test_list_on_ir(self):
        source = (
            "\ndefine spir_kernel void @k({} %none, i24 %odd, ptr byval([3 x i16]) %s) { ret void }"
        )
        (kernel,) = self.kernels(source, name="k.ll")
        self.assertEqual((kernel["spelling"], kernel["line"]), ("spir_kernel", 2))
        self.assertEqual(
            [(p["name"], p["size"], p["offset"]) for p in kernel["params"]],
            [("none", 0, 0), ("odd", 4, 0), ("s", 6, 4)],
        )
        self.assertRegex(self.devk("list", "k.ll").stdout, r"4 +6 +2 +\[3 x i16\] +s")

    def test_cuda_files_take_extern_c(self):
        self.write(
            "k.cuh",
            'extern "C" { __global__ void in_header(int *p) { *p = sizeof "extern \\"C\\" {"; } }',
        )
        source = '#include "k.cuh"\n#define K extern "C" __global__\n'
        source += "K void k(int *p) { *p = threadIdx.x; }"
        self.assertEqual([k["name"] for k in self.kernels(source, name="k.cu")], ["in_header", "k"])
        out = Buffer(4)
        Module(self.ptx(source, name="k.cu")).launch("in_header", args=[out])
        self.assertEqual(out.data[0], 13)
        log = self.refusal("template <int N> __global__ void k() {}", name="k.cu")
        self.assertRegex(log, r"(?s)k\.cu:1:\d+: error.*devk compiles C")


if __name__ == "__main__":
    unittest.main()
