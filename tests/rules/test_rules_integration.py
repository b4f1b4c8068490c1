"""Each assertion on the RoCC adapter and on a whole core has a fault that only it catches."""

import pytest
from isolation import SECONDS, edited, nightly, status_without
from test_prove_core import ADAPTER, planted

from isecheck.backends.formal import sby
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove import rocc

FULL = "head == {~tail[IndexBits], tail[IndexBits-1:0]}"
ANSWERS = "(rsp_valid || refusing) && oldest.wanted"
ROOMIER = {"$clog2(DEPTH)": "$clog2(DEPTH) + 1", "waiting[DEPTH]": "waiting[2*DEPTH]"}


@pytest.fixture
def adapter_check(tmp_path, monkeypatch):
    # A short queue makes for short proofs.
    monkeypatch.setattr(rocc, "DEPTH", 2)

    def check(edits):
        (adapter := tmp_path / "adapter.sv").write_text(edited(ROCC_ADAPTER.read_text(), edits))
        (found,) = rocc.AdapterJob(load_ise("xclmul"), adapter).run(Settings(tmp_path))
        return found

    return check


@pytest.mark.parametrize(
    ("rule", "edits"),
    [
        nightly("UnitSeesTheCommand", {"= cmd_rs2_i;": "= cmd_rs1_i;"}),
        nightly("EachCommandIsOneRequest", {"req_ready && !full :": "req_ready :"}),
        nightly("RequestsFitTheQueue", ROOMIER | {FULL: "(IndexBits + 1)'(tail - head) == DEPTH + 1"}),
        nightly("ResponseHasAnAnswer", {ANSWERS: f"{ANSWERS} || empty && !cmd_valid_i"}),
        nightly("AnswerIsOneResponse", {ANSWERS: "rsp_valid || refusing && oldest.wanted"}),
        nightly("ResponseNamesItsRegister", {"= oldest.rd": "= incoming.rd"}),
        ("ResponseCarriesTheAnswer", {": unit_rd_i;": ": ~unit_rd_i;"}),
        nightly("BusyUntilAllAreAnswered", {"= !empty;": "= 1'b0;"}),
        nightly("UnclaimedWordIsFlagged", {"= refusing && resp_ready_i;": "= 1'b0;"}),
        nightly("UnclaimedWordGivesZeroInTurn", {"refusing ? '0 : unit_rd_i": "unit_rd_i"}),
        nightly("CommandIsPassedOn", {FULL: "!empty"}),
        nightly("AnswerIsPassedOn", {"_o = resp_ready_i;": "_o = 1'b0;", "? unit_rsp_valid_i": "? 1'b0"}),
    ],
)
def test_a_fault_in_the_adapter_breaks_one_rule(adapter_check, tmp_path, rule, edits):
    check = adapter_check(edits)
    assert (check.status, check.summary) == ("fail", f"the adapter breaks {rule}")
    assert status_without([rule], tmp_path / check.files["proof"], "adapter_proof.sv", "prove") == "PASS"


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("cover", "right", "wrong"),
    [
        ("ResponseIsReached", "(watch && taken)", "1'b0"),
        ("UnclaimedWordIsReached", "(refused && responded)", "(refused && responded && claim)"),
        ("FullQueueIsReached", "inside_q < DEPTH", "inside_q <= DEPTH"),
    ],
)
def test_a_fault_in_the_adapters_harness_misses_one_cover(adapter_check, tmp_path, cover, right, wrong):
    check = adapter_check({})
    assert check.status == "proved"
    config = tmp_path / check.files["proof"]
    harness = config.with_name("adapter_proof.sv")
    harness.write_text(edited(harness.read_text(), {right: wrong}))
    assert rocc._COVERS["adapter"] - sby.run(config, ["cover"], SECONDS)["cover"].reached == {cover}


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("cover", "right", "wrong"),
    [
        ("NextAccessIsReached", "(!in_cache_q || answered);", "!in_cache_q;"),
        ("StalledAccessIsReached", "= offers &&", "= offers && req_ready &&"),
    ],
)
def test_a_fault_in_the_memory_ports_harness_misses_one_cover(tmp_path, monkeypatch, cover, right, wrong):
    monkeypatch.setattr(rocc, "DEPTH", 2)
    (check,) = rocc.AdapterJob(load_ise("xpair")).run(Settings(tmp_path))
    config = tmp_path / check.files["proof"]
    harness = config.with_name("memory_proof.sv")
    harness.write_text(edited(harness.read_text(), {right: wrong}))
    assert rocc._COVERS["memory"] - sby.run(config, ["cover"], SECONDS)["cover"].reached == {cover}


PORT = r"\w+_addr(?= = ~rf_waddr)"
# A later instruction may read the register that a stray write has spoilt.
ALSO_BROKEN = {"RegisterFileHoldsRetiredWrites": ["SourcesAreLastWritten"]}


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("rule", "core", "file", "net", "expression"),
    [
        ("DecodedWordDoesNotTrap", "picorv32", ADAPTER, "claimed", r"\2 && pcpi_rs1_i != 7"),
        ("UndefinedWordTraps", "picorv32", ADAPTER, "claimed", "pcpi_valid_i"),
        ("ResultMatchesSpec", "picorv32", ADAPTER, "unit_rs2_o", "pcpi_rs1_i"),
        ("SourcesAreLastWritten", "rocket", "rocket.v", "id_bypass_src_1_1", r"\2 & ~hooks_id_execute_o"),
        ("WritesItsDestination", "picorv32", ADAPTER, "pcpi_wr_o", r"\2 && unit_rd_i != 0"),
        ("RegisterFileHoldsRetiredWrites", "rocket", "rocket.v", PORT, r"\2 ^ {4'h0, wb_ctrl_scie & wb_wen}"),
    ],
)
def test_a_fault_in_a_core_breaks_one_rule(tmp_path, rule, core, file, net, expression):
    check = planted(tmp_path, core, file, net, expression)
    assert check.data["assertion"] == rule
    left_out = [rule, *ALSO_BROKEN.get(rule, ())]
    assert status_without(left_out, tmp_path / check.files["proof"], "rvfi_checks.sv", "abstract") == "PASS"
