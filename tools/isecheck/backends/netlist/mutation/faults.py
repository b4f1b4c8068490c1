"""Draws distinct faults from those that Yosys's `mutate` offers."""

import collections
import itertools
import json
import random
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from isecheck.backends.netlist import yosys
from isecheck.records.interface import Role
from isecheck.records.ise import Unit
from isecheck.runtime import cache

__all__ = ["Mutation", "choose_faults"]

_DECODER_SHARE = 4
# Yosys offers some 500 faults for a cell, so in a large unit it is asked about a sample of the cells.
_CELLS_FOR_EACH_FAULT = 2
# The cells that unknowns_map.v adds only to tell when a result is x.
_MODELS_X = re.compile(r".*\$(and|or)\$formal/unknowns_map\.v.*")
_FITS_A_SCRIPT = re.compile(r"[\w$.:/\[\]-]+")
_EFFECTS = {
    "inv": "inverted",
    "const0": "stuck at 0",
    "const1": "stuck at 1",
    "cnot0": "inverted while bit {} of the port is 0",
    "cnot1": "inverted while bit {} of the port is 1",
}

_Bit = int | str


@dataclass(frozen=True)
class Mutation:
    """A change to one bit of one port of one cell."""

    # From 1; a select input of 0 stands for the original.
    number: int
    part: str
    mode: str
    cell: str
    cell_type: str
    port: str
    bit: int
    control_bit: int | None
    net: str | None
    # "file:line" in the RTL.
    place: str | None

    @property
    def effect(self) -> str:
        return f"{self.port}[{self.bit}] {_EFFECTS[self.mode].format(self.control_bit)}"


class _Offer(NamedTuple):
    mode: str
    cell: str
    port: str
    bit: int
    control_bit: int | None


class _Netlist:
    def __init__(self, module: Mapping[str, Any], places: Mapping[str, str | None]) -> None:
        self.cells, self.places, self._nets = module["cells"], places, module["netnames"]
        self._unknown: set[_Bit] = set()
        self._readers = collections.Counter(bit for port in module["ports"].values() for bit in port["bits"])
        for cell in self.cells.values():
            for port, bits in cell["connections"].items():
                if cell["type"] in ("$anyseq", "$anyconst"):
                    self._unknown.update(bits)
                elif cell["port_directions"][port] == "input":
                    self._readers.update(bits)

    def is_of_the_rtl(self, name: str) -> bool:
        in_wrapper = self.places.get(name, "") is None
        return bool(_FITS_A_SCRIPT.fullmatch(name)) and not in_wrapper and not _MODELS_X.fullmatch(name)

    def identity(self, offer: _Offer) -> object | None:
        """Equal for two offers that are the same fault, and None for one that changes nothing in the RTL."""
        cell = self.cells[offer.cell]
        bits, is_output = cell["connections"][offer.port], cell["port_directions"][offer.port] == "output"
        bit, pin = bits[offer.bit], (offer.cell, offer.port, offer.bit)
        models_x = bit in self._unknown or (offer.cell.endswith(".choose") and not is_output)
        if models_x or offer.port == "CLK" or (is_output and not self._readers[bit]):
            return None
        control = None if offer.control_bit is None else bits[offer.control_bit]
        if isinstance(bit, str):
            if control is None:
                return None if offer.mode == f"const{bit}" else pin
            return pin, offer.mode, control
        # A net with one reader has the same faults at both of its ends.
        return bit if is_output or self._readers[bit] == 1 else pin, offer.mode, control

    def net(self, bit: _Bit) -> str | None:
        if isinstance(bit, str):
            return f"the constant {bit}"
        names = [
            name + (f"[{_index(net, bit)}]" if len(net["bits"]) > 1 else "")
            for name, net in self._nets.items()
            if not net["hide_name"] and bit in net["bits"]
        ]
        inner = [name.removeprefix("u_unit.") for name in names if name.startswith("u_unit.")]
        return min(inner or names, key=len, default=None)


