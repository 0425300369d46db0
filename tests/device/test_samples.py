"""Runs each sample on sizes that do not fill its blocks, against a reference on the host."""

import ctypes
import itertools
import math
import random
import unittest

from harness import ROOT, TARGET, Buffer, build_for, pack, unpack


def launch(name, grid, block, *args, flags=(), file=None, shared=0):
    module = build_for(ROOT / "samples" / f"{file or name}.c", *flags)
    module.launch(name, (*grid, 1, 1)[:3], (*block, 1, 1)[:3], args, shared)


def product(rows, columns):
    return [sum(x * y for x, y in zip(row, column)) for row in rows for column in columns]


def flat(rows):
    return list(itertools.chain(*rows))


class Samples(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(1)

    def numbers(self, count):
        """Multiples of 1/8, whose sums and products are exact."""
        return [self.random.randint(-40, 40) / 8 for _ in range(count)]

    def assert_close(self, got, want, absolute=0.0):
        self.assertEqual(len(got), len(want))
        for a, b in zip(got, want):
            self.assertTrue(math.isclose(a, b, rel_tol=1e-5, abs_tol=absolute), (a, b))

    def test_saxpy(self):
        x, y = self.numbers(70), self.numbers(70)
        out = pack("f", y)
        launch("saxpy", [3], [32], 70, 0.5, pack("f", x), out)
        self.assertEqual(unpack("f", out), [a / 2 + b for a, b in zip(x, y)])

    def test_each_sample_has_a_test(self):
        for path in (ROOT / "samples").glob("*.c"):
            self.assertTrue(hasattr(self, f"test_{path.stem}"), path.name)

    def test_reduction(self):
        values, total = self.numbers(1000), Buffer(4)
        launch("reduce", [3], [96], len(values), pack("f", values), total, file="reduction")
        self.assertEqual(unpack("f", total), [sum(values)])

    def test_scan(self):
        values, sums = [int(8 * x) for x in self.numbers(250)], Buffer(4 * 250)
        launch("scan", [1], [96], len(values), pack("i", values), sums)
        self.assertEqual(unpack("i", sums), list(itertools.accumulate(values)))

    def test_matmul(self):
        m, n, k = 18, 17, 21
        a, b = [self.numbers(k) for _ in range(m)], [self.numbers(n) for _ in range(k)]
        c = Buffer(4 * m * n)
        launch("matmul", [2, 2], [16, 16], m, n, k, pack("f", flat(a)), pack("f", flat(b)), c)
        self.assertEqual(unpack("f", c), product(a, list(zip(*b))))

    def test_softmax(self):
        rows = [[x + shift for x in self.numbers(70)] for shift in (0, 500, -500)]
        out = Buffer(4 * 3 * 70)
        launch("softmax", [3], [32], 70, pack("f", flat(rows)), out)
        want = [math.exp(x) / sum(map(math.exp, row)) for row in rows for x in row]
        self.assert_close(unpack("f", out), want)

    def test_histogram(self):
        data, bins = self.random.randbytes(900) + bytes(100), Buffer(4 * 256)
        launch("histogram", [2], [64], len(data), Buffer(data), bins)
        self.assertEqual(unpack("I", bins), [data.count(value) for value in range(256)])

    def test_nbody(self):
        bodies, out = [self.numbers(3) + [1 + i % 3] for i in range(40)], Buffer(12 * 40)
        launch("nbody", [2], [32], 40, 0.5, pack("f", flat(bodies)), out, shared=16 * 32)
        want = [
            sum(b[3] * (b[i] - a[i]) / (math.dist(a[:3], b[:3]) ** 2 + 0.25) ** 1.5 for b in bodies)
            for a in bodies
            for i in range(3)
        ]
        self.assert_close(unpack("f", out), want, absolute=1e-6)

    def test_mandelbrot(self):
        def steps(c):
            z = 0
            for step in range(20):
                if abs(z) > 2:
                    return step
                z = z * z + c
            return 20

        out = Buffer(4 * 14 * 10)
        launch("mandelbrot", [2, 2], [8, 8], 14, 10, 20, out)
        want = [steps(complex(3 * x / 14 - 2, y / 5 - 1)) for y in range(10) for x in range(14)]
        self.assertEqual(unpack("i", out), want)

    def test_hash(self):
        wide = ctypes.c_uint64
        xxh64 = ctypes.CFUNCTYPE(wide, ctypes.c_char_p, wide, wide)(
            ("XXH64", ctypes.CDLL("libxxhash.so.0"))
        )
        records, out = [self.random.randbytes(77) for _ in range(10)], Buffer(80)
        data = Buffer(b"".join(records))
        launch("hash", [1], [32], 10, 77, data, out, flags=["-idirafter", "/usr/include"])
        self.assertEqual(unpack("Q", out), [xxh64(record, 77, 0) for record in records])

    @unittest.skipUnless(TARGET == "nvptx", "it has inline PTX")
    def test_tensor_core(self):
        m, n, k = 32, 16, 48
        a, b = [self.numbers(k) for _ in range(m)], [self.numbers(k) for _ in range(n)]
        args = n, k, pack("e", flat(a)), pack("e", flat(b)), Buffer(4 * m * n)
        launch("tensor_core", [n // 8, m // 16], [32], *args, flags=["--arch", "sm_80"])
        self.assertEqual(unpack("f", args[-1]), product(a, b))


if __name__ == "__main__":
    unittest.main()
