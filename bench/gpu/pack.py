"""Builds into one folder all that a GPU machine needs to check and time devk's code."""

import argparse
import json
import lzma
import math
import pickle
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy
from common import BENCH, BUILD, DEVK, NVCC
from launches import Array, Launch, extent, read_launch
from plan import Check, Plan, Race

HERE, ROOT = BENCH / "gpu", BENCH.parent
sys.path += [str(ROOT / "tests" / folder) for folder in ("", "device", "generated")]
import math_reference  # noqa: E402
import programs  # noqa: E402
import run_cases  # noqa: E402
import test_math  # noqa: E402
import test_programs  # noqa: E402

LEVELS = "-O0", "-O3"
SCALARS = {("signed", 4): "i", ("unsigned", 4): "I", ("float", 4): "f", ("float", 8): "d"}


class Compilers:
    def __init__(self, arch: str, scratch: Path) -> None:
        self.arch, self.scratch = arch, scratch

    def devk(self, source: Path | str, *flags: str, refusable: bool = False) -> bytes:
        """Empty if the source is refused."""
        if isinstance(source, str):
            (self.scratch / "source.c").write_text(source)
            source = self.scratch / "source.c"
        command = [DEVK, str(source), f"--arch={self.arch}", "-idirafter/usr/include", "-w", *flags]
        done = subprocess.run([*command, "-o", "-"], capture_output=True)
        if done.returncode and not (refusable and done.returncode == 1):
            sys.exit(done.stderr.decode())
        return done.stdout

    def nvcc(self, source: Path) -> bytes:
        output = self.scratch / "nvcc.ptx"
        flags = ["-ptx", "-O3", "-w", f"-arch={self.arch}", f"-I{HERE}/nvcc", "-o", str(output)]
        if source.suffix == ".c":
            flags.append(f'-DSAMPLE="{source}"')
            twin = HERE / f"nvcc/{source.stem}.cu"
            source = twin if twin.exists() else HERE / "nvcc/sample.cu"
        subprocess.run([str(NVCC), *flags, str(source)], check=True)
        return output.read_bytes()


def case_checks(compilers: Compilers, group: str, path: Path) -> Iterator[Check]:
    case = run_cases.Case(path)
    if "nvptx" not in (case.words("targets") or ["nvptx"]) or "nvptx" in case.words("must-refuse"):
        return
    shape = case.launch()
    launch = Launch("test", extent(shape["grid"]), extent(shape["block"]), int(shape["shared"]))
    out = numpy.zeros(run_cases.OUT_COUNT, "u8")
    want, values = out.copy(), [int(word) for word in case.words("expect")]
    want[: len(values)] = numpy.array(values, "u8")
    given: list[Array | bytes] = [out, numpy.arange(1, run_cases.IN_COUNT + 1, dtype="i4")]
    refusable = "nvptx" in case.words("may-refuse")
    for level in LEVELS:
        if code := compilers.devk(path, level, *case.flags(), refusable=refusable):
            yield Check(group, f"{path.name} {level}", code, launch, given, 0, want)


def generated_checks(compilers: Compilers, count: int) -> Iterator[Check]:
    for kind in ("csmith", "layouts"):
        for seed in range(1, count + 1):
            if path := programs.write_case(kind, seed, compilers.scratch):
                yield from case_checks(compilers, kind, path)


def program_checks(compilers: Compilers) -> Iterator[Check]:
    for path in sorted((ROOT / "tests/device/programs").glob("*.c")):
        want = numpy.array(test_programs.on_host(path), "i8,f8")
        tolerance = re.match(r"// tolerance: (.*)", path.read_text())
        slack = abs(want["f1"]) * float(tolerance[1]) if tolerance else None
        room = numpy.zeros(test_programs.ROOM, "u1")
        for level in LEVELS:
            code, name = compilers.devk(path, level), f"{path.name} {level}"
            yield Check("C library", name, code, Launch("test"), [room], 0, want, slack)


