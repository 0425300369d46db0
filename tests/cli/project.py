"""Builds users' projects outside the checkout, as on a machine without CUDA."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from common import DEVK, KERNEL, ROOT, CommandTest

BUILD = Path(DEVK).parents[1]
FELL = "the last particle fell from 999 to 974\n"


class ProjectTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.hide_cuda()
        self.env.pop("LIBRARY_PATH", None)

    def call(self, *words, cwd=".", status=0, **variables):
        done = subprocess.run(
            list(map(str, words)),
            cwd=self.folder / cwd,
            env=self.env | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1400,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def expect_self_contained(self, prefix):
        """Debian's C++ library is put first, since the loader may prefer a newer compiler's."""
        debian = Path(tempfile.mkdtemp(dir=self.folder))
        for name in "libstdc++.so.6", "libgcc_s.so.1":
            (debian / name).symlink_to(f"/usr/lib/x86_64-linux-gnu/{name}")
        self.write("k.c", KERNEL)
        variables = {"LD_DEBUG": "libs", "LD_BIND_NOW": "1", "DEVK_WORKER_STDERR": "1"}
        words = "k.c", "--no-cache", "--arch=sm_80,gfx942,spirv,cpu", "-j1", "-o", "k.h"
        log = self.call(f"{prefix}/bin/devk", *words, LD_LIBRARY_PATH=str(debian), **variables)
        loaded = {Path(path).resolve() for path in re.findall("calling init: (.*)", log)}
        own = {path for path in loaded if path.is_relative_to(Path(prefix).resolve())}
        self.assertEqual(len([path for path in own if "libLLVM" in path.name]), 1)
        for path in loaded - own:
            self.assertRegex(str(path), "^/usr/lib/(?!.*libLLVM)")

    def copy_sample(self, name):
        return Path(shutil.copytree(ROOT / "examples/particles", self.folder / name))

    def expect_fall(self, program, device="cpu"):
        self.assertEqual(self.call(self.folder / program, DEVK_DEVICE=device), f"{device}: {FELL}")
