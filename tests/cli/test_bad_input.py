"""Bad input exits 1 with its cause, well before a limit, and leaves the output as it was."""

import os
import random
import re
import subprocess
import unittest

from common import DEVK, IR, KERNEL, CommandTest, bitcode

DEEP = 100_000


def kernel(body, before=""):
    return f"{before}\n__kernel void k(long *p) {{ {body} }}\n"


def doubling(seed):
    return f"#define A0 {seed}\n" + "".join(f"#define A{i + 1} A{i} A{i}\n" for i in range(50))


class BadInput(CommandTest):
    def check(self, name, content, cause, *words):
        output = self.folder / self.write("out", "old")
        with self.subTest(cause=cause, start=content[:60], words=words):
            log = self.devk(self.write(name, content), *words, "-o", "out", status=1).stderr
            self.assertRegex(log, rf"{re.escape(name)}[:\d]*: error: .*({cause})")
            self.assertEqual(output.read_text(), "old")

    def test_what_is_not_source_text(self):
        for name, text in ("k.c", KERNEL), ("k.ll", IR):
            self.check(name, "", "no kernel")
            self.check(name, bytes(range(256)), "binary")
            self.check(name, text.encode("utf-16"), "UTF-16")
        self.check("k.cpp", KERNEL, "devk compiles C")
        self.assertIn("Is a directory", self.devk(self.folder, status=1).stderr)
        for name in "missing.c", "":
            self.assertIn(f"'{name}': No such file", self.devk(name, status=1).stderr)

    def test_invalid_ir(self):
        self.check("k.bc", bitcode(IR)[:200], "invalid bitcode")
        self.check("k.ll", "define", "expected")
        self.check("k.ll", IR.replace("store i32 7, ptr %p", "%a = add i32 %a, 1"), "invalid IR")
        self.check("k.ll", 'target datalayout = "E"\n' + IR, "big-endian")
        self.check("k.ll", 'target datalayout = "e-p:32:32"\n' + IR, "64 bits")

    def test_damaged_bitcode_is_never_a_fault(self):
        good, choose = bitcode(IR), random.Random(1)
        for _ in range(60):
            damaged = bytearray(good)
            damaged[choose.randrange(32, len(good))] ^= 1 << choose.randrange(8)
            command = DEVK, self.write("k.bc", damaged), "--memory-limit=1000"
            done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True)
            self.assertIn(done.returncode, (0, 1), done.stderr)

    def test_a_file_that_includes_itself(self):
        self.check("k.c", '#include "k.c"\n#include "k.c"\n', "nested too deeply")

    def test_deep_nesting(self):
        self.check("k.c", kernel(f"*p = {'(' * DEEP}1{')' * DEEP};"), "nesting level")
        self.check("k.c", kernel("{" * DEEP + "}" * DEEP), "nesting level")
        self.check("k.ll", f"@g = external global {'[1 x ' * DEEP}i8{']' * DEEP}", "nesting level")
        self.check("k.c", kernel(f"*p = {'!' * DEEP}*p;"), "nested too deeply")
        self.check("k.c", f"#if {'(' * 9 * DEEP}\n#endif\n", "nested too deeply", "-E")
        # Clang parses this in a loop, and recurses only afterwards.
        self.check("k.c", kernel(f"*p = *p{' + *p' * 30 * DEEP};"), "nested too deeply")

    def test_brackets_in_the_strings_and_comments_of_ir_do_not_nest(self):
        self.ptx(f'; {"(" * DEEP}"\n@s = constant [{DEEP} x i8] c"{"[" * DEEP}"\n{IR}', name="k.ll")

    def test_macro_bombs(self):
        tenfold = "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(A(x))))"
        cause, less = "expanding this macro", "--memory-limit=1000"
        self.check("k.c", kernel("A50", doubling("")), cause)
        self.check("k.c", kernel("*p = A50 1;", doubling("1 +")), cause, less)
        self.check("k.c", doubling("x") + "A50", cause, "-E", less)
        self.check("k.c", kernel("B(B(B(;)))", tenfold), cause, "--memory-limit=2000")
        self.check("k.c", kernel(f"{'F(' * DEEP}{')' * DEEP}", "#define F(x) x"), cause, less)

    def test_the_limit_on_macros_is_for_each_use(self):
        self.ptx(kernel("A19 " * 5, doubling("")), "--memory-limit=1000")

    def test_inline_assembly(self):
        self.check("k.c", kernel('asm("" : "=z"(*p));'), "constraint")
        self.check("k.c", kernel('asm volatile("%0" :: "n"(*p));'), "constraint")
        self.check("k.c", kernel('asm volatile("%1" :: "l"(*p));'), "operand number")
        self.check(
            "k.ll",
            IR.replace("store i32 7, ptr %p", "store i32 %v, ptr %p").replace(
                "{", '{\n  %v = call i32 asm "", "=Z"()'
            ),
            "constraint",
        )

    def test_a_terabyte(self):
        for target in "nvptx", "amdgpu", "spirv", "cpu":
            for source in (
                kernel("big[*p] = 1;", "char big[1L << 40];"),
                kernel("*p = big[*p];", "char big[1L << 40] = {1};"),
                kernel("volatile char v[1L << 40]; v[*p] = 1;"),
                "struct s { char v[1L << 40]; };\n__kernel void k(struct s s) {}",
            ):
                self.check("k.c", source, r"1099511627\d+ bytes", "--target", target)

    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "ASan ends the process by itself")
    def test_more_memory_than_there_is(self):
        source = kernel("*p = big[*p];", 'const char big[1L << 59] = "a";')
        self.check("k.c", source, "more memory")

    def test_clangs_own_pragmas_for_crashing_do_nothing(self):
        self.ptx("#pragma clang __debug crash\n" + KERNEL)

    def test_an_output_that_is_an_input(self):
        self.write("k.h", KERNEL)
        self.write("k.c", '#include "k.h"\n')
        (self.folder / "link").symlink_to("k.c")
        (self.folder / "twin").hardlink_to(self.folder / "k.c")
        for words in ("-o", "link"), ("-o", "twin"), ("-E", "-o", "k.h"), ("-MF", "./k.h"):
            self.assertIn("is an input", self.devk("k.c", *words, status=1).stderr)
        self.assertEqual((self.folder / "k.h").read_text(), KERNEL)
        self.assertIn("both", self.devk("k.c", "-MD", "-o", "k.d", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
