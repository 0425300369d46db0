"""A PTX function to a Python generator, which yields whenever its thread must wait."""

import re
from collections.abc import Callable

from . import floats, semantics
from .errors import SimError, Unsupported
from .parse import SPACES, TYPE, Function, Instruction, Label, Variable, split, width

UNDEFINED = 0xDEAD_BEEF_DEAD_BEEF
IGNORED = {"membar", "fence", "prefetch", "prefetchu", "nanosleep", "pmevent"}
ATOMICS = {"add", "and", "or", "xor", "min", "max", "inc", "dec", "exch", "cas"}


def literal(text: str, kind: str) -> int:
    if match := re.fullmatch(r"(-?)0([fFdD])([0-9a-fA-F]+)", text):
        given, bits = "f32" if match[2] in "fF" else "f64", int(match[3], 16)
        bits ^= bool(match[1]) << width(given) - 1
        if kind in floats.FORMATS and kind != given:
            return floats.encode(kind, floats.decode(given, bits))
        return bits
    if "." in text:
        return floats.encode(kind, float(text))
    return int(re.sub(r"^(-?)0(?=\d)", r"\g<1>0o", text.rstrip("U")), 0)


def mask(bits: int) -> int:
    return (1 << bits) - 1


def branch(targets: list[int], index: int) -> int:
    if index >= len(targets):
        raise SimError(f"branch to target {index} of {len(targets)}")
    return targets[index]


