"""The runtime's cuda device. Each feature runs in a process of its own, since a fault is sticky."""

import struct
from collections.abc import Callable
from ctypes import byref, c_void_p

import numpy
from launcher import Device, Failure
from launches import Launch

Codes = dict[str, bytes]


def number(value: int) -> bytes:
    return struct.pack("i", value)


def expect_failure(action: Callable[[], object], text: str) -> None:
    try:
        action()
    except Failure as failure:
        if text in str(failure):
            return
        raise
    raise Failure(f"no error with '{text}'")


def globals_in_every_format(device: Device, codes: Codes) -> None:
    for name, code in codes.items():
        module, address = device.load(code), c_void_p()
        device.call("module_global", module, b"counter", byref(address), None)
        device.launch(module, Launch("count"), [number(2)])
        if device.read(address, numpy.zeros(1, "i4"))[0] != 42:
            raise Failure(f"the global is wrong in {name}")


def large_shared_memory(device: Device, codes: Codes) -> None:
    values = numpy.arange(16 << 10, dtype="i4")
    address, launch = device.allocate(values), Launch("reverse", block=(256, 1, 1), shared=64 << 10)
    device.launch(device.load(codes["ptx"]), launch, [address, number(len(values))])
    if (device.read(address, values) != values[::-1]).any():
        raise Failure("the values are not reversed")


def bound_argument(device: Device, codes: Codes) -> None:
    module = device.load(codes["bound"])
    expect_failure(lambda: device.launch(module, Launch("count"), [number(3)]), "--bind step=2")


def jit_log(device: Device, codes: Codes) -> None:
    expect_failure(lambda: device.load(codes["ptx"].replace(b"ret;", b"retire;")), "retire")


def printing(device: Device, codes: Codes) -> None:
    device.launch(device.load(codes["ptx"]), Launch("greet"), [number(5)])
    device.call("synchronize", device.handle)


def failed_assertion(device: Device, codes: Codes) -> None:
    module = device.load(codes["ptx"])
    expect_failure(lambda: device.launch(module, Launch("insist"), [number(2)]), "a kernel failed")
    expect_failure(lambda: device.launch(module, Launch("insist"), [number(1)]), "unusable")


# Each with a pattern that its process must print.
FEATURES: list[tuple[Callable[[Device, Codes], None], str]] = [
    (globals_in_every_format, ""),
    (large_shared_memory, ""),
    (bound_argument, ""),
    (jit_log, ""),
    (printing, r"hello 5 2\.5"),
    (failed_assertion, r"features\.c:\d+.*number == 1"),
]
