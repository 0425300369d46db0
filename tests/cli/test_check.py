"""`devk run --check` finds each kind of fault on its line, and is silent on right kernels."""

import re
import unittest

from common import ROOT, CommandTest

HEAD = """#include <devk/cuda.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#define T threadIdx.x
"""
# The vector form, single threads with fibers, and unoptimized code must agree.
FORMS = (["-O3"], ["-O3", "-g"], ["-O0"])


class CheckTest(CommandTest):
    def check(self, body, flags, status, before="", block=64, grid=2, shared=0):
        kernel = f"__global__ void k(int *out, int *in, int one) {{\n{body}\n}}\n"
        self.source = HEAD + before + "\n" + kernel
        shape = ["--block", block, "--grid", grid, "--shared", shared]
        values = ["out=zeros:64", "in=range:0:64", "one=1"]
        words = [self.write("k.c", self.source), "k", "--check", "--verify-passes", *flags]
        return self.devk("run", *words, *shape, *values, status=status).stderr

    def line(self, mark):
        return self.source[: self.source.index(mark)].count("\n") + 1

    def finds(self, pattern, body, **launch):
        """The faulty line ends in `// here`, and a second place in `// there`."""
        for flags in FORMS:
            with self.subTest(flags=flags):
                report = self.check(body, flags, 1, **launch)
                self.assertRegex(report, r"error: thread \(\d+,\d+,\d+\) of block \(\d+,\d+,\d+\)")
                self.assertRegex(report, pattern)
                marks = [mark for mark in ("// here", "// there") if mark in self.source]
                lines = {int(line) for line in re.findall(r"^k\.c:(\d+): ", report, re.MULTILINE)}
                self.assertEqual(lines, set(map(self.line, marks)), report)

    def passes(self, body, **launch):
        for flags in FORMS:
            with self.subTest(flags=flags):
                self.assertEqual(self.check(body, flags, 0, **launch), "")


class Bounds(CheckTest):
    def test_global(self):
        self.finds(
            r"thread \(63,0,0\) of block \(1,0,0\).*out-of-bounds write of 4 bytes at offset 256 "
            "of a global buffer, which has 256 bytes",
            "out[T + blockIdx.x] = 1; // here",
        )
        self.finds("read of 4 bytes at offset -4", "out[T] = in[(int)T - 1]; // here")
        self.finds("null", "*(int *)(long)(one - 1) = 1; // here")

    def test_index_that_lands_in_another_object(self):
        self.finds("out-of-bounds", "volatile long far = in - out;\nout[far] = 1; // here")

    def test_unused_read(self):
        self.finds("out-of-bounds", "int unused = in[64 + T]; // here")

    def test_variable(self):
        self.finds("variable 'table'", "out[T] = table[T]; // here", before="int table[60];")

    def test_shared(self):
        self.finds(
            r"\(32,0,0\).*offset 128 of shared variable",
            "__shared__ int a[32], b[64];\nb[T] = 1;\na[T] = 1; // here",
        )
        dynamic = "extern __shared__ int a[];\na[T] = 1; // here"
        self.finds("dynamic shared memory, which has 252", dynamic, shared=252)
        self.passes(dynamic, shared=256)

    def test_stack(self):
        self.finds("16 of a stack", "int a[4] = {0};\na[T % 5] = 1; // here\nout[T] = a[one];")
        self.finds("16 of a stack", "int a[4] = {0};\nout[T] = a[4]; // here")
        self.finds("12 of a stack", "int a[one + 2];\na[T % 4] = 1; // here\nout[T] = a[0];")

    def test_stack_through_a_helper(self):
        fill = """[[gnu::noinline]] void fill(int *p, int n) {
            while (n--) p[n] = n; // here
        }"""
        body = "int a[4], b[4]; fill(b, 4); fill(a, 4 + one); out[T] = a[1] + b[1];"
        self.finds("stack variable", body, before=fill)

    def test_heap(self):
        self.finds("block from malloc", "int *p = malloc(8);\np[one + 1] = 1; // here")
        self.finds("out-of-bounds", "int *p = malloc(8); free(p);\n*p = 1; // here", grid=1)
        self.finds("already free", "int *p = malloc(8); free(p);\nfree(p); // here", grid=1)

    def test_library_calls_are_blamed_on_the_caller(self):
        self.finds("write of 260 bytes", "memset(out, 0, 256 + 4 * one); // here")
        self.finds("read", "char s[2] = {one, one};\nout[T] = strlen(s); // here")
        self.finds("atomic", "atomicAdd(&out[T + 1], 1); // here")

    def test_alignment(self):
        self.finds("misaligned read", "out[T] = *(int *)((char *)in + one); // here")
        self.finds("multiple of 16", "int4 v = *(int4 *)(in + one); // here\nout[T] = v.x;")
        odd = "long s[2];\nlong *p = (long *)((int *)s + one);\n*p = 1; // here"
        self.finds("misaligned.*shared variable 's'", "__shared__ " + odd)
        self.finds("misaligned.*stack", odd)

    def test_right_uses_of_memory(self):
        helpers = """struct big { int a[9]; };
        struct [[gnu::packed]] odd { char c; int i; };
        [[gnu::noinline]] int pick(struct big b, int i) { return b.a[i]; }
        [[gnu::noinline]] int depth(int *p, int n) {
            int a[2] = {*p, n};
            return n ? depth(a, n - 1) + a[n & 1] : 0;
        }
        int sum(int n, ...) {
            va_list list; va_start(list, n); int total = 0;
            while (n--) total += va_arg(list, int);
            va_end(list); return total;
        }"""
        body = """struct big b = {{1, 2}}; int *before = in - 1, *heap = malloc(12);
        for (int n = 1; n < 4; n++) { int a[n]; a[n - 1] = n; heap[n - 1] = depth(&a[n - 1], 3); }
        memcpy(heap, in + 64, one - 1);
        out[T] = pick(b, one) + before[T + 1] + ((struct odd *)in)[one].i + heap[2] + "ab"[one] +
                 sum(8, 1, 2, 3, 4, 5, 6, 7, one);
        free(heap);"""
        self.passes(body, before=helpers)


