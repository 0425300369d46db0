"""Runs one block: each thread in turn until it waits, then whatever wait can end."""

import functools
import operator
from collections import defaultdict

from . import floats
from .errors import SimError
from .flow import progress
from .translate import UNDEFINED

TURN = 5000
PATIENCE = 200  # turns that activemask waits for lanes that may be spinning
REDUCE = {
    "add": operator.add,
    "min": min,
    "max": max,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
}
BARRIER = {"sync": len, "popc": sum, "and": all, "or": any}


def shuffle(how: str, lane: int, given: dict[int, tuple]) -> tuple[int, bool]:
    _, b, c = given[lane]
    b, segment = b & 31, c >> 8 & 31
    limit = lane & segment | c & 31 & ~segment
    source = {
        "up": lane - b,
        "down": lane + b,
        "bfly": lane ^ b,
        "idx": lane & segment | b & ~segment,
    }[how]
    in_range = source >= limit if how == "up" else source <= limit
    return given.get(source if in_range else lane, (UNDEFINED,))[0], in_range


def multiply(kind: str, lane: int, given: dict[int, tuple]) -> int:
    """mma.m16n8k16 into f32. Each lane gives its fragments of A, B and C, packed."""
    if len(given) < 32:
        raise SimError("mma needs all 32 lanes")

    def element(owner: int, matrix: int, index: int) -> float:
        return floats.decode(kind, given[owner][matrix] >> 16 * index & 0xFFFF)

    result = 0
    for i in range(4):
        column = lane % 4 * 2 + i % 2
        total = floats.decode("f32", given[lane][2] >> 32 * i & 0xFFFF_FFFF)
        for k in range(16):
            total += element(
                lane // 4 * 4 + k % 8 // 2, 0, k // 8 * 4 + i // 2 * 2 + k % 2
            ) * element(column * 4 + k % 8 // 2, 1, k // 8 * 2 + k % 2)
        result |= floats.encode("f32", total) << 32 * i
    return result


def warp_result(operation: str, lane: int, given: dict[int, tuple]) -> tuple[int, bool] | None:
    name, _, how = operation.partition(".")
    if name == "sync":
        return None
    if name == "mma":
        return multiply(how, lane, given), True
    if name == "shfl":
        return shuffle(how, lane, given)
    values = {other: operands[0] for other, operands in given.items()}
    if name == "redux":
        return functools.reduce(REDUCE[how], values.values()), True
    alike = sum(1 << other for other, value in values.items() if value == values[lane])
    uniform = len(set(values.values())) == 1
    if name == "match":
        return (alike if how == "any" or uniform else 0), uniform
    ballot = sum(value << other for other, value in values.items())
    return {"all": all(values.values()), "any": bool(ballot), "uni": uniform, "ballot": ballot}[
        how
    ], True


def check_aligned(threads: list[int], waits: dict[int, tuple]) -> None:
    first: dict[int, tuple] = {}
    for thread in threads:
        if (stack := waits[thread][4]) and first.setdefault(thread // 32, stack) != stack:
            function, at = stack[-1]
            raise SimError(f"a warp diverges at an aligned barrier (line {function.body[at].line})")


def wake(waits: dict[int, tuple], patience: dict[int, int]) -> dict[int, object]:
    """Maps each thread that may go on to what its wait returns. `waits` has no exited thread."""
    woken: dict[int, object] = {}
    groups = defaultdict(list)
    for thread, wait in waits.items():
        groups[(0 if wait[0] == "block" else thread // 32, *wait[:3])].append(thread)
    for (warp, kind, *key), threads in groups.items():
        if kind in ("ready", "contend"):
            woken |= dict.fromkeys(threads)
        elif kind == "block" and len(threads) >= min(key[0][1] or len(waits), len(waits)):
            check_aligned(threads, waits)
            woken |= dict.fromkeys(threads, BARRIER[key[1]]([waits[t][3] for t in threads]))
        elif kind == "warp":
            members = {warp * 32 + lane for lane in range(32) if key[0] >> lane & 1} & waits.keys()
            if not members >= set(threads):
                raise SimError(f"a lane is missing from its own {key[1]} mask")
            if members == set(threads):
                given = {t % 32: waits[t][3] for t in threads}
                woken |= {t: warp_result(key[1], t % 32, given) for t in threads}
    for warp in {key[0] for key in groups if key[1] == "active"}:
        moving = {waits[t][0] for t in range(warp * 32, warp * 32 + 32) if t in woken}
        patience[warp] = patience.get(warp, PATIENCE) - ("contend" in moving)
        if not moving or patience[warp] <= 0:  # the earliest site first, so that lanes reconverge
            del patience[warp]
            stacks = [key[2] for key in groups if key[:2] == (warp, "active")]
            threads = groups[warp, "active", min(stacks, key=progress) if stacks[1:] else stacks[0]]
            woken |= dict.fromkeys(threads, sum(1 << t % 32 for t in threads))
    return woken


def run_block(threads: list, budget: int) -> int:
    waits: dict[int, tuple] = dict.fromkeys(range(len(threads)), ("ready",))
    patience: dict[int, int] = {}
    steps = 0
    while waits:
        woken = wake(waits, patience)
        if not woken:
            raise SimError(
                f"deadlock: threads wait at {sorted({str(w[:3]) for w in waits.values()})}"
            )
        for index, value in woken.items():
            thread = threads[index]
            thread.turn_ends = thread.steps + TURN
            try:
                waits[index] = thread.run.send(value)
            except StopIteration:
                waits[index] = ("exit",)
            if waits[index] == ("exit",):
                del waits[index]
        if (steps := sum(thread.steps for thread in threads)) > budget:
            raise SimError("the instruction budget is spent: an endless loop?")
    return steps
