"""AMDGPU code objects say about each kernel what `devk list` and the source say."""

import re
import subprocess
import unittest

from common import KERNEL, CommandTest

KERNELS = """
#include <devk/cuda.h>
typedef struct { char c; double d; } pair;
typedef struct { alignas(64) char c[3]; } wide;
typedef struct [[gnu::packed]] { char c; int i; } tight;
typedef float triple [[clang::ext_vector_type(3)]];
struct none {};
__global__ void mixed(char a, pair b, short c, struct none n, float *p, bool d, __int128 e,
                      _Float16 h, wide w, tight t, triple v, _BitInt(24) odd, const int *q) {
  *p = a + b.d + c + d + e + h + w.c[1] + t.i + v.z + odd + *q;
}
__global__ void __launch_bounds__(128) tiles(int *p) {
  __shared__ int fixed[101];
  extern __shared__ char dynamic[];
  fixed[threadIdx.x] = dynamic[threadIdx.x] = __shfl_xor_sync(~0U, *p, 1);
  __syncthreads();
  *p = fixed[p[1]] + dynamic[p[2]] + blockDim.x;
}
__global__ void stack(int *p) {
  volatile int local[300];
  local[*p] = 1;
  *p = local[p[1]];
}
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__global__ void recursive(int *p) { *p = fibonacci(*p); }
"""
FAMILIES = "gfx900 gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 gfx11-generic".split()
# Only ROCm's own host threads serve these.
SERVICES = {"hidden_hostcall_buffer", "hidden_heap_v1", "hidden_printf_buffer"}


def fields(text, indent):
    pairs = re.findall(rf"^[ -]{{{indent}}}\.(\w+): +(\S+)$", text, re.M)
    return {key: int(value) if value.isdigit() else value for key, value in pairs}


class CodeObject:
    def __init__(self, path):
        self.path, self.kernels = path, {}
        self.notes = self.tool("readelf", "--file-header", "--notes")
        for text in re.split(r"^(?=  - \.)", self.notes, flags=re.M)[1:]:
            arguments = [fields(each, 8) for each in re.split(r"^(?= {6}- \.)", text, flags=re.M)]
            self.kernels[fields(text, 4)["name"]] = fields(text, 4) | {"args": arguments[1:]}

    def tool(self, name, *words):
        command = [f"llvm-{name}-22", *words, self.path]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    def descriptor(self, name):
        """The 64 bytes that the hardware reads."""
        text = self.tool("objdump", "--section=.rodata", f"--disassemble-symbols={name}.kd")
        return {key: int(value) for key, value in re.findall(r"\.amdhsa_(\w+) (\d+)", text)}


class Amdgpu(CommandTest):
    def build(self, source, *words, name="k.c"):
        self.devk(self.write(name, source), *words, "-o", "k.hsaco")
        return CodeObject(self.folder / "k.hsaco")

    def check_arguments(self, listed, kernel):
        kinds = {"pointer": "global_buffer"}
        promised = [
            (each["offset"], each["size"], kinds.get(each["kind"], "by_value"))
            for each in listed["params"]
            if each["size"]
        ]
        found = [(each["offset"], each["size"], each["value_kind"]) for each in kernel["args"]]
        self.assertEqual([each for each in found if "hidden" not in each[2]], promised)
        self.assertFalse(SERVICES & {each[2] for each in found})
        self.assertGreaterEqual(kernel["kernarg_segment_size"], max(a + b for a, b, _ in found))
        aligns = [each["align"] for each in listed["params"]]
        self.assertGreaterEqual(kernel["kernarg_segment_align"], max(aligns))

    def check_descriptor(self, descriptor, kernel, wave):
        for key in "group_segment_fixed_size", "private_segment_fixed_size":
            self.assertEqual(descriptor[key], kernel[key])
        self.assertEqual(descriptor["kernarg_size"], kernel["kernarg_segment_size"])
        self.assertEqual(descriptor["uses_dynamic_stack"], kernel["uses_dynamic_stack"] == "true")
        self.assertEqual(kernel["wavefront_size"], wave)
        self.assertEqual(descriptor.get("wavefront_size32", 0), wave == 32)
        keeps_subnormals = 3
        self.assertEqual(descriptor["float_denorm_mode_32"], keeps_subnormals)
        self.assertEqual(descriptor["float_denorm_mode_16_64"], keeps_subnormals)

    def check_resources(self, kernels):
        # Dynamic shared memory starts where the static ends, and must suit any type.
        self.assertEqual(kernels["tiles"]["group_segment_fixed_size"], 416)
        self.assertEqual(kernels["stack"]["group_segment_fixed_size"], 0)
        self.assertEqual(kernels["tiles"]["max_flat_workgroup_size"], 128)
        self.assertEqual(kernels["stack"]["max_flat_workgroup_size"], 1024)
        self.assertIn(kernels["stack"]["private_segment_fixed_size"], range(1200, 1400))
        self.assertEqual(kernels["stack"]["uses_dynamic_stack"], "false")
        self.assertEqual(kernels["recursive"]["uses_dynamic_stack"], "true")

    def test_kernels_are_described_on_each_family(self):
        for arch, level in [(arch, "-O3") for arch in FAMILIES] + [("gfx942", "-O0")]:
            with self.subTest(arch=arch, level=level):
                code = self.build(KERNELS, "--arch", arch, level)
                listed = self.kernels(KERNELS, "--arch", arch)
                self.assertEqual(set(code.kernels), {each["symbol"] for each in listed})
                for each in listed:
                    kernel = code.kernels[each["symbol"]]
                    self.check_arguments(each, kernel)
                    wave = 64 if arch.startswith("gfx9") else 32
                    self.check_descriptor(code.descriptor(each["symbol"]), kernel, wave)
                self.check_resources(code.kernels)
                self.assertNotRegex(code.tool("objdump", "--disassemble"), r"<unknown>|\.long")

    def test_every_architecture_links(self):
        choices = self.devk(self.write("k.c", KERNEL), "--target=amdgpu", "--arch=gfx", status=2)
        archs = choices.stderr.split("the choices are:")[1].split()
        self.assertLessEqual(set(FAMILIES), set(archs))
        for arch in archs:
            notes = self.build(KERNEL, "--arch", arch).notes
            self.assertRegex(notes, rf"(?s)Type: +DYN.*amdgcn-amd-amdhsa--{arch}\n")

    def test_features_reach_the_header_and_the_metadata(self):
        for arch, flags, target in [
            ("gfx90a", "gfx90a, xnack, sramecc", "gfx90a"),
            ("gfx90a:xnack-", "gfx90a, xnack-, sramecc", "gfx90a:xnack-"),
            ("gfx942:xnack+:sramecc-", "gfx942, xnack+, sramecc-", "gfx942:sramecc-:xnack+"),
        ]:
            notes = self.build(KERNEL, "--arch", arch).notes
            self.assertIn(f", {flags}\n", notes)
            self.assertRegex(notes, rf"amdgcn-amd-amdhsa--{re.escape(target)}'?\n")
        for arch in "gfx1100:xnack-", "gfx900:sramecc+", "gfx90a:xnack":
            done = self.devk("k.c", "--arch", arch, status=2)
            self.assertIn("has no feature", done.stderr)

    def test_the_host_can_find_variables(self):
        source = """#include <devk/cuda.h>
            __device__ int counter; __constant__ int table[4];
            __global__ void k(void) { counter = table[1]; }"""
        symbols = self.build(source).tool("nm", "--dynamic", "--defined-only").split()[2::3]
        self.assertEqual(set(symbols), {"counter", "table", "k", "k.kd"})


if __name__ == "__main__":
    unittest.main()
