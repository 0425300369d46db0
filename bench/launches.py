"""Launches, written as `GRID BLOCK [SHARED] | ARGUMENT...`, and seeded arguments for them.

An argument is a number, or a letter and a count: f floats, p positive floats, d doubles, h halves,
u words, b bytes, iN<M integers below M, s a struct of floats by value. K and M are powers of two.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]
Extent = tuple[int, int, int]
TYPES = {"f": "f4", "p": "f4", "s": "f4", "d": "f8", "h": "f2", "u": "u4", "i": "i4", "b": "u1"}


@dataclass
class Launch:
    kernel: str
    grid: Extent = (1, 1, 1)
    block: Extent = (1, 1, 1)
    shared: int = 0
    words: tuple[str, ...] = ()

    def scalars(self) -> dict[int, int]:
        """The whole numbers among the arguments, by position from 1."""
        given = enumerate(self.words, 1)
        return {at: count(word) for at, word in given if re.fullmatch(r"\d+[KM]?", word)}

    def bind_flags(self) -> list[str]:
        return [f"--bind={self.kernel}.{at}={value}" for at, value in self.scalars().items()]


def count(text: str) -> int:
    return int(text.rstrip("KM")) << {"K": 10, "M": 20}.get(text[-1], 0)


def extent(text: str) -> Extent:
    x, y, z, *_ = [count(part) for part in text.split(",")] + [1, 1]
    return x, y, z


def read_launch(kernel: str, text: str) -> Launch:
    shape, words = (part.split() for part in text.split("|"))
    shared = count(shape[2]) if shape[2:] else 0
    return Launch(kernel, extent(shape[0]), extent(shape[1]), shared, tuple(words))


def argument(word: str, source: numpy.random.Generator) -> Array | bytes | int | float:
    if word[0] not in TYPES:
        return float(word) if "." in word else count(word)
    size, _, bound = word[1:].partition("<")
    if below := {"u": 2**32, "b": 256, "i": count(bound or "1")}.get(word[0]):
        return source.integers(below, size=count(size), dtype=numpy.dtype(TYPES[word[0]]))
    reals = source.uniform(0.1 if word[0] == "p" else -1, 1, count(size)).astype(TYPES[word[0]])
    return reals.tobytes() if word[0] == "s" else reals


def arguments(launch: Launch) -> list[Array | bytes | int | float]:
    source = numpy.random.default_rng(1)
    return [argument(word, source) for word in launch.words]


def differences(got: Array, want: Array) -> int:
    """Floats may differ by what another order of additions or another libm explains."""
    if want.dtype.kind != "f":
        return int(numpy.count_nonzero(got != want))
    floor = 1e-4 * max(1.0, float(numpy.nanmax(abs(want))))
    return int(numpy.count_nonzero(~numpy.isclose(got, want, 1e-3, floor, equal_nan=True)))
