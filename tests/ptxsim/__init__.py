"""A strict PTX interpreter. See ../README.md."""

import itertools
import math
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from . import floats
from .errors import SimError, Unsupported
from .flow import Site
from .memory import JUNK, Memory, Space, to_generic
from .parse import Function, Parser, Variable, width
from .schedule import run_block
from .syscalls import SYSCALLS
from .translate import Translator, literal

__all__ = ["Buffer", "Module", "SimError", "Stats", "Unsupported"]
Triple = tuple[int, int, int]


class Buffer:
    """Global memory: the given bytes, or that many zeros."""

    def __init__(self, content: bytes | int) -> None:
        self.data = bytearray(content)


@dataclass
class Stats:
    instructions: int  # summed over all threads


class Thread:
    def __init__(
        self, module: "Module", spaces: dict[str, Space], registers: dict[str, int]
    ) -> None:
        self.module, self.memory, self.registers = module, Memory(spaces), registers
        self.steps = self.turn_ends = self.carry = 0
        self.callers: list[Site] = []

    def special(self, name: str) -> int:
        lane = self.registers["%laneid"]
        below, through = (1 << lane) - 1, (2 << lane) - 1
        found = self.registers.get(
            name,
            {
                "%lanemask_eq": 1 << lane,
                "%lanemask_lt": below,
                "%lanemask_le": through,
                "%lanemask_ge": ~below,
                "%lanemask_gt": ~through,
                "WARP_SZ": 32,
                "%smid": 0,
                "%nsmid": 1,
                "%clock": self.steps,
                "%clock64": self.steps,
                "%globaltimer": self.steps,
            }.get(name),
        )
        if found is None:
            raise Unsupported(f"register {name}")
        return found

    def call(
        self, site: Site, address: int, results: list[int], arguments: list[int]
    ) -> Iterator[tuple]:
        callee = self.module.functions.get(address)
        if callee is None or callee.is_entry:
            raise SimError(f"call of {address:#x}, which is no device function")
        if len(arguments) != len(callee.params) or len(results) != len(callee.results):
            raise SimError(f"the call does not match the signature of {callee.name}")
        stack, view = self.memory.local, self.memory.stack_object
        if callee.body is None:
            if callee.name not in SYSCALLS:
                raise SimError(f"{callee.name} is not defined")
            value = SYSCALLS[callee.name](
                self, *[int.from_bytes(view(a), "little") for a in arguments]
            )
            for result in results:
                view(result)[:] = value.to_bytes(len(view(result)), "little")
            return
        depth = len(stack.starts)
        given = [JUNK * formal.size for formal in callee.results] + [view(a) for a in arguments]
        formals = callee.results + callee.params
        if any(formal.space != "param" for formal in formals):
            raise Unsupported("a function that takes registers")
        copies = [
            stack.place(bytearray(data), formal.align) for data, formal in zip(given, formals)
        ]
        self.callers.append(site)
        yield from self.module.code(callee)(self, *copies)
        self.callers.pop()
        for result, copy in zip(results, copies):
            view(result)[:] = view(copy)
        stack.release(depth)