class Races(CheckTest):
    START = "__shared__ int s[64];\ns[T] = T;\n__syncthreads();\n"

    def test_missing_barrier(self):
        body = "s[T] = 1; // there\nout[T] = s[63 - T]; // here"
        self.finds(r"data race(.|\n)*note: that \w+ is by thread", self.START + body)

    def test_write_after_read(self):
        for other in ("T ^ 1", "T ^ 32", "0"):
            self.finds("race", self.START + f"out[T] = s[{other}]; // there\ns[T] = 0; // here")

    def test_write_long_after_a_read(self):
        for reads in (9, 40000):
            body = f"""for (int i = 0; i < {reads} * one; i++)
                out[T] += s[T == 40 && i == 5 ? 63 : i % 32]; // there
            if (T == 63) s[63] = 0; // here"""
            self.finds(r"race(.|\n)*thread \(40,0,0\)", self.START + body, grid=1)

    def test_reads_of_an_unrolled_loop(self):
        def loop(index):
            return f"int sum = 0;\nfor (int i = 0; i < 24; i++)\nsum += s[{index}]; // here\n"

        self.passes(self.START + loop("T / 4 + 2 * i") + "out[T] = sum;")
        self.finds("offset 256", self.START + loop("T / 2 + 2 * i") + "out[T] = sum;")
        self.finds("race", self.START + loop("i") + "if (T == 63) s[23] = sum; // there")
        partly = self.START.replace("s[T] =", "if (T != 23) s[T] =")
        self.finds("uninitialized.* 92", partly + loop("i") + "out[T] = sum;")

    def test_two_writers(self):
        self.finds("race", "__shared__ int s;\ns = T; // here")

    def test_missing_barrier_at_the_end_of_a_loop(self):
        body = """__shared__ int s[64];
        for (int i = 0; i < 2 + one; i++) {
            s[T] = i; // here
            __syncthreads();
            out[T] += s[(T + 1) % 64]; // there
        }"""
        self.finds("race", body)

    def test_atomics(self):
        add = "atomicAdd(&s[0], 1); // there\n"
        self.passes(self.START + add + "__syncthreads();\nout[T] = s[0];")
        self.finds("race", self.START + add + "if (T == 63) *out = s[0]; // here")

    def test_bytes(self):
        start = "__shared__ char s[64];\ns[T] = T; // there\n"
        self.passes(start + "__syncthreads();\nout[T] = ((int *)s)[T / 4];")
        self.finds("race", start + "if (T == 63) *out = ((short *)s)[3]; // here")

    def test_syncwarp_orders_only_its_lanes(self):
        def exchange(mask, other):
            return (
                self.START
                + f"s[T] = 1; // there\n__syncwarp({mask});\nout[T] = s[{other}]; // here"
            )

        halves = "0xffffu << (T & 16)"
        self.passes(exchange("~0u", "T ^ 31"))
        self.passes(exchange(halves, "T ^ 15"))
        self.finds("race", exchange("~0u", "T ^ 32"))
        self.finds("race", exchange(halves, "T ^ 16"))

    def test_order_carries_from_one_syncwarp_to_the_next(self):
        body = """if (T == 0) s[0] = 1;
        if (T < 2) __syncwarp(3);
        if (T == 1 || T == 2) __syncwarp(6);
        if (T == 2) *out = s[0];"""
        self.passes(self.START + body)

    def test_unwritten(self):
        body = "__shared__ int s[64];\nif (T < 63 || !blockIdx.x) s[T] = 1;\n__syncthreads();\n"
        self.finds(r"block \(1,0,0\).*uninitialized.* 252", body + "out[T] = s[T]; // here", grid=2)
        self.finds("uninitialized", "__shared__ int s;\nout[T] = s; // here")
        self.finds("uninitialized", "__shared__ int s;\natomicAdd(&s, 1); // here")

    def test_padding_and_guarded_reads_are_no_fault(self):
        body = """__shared__ struct item { char c; long l; unsigned bits : 3; } s[64];
        __shared__ int never;
        s[T].c = 1; s[T].l = 2; s[T].bits = 3;
        __syncthreads();
        struct item copy = s[63 - T];
        out[T] = copy.c + copy.l + copy.bits + (one ? 0 : never);"""
        self.passes(body)


