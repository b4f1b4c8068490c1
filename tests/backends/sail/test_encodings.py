"""The encodings that come out of the Sail: list, show and collisions."""

import re

import pytest
from units import write_ise, xoodyak_unit

from isecheck.records.words import number_ranges

LIGHTWEIGHT = [
    *("ascon", "elephant", "gift-bs", "gift-fs", "grain", "photon"),
    *("romulus-tb", "romulus-fs", "sparkle", "tinyjambu", "xoodyak"),
]
CLASHES = {
    ("ascon", "grain"): 0x0000702B,
    ("ascon", "xoodyak"): 0x4000702B,
    ("elephant", "gift-fs"): 0x0000700B,
    ("elephant", "grain"): 0x0000700B,
    ("gift-bs", "romulus-fs"): 0x4000602B,
    ("gift-fs", "grain"): 0x0000700B,
    ("gift-fs", "romulus-tb"): 0x2000700B,
    ("gift-fs", "romulus-fs"): 0x4000602B,
    ("grain", "romulus-tb"): 0x2000700B,
    ("grain", "xoodyak"): 0x4000702B,
    ("photon", "romulus-tb"): 0x0000705B,
    ("sparkle", "tinyjambu"): 0x0400707B,
}


def test_the_lightweight_ises_clash_in_twelve_pairs(isecheck):
    found = isecheck("list", "--collisions", "--json", *LIGHTWEIGHT).document["collisions"]
    assert {tuple(pair["ises"]): int(pair["example"], 16) for pair in found} == CLASHES


def test_list_and_show(isecheck):
    listed = isecheck("list", "--json", *LIGHTWEIGHT).document["ises"]
    assert len({name for ise in listed for name in ise["instructions"]}) == 47
    assert "isap-a-128a" in listed[0]["algorithms"]
    assert re.split("  +", isecheck("show", "ascon").stdout.splitlines()[-1]) == [
        *("ascon.sigma.hi", "rd, rs1, rs2, imm", "0x4000702b", "0xc000707f", "29..25", "0..4"),
        "01 imm rs2 rs1 111 rd 0101011",
    ]


@pytest.mark.parametrize("name", [*LIGHTWEIGHT, "mp-full", "mp-reduced"])
def test_encodings_match_the_published_table(isecheck, shared, name):
    rows = re.findall(rf"^\| {name} \| (.*) \|$", (shared / "errata.md").read_text(), re.MULTILINE)
    published = {tuple(cell.strip().removesuffix(" (B3)") for cell in f"{row} ".split("|")) for row in rows}
    ours = {
        (
            *(one["mnemonic"], ", ".join(one["operands"]), one["match"], one["mask"]),
            "".join(immediate["bits"] for immediate in one["immediates"]),
            "".join(number_ranges(immediate["defined"]) for immediate in one["immediates"]),
        )
        for one in isecheck("show", name, "--json").document["instructions"]
    }
    assert ours == published


# As sail-riscv writes it: one constructor, whose enumeration picks the mnemonic.
TYPES = "enum half = {LOW, HIGH}\n"
SHARED_CLAUSE = """$include "twist.inc"
mapping encdec_half : half <-> bits(1) = { LOW <-> 0b0, HIGH <-> 0b1 }
mapping half_name : half <-> string = { LOW <-> "take.lo", HIGH <-> "take.hi" }
union clause instruction = TAKE : (bits(3), regidx, regidx, half)
mapping clause encdec = TAKE(amount, rs1, rd, h)
  <-> encdec_half(h) @ 0x00 @ amount @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
  when defined(amount)
mapping clause assembly = TAKE(amount, rs1, rd, h)
  <-> half_name(h) ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ hex_bits_3(amount)
function clause execute TAKE(amount, rs1, rd, h) = { X(rd) = X(rs1) >> amount; RETIRE_SUCCESS }
"""


@pytest.fixture
def own(tmp_path):
    def write(sail=SHARED_CLAUSE, undefined="0b011"):
        folder = write_ise(tmp_path / "ö wn", xoodyak_unit(), spec='types = ["t.sail"]\nsources = ["s.sail"]')
        (folder / "t.sail").write_text(TYPES)
        (folder / "s.sail").write_bytes(sail.replace("\n", "\r\n").encode("utf-8-sig"))
        (folder / "twist.inc").write_text(f"function defined(a : bits(3)) -> bool = a != {undefined}\n")
        return folder

    return write


def test_a_users_sail_with_types_an_include_and_a_byte_order_mark(isecheck, own):
    low, high = isecheck("show", own(), "--json").document["instructions"]
    assert (low["mnemonic"], low["operands"], low["mask"]) == (
        "take.lo",
        ["rd", "rs1", "amount"],
        "0xff80707f",
    )
    assert (high["match"], high["sail"]) == ("0x8000600b", "ö wn/s.sail:10")
    assert low["immediates"] == [{"name": "amount", "bits": "22..20", "defined": [0, 1, 2, 4, 5, 6, 7]}]

    low, _ = isecheck("show", own(undefined="0b111"), "--json").document["instructions"]
    assert low["immediates"][0]["defined"] == list(range(7))


def beside_take(amount):
    return f"""{SHARED_CLAUSE}
union clause instruction = COPY : (regidx, regidx)
mapping clause encdec = COPY(rs1, rd)
  <-> 0b000000000 @ {amount} @ encdec_reg(rs1) @ 0b110 @ encdec_reg(rd) @ 0b0001011
mapping clause assembly = COPY(rs1, rd) <-> "copy" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)
function clause execute COPY(rs1, rd) = {{ X(rd) = X(rs1); RETIRE_SUCCESS }}
"""


def test_an_instruction_may_lie_on_an_undefined_immediate_but_not_on_a_defined_one(isecheck, own):
    shown = isecheck("show", own(beside_take("0b011")), "--json").document["instructions"]
    assert [one["mnemonic"] for one in shown] == ["take.lo", "take.hi", "copy"]
    run = isecheck("show", own(beside_take("0b010")))
    assert run.status == 2
    assert "COPY never decodes, since TAKE has its words" in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (">> amount", ">> amuont", "ö wn/s.sail:10"),
        ("0x00 @ amount @ encdec_reg(rs1)", "0x00 @ encdec_reg(rs1) @ amount", "has a register at bit 18"),
        ("when defined(amount)", "when false", "decodes no word"),
        ("function clause execute TAKE", "function other", "no execute clause"),
    ],
)
def test_broken_sail_names_the_place_and_the_cause(isecheck, own, old, new, message):
    text = SHARED_CLAUSE.partition(old)[0] if "execute" in old else SHARED_CLAUSE.replace(old, new)
    run = isecheck("show", own(text))
    assert run.status == 2
    assert message in run.stderr
