"""State spaces. Each has its own address range, so that a missing `cvta` faults."""

from bisect import bisect_right
from collections.abc import Callable

from .errors import SimError

WINDOW = 0x1000_0000_0000  # added by cvta to an address that is not global
BASES = {
    "shared": 0x400,
    "local": 0x0100_0000,
    "const": 0x4000_0000,
    "param": 0x6000_0000,
    "code": 0x7000_0000,
    "global": 0x7F00_0000_0000,
}
JUNK = b"\xcd"
GAP = 256


class Space:
    def __init__(self, name: str) -> None:
        self.name = name
        self.starts: list[int] = []
        self.regions: list[bytearray] = []

    def place(self, data: bytearray, align: int) -> int:
        """The address is aligned as asked and no better, with a gap after its neighbour."""
        end = self.starts[-1] + len(self.regions[-1]) if self.starts else BASES[self.name]
        self.starts.append(((end + GAP + align - 1) // align | 1) * align)
        self.regions.append(data)
        return self.starts[-1]

    def reserve(self, size: int, align: int) -> int:
        return self.place(bytearray(JUNK * size), align)

    def release(self, count: int) -> None:
        del self.starts[count:], self.regions[count:]

    def find(self, address: int, size: int) -> tuple[bytearray, int]:
        index = bisect_right(self.starts, address) - 1
        if index < 0 or address + size > self.starts[index] + len(self.regions[index]):
            raise SimError(f"{size} bytes at {address:#x} are outside every .{self.name} object")
        return self.regions[index], address - self.starts[index]


def space_of(generic: int) -> str:
    for name in ("code", "param", "const", "local", "shared"):
        if BASES[name] <= generic - WINDOW < 1 << 32:
            return name
    return "global"


def to_generic(space: str, address: int) -> int:
    return address if space == "global" else address + WINDOW


def from_generic(space: str, address: int) -> int:
    return address if space == "global" else address - WINDOW


class Memory:
    """One thread's view of memory. The space "" is the generic one."""

    def __init__(self, spaces: dict[str, Space]) -> None:
        self.local = Space("local")
        self.spaces = spaces | {"local": self.local}

    def resolve(self, space: str, address: int, size: int) -> tuple[Space, int]:
        if address % size:
            raise SimError(f"misaligned {size}-byte access at {address:#x}")
        if not space:
            space = space_of(address)
            address = from_generic(space, address)
        elif space == "param" and address < BASES["param"]:
            space = "local"  # a device function's parameters live on the stack
        return self.spaces[space], address

    def load(self, space: str, address: int, size: int, count: int = 1) -> list[int]:
        """Compilers widen vector loads, so only the first element must be in bounds."""
        where, address = self.resolve(space, address, size * count)
        region, at = where.find(address, size)
        data = region[at : at + size * count].ljust(size * count, JUNK)
        return [int.from_bytes(data[i : i + size], "little") for i in range(0, size * count, size)]

    def store(self, space: str, address: int, size: int, values: list[int]) -> None:
        where, address = self.resolve(space, address, size * len(values))
        if where.name in ("const", "param"):
            raise SimError(f"store to read-only .{where.name} memory")
        region, at = where.find(address, size * len(values))
        region[at : at + size * len(values)] = b"".join(v.to_bytes(size, "little") for v in values)

    def atomic(
        self, space: str, address: int, size: int, updates: dict[str, Callable], *operands: int
    ) -> int:
        """`updates` has the operation for each space that allows it."""
        where, _ = self.resolve(space, address, size)
        if where.name not in updates:
            raise SimError(f"atomic operation on .{where.name} memory")
        (old,) = self.load(space, address, size)
        self.store(space, address, size, [updates[where.name](old, *operands) % (1 << 8 * size)])
        return old

    def stack_object(self, address: int) -> bytearray:
        return self.local.find(address, 0)[0]

    def string(self, address: int) -> str:
        text = bytearray()
        while byte := self.load("", address + len(text), 1)[0]:
            text.append(byte)
        return text.decode(errors="replace")
