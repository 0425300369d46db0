"""Compiles with the devk that $DEVK names, for the PTX interpreter or for a device."""

import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent))
from on_device import OnDevice, replay_amdgpu  # noqa: E402
from opencl_tools import usable  # noqa: E402
from ptxsim import Buffer, Module, SimError  # noqa: E402, F401

CLANG = os.environ.get("CLANG", "clang-22")
DEVK = os.environ.get("DEVK", ROOT / "build/bin/devk")
(TARGET,) = usable([os.environ.get("DEVK_TARGET", "nvptx")])
SCRATCH = tempfile.TemporaryDirectory()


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


def build_for(source, *flags):
    """For the target that $DEVK_TARGET names. AMDGPU code is linked, and its IR replayed."""
    if TARGET == "nvptx":
        return build(source, *flags)
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    if not isinstance(source, Path):
        (folder / "source.c").write_text(source)
        source = folder / "source.c"
    if TARGET != "amdgpu":
        device = "cpu" if TARGET == "cpu" else "opencl"
        return OnDevice(DEVK, device, source, *flags, "--time-limit=600")
    for name in ("code.hsaco", "code.ll"):
        subprocess.run([DEVK, source, *flags, "--arch=gfx942", "-o", folder / name], check=True)
    return replay_amdgpu(DEVK, (folder / "code.ll").read_text(), "gfx942", folder / "replay.ll")


def pack(code, values):
    values = list(values)
    return Buffer(struct.pack(f"<{len(values)}{code}", *values))


def unpack(code, buffer):
    return [value for (value,) in struct.iter_unpack(f"<{code}", buffer.data)]