def _index(net: Mapping[str, Any], bit: _Bit) -> int:
    position: int = net["bits"].index(bit)
    return int(net.get("offset", 0) + (len(net["bits"]) - 1 - position if net.get("upto") else position))


def _offer(line: str) -> _Offer:
    words = line.split()[1:]
    option = dict(zip(words[::2], words[1::2], strict=False))
    control = int(option["-ctrlbit"]) if "-ctrlbit" in option else None
    return _Offer(option["-mode"], option["-cell"], option["-port"], int(option["-portbit"]), control)


def _offers(cells: Sequence[str], seed: int, folder: Path, timeout: float) -> Iterator[_Offer]:
    """In a seeded order in which each cell has one turn before any has two."""
    if not cells:
        return
    # Yosys's own sampling never ends when it is asked for more faults than the unit has named nets.
    selection = " ".join(f"c:{name}" for name in cells)
    script = f"read_rtlil unit.il\nmutate -list 0 -seed {seed} -o offers.txt {selection}"
    yosys.run_script(script, folder, timeout)
    by_cell = collections.defaultdict(list)
    for line in (folder / "offers.txt").read_text(errors="replace").splitlines():
        by_cell[line.partition(" -cell ")[2].partition(" ")[0]].append(line)
    seeded = random.Random(seed)
    for name in cells:
        seeded.shuffle(by_cell[name])
    for turn in itertools.zip_longest(*(by_cell[name] for name in cells)):
        yield from map(_offer, filter(None, turn))


def _distinct(offers: Iterator[_Offer], netlist: _Netlist, seen: set[object]) -> Iterator[_Offer]:
    for offer in offers:
        if (identity := netlist.identity(offer)) is not None and identity not in seen:
            seen.add(identity)
            yield offer


def choose_faults(unit: Unit, count: int, seed: int, timeout: float) -> list[Mutation]:
    """A quarter of them in the logic behind claim_o. A unit too small for `count` gives all that it has."""
    with cache.scratch() as folder:
        shutil.copy(unit.own_netlist, folder / "unit.il")
        pins = unit.attachment.interface.pins if unit.attachment else []
        claim = next((pin.net for pin in pins if pin.role is Role.CLAIM), "claim_o")
        script = f"read_rtlil unit.il\nwrite_json unit.json\nselect -write decoder.txt w:{claim} %ci*"
        yosys.run_script(script, folder, timeout)
        module = json.loads((folder / "unit.json").read_text(errors="replace"))["modules"]["isecheck_unit"]
        netlist = _Netlist(module, json.loads(unit.places.read_bytes()) if unit.places else {})
        cone = {line.partition("/")[2] for line in (folder / "decoder.txt").read_text("latin-1").splitlines()}
        cells = sorted(filter(netlist.is_of_the_rtl, netlist.cells))
        random.Random(seed).shuffle(cells)
        seen: set[object] = set()

        def draw(in_decoder: bool) -> list[_Offer]:
            sample = [name for name in cells if (name in cone) == in_decoder][
                : _CELLS_FOR_EACH_FAULT * count + 8
            ]
            offers = _distinct(_offers(sample, seed, folder, timeout), netlist, seen)
            return list(itertools.islice(offers, count))

        decoder, datapath = draw(in_decoder=True), draw(in_decoder=False)
    decoder = decoder[: max(count // _DECODER_SHARE, count - len(datapath))]
    faults = []
    for number, offer in enumerate([*decoder, *datapath][:count], 1):
        cell = netlist.cells[offer.cell]
        faults.append(
            Mutation(
                number=number,
                part="decoder" if offer.cell in cone else "datapath",
                cell_type=cell["type"],
                net=netlist.net(cell["connections"][offer.port][offer.bit]),
                place=netlist.places.get(offer.cell),
                **offer._asdict(),
            )
        )
    return faults
