"""Launches kernels through `devk run`, in the way that ptxsim.Module does for PTX."""

import re
import struct
import subprocess
import tempfile
from pathlib import Path

from ptxsim import Buffer

MODEL = Path(__file__).resolve().with_name("amdgpu_model.c")


class LaunchError(Exception):
    pass


class OnDevice:
    """`words` are the files and options. A buffer argument takes the bytes that the kernel left."""

    def __init__(self, devk, device, *words):
        self.command = [devk, "run", *words, "--device", device]

    def launch(self, name, grid=(1, 1, 1), block=(1, 1, 1), args=(), shared_bytes=0):
        words = [name, "--grid", ",".join(map(str, grid)), "--block", ",".join(map(str, block))]
        words += ["--shared", shared_bytes]
        with tempfile.TemporaryDirectory() as folder:
            buffers = {}
            for position, value in enumerate(args, 1):
                if isinstance(value, Buffer):
                    file = Path(folder, str(position))
                    file.write_bytes(value.data)
                    buffers[file] = value
                    words += [f"{position}=@{file}", "--save", f"{position}={file}"]
                else:
                    words.append(f"{position}={value}")
            command = [str(word) for word in self.command + words]
            done = subprocess.run(command, capture_output=True, text=True, timeout=600)
            if done.returncode:
                raise LaunchError(done.stderr[:1000])
            for file, buffer in buffers.items():
                buffer.data[:] = file.read_bytes()


class OpenclRunner:
    """Drives opencl_runner.c, which is built beside devk, and replaces it if a kernel ends it."""

    def __init__(self, devk):
        self.program, self.process = Path(devk).with_name("opencl_runner"), None
        self.log = tempfile.TemporaryFile("a+", errors="replace")

    def run(self, module, grid, block, shared_bytes):
        if not self.process:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.log}
            self.process = subprocess.Popen([self.program], bufsize=0, **pipes)
        self.log.truncate(0)
        request = struct.pack("6IN", *grid, *block, shared_bytes) + f"{module}\n".encode()
        self.process.stdin.write(request)
        if values := self.process.stdout.readline().split():
            return [int(value) for value in values]
        self.process.communicate()
        status, self.process = self.process.returncode, None
        self.log.seek(0)
        raise LaunchError(f"exit status {status}: {self.log.read()[-1000:]}")


def replay_amdgpu(devk, ir, arch, file):
    """Runs the IR that AMDGPU's back end would get on the cpu device, with its intrinsics modelled.

    `ir` is the text, and `file` a place for it.
    """
    wave = 64 if arch.startswith("gfx9") else 32
    ir = re.sub(r"@llvm\.amdgcn\.([\w.]+)", lambda m: "@model_" + m[1].replace(".", "_"), ir)
    ir = re.sub(r"^(target|attributes) .*|^.*call void asm sideeffect \"\".*", "", ir, flags=re.M)
    ir = re.sub(r"^((?:define|declare| ).*) #\d+", r"\1", ir, flags=re.M)
    ir = re.sub(r"ptr addrspace\(4\) ([\w ()]*)byref", r"ptr addrspace(4) \1byval", ir)
    # With AMDGPU's alignment of i128, so that devk refuses a struct that would change its layout.
    file.write_text('target datalayout = "e-i64:64"\n' + ir)
    return OnDevice(devk, "cpu", file, MODEL, f"-DWAVE={wave}", "-O0")
