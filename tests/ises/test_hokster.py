"""HOKSTER's protocols in the Sail, and the ciphers built from them."""

import pytest

from isecheck.backends import sail
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.executor import UnitExecutor
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Step

HOKSTER = load_ise("hokster")

MIX = [("amc", 0xDB, 0x13), ("amc", 0x53, 0x45), *[("amc", 0, 0)] * 3]
MIXED = "00 bc a1 4d 8e"
ROTATE = [("swd", 0x78, 0x56), ("swd", 0x34, 0x12), ("swd", 32 + 4, 0), *[("swd", 0, 0)] * 3]
ROTATED = "23 45 67 81"
ROUND = [*(("gsp", n, n + 1) for n in range(0, 16, 2)), *[("gsp", 0, 0)] * 15]
AFTER_ROUND = bytes.fromhex("41 14 54 41 99 bb 3b 91 40 15 11 04 13 13 b1 b1")[::-1].hex(" ")


def steps(calls):
    """The upper bits of each source are set, and must not matter."""
    words = {i.mnemonic: i.variants[0].word for i in sail.table(HOKSTER).instructions}
    return [Step(Operands(words[name], 0xABCDEF00 | a, 0x12345600 | b)) for name, a, b in calls]


def written(calls):
    return bytes(effect.rd for effect in sail.model(HOKSTER).run(steps(calls))).hex(" ")


def test_asb_is_the_aes_sbox():
    assert written([("asb", 0x00, 0), ("asb", 0x53, 0), ("asb", 0xFF, 0)]) == "63 ed 16"


def test_each_protocol_wraps_and_gives_its_stale_bytes():
    assert written(MIX * 2) == f"{MIXED} {MIXED}"
    assert written(ROTATE * 2) == f"00 00 {ROTATED} 81 81 {ROTATED}"
    assert written(ROUND * 2) == f"00 {'00 ' * 6}{AFTER_ROUND} 41 {'00 ' * 6}{AFTER_ROUND}"


def test_calls_to_other_units_may_come_in_between():
    others = [*ROTATE[:2], ("asb", 1, 0), *ROUND[:3]]
    calls = [call for own in MIX for call in (own, *others)]
    assert written(calls).split()[:: 1 + len(others)] == MIXED.split()


@pytest.mark.parametrize(("calls", "cycles"), [([("asb", 0, 0)], 2), (MIX, 13), (ROTATE, 14), (ROUND, 48)])
def test_an_operation_takes_as_long_as_on_the_authors_unit(calls, cycles):
    run = UnitExecutor(elaborate(HOKSTER), sail.table(HOKSTER)).run(steps(calls))
    assert (run.fault, sum(run.latencies)) == (None, cycles)


@pytest.mark.nightly
@pytest.mark.parametrize("algorithm", ["comet-128-aes", "comet-128-cham"])
def test_comet_gives_its_published_file_on_the_core(isecheck, shared, algorithm):
    file = shared / "kat" / f"{algorithm}.txt"
    run = isecheck("kat", algorithm, "--file", file, "--on", "core", "--ise", "hokster", "--json")
    (check,) = run.checks
    assert (check["status"], check["cases"]) == ("pass", 1089)
