"""Compiles a kernel with libdevk and launches it with the runtime, through ctypes alone.

Usage: saxpy.py [DEVICE], with devk's lib folder where the loader looks, as on LD_LIBRARY_PATH.
"""

import ctypes
import json
import sys
from ctypes import POINTER, Structure, byref, c_char_p, c_float, c_int, c_size_t, c_uint, c_void_p
from typing import Any

SOURCE = b"""
#include <devk/cuda.h>
__global__ void saxpy(int n, float a, const float *x, float *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    y[i] += a * x[i];
}
"""

# By the kind and size that the JSON description gives a parameter.
SCALARS: dict[tuple[str, int], Any] = {
    ("signed", 4): ctypes.c_int32,
    ("signed", 8): ctypes.c_int64,
    ("unsigned", 4): ctypes.c_uint32,
    ("unsigned", 8): ctypes.c_uint64,
    ("float", 4): c_float,
    ("float", 8): ctypes.c_double,
    ("pointer", 8): c_void_p,
}


class Source(Structure):
    _fields_ = [("name", c_char_p), ("text", c_char_p), ("size", c_size_t)]


class Error(Structure):
    _fields_ = [("code", c_int), ("message", c_char_p)]


class DeviceInfo(Structure):
    """The leading fields of devk_device_info."""

    _fields_ = [("kind", c_char_p), ("target", c_char_p), ("arch", c_char_p)]


class Shape(Structure):
    _fields_ = [("grid", c_uint * 3), ("block", c_uint * 3), ("shared_bytes", c_size_t)]


class Arg(Structure):
    _fields_ = [("value", c_void_p), ("size", c_size_t)]


devk = ctypes.CDLL("libdevk.so.0")
devk.devk_compiler_create.restype = POINTER(ctypes.c_byte)
devk.devk_compile.restype = POINTER(ctypes.c_byte)
devk.devk_result_code.restype = c_void_p
devk.devk_result_log.restype = c_char_p
runtime = ctypes.CDLL("libdevk-runtime.so.0")
runtime.devk_device_describe.restype = POINTER(DeviceInfo)


def compile_source(source: bytes, *options: bytes) -> bytes:
    compiler, size = devk.devk_compiler_create(), c_size_t()
    words = (c_char_p * len(options))(*options)
    sources = byref(Source(b"saxpy.c", source, len(source)))
    result = devk.devk_compile(compiler, sources, c_size_t(1), words, c_size_t(len(options)))
    try:
        code = devk.devk_result_code(result, byref(size))
        if not code:
            raise RuntimeError(devk.devk_result_log(result).decode())
        return ctypes.string_at(code, size.value)
    finally:
        devk.devk_result_destroy(result)
        devk.devk_compiler_destroy(compiler)


def call(name: str, *arguments: object) -> None:
    """Calls a function of the runtime, and raises the error that it returns."""
    function = runtime[f"devk_{name}"]
    function.restype = POINTER(Error)
    if error := function(*arguments):
        message = error.contents.message.decode()
        runtime.devk_error_destroy(error)
        raise RuntimeError(message)


def load(device: c_void_p, source: bytes) -> tuple[c_void_p, list[Any]]:
    """Returns the source's first kernel, and the ctypes type of each of its parameters."""
    info = runtime.devk_device_describe(device).contents
    options = b"--target", info.target, b"--arch", info.arch or info.target
    code = compile_source(source, *options)
    kernel = json.loads(compile_source(source, *options, b"--emit=json"))["kernels"][0]
    module, function = c_void_p(), c_void_p()
    call("module_load", device, code, c_size_t(len(code)), None, c_size_t(0), byref(module))
    call("module_function", module, kernel["symbol"].encode(), byref(function))
    return function, [SCALARS[param["kind"], param["size"]] for param in kernel["params"]]


def upload(device: c_void_p, values: ctypes.Array[c_float]) -> c_void_p:
    address, size = c_void_p(), c_size_t(ctypes.sizeof(values))
    call("alloc", device, size, byref(address))
    call("copy_to_device", device, address, values, size)
    return address


def launch(function: c_void_p, threads: int, values: list[Any]) -> None:
    args = (Arg * len(values))(*[Arg(ctypes.addressof(v), ctypes.sizeof(v)) for v in values])
    call("launch", function, byref(Shape((1,), (threads,), 0)), args, c_size_t(len(values)))


def main(device_name: str = "cpu") -> None:
    device = c_void_p()
    call("device_open", device_name.encode(), byref(device))
    function, types = load(device, SOURCE)
    x, y = (c_float * 4)(1, 2, 3, 4), (c_float * 4)(10, 20, 30, 40)
    on_x, on_y = upload(device, x), upload(device, y)
    values = len(x), 0.5, on_x.value, on_y.value
    launch(function, len(x), [make(value) for make, value in zip(types, values, strict=True)])
    call("copy_to_host", device, y, on_y, c_size_t(ctypes.sizeof(y)))
    runtime.devk_device_close(device)
    print(*y)


if __name__ == "__main__":
    main(*sys.argv[1:2])
