"""Runs a pack on this machine's GPU: checks every value, and times devk's kernels beside nvcc's.

It needs Python 3.10, NumPy and NVIDIA's driver.
"""

import argparse
import lzma
import pickle
import re
import signal
import statistics
import struct
import subprocess
import sys
from collections import Counter
from ctypes import c_void_p
from pathlib import Path

import numpy
from common import mean_and_range, print_table
from features import FEATURES
from launcher import Device, Failure
from launches import Array, Launch, arguments, differences
from plan import Check, Plan, Race

LONGEST_CHECK = 60  # seconds
ROUNDS, LAUNCHES = 9, 5


def wrong_places(got: Array, want: Array, slack: Array | None) -> Array:
    if want.dtype.names:
        fields = [wrong_places(got[name], want[name], slack) for name in want.dtype.names]
        return numpy.concatenate(fields)
    if want.dtype.kind != "f":
        return numpy.flatnonzero(got != want)
    with numpy.errstate(all="ignore"):
        near = (got == want) | (abs(got.astype("f8") - want) <= (0 if slack is None else slack))
    near &= (numpy.signbit(got) == numpy.signbit(want)) | (got != want)
    return numpy.flatnonzero(~(near | (numpy.isnan(got) & numpy.isnan(want))))


def run_check(device: Device, check: Check, module: c_void_p) -> None:
    placed = device.place(check.arguments)
    device.launch(module, check.launch, placed)
    address = placed[check.output]
    assert isinstance(address, c_void_p)
    got = device.read(address, check.want)
    device.release(placed)
    for at in wrong_places(got, check.want, check.slack)[:1]:
        raise Failure(f"element {at} is {got[at]}, not {check.want[at]}")


def run_checks_from(plan: Plan, first: int) -> None:
    """Prints a line for each check, and ends at the first that fails."""
    device, code, module = Device(), b"", c_void_p()
    for check in plan.checks[first:]:
        signal.alarm(LONGEST_CHECK)
        if check.code != code:
            device.unload(module)
            code, module = check.code, device.load(check.code)
        run_check(device, check, module)
        print("\npassed", flush=True)


def child(*words: object) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, __file__, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def ending(done: subprocess.CompletedProcess[str]) -> str:
    return (done.stderr.strip() or f"exit status {done.returncode}").splitlines()[-1]


def run_checks(plan: Plan) -> bool:
    """A fault leaves the GPU unusable in its process, so another takes over after a failure."""
    failed: Counter[str] = Counter()
    first = 0
    while first < len(plan.checks):
        done = child("--checks-from", first)
        first += done.stdout.count("\npassed\n")
        for check in plan.checks[first : first + 1]:
            print(f"FAIL {check.name}: {ending(done)}", flush=True)
            failed[check.group] += 1
            first += 1
    groups = Counter(check.group for check in plan.checks)
    rows = [[group, str(count), str(failed[group])] for group, count in groups.items()]
    print_table(["Checks", "Run", "Failed"], rows)
    return not failed


def run_features(plan: Plan) -> bool:
    rows = []
    for index, (feature, pattern) in enumerate(FEATURES):
        done = child("--feature", index)
        passed = not done.returncode and re.search(pattern, done.stdout + done.stderr)
        rows.append([feature.__name__, "passed" if passed else f"FAIL: {ending(done)}"])
    print_table(["Runtime", "Result"], rows)
    return all(result == "passed" for _, result in rows)


def run_sweep(plan: Plan) -> bool:
    device, rows, passed = Device(), [], True
    module = device.load(plan.sweep)
    for name, bound in plan.bounds.items():
        worst = numpy.zeros(2, "f4")
        address = device.allocate(worst)
        device.launch(module, Launch(f"sweep_{name}", (4096, 1, 1), (256, 1, 1)), [address])
        at, error = map(float, device.read(address, worst))
        passed &= error <= bound
        rows.append([name, f"{error:.2f}", f"{bound}{'' if error <= bound else ' FAIL'}", at.hex()])
    print_table(["Every float", "Worst ulp", "Bound", "At"], rows)
    return passed


def matches(race: Race, got: Array, want: Array) -> bool:
    if race.match == "sorted":
        got, want = numpy.sort(got), numpy.sort(want)
    return differences(got, want) <= (want.size // 1000 if race.match == "most" else 0)


def run_race(device: Device, race: Race) -> tuple[dict[str, float], list[str]]:
    """The median times, and the compilers whose results differ from nvcc's."""
    given = [
        struct.pack(form, each) if isinstance(each, (int, float)) else each
        for form, each in zip(race.formats, arguments(race.launch))
    ]
    placed = device.place(given)
    buffers = [
        (address, values)
        for address, values in zip(placed, given)
        if isinstance(address, c_void_p) and not isinstance(values, bytes)
    ]
    modules = {name: device.load(code) for name, code in race.codes.items()}
    results = {}
    for name, module in modules.items():
        for address, values in buffers:
            device.write(address, values)
        device.launch(module, race.launch, placed)
        results[name] = [device.read(address, values) for address, values in buffers]
    rounds = [
        {name: device.launch(each, race.launch, placed, LAUNCHES) for name, each in modules.items()}
        for _ in range(ROUNDS)
    ]
    device.release(placed)
    want = results["nvcc"]
    wrong = [
        name
        for name, got in results.items()
        if not all(matches(race, *pair) for pair in zip(got, want))
    ]
    return {name: statistics.median(one[name] for one in rounds) for name in modules}, wrong


def summary(name: str, ratios: list[float]) -> list[str]:
    figures = (f"{figure:.3f}" for figure in mean_and_range(ratios))
    return [name, str(len(ratios)), *figures]


def run_races(plan: Plan) -> bool:
    device, rows, passed = Device(), [], True
    ratios: dict[str, list[float]] = {}
    for race in plan.races:
        times, wrong = run_race(device, race)
        theirs = times.pop("nvcc")
        for name, time in times.items():
            ratios.setdefault(f"{race.part}, {name}", []).append(time / theirs)
        passed &= not wrong
        cells = " ".join(f"{name} {time / theirs:.2f}" for name, time in times.items())
        rows.append([race.name, f"{theirs * 1e3:.0f}", cells, f"FAIL {wrong}" if wrong else "same"])
    print_table([device.name(), "nvcc, us", "Time / nvcc's", "Values"], rows)
    header = ["Time / nvcc's", "Kernels", "Geometric mean", "Best", "Worst"]
    print_table(header, [summary(name, each) for name, each in ratios.items()])
    return passed


def main() -> int:
    stages = {"checks": run_checks, "runtime": run_features, "math": run_sweep, "times": run_races}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(stages))
    parser.add_argument("--checks-from", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--feature", type=int, help=argparse.SUPPRESS)
    options = parser.parse_args()
    plan = pickle.loads(lzma.decompress(Path(__file__).with_name("plan.xz").read_bytes()))
    if options.checks_from is not None:
        run_checks_from(plan, options.checks_from)
    elif options.feature is not None:
        FEATURES[options.feature][0](Device(), plan.features)
    else:
        Device()  # a missing GPU is one error, not one for each check
        return not all([stages[name](plan) for name in options.only or stages])
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(f"error: {failure}")
