"""Files as people save them, and input that is not C at all."""

import subprocess
import unittest

from common import KERNEL, CommandTest

IR = "define ptx_kernel void @k(ptr %p) {\n  store i32 7, ptr %p\n  ret void\n}\n"


class Inputs(CommandTest):
    def bitcode(self):
        return subprocess.run(
            ["llvm-as-22"], input=IR.encode(), capture_output=True, check=True
        ).stdout

    def test_ordinary_files_give_the_same_code(self):
        for text, suffix, comment in ((KERNEL, ".c", b"// caf\xe9\n"), (IR, ".ll", b"; caf\xe9\n")):
            clean, plain = self.ptx(text, name="k" + suffix), text.encode()
            for variant in (
                plain.replace(b"\n", b"\r\n"),
                b"\xef\xbb\xbf" + plain,
                comment + plain,
                plain.rstrip(),
            ):
                self.assertEqual(self.ptx(variant, name="k" + suffix), clean)
            for name in ("a b/$x", "größe", "caf\udce9", "./-dash"):
                self.assertEqual(self.ptx(text, name=name + suffix), clean)
                self.assertEqual(self.kernels(text, name=name + suffix)[0]["name"], "k")

    def test_standard_input_and_bitcode(self):
        self.assertEqual(self.devk("-", input=KERNEL).stdout, self.ptx(KERNEL))
        self.assertEqual(self.devk("-", "-x", "ir", input=IR).stdout, self.ptx(IR, name="k.ll"))
        self.assertEqual(self.ptx(self.bitcode(), name="k.bc"), self.ptx(IR, name="k.ll"))

    def test_bad_input_is_refused_with_its_cause(self):
        for name, content, cause in [
            ("k.c", bytes(range(256)), "binary"),
            ("k.c", KERNEL.encode("utf-16"), "UTF-16"),
            ("k.c", '#include "k.c"\n', "nested too deeply"),
            ("k.c", "int x = " + "(" * 100_000, "nesting level"),
            (
                "k.c",
                "char big[1L << 40]; __kernel void k(long *p) { big[*p] = 1; }",
                "1099511627776 bytes",
            ),
            (
                "k.c",
                "__kernel void k(long *p) { volatile char v[1L << 40]; v[*p] = 1; }",
                "bytes of stack",
            ),
            ("k.c", '__kernel void k(int *p) { asm("" : "=z"(*p)); }', "constraint"),
            ("k.c", '__kernel void k(int *p) { asm volatile("%0" :: "n"(*p)); }', "constraint"),
            ("k.cpp", KERNEL, "devk compiles C"),
            ("k.bc", self.bitcode()[:200], "invalid bitcode"),
            ("k.ll", "define", "expected"),
            ("k.ll", IR.replace("store i32 7, ptr %p", "%a = add i32 %a, 1"), "invalid IR"),
            ("k.ll", 'target datalayout = "E"\n' + IR, "big-endian"),
            ("k.ll", 'target datalayout = "e-p:32:32"\n' + IR, "64 bits"),
        ]:
            self.assertRegex(self.refusal(content, name=name), rf"{name}[:\d]*: error: .*{cause}")
        self.assertIn("Is a directory", self.devk(self.folder, status=1).stderr)
        self.assertIn("No such file", self.devk("missing.c", status=1).stderr)

    def test_limits_of_the_target(self):
        for declaration, cause in [
            ("__shared__ char v[50000];", "50000 bytes of static shared memory"),
            ("__shared__ char v[2] = {1};", "cannot have an initializer"),
            ("__constant__ char v[70000];", "constant memory takes 70000"),
        ]:
            source = (
                f"{declaration}\n__global__ void k(int *p) {{ *p = *(volatile char *)&v[*p]; }}"
            )
            self.assertRegex(self.refusal(source, name="k.cu"), rf"k\.cu:\d:\d+: error: .*{cause}")
        source = "__constant__ int v;\n__global__ void k(void) { v = 1; }"
        self.assertRegex(
            self.refusal(source, name="k.cu"), r"k\.cu:2:\d+: error: .*constant memory"
        )

    def test_clashes_between_inputs(self):
        other = self.write("other.c", "\nint f(void) { return 1; }\nlong g(long v) { return v; }\n")
        log = self.refusal(KERNEL + "int f(void) { return 2; }", other)
        self.assertIn("other.c:2:5: error: 'f' is defined in more than one input", log)
        log = self.refusal("int g(void);\n__kernel void k(int *p) { *p = g(); }", other)
        self.assertRegex(log, r"k\.c:2:\d+: error: this call does not match the definition of 'g'")
        log = self.refusal("static __kernel void k(void) {}", self.write("second.c", KERNEL))
        self.assertRegex(log, r"(?s)second\.c:1:\d+: error: a second kernel.*k\.c:1:\d+: note")


if __name__ == "__main__":
    unittest.main()
