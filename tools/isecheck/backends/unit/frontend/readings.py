"""How tools read the same files: the macros that each defines, and the regions that it skips."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

__all__ = ["VENDORS", "Reading", "misplaced_switch", "readings"]

# What each tool defines of its own accord.
_SIMULATORS = {
    "Verilator": ("VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG"),
    "Verilator with --timing": ("VERILATOR_TIMING", "VERILATOR", "verilator", "verilator3", "SYSTEMVERILOG"),
    "Icarus Verilog": ("__ICARUS__", "ICARUS", "IVERILOG"),
    "VCS": ("VCS",),
    "Xcelium": ("XCELIUM", "INCA", "NCSIM", "_NC_", "CADENCE"),
    "Questa": ("MODEL_TECH", "QUESTA", "MODELSIM"),
    "Riviera": ("_VCP", "ALDEC", "RIVIERA"),
    "DSim": ("DSIM",),
    "CVC": ("__CVC__",),
    "Vivado's simulator": ("XILINX_SIMULATOR", "XILINX_ISIM", "XSIM"),
    "cocotb": ("COCOTB_SIM",),
}
_SYNTHESIS_TOOLS = {
    "Yosys": ("YOSYS",),
    "slang": ("__slang__", "__slang_major__", "__slang_minor__"),
    "Yosys with slang": ("__slang__", "__slang_major__", "__slang_minor__", "YOSYS"),
    "Verific": ("VERIFIC",),
    "Yosys with Verific": ("VERIFIC", "YOSYS"),
    "Surelog": ("SURELOG",),
    "Design Compiler": ("DC", "SYNOPSYS"),
    "Genus": ("GENUS", "CADENCE"),
    "Vivado": ("VIVADO",),
    "Synplify": ("SYNPLIFY", "SYNPLICITY", "synthesis"),
    "Quartus Pro": ("ALTERA_RESERVED_QIS", "QUARTUS"),
}
VENDORS = (
    r"\$?synopsys|\$s|synthesis|pragma|cadence|ambit|exemplar|mentor|xilinx|altera|intel|lattice"
    r"|synplify|rtl_synthesis|verilator"
)

# Strings and escaped names are matched only so that a // within them is not taken for a comment.
_LEXEME = re.compile(
    r'`\\`"|`"|"(?:\\.|[^"\\\n])*"|\\\S+|//(?P<line>[^\n]*)|/\*(?P<block>.*?)\*/|`(?P<directive>pragma[^\n]*)',
    re.DOTALL,
)
_SWITCH = r"(?:translate|synthesis|compile)[_ ]+(?P<state>off|on)\b"
# After a known vendor's name, a remark may follow. Anything else must be the whole comment.
_PRAGMAS = [
    re.compile(rf"[\s*/]*(?P<vendor>{VENDORS})\s*(?:\w+\s+)?{_SWITCH}.*", re.IGNORECASE | re.DOTALL),
    re.compile(rf"[\s*/]*(?P<vendor>(?:[\w$]+\s+){{0,2}}(?:rtl_)?){_SWITCH}[\s*/]*", re.IGNORECASE),
]
_MACRO = re.compile(r"`define\b(?:\\\r?\n|[^\n])*")
_DIRECTIVE_OR_CHARACTER = re.compile(
    rf"(?P<directive>{_MACRO.pattern}|`(?:undef|ifn?def|elsif)\s+\w+|`(?:else|endif)\b)|[^\r\n]"
)
# All but the last are matched only to be passed over.
_LONG_DECIMAL = re.compile(
    rf"{_LEXEME.pattern}|'[sS]?[bodhBODH]\s*\w+|[A-Za-z_$.][\w$]*|(?P<decimal>\d[\d_]{{9,40}})(?![\w.'])",
    re.DOTALL,
)
_MAX_SPELLINGS = 4


class _Switch(NamedTuple):
    # How it is spelt, up to the "off" or the "on".
    words: str
    off: bool
    # With a remark after it, some tools do not know it.
    bare: bool
    start: int
    end: int


def _switches(text: str) -> Iterator[_Switch]:
    for lexeme in _LEXEME.finditer(text):
        comment = lexeme[lexeme.lastgroup] if lexeme.lastgroup else ""
        if pragma := next(filter(None, (pattern.fullmatch(comment) for pattern in _PRAGMAS)), None):
            words = re.sub(r"\s+", " ", comment[: pragma.start("state")]).lstrip("*/ ")
            bare = not comment[pragma.end("state") :].strip()
            yield _Switch(words, pragma["state"].lower() == "off", bare, *lexeme.span())


def _regions(text: str) -> Iterator[tuple[str, int, int]]:
    """Each translate_off region: how its opening is spelt, its start and its end."""
    switches = list(_switches(text))
    opened: list[tuple[str, _Switch | None, int]] = []
    for number, switch in enumerate(switches):
        if switch.off:
            opened.append((f"{switch.words}off{'' if switch.bare else ' ...'}", switch, switch.start))
        elif opened:
            spelling, opening, start = opened.pop()
            yield spelling, start, switch.end
            if (
                opening
                and opening.bare
                and not (switch.bare and opening.words.lower() == switch.words.lower())
            ):
                # A tool that does not know this spelling skips on to the one that it does.
                ends = (s.end for s in switches[number:] if s.words == opening.words and s.bare and not s.off)
                for end in itertools.islice(ends, 1):
                    yield f"{spelling}, up to {opening.words}on", start, end
            # Some tools count nested regions, and others resume at the first translate_on.
            if opened:
                yield opened[0][0], opened[0][2], switch.end
                opened = [(f"nested {spelling}", None, switch.end)] * len(opened)
    # With no end, a region in a region is over; any other runs to the end of the file.
    yield from ((spelling, start, len(text)) for spelling, opening, start in opened if opening)


def misplaced_switch(text: str, is_last: bool) -> tuple[int, str] | None:
    """The line of a translate_off or translate_on that may act outside its own text, and the cause."""
    switches = list(_switches(text))
    macros = [macro.span() for macro in _MACRO.finditer(text)] if switches else []
    for switch in switches:
        if any(start < switch.start < end for start, end in macros):
            cause = "some tools obey this pragma where the macro is used; take it out of the macro"
        elif switch is switches[-1] and switch.off and not is_last:
            cause = "some tools skip on into the next file from here; add a translate_on"
        else:
            continue
        return text.count("\n", 0, switch.start) + 1, cause
    return None


def _widened(lexeme: re.Match[str]) -> str:
    """slang cuts a decimal number to 32 bits with a sign. Other tools give it the bits that it needs."""
    value = int(lexeme["decimal"].replace("_", "")) if lexeme["decimal"] else 0
    return f"{value.bit_length() + 1}'sd{value}" if value >> 31 else lexeme[0]


@dataclass(frozen=True)
class Reading:
    # Who reads so, as in "Verilator".
    tool: str
    macros: frozenset[str]
    # The spellings of translate_off that are obeyed.
    skips: frozenset[str]
    # A mix that no tool need have. If it does not even compile, nothing is built from it.
    optional: bool = False
    # Whether macros are defined in a skipped region too.
    preprocesses_first: bool = False
    widens_decimals: bool = False

    @property
    def cause(self) -> str:
        """What in the text makes this reading differ, and what to write."""
        if self.widens_decimals:
            return "a decimal number of 2**31 or more that has no size; give it one, as in 64'd4294967295"
        return (
            "an `ifdef or a translate_off; "
            "give all tools the same logic, or define the macro for all of them under rtl.defines"
        )

    def _blanked(self, region: str) -> str:
        if self.preprocesses_first:
            return _DIRECTIVE_OR_CHARACTER.sub(lambda found: found["directive"] or " ", region)
        return re.sub(r"[^\r\n]", " ", region)

    def text(self, content: bytes) -> bytes:
        """The file with the skipped regions blanked, and every other line and column kept."""
        text = content.decode("utf-8-sig", errors="replace")
        for spelling, start, end in list(_regions(text)) if self.skips else ():
            if spelling in self.skips:
                text = text[:start] + self._blanked(text[start:end]) + text[end:]
        return (_LONG_DECIMAL.sub(_widened, text) if self.widens_decimals else text).encode()


def readings(files: Iterable[bytes]) -> list[Reading]:
    """The readings that these files can tell apart. The first is that of any synthesis tool."""
    texts = [content.decode(errors="replace") for content in files]
    words = {word for text in texts for word in re.findall(r"\w+", text)}
    spellings = sorted({spelling for text in texts for spelling, _, _ in _regions(text)})
    every, none = frozenset(spellings), frozenset[str]()

    def reading(tool: str, macros: Iterable[str], skips: frozenset[str], optional: bool = False) -> Reading:
        return Reading(tool, frozenset(words.intersection(macros)), skips, optional)

    found = [reading("a synthesis tool", ["SYNTHESIS"], every), reading("a simulator", (), none)]
    found += [reading(tool, macros, none) for tool, macros in _SIMULATORS.items()]
    found += [reading(tool, ["SYNTHESIS", *macros], every) for tool, macros in _SYNTHESIS_TOOLS.items()]
    found.append(reading("Verilator with SYNTHESIS defined", ["SYNTHESIS", *_SIMULATORS["Verilator"]], none))
    found.append(
        reading("Quartus, which does not define SYNTHESIS,", _SYNTHESIS_TOOLS["Quartus Pro"], every, True)
    )
    sizes = range(1, len(spellings)) if len(spellings) <= _MAX_SPELLINGS else (1, len(spellings) - 1)
    for some in (some for size in sizes for some in itertools.combinations(spellings, size)):
        tool = f"a synthesis tool that obeys only {' and '.join(map(repr, some))}"
        found.append(reading(tool, ["SYNTHESIS"], frozenset(some), True))
    distinct: dict[object, Reading] = {}
    for one in found:
        distinct.setdefault((one.macros, one.skips), one)
    found = list(distinct.values())
    if any(re.search("`(define|undef)", t[start:end]) for t in texts for _, start, end in _regions(t)):
        yosys = reading(
            "Yosys, which defines macros in a skipped region too,", ["SYNTHESIS", "YOSYS"], every, True
        )
        found.append(replace(yosys, preprocesses_first=True))
    if any(re.search(r"\d[\d_]{9}", t) and _LONG_DECIMAL.sub(_widened, t) != t for t in texts):
        found.append(replace(found[0], tool="Yosys or Icarus Verilog", widens_decimals=True))
    return found
