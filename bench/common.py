"""What the benchmarks share: the corpus, the compilers' command lines and the tables."""

import os
import re
import shutil
import statistics
from collections.abc import Sequence
from pathlib import Path

BENCH = Path(__file__).resolve().parent
BUILD = BENCH.parent / "build"
DEVK = str(BUILD / "bin/devk")
NVCC = shutil.which("nvcc")


def corpus(chosen: Sequence[str]) -> list[Path]:
    """The files that devk was tuned on, then those that it was not; all, or the chosen stems."""
    files = sorted(BENCH.glob("corpus/*.cu")) + sorted(BENCH.glob("held_out/*.cu"))
    return [file for file in files if not chosen or file.stem in chosen]


def label(file: Path) -> str:
    return file.stem + (" (held out)" if file.parent.name == "held_out" else "")


def many_kernels(folder: Path, count: int) -> Path:
    """Repeats the typical files under fresh names until there are at least `count` kernels."""
    typical = [f.read_text() for f in corpus([]) if f.read_text().count("__global__") >= 5]
    text, copies = "", 0
    while text.count("__global__") < count:
        source = typical[copies % len(typical)]
        copies += 1
        names = re.findall(r"__(?:global|device|constant)__[\w\s]*?(\w+)[(\[]", source)
        names += re.findall(r"^} (\w+);", source, re.MULTILINE)
        text += re.sub(rf"\b({'|'.join(names)})\b", rf"\1_{copies}", source)
    path = folder / f"{count}_kernels.cu"
    path.write_text(text)
    return path


def devk_command(file: Path, output: Path | str = os.devnull) -> list[str]:
    flags = "--arch=sm_90", "--no-cache", "-idirafter/usr/include"
    return [DEVK, str(file), *flags, "-o", str(output)]


def nvcc_command(file: Path, output: Path | str = os.devnull) -> list[str]:
    return [str(NVCC), "-ptx", "-O3", "-arch=sm_90", str(file), "-o", str(output)]


def mean_and_range(ratios: Sequence[float]) -> tuple[float, float, float]:
    return statistics.geometric_mean(ratios), min(ratios), max(ratios)


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    widths = [max(len(row[i]) for row in [header, *rows]) for i in range(len(header))]
    for row in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths)) + " |")
    print(flush=True)
