"""The opencl device, `--device all`, and the assembly text of each target."""

import re
import struct
import subprocess
import unittest

from common import KERNEL, ROOT, CommandTest
from opencl_tools import MISSING, REASON, SPIRV_VAL

# One module serves all these tests, since the driver takes long to build each.
KERNELS = """
#include <assert.h>
#include <devk/cuda.h>
#ifdef __SPIRV__
#define HERE(cpu, opencl) (opencl)
#else
#define HERE(cpu, opencl) (cpu)
#endif
typedef struct { char tag; double weight; } record;
__global__ void same(const float *x, float *y) { y[threadIdx.x] = x[threadIdx.x] * 2; }
__global__ void integers(long *out) { out[2] = HERE(-1, 1), out[3] = HERE(0, 1); }
__global__ void floats(float *out, float a, float b) { out[1] = HERE(a, b); }
__global__ void divide(int *out, int n, int d) { *out = n / d; }
__global__ void positive(int n) { assert(n > 0); }
__global__ void by_value(double *out, char gap, record r) { *out = gap + r.tag * r.weight; }
"""


@unittest.skipIf(MISSING, REASON)
class Devices(CommandTest):
    def setUp(self):
        super().setUp()
        self.env["CUDA_VISIBLE_DEVICES"] = ""
        self.write("k.c", KERNELS)

    def launch(self, device, words, status=0):
        return self.devk("run", "k.c", *words.split(), "--device", device, status=status)

    def test_devices_that_agree_are_shown_side_by_side(self):
        done = self.launch("all", "same --block 64 x=random:64 y=zeros:64")
        table = r"^ +cpu +opencl\n.*\(ms\) +[\d.]+ +[\d.]+\nmax diff x +- +0\nmax diff y +- +0\n$"
        self.assertRegex(done.stdout, table)
        self.assertIn("skipping cuda", done.stderr)

    def test_printed_elements_stand_alone(self):
        done = self.launch("all", "same --block 2 x=1,2 y=zeros:2 --print y")
        self.assertEqual(done.stdout.split(), ["2", "4"])

    def test_no_tolerance_covers_integers(self):
        done = self.launch("all", "integers out=zeros:5 --tolerance 100", status=1)
        self.assertRegex(done.stdout, r"max diff out +- +2\n")
        self.assertIn("out[2] is -1 on cpu but 1 on opencl; 2 of 5 elements differ", done.stderr)

    def test_tolerance_for_floats(self):
        for words, status in {
            "a=1000 b=1000.05": 0,
            "a=1000 b=1000.5": 1,
            "a=1000 b=1000.5 --tolerance 1e-3": 0,
            "a=0 b=1e-5": 0,
            "a=0 b=1e-30 --tolerance 0": 1,
            "a=nan b=-nan --tolerance 0": 0,
            "a=1 b=nan --tolerance 1e30": 1,
            "a=inf b=1 --tolerance 1e30": 1,
        }.items():
            with self.subTest(words):
                done = self.launch("all", f"floats out=zeros:2 {words}", status)
                self.assertEqual("out[1] is" in done.stderr, bool(status))

    def test_bound_values_are_checked(self):
        words = "divide --bind d=7 out=zeros:1 n=100 --print out"
        self.assertEqual(self.launch("opencl", words).stdout.split(), ["14"])
        self.assertIn("--bind d=7", self.launch("opencl", f"{words} d=8", status=2).stderr)

    def test_a_struct_arrives_by_value(self):
        self.write("r.bin", struct.pack("bd", 3, 2.5))
        done = self.launch("opencl", "by_value out=zeros:1 gap=1 r=@r.bin --print out")
        self.assertEqual(float(done.stdout), 8.5)

    def test_launches_beyond_the_device_are_named(self):
        for words, message in {
            "--block 2048": "the block's X is 2048, but must be from 1 to 1024",
            "--block 64,64": "a block of 4096 threads is too large",
            "--grid 4294967295": "the grid's X is 4294967295",
            "--shared 4000000000": "4000000000 bytes of dynamic",
            "--target amdgpu": "the opencl device runs the spirv target",
        }.items():
            self.assertIn(message, self.launch("opencl", f"positive n=1 {words}", status=2).stderr)
        self.assertIn("no device 99", self.launch("opencl:99", "positive n=1", status=1).stderr)

    def test_a_failed_assertion_fails_the_launch(self):
        self.launch("opencl", "positive n=1")
        done = self.launch("opencl", "positive n=0", status=1)
        self.assertIn("Assertion `n > 0` failed", done.stdout)
        self.assertIn("trapped or failed an assertion", done.stderr)


