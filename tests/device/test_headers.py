"""The headers in each dialect, output from kernels, and what is left to the host."""

import operator
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import CLANG, DEVK, ROOT, Buffer, SimError, build, devk, pack, unpack

OURS = sorted(path.name for path in (ROOT / "device/include").glob("*.h"))
HEADERS = OURS + ["devk/cuda.h", "sys/types.h", "stdatomic.h", "tgmath.h", "float.h"]


def kernel(body, *headers, before=""):
    includes = "".join(f"#include <{header}>\n" for header in headers)
    return f"{includes}{before}__global__ void test(int *p) {{\n{body}\n}}\n"


def run(source, *flags):
    module, cell = build(source, *flags), pack("i", [7])
    module.launch("test", args=[cell])
    return unpack("i", cell)[0], module.stdout


class Headers(unittest.TestCase):
    def test_all_together_in_each_dialect(self):
        body = "*p = __shfl_sync(1, min(*p, 9), 0) + lroundf(sqrtf(*p)); __syncwarp();"
        for dialect in ("c89", "gnu89", "c99", "c11", "c17", "c23", "gnu23"):
            with self.subTest(dialect):
                flags = f"-std={dialect}", "-Wall", "-Wextra", "-Werror"
                flags += ("-Wpedantic",) * ("89" not in dialect)  # C89 has no variadic macros
                self.assertEqual(run(kernel(body, *HEADERS, *HEADERS), *flags)[0], 10)

    def test_each_alone_never_reaches_the_hosts(self):
        for header in HEADERS:
            with self.subTest(header):
                done = devk(kernel("*p = 1;", header), "-idirafter", "/usr/include")
                self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_names_that_stay_the_programs(self):
        own = """
        typedef struct { int a; } box;
        static int y1 = 1, j0 = 2, gamma = 3, half = 4;
        static box min(box a, box b) { return a.a < b.a ? a : b; }
        static int max(int a, int b, int c) { return max(max(a, b), c); }
        struct logger { int (*log)(int, int, int); };
        """
        body = """
        struct logger l = {max};
        *p = min((box){*p}, (box){9}).a + l.log(y1, j0, gamma + half);"""
        self.assertEqual(run(kernel(body, "devk/cuda.h", before=own))[0], 14)

    def test_own_min_macro_before_the_header(self):
        source = "#define min(a, b) ((a) < (b) ? (a) : (b))\n"
        self.assertEqual(run(source + kernel("*p = max(min(*p, 5), 1);", "devk/cuda.h"))[0], 5)

    def test_attribute_spelled_like_the_qualifier(self):
        own = "__attribute__((__noinline__)) static int twice(int x) { return 2 * x; }\n"
        self.assertEqual(run(kernel("*p = twice(*p);", "devk/cuda.h", before=own))[0], 14)

    def test_output(self):
        body = r"""
        printf("%d %5.2f %s %c %llx|", *p, *p * 0.5f, "text", 'a' + *p, -1LL * *p);
        printf("plain\n");
        printf("%c", *p + '0');
        puts("%d");
        int (*volatile print)(const char *, ...) = printf;
        print("%hhd %g", (char)*p, 1e10);
        *p = putchar(256 + '!');"""
        for level in ("-O0", "-O3"):
            want = "7  3.50 text h fffffffffffffff9|plain\n7%d\n7 1e+10!"
            self.assertEqual(run(kernel(body, "stdio.h"), level), (ord("!"), want))

    def test_failed_assertion_names_its_line(self):
        source = kernel("assert(*p == 8);", "assert.h")
        with self.assertRaisesRegex(SimError, r":3: assertion `\*p == 8` failed"):
            run(source)
        self.assertEqual(run(source, "-DNDEBUG")[0], 7)

    def test_abort(self):
        with self.assertRaisesRegex(SimError, "trap"):
            run(kernel("if (*p) abort();", "stdlib.h"))

    def test_clock_advances(self):
        body = "long t = clock(); __nanosleep(1); while (clock64() == t) {} *p = clock() > t;"
        self.assertEqual(run(kernel(body, "time.h", "devk/cuda.h"))[0], 1)

    def test_host_functions_are_refused_where_reached(self):
        for call in ('fopen("f", "r")', "time(0)", "system(0)", 'getenv("A")'):
            with self.subTest(call):
                done = devk(kernel(f"*p = !{call};", "stdio.h", "stdlib.h", "time.h"))
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stderr, rf":5:\d+: error: .*{call.partition('(')[0]}")

    def test_float_atomic_add_is_one_instruction(self):
        source = kernel("atomicAdd((float *)p, 1.5f);", "devk/cuda.h")
        (opcode,) = re.findall(r"\b(?:atom|red)\.\S+", devk(source).stdout)
        self.assertRegex(opcode, r"global\.add\.f32")
        cell = Buffer(4)
        build(source).launch("test", block=(8, 1, 1), args=[cell])
        self.assertEqual(unpack("f", cell), [12])

    def test_system_atomics_have_system_scope(self):
        body = """
        float *f = (float *)p + 1;
        atomicAdd_system(p, 2), atomicMax_system(p, 4), atomicInc_system((unsigned *)p, 99);
        atomicAdd_system(f, atomicExch_system(f + 1, 1.5f));"""
        source, cells = kernel(body, "devk/cuda.h"), Buffer(12)
        for opcode in re.findall(r"\b(?:atom|red)\.\S+", devk(source).stdout):
            self.assertIn(".sys.", opcode)
        build(source).launch("test", args=[cells])
        self.assertEqual((unpack("i", cells)[0], *unpack("f", cells)[1:]), (5, 0, 1.5))

    def test_editors_get_declarations(self):
        """Without devk, Clang wants each math function declared."""
        source = kernel("*p = sinf(1) + lround(2) + powl(3, 4) + min(1, 2);", "devk/cuda.h")
        flags = subprocess.check_output([DEVK, "flags"], text=True).splitlines()
        subprocess.run([CLANG, *flags, "-fsyntax-only", "-"], input=source, text=True, check=True)