class Module:
    """Its globals keep their values between launches; printf appends to `stdout`."""

    def __init__(self, text: str) -> None:
        self.source, self.stdout = text.split("\n"), ""
        self.symbols = Parser(text).module()
        self.spaces = {name: Space(name) for name in ("global", "const", "shared", "code")}
        self.addresses: dict[Variable | Function, int] = {}
        self.functions: dict[int, Function] = {}
        self.compiled: dict[Function, Callable] = {}
        self.buffers: dict[Buffer, int] = {}
        variables = [
            v
            for symbol in self.symbols.values()
            for v in (symbol.variables if isinstance(symbol, Function) else [symbol])
            if v.space in self.spaces
        ]
        for variable in variables:
            if not variable.extern:
                data = bytearray(variable.size + -variable.size % 4)  # narrow atomics touch a word
                align = max(variable.align, 4)
                self.addresses[variable] = self.spaces[variable.space].place(data, align)
        dynamic = [v for v in variables if v.extern and v.space == "shared"]
        align = max([16] + [v.align for v in dynamic])
        self.addresses |= dict.fromkeys(dynamic, self.spaces["shared"].reserve(0, align))
        for variable in variables:
            self.initialize(variable)

    def address_of(self, symbol: Variable | Function) -> int:
        if isinstance(symbol, Function):
            symbol = self.symbols[symbol.name]  # an alias may still hold the prototype
            if symbol not in self.addresses:
                self.addresses[symbol] = self.spaces["code"].reserve(0, 16)
                self.functions[self.addresses[symbol]] = symbol
        if symbol not in self.addresses:
            raise SimError(f"{symbol.name} is not defined")
        return self.addresses[symbol]

    def constant(self, text: str, kind: str) -> int:
        if match := re.fullmatch(r"(0x[fF]{2}(?:00)*)\((.*)\)", text):
            return self.constant(match[2], "u64") >> 4 * (len(match[1]) - 4) & 255
        if match := re.fullmatch(r"\(*(generic\()?([%$_a-zA-Z][$\w]*)\)*\+?(-?\d+)?\)*", text):
            symbol = self.symbols[match[2]]
            space = symbol.space if match[1] and isinstance(symbol, Variable) else "global"
            return to_generic(space, self.address_of(symbol)) + int(match[3] or 0)
        return literal(text, kind)

    def initialize(self, variable: Variable) -> None:
        if variable.initial:
            size = width(variable.kind) // 8
            values = [self.constant("".join(tokens), variable.kind) for tokens in variable.initial]
            data = b"".join((value % (1 << 8 * size)).to_bytes(size, "little") for value in values)
            self.spaces[variable.space].find(self.addresses[variable], len(data))[0][
                : len(data)
            ] = data

    def code(self, function: Function) -> Callable:
        if function not in self.compiled:
            self.compiled[function] = Translator(function, self.address_of).generator()
        return self.compiled[function]

    def argument(self, value: Buffer | int | float | bytes, formal: Variable) -> bytearray:
        if isinstance(value, Buffer):
            if value not in self.buffers:
                self.buffers[value] = self.spaces["global"].place(value.data, 256)
            value = self.buffers[value]
        if isinstance(value, float):
            value = floats.encode(f"f{8 * formal.size}", value)
        if isinstance(value, int):
            value = value.to_bytes(formal.size, "little", signed=value < 0)
        if len(value) != formal.size:
            raise SimError(f"{formal.name} takes {formal.size} bytes, not {len(value)}")
        return bytearray(value)

    def launch(
        self,
        name: str,
        grid: Triple = (1, 1, 1),
        block: Triple = (1, 1, 1),
        args: Sequence[Buffer | int | float | bytes] = (),
        shared_bytes: int = 0,
        budget: int = 50_000_000,
    ) -> Stats:
        kernel = self.symbols.get(name)
        if not isinstance(kernel, Function) or not kernel.is_entry:
            raise SimError(f"there is no entry {name}")
        if len(args) != len(kernel.params):
            raise SimError(f"{name} takes {len(kernel.params)} arguments, not {len(args)}")
        required = tuple(kernel.limits.get("reqntid", block)) + (1, 1)
        if math.prod(block) > math.prod(kernel.limits.get("maxntid", [1024])) or required[
            :3
        ] != tuple(block):
            raise SimError(f"{name} cannot be launched with a block of {block}")
        spaces = self.spaces | {"param": Space("param")}
        params = [
            spaces["param"].place(self.argument(value, formal), formal.align)
            for value, formal in zip(args, kernel.params)
        ]
        shared, steps = spaces["shared"].regions, 0
        shared[-1] = bytearray(shared_bytes)
        for block_id in positions(grid):
            for region in shared:
                region[:] = JUNK * len(region)
            common = axes("%ntid", block) | axes("%nctaid", grid) | axes("%ctaid", block_id)
            threads = [
                Thread(
                    self,
                    spaces,
                    common
                    | axes("%tid", thread_id)
                    | {"%laneid": i % 32, "%warpid": i // 32, "%dynamic_smem_size": shared_bytes},
                )
                for i, thread_id in enumerate(positions(block))
            ]
            for thread in threads:
                thread.run = self.code(kernel)(thread, *params)
            try:
                steps += run_block(threads, budget - steps)
            except RecursionError as error:
                raise SimError("calls nest too deeply") from error
            except (SimError, Unsupported) as error:
                raise type(error)(f"{error}{self.place_of(error)}") from None
        return Stats(steps)

    def place_of(self, error: Exception) -> str:
        lines = [
            frame.f_globals["PTX_LINES"][line]
            for frame, line in traceback.walk_tb(error.__traceback__)
            if "PTX_LINES" in frame.f_globals
        ]
        return (
            f" (line {lines[-1]}: {' '.join(self.source[lines[-1] - 1].split())})" if lines else ""
        )


def positions(extent: Triple) -> Iterator[tuple[int, ...]]:
    return (zyx[::-1] for zyx in itertools.product(*map(range, extent[::-1])))


def axes(register: str, values: Sequence[int]) -> dict[str, int]:
    return {f"{register}.{axis}": value for axis, value in zip("xyz", values)}
