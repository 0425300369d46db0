"""Launches kernels through `devk run`, in the way that ptxsim.Module does for PTX."""

import re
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


def replay_amdgpu(devk, ir, arch, file):
    """Runs the IR that AMDGPU's back end would get on the cpu device, with its intrinsics modelled.

    `ir` is the text, and `file` a place for it.
    """
    wave = 64 if arch.startswith("gfx9") else 32
    ir = re.sub(r"@llvm\.amdgcn\.([\w.]+)", lambda m: "@model_" + m[1].replace(".", "_"), ir)
    ir = re.sub(r"^(target|attributes) .*|^.*call void asm sideeffect \"\".*", "", ir, flags=re.M)
    ir = re.sub(r"^((?:define|declare| ).*) #\d+", r"\1", ir, flags=re.M)
    ir = re.sub(r"ptr addrspace\(4\) ([\w ()]*)byref", r"ptr addrspace(4) \1byval", ir)
    file.write_text(ir)
    return OnDevice(devk, "cpu", file, MODEL, f"-DWAVE={wave}", "-O0")
