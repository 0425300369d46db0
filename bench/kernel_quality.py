"""Compares devk's kernels with nvcc's: registers and stack from ptxas, and the PTX instructions
that the interpreter executes. Both must also compute the same values.

A comment above each kernel gives its launch: `// launch: GRID BLOCK | ARGUMENT...`. An argument is
a number, or a letter and a count: f floats, p positive floats, d doubles, u words, b bytes,
iN<M integers below M, s a struct of floats by value.
"""

import argparse
import math
import random
import re
import statistics
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import BENCH, NVCC, corpus, devk_command, label, nvcc_command, print_table

sys.path.insert(0, str(BENCH.parent / "tests"))
from ptxsim import Buffer, Module  # noqa: E402

CODES = {"f": "f", "p": "f", "s": "f", "d": "d", "u": "I", "i": "i", "b": "B"}
Argument = Buffer | bytes | int | float


@dataclass
class Launch:
    kernel: str
    grid: tuple[int, int, int]
    block: tuple[int, int, int]
    words: list[str]


@dataclass
class Cost:
    registers: int
    stack: int
    instructions: int
    values: list[float]


def extent(text: str) -> tuple[int, int, int]:
    x, y, z, *_ = [int(part) for part in text.split(",")] + [1, 1]
    return x, y, z


def launches(file: Path) -> Iterator[Launch]:
    pattern = r"// launch: (\S+) (\S+) \| (.*)\n[^(]*?(\w+)\("
    for grid, block, words, kernel in re.findall(pattern, file.read_text()):
        yield Launch(kernel, extent(grid), extent(block), words.split())


def argument(word: str, source: random.Random) -> Argument:
    if word[0] not in CODES:
        return float(word) if "." in word else int(word)
    count, _, bound = word[1:].partition("<")
    below = {"u": 2**32, "b": 256, "i": int(bound or 1)}.get(word[0])
    low = 0.1 if word[0] == "p" else -1
    items = [
        source.randrange(below) if below else source.uniform(low, 1) for _ in range(int(count))
    ]
    data = struct.pack(f"<{count}{CODES[word[0]]}", *items)
    return data if word[0] == "s" else Buffer(data)


def measure(ptx: Path, launch: Launch) -> Cost:
    command = ["ptxas", "-v", "-arch=sm_90", "-e", launch.kernel, str(ptx), "-o", f"{ptx}.cubin"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    source = random.Random(1)
    arguments = [argument(word, source) for word in launch.words]
    stats = Module(ptx.read_text()).launch(launch.kernel, launch.grid, launch.block, arguments)
    values = [
        value
        for word, given in zip(launch.words, arguments)
        if isinstance(given, Buffer)
        for (value,) in struct.iter_unpack(CODES[word[0]], given.data)
    ]
    registers, stack = (
        max(map(int, re.findall(rf"(\d+) {unit}", report))) for unit in ("registers", "bytes stack")
    )
    return Cost(registers, stack, stats.instructions, values)


def check_values(kernel: str, ours: Cost, theirs: Cost) -> None:
    for index, (mine, other) in enumerate(zip(ours.values, theirs.values)):
        exact = isinstance(mine, int)
        if mine != other and (exact or not math.isclose(mine, other, rel_tol=1e-3, abs_tol=1e-4)):
            sys.exit(f"{kernel}: value {index} is {mine} from devk and {other} from nvcc")


def summary(name: str, pairs: list[tuple[Cost, Cost]]) -> list[str]:
    registers = [ours.registers / theirs.registers for ours, theirs in pairs]
    instructions = [ours.instructions / theirs.instructions for ours, theirs in pairs]
    figures = [
        f(ratios) for ratios in (registers, instructions) for f in (statistics.geometric_mean, max)
    ]
    more_stack = sum(ours.stack > theirs.stack for ours, theirs in pairs)
    return [name, str(len(pairs)), *(f"{figure:.2f}" for figure in figures), str(more_stack)]


def compare(file: Path, scratch: Path) -> Iterator[tuple[str, Cost, Cost]]:
    ours, theirs = scratch / "devk.ptx", scratch / "nvcc.ptx"
    subprocess.run(devk_command(file, ours), check=True)
    subprocess.run(nvcc_command(file, theirs), check=True)
    for launch in launches(file):
        mine, other = measure(ours, launch), measure(theirs, launch)
        check_values(launch.kernel, mine, other)
        yield launch.kernel, mine, other


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stems", nargs="*", help="measure only these files")
    options = parser.parse_args()
    if not NVCC:
        print("The CUDA toolkit was not found, so there is nothing to compare kernels with.")
        return
    rows = []
    parts: dict[str, list[tuple[Cost, Cost]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for file in corpus(options.stems):
            for kernel, ours, theirs in compare(file, Path(scratch)):
                parts.setdefault(file.parent.name, []).append((ours, theirs))
                rows.append(
                    [
                        f"{label(file)}: {kernel}",
                        f"{ours.registers} / {theirs.registers}",
                        f"{ours.stack} / {theirs.stack}",
                        f"{ours.instructions / theirs.instructions:.2f}",
                    ]
                )
    print_table(["devk / nvcc", "Registers", "Stack", "Instructions"], rows)
    header = ["devk / nvcc", "Kernels", "Registers", "worst", "Instructions", "worst", "More stack"]
    print_table(header, [summary(name, pairs) for name, pairs in parts.items()])


if __name__ == "__main__":
    main()
