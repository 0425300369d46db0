"""Runs each file of programs/ for $DEVK_TARGET and on the host, and compares the two."""

import ctypes
import math
import re
import struct
import subprocess
import tempfile
import unittest

from harness import CLANG, HERE, TARGET, Buffer, build_for

ROOM = 1 << 18
HEAP = [HERE / "heap.c"] if TARGET in ("amdgpu", "spirv") else []


def records(data):
    return [record for record in struct.iter_unpack("<qd", data) if record[0]]


def on_host(path):
    with tempfile.NamedTemporaryFile(suffix=".so") as library:
        # glibc defines CMPLX only for a compiler that claims to be a recent GCC.
        flags = ["-std=gnu23", "-w", "-shared", "-fPIC", "-fno-builtin", "-fgnuc-version=4.7"]
        subprocess.run([CLANG, *flags, path, "-lm", "-o", library.name], check=True)
        data = ctypes.create_string_buffer(ROOM)
        ctypes.CDLL(library.name).test(data)
    return records(data.raw)


def on_device(path, *flags):
    data = Buffer(ROOM)
    build_for(path, "-idirafter", "/usr/include", "-w", *HEAP, *flags).launch("test", args=[data])
    return records(data.data)


def agree(a, b, tolerance):
    if math.isnan(a) or math.isnan(b):
        return math.isnan(a) and math.isnan(b)
    return math.copysign(1, a) == math.copysign(1, b) and math.isclose(a, b, rel_tol=tolerance)


class Programs(unittest.TestCase):
    def compare(self, path):
        tolerance = re.match(r"// tolerance: (.*)|", path.read_text())[1]
        want = on_host(path)
        self.assertTrue(want)
        # wyhash has a recursion, which only the optimizer makes a loop.
        must_optimize = TARGET == "spirv" and "wyhash" in path.read_text()
        for level in ["-O3"] if must_optimize else ["-O0", "-O3"]:
            got = on_device(path, level)
            for index, (ours, theirs) in enumerate(zip(got, want)):
                same = ours[0] == theirs[0] and agree(ours[1], theirs[1], float(tolerance or 0))
                self.assertTrue(same, f"{level}: record {index} is {ours}, not {theirs}")
            self.assertEqual(len(got), len(want))


for program in (HERE / "programs").glob("*.c"):
    setattr(Programs, f"test_{program.stem}", lambda self, path=program: self.compare(path))

if __name__ == "__main__":
    unittest.main()
