"""`devk run`: its arguments, its outputs, and kernels that fail."""

import re
import struct
import subprocess
import unittest
import zlib

import numpy as np
from common import DEVK, CommandTest

HEAD = "#include <devk/cuda.h>\n#include <assert.h>\n#include <stdio.h>\n"
RECORD = "struct record { char tag; double weight; short pair[2]; };\n"
RECORD_FIELDS = [("tag", "i1"), ("weight", "<f8"), ("pair", "<i2", (2,))]
TYPES = {
    "bool": "b1",
    "signed char": "i1",
    "unsigned short": "u2",
    "int": "i4",
    "unsigned long": "u8",
    "_Float16": "f2",
    "float": "f4",
    "double": "f8",
    "float _Complex": "c8",
}


class RunTest(CommandTest):
    def kernel(self, parameters, body="", before=""):
        self.write("k.c", f"{HEAD}{before}__global__ void k({parameters}) {{\n{body}\n}}\n")

    def launch(self, words="", status=0):
        return self.devk("run", "k.c", "k", *words.split(), status=status)

    def prints(self, words, expected):
        self.assertEqual(self.launch(words).stdout.split(), expected.split())

    def rejects(self, words, pattern):
        with self.subTest(words=words):
            self.assertRegex(self.launch(words, status=2).stderr, pattern)

    def save(self, array, version=None):
        with open(self.folder / "in.npy", "wb") as file:
            np.lib.format.write_array(file, array, version)

    def saved(self, name="out.npy"):
        return np.load(self.folder / name)


class Arguments(RunTest):
    def test_default_is_one_thread(self):
        self.kernel("int *count", "atomicAdd(count, 1);")
        self.prints("count=0 --print count", "1")
        self.prints("count=0 --print=count --grid 2,3,4 --block=5,6,7", "5040")

    def test_forms_of_a_buffer(self):
        self.kernel("short *p, float *q")
        self.prints("p=zeros:3 q=1.5,-2,1e3 --print p --print q", "0 0 0 1.5 -2 1000")
        self.prints("2=range:-1:2 1=0x10,-32768 --print q --print 1", "-1 0 1 16 -32768")
        first, second = (self.launch("p=null q=random:999 --print q").stdout for _ in range(2))
        self.assertEqual(first, second)
        self.assertAlmostEqual(np.array(first.split(), float).mean(), 0.5, delta=0.05)

    def test_scalars_at_their_limits(self):
        body = 'printf("%d %lu %d %g", a, b, c, d);'
        self.kernel("signed char a, unsigned long b, bool c, double d", body)
        self.prints(f"d=-inf c=true b={2**64 - 1} a=-128", f"-128 {2**64 - 1} 1 -inf")

    def test_wrong_values_are_named(self):
        self.kernel("unsigned char n, float *data")
        self.rejects("n=1", r"'data' \(float \*\) is missing")
        self.rejects("n=1 date=1", "no parameter 'date'; it has: n data")
        self.rejects("n=1 n=2 data=1", "'n'.*twice")
        for value in "256", "-1", "1.5", "1,2", "":
            self.rejects(f"n={value} data=1", "parameter 'n'")
        for value in "1e39", "1,,2", "zeros:-1", "ones:3", "range:2:1", f"zeros:{2**62}", "@absent":
            self.rejects(f"n=1 data={value}", "parameter 'data'")
        self.rejects("n=1 data=1 --print other", "no parameter 'other'")

    def test_wrong_launches(self):
        self.kernel("void")
        self.rejects("--grid 0", "'--grid' takes")
        self.rejects("--block 1,2,3,4", "'--block' takes")
        self.rejects("--block 32,33", "1056 threads")
        self.rejects("--shared 999999", "shared memory")
        self.rejects("--device gpu", "unknown device 'gpu'")
        self.rejects("--blok 2", "--block")
        self.assertIn("kernels are: k", self.devk("run", "k.c", "other", status=2).stderr)


