"""OpenCL C through the command: descriptions, local parameters, options and printf."""

import struct
import subprocess
import unittest
from pathlib import Path

from common import DEVK, ROOT, CommandTest
from ptxsim import Buffer, Module

# Neither buffer may overlap the other, and the second must be aligned for its vectors.
LOCALS = """
kernel __attribute__((reqd_work_group_size(3, 1, 1)))
void k(global long *out, local char *small, int by, local long2 wide[]) {
  local int fixed[3];
  int i = get_local_id(0);
  small[i] = i + 1, wide[i] = by * (i + 1), fixed[i] = 100;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = small[2 - i] + wide[2 - i].x + fixed[2 - i] + (size_t)wide % 16;
}
"""
HOST = """#include "k.h"
#include <stdio.h>
int main(void) {
  devk_device *device; devk_module *module; void *out; long got[3];
  devk_shape right = {{1}, {3}, 0}, wrong = {{1}, {1, 3}, 0};
  if (k_open(&device) || k_load(device, &module) || devk_alloc(device, sizeof got, &out) ||
      k_launch_k(module, right, out, 3, 10, 48) || devk_copy_to_host(device, got, out, sizeof got))
    return 1;
  printf("%ld %s\\n", got[0], k_launch_k(module, wrong, out, 3, 10, 48)->message);
  puts(k_launch_k(module, right, out, 3, 10, (size_t)-1)->message);
}
"""
PRINTS = r"""
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant char *constant formats[] = {"%d and %s\n", ""};
kernel void k(global int *out) {
  float4 f = (float4)(1, 2, 3, 4) + *out;
  out[0] = printf("%2.2v4hlf|%#v3hhx|%v2hd|100%%\n", f, (char3)(-1, 2, 3), (short2)(-4, 5));
  printf("%v2lu %v2lg %v2hf %5s %c %ld %.1f\n",
         (ulong2)(-1, 0), (double2)0.25, (half2)1.5h, "\"a\"",
         'b', -1L << 40, f.y);
#ifndef __SPIRV__
  printf(formats[*out], 7, "eight");
#endif
}
"""
PRINTED = """1.00,2.00,3.00,4.00|0xff,0x2,0x3|-4,5|100%
18446744073709551615,0 0.25,0.25 1.500000,1.500000   "a" b -1099511627776 2.0
7 and eight
"""
SCALE = "kernel void k(global float3 *p, float3 by) { p[get_global_id(0)] *= by; }"


