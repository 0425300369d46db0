"""Cubins, fatbins and reports: with stand-ins for NVIDIA's tools, and with the tools if present."""

import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from common import DEVK, KERNEL, CommandTest

# Copies its PTX to its output, and says what $SAY holds.
PTXAS = """#!/bin/sh
while [ "$2" != -o ]; do options="$options $1"; shift; done
{ echo "cubin$options"; cat "$1"; } > "$3"
eval "$SAY"
"""
FATBINARY = f"""#!{sys.executable} -S
import sys
with open(sys.argv[1].removeprefix("--create="), "w") as out:
    for image in sys.argv[3:]:
        kind, path = image.removeprefix("--image3=").split(",file=")
        print(kind, [line for line in open(path) if "sm_" in line][0], file=out, end="")
"""
FIGURES = """cat <<END
ptxas info    : Compiling entry function 'kk' for 'sm_80'
ptxas info    : Function properties for kk
    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 8 registers, used 1 barriers, 40000 bytes smem
ptxas info    : Compiling entry function 'k' for 'sm_80'
ptxas info    : Function properties for k
    24 bytes stack frame, 12 bytes spill stores, 16 bytes spill loads
ptxas info    : Used 100 registers, used 0 barriers, 88 bytes cumulative stack size
END"""
TWO_KERNELS = (
    "#include <devk/cuda.h>\n"
    + KERNEL
    + """__global__ void __launch_bounds__(64) kk(int *p) {
  __shared__ int tile[10000];
  tile[p[0]] = p[1];
  __syncthreads();
  p[2] = tile[p[3]];
}
"""
)


class ToolkitTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.real = self.env
        self.hide_cuda()
        self.write("k.c", KERNEL)

    def install(self, name, script, folder="kit/bin"):
        (self.folder / self.write(f"{folder}/{name}", script)).chmod(0o755)

    def report(self, *words):
        text = self.devk("report", self.write("two.c", TWO_KERNELS), "--json", *words).stdout
        kernels = json.loads(text)["kernels"]
        return {(k["name"], row["arch"]): row for k in kernels for row in k["archs"]}

    def test_a_missing_tool_is_named(self):
        self.assertRegex(self.devk("k.c", "-o", "k.cubin", status=1).stderr, "ptxas.*CUDA_HOME")
        self.install("ptxas", PTXAS)
        self.assertIn("needs fatbinary", self.devk("k.c", "-o", "k.fatbin", status=1).stderr)
        self.assertEqual(sorted(os.listdir(self.folder)), ["k.c", "kit"])

    def test_a_cubin_follows_the_tool_that_is_found(self):
        for mark, folder in ("one", "kit/bin"), ("two", "kit/bin"), ("new", "first"):
            self.install("ptxas", PTXAS.replace("cubin", mark), folder)
            self.env["PATH"] = f"{self.folder}/first:{self.env['PATH']}"
            self.devk("k.c", "--arch", "sm_90a", "--emit", "cubin", "-g")
            cubin = (self.folder / "k.cubin").read_text()
            self.assertRegex(cubin, rf"(?s)^{mark} -arch=sm_90a -O3 -lineinfo\n.*\.entry k")

    def test_a_fatbin_holds_each_architecture_and_warns_once(self):
        self.install("ptxas", PTXAS)
        self.install("fatbinary", FATBINARY)
        self.write("k.c", "#warning careful\n" + KERNEL)
        for jobs in 1, 3:
            words = "--arch=sm_80,sm_90a,sm_80", "--emit=fatbin", "--no-cache", "-j", jobs
            done = self.devk("k.c", *words, "-o", "-")
            self.assertEqual(done.stderr.count("warning: careful"), 1)
            self.assertEqual(
                done.stdout.splitlines(),
                [
                    "kind=elf,sm=80 cubin -arch=sm_80 -O3",
                    "kind=ptx,sm=80 .target sm_80",
                    "kind=elf,sm=90a cubin -arch=sm_90a -O3",
                    "kind=ptx,sm=90a .target sm_90a",
                ],
            )

    def test_a_header_that_only_one_architecture_reads_is_tracked(self):
        self.write("k.c", '#if __CUDA_ARCH__ == 900\n#include "only.h"\n#endif\n' + KERNEL)
        self.write("only.h", "")
        words = "k.c", "--arch=sm_80,sm_90", "-o", "out.h", "-MD", "-j2"
        self.devk(*words)
        self.assertIn("only.h", (self.folder / "out.d").read_text())
        self.write("only.h", "#error changed\n")
        self.assertRegex(self.devk(*words, status=1).stderr, "(?s)changed.*compiling for sm_90")

    def test_what_a_tool_says_is_passed_on(self):
        self.install("ptxas", PTXAS)
        for script, status, message in (
            ('echo "ptxas $1, line 3; error   : 100%s"; exit 255', 1, "error: ptxas input.*100%s"),
            ("kill -SEGV $$", 1, "error: .*ptxas was ended by signal 11"),
            (': > "$3"', 1, "error: .*ptxas gave no output"),
            ("echo 'ptxas warning : odd' >&2", 0, "warning: ptxas warning : odd"),
        ):
            self.env["SAY"] = script
            self.assertRegex(self.devk("k.c", "-o", "k.cubin", status=status).stderr, message)
            self.assertEqual((self.folder / "k.cubin").exists(), status == 0)

    def test_a_tool_ends_with_the_command(self):
        self.install("ptxas", PTXAS)
        self.env["SAY"] = "echo $$ > started; mv started pid; exec sleep 60"
        command = subprocess.Popen([DEVK, "k.c", "-o", "k.cubin"], cwd=self.folder, env=self.env)
        self.wait_until((self.folder / "pid").exists)
        command.kill()
        command.wait()
        program = Path("/proc", (self.folder / "pid").read_text().strip(), "exe")
        self.wait_until(lambda: not program.exists())

    def test_wrong_usage(self):
        for output, arch in ("k.ptx", "sm_80,sm_90"), ("k.cubin", "sm_80,sm_90"):
            done = self.devk("k.c", "-o", output, "--arch", arch, status=2)
            self.assertIn("several architectures", done.stderr)
        done = self.devk("k.c", "-o", "k.fatbin", "--arch=sm_80,gfx942", status=2)
        self.assertIn("not for the amdgpu target", done.stderr)
        self.assertIn("sm_8", self.devk("k.c", "-o", "k.h", "--arch=sm_80,sm_8", status=2).stderr)
        self.devk("report", "k.c", "-o", "out", status=2)

    def test_a_report_without_ptxas_says_what_is_unknown(self):
        done = self.devk("report", self.write("two.c", TWO_KERNELS), "--arch", "sm_80,sm_90")
        self.assertRegex(done.stdout, r"kk +sm_80 +sm_90\n  registers +unknown +unknown\n")
        self.assertRegex(done.stdout, r"shared bytes +40000 +40000\n")
        self.assertIn("come from ptxas", done.stderr)
        self.assertIsNone(self.report("--arch=sm_80")["k", "sm_80"]["registers"])
        self.install("ptxas", PTXAS)
        self.env["SAY"] = FIGURES
        rows = self.report("--arch=sm_80")
        keys = "registers", "shared_bytes", "stack_bytes", "spill_bytes", "occupancy_percent"
        # 100 registers leave room for 16 of 64 warps; 40000 bytes, for 4 blocks of 2 warps.
        self.assertEqual([rows["k", "sm_80"][key] for key in keys], [100, 0, 88, 12, 25])
        self.assertEqual([rows["kk", "sm_80"][key] for key in keys], [8, 40000, 0, 0, 12])

    def test_the_default_columns_include_amd_if_the_source_suits_it(self):
        row = self.report()["kk", "gfx942"]
        # One block's 40000 bytes fill the LDS, so one wave runs where eight could.
        self.assertEqual((row["shared_bytes"], row["occupancy_percent"]), (40000, 12))
        self.assertEqual((row["stack_bytes"], row["spill_bytes"]), (0, 0))
        self.assertTrue(0 < row["registers"] < 32 < row["code_bytes"])
        self.write("k.c", "#ifdef __AMDGPU__\n#error no\n#endif\n" + KERNEL)
        done = self.devk("report", "k.c")
        self.assertRegex(done.stdout, "sm_75 +sm_90\n")
        self.assertIn("does not compile for gfx942", done.stderr)
        self.devk("report", "k.c", "--arch=sm_75,gfx942", status=1)

    def test_the_real_tools_where_they_are_installed(self):
        self.env = self.real
        if not (shutil.which("ptxas") and shutil.which("fatbinary")):
            self.install("ptxas", PTXAS.replace("cubin", "\x7fELF"))
            self.env |= {"CUDA_HOME": str(self.folder / "kit")}
        else:
            self.devk("k.c", "--arch=sm_80,sm_100f", "-o", "k.fatbin", "-g", "-O0")
            self.assertEqual((self.folder / "k.fatbin").read_bytes()[:4], b"\x50\xed\x55\xba")
            row = self.report("--arch=sm_80")["kk", "sm_80"]
            self.assertEqual((row["shared_bytes"], row["code_bytes"] % 16), (40000, 0))
            self.assertIn(row["registers"], range(4, 33))
        self.devk("k.c", "-o", "k.cubin")
        self.assertEqual((self.folder / "k.cubin").read_bytes()[:4], b"\x7fELF")


if __name__ == "__main__":
    unittest.main()