class Files(RunTest):
    def test_every_type_version_and_order(self):
        for name, code in TYPES.items():
            self.kernel(f"{name} *in, {name} *out", "out[threadIdx.x] = in[threadIdx.x];")
            want = (np.arange(24) * 5 % 7).reshape(2, 3, 4).astype(code)
            for version, ends, order in (1, ">", "C"), (2, "<", "F"), (3, ">", "F"):
                with self.subTest(type=name, version=version):
                    self.save(want.astype(ends + code, order=order), (version, 0))
                    self.launch("--block 24 in=@in.npy out=zeros:24 --save out=raw --save in=a.npy")
                    self.assertEqual((self.folder / "raw").read_bytes(), want.tobytes())
                    np.testing.assert_array_equal(self.saved("a.npy"), want, strict=True)

    def test_scalar_and_empty_arrays(self):
        self.kernel("int n, int *p")
        self.save(np.array(7, ">i4"))
        self.prints("n=@in.npy p=@in.npy --print n --print p", "7 7")
        self.save(np.zeros((0, 3), "i4"))
        self.launch("n=0 p=@in.npy --save p=out.npy")
        self.assertEqual(self.saved().shape, (0, 3))

    def test_shape_is_saved_and_printed(self):
        self.kernel("long *p", "p[4] = -9;")
        done = self.launch("p=zeros:2,3 --save p=out.npy --print p")
        self.assertEqual(done.stdout, "0 0 0\n0 -9 0\n")
        np.testing.assert_array_equal(self.saved(), np.array([[0, 0, 0], [0, -9, 0]]), strict=True)

    def test_structs(self):
        body = "all[1].weight += one.weight * one.pair[1] + one.tag;"
        self.kernel("struct record one, struct record *all", body, RECORD)
        records = np.array([(1, 2.5, (3, 4)), (5, 6, (7, 8))], np.dtype(RECORD_FIELDS, align=True))
        self.write("one.bin", records[:1].tobytes())
        self.save(records.astype(records.dtype.newbyteorder(">")))
        self.launch("one=@one.bin all=@in.npy --save all=out.npy")
        records["weight"][1] = 17
        np.testing.assert_array_equal(self.saved(), records)
        self.rejects("one=@in.npy all=null", "'one'.*one value, not 2")
        self.rejects("one=1 all=null", "'one'.*@FILE")
        self.save(np.zeros(2, RECORD_FIELDS))
        self.rejects("one=@one.bin all=@in.npy", "'all'.*align=True")
        self.save(np.zeros((3, 4)))
        self.rejects("one=@one.bin all=@in.npy", "'all'.*the C type has 24")

    def test_vectors_come_as_rows_of_numbers(self):
        self.kernel("float4 *v, float *out", "*out = v[1].z;")
        self.save(np.arange(8, dtype="f4").reshape(2, 4))
        self.prints("v=@in.npy out=0 --print out", "6")
        self.save(np.arange(8, dtype="f8").reshape(2, 4))
        self.rejects("v=@in.npy out=0", "'v'.*'<f8'.*'<f4'")
        self.save(np.zeros((8, 3), "f4"))
        self.rejects("v=@in.npy out=0", "'v'.*4 numbers")
        self.save(np.arange(8, dtype=">f4").view([(name, ">f4") for name in "xyzw"]))
        self.prints("v=@in.npy out=0 --print out", "6")
        self.save(np.zeros(4, "f4,f4,f4"))
        self.rejects("v=@in.npy out=0", "'v'.*items of 12")
        self.save(np.zeros(2, "f4,f4,i4,f4"))
        self.rejects("v=@in.npy out=0", "'v'.*'<i4'")

    def test_structs_of_one_type_of_number(self):
        before = "struct box { float3 corners[2]; };\nunion either { int a, b; };\n"
        before += "typedef float padded __attribute__((ext_vector_type(3)));\n"
        parameters = "struct box b, padded v, float3 *p, double _Complex *z, union either *u"
        self.kernel(parameters, "p[1].x = b.corners[1].z + v.z; *z *= *z;", before)
        words = "b=1,2,3,4,5,6 v=0,0,10 p=zeros:2 z=0,3 u=zeros:1 --print p --print z"
        self.prints(words, "0 0 0 16 0 0 -9 0")
        self.rejects(words.replace("u=zeros:1", "u=1,2"), "'u'.*@FILE")
        self.save(np.zeros(2, "c8"))
        self.rejects(words.replace("z=0,3", "z=@in.npy"), "'z'.*'<c8'")

    def test_wrong_files_are_named(self):
        self.kernel("float *data")
        for array, problem in (
            (np.zeros(2), "'<f8', but must hold '<f4'"),
            (np.zeros(2, "i4"), "'<i4'"),
            (np.array([None]), "Python objects"),
        ):
            self.save(array)
            self.rejects("data=@in.npy", f"'data'.*'in.npy'.*{problem}")
        self.save(np.zeros(9, "f4"))
        whole = (self.folder / "in.npy").read_bytes()
        for size in 20, len(whole) - 1:
            self.rejects("data=@" + self.write("cut.npy", whole[:size]), "'data'.*cut short")
        np.savez(self.folder / "many.npz", np.zeros(2, "f4"))
        self.rejects("data=@many.npz", "'data'.*numpy.save")
        self.rejects("data=@" + self.write("odd.bin", bytes(5)), "'data'.*multiple of 4")
        self.rejects("data=@" + self.write("a.csv", "1,2\n"), "'data'.*text")


