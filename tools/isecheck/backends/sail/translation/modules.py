"""Makes what Sail's SystemVerilog back end writes fit for slang, or refuses what has no checked meaning."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from isecheck.backends.sail.sources import SailFiles
from isecheck.backends.sail.translation.editing import Place
from isecheck.backends.sail.translation.instrument import UNAUDITED
from isecheck.errors import InputError, ToolError
from isecheck.readers.sail.tokens import without_comments

__all__ = ["fitted", "reached", "widest_vector"]

_MODULE = re.compile(r"^module (\w+).*?^endmodule\n?", re.MULTILINE | re.DOTALL)
_INSTANCE = re.compile(r"^ +(\w+) (?:#\(.*?\) )?\w+\(", re.MULTILINE)
_FUNCTION = re.compile(r"^function automatic [^(\n]*?(\w+)\(", re.MULTILINE)
_CALL = re.compile(r"(?<![\w$'])([A-Za-z_]\w*)\(")
_ASSERTION = re.compile(r'if \(([^;]*)\); else \$fatal\("(.*)"\);')
_STORE = re.compile(
    r" +foreach \((\w+)\[j\]\)\n +(\w+)\[j\] = \(j\[\d+:0\] == (\d+'[bh]\w+)\) \? ([\w']+)\s+: \1\[j\];\n"
)
_STORES = re.compile(rf"(?:{_STORE.pattern})+")
_VECTOR = re.compile(r"^ +[^=\n(]+ (\w+) \[\d+\];\n", re.MULTILINE)
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_PRINT = re.compile(r"\bpr(?:int|err)(?:_endline|_bits|_int)?_effect\(")
# What only a simulation of Sail's top level wants.
_SIMULATION_ONLY = re.compile(
    r"^.*(`include|sail_memory_writes|sail_flush_writes|\$finish).*\n", re.MULTILINE
)
# Sail declares a vector of vectors with the inner length first, and indexes it with the outer one.
_NESTED = re.compile(r"(?<=\w )(?:\[\d+\]){2,}")
# How Sail writes a bit vector of no bits, such as zeros(xlen - 32) on RV32.
_NO_BITS = re.compile(r"\{[^{}]*\}\[-1:0\]")
_TYPES = {
    r"\[\$\]": "a list; write a vector of constant length",
    r"\[\]": "a vector whose length is no constant; give it one",
    r"\bsail_real\b": "a real number; write it as an integer or a bit vector",
}
_ADVICE = {
    "sail_eq_string": "compares strings; write an enum",
    "undefined_int": "has an undefined integer; give it a value",
    "undefined_nat": "has an undefined integer; give it a value",
}


def widest_vector(generated: str) -> int:
    """Of those that are handed to a primitive or to a function of any width."""
    sizes = re.findall(r"'\{\d+'([bh])(\w+),", generated)
    return max((int(digits, 2 if base == "b" else 16) for base, digits in sizes), default=0)


def _callers(modules: Mapping[str, str]) -> dict[str, str]:
    """The modules under the top level, each with one that instantiates it."""
    callers, order = {"sail_toplevel": ""}, ["sail_toplevel"]
    for name in order:
        for inner in _INSTANCE.findall(modules[name]):
            if inner in modules and inner not in callers:
                callers[inner] = name
                order.append(inner)
    return callers


def reached(generated: str) -> list[str]:
    """The modules that the top level needs."""
    modules = {found[1]: found[0] for found in _MODULE.finditer(generated)}
    return [modules[name] for name in _callers(modules)]


def _definition(module: str, sources: SailFiles) -> Place | None:
    """Of the user's function or mapping that a module stands for."""
    # Sail writes an unusual name, such as that of a copy for one width, with z as its escape.
    name = module.rpartition("z3")[2].replace("zz", "z") if module.startswith("z") else module
    plain = re.sub(r"_(forwards|backwards)(_matches|_infallible)?$", "", name)
    clause = name.replace("execute_", r"execute\W+", 1)
    for file, text in enumerate(sources.copies):
        pattern = rf"\b(function|mapping)\s+(clause\s+)?({clause}|{plain})\b"
        if found := re.search(pattern, without_comments(text)):
            return Place(file, text.count("\n", 0, found.start()) + 1)
    return None


