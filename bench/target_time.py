"""Times devk beside Clang for AMDGPU and SPIR-V, from C to a loadable file."""

import argparse
import tempfile
from pathlib import Path

from compile_time import plain_c

CLANG_FLAGS = {
    "amdgpu": "--target=amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib",
    "spirv": "--target=spirv64 -Xclang -fcuda-is-device -c",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        plain_c(CLANG_FLAGS, Path(scratch), rounds)


if __name__ == "__main__":
    main()
