"""Writes a program with values of random nested types, and sums each leaf after each journey."""

import random
from dataclasses import dataclass

INTEGERS = ["bool", "char", "short", "int", "long", "__int128"]
FLOATS = ["_Float16", "float", "double"]


@dataclass
class Type:
    name: str
    initializer: str
    leaves: list[str]  # the paths to its scalars, such as ".m1[2]"


class Writer:
    def __init__(self, seed):
        self.random, self.lines = random.Random(seed), ['#include "csmith.h"']

    def define(self, pattern, initializer, leaves):
        name = f"t{len(self.lines)}"
        self.lines.append(f"typedef {pattern.replace('@', name)};")
        return Type(name, initializer, leaves)

    def scalar(self):
        pick = self.random.choice
        width = pick([2, 3, 7, 12, 17, 24, 33, 40, 63, 65, 100, 128])
        name = pick([pick(INTEGERS), pick(FLOATS), f"{pick(['', 'unsigned '])}_BitInt({width})"])
        value = (
            self.random.randrange(1000)
            if name in FLOATS
            else self.random.randrange(-(2**62), 2**62)
        )
        return Type(name, f"({name}){value}", [""])

    def vector(self):
        element, count = self.random.choice(INTEGERS[:5] + FLOATS), self.random.choice(
            [2, 3, 4, 5, 8]
        )
        values = ", ".join(f"({element}){self.random.randrange(3) * 41}" for _ in range(count))
        pattern = f"{element} @ __attribute__((ext_vector_type({count})))"
        return self.define(pattern, f"{{{values}}}", [f"[{i}]" for i in range(count)])

    def member(self, index, depth):
        """Its declaration, initializer and leaves."""
        item, name = self.type(depth), f"m{index}"
        if self.random.random() < 0.7:
            return (
                f"{item.name} {name};",
                f".{name} = {item.initializer}",
                [f".{name}{leaf}" for leaf in item.leaves],
            )
        count = self.random.randrange(4)
        leaves = [f".{name}[{i}]{leaf}" for i in range(count) for leaf in item.leaves]
        return (
            f"{item.name} {name}[{count}];",
            f".{name} = {{{', '.join([item.initializer] * count)}}}",
            leaves,
        )

    def record(self, depth):
        members = [self.member(i, depth - 1) for i in range(self.random.randrange(5))]
        keyword = self.random.choice(
            ["struct", "struct", "struct [[gnu::packed]]", "struct [[gnu::aligned(32)]]", "union"]
        )
        live = [self.random.choice(members)] if keyword == "union" and members else members
        pattern = f"{keyword} {{ {' '.join(member[0] for member in members)} }} @"
        return self.define(
            pattern,
            f"{{{', '.join(member[1] for member in live)}}}",
            [leaf for member in live for leaf in member[2]],
        )

    def type(self, depth):
        chance = self.random.random()
        if depth and chance < 0.5:
            return self.record(depth)
        return self.vector() if chance > 0.85 else self.scalar()


def program(seed):
    writer = Writer(seed)
    types = [writer.type(2) for _ in range(3)]
    lines, body = writer.lines, []
    parameters = ", ".join(f"{t.name} p{i}" for i, t in enumerate(types))
    for i, t in enumerate(types):
        sums = "".join(f"transparent_crc((long)(*v){leaf}, 0, 0); " for leaf in t.leaves)
        lines.append(f"{t.name} g{i} = {t.initializer};")
        lines.append(f"[[gnu::noinline]] void sum{i}({t.name} *v) {{ {sums}}}")
        lines.append(f"[[gnu::noinline]] {t.name} pick{i}({parameters}) {{ return p{i}; }}")
        body.append(f"{t.name} v{i} = pick{i}(g0, g1, g2); sum{i}(&g{i}); sum{i}(&v{i});")
    lines.append(
        f"#ifdef __DEVK__\n__kernel void other({parameters}) "
        "{ sum0(&p0), sum1(&p1), sum2(&p2); }\n#endif"
    )
    return "\n".join([*lines, "int main(void) {", *body, "return 0; }", ""])
