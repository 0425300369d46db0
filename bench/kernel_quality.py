"""Compares devk's kernels with nvcc's: registers and stack from ptxas, and the PTX instructions
that the interpreter executes, with and without --bind. All must compute the same values.

A `// launch:` comment above each kernel gives its launch, as launches.py describes.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy
from common import BENCH, NVCC
from common import corpus, devk_command, label, mean_and_range, nvcc_command, print_table
from launches import Array, Launch, arguments, differences, read_launch

sys.path.insert(0, str(BENCH.parent / "tests"))
from ptxsim import Buffer, Module  # noqa: E402


@dataclass
class Cost:
    registers: int
    stack: int
    instructions: int
    values: list[Array]


@dataclass
class Comparison:
    kernel: str
    ours: Cost
    theirs: Cost
    bound: Cost | None  # with every whole number bound, if it takes any


def launches(file: Path) -> Iterator[Launch]:
    for text, kernel in re.findall(r"// launch: (.*)\n[^(]*?(\w+)\(", file.read_text()):
        yield read_launch(kernel, text)


def measure(ptx: Path, launch: Launch) -> Cost:
    command = ["ptxas", "-v", "-arch=sm_90", "-e", launch.kernel, str(ptx), "-o", f"{ptx}.cubin"]
    report = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    given = arguments(launch)
    passed = [Buffer(each.tobytes()) if isinstance(each, numpy.ndarray) else each for each in given]
    stats = Module(ptx.read_text()).launch(launch.kernel, launch.grid, launch.block, passed)
    values = [
        numpy.frombuffer(after.data, before.dtype)
        for before, after in zip(given, passed)
        if isinstance(before, numpy.ndarray) and isinstance(after, Buffer)
    ]
    registers, stack = (
        max(map(int, re.findall(rf"(\d+) {unit}", report))) for unit in ("registers", "bytes stack")
    )
    return Cost(registers, stack, stats.instructions, values)


def checked(kernel: str, ours: Cost, theirs: Cost) -> Cost:
    if wrong := sum(map(differences, ours.values, theirs.values)):
        sys.exit(f"{kernel}: {wrong} values differ from nvcc's")
    return ours


def compare(file: Path, scratch: Path) -> Iterator[Comparison]:
    ours, theirs, special = (scratch / f"{name}.ptx" for name in ("devk", "nvcc", "bound"))
    flags = [flag for launch in launches(file) for flag in launch.bind_flags()]
    subprocess.run(devk_command(file, ours), check=True)
    subprocess.run(devk_command(file, special) + flags, check=True)
    subprocess.run(nvcc_command(file, theirs), check=True)
    for launch in launches(file):
        name, other = launch.kernel, measure(theirs, launch)
        bound = checked(name, measure(special, launch), other) if launch.scalars() else None
        yield Comparison(name, checked(name, measure(ours, launch), other), other, bound)


def row(file: Path, each: Comparison) -> list[str]:
    ours, theirs = each.ours, each.theirs
    return [
        f"{label(file)}: {each.kernel}",
        f"{ours.registers} / {theirs.registers}",
        f"{ours.stack} / {theirs.stack}",
        f"{ours.instructions / theirs.instructions:.2f}",
        f"{each.bound.instructions / theirs.instructions:.2f}" if each.bound else "",
    ]


def summary(name: str, part: list[Comparison]) -> list[str]:
    registers = [each.ours.registers / each.theirs.registers for each in part]
    instructions = [each.ours.instructions / each.theirs.instructions for each in part]
    figures = (
        *(statistics.geometric_mean(registers), max(registers)),
        *(statistics.geometric_mean(instructions), max(instructions)),
    )
    more_stack = sum(each.ours.stack > each.theirs.stack for each in part)
    return [name, str(len(part)), *(f"{figure:.2f}" for figure in figures), str(more_stack)]


def bound_summary(name: str, part: list[Comparison]) -> list[str]:
    gains = [each.theirs.instructions / each.bound.instructions for each in part if each.bound]
    figures = (f"{figure:.2f}x" for figure in mean_and_range(gains or [1.0]))
    return [name, str(len(gains)), *figures]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stems", nargs="*", help="measure only these files")
    options = parser.parse_args()
    if not NVCC:
        print("The CUDA toolkit was not found, so there is nothing to compare kernels with.")
        return
    rows = []
    parts: dict[str, list[Comparison]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for file in corpus(options.stems):
            for each in compare(file, Path(scratch)):
                parts.setdefault(file.parent.name, []).append(each)
                rows.append(row(file, each))
    print_table(["devk / nvcc", "Registers", "Stack", "Instructions", "with --bind"], rows)
    header = ["devk / nvcc", "Kernels", "Registers", "worst", "Instructions", "worst", "More stack"]
    print_table(header, [summary(name, part) for name, part in parts.items()])
    header = ["--bind", "Kernels", "Fewer instructions than nvcc", "least", "most"]
    print_table(header, [bound_summary(name, part) for name, part in parts.items()])


if __name__ == "__main__":
    main()
