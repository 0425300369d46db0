"""Drives the built command in a scratch folder."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DEVK = os.path.abspath(os.environ.get("DEVK", ROOT / "build/bin/devk"))
KERNEL = "[[clang::device_kernel]] void k(int *p) { *p = 7; }\n"
IR = "define ptx_kernel void @k(ptr %p) {\n  store i32 7, ptr %p\n  ret void\n}\n"
CUDA_PROGRAMS = {"nvcc", "ptxas", "fatbinary", "nvlink", "cuobjdump", "nvdisasm"}


def bitcode(text):
    done = subprocess.run(["llvm-as-22"], input=text.encode(), capture_output=True, check=True)
    return done.stdout


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cache = self.enterContext(tempfile.TemporaryDirectory())
        self.env = os.environ | {"DEVK_CACHE_DIR": cache}

    def hide_cuda(self):
        """A folder that has the toolkit's programs gives way to one with links to its others."""
        others = Path(self.enterContext(tempfile.TemporaryDirectory()))
        folders = []
        for folder in os.get_exec_path():
            if shutil.which("ptxas", path=folder):
                for name in set(os.listdir(folder)) - CUDA_PROGRAMS - set(os.listdir(others)):
                    (others / name).symlink_to(Path(folder, name))
                folder = str(others)
            folders.append(folder)
        self.env = self.env | {"PATH": ":".join(folders), "CUDA_HOME": str(self.folder / "kit")}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def devk(self, *words, status=0, **more):
        done = subprocess.run(
            [DEVK, *map(str, words)],
            **{"cwd": self.folder, "env": self.env, "timeout": 120, "capture_output": True} | more,
            text=True,
            errors="replace",
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def wait_until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def ptx(self, source, *words, name="k.c"):
        return self.devk(self.write(name, source), *words, "-o", "-").stdout

    def refusal(self, source, *words, name="k.c"):
        done = self.devk(self.write(name, source), *words, "-o", "refused.ptx", status=1)
        self.assertFalse((self.folder / "refused.ptx").exists())
        return done.stderr

    def kernels(self, source, *words, name="k.c"):
        listed = self.devk("list", self.write(name, source), *words, "--json").stdout
        return json.loads(listed)["kernels"]
