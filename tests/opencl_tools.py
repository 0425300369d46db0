"""Points this process and its children at the PoCL and SPIRV-Tools of scripts/setup-opencl."""

import os
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
PREFIX = BUILD / "opencl"
SPIRV_VAL, SPIRV_DIS = PREFIX / "bin/spirv-val", PREFIX / "bin/spirv-dis"
SKIPPED = 77  # the exit status that tells CTest so

# CI never skips: without the tools, its tests fail.
MISSING = not SPIRV_VAL.exists() and os.environ.get("CI") != "true"
REASON = "PoCL and SPIRV-Tools are not installed; run scripts/setup-opencl"

if SPIRV_VAL.exists():
    os.environ.setdefault("OCL_ICD_VENDORS", str(PREFIX / "etc/OpenCL/vendors"))
    os.environ.setdefault("POCL_CACHE_DIR", str(BUILD / "tests/pocl"))


def usable(targets):
    """Leaves out spirv if it cannot be checked, and exits if nothing remains."""
    kept = [target for target in targets if target != "spirv" or not MISSING]
    if len(kept) < len(targets):
        print(f"Skipping spirv: {REASON}")
    return kept or sys.exit(SKIPPED)
