"""Runs generated programs as cases. Each seed gives the same program on every run.

csmith: a Csmith program, whose checksum must equal the host's.
layouts: random nested types, whose bytes must survive globals, calls and copies.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
import layouts  # noqa: E402
from opencl_tools import usable  # noqa: E402
from run_cases import ARCH, Case, Failure, judge  # noqa: E402

# A pointer to a packed member is misaligned, which is undefined. The warning misses those into
# arrays, and the sanitizer ignores volatile accesses.
HOST_FLAGS = ["-Wno-everything", "-Werror=address-of-packed-member", "-std=gnu23", "-O0"]
HOST_FLAGS += ["-fsanitize=alignment", "-fsanitize-trap=alignment", "-Dvolatile="]


def csmith(seed, scratch):
    """One program in ten is large; more would make a long run take all day."""
    size = "--max-funcs 3 --max-block-depth 3" if seed % 10 else "--max-funcs 4"
    command = f"csmith --seed {seed} --no-argc {size} --max-array-dim 2 --max-array-len-per-dim 5"
    source = subprocess.check_output(command.split(), cwd=scratch, text=True)
    # Clang finds pointers to packed members only if the attribute packs them.
    return source.replace("#pragma pack(1)\nstruct", "struct [[gnu::packed]]")


def host_checksum(source, scratch):
    """None if the program is undefined, or would keep the interpreter busy for minutes."""
    (scratch / "host.c").write_text(source)
    build = ["clang-22", *HOST_FLAGS, f"-I{HERE}", "host.c", "-o", "host"]
    built = subprocess.run(build, cwd=scratch, capture_output=True, text=True)
    if "address-of-packed-member" in built.stderr:
        return None
    assert not built.returncode, built.stderr
    run = ["sh", "-c", "ulimit -t 1; ulimit -c 0; exec ./host"]
    return subprocess.run(run, cwd=scratch, capture_output=True, text=True).stdout or None


def outcome(case, target, options, scratch):
    try:
        return judge(case, target, options, scratch)
    except Failure as failure:
        if "budget" in str(failure):
            return "too long for the interpreter"
        print(f"FAIL {case.path.name} {target} -O{options.level}: {failure}", flush=True)
        Path(options.keep, case.path.name).write_text(case.path.read_text())
        return "failed"


def write_case(kind, seed, scratch):
    """None if the host has no result for it."""
    source = csmith(seed, scratch) if kind == "csmith" else layouts.program(seed)
    checksum = host_checksum(source, scratch)
    if checksum is None:
        return None
    path = scratch / f"{kind}_{seed}.c"
    flags = f"-w -I{HERE} -idirafter /usr/include"
    path.write_text(f"// expect: {checksum}\n// flags: {flags}\n{source}")
    return path


def run_seed(kind, seed, options, scratch):
    path = write_case(kind, seed, scratch)
    if not path:
        yield "host", "left out"
        return
    for target in options.target:
        for options.level in "03":
            yield target, outcome(Case(path), target, options, scratch)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["csmith", "layouts"])
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=2500)
    parser.add_argument("--devk", default="build/bin/devk")
    parser.add_argument("--target", action="append", choices=list(ARCH))
    parser.add_argument("--keep", default="build", help="the folder for programs that fail")
    options = parser.parse_args(namespace=argparse.Namespace())
    options.target = usable(options.target or ARCH)
    options.again = options.kind == "layouts"
    tally = Counter()
    for seed in range(options.first, options.first + options.count):
        with tempfile.TemporaryDirectory() as scratch:
            tally.update(run_seed(options.kind, seed, options, Path(scratch)))
    for (target, ending), count in sorted(tally.items()):
        print(f"{target}: {count} {ending}")
    endings = {ending for _, ending in tally}
    return "failed" in endings or "right" not in endings


if __name__ == "__main__":
    sys.exit(main())
