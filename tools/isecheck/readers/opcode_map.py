"""Reads the encodings of the ratified extensions."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from isecheck.records.words import WordPattern
from isecheck.resources import ROOT

__all__ = ["OPCODE_MASK", "OpcodeMap", "RatifiedInstruction", "load_opcode_map"]

OPCODE_MASK = 0x7F


@dataclass(frozen=True)
class RatifiedInstruction:
    mnemonic: str
    extension: str
    words: WordPattern


@dataclass(frozen=True)
class OpcodeMap:
    # The name of each major opcode that has one.
    opcodes: Mapping[int, str]
    instructions: tuple[RatifiedInstruction, ...]
    # What uses the words whose instructions are not listed.
    spaces: Mapping[WordPattern, str]


def _words(encoding: str, opcodes: Mapping[str, int]) -> WordPattern:
    opcode, *rest = encoding.split()
    funct3 = rest[0] if rest else "---"
    bits = f"{''.join(rest[1:]):-<17}{funct3}-----{opcodes[opcode]:07b}"
    return WordPattern(int(bits.replace("-", "0"), 2), int(bits.replace("0", "1").replace("-", "0"), 2))


@functools.cache
def load_opcode_map(xlen: int) -> OpcodeMap:
    tables = tomllib.loads((ROOT / "specs" / "opcode-map.toml").read_text(encoding="utf-8"))
    opcodes = tables["opcodes"]
    return OpcodeMap(
        {value: name for name, value in opcodes.items()},
        tuple(
            RatifiedInstruction(mnemonic, extension, _words(encoding, opcodes))
            for base in ("any", f"rv{xlen}")
            for extension, encodings in tables.get(base, {}).items()
            for mnemonic, encoding in encodings.items()
        ),
        {_words(encoding, opcodes): users for encoding, users in tables["spaces"].items()},
    )