def _flaws(name: str, text: str, defined: set[str]) -> Iterator[str]:
    instances = _INSTANCE.findall(text)
    if name in instances:
        yield "calls itself; write a foreach"
    yield from (f"has {advice}" for pattern, advice in _TYPES.items() if re.search(pattern, text))
    for called in (*instances, *_CALL.findall(_INSTANCE.sub("", text))):
        if called not in defined:
            yield _ADVICE.get(
                called,
                f"calls the primitive {called}, which has no checked translation to SystemVerilog; "
                "write it with those that docs/sail.md lists",
            )


def _with_whole_tables(text: str) -> str:
    """Sail copies a vector for each element that it sets. A row of such copies becomes one."""
    uses, unneeded = Counter(re.findall(r"\w+", text)), set[str]()

    def row(found: re.Match[str]) -> str:
        stores, lines, elements, first = _STORE.findall(found[0]), [], [], ""
        for (source, target, index, value), following in zip_longest(stores, stores[1:]):
            first = first or source
            elements.append(f"[{index}] = {value};")
            # It is declared, written, and named twice in the next copy.
            if following and following[0] == target and uses[target] == 4:
                unneeded.add(target)
                continue
            lines += [f"{target} = {first};", *(target + element for element in elements)]
            elements, first = [], ""
        return "".join(f"        {line}\n" for line in lines)

    text = _STORES.sub(row, text)
    return _VECTOR.sub(lambda found: "" if found[1] in unneeded else found[0], text)


def _with_obligations(name: str, text: str) -> str:
    """Each assertion becomes a plain one, behind a comment that has its kind and perhaps its place."""

    def assertion(found: re.Match[str]) -> str:
        label = found[2]
        if label.startswith("mapping "):
            # Sail uses these copies of a mapping in patterns, where a value need not match.
            if re.search(r"(forwards|backwards)_(matches|infallible)", name):
                return ";"
            label = label.replace("mapping", "match")
        elif not re.fullmatch(r"[a-z]+( \d+ \d+)?", label):
            label = "assert"
        return f"/* {label} */ assert ({found[1]});"

    text = _ASSERTION.sub(assertion, text)
    if "$fatal" in text:
        raise ToolError(f"Sail has written an assertion of an unknown form in the module {name}")
    if name == "sail_toplevel" and re.search(r"inst_isecheck_step.*sail_have_exception", text):
        text = text.replace(
            "endmodule", "    always_comb /* throw */ assert (!sail_have_exception);\nendmodule"
        )
    return _PRINT.sub("isecheck_print(", _STRING.sub("SAIL_UNIT", text))


def fitted(generated: str, primitives: str, sources: SailFiles) -> str:
    """The types and modules that the top level needs, with the text of the primitives between them."""
    generated = _SIMULATION_ONLY.sub("", generated).replace("typedef enum [", "typedef enum logic [")
    generated = re.sub(rf"{_STRING.pattern}|\b(string)\b", lambda m: "sail_unit" if m[1] else m[0], generated)
    generated = _NESTED.sub(lambda m: "".join(re.findall(r"\[\d+\]", m[0])[::-1]), generated)
    generated = _NO_BITS.sub("SAIL_ZWBV", generated)
    written = {found[1]: found[0] for found in _MODULE.finditer(generated)}
    callers, types = _callers(written), _MODULE.sub("", generated)
    modules = {
        name: _with_obligations(name, _with_whole_tables(written[name]))
        for name in written
        if name in callers
    }
    defined = {*modules, *_FUNCTION.findall(types + primitives)}
    for name, text in modules.items():
        if bound := re.search(rf"{UNAUDITED}_(\d+)_(\d+)", text):
            raise InputError(
                f"{sources.place(int(bound[1]), int(bound[2]))}: this val binds a primitive that has no "
                "checked translation to SystemVerilog; remove the binding, and write a function in Sail"
            )
        for flaw in _flaws(name, text, defined):
            while name and not _definition(name, sources):
                name = callers[name]
            place = _definition(name, sources) if name else None
            raise InputError(f"{sources.place(*place or (0, 0))}: the Sail that is defined here {flaw}")
    return "\n".join([types, primitives, *modules.values()])