class Translator:
    def __init__(
        self, function: Function, address_of: Callable[[Variable | Function], int]
    ) -> None:
        self.function, self.address_of = function, address_of
        self.names: dict[Variable, str] = {}
        self.helpers: dict[str, object] = {"SimError": SimError, "Unsupported": Unsupported}
        self.lines: list[tuple[str, int]] = []  # Python text, PTX line

    def name(self, variable: Variable) -> str:
        return self.names.setdefault(variable, f"v{len(self.names)}")

    def helper(self, compute: object) -> str:
        name = f"f{len(self.helpers)}"
        self.helpers[name] = compute
        return name

    def site(self) -> str:
        return self.helper((self.function, self.position))

    def on_stack(self, symbol: object) -> bool:
        return isinstance(symbol, Variable) and symbol.space in ("local", "param")

    def term(self, text: str, kind: str) -> tuple[str, int]:
        """A Python expression and the most bits that it can have."""
        symbol = self.scope.get(text)
        if isinstance(symbol, Variable) and symbol.space == "reg":
            return self.name(symbol), width(symbol.kind)
        if self.on_stack(symbol):
            return self.name(symbol), 32
        if symbol is not None:
            return str(self.address_of(symbol)), 64
        if text[0] == "%" or text == "WARP_SZ":
            return f"t.special({text!r})", 64
        value = literal(text, kind)
        return str(int(bool(value)) if kind == "pred" else value & mask(width(kind))), 0

    def read(self, tokens: list[str], kind: str) -> str:
        bits = width(kind)
        if tokens[0] == "!":
            return f"(1 - {self.read(tokens[1:], kind)})"
        if tokens[0] == "{":
            parts = split(tokens[1:-1])
            step = bits // len(parts)
            text = " | ".join(
                f"{self.read(p, f'b{step}')} << {i * step}" for i, p in enumerate(parts)
            )
            return f"({text})"
        terms = [
            self.term(part, kind)
            for part in re.split(r"\+|(?<=[^+eE])(?=-)", "".join(tokens).strip("[]()"))
        ]
        text = " + ".join(expression for expression, _ in terms)
        if len(terms) > 1 or terms[0][1] > bits:
            text = f"({text} & {mask(bits)})"
        return f"(({text} ^ {1 << bits - 1}) - {1 << bits - 1})" if kind[0] == "s" else text

    def address(self, tokens: list[str], space: str) -> str:
        symbol = self.scope.get(tokens[1])
        text = self.read(tokens, "u64")
        if isinstance(symbol, Variable) and symbol.space == "reg" and width(symbol.kind) == 32:
            return f"{text} & {mask(32)}"
        if not space and isinstance(symbol, Variable) and symbol.space != "reg":
            return (
                f"{self.helper(semantics.operation(['cvta', symbol.space, 'u64']).compute)}({text})"
            )
        return text

    def write(self, tokens: list[str], kind: str, value: str) -> str:
        bits = width(kind) if kind != "b2" else 2
        if tokens[0] == "{":
            parts = split(tokens[1:-1])
            step = bits // len(parts)
            return "; ".join(
                [f"x = {value}"]
                + [self.write(part, f"b{step}", f"x >> {i * step}") for i, part in enumerate(parts)]
            )
        if tokens[0] == "_":
            return value
        register = self.scope[tokens[0]]
        room = width(register.kind)
        if room > bits and kind[0] == "s":
            value = f"(({value}) + {1 << bits - 1} & {mask(bits)}) - {1 << bits - 1}"
        kept = room if kind[0] == "s" else min(room, bits)
        return f"{self.name(register)} = ({value}) & {mask(kept)}"

    def write_pair(self, tokens: list[str], kind: str, first: str, second: str) -> str:
        rest = [self.write(tokens[2:], "pred", second)] if len(tokens) > 1 else []
        return "; ".join([self.write(tokens[:1], kind, first), *rest])

    def jump(self, label: str) -> int:
        return self.scope[label].position

    def call(self, operands: list[list[str]]) -> str:
        results = split(operands.pop(0)[1:-1]) if operands[0][0] == "(" else []
        given = split(operands[1][1:-1]) if operands[1:] and operands[1][0] == "(" else []
        if not all(self.on_stack(self.scope.get(part[0])) for part in results + given):
            raise Unsupported("a call that passes registers")
        lists = [", ".join(self.read(part, "u64") for part in parts) for parts in (results, given)]
        target = self.read(operands[0], "u64")
        return f"yield from t.call({self.site()}, {target}, [{lists[0]}], [{lists[1]}])"

    def access(self, name: str, flags: list[str], kind: str, operands: list[list[str]]) -> str:
        space = next((flag for flag in flags if flag in SPACES), "")
        size, is_vector = width(kind) // 8, bool({"v2", "v4", "v8"} & set(flags))
        place, data = operands[:2] if name in ("st", "red") else operands[1::-1]
        where = f"{space!r}, {self.address(place, space)}, {size}"
        parts = split(data[1:-1]) if data[0] == "{" and (is_vector or len(data) == 3) else [data]
        if name == "st":
            values = ", ".join(self.read(part, kind.replace("s", "u")) for part in parts)
            return f"m.store({where}, [{values}])"
        if name in ("ld", "ldu"):
            return "; ".join(
                [f"y = m.load({where}, {len(parts)})"]
                + [self.write(part, kind, f"y[{i}]") for i, part in enumerate(parts)]
            )
        how = next(flag for flag in flags if flag in ATOMICS)
        updates = {each: semantics.atomic_update(how, kind, each) for each in ("global", "shared")}
        if is_vector:  # one access, on the elements packed together
            count = next(int(flag[1]) for flag in flags if flag in ("v2", "v4", "v8"))
            updates = {"global": semantics.pairwise(updates["global"], 8 * size, count=count)}
            where, kind = f"{where} * {count}", f"b{8 * size * count}"
        values = ", ".join(self.read(part, kind) for part in operands[1 + (name == "atom") :])
        text = f"m.atomic({where}, {self.helper(updates)}, {values})"
        return self.write(data, kind, text) if name == "atom" else text

    def barrier(self, name: str, flags: list[str], operands: list[list[str]]) -> str:
        if "warp" in flags:
            return f"yield ('warp', {self.read(operands[0], 'b32')}, 'sync', 0)"
        if not {"sync", "red"} & set(flags):
            raise Unsupported("this barrier")
        reduces = "red" in flags
        numbers = [self.read(part, "u32") for part in (operands[1:-1] if reduces else operands)]
        how = flags[flags.index("red") + 1] if reduces else "sync"
        vote = self.read(operands[-1], "pred") if reduces else 0
        where = f"(*t.callers, {self.site()})" if name == "bar" or "aligned" in flags else None
        text = (
            f"(yield ('block', ({numbers[0]}, {(numbers + ['0'])[1]}), {how!r}, {vote}, {where}))"
        )
        return self.write(operands[0], flags[-1], text) if reduces else text

    def collective(self, name: str, flags: list[str], kind: str, operands: list[list[str]]) -> str:
        if "sync" not in flags or semantics.is_float(kind):
            raise Unsupported(f"this form of {name}")
        how = next(flag for flag in flags if flag != "sync")
        values = ", ".join(
            self.read(part, "pred" if name == "vote" else kind) for part in operands[1:-1]
        )
        wait = f"y = yield ('warp', {self.read(operands[-1], 'b32')}, '{name}.{how}', ({values},))"
        return f"{wait}; {self.write_pair(operands[0], kind, 'y[0]', 'y[1]')}"

    def mma(self, flags: list[str], operands: list[list[str]]) -> str:
        match = re.fullmatch(r"sync aligned m16n8k16 row col f32 (b?f16) \1 f32", " ".join(flags))
        if not match:
            raise Unsupported("this form of mma")
        values = ", ".join(map(self.read, operands[1:], ("b128", "b64", "b128")))
        wait = f"(yield ('warp', {mask(32)}, 'mma.{match[1]}', ({values})))[0]"
        return self.write(operands[0], "b128", wait)

    def statement(self, instruction: Instruction) -> str:
        name, *flags = [part.split("::")[0] for part in instruction.opcode]
        kind = next((flag for flag in reversed(flags) if TYPE.fullmatch(flag)), "b32")
        operands = list(instruction.operands)
        if name in IGNORED:
            return "pass"
        if name in ("ret", "exit"):
            return "return" if name == "ret" else "yield ('exit',)"
        if name in ("trap", "brkpt"):
            return "raise SimError('trap')"
        if name == "bra":
            return f"pc = {self.jump(operands[0][0])}; continue"
        if name == "brx":
            targets = [self.jump(label) for label in self.scope[operands[1][0]].targets]
            return (
                f"pc = {self.helper(branch)}({targets}, {self.read(operands[0], 'u32')}); continue"
            )
        if name == "call":
            return self.call(operands)
        if name in ("ld", "ldu", "st", "atom", "red"):
            text = self.access(name, flags, kind, operands)
            # Other threads get a turn, so that races are lost and compare-and-swap loops retry.
            contended = name in ("atom", "red") or {
                "volatile",
                "relaxed",
                "acquire",
                "release",
            } & set(flags)
            return f"yield ('contend',); {text}" if contended else text
        if name in ("bar", "barrier"):
            return self.barrier(name, flags, operands)
        if name in ("shfl", "vote", "match", "redux"):
            return self.collective(name, flags, kind, operands)
        if name == "mma":
            return self.mma(flags, operands)
        if name == "activemask":
            return self.write(operands[0], kind, f"(yield ('active', (*t.callers, {self.site()})))")
        if name == "mov":
            return self.write(operands[0], kind, self.read(operands[1], kind))
        if name == "alloca":
            align = self.read(operands[2], "u32") if operands[2:] else "8"
            size = self.read(operands[1], kind)
            return self.write(operands[0], kind, f"m.local.reserve({size}, max({align}, 8))")
        if name == "stacksave":
            return self.write(operands[0], kind, "len(m.local.starts)")
        if name == "stackrestore":
            return f"m.local.release({self.read(operands[0], kind)})"
        if name in ("addc", "subc", "madc") or "cc" in flags:
            values = ", ".join(self.read(part, kind) for part in operands[1:])
            compute = self.helper(semantics.with_carry(name, kind, set(flags)))
            return self.write(operands[0], kind, f"{compute}(t, {values})")
        compute, result, kinds = semantics.operation(instruction.opcode)
        values = ", ".join(self.read(part, kind) for part, kind in zip(operands[1:], kinds))
        text = f"{self.helper(compute)}({values})"
        if name == "setp":
            return f"y = {text}; {self.write_pair(operands[0], 'pred', 'y', 'y >> 1')}"
        return self.write(operands[0], result, text)

    def block(self, start: int, end: int, indent: str) -> None:
        self.lines.append((f"{indent}t.steps += {end - start}", 0))
        for position, instruction in enumerate(self.function.body[start:end], start):
            self.scope, self.position = instruction.scope, position
            try:
                text = self.statement(instruction)
            except Unsupported as reason:
                text = f"raise Unsupported({str(reason)!r})"
            if instruction.guard:
                text = f"if {self.read(instruction.guard, 'pred')}: {text}"
            self.lines.append((indent + text, instruction.line))
        self.lines.append((indent + (f"pc = {end}" if start < end else "return"), 0))

    def dispatch(self, spans: list[tuple[int, int]], indent: str) -> None:
        if len(spans) == 1:
            return self.block(*spans[0], indent)
        middle = len(spans) // 2
        self.lines.append((f"{indent}if pc < {spans[middle][0]}:", 0))
        self.dispatch(spans[:middle], indent + " ")
        self.lines.append((f"{indent}else:", 0))
        self.dispatch(spans[middle:], indent + " ")

    def generator(self) -> Callable:
        """Called with the thread and the addresses of the results and parameters."""
        function, body = self.function, self.function.body
        scopes = {id(names): names for each in body for names in each.scope.maps[:-1]}
        starts = {0, len(body)} | {
            i + 1 for i, each in enumerate(body) if each.opcode[0] in ("bra", "brx", "ret", "exit")
        }
        starts |= {
            label.position
            for names in scopes.values()
            for label in names.values()
            if isinstance(label, Label)
        }
        ordered = sorted(starts)
        formals = [self.name(variable) for variable in function.results + function.params]
        self.dispatch(list(zip(ordered, ordered[1:] + [len(body)])), "  ")
        head = [f"def run({', '.join(['t', *formals])}):", " m = t.memory; pc = 0"]
        for variable in function.variables:
            if variable in self.names:
                first = (
                    f"m.local.reserve({variable.size}, {variable.align})"
                    if self.on_stack(variable)
                    else UNDEFINED & mask(width(variable.kind))
                )
                head.append(f" {self.names[variable]} = {first}")
        head += [" while True:", "  if t.steps > t.turn_ends: yield ('ready',)"]
        self.helpers["PTX_LINES"] = [0] * (len(head) + 1) + [line for _, line in self.lines]
        exec("\n".join(head + [text for text, _ in self.lines]), self.helpers)
        return self.helpers["run"]
