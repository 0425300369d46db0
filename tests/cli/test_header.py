"""The generated header, compiled and run as a host program would."""

import json
import os
import random
import subprocess
import unittest
from pathlib import Path

from common import DEVK, KERNEL, ROOT, CommandTest

LIBRARIES = Path(DEVK).parents[1] / "lib"
C_COMPILERS = ["gcc", "-xc", "-std=c11"], ["clang-22", "-xc", "-std=c11"]
COMPILERS = *C_COMPILERS, ["g++", "-xc++", "-std=c++11"], ["clang++-22", "-xc++", "-std=c++20"]
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]

SHARED = """#pragma once
typedef struct { int id; struct inner { char c; double d; } in[2];
                 union { int i; float f; }; } item;
struct list { struct list *next; item *items; enum mode { SLOW, FAST } mode; };
"""
TYPES = """#include <devk/cuda.h>
#include <stdlib.h>
#include "shared.h"
typedef float wide __attribute__((ext_vector_type(3)));
typedef enum { RED, GREEN = -4 } colour;
enum small : char { TINY = 1 };
struct empty {};
struct opaque;
struct __attribute__((packed)) tight { char c; int class; short bits : 9, more : 12; };
typedef struct node { struct node *next; _Alignas(32) char c; struct empty none; int tail[]; } node;
typedef struct {
  union { struct { short x, y; }; int both; };
  struct { char deep[3]; } named;
  unsigned : 0, low : 3, high : 30;
  _Atomic long count;
  colour shade;
  int (*call)(int);
} mixed;
__global__ void structs(long *out, struct tight t, struct empty e, mixed m, item it, node *n) {
  out[0] = t.class + t.bits * 10 + t.more * 100;
  out[1] = m.y + m.named.deep[2] * 10 + m.high * 100 + m.shade * 1000;
  out[2] = it.in[1].d + it.i * 10;
}
__global__ void scalars(long *out, bool module, _BitInt(7) new, __int128 big, _Float16 h, wide w,
                        float _Complex z, float4 v, enum small s, div_t d) {
  out[3] = module + new * 10 + (big >> 64) * 100 + (int)h * 1000;
  out[4] = w.z + __imag__ z * 10 + v.w * 100 + s * 1000 + d.rem * 10000;
}
__global__ void pointers(int n, const float a[restrict 4], float grid[n][n], const int (*rows)[3],
                         const char *const *names, struct opaque *o, struct list *l,
                         void (*f)(void), _BitInt(200) *, struct empty *) {}
__global__ void größe(void) {}
"""
LAUNCHES = """#include "k.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void check(devk_error *error) { if (error) { puts(error->message); exit(1); } }
const void *other(void);
int main(void) {
  static struct tight t; static mixed m; static item it; static devk_float_x3 w; static float4 v;
  static devk_half h = {0x4400}; static div_t d; static float parts[2] = {1, 2};
  devk_shape one = {{1, 1, 1}, {1, 1, 1}, 0};
  devk_device *device; devk_module *module; void *out; long got[5];
  __extension__ float _Complex z;
  memcpy(&z, parts, sizeof z);
  t.class_ = 1; t.bits = 2; t.more = 3; m.y = 4; m.named.deep[2] = 5; m.high = 6; m.shade = GREEN;
  it.in[1].d = 7; it.i = 8; w.lane[2] = 1; v.w = 3; d.rem = 5;
  check(k_open(&device));
  check(k_load(device, &module));
  check(devk_alloc(device, sizeof got, &out));
  check(k_launch_structs(module, one, (long *)out, t, m, it, (node *)out));
  check(k_launch_scalars(module, one, (long *)out, true, -2, (__int128_t)3 << 64,
                         h, w, z, v, 4, d));
  check(k_launch_gr_c3_b6_c3_9fe(module, one));
  check(devk_copy_to_host(device, got, out, sizeof got));
  printf("%ld %ld %ld %ld %ld %d", got[0], got[1], got[2], got[3], got[4],
         other() == k_images[0].code);
  devk_device_close(device);
}
"""


