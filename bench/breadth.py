"""Times every feature on a small and a large input, and shows how time and memory grow."""

import argparse
import ctypes
import os
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import BENCH, BUILD, DEVK, NVCC, devk_command, many_kernels, print_table
from compile_time import clang_command, process, race

SMALL = BENCH / "held_out/imaging.cu"
KERNEL = 'extern "C" __global__ void k(unsigned *out) {{ out[0] = {}; }}\n'
FEATURES = {
    "PTX": "{file} -o {out}.ptx",
    "PTX, -O0": "{file} -O0 -o {out}.ptx",
    "PTX, -g": "{file} -g -o {out}.ptx",
    "LLVM IR": "{file} -o {out}.ll",
    "PTX from that IR": "{out}.ll -o {out}.ptx",
    "AMDGPU": "{file} -o {out}.hsaco",
    "SPIR-V": "{file} -o {out}.spv",
    "CPU": "{file} -o {out}.so",
    "Header for sm_80 and sm_90": "{file} --arch sm_80,sm_90 -o {out}.h",
    "list": "list {file}",
    "cubin": "{file} -o {out}.cubin",
    "report": "report {file}",
}


def features(folder: Path) -> None:
    files = SMALL, many_kernels(folder, 100)

    def median(words: str, file: Path, *more: str) -> str:
        filled = [word.format(file=file, out=folder / file.stem) for word in words.split()]
        return f"{race({'': process([DEVK, *filled, *more])}, 7)['']:.1f}"

    rows = [
        [name, *(median(words, file, "--no-cache") for file in files)]
        for name, words in FEATURES.items()
        if NVCC or name not in ("cubin", "report")
    ]
    rows.append(["PTX, cache hit", *(median(FEATURES["PTX"], file) for file in files)])
    print_table(["Process, ms", "6 kernels", "100 kernels"], rows)


def long_file(folder: Path, lines: int) -> Path:
    """Functions of ten lines, each of which calls an earlier one. The kernel reaches a few."""
    text = "static __device__ unsigned f0(unsigned x) { return x; }\n"
    for i in range(1, lines // 10):
        steps = "".join(f"  x = (x ^ x >> {k + 9}) * {2 * i + 1}u;\n" for k in range(7))
        text += (
            f"static __device__ unsigned f{i}(unsigned x) {{\n{steps}  return f{i // 2}(x);\n}}\n"
        )
    path = folder / f"{lines}_lines.cu"
    path.write_text(text + KERNEL.format(f"f{lines // 10 - 1}(out[1])"))
    return path


def table(folder: Path, megabytes: int) -> Path:
    source = random.Random(1)
    words = ",\n".join(f"{source.getrandbits(32)}u" for _ in range(megabytes << 18))
    path = folder / f"{megabytes}_MB_table.cu"
    path.write_text(f"__device__ unsigned table[] = {{{words}}};\n{KERNEL.format('table[out[1]]')}")
    return path


def cost(command: list[str]) -> str:
    """GNU time starts the command, because a child of this process inherits its peak memory."""
    done = subprocess.run(["time", "-f%e %M", *command], check=True, capture_output=True, text=True)
    seconds, kilobytes = map(float, done.stderr.split()[-2:])
    return f"{seconds:.2f} s, {kilobytes / 1024:.0f} MB"


def growth(folder: Path) -> None:
    makers: list[tuple[Callable[[Path, int], Path], int]]
    makers = [(many_kernels, 100), (long_file, 10_000), (table, 1)]
    files = [SMALL, *(make(folder, size * times) for make, size in makers for times in (1, 10))]
    commands: list[Callable[[Path], list[str]]]
    commands = [devk_command, clang_command] if NVCC else [devk_command]
    rows = [[file.stem, *(cost(command(file)) for command in commands)] for file in files]
    print_table(["Time and peak memory", "devk", "clang-22"][: len(rows[0])], rows)


class Handle:
    """One compiler of libdevk, in this process."""

    def __init__(self) -> None:
        self.library = ctypes.CDLL(str(BUILD / "lib/libdevk.so"))
        self.library.devk_compiler_create.restype = ctypes.POINTER(ctypes.c_byte)
        self.library.devk_compile.restype = ctypes.POINTER(ctypes.c_byte)
        self.library.devk_result_ok.restype = ctypes.c_bool
        self.compiler = self.library.devk_compiler_create()

    def compile(self, text: bytes) -> None:
        source = (ctypes.c_char_p * 3)(b"k.cu", text, len(text))
        options, one = (ctypes.c_char_p * 1)(b"--no-cache"), ctypes.c_size_t(1)
        result = self.library.devk_compile(self.compiler, source, one, options, one)
        assert self.library.devk_result_ok(result)
        self.library.devk_result_destroy(result)

    def close(self) -> None:
        self.library.devk_compiler_destroy(self.compiler)


def workers_memory() -> str:
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    states = "".join(Path(f"/proc/{child}/status").read_text() for child in children)
    return f"{sum(map(int, re.findall(r'VmRSS:.(.*) kB', states))) / 1024:.0f}"


def endurance(_: Path) -> None:
    handle, rows = Handle(), []
    for done in range(1, 10_001):
        handle.compile(KERNEL.format(f"sqrtf(out[{done}])").encode())
        if done in (100, 1000, 10_000):
            rows.append([str(done), workers_memory()])
    handle.close()
    print_table(["Compiles on one handle", "Worker, MB"], rows)


def threads(_: Path) -> None:
    handle, rows, text = Handle(), [], SMALL.read_bytes()
    for count in 1, 2, 16:
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(handle.compile, [text] * 2 * count))
            start = time.perf_counter()
            list(pool.map(handle.compile, [text] * 64))
            rows.append([str(count), f"{64 / (time.perf_counter() - start):.0f}"])
    handle.close()
    print_table(["Threads on one handle", "Compiles a second"], rows)


def main() -> None:
    parts = {part.__name__: part for part in (features, growth, endurance, threads)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(parts))
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DEVK_CACHE_DIR"] = f"{scratch}/cache"
        for name in parser.parse_args().only or parts:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
