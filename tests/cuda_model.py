"""A model of NVIDIA's driver, with the rules of its reference, that runs PTX in the interpreter.

It is a libcuda.so.1 in this process: each function jumps to the method of the same name.
"""

import ctypes
import re
import subprocess
from ctypes import c_float, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

from ptxsim import Module, SimError
from ptxsim.memory import BASES, Space

HEADER = Path(__file__).resolve().parents[1] / "runtime/cuda_driver.h"
INVALID_VALUE, OUT_OF_MEMORY, INVALID_CONTEXT, INVALID_PTX, NOT_FOUND = 1, 2, 201, 218, 500
ILLEGAL_ADDRESS = 700
CONTEXT, MEMORY, SHARED_BY_DEFAULT = 0x1000, 1 << 30, 48 << 10
HEAP = BASES["global"] + MEMORY
LIMITS = {1: 1024, 2: 1024, 3: 1024, 4: 64, 5: 2**31 - 1, 6: 65535, 7: 65535, 97: 227 << 10}


def functions():
    """The parameters' ctypes, by function."""
    listed = re.findall(r" X\((cu\w+), ([^)]*)\)", HEADER.read_text().replace("\\\n", ""))
    words = {"int": c_int, "unsigned": c_uint}
    return {
        name: [words.get(kind.strip(), c_size_t) for kind in kinds.split(",") if kind != "void"]
        for name, kinds in listed
    }


def put(address, kind, value):
    kind.from_address(address).value = value