class Spirv(CommandTest):
    def text(self, source, *words, name="k.c"):
        return self.ptx(source, "--target=spirv", "--emit=asm", *words, name=name)

    def test_only_used_capabilities_are_declared(self):
        usual = {"Addresses", "Kernel", "Int8"}
        for statement, more in {
            "*p = 7": set(),
            "*(double *)p *= 3": {"Float64"},
            "__atomic_fetch_add((long *)p, 1, 0)": {"Int64", "Int64Atomics"},
        }.items():
            text = self.text(KERNEL.replace("*p = 7", statement))
            self.assertEqual(set(re.findall(r"OpCapability (\w+)", text)), usual | more)
            self.assertNotIn("OpExtension", text)

    def test_a_barrier_fences_shared_and_global_memory(self):
        text = self.text(KERNEL.replace("*p = 7", "__syncthreads()"), name="k.cu")
        self.assertIn(f"OpControlBarrier %uint_2 %uint_2 %uint_{0x308}", text)

    def test_a_required_block_is_declared(self):
        source = "kernel __attribute__((reqd_work_group_size(8, 4, 1))) void k(void) {}"
        self.assertIn("LocalSize 8 4 1", self.text(source, name="k.cl"))

    def test_too_many_parameters_are_refused(self):
        source = KERNEL.replace("int *p", "int *p" + "".join(f", char c{i}" for i in range(255)))
        self.devk(self.write("k.c", source.replace(", char c0", "")), "-o", "k.spv")
        done = self.devk(self.write("k.c", source), "-o", "k.spv", status=1)
        self.assertRegex(done.stderr, r"k\.c:1:.*more than 255")

    @unittest.skipIf(MISSING, REASON)
    def test_a_switch_may_have_more_cases_than_an_instruction(self):
        cases = " ".join(f"i32 {3 * i}, label %hit" for i in range(16384))
        source = f"""define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) {{
            switch i32 %n, label %miss [{cases}]
            hit: store i32 1, ptr addrspace(1) %p
            ret void
            miss: ret void }}"""
        self.devk(self.write("k.ll", source), "-O0", "-o", "k.spv")
        subprocess.run([SPIRV_VAL, "--target-env", "opencl2.0", self.folder / "k.spv"], check=True)


class Targets(CommandTest):
    def test_a_lacking_function_is_named(self):
        for target, header, call in ("amdgpu", "stdio", "printf"), ("spirv", "stdlib", "malloc"):
            source = f"#include <{header}.h>\n" + KERNEL.replace("7", f"(long){call}(*(void **)p)")
            words = "--target", target, "-w", "-Wno-int-conversion"
            done = self.devk(self.write("k.c", source), *words, status=1)
            self.assertRegex(done.stderr, rf"k\.c:2:.* the {target} target has no '{call}'")

    def test_each_target_has_readable_text(self):
        for target, pattern in {
            "nvptx": r"\.entry saxpy\(.*fma\.rn\.f32",
            "amdgpu": r"\nsaxpy:.*v_fma.*\.amdhsa_kernel saxpy",
            "spirv": r'OpEntryPoint Kernel %saxpy "saxpy".* fma ',
            "cpu": r"saxpy.*:\n.*\bret",
        }.items():
            words = "--target", target, "--emit", "asm", "-o", "-"
            self.assertRegex(self.devk(ROOT / "samples/saxpy.c", *words).stdout, f"(?s){pattern}")


if __name__ == "__main__":
    unittest.main()
