"""Compiles with the devk that $DEVK names, for the PTX interpreter."""

import os
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent))
from ptxsim import Buffer, Module, SimError  # noqa: E402, F401

CLANG = os.environ.get("CLANG", "clang-22")
DEVK = os.environ.get("DEVK", ROOT / "build/bin/devk")


def devk(source, *flags, env=None):
    """The source is a path, or text."""
    is_path = isinstance(source, Path)
    return subprocess.run(
        [DEVK, source if is_path else "-", "-o", "-", "--no-cache", *flags],
        input="" if is_path else source,
        capture_output=True,
        text=True,
        env=os.environ | (env or {}),
    )


def build(source, *flags):
    done = devk(source, *flags)
    if done.returncode:
        raise AssertionError(done.stderr)
    return Module(done.stdout)


def pack(code, values):
    values = list(values)
    return Buffer(struct.pack(f"<{len(values)}{code}", *values))


def unpack(code, buffer):
    return [value for (value,) in struct.iter_unpack(f"<{code}", buffer.data)]
