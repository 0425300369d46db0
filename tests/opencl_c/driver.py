"""Builds OpenCL C source with the installed OpenCL driver's own compiler, and runs it."""

import ctypes
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p

ALL_DEVICES, COPY_HOST, BUILD_LOG = 0xFFFFFFFF, 1 << 5, 0x1183


class Driver:
    def __init__(self):
        self.cl = ctypes.CDLL("libOpenCL.so.1")
        platform, self.device = c_void_p(), c_void_p()
        self.call("clGetPlatformIDs", 1, byref(platform), None)
        self.call("clGetDeviceIDs", platform, c_uint64(ALL_DEVICES), 1, byref(self.device), None)
        self.context = self.create("clCreateContext", None, 1, byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueue", self.context, self.device, c_uint64(0))

    def call(self, name, *arguments):
        if status := getattr(self.cl, name)(*arguments):
            raise OSError(f"{name} gives {status}")

    def create(self, name, *arguments):
        function, status = getattr(self.cl, name), c_int()
        function.restype = c_void_p
        handle = function(*arguments, byref(status))
        if status.value:
            raise OSError(f"{name} gives {status.value}")
        return c_void_p(handle)

    def build(self, source):
        text = c_char_p(source.encode())
        program = self.create("clCreateProgramWithSource", self.context, 1, byref(text), None)
        if self.cl.clBuildProgram(program, 0, None, b"-w -cl-std=CL3.0", None, None):
            log = ctypes.create_string_buffer(1 << 20)
            size = c_size_t(len(log))
            self.call("clGetProgramBuildInfo", program, self.device, BUILD_LOG, size, log, None)
            raise AssertionError(log.value.decode()[:2000])
        return program

    def argument(self, value):
        if isinstance(value, int):
            return c_size_t(value), None
        flags, size = c_uint64(COPY_HOST), c_size_t(len(value))
        return c_size_t(8), self.create("clCreateBuffer", self.context, flags, size, bytes(value))

    def run(self, source, arguments, blocks, threads):
        """Launches `test`, and returns its first buffer. A number is a local parameter's size."""
        kernel = self.create("clCreateKernel", self.build(source), b"test")
        passed = [self.argument(value) for value in arguments]
        for index, (size, memory) in enumerate(passed):
            self.call("clSetKernelArg", kernel, c_uint(index), size, memory and byref(memory))
        shape = byref(c_size_t(blocks * threads)), byref(c_size_t(threads))
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, 1, None, *shape, 0, None, None)
        out = ctypes.create_string_buffer(len(arguments[0]))
        span = c_size_t(0), c_size_t(len(out))
        self.call("clEnqueueReadBuffer", self.queue, passed[0][1], 1, *span, out, 0, None, None)
        return out.raw
