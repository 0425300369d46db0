"""Calls of every OpenCL C builtin that computes a value, by family."""

from dataclasses import dataclass

CODES = dict(
    zip("char uchar short ushort int uint long ulong half float double".split(), "bBhHiIqQefd")
)
INTEGERS, REALS = list(CODES)[:8], ["float", "double"]
SIGNED = {"half": "short", "float": "int", "double": "long"} | {t: t.lstrip("u") for t in INTEGERS}
WIDER = dict(zip(INTEGERS, INTEGERS[2:]))
ROUNDINGS = ["", "_rte", "_rtz", "_rtp", "_rtn"]


@dataclass
class Call:
    """`text` may name x, y and z, of `type`; sy and sz, scalars of it; n, of int; and `spare`, of
    `second`. In it, N stands for the number of lanes."""

    text: str
    type: str
    result: str = ""
    ulps: float = 0
    widths: tuple = (1, 2, 3, 4, 8, 16)
    second: str = ""
    reduces: bool = False  # the result is a scalar
    tame: bool = False  # OpenCL leaves extreme arguments undefined, or gives no relative bound
    any_zero: bool = False  # the sign of a zero is open, or PoCL's is not the specification's


def each(names, arguments, types, **rest):
    return [Call(f"{name}({arguments})", t, **rest) for name in names.split() for t in types]


def integer():
    calls = each("clz ctz popcount", "x", INTEGERS)
    calls += each("add_sat sub_sat hadd rhadd max min mul_hi rotate", "x, y", INTEGERS)
    calls += each("mad_hi mad_sat bitselect", "x, y, z", INTEGERS)
    calls += each("max min", "x, sy", INTEGERS)
    calls += each("clamp", "x, min(sy, sz), max(sy, sz)", INTEGERS)
    calls += each("mul24", "x >> 9, y >> 9", ["int", "uint"])
    calls += each("mad24", "x >> 20, y >> 20, z >> 2", ["int", "uint"])
    for t in INTEGERS:
        unsigned = "u" + SIGNED[t]
        calls += [Call("abs(x)", t, unsigned), Call("abs_diff(x, y)", t, unsigned)]
        if t in WIDER:
            calls.append(Call(f"upsample(x, as_{unsigned}N(y))", t, WIDER[t]))
    return calls


def relational():
    calls = []
    for t in REALS:
        tests = each("isfinite isinf isnan isnormal signbit", "x", [t]) + each(
            "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater "
            "isordered isunordered",
            "x, y",
            [t],
        )
        calls += [Call(test.text, t, SIGNED[t]) for test in tests]
        calls.append(Call("bitselect(x, y, z)", t))
    for t in INTEGERS + REALS:
        calls += [Call(f"select(x, y, as_{u}{SIGNED[t]}N(z))", t) for u in ("", "u")]
        mask, powers = f"as_u{SIGNED[t]}N(z)", (2, 4, 8, 16)
        calls.append(Call(f"shuffle(x, {mask})", t, widths=powers))
        calls.append(Call(f"shuffle2(x, y, {mask})", t, widths=powers))
        calls.append(Call(f"shuffle(x.s01, {mask})", t, widths=powers))
    return calls + each("any all", "x", INTEGERS[::2], result="int", reduces=True)


def conversion():
    calls = []
    for t in INTEGERS + REALS:
        for to in INTEGERS:
            modes = ROUNDINGS if t in REALS else [""]
            calls += [Call(f"convert_{to}N_sat{mode}(x)", t, to) for mode in modes]
            if t in INTEGERS or to in ("int", "long"):
                calls += [Call(f"convert_{to}N{m}(x)", t, to, tame=t in REALS) for m in modes]
        calls += [Call(f"convert_{to}N{mode}(x)", t, to) for to in REALS for mode in ROUNDINGS]
    return calls


def memory():
    vectors, calls = (2, 3, 4, 8, 16), []
    for t in INTEGERS + REALS:
        calls.append(Call(f"vloadN(i, (global const {t} *)in + 1)", t, widths=vectors))
        text = f"vstoreN(x, 1, ({t} *)room + 1), vloadN(0, ({t} *)room + N + 1)"
        calls.append(Call(text, t, widths=vectors))
    for a, widths in (("", (1, *vectors)), ("a", vectors)):
        calls.append(Call(f"vload{a}_halfN(i, (global const half *)in)", "float", widths=widths))
        for t in REALS:
            for mode in ROUNDINGS:
                text = f"vstore{a}_halfN{mode}(x, 1, (half *)room), vload{a}_halfN(1, (half *)room)"
                calls.append(Call(text, t, "float", widths=widths))
    return calls


