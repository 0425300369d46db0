"""What the cpu target chooses: its instruction set, and which kernels run as vectors."""

import unittest

from common import ROOT, CommandTest


class Choices(CommandTest):
    def has_vector_form(self, path, arch):
        done = self.devk(path, "--arch", arch, "--print-after=lower", "-o", "k.so")
        return ".vector(" in done.stderr

    def test_samples_run_as_vectors(self):
        for name in "saxpy", "reduction", "matmul", "nbody", "mandelbrot", "histogram":
            for arch in "x86-64-v3", "x86-64-v4":
                with self.subTest(name=name, arch=arch):
                    self.assertTrue(self.has_vector_form(ROOT / f"samples/{name}.c", arch))

    def test_scattered_reads_stay_scalar(self):
        source = """#include <devk/cuda.h>
        __global__ void k(int n, const float *rows, float *sums) {
          float sum = 0;
          for (int i = 0; i < n; i++)
            sum += rows[threadIdx.x * n + i];
          sums[threadIdx.x] = sum;
        }"""
        self.assertFalse(self.has_vector_form(self.write("k.c", source), "x86-64-v3"))

    def test_built_code_is_portable_unless_asked(self):
        words = ROOT / "samples/saxpy.c", "--target=cpu", "--emit=asm", "-o", "-"
        self.assertNotRegex(self.devk(*words).stdout, r"\tv\w+\t")
        self.assertIn("%ymm", self.devk(*words, "--arch=x86-64-v3").stdout)


if __name__ == "__main__":
    unittest.main()