def decode_png(file):
    """Returns bytes by row, column and channel."""
    width, height, _, colour = struct.unpack_from(">IIBB", file, 16)
    channels = {0: 1, 4: 2, 2: 3, 6: 4}[colour]
    data = zlib.decompressobj().decompress(file[file.index(b"IDAT") + 4 :])
    rows = np.frombuffer(data, "u1").reshape(height, -1)
    image = np.zeros((height + 1, width + 1, channels), int)
    for y, x, c in np.ndindex(height, width, channels):
        left, up, corner = image[y + 1, x, c], image[y, x + 1, c], image[y, x, c]
        nearest = min(left, up, corner, key=lambda v: abs(left + up - corner - v))
        guess = (0, left, up, (left + up) // 2, nearest)[rows[y, 0]]
        image[y + 1, x + 1, c] = (rows[y, 1 + x * channels + c] + guess) % 256
    return image[1:, 1:]


class Outputs(RunTest):
    def image(self, element, array):
        self.kernel(f"{element} *p")
        self.save(array)
        self.launch("p=@in.npy --save p=out.png")
        return decode_png((self.folder / "out.png").read_bytes()).squeeze().tolist()

    def test_images(self):
        colours = np.random.default_rng(1).integers(0, 256, (5, 7, 4), "u1")
        self.assertEqual(self.image("unsigned char", colours), colours.tolist())
        self.assertEqual(self.image("uchar4", colours), colours.tolist())
        fractions = np.array([[0.2, 0.4], [np.nan, np.inf]], "f4")
        self.assertEqual(self.image("float", fractions), [[51, 102], [0, 255]])
        counts = np.array([[-10, 0], [30, 40]], "i4")
        self.assertEqual(self.image("int", counts), [[0, 51], [204, 255]])
        self.rejects("p=zeros:6 --save p=out.png", "p=zeros:HEIGHT,WIDTH")

    def test_image_of_float_vectors(self):
        colours = np.array([[[0, 0.2, 0.4, 1]] * 3] * 2, "f4")
        self.assertEqual(self.image("float4", colours), [[[0, 51, 102, 255]] * 3] * 2)

    def test_bench_starts_each_launch_from_the_inputs(self):
        self.kernel("int *p", "assert(++*p == 5);")
        done = self.launch("p=4 --bench --print p")
        self.assertEqual(done.stdout, "5\n")
        pattern = r"k: median (\S+) ms \(quartiles (\S+) to (\S+), least (\S+)\) of (\d+) launches"
        median, lower, upper, least, count = map(float, re.match(pattern, done.stderr).groups())
        self.assertTrue(0 < least <= lower <= median <= upper and count >= 5, done.stderr)

    def test_file_that_cannot_be_written(self):
        self.kernel("int *p")
        self.assertIn("no/such.npy", self.launch("p=1 --save p=no/such.npy", status=1).stderr)


class Failures(RunTest):
    DEEP = "__noinline__ int deep(volatile int *p) { int a = *p; return a ? deep(&a) * *p : 0; }\n"

    def fails(self, body, pattern):
        self.kernel("int *p, int zero", f"if (blockIdx.x == 7) {{ {body} }}", self.DEEP)
        for level in "-O0", "-O3":
            with self.subTest(body=body, level=level):
                shape = "--grid 8 --block 32 p=range:1:65 zero=0 --save p=out.npy"
                done = self.launch(f"{shape} {level}", status=1)
                self.assertRegex(done.stdout + done.stderr, pattern)
                self.assertFalse((self.folder / "out.npy").exists())

    def test_faults(self):
        self.fails('puts("before"); p[64 + threadIdx.x] = 1;', "before\n.*'k'.*invalid memory")
        self.fails("*(int *)(long)zero = 1;", "--check finds the line")
        self.fails("*p = deep(p);", "ran out of stack")
        self.fails("p[threadIdx.x] /= zero;", "divided an integer by zero")

    def test_assert_and_trap(self):
        self.fails(
            "assert(threadIdx.x != 9);",
            r"k\.c:6: error: thread \(9,0,0\) of block \(7,0,0\).*'threadIdx.x != 9' failed",
        )
        self.fails("if (threadIdx.x == 3) __builtin_trap();", r"thread \(3,0,0\).*trapped")

    def test_hang(self):
        self.kernel("volatile int *p", "while (*p) {}")
        done = self.launch("p=1 --grid 4 --time-limit 5", status=1)
        self.assertRegex(done.stderr, "'k' did not end.*--time-limit")

    def test_deadlock(self):
        self.kernel("void", "if (threadIdx.x) __syncthreads(); else __syncwarp();")
        self.assertIn("deadlock", self.launch("--block 32 -O0", status=1).stderr)


class Debugger(RunTest):
    def test_gdb_stops_on_a_line(self):
        self.kernel("int *p, int n", "int i = threadIdx.x;\n__syncthreads();\np[i] = n;")
        commands = ["set breakpoint pending on", "break k.c:7 if i == 5", "run", "print i * n"]
        commands += ["backtrace", "continue"]
        done = subprocess.run(
            ["gdb", "-batch", "-nx"]
            + [word for command in commands for word in ("-ex", command)]
            + ["--args", DEVK, *"run k.c k -g -O0 --block 8 p=zeros:8 n=3 --print p".split()],
            cwd=self.folder,
            env=self.env | {"ASAN_OPTIONS": self.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertRegex(done.stdout, r"(?s)\$1 = 15\n#0 +k \(.*k\.c:7.*3 3 3.*exited normally")


if __name__ == "__main__":
    unittest.main()
