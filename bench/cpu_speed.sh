#!/usr/bin/env bash
# Builds devk, and times its cpu device beside conda-forge's PoCL.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup build test
scripts/setup-opencl
scripts/build -DDEVK_TESTS=ON >/dev/null
OCL_ICD_VENDORS=$PWD/build/opencl/etc/OpenCL/vendors build/bench/cpu_speed "$@"