class OpenCLC(CommandTest):
    def run_k(self, source, *words, status=0):
        done = self.devk("run", self.write("k.cl", source), "k", *words, status=status)
        return done.stderr if status else done.stdout

    def test_list_describes_local_parameters_alike_on_every_target(self):
        for target in "nvptx amdgpu spirv cpu".split():
            (kernel,) = self.kernels(LOCALS, "--target", target, name="k.cl")
            self.assertEqual((kernel["spelling"], kernel["block"]), ("__kernel", [3, 1, 1]))
            self.assertEqual(
                [(p["type"], p["kind"], p["size"], p["offset"]) for p in kernel["params"][:3]],
                [
                    ("__global long *", "pointer", 8, 0),
                    ("__local char *", "local", 8, 8),
                    ("int", "signed", 4, 16),
                ],
            )
            self.assertEqual(kernel["params"][3]["element"]["size"], 16)
            self.devk("k.cl", "--target", target, "--verify-passes")

    def test_local_parameters_run(self):
        words = "out=zeros:3 small=local:3 by=10 wide=local:3 --print out".split()
        self.assertEqual(self.run_k(LOCALS, *words), "133 122 111\n")
        self.assertEqual(self.run_k(LOCALS, *words, "-O0"), "133 122 111\n")
        out = Buffer(24)
        Module(self.ptx(LOCALS, name="k.cl")).launch(
            "k", grid=(1, 1, 1), block=(3, 1, 1), args=[out, 3, 10, 48], shared_bytes=128 + 48
        )
        self.assertEqual(struct.unpack("<3q", out.data), (133, 122, 111))

    def test_bad_launches_are_errors(self):
        for words, message in {
            "small=local:3 wide=local:3 --block 4": "requires a block of 3,1,1",
            "small=local:3 wide=local:999999": "shared memory",
            "small=local:3 wide=local:0x2000000000000000": "too large",
            "small=zeros:3 wide=local:3": "as in local:256",
            "small=local:3 --shared 64": "add wide=local:N",
        }.items():
            self.assertIn(
                message, self.run_k(LOCALS, "out=zeros:3", "by=1", *words.split(), status=2)
            )

    def test_shared_sizes_a_lone_local_parameter(self):
        source = "kernel void k(global int *p, local int *t) { t[15] = 4; barrier(0); *p = t[15]; }"
        self.assertEqual(self.run_k(source, "p=0", "--shared", 64, "--print", "p"), "4\n")

    def test_header_takes_sizes_for_local_parameters(self):
        self.devk(self.write("k.cl", LOCALS), "--arch", "cpu,sm_75", "-o", "k.h")
        libraries = Path(DEVK).parents[1] / "lib"
        build = ["gcc", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/include", self.write("m.c", HOST)]
        link = [f"-L{libraries}", f"-Wl,-rpath,{libraries}", "-ldevk-runtime"]
        subprocess.run(build + link, cwd=self.folder, check=True)
        env = self.env | {"DEVK_DEVICE": "cpu"}
        printed = subprocess.check_output(self.folder / "a.out", env=env)
        self.assertRegex(printed.decode(), "^133 .*block of 3,1,1, not 1,3,1\n.*shared memory")

    def test_run_takes_vectors_lane_by_lane(self):
        printed = self.run_k(SCALE, "p=range:1:9", "by=2,3,4", "--block", 2, "--print", "p").split()
        self.assertEqual(printed[:3] + printed[4:7], "2 6 12 10 18 28".split())
        self.assertEqual(
            len(self.run_k(SCALE, "p=random:5", "by=1,1,1", "--print", "p").split()), 20
        )
        self.assertIn("4 values for each", self.run_k(SCALE, "p=1,2,3", "by=1,1,1", status=2))
        self.assertIn("takes 3 values", self.run_k(SCALE, "p=zeros:1", "by=1", status=2))

    def test_printf(self):
        self.assertEqual(self.run_k(PRINTS, "out=0", "--print", "out"), PRINTED + "0\n")
        module = Module(self.ptx(PRINTS, name="k.cl"))
        module.launch("k", grid=(1, 1, 1), block=(1, 1, 1), args=[Buffer(4)])
        self.assertEqual(module.stdout, PRINTED)

    def test_links_with_c_and_other_opencl_c(self):
        self.write("c.c", "#include <math.h>\nfloat in_c(float *p) { return expf(*p); }")
        self.write("b.cl", "float other(float x) { return max(x, 5.0f); }")
        source = """float in_c(global float *), other(float);
            kernel void k(global float *p) { *p = in_c(p) + other(*p) + max(*p, 1.0f); }"""
        self.write("k.cl", source)
        done = self.devk("run", "k.cl", "b.cl", "c.c", "k", "-std=c11", "p=0", "--print", "p")
        self.assertEqual(done.stdout, "7\n")

    def test_options(self):
        source = "kernel void k(global int *p) { *p = __OPENCL_C_VERSION__ + sizeof 1.0; }"
        for words, printed in {
            "": "308",
            "-cl-std=CL1.2 -cl-mad-enable -cl-denorms-are-zero": "128",
            "-std=cl2.0 -cl-single-precision-constant -cl-fast-relaxed-math": "204",
        }.items():
            self.assertEqual(
                self.run_k(source, *words.split(), "p=0", "--print", "p").strip(), printed
            )
        self.assertIn("-cl-nonsense", self.devk("k.cl", "-cl-nonsense", status=2).stderr)
        self.assertIn(".entry k", self.devk("-x", "cl", "-", input=source).stdout)
        self.assertIn("*p = 300", self.devk("k.cl", "-E").stdout)

    def test_refusals_name_the_line(self):
        for source, message in {
            "\nkernel int k() { return 1; }": "void",
            "\nvoid f(global int *p) {}\n": None,
            "void f(void) {\nlocal int t; }\nkernel void k() { f(); }": "local address space",
            "kernel void k(constant int *p) {\n*p = 1; }": "read-only",
            "kernel void k(global int *p) {\n*p = sub_group_any(1); }": "sub_group_any",
        }.items():
            pattern = f"k.cl:2:.*{message}" if message else "no kernel.*'kernel'"
            self.assertRegex(self.refusal(source, name="k.cl"), pattern)


if __name__ == "__main__":
    unittest.main()
