"""Lock-step on the lines of a user's simulator. test_export_chipyard_checkout.py runs a real one."""

import random
import subprocess

import pytest

from isecheck.backends import sail
from isecheck.backends.core.external.follower import follow
from isecheck.backends.core.external.trace import design_of
from isecheck.errors import ToolError
from isecheck.readers.manifest import load_ise
from isecheck.resources import ROOT
from isecheck.runtime import toolchain

# a1 is 0x100 and a2 is 5. Then come xpair.load a1; xpair.xor a0, a2, 1; xpair.store a1; lw a3, 4(a1).
# A region holds those four, and a0 is put out.
RIGHT = """\
a banner
@i 0 80000000 10000593 10000593 2 0 0 100 0
@i 1 80000004 500613 500613 2 0 0 5 0
@i 2 80000008 70262013 70262013 0 0 0 0 0
@i 3 8000000c 8805a02b 8805a02b 8 0 0 0 0
@a 4 0 0 100 0
@d 6 0 11
@a 6 0 0 104 0
@i 7 80000010 8c16652b 8c16652b 1a 0 0 dead 1
@d 20 0 22
@w a 27
@i 23 80000014 8a05a02b 8a05a02b 8 0 0 0 1
@a 24 0 1 100 11
@d 26 0 0
@a 26 0 1 104 27
@d 28 0 0
@i 2a 80000018 45a683 45a683 6 0 104 27 1
@i 2b 8000001c 70302013 70302013 0 0 0 0 1
@i 2c 80000020 70552013 70552013 0 0 0 0 1
@i 2d 80000024 70002013 70002013 0 0 0 0 1
"""


def outcome(text=RIGHT, *, end="2e 100 0", limit=1000, emulated=(), lost=0):
    ise = load_ise("xpair")
    text += f"@e {end} {text.count('@') + lost:x}\n" if end else ""
    return follow(
        text.encode(), {"xpair": sail.table(ise)}, {"xpair": sail.model(ise)}, emulated, True, limit
    )


def changed(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new, 1)


def test_a_right_run_gives_its_output_regions_and_trace():
    found = outcome()
    assert (found.ok, found.output, found.compared) == (True, b"\x27\0\0\0", 3)
    assert [region[:4] for region in found.regions] == [(5, 0x28, 4, 1)]
    load, xor = found.trace[3], found.trace[4]
    assert (load.by_unit, load.accesses, load.address, load.longest_wait) == (True, 2, 0x104, 0x1A)
    assert (xor.rs1, xor.value) == (5, 0x27)


@pytest.mark.parametrize(
    ("old", "new", "detail"),
    [
        ("@w a 27", "@w a 26", "the result differs"),
        ("1a 0 0 dead 1\n@d 20 0 22\n@w a 27", "8 0 0 0 1\n@d 20 0 22", "the result differs"),
        ("@a 6 0 0 104", "@a 6 0 0 108", "the memory accesses differ"),
        ("@a 26 0 1 104 27", "@a 26 0 1 104 22", "the memory accesses differ"),
        ("@a 26 0 1 104 27\n", "", "the memory accesses differ"),
        ("@d 28 0 0\n", "@d 28 0 0\n@a 29 0 1 200 0\n", "an access that no instruction has"),
        ("6 0 104 27 1", "6 0 104 22 1", "the core loaded something other"),
        ("500613 500613 2 0 0 5", "5a023 5a023 4 0 100 0", "it loaded something other"),
        ("8805a02b 8 0", "8805a02b 1 2", "the core did not execute it"),
        ("45a683 45a683 6 0 104 27", "2b 2b 8 0 0 0", "no unit claims it"),
        ("@w a 27\n", "@w a 27\n@w b 1\n", "an answer that nothing awaited"),
        ("70302013 70302013", "13 13", "its regions nest or are left open"),
        ("70002013 70002013", "6f 6f", "it jumps to itself"),
    ],
)
def test_a_fault_ends_the_run(old, new, detail):
    found = outcome(changed(old, new))
    assert not found.ok
    assert detail in found.detail


def test_a_regions_hashes_follow_its_pcs_and_addresses():
    (right,), (jumped,) = outcome().regions, outcome(changed("80000018", "80000118")).regions
    (moved,) = outcome(changed("6 0 104 27", "6 0 204 27")).regions
    assert (jumped.pc_hash != right.pc_hash, jumped.address_hash) == (True, right.address_hash)
    assert (moved.pc_hash, moved.address_hash != right.address_hash) == (right.pc_hash, True)


def test_a_unit_is_blamed_only_for_a_result_that_is_overdue():
    cut = RIGHT.partition("@w")[0]
    late, early = outcome(cut, end="40000 100 1", limit=1 << 20), outcome(cut, end="21 100 0", limit=0x21)
    assert (late.verdict, late.detail, late.units) == ("hang", "its result never came", ("xpair",))
    assert (early.verdict, early.units, early.at_cycle_limit) == ("hang", (), True)


def test_a_trace_that_stops_or_lacks_a_line_is_no_pass():
    assert outcome(end="") is None
    assert outcome(changed("@w a 27", "@w a 26"), end="").verdict == "mismatch"
    with pytest.raises(ToolError, match="text of its own"):
        outcome(lost=1)


def test_damaged_lines_give_a_verdict_or_an_error():
    rng = random.Random(0)
    for _ in range(20):
        at = rng.randrange(RIGHT.index("@"), len(RIGHT))
        try:
            found = outcome(RIGHT[:at] + rng.choice("f x\n@") + RIGHT[at + 1 :])
        except ToolError:
            continue
        assert not found.ok or found.compared == sum(found.unit_words.values()) == 3


def test_the_head_says_what_the_design_has():
    design = design_of(b"x\n@isecheck-trace 1 64 traps,0000002b 0000007f rocc\n")
    assert (design.xlen, design.traps, design.ports[0][1]) == (64, True, "rocc")
    assert design_of(b"a banner\n") is None
    with pytest.raises(ToolError, match="another release"):
        design_of(b"@isecheck-trace 2 64 open\n")


@pytest.mark.parametrize("file", ["chipyard/isecheck_trace.sv", "rocc/isecheck_rocc_memory.sv"])
def test_the_rtl_is_clean(file):
    verilator = toolchain.require("verilator")
    command = [verilator.path, "--lint-only", "-Wall", ROOT / "rtl" / file]
    linted = subprocess.run(command, env=verilator.env, capture_output=True, text=True, check=False)
    assert (linted.returncode, linted.stderr) == (0, "")