def exact_math():
    calls = each("ceil floor trunc rint round fabs logb sign", "x", REALS)
    calls += each("copysign fdim fmod remainder nextafter step", "x, y", REALS)
    calls += each("fmax fmin maxmag minmag max min", "x, y", REALS, tame=True)
    calls += each("fmax fmin step", "x, (__typeof__(x))sy", REALS, tame=True)
    calls += each("fmax fmin", "x + 1, y", REALS, any_zero=True) + each("fma", "x, y, z", REALS)
    calls += each("clamp", "x, min(sy, sz), max(sy, sz)", REALS, tame=True)
    calls += each("ldexp", "x, n", REALS) + each("ilogb", "x", REALS, result="int")
    for t in REALS:
        calls.append(Call(f"nan(as_u{SIGNED[t]}N(x))", t))
        for name, second in (("fract", t), ("modf", t), ("frexp", "int")):
            calls.append(Call(f"{name}(x, &spare)", t, second=second, any_zero=name == "fract"))
            calls.append(Call(f"{name}(x, &spare), spare", t, second, second=second))
        calls.append(Call("remquo(x, y, &spare)", t, second="int"))
        calls.append(Call("remquo(x, y, &spare), spare % 128", t, "int", second="int", tame=True))
    return calls


def rounded_math():
    """Either side may be off by OpenCL's bound."""
    calls = []
    for ulps, names in {
        2: "cbrt log1p rsqrt degrees radians",
        3: "exp exp2 exp10 expm1 log log2 log10 sqrt",
        4: "acos acosh asin asinh cosh sinh",
        5: "acospi asinpi atan atanh tanh",
        16: "erf erfc",
    }.items():
        calls += each(names, "x", REALS, ulps=2 * ulps)
    calls += each("atanpi cospi sinpi tanpi", "x", REALS, ulps=10, any_zero=True)
    calls += each("tgamma", "x", REALS, ulps=32, any_zero=True)
    # PoCL's are wrong in every lane if one is huge.
    calls += each("cos sin tan", "x", REALS, ulps=8, tame=True)
    calls += each("atan2 atan2pi hypot", "x, y", REALS, ulps=12)
    calls += each("pow powr", "x, y", REALS, ulps=32) + each("pown rootn", "x, n", REALS, ulps=32)
    calls += each("lgamma", "fabs(x) + 3", REALS, ulps=32)
    for t in REALS:
        calls.append(Call("sincos(x, &spare)", t, ulps=8, second=t, tame=True))
        calls.append(Call("sincos(x, &spare), spare", t, ulps=8, second=t, tame=True))
        calls.append(Call("lgamma_r(x, &spare), spare", t, "int", second="int", tame=True))
    return calls


def rough_math():
    rough, calls = {"ulps": 16384, "tame": True}, []
    for prefix in ("native_", "half_"):
        for name in "cos exp exp2 exp10 recip rsqrt sin sqrt tan".split():
            calls.append(Call(f"{prefix}{name}(fabs(x) / 100 + 0.1f)", "float", **rough))
        calls += each(f"{prefix}log {prefix}log2 {prefix}log10", "fabs(x) + 2", ["float"], **rough)
        calls += each(f"{prefix}divide {prefix}powr", "fabs(x), y / 50", ["float"], **rough)
    calls += each("mad", "fabs(x), fabs(y), fabs(z)", REALS, **rough)
    calls += each("mix", "fabs(x), fabs(y), fabs(sz) / 200", REALS, **rough)
    return calls + each("smoothstep", "-fabs(sy) - 1, fabs(sz), x", REALS, **rough)


def geometric():
    short = {"widths": (1, 2, 3, 4), "tame": True, "ulps": 16}
    rough = short | {"ulps": 16384}
    calls = each("dot", "fabs(x), fabs(y)", REALS, reduces=True, **short)
    calls += each("distance", "x, y", REALS, reduces=True, **short)
    calls += each("cross", "rint(x), rint(y)", REALS, **short | {"widths": (3, 4)})
    calls += each("length", "x", REALS, reduces=True, **short | {"tame": False})
    calls += each("normalize", "x", REALS, **short)
    calls += each("fast_length", "x", ["float"], reduces=True, **rough)
    calls += each("fast_distance", "x, y", ["float"], reduces=True, **rough)
    return calls + each("fast_normalize", "x", ["float"], **rough)


def halves():
    """PoCL has few functions for half, so in it HALF rounds a float and leaves it one."""
    calls = []
    for arguments, names in {
        "HALF(x)": "fabs floor rint round sqrt sin exp2 log erf cbrt rsqrt acospi sign radians",
        "HALF(x), HALF(y)": "fmod pow hypot copysign fmax maxmag step atan2",
        "HALF(x), n % 9": "ldexp pown rootn",
    }.items():
        for name in names.split():
            calls.append(f"convert_floatN(HALF({name}({arguments.replace('x', 'x / 64')})))")
    return [
        Call(text.replace("HALF(", "HALF(N, "), "float", ulps=2**14, tame=True) for text in calls
    ]


FAMILIES = [
    halves,
    integer,
    relational,
    conversion,
    memory,
    exact_math,
    rounded_math,
    rough_math,
    geometric,
]
