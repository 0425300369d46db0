"""Files as people save them, and inputs that do not fit the target or each other."""

import unittest

from common import IR, KERNEL, CommandTest, bitcode


def saved_forms(text, latin1_comment):
    plain = text.encode()
    crlf = plain.replace(b"\n", b"\r\n")
    commented = latin1_comment + plain
    return crlf, b"\xef\xbb\xbf" + crlf, commented, commented.replace(b"\n", b"\r"), plain.rstrip()


class Inputs(CommandTest):
    def test_ordinary_files_give_the_same_code(self):
        for text, suffix, comment in ((KERNEL, ".c", b"// caf\xe9\n"), (IR, ".ll", b"; caf\xe9\n")):
            clean = self.ptx(text, name="k" + suffix)
            for variant in saved_forms(text, comment):
                self.assertEqual(self.ptx(variant, name="k" + suffix), clean)
            self.assertEqual(self.ptx(text, name="K" + suffix.upper()), clean)
            for name in ("a b/$x", "größe", "caf\udce9", "./-dash"):
                self.assertEqual(self.ptx(text, name=name + suffix), clean)
                self.assertEqual(self.kernels(text, name=name + suffix)[0]["name"], "k")

    def test_ordinary_headers_give_the_same_code(self):
        header = 'extern "C" \\\n__global__ void k(int *p) { \\\n*p = 7; } // done\n'
        codes = set()
        for variant in (
            header,
            header.replace("n ", "n\u00a0"),
            *saved_forms(header, b"// caf\xe9\n"),
        ):
            self.write("größe $x/k.h", variant)
            codes.add(self.ptx("#include <k.h>", "-Igröße $x", name="k.cu"))
        self.assertEqual(len(codes), 1)

    def test_links_and_a_read_only_folder(self):
        self.write("real/value.h", KERNEL)
        self.write("real/source.c", '#include "value.h"\n')
        (self.folder / "folder").symlink_to("real")
        (self.folder / "real/link.c").symlink_to("source.c")
        (self.folder / "real").chmod(0o555)
        self.addCleanup((self.folder / "real").chmod, 0o755)
        changed = (self.folder / "real").stat().st_mtime_ns
        for path, cwd in ("folder/link.c", "."), ("source.c", "folder"):
            done = self.devk(path, "-o", "-", cwd=self.folder / cwd)
            self.assertEqual(done.stdout, self.ptx(KERNEL))
        self.assertEqual((self.folder / "real").stat().st_mtime_ns, changed)

    def test_standard_input_and_bitcode(self):
        self.assertEqual(self.devk("-", input=KERNEL).stdout, self.ptx(KERNEL))
        self.assertEqual(self.devk("/dev/stdin", "-o-", input=KERNEL).stdout, self.ptx(KERNEL))
        self.assertEqual(self.devk("-", "-x", "ir", input=IR).stdout, self.ptx(IR, name="k.ll"))
        for name in "k.bc", "k.o":
            self.assertEqual(self.ptx(bitcode(IR), name=name), self.ptx(IR, name="k.ll"))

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