class Driver:
    def __init__(self, folder):
        self.reset()
        jump = 'void *to_{0}; [[gnu::naked]] void {0}(void) {{ asm("jmp *to_{0}(%rip)"); }}\n'
        flags = "-shared -fPIC -Wl,-Bsymbolic,-soname,libcuda.so.1 -xc - -o".split()
        source, path = "".join(map(jump.format, functions())), folder / "libcuda.so.1"
        subprocess.run(["gcc", *flags, path], input=source, text=True, check=True)
        library, self.kept = ctypes.CDLL(str(path)), []
        for name, kinds in functions().items():
            self.kept.append(ctypes.CFUNCTYPE(c_int, *kinds)(self.guarded(name)))
            pointer = ctypes.cast(self.kept[-1], c_void_p)
            c_void_p.in_dll(library, f"to_{name}").value = pointer.value

    def reset(self, capability=90):
        self.capability, self.retained, self.contexts = capability, 0, []
        self.fault = self.pending_fault = self.clock = 0
        self.memory = Space("global")
        self.memory.starts, self.memory.regions = [HEAP], [bytearray()]
        self.handles, self.allocations, self.mistakes = {}, set(), []

    def guarded(self, name):
        def call(*arguments):
            if not re.match("cu(Init|Device|GetError|CtxP)", name):
                if self.contexts[-1:] != [CONTEXT]:
                    self.mistakes.append(f"{name} with no context")
                    return INVALID_CONTEXT
                if re.search("Synchronize|Memcpy", name):
                    self.fault |= self.pending_fault
                if self.fault:
                    return self.fault
            try:
                return getattr(self, name)(*arguments) or 0
            except Exception as error:  # ctypes would only print it
                self.mistakes.append(f"{name}: {error!r}")
                return INVALID_VALUE

        return call

    def hand_out(self, out, thing):
        self.handles[id(thing)] = thing
        put(out, c_size_t, id(thing))

    def bytes_at(self, address, size):
        region, offset = self.memory.find(address, size)
        return memoryview(region)[offset : offset + size]

    def cuGetErrorName(self, result, out):
        self.kept.append(ctypes.create_string_buffer(b"result %d" % result))
        put(out, c_size_t, ctypes.addressof(self.kept[-1]))

    cuGetErrorString = cuGetErrorName

    def cuInit(self, flags):
        assert flags == 0

    def cuDeviceGetCount(self, out):
        put(out, c_int, 1)

    def cuDeviceGet(self, out, index):
        put(out, c_int, index)

    def cuDeviceGetName(self, out, size, gpu):
        ctypes.memmove(out, b"Model\0", 6)

    def cuDeviceGetAttribute(self, out, which, gpu):
        put(out, c_int, (LIMITS | dict(zip((75, 76), divmod(self.capability, 10))))[which])

    def cuDevicePrimaryCtxRetain(self, out, gpu):
        self.retained += 1
        put(out, c_size_t, CONTEXT)

    def cuDevicePrimaryCtxRelease_v2(self, gpu):
        self.retained -= 1

    def cuCtxPushCurrent_v2(self, context):
        self.contexts.append(context)

    def cuCtxPopCurrent_v2(self, out):
        put(out, c_size_t, self.contexts.pop())

    def cuCtxSynchronize(self):
        pass

    def cuModuleLoadDataEx(self, out, image, count, options, values):
        text = ctypes.string_at(image).decode()
        if int(re.search(r"\.target sm_(\d+)", text)[1]) > self.capability:
            given = dict(
                zip((c_int * count).from_address(options), (c_size_t * count).from_address(values))
            )
            ctypes.memmove(given[5], b"the target is too new\0", min(given[6], 22))
            return INVALID_PTX
        module = Module(text)
        # The newest module's globals replace the last one's, below the allocations.
        old, self.memory = self.memory, module.spaces["global"]
        self.memory.starts += old.starts[old.starts.index(HEAP) :]
        self.memory.regions += old.regions[old.starts.index(HEAP) :]
        self.hand_out(out, module)

    def cuModuleUnload(self, handle):
        module = self.handles.pop(handle)
        for function in [key for key, each in self.handles.items() if isinstance(each, dict)]:
            if self.handles[function].get("module") is module:
                del self.handles[function]

    def cuModuleGetFunction(self, out, handle, name):
        module, name = self.handles[handle], ctypes.string_at(name).decode()
        if name not in module.symbols:
            return NOT_FOUND
        self.hand_out(out, {"module": module, "name": name, "shared": SHARED_BY_DEFAULT})

    def cuModuleGetGlobal_v2(self, out, size, handle, name):
        variable = self.handles[handle].symbols.get(ctypes.string_at(name).decode())
        if not variable:
            return NOT_FOUND
        put(out, c_size_t, self.handles[handle].address_of(variable))
        if size:
            put(size, c_size_t, variable.size)

    def cuFuncGetAttribute(self, out, which, function):
        put(out, c_int, [1024, 0][which])

    def cuFuncSetAttribute(self, function, which, value):
        assert which == 8
        self.handles[function]["shared"] = value

    def cuMemAlloc_v2(self, out, size):
        if not 0 < size < MEMORY:
            return OUT_OF_MEMORY if size else INVALID_VALUE
        address = self.memory.reserve(size, 256)
        self.allocations.add(address)
        put(out, c_size_t, address)

    def cuMemFree_v2(self, address):
        self.allocations.remove(address)

    def cuMemcpyHtoD_v2(self, address, host, size):
        self.bytes_at(address, size)[:] = ctypes.string_at(host, size)

    def cuMemcpyDtoH_v2(self, host, address, size):
        ctypes.memmove(host, bytes(self.bytes_at(address, size)), size)

    def cuLaunchKernel(self, handle, *rest):
        function, (shared, _, values, _) = self.handles[handle], rest[6:]
        if shared > function["shared"]:
            return INVALID_VALUE
        params = function["module"].symbols[function["name"]].params
        places = (c_size_t * len(params)).from_address(values)
        given = [ctypes.string_at(place, param.size) for place, param in zip(places, params)]
        try:
            stats = function["module"].launch(function["name"], rest[:3], rest[3:6], given, shared)
            self.clock += stats.instructions
        except SimError:
            self.pending_fault = ILLEGAL_ADDRESS

    def cuEventCreate(self, out, flags):
        self.hand_out(out, {})

    def cuEventDestroy_v2(self, event):
        del self.handles[event]

    def cuEventRecord(self, event, stream):
        self.handles[event]["time"] = self.clock

    def cuEventSynchronize(self, event):
        pass

    def cuEventElapsedTime(self, out, start, stop):
        put(out, c_float, self.handles[stop]["time"] - self.handles[start]["time"])
