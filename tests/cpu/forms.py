#!/usr/bin/env python3
"""Runs random kernels in the cpu target's fast forms, at each level of x86-64 that this processor
has and under --check. All must give what unoptimized single threads on fibers give."""

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from kernels import INPUTS, OUTPUTS, Generator  # noqa: E402

GRID = 3


def architectures():
    flags = Path("/proc/cpuinfo").read_text().split()
    needs = {"x86-64": "sse2", "x86-64-v3": "avx2", "x86-64-v4": "avx512vl"}
    return [arch for arch, flag in needs.items() if flag in flags]


def run(devk, path, seed, block, flags):
    threads = GRID * math.prod(map(int, block.split(",")))
    return subprocess.run(
        [devk, "run", path, "test", "--no-cache", "--verify-passes", "-w", *flags]
        + ["--grid", str(GRID), "--block", block, f"seed={seed}", f"in=random:{2 * INPUTS}"]
        + [f"out=zeros:{OUTPUTS * threads}", "sums=zeros:4", "--print=out", "--print=sums"],
        capture_output=True,
        text=True,
    )


def first_fault(devk, path, seed, block):
    """Also returns whether the kernel has a vector form."""
    archs = architectures()
    forms = [["-O0"], ["--print-after=lower"], ["--arch", archs[seed % len(archs)]], ["--check"]]
    runs = [run(devk, path, seed, block, flags) for flags in forms]
    for flags, done in zip(forms, runs):
        if done.returncode or done.stdout != runs[0].stdout:
            return f"{flags}: {done.stderr[-400:] if done.returncode else 'wrong result'}", False
    return "", "@test.vector" in runs[1].stderr


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--devk", default="build/bin/devk")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--keep", type=Path, default=Path("build"), help="where failures go")
    options = parser.parse_args()
    failures = vectors = 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(options.first, options.first + options.count):
            generator, path = Generator(seed), Path(folder) / "kernel.c"
            path.write_text(generator.source())
            fault, has_vector = first_fault(options.devk, path, seed, generator.block)
            vectors += has_vector
            if fault:
                failures += 1
                kept = options.keep / f"cpu_form_{seed}.c"
                kept.write_text(path.read_text())
                print(f"FAIL {kept} --block {generator.block} seed={seed} {fault}", flush=True)
    print(f"{options.count} kernels, {vectors} with a vector form, {failures} failed")
    return 1 if failures or vectors < options.count / 2 else 0


if __name__ == "__main__":
    sys.exit(main())
