"""Times devk beside Clang, NVRTC and nvcc. The compilers take turns, and medians are compared."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path

from common import BENCH, BUILD, DEVK, NVCC
from common import corpus, devk_command, label, many_kernels, nvcc_command, print_table

NVRTC = BUILD / "bench/timer_nvrtc"
Timer = Callable[[], float]


def process(command: list[str]) -> Timer:
    def run() -> float:
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return (time.perf_counter() - start) * 1e3

    return run


def warm_call(server: "subprocess.Popen[str]", file: Path) -> Timer:
    def run() -> float:
        assert server.stdin and server.stdout
        print(file, file=server.stdin, flush=True)
        return float(server.stdout.readline())

    return run


def race(timers: Mapping[str, Timer], rounds: int) -> dict[str, float]:
    """The first round only warms up. A slow file gets fewer rounds."""
    first = sum(timer() for timer in timers.values())
    rounds = max(3, min(rounds, int(rounds * 600 / first)))
    times = [{name: timer() for name, timer in timers.items()} for _ in range(rounds)]
    return {name: statistics.median(one[name] for one in times) for name in timers}


def clang_command(file: Path) -> list[str]:
    """Clang's CUDA mode with the least header that the corpus needs; it links libdevice."""
    flags = "-x cuda --cuda-device-only --cuda-gpu-arch=sm_90 -nocudainc -O3 -S -w".split()
    toolkit = Path(str(NVCC)).resolve().parents[1]
    header = ["-include", str(BENCH / "peer/clang.h"), f"-I{BENCH}/peer/libc"]
    return ["clang-22", *flags, f"--cuda-path={toolkit}", *header, str(file), "-o", os.devnull]


def row(name: str, times: Mapping[str, float]) -> list[str]:
    ours, *peers = times.values()
    return [name, *(f"{value:.1f}" for value in times.values()), f"{min(peers) / ours:.2f}x"]


def whole_processes(files: list[Path], rounds: int) -> None:
    rows = []
    for file in files:
        commands = {
            "devk": devk_command(file),
            "clang": clang_command(file),
            "NVRTC": [str(NVRTC), str(file)],
            "nvcc": nvcc_command(file),
            "hit": [word for word in devk_command(file) if word != "--no-cache"],
        }
        times = race({name: process(command) for name, command in commands.items()}, rounds)
        hit = times.pop("hit")
        fastest = min(list(times.values())[1:])
        rows.append([*row(label(file), times), f"{hit:.1f} ({fastest / hit:.0f}x)"])
    print_table(["Process, ms", "devk", "clang-22", "NVRTC", "nvcc", "Ratio", "Cache hit"], rows)


def warm_libraries(files: list[Path], rounds: int) -> None:
    def serve(path: Path) -> "subprocess.Popen[str]":
        return subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    with serve(BUILD / "bench/timer_devk") as ours, serve(NVRTC) as theirs:
        rows = [
            row(
                label(file),
                race({"devk": warm_call(ours, file), "NVRTC": warm_call(theirs, file)}, 2 * rounds),
            )
            for file in files
        ]
    print_table(["Warm call, ms", "libdevk", "NVRTC", "Ratio"], rows)


def plain_c(folder: Path, rounds: int) -> None:
    """Both compile the same C, which needs no CUDA. Clang has no math library for it."""
    targets = {
        "nvptx": "--target=nvptx64-nvidia-cuda -march=sm_75 --cuda-feature=+ptx63 -nogpulib -S",
        "amdgpu": "--target=amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib",
        "spirv": "--target=spirv64 -Xclang -fcuda-is-device -c",
    }
    rows = []
    for target, flags in targets.items():
        for file in sorted(BENCH.glob("plain/*.c")):
            output = ["-o", str(folder / "out")]
            ours = [DEVK, str(file), "--target", target, "--no-cache", *output]
            theirs = ["clang-22", *flags.split(), "-nostdlibinc", "-O3", "-w", str(file), *output]
            times = race({"devk": process(ours), "clang": process(theirs)}, rounds)
            rows.append(row(f"{file.stem}, {target}", times))
    print_table(["Plain C, process, ms", "devk", "clang-22", "Ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stems", nargs="*", help="time only these files; 'many' and 'plain' too")
    parser.add_argument("--rounds", type=int, default=15)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DEVK_CACHE_DIR"] = f"{scratch}/cache"
        files = corpus(options.stems)
        if not options.stems or "many" in options.stems:
            files.append(many_kernels(Path(scratch), 100))
        if not NVCC or not NVRTC.exists():
            print("The CUDA toolkit was not found, so NVRTC and nvcc are left out.\n")
        elif files:
            whole_processes(files, options.rounds)
            warm_libraries(files, options.rounds)
        if not options.stems or "plain" in options.stems:
            plain_c(Path(scratch), options.rounds)


if __name__ == "__main__":
    main()