class Lanes(unittest.TestCase):
    """CUDA's operations on the halves and the bytes of a word, by what their names say."""

    MEANINGS = {
        "add": operator.add,
        "sub": operator.sub,
        "min": min,
        "max": max,
        "neg": lambda x, _: -x,
        "absdiff": lambda x, y: abs(x - y),
        "avg": lambda x, y: (x + y + 1) // 2,
        "hadd": lambda x, y: (x + y) // 2,
    } | {
        f"cmp{name}": lambda x, y, name=name: -getattr(operator, name)(x, y)
        for name in "eq ne lt le gt ge".split()
    }

    def expected(self, operation, suffix, count, *words):
        bits, signed = 32 // int(count), suffix.startswith("s")
        low, result = -signed << bits - 1, 0
        for shift in range(0, 32, bits):
            value = self.MEANINGS[operation](
                *(((w >> shift) - low) % 2**bits + low for w in words)
            )
            if len(suffix) == 2:  # it saturates
                value = min(max(value, low), low + 2**bits - 1)
            result |= value % 2**bits << shift
        return result

    def test_each(self):
        text = (ROOT / "device/include/devk/bits/cuda_lanes.h").read_text()
        calls = re.findall(rf"#define (__v({'|'.join(self.MEANINGS)})(\w*)([24])\(.*?\))", text)
        self.assertEqual(len(calls), text.count("#define __v"))
        body = "unsigned a = p[0], b = p[1];" + "".join(f"*p++ = {each[0]};" for each in calls)
        module = build(kernel(body, "devk/cuda.h"))
        for words in ((0x80007FFF, 0x7F01FF80), (0x12F4A678, 0x12F49ABC), (0xFFFE0180, 0x8003017F)):
            cells = pack("I", [*words] + [0] * len(calls))
            module.launch("test", args=[cells])
            for (call, *parts), got in zip(calls, unpack("I", cells)):
                self.assertEqual(got, self.expected(*parts, *words), call)


class UnnamedParts(unittest.TestCase):
    """devk leaves out the items of <devk/cuda.h> that a source cannot name."""

    def test_they_are_left_out(self):
        text = devk(kernel("*p = threadIdx.x;", "devk/cuda.h"), "-E").stdout
        self.assertIn("uint3", text)
        self.assertNotRegex(text, "float4|overloadable|__half")

    def test_each_macro_comes_when_named(self):
        files = (ROOT / "device/include/devk/bits").glob("cuda_*.h")
        text = "".join(path.read_text() for path in files)
        names = re.findall(r"^#define ((?!__DEVK)\w+)", text, re.MULTILINE)
        tests = "".join(f"#ifndef {name}\n#error {name}\n#endif\n" for name in names)
        self.assertEqual(devk(kernel(tests, "devk/cuda.h"), "-fsyntax-only").stderr, "")

    def test_includes_and_pasting_bring_only_what_they_can_name(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "own.h").write_text("#define J(a, b) a##b\nJ(short, 4) v;\n")
            text = devk(kernel("", "devk/cuda.h", "own.h"), "-E", "-I", folder).stdout
        self.assertIn("short4", text)
        self.assertNotRegex(text, "float4|overloadable|__half")

    def test_each_math_name_comes_when_named(self):
        files = (ROOT / "device/include/devk/bits" / f for f in ("math_extras.h", "cuda_math.h"))
        text = re.sub(r"/\*.*?\*/|#(if|include).*", "", "".join(f.read_text() for f in files))
        names = set(re.findall(r"\b[a-zA-Z]\w{2,}", text))
        for name in names - {"define", "endif", "typedef", "float", "double", "void"}:
            with self.subTest(name):
                source = kernel(f"#ifndef {name}\n__typeof__({name}) *q;\n#endif", "devk/cuda.h")
                self.assertEqual(devk(source, "-fsyntax-only").returncode, 0)

    def test_names_that_are_not_in_the_text(self):
        with tempfile.TemporaryDirectory() as folder:
            header = Path(folder) / "own.h"
            header.write_text("#define T int4\n")
            Path(folder, "outer.h").write_text('#include "own.h"\n')
            for before, *flags in (
                ["#include <outer.h>\n", "-idirafter", folder],
                [f'#define FILE "{header}"\n#include FILE\n'],
                ["#define J(a, b, c) a##b##c\n#define T J(in, t, 4)\n"],
                ["#define J(a, b) a##b\n#define T J(int, 4)\n"],
                ["#define T in\\\nt4\n"],
                [f'#include "{header}"\n'],
                [f"#include <{header}>\n"],
                ["#include <own.h>\n", "-I", folder],
                ["#include <own.h>\n", "-isystem", folder],
                ["", "-include", header],
                ["", "-DT=int4"],
            ):
                with self.subTest(before=before, flags=flags):
                    source = kernel("*p = sizeof(T);", "devk/cuda.h", before=before)
                    self.assertEqual(run(source, *flags)[0], 16)


if __name__ == "__main__":
    unittest.main()
