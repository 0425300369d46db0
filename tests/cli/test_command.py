"""Options, outputs and exit statuses."""

import os
import pty
import re
import resource
import shutil
import subprocess
import unittest

from common import KERNEL, CommandTest

VERSIONS = {
    "sm_75": "6.3",
    "sm_80": "7.0",
    "sm_86": "7.1",
    "sm_87": "7.4",
    "sm_88": "9.0",
    "sm_89": "7.8",
    "sm_90a": "8.0",
    "sm_100f": "8.8",
    "sm_101": "8.6",
    "sm_110": "9.0",
    "sm_120": "8.7",
    "sm_121a": "8.8",
}


class Command(CommandTest):
    def assembles(self, ptx):
        if shutil.which("ptxas"):
            arch = re.search(r"\.target (\w+)", ptx)[1]
            path = self.folder / self.write("check.ptx", ptx)
            subprocess.run(["ptxas", f"-arch={arch}", path, "-o", os.devnull], check=True)
        return re.search(r"\.version (\S+)", ptx)[1]

    def test_default_output_and_formats_by_suffix(self):
        self.devk(self.write("sub/a.b.c", KERNEL))
        self.assertIn(".target sm_75", (self.folder / "a.b.ptx").read_text())
        for name, part in (("o.ll", "ptx_kernel"), ("o.json", '"format": 1'), ("o.txt", ".entry")):
            self.devk("sub/a.b.c", "-o", name)
            self.assertIn(part, (self.folder / name).read_text())
        self.assertIn("amdgpu_kernel", self.ptx(KERNEL, "--arch=gfx942", "--emit=llvm"))

    def test_lowest_ptx_version_of_each_architecture(self):
        for arch, version in VERSIONS.items():
            self.assertIn(f".version {version}\n.target {arch}\n", self.ptx(KERNEL, "--arch", arch))

    def test_ptx_version_rises_with_what_the_code_uses(self):
        for arch, body, version in [
            ("sm_75", "volatile int v[*p]; v[p[1]] = 1;", "7.3"),
            ("sm_75", 'asm("tanh.approx.f32 %0, %0;" : "+f"(*(float *)p));', "7.0"),
            ("sm_80", "*(float *)p = __nvvm_fmin_xorsign_abs_f(p[1], p[2]);", None),
            ("sm_86", "*(float *)p = __nvvm_fmin_xorsign_abs_f(p[1], p[2]);", "7.2"),
            # No table knows this one: the back end fails until the version is high enough.
            (
                "sm_75",
                "static struct [[gnu::packed]] { char c; void *p; } s = {1, &n};"
                "*(void *volatile *)p = &s;",
                "7.1",
            ),
        ]:
            source = f"int n;\n__kernel void k(int *p) {{ {body} }}"
            if version:
                self.assertEqual(self.assembles(self.ptx(source, "--arch", arch)), version)
            else:
                self.assertRegex(self.refusal(source, "--arch", arch), r"k\.c:2:\d+: error")
        self.assertIn(".version 8.4", self.ptx(KERNEL, "--ptx-version", "8.4"))

    def test_wrong_usage(self):
        self.write("k.c", KERNEL)
        for words, part in [
            ([], "no input"),
            (["k.c", "--trget", "nvptx"], "did you mean '--target'"),
            (["k.c", "--arch", "sm90"], "did you mean 'sm_90'"),
            (["k.c", "--arch", "sm_70"], "sm_75"),
            (["k.c", "--target", "nvtpx"], "did you mean 'nvptx'"),
            (["k.c", "--target", "nvptx", "--arch", "gfx942"], "no architecture 'gfx942'"),
            (["k.c", "--emit", "lvm"], "did you mean 'llvm'"),
            (["lsit", "k.c"], "did you mean 'list'"),
            (["k.c", "-O7"], "0|1|2|3"),
            (["k.c", "-std=c42"], "c42"),
            (["k.c", "-j", "two"], "whole number"),
            (["k.c", "--print-after", "prun"], "did you mean 'prune'"),
            (["k.c", "-o"], "needs a value"),
        ]:
            self.assertIn(part, self.devk(*words, status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["k.c"])

    def test_help_and_version(self):
        self.assertRegex(self.devk("--help").stdout, r"(?s)--arch NAME.*Examples:")
        self.assertRegex(self.devk("--version").stdout, r"^devk \d+\.\d+")

    def test_preprocessor_options(self):
        for folder, macro in (("a", "A"), ("b", "B"), ("c", "C")):
            self.write(f"{folder}/{folder}.h", f"#define {macro} 1\n")
        self.write("first.h", "#define F 1000\n")
        source = """#include <a.h>\n#include <b.h>\n#include <c.h>\n#ifdef GONE\n#error\n#endif
            __kernel void k(int *p) { *p = A + B + C + F + D + __DEVK__ + __STDC_VERSION__; }"""
        words = "-Ia -isystem b -idirafter c -include first.h -D D=20 -DGONE -UGONE".split()
        self.assertIn(str(1024 + 202311), self.ptx(source, *words))
        self.assertIn(str(1024 + 199901), self.ptx(source, *words, "-std=c99"))
        self.assertIn("*p = 1 + 1 + 1 + 1000", self.devk("k.c", *words, "-E").stdout)
        self.assertEqual(self.devk("k.c", *words, "-fsyntax-only").stdout, "")
        self.assertFalse((self.folder / "k.ptx").exists())

    def test_host_headers_are_not_found(self):
        self.env |= {"CPATH": "/usr/include", "C_INCLUDE_PATH": "/usr/include"}
        self.assertIn(
            "k.c:1:10: error: 'pthread.h' file not found",
            self.refusal("#include <pthread.h>\n" + KERNEL),
        )

    def test_warnings(self):
        self.write("k.c", "__kernel void k(int *p) { int unused; }")
        self.assertEqual(self.devk("k.c").stderr, "")
        self.assertEqual(self.devk("k.c", "-Wall").stderr.count("warning: unused variable"), 1)
        self.assertEqual(self.devk("k.c", "-Wall", "-w").stderr, "")
        self.devk("k.c", "-Wall", "-Werror", status=1)

    def test_floating_point_options(self):
        source = "__kernel void k(float *p) { p[0] = p[1] * p[2] + p[3]; p[4] /= p[5]; }"
        self.assertRegex(self.ptx(source), r"(?s)fma\.rn\.f32.*div\.rn\.f32")
        self.assertRegex(self.ptx(source, "-ffp-contract=off"), r"(?s)mul\.rn\.f32.*add\.rn\.f32")
        self.assertIn("div.approx", self.ptx(source, "-ffast-math"))
        self.assertIn(".maxnreg 40", self.ptx(source, "--maxrregcount", "40"))

    def test_debug_information_assembles(self):
        for words in (["-g"], ["-g", "-O0"], ["-gline-tables-only"]):
            ptx = self.ptx(KERNEL, *words, "-ffile-prefix-map=sub=mapped", name="sub/k.c")
            self.assertRegex(ptx, r'\.file\s+1 .*mapped/k\.c"')
            self.assembles(ptx)

    def test_passes_can_be_printed_and_timed(self):
        log = self.devk(self.write("k.c", KERNEL), "--print-after", "prune", "--time-passes").stderr
        self.assertRegex(log, r"(?s)ms  prune\n; After prune\n.*store i32 7.*ms  emit")

    def test_depfile(self):
        self.write("a b/$h#.h", "")
        self.devk(self.write("k.c", '#include "a b/$h#.h"\n' + KERNEL), "-MD", "-o", "out put.ptx")
        rule = (self.folder / "out put.d").read_text()
        self.assertEqual(rule, "out\\ put.ptx: \\\n  k.c \\\n  a\\ b/$$h\\#.h\n")
        self.devk("k.c", "-MF", "deps", "-MT", "all")
        self.assertRegex((self.folder / "deps").read_text(), "^all:")

    def test_output_is_whole_or_untouched(self):
        self.write("out.ptx", "old")
        self.devk(self.write("bad.c", "?"), "-o", "out.ptx", status=1)
        self.devk(
            self.write("k.c", KERNEL),
            "-o",
            "out.ptx",
            "--no-cache",
            status=1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
        )
        self.assertEqual((self.folder / "out.ptx").read_text(), "old")
        self.assertEqual(sorted(os.listdir(self.folder)), ["bad.c", "k.c", "out.ptx"])
        for path in ("k.c", "./k.c", "missing/out.ptx", "/dev/full"):
            self.assertIn("error", self.devk("k.c", "-o", path, status=1).stderr)
        self.assertEqual((self.folder / "k.c").read_text(), KERNEL)

    def test_output_through_a_link_or_device_with_usual_permissions(self):
        (self.folder / "link.ptx").symlink_to("real.ptx")
        self.devk(self.write("k.c", KERNEL), "-o", "link.ptx", umask=0o027)
        self.assertEqual((self.folder / "real.ptx").stat().st_mode & 0o777, 0o640)
        self.devk("k.c", "-o", os.devnull)
        self.assertIn(".entry", self.devk("k.c", "-o", "/dev/stdout").stdout)

    def test_colour_only_on_a_terminal(self):
        self.assertNotIn("\033", self.refusal("?"))
        reader, terminal = pty.openpty()
        self.env = {k: v for k, v in self.env.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
        self.devk("k.c", status=1, capture_output=False, stderr=terminal)
        self.assertIn(b"\033[", os.read(reader, 4096))
        os.close(reader), os.close(terminal)

    def test_flags_let_clang_parse_a_kernel(self):
        self.write(
            "k.c",
            "#include <devk/cuda.h>\n__global__ void k(float *p) { p[threadIdx.x] = sinf(N); }",
        )
        flags = self.devk("flags", "-DN=1").stdout.splitlines()
        subprocess.run(["clang-22", *flags, "-fsyntax-only", "k.c"], cwd=self.folder, check=True)


if __name__ == "__main__":
    unittest.main()
