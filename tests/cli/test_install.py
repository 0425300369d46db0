"""An installation that has been moved, used from CMake, Make and Python."""

import sys
import tempfile
import unittest
from pathlib import Path
from subprocess import DEVNULL, run

import opencl_tools
from common import KERNEL, ROOT
from project import BUILD, ProjectTest

PROJECT = """cmake_minimum_required(VERSION 4.4)
project(app CXX)
find_package(devk 0.1 REQUIRED)
add_library(settings INTERFACE)
target_include_directories(settings INTERFACE "one $" "two #2")
devk_add_kernels(my-kernels SOURCES "a kernel.c" ARCHS cpu
                 OPTIONS -include ${CMAKE_SOURCE_DIR}/plus.h
                 INCLUDE_DIRECTORIES $<TARGET_PROPERTY:settings,INTERFACE_INCLUDE_DIRECTORIES>
                 DEFINITIONS "TEXT=\\"a b\\"" $<$<BOOL:0>:BROKEN> TIMES=${TIMES})
add_executable(app main.cpp)
target_link_libraries(app PRIVATE my-kernels)
"""
PRINTS = """#include <stdio.h>
#include <value.h>
[[clang::device_kernel]] void say(void) { printf("%s %d", TEXT, VALUE * TIMES + PLUS); }
"""
MAIN = """#include "my-kernels.h"
int main() {
  devk_device *device;
  devk_module *module;
  return my_kernels_open(&device) || my_kernels_load(device, &module) ||
         my_kernels_launch_say(module, {{1}, {1}}) || devk_synchronize(device);
}
"""


class InstallTest(ProjectTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        run(["cmake", "--install", BUILD, "--prefix", folder / "first"], check=True, stdout=DEVNULL)
        cls.prefix = (folder / "first").rename(folder / "moved here")
        cls.libraries = next(cls.prefix.glob("**/libdevk.so")).parent

    def configure(self, source, generator, *words):
        prefix = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.call("cmake", "-S", source, "-B", "the build", "-G", generator, prefix, *words)

    def build(self):
        """Returns whether anything was compiled."""
        return any(map(self.call("cmake", "--build", "the build").count, ("Compiling", "Building")))

    def test_the_sample_runs_on_the_cpu_and_on_opencl(self):
        self.configure(self.copy_sample("a sample"), "Ninja")
        self.build()
        self.expect_fall("the build/particles")
        self.assertNotRegex(self.call("ldd", "the build/particles"), r"LLVM|libdevk\.so|cuda")
        if opencl_tools.MISSING:
            self.skipTest(opencl_tools.REASON)
        self.expect_fall("the build/particles", "opencl")

    def check_rebuilds(self, generator):
        self.write("a project/CMakeLists.txt", PROJECT)
        self.write("a project/a kernel.c", PRINTS)
        self.write("a project/main.cpp", MAIN)
        self.write("a project/plus.h", "#define PLUS 100\n")
        self.write("a project/one $/other.h", "")
        for value, times, printed in (1, 2, "102"), (3, 2, "106"), (None, 3, "109"):
            if value:
                self.write("a project/two #2/value.h", f"#define VALUE {value}\n")
            if value != 3:
                self.configure("a project", generator, f"-DTIMES={times}")
            self.assertTrue(self.build())
            self.assertEqual(self.call("the build/app"), f"a b {printed}")
            self.assertFalse(self.build())

    def test_ninja_rebuilds_only_after_a_change(self):
        self.check_rebuilds("Ninja")

    def test_make_rebuilds_only_after_a_change(self):
        self.check_rebuilds("Unix Makefiles")

    def test_the_makefile_example(self):
        (self.folder / "prefix").symlink_to(self.prefix)
        found = self.folder / "prefix" / self.libraries.relative_to(self.prefix) / "pkgconfig"
        self.env["PKG_CONFIG_PATH"] = str(found)
        sample = self.copy_sample("sample")
        self.call("make", cwd=sample)
        self.expect_fall(sample / "particles")
        self.call("make", "--question", cwd=sample)
        self.call("make", "--question", "--what-if=particle.h", cwd=sample, status=1)

    def test_the_ctypes_example(self):
        example = ROOT / "examples/python/saxpy.py"
        printed = self.call(sys.executable, example, LD_LIBRARY_PATH=str(self.libraries))
        self.assertEqual(printed, "10.5 21.0 31.5 42.0\n")

    def test_nothing_leads_back_to_the_build_folder(self):
        self.write("k.c", "#include <math.h>\n" + KERNEL)
        self.call(self.prefix / "bin/devk", "k.c", "-MD")
        self.assertIn("moved\\ here", (self.folder / "k.d").read_text())
        for path in self.prefix / "bin/devk", *self.libraries.glob("devk/devk-*"):
            self.assertNotIn(str(BUILD), self.call("readelf", "-d", path))

    def test_it_loads_the_small_llvm_and_nothing_of_the_compilers(self):
        self.expect_self_contained(self.prefix)

    def test_only_the_api_is_exported_under_a_versioned_name(self):
        for name in "libdevk.so", "libdevk-runtime.so":
            path = self.libraries / name
            symbols = self.call("nm", "-D", "--defined-only", "--just-symbols", path).split()
            self.assertEqual({symbol[:5] for symbol in symbols}, {"devk_"})
            self.assertIn(f"soname: [{name}.0]", self.call("readelf", "-d", path))

    def test_the_man_page_has_every_option_and_the_notices_are_there(self):
        page = (self.prefix / "share/man/man1/devk.1").read_text().replace("\\-", "-")
        for option in self.devk("complete", "run", "-").stdout.split():
            self.assertIn(option.rstrip("="), page)
        for path in "doc/devk/LICENSE", "doc/devk/NOTICE", "bash-completion/completions/devk":
            self.assertTrue((self.prefix / "share" / path).is_file())

    def test_doctor_says_what_works_and_how_to_get_the_rest(self):
        printed = self.call(self.prefix / "bin/devk", "doctor", OCL_ICD_VENDORS="/nonexistent")
        self.assertRegex(printed, r"nvptx +ok.*\n  amdgpu +ok.*\n  spirv +ok.*\n  cpu +ok")
        self.assertRegex(printed, r"(?s)ptxas +missing.*CUDA_HOME.*opencl +missing.*pocl.*cpu +ok")
        library = self.libraries / "devk/amdgpu"
        self.addCleanup(library.rename(library.with_name("hidden")).rename, library)
        printed = self.call(self.prefix / "bin/devk", "doctor", status=3)
        self.assertRegex(printed, "amdgpu +missing.*expf")


if __name__ == "__main__":
    unittest.main()
