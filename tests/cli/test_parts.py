"""A file with many kernels is built in parts, which must behave as one module."""

import re
import shutil
import struct
import subprocess
import unittest

from common import CommandTest
from ptxsim import Buffer, Module

PRELUDE = """#include <stdlib.h>
int counter = 100;
static int hidden = 5;
__constant__ int factor = 3;
extern __shared__ int dynamic[];
static __noinline__ int helper(int v) { return v + "abc"[v % 3]; }
__global__ void bump(int *p) { counter += *p; hidden++; }
__global__ void peek(int *p) { *p = counter * factor + hidden; }
"""
WORKER = """__global__ void work%d(int *p) {
  __shared__ int cell[4];
  for (int i = 0; i < p[1]; i++) cell[i] = dynamic[i] = helper(i) + expf(i);
  __syncthreads();
  printf("work %%d\\n", %d);
  *p = cell[p[1] - 1] + dynamic[0];
}
"""
SOURCE = PRELUDE + "".join(WORKER % (i, i) for i in range(24))


def run(module, kernel, *values):
    buffer = Buffer(struct.pack(f"<{len(values)}i", *values))
    module.launch(kernel, args=[buffer], shared_bytes=16)
    return struct.unpack_from("<i", buffer.data)[0]


class Parts(CommandTest):
    def build(self, source, *words):
        return self.ptx(source, "--no-cache", *words, name="k.cu")

    def test_parts_share_state_and_give_the_same_bytes_on_any_threads(self):
        ptx = self.build(
            SOURCE + "__global__ void grow(int *p) { volatile int v[*p]; v[p[1]] = 1; }"
        )
        self.assertGreater(len(set(re.findall(r"helper\$\d+", ptx))), 1)
        self.assertEqual(re.findall(r"\.version (\S+)", ptx), ["7.3"])
        for threads in ("1", "2", "7"):
            self.assertEqual(self.devk("k.cu", "--no-cache", "-j", threads, "-o", "-").stdout, ptx)
        if shutil.which("ptxas"):
            subprocess.run(
                ["ptxas", "-arch=sm_75", self.write("k.ptx", ptx)], cwd=self.folder, check=True
            )
        module = Module(ptx)
        run(module, "bump", 10)
        self.assertEqual(run(module, "peek", 0), 110 * 3 + 6)
        for i in range(24):
            self.assertEqual(run(module, f"work{i}", 0, 3), (2 + 99 + 7) + (97 + 1))
        self.assertEqual(module.stdout, "".join(f"work {i}\n" for i in range(24)))

    def test_the_library_has_one_state(self):
        wide = "_Atomic __int128 a, b;\n__global__ void ka(void) { a++; }\n"
        wide += "__global__ void kb(void) { b++; }"
        self.assertEqual(len(re.findall(r"\.global .*atomics_lock", self.build(SOURCE + wide))), 1)

    def test_a_refusal_in_one_part_has_its_line(self):
        source = SOURCE + "int absent(void);\n__global__ void bad(int *p) { *p = absent(); }"
        line = source.count("\n") + 1
        self.assertRegex(
            self.refusal(source, name="k.cu"), rf"k\.cu:{line}:\d+: error: function 'absent'"
        )


if __name__ == "__main__":
    unittest.main()