def math_checks(compilers: Compilers, count: int) -> Iterator[Check]:
    """The wanted value is rounded, so an inexact function may be half an ulp further from it."""
    forms = math_reference.FLOAT, math_reference.DOUBLE
    code = compilers.devk(test_math.source(math_reference.FUNCTIONS, forms))
    for name, function in math_reference.FUNCTIONS.items():
        for form in forms:
            cases = test_math.cases(name, form, count)
            given = numpy.array([(*each, 0, 0)[:3] for each, _ in cases], form.code)
            want = numpy.array([form.round(exact) for _, exact in cases], form.code)
            ulps = function.limit(form) + 0.5 if function.limit(form) > math_reference.EXACT else 0
            slack = [
                float(form.ulp(exact)) * ulps if math.isfinite(exact) else 0 for _, exact in cases
            ]
            values: list[Array | bytes] = [numpy.int32(len(cases)).tobytes(), given]
            values.append(numpy.zeros_like(want))
            launch, label = Launch(f"try_{name}_{form.type}"), name + form.suffix
            yield Check("math, by MPFR", label, code, launch, values, 2, want, numpy.array(slack))


def add_sweep(compilers: Compilers, plan: Plan) -> None:
    text = (HERE / "sweep.c").read_text()
    for name, function in math_reference.FUNCTIONS.items():
        if function.arity == 1 and not function.call:
            plan.bounds[f"{name}f"] = function.limit(math_reference.FLOAT)
            text += f"SWEEP({name}f, {name}f(x), {name}((double)x))\n"
    for name, power in {"powf_small": "2.7f", "powf_large": "-900.5f"}.items():
        plan.bounds[name] = math_reference.FUNCTIONS["pow"].limit(math_reference.FLOAT)
        text += f"SWEEP({name}, powf(x, {power}), pow(x, {power}))\n"
    plan.sweep = compilers.devk(text)


def races(compilers: Compilers) -> Iterator[Race]:
    nvcc = cache(compilers.nvcc)
    for line in re.findall(r"^\w.*", (HERE / "timed.txt").read_text(), re.MULTILINE):
        file, kernel, match, text = line.split(maxsplit=3)
        path, launch = ROOT / file, read_launch(kernel, text)
        codes = {"devk": compilers.devk(path), "nvcc": nvcc(path)}
        if launch.scalars():
            codes["--bind"] = compilers.devk(path, *launch.bind_flags())
        kernels = json.loads(compilers.devk(path, "--emit=json"))["kernels"]
        params = next(each["params"] for each in kernels if each["name"] == kernel)
        formats = [SCALARS.get((param["kind"], param["size"]), "") for param in params]
        yield Race(path.parent.name, f"{path.stem}: {kernel}", codes, launch, formats, match)


def make_plan(compilers: Compilers, seeds: int) -> Plan:
    plan = Plan(races=list(races(compilers)))
    for path in run_cases.case_files([ROOT / "tests/cases"]):
        plan.checks += case_checks(compilers, "cases", path)
    plan.checks += generated_checks(compilers, seeds)
    plan.checks += program_checks(compilers)
    plan.checks += math_checks(compilers, 2000)
    add_sweep(compilers, plan)
    formats = {name: f"--emit={name}" for name in ("ptx", "cubin", "fatbin")}
    for name, flag in (formats | {"bound": "--bind=step=2"}).items():
        plan.features[name] = compilers.devk(HERE / "features.c", flag)
    return plan


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arch", default="sm_90", help="the GPU's architecture, sm_80 or later")
    parser.add_argument("--seeds", type=int, default=100, help="generated programs of each kind")
    parser.add_argument("-o", dest="folder", type=Path, default=BUILD / "gpu-pack")
    options = parser.parse_args()
    if not NVCC:
        sys.exit("error: a pack holds nvcc's kernels too, but nvcc is not on the path")
    with tempfile.TemporaryDirectory() as scratch:
        plan = make_plan(Compilers(options.arch, Path(scratch)), options.seeds)
    options.folder.mkdir(parents=True, exist_ok=True)
    (options.folder / "plan.xz").write_bytes(lzma.compress(pickle.dumps(plan), preset=1))
    ours = [HERE / f"{name}.py" for name in ("run", "plan", "launcher", "features")]
    for file in (
        *ours,
        BENCH / "common.py",
        BENCH / "launches.py",
        BUILD / "lib/libdevk-runtime.so",
    ):
        shutil.copy(file, options.folder)
    size = sum(file.stat().st_size for file in options.folder.iterdir()) / 2**20
    print(
        f"Packed {size:.1f} MiB. Copy {options.folder} to the GPU's machine and start its run.py."
    )


if __name__ == "__main__":
    main()
