"""What a pack holds. pack.py writes a Plan, and run.py carries it out."""

from dataclasses import dataclass, field

from launches import Array, Launch


@dataclass
class Check:
    """One launch with a known result. An array among the arguments is passed as a buffer."""

    group: str
    name: str
    code: bytes
    launch: Launch
    arguments: list[Array | bytes]
    output: int  # the argument that holds the result
    want: Array
    slack: Array | None = None  # how far each float may be off


@dataclass
class Race:
    """One kernel from each compiler, with the same arguments."""

    part: str
    name: str
    codes: dict[str, bytes]
    launch: Launch
    formats: list[str]  # of the scalar parameters, for struct.pack
    match: str


@dataclass
class Plan:
    checks: list[Check] = field(default_factory=list)
    races: list[Race] = field(default_factory=list)
    sweep: bytes = b""  # kernels that try every float
    bounds: dict[str, float] = field(default_factory=dict)  # in ulp, for each of those kernels
    features: dict[str, bytes] = field(default_factory=dict)  # features.c, by format