class Meetings(CheckTest):
    def test_barrier_in_a_branch(self):
        for limit in (16, 32):
            self.finds(
                "divergent barrier", f"if (T < {limit})\n__syncthreads(); // here\nout[T] = 1;"
            )

    def test_two_barriers(self):
        self.finds(
            "other barrier",
            "if (T < 32)\n__syncthreads(); // here\nelse\n__syncthreads(); // there",
        )

    def test_barrier_in_a_helper_or_an_uneven_loop(self):
        helper = "[[gnu::noinline]] void wait(void) {\n__gpu_sync_threads(); // here\n}"
        helper = "#include <gpuintrin.h>\n" + helper
        self.finds("divergent", "if (T & 1) wait(); else wait();", before=helper)
        self.finds(
            "divergent", "for (int i = T; i < 100; i += 64) wait();\nout[T] = 1;", before=helper
        )

    def test_threads_that_end_are_excused(self):
        self.passes("if (T >= 40) return;\n__syncthreads();\nout[T] = __shfl_sync(~0u, T, 0);")
        self.passes("if (T >= 40) { out[T] = 0; return; }\n__syncthreads();\nout[T] = 1;")
        self.passes("{ int a[2] = {T}; if (a[one - 1] > 9) return; __syncthreads(); }\nout[T] = 1;")
        self.passes("if (blockIdx.x) __syncthreads();\nout[T] = __ballot_sync(~0u, 1);", block=40)

    def test_mask_without_the_caller(self):
        self.finds("leaves out lane 16", "out[T] = __shfl_sync(0xffff, T, 0); // here")

    def test_mask_with_a_lane_that_skips_the_call(self):
        body = "int v = T;\nif (T < 16)\nv = __shfl_down_sync(~0u, v, 1); // here\n"
        self.finds("wrong mask.*lane 16", body + "out[T] = v;")
        self.finds("wrong mask", body + "__syncthreads();\nout[T] = v;")

    def test_masks_that_disagree(self):
        self.finds("wrong mask", "__syncwarp(T & 1 ? ~0u : 0x55555555); // here\n__syncthreads();")

    def test_source_outside_the_mask(self):
        self.finds("reads lane 20", "if (T < 16)\nout[T] = __shfl_sync(0xffff, T, 20); // here")

    def test_right_masks(self):
        self.passes(
            """unsigned mask = __ballot_sync(~0u, T % 32 < 20); int v = T;
            if (T % 32 < 20) v += __shfl_down_sync(mask, v, 16) + __reduce_add_sync(mask, v);
            if (T & 1) v += __shfl_xor_sync(~0u, v, 1); else v -= __shfl_xor_sync(~0u, v, 1);
            out[T] = v;"""
        )


class Usage(CommandTest):
    SAMPLES = {
        "saxpy": "saxpy --grid 4 --block 32 n=100 a=2 x=random:100 y=random:100",
        "reduction": "reduce --grid 3 --block 96 n=1000 values=random:1000 sum=zeros:1",
        "scan": "scan --block 96 n=250 values=range:0:250 sums=zeros:250",
        "matmul": "matmul --grid 2,2 --block 16,16 m=18 n=17 k=21 a=random:378 b=random:357 "
        "c=zeros:306",
        "softmax": "softmax --grid 3 --block 32 columns=70 logits=random:210 "
        "probabilities=zeros:210",
        "histogram": "histogram --grid 2 --block 64 n=999 bytes=random:999 bins=zeros:256",
        "nbody": "nbody --grid 2 --block 32 --shared 512 n=40 softening=0.5 bodies=random:40 "
        "accelerations=zeros:40",
        "mandelbrot": "mandelbrot --grid 2,2 --block 8,8 width=14 height=10 limit=20 "
        "steps=zeros:140",
        "hash": "hash --block 32 -idirafter /usr/include 1=10 2=77 3=random:770 4=zeros:10",
    }

    def test_every_sample_without_inline_ptx_is_silent(self):
        for sample in (ROOT / "samples").glob("*.c"):
            for level in () if "asm" in sample.read_text() else ("-O0", "-O3"):
                with self.subTest(sample=sample.name, level=level):
                    done = self.devk(
                        "run", sample, *self.SAMPLES[sample.stem].split(), "--check", level
                    )
                    self.assertEqual(done.stdout + done.stderr, "")

    def test_other_targets_refuse_it(self):
        done = self.devk(ROOT / "samples/saxpy.c", "--check", "-o", "k.ptx", status=2)
        self.assertIn("cpu", done.stderr)


if __name__ == "__main__":
    unittest.main()