class HeaderTest(CommandTest):
    def host(self, compiler, *words, ok=True):
        command = [*compiler, f"-I{ROOT}/include", *words]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode == 0, ok, f"{command}\n{done.stderr}")
        return done.stderr

    def check(self, compiler, source, *words, ok=True):
        return self.host(compiler, "-fsyntax-only", self.write("host.c", source), *words, ok=ok)

    def run_program(self, compiler, *words):
        link = f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-ldevk-runtime"
        self.host(compiler, *STRICT, *words, *link, "-o", "app")
        env = self.env | {"DEVK_DEVICE": "cpu"}
        return subprocess.run([self.folder / "app"], capture_output=True, env=env).stdout

    def test_every_kind_of_argument_arrives_from_c_and_cxx(self):
        self.write("inc/shared.h", SHARED)
        self.devk(self.write("k.c", TYPES), "-Iinc", "--arch=sm_80,cpu", "-o", "k.h")
        self.write("main.c", LAUNCHES)
        self.write(
            "other.c", '#include "k.h"\nconst void *other(void) { return k_images[0].code; }'
        )
        for compiler in COMPILERS:
            printed = self.run_program(compiler, "-Iinc", "main.c", "other.c")
            self.assertEqual(printed, b"321 -3346 87 4281 54321 1", compiler)
            self.assertEqual((self.folder / "app").read_bytes().count(b".target sm_80"), 1)

    def test_a_wrong_argument_does_not_compile(self):
        self.devk(self.write("k.c", KERNEL), "--emit=header")
        call = '#include "k.h"\nvoid f(devk_module *m, devk_shape s) { k_launch_k(m, s%s); }'
        for compiler in COMPILERS[:3]:
            self.check(compiler, call % ", (int *)8")
            for wrong in ", (float *)8", ", 8", "":
                self.check(compiler, call % wrong, ok=False)

    def test_a_layout_that_differs_on_the_host_does_not_compile(self):
        self.write("s.h", "struct s { char a; struct { FIELDS } in; };")
        source = '#include "s.h"\n[[clang::device_kernel]] void k(struct s *p) {}'
        self.devk(self.write("k.c", source), "-DFIELDS=short x, y;", "-o", "k.h")
        gcc, include = COMPILERS[0], '#include "k.h"'
        self.check(gcc, include, "-DFIELDS=short x, y;")
        for fields, message in (
            ("short y, x;", "in.x in struct s has an offset of 2"),
            ("short x; char y;", "in.y in struct s has a size of 2"),
            ("short x, y, z;", "struct s has a size of 6"),
        ):
            self.assertIn(message, self.check(gcc, include, f"-DFIELDS={fields}", ok=False))

    def test_architectures_must_agree(self):
        source = "[[clang::device_kernel]] void k(struct s { char a[__CUDA_ARCH__]; } s) {}"
        done = self.devk(self.write("k.c", source), "--arch=sm_80,sm_90", "-o", "k.h", status=1)
        self.assertRegex(done.stderr, "k.c:1:.*cannot serve sm_80 and sm_90")

    def test_two_headers_and_the_hosts_own_definition_go_together(self):
        source = "struct p { %s; }; [[clang::device_kernel]] void %s(struct p p) {}"
        for name, fields in ("a", "int x"), ("b", "int x"), ("c", "long y"):
            self.write(f"{name}.c", source % (fields, name))
        self.devk("a.c", "-o", "one.h")
        self.devk("a.c", "b.c", "c.c", "-o", "all.h")
        both = '#include "one.h"\n#include "all.h"\n'
        self.check(COMPILERS[0], both, *STRICT)
        own = "struct p { int x; };\n#define DEVK_HAVE_p\n#define ALL_NO_CODE\n"
        self.check(COMPILERS[2], own + both, *STRICT)

    def test_it_cannot_take_the_name_of_a_header_that_it_includes(self):
        self.write("src/k.h", "struct s { int x; };")
        self.write("src/k.c", '#include "k.h"\n[[clang::device_kernel]] void k(struct s s) {}')
        self.assertIn("another name", self.devk("src/k.c", "-o", "k.h", status=1).stderr)

    def test_names_stay_text_and_ir_kernels_get_launchers(self):
        ir = 'define ptx_kernel void @"a*/\\22??/\\0A"'
        ir += '(ptr %"p*/\\22", i32 %0, [3 x i8] %s) { ret void }'
        self.devk(self.write('"*??.ll', ir), "-o", "3 d-x.h")
        source = '#include "3 d-x.h"\n#include <stdio.h>\n'
        source += "int main(void) { fputs(kernels_3_d_x_descriptions[0].name, stdout); }"
        self.assertEqual(self.run_program(COMPILERS[0], self.write("m.c", source)), b'a*/"??/\n')

    def test_an_image_survives_escaping(self):
        data = random.Random(1).randbytes(20000) + b'??/\\"\x001\x018nt' + bytes(range(256))
        self.write("data", data)
        source = 'const unsigned char table[] = {\n#embed "data"\n};\n'
        source += "[[clang::device_kernel]] void k(int *p) { *p = table[*p]; }"
        self.devk(self.write("k.c", source), "--arch=gfx942", "-o", "k.h")
        self.devk("k.c", "-o", "k.hsaco")
        main = '#include "k.h"\n#include <stdio.h>\n'
        main += "int main(void) { fwrite(k_images[0].code, 1, k_images[0].size, stdout); }"
        image = self.run_program(COMPILERS[0], self.write("m.c", main))
        self.assertIn(data, image)
        self.assertEqual(image, (self.folder / "k.hsaco").read_bytes())

    def test_the_same_bytes_from_any_folder_with_any_number_of_jobs(self):
        source = '#include <assert.h>\n#include "shared.h"\n'
        source += "[[clang::device_kernel]] void k(item *p) { assert(p); }"
        headers = set()
        for jobs, name in enumerate(("here", "some where/else"), 1):
            self.write(f"{name}/inc/shared.h", SHARED)
            root = self.folder / os.path.dirname(self.write(f"{name}/k.c", source))
            words = f"-I{root}/inc", f"-ffile-prefix-map={root}/=", "--no-cache", "-j", jobs, "-g"
            self.devk(root / "k.c", *words, "--arch=sm_80,gfx942,cpu", "-o", "k.h", cwd=root)
            headers.add((root / "k.h").read_bytes())
        self.assertEqual(len(headers), 1)

    def test_json_describes_the_types(self):
        source = "struct s { char c; int b : 3; struct s *next; short a[2]; };\n"
        source += "[[clang::device_kernel]] void k(struct s value) {}"
        listed = json.loads(self.devk(self.write("k.c", source), "--emit=json", "-o-").stdout)
        types, index = listed["types"], listed["kernels"][0]["params"][0]["type_index"]
        _, bits, link, array = types[index]["members"]
        self.assertEqual((bits["offset"], bits["first_bit"], bits["bits"]), (1, 0, 3))
        self.assertEqual(types[link["type_index"]]["element_index"], index)
        self.assertEqual((array["offset"], types[array["type_index"]]["count"]), (16, 2))


if __name__ == "__main__":
    unittest.main()
