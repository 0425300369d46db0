"""The runtime's cuda device, on a model of the driver. bench/gpu/ tries the real one."""

import ctypes
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy
from common import DEVK, ROOT, CommandTest
from cuda_model import HEADER, Driver, functions

sys.path += [str(ROOT / "bench"), str(ROOT / "bench/gpu")]
import features  # noqa: E402
from launcher import Device, Failure  # noqa: E402
from launches import Launch  # noqa: E402


class Image(ctypes.Structure):
    _fields_ = [(name, ctypes.c_char_p) for name in ("target", "arch", "code")]
    _fields_ += [("size", ctypes.c_size_t)]


class Cuda(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.driver = Driver(Path(cls.enterClassContext(tempfile.TemporaryDirectory())))

    def open(self, capability=90):
        self.driver.reset(capability)
        return Device(Path(DEVK).parents[1] / "lib")

    def compile(self, *flags):
        return self.devk(ROOT / "bench/gpu/features.c", *flags, "-o", "-").stdout.encode()

    def tearDown(self):
        self.assertEqual(self.driver.mistakes, [])
        self.assertEqual(self.driver.contexts, [])

    def test_features(self):
        codes = {"ptx": self.compile(), "bound": self.compile("--bind=step=2")}
        features.globals_in_every_format(self.open(), codes)
        features.large_shared_memory(self.open(), codes)
        features.bound_argument(self.open(), codes)
        features.failed_assertion(self.open(), codes)

    def test_closing_gives_everything_back(self):
        device = self.open()
        module = device.load(self.compile())
        device.allocate(numpy.zeros(0)), device.allocate(numpy.zeros(8))
        elapsed = device.launch(module, Launch("count"), [features.number(1)])
        self.assertEqual(elapsed, self.driver.clock)
        device.library.devk_device_close(device.handle)
        driver = self.driver
        self.assertEqual((driver.retained, driver.handles, driver.allocations), (0, {}, set()))

    def test_errors(self):
        device = self.open(80)
        with self.assertRaisesRegex(Failure, "cannot load the module.*the target is too new"):
            device.load(self.compile("--arch=sm_90"))
        module, out = device.load(self.compile()), ctypes.byref(ctypes.c_void_p())
        with self.assertRaisesRegex(Failure, "no kernel 'absent'"):
            device.launch(module, Launch("absent"), [])
        with self.assertRaisesRegex(Failure, "block's Z is 65"):
            device.launch(module, Launch("count", block=(1, 1, 65)), [features.number(1)])
        with self.assertRaisesRegex(Failure, "cannot allocate"):
            device.call("alloc", device.handle, ctypes.c_size_t(1 << 40), out)
        with self.assertRaisesRegex(Failure, "there is no GPU 1"):
            device.call("device_open", b"cuda:1", out)

    def test_the_best_image_that_runs_is_picked(self):
        archs = b"sm_75", b"sm_86", b"sm_90a", b"sm_100f"
        images = (Image * 4)(*[Image(b"nvptx", arch, b"//", 2) for arch in archs])
        for capability, want in (80, 0), (89, 1), (90, 2), (103, 3), (120, 1):
            device = self.open(capability)
            device.library.devk_device_pick.restype = ctypes.POINTER(Image)
            picked = device.library.devk_device_pick(device.handle, images, ctypes.c_size_t(4))
            self.assertEqual(picked.contents.arch, archs[want])

    @unittest.skipUnless(shutil.which("nvcc"), "needs the CUDA toolkit")
    def test_declarations_agree_with_the_toolkit(self):
        constants = re.findall(r"(CU\w+) = (\d+)", HEADER.read_text())
        lines = [f"static_assert({name} == {value});" for name, value in constants]
        for name, kinds in functions().items():
            sizes = "".join(f", {ctypes.sizeof(kind)}" for kind in kinds)
            lines.append(f"Sizes<0{sizes}> {name}_sizes = decltype(sizes({name}))();")
        head = "#include <cuda.h>\ntemplate <int...> struct Sizes {};\n"
        head += "template <class... T> Sizes<0, sizeof(T)...> sizes(CUresult(T...));\n"
        source = self.write("agree.cpp", head + "\n".join(lines))
        subprocess.run(["nvcc", "-c", source], cwd=self.folder, check=True)


if __name__ == "__main__":
    unittest.main()
