"""PTX text to variables and functions. Validity is ptxas's business, not checked here."""

import re
from collections import ChainMap
from dataclasses import dataclass, field

from .errors import Unsupported

SKIPPED = re.compile(
    r"//[^\n]*|/\*.*?\*/|\.(?:loc|file|version|target|address_size)\s[^\n]*"
    r"|\.section\s[^{]*\{[^}]*\}|\.pragma\s[^;]*;|\.attribute\s*\(\.managed\)",
    re.DOTALL,
)
TOKEN = re.compile(r"\d+\.\d*(?:[eE][-+]?\d+)?|\.[\w:]+|[%$\w][$\w.]*(?:::[\w.]+)*|\S")
TYPE = re.compile(r"(?:[usbf]|bf)(\d+)(x2)?|pred")
SPACES = ("reg", "param", "local", "shared", "const", "global")


def width(kind: str) -> int:
    match = TYPE.fullmatch(kind)
    if not match:
        raise Unsupported(f"type .{kind}")
    return int(match[1] or 1) * (2 if match[2] else 1)


@dataclass(eq=False)
class Variable:
    name: str
    space: str
    kind: str
    size: int
    align: int
    extern: bool
    initial: list[list[str]]


@dataclass(eq=False)
class Label:
    position: int
    targets: list[str] = field(default_factory=list)


@dataclass
class Instruction:
    guard: list[str]
    opcode: list[str]
    operands: list[list[str]]
    scope: ChainMap
    line: int


@dataclass(eq=False)
class Function:
    name: str
    is_entry: bool
    results: list[Variable]
    params: list[Variable]
    limits: dict[str, list[int]]
    variables: list[Variable] = field(default_factory=list)
    body: list[Instruction] | None = None


def split(tokens: list[str]) -> list[list[str]]:
    """Split at the commas that are outside all brackets."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in "([{") - (token in ")]}")
        if token == "," and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts if tokens else []


def declare(tokens: list[str]) -> list[Variable]:
    head = next(i for i, token in enumerate(tokens) if token[0] != "." and not token.isdigit())
    words = [token.lstrip(".").split("::")[0] for token in tokens[:head]]
    own = words[: words.index("ptr")] if "ptr" in words else words
    space = next(word for word in own if word in SPACES)
    kind = next((word for word in own if TYPE.fullmatch(word)), None)
    if kind is None or {"v2", "v4"} & set(own):
        raise Unsupported(f"declaration {' '.join(tokens[:12])}")
    element = (width(kind) + 7) // 8
    align = int(own[own.index("align") + 1]) if "align" in own else element
    found = []
    for name, *rest in split(tokens[head:]):
        at = rest.index("=") if "=" in rest else len(rest)
        initial = split([token for token in rest[at + 1 :] if token not in "{}"])
        names, size = [name], element
        if rest[:1] == ["<"]:
            names = [f"{name}{i}" for i in range(int(rest[1]))]
        for count in re.findall(r"\[(\d*)\]", "".join(rest[:at])):
            size *= int(count) if count else len(initial)
        found += [Variable(n, space, kind, size, align, "extern" in own, initial) for n in names]
    return found


class Parser:
    def __init__(self, text: str) -> None:
        bare = SKIPPED.sub(lambda match: "\n" * match[0].count("\n"), text)
        found = [
            (token, number)
            for number, line in enumerate(bare.split("\n"), 1)
            for token in TOKEN.findall(line)
        ]
        self.tokens = [token for token, _ in found] + [""]
        self.lines = [number for _, number in found]
        self.at = 0
        self.symbols: dict[str, Variable | Function] = {}

    def until(self, *stops: str) -> list[str]:
        start = self.at
        while self.tokens[self.at] not in stops:
            if not self.tokens[self.at]:
                raise Unsupported("the text ends inside a statement")
            self.at += 1
        self.at += 1
        return self.tokens[start : self.at - 1]

    def module(self) -> dict[str, Variable | Function]:
        while self.tokens[self.at]:
            head = self.until(";", ".entry", ".func")
            if self.tokens[self.at - 1] != ";":
                self.function(self.tokens[self.at - 1] == ".entry")
            elif head[:1] == [".alias"]:
                self.symbols[head[1]] = self.symbols[head[3]]
            elif head:
                self.symbols.update((variable.name, variable) for variable in declare(head))
        return self.symbols

    def parameters(self) -> list[Variable]:
        if self.tokens[self.at] != "(":
            return []
        return [declare(part)[0] for part in split(self.until(")")[1:])]

    def function(self, is_entry: bool) -> None:
        results, name = self.parameters(), self.tokens[self.at]
        self.at += 1
        params = self.parameters()
        limits = {
            key: [int(n) for n in numbers.split(",")]
            for key, numbers in re.findall(
                r"\.(maxntid|reqntid)([\d,]+)", "".join(self.until(";", "{"))
            )
        }
        function = Function(name, is_entry, results, params, limits)
        if self.tokens[self.at - 1] == "{":
            self.body(function)
            self.symbols[name] = function
        self.symbols.setdefault(name, function)

    def body(self, function: Function) -> None:
        function.body = []
        scope = ChainMap({v.name: v for v in function.results + function.params}, self.symbols)
        while len(scope.maps) > 1:
            token, line = self.tokens[self.at], self.lines[self.at]
            if token in "{}":
                scope = scope.new_child() if token == "{" else scope.parents
                self.at += 1
            elif self.tokens[self.at + 1] == ":":
                scope[token] = Label(len(function.body))
                self.at += 2
                if self.tokens[self.at] in (".callprototype", ".calltargets", ".branchtargets"):
                    scope[token].targets = self.until(";")[1::2]
            elif token[0] == ".":
                variables = declare(self.until(";"))
                function.variables += variables
                scope.update((variable.name, variable) for variable in variables)
            elif words := self.until(";"):
                skip = (3 if words[1] == "!" else 2) if token == "@" else 0
                opcode, rest = words[skip].split("."), words[skip + 1 :]
                while rest and rest[0][0] == ".":
                    opcode.append(rest.pop(0)[1:])
                function.body.append(Instruction(words[1:skip], opcode, split(rest), scope, line))
