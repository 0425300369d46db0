"""libdevk-runtime through ctypes. In a pack, the library lies beside this file."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import POINTER, Structure, byref, c_char_p, c_double, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

import numpy
from launches import Array, Launch


class Failure(Exception):
    pass


class Error(Structure):
    _fields_ = [("code", c_int), ("message", c_char_p)]


class Shape(Structure):
    _fields_ = [("grid", c_uint * 3), ("block", c_uint * 3), ("shared_bytes", c_size_t)]


class Arg(Structure):
    _fields_ = [("value", c_char_p), ("size", c_size_t)]


class Device:
    def __init__(self, folder: Path = Path(__file__).parent) -> None:
        self.library = ctypes.CDLL(str(folder / "libdevk-runtime.so"))
        self.handle = c_void_p()
        self.call("device_open", os.environ.get("DEVK_DEVICE", "cuda").encode(), byref(self.handle))

    def call(self, name: str, *arguments: object) -> None:
        function = getattr(self.library, f"devk_{name}")
        function.restype = POINTER(Error)
        if error := function(*arguments):
            raise Failure(error.contents.message.decode())

    def name(self) -> str:
        self.library.devk_device_describe.restype = POINTER(c_char_p * 4)
        return str(self.library.devk_device_describe(self.handle).contents[3], "utf-8")

    def load(self, code: bytes) -> c_void_p:
        module, size = c_void_p(), c_size_t(len(code))
        self.call("module_load", self.handle, code, size, None, c_size_t(0), byref(module))
        return module

    def unload(self, module: c_void_p) -> None:
        self.library.devk_module_unload(module)

    def allocate(self, values: Array) -> c_void_p:
        address = c_void_p()
        self.call("alloc", self.handle, c_size_t(values.nbytes), byref(address))
        self.write(address, values)
        return address

    def write(self, address: c_void_p, values: Array) -> None:
        host, size = c_void_p(values.ctypes.data), c_size_t(values.nbytes)
        self.call("copy_to_device", self.handle, address, host, size)

    def read(self, address: c_void_p, like: Array) -> Array:
        values = numpy.empty_like(like)
        host, size = c_void_p(values.ctypes.data), c_size_t(values.nbytes)
        self.call("copy_to_host", self.handle, host, address, size)
        return values

    def launch(
        self, module: c_void_p, launch: Launch, values: Sequence[c_void_p | bytes], times: int = 1
    ) -> float:
        """Returns the milliseconds that one launch took."""
        function, elapsed = c_void_p(), c_double()
        self.call("module_function", module, launch.kernel.encode(), byref(function))
        packed = [bytes(value) for value in values]
        args = (Arg * len(packed))(*[Arg(each, len(each)) for each in packed])
        shape = Shape(launch.grid, launch.block, launch.shared)
        self.call("timer_start", self.handle)
        for _ in range(times):
            self.call("launch", function, byref(shape), args, c_size_t(len(args)))
        self.call("timer_stop", self.handle, byref(elapsed))
        return elapsed.value / times

    def place(self, arguments: Sequence[Array | bytes]) -> list[c_void_p | bytes]:
        return [each if isinstance(each, bytes) else self.allocate(each) for each in arguments]

    def release(self, placed: Sequence[c_void_p | bytes]) -> None:
        for each in placed:
            if isinstance(each, c_void_p):
                self.call("free", self.handle, each)
