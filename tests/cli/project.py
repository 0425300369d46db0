"""Builds users' projects outside the checkout, as on a machine without CUDA."""

import os
import shutil
import subprocess
from pathlib import Path

from common import DEVK, ROOT, CommandTest

BUILD = Path(DEVK).parents[1]
FELL = "the last particle fell from 999 to 974\n"


class ProjectTest(CommandTest):
    def setUp(self):
        super().setUp()
        folders = [f for f in os.get_exec_path() if not shutil.which("ptxas", path=f)]
        self.env |= {"PATH": ":".join(folders), "CUDA_HOME": "/nonexistent", "LIBRARY_PATH": ""}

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

    def copy_sample(self, name):
        return Path(shutil.copytree(ROOT / "examples/particles", self.folder / name))

    def expect_fall(self, program, device="cpu"):
        self.assertEqual(self.call(self.folder / program, DEVK_DEVICE=device), f"{device}: {FELL}")
