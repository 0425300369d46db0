"""Runs the kernel `test` of an OpenCL C source through devk, as Driver.run does without it."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from ptxsim import Buffer, Module  # noqa: E402

DEVK = os.environ.get("DEVK", ROOT / "build/bin/devk")
DEVICES = os.environ.get("DEVK_TEST_DEVICES", "cpu opencl ptxsim amdgpu").split()


def succeed(*words):
    done = subprocess.run([str(word) for word in words], capture_output=True, text=True)
    if done.returncode:
        raise AssertionError(done.stderr[:3000])
    return done.stdout


def interpret(file, arguments, blocks, threads):
    ptx = file.with_suffix(".ptx")
    succeed(DEVK, file, "--no-cache", "--verify-passes", "-o", ptx)
    if shutil.which("ptxas"):
        succeed("ptxas", "-O0", "-arch=sm_75", ptx, "-o", file.with_suffix(".cubin"))
    args = [value if isinstance(value, int) else Buffer(value) for value in arguments]
    shared = sum(-(-value // 128) * 128 for value in arguments if isinstance(value, int))
    Module(ptx.read_text()).launch(
        "test", grid=(blocks, 1, 1), block=(threads, 1, 1), args=args, shared_bytes=shared
    )
    return bytes(args[0].data)


def launch(device, file, arguments, blocks, threads):
    words = ["--device", device, "--grid", blocks, "--block", threads, "--no-cache"]
    for position, value in enumerate(arguments, 1):
        data = file.with_name(str(position))
        data.write_bytes(value)
        words.append(f"{position}=@{data}")
    succeed(DEVK, "run", file, "test", *words, "--save", f"1={file.with_name('out')}")
    return file.with_name("out").read_bytes()


def run(device, source, arguments, blocks, threads):
    """For amdgpu, only compiles."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "test.cl")
        file.write_text(source)
        if device == "amdgpu":
            succeed(DEVK, file, "--no-cache", "--verify-passes", "-o", file.with_suffix(".hsaco"))
            return None
        if device == "ptxsim":
            return interpret(file, arguments, blocks, threads)
        return launch(device, file, arguments, blocks, threads)
