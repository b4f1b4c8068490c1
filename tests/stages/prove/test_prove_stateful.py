"""Proofs of units with state or memory, and planted faults whose counterexamples must replay."""

import dataclasses
import re
import shlex

import pytest
from units import planted

from isecheck.backends.formal import ProofDir, sby
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import Review
from isecheck.readers.manifest import load_ise
from isecheck.records.words import WordPattern
from isecheck.stages.prove.stateful.cases import families
from isecheck.stages.prove.stateful.control import find_control
from isecheck.stages.prove.stateful.design import StatefulDesign
from isecheck.stages.prove.stateful.induction import Idle, Induction, planned

nightly = pytest.mark.nightly

TAKEN_SWAP = "      if (taken && is_swap) begin"
SUM_PORT = "assign state_sum_o        = sum_q;"
STALLED = "rsp_valid_o && !rsp_ready_i"
# The next request may be taken, and read the sum, before the unit is ever idle.
SPOILT_SUM = "(state|result) differs from the specification"


def also(condition, statement):
    return {TAKEN_SWAP: f"      if ({condition}) {statement};\n{TAKEN_SWAP}"}


def refuted(isecheck, tmp_path, name, edits, replay_says=""):
    """The run, and the one check with a counterexample. Its file fails on the unit and passes on the Sail."""
    run = isecheck("prove", name, *planted(tmp_path, name, edits), "--json")
    assert run.status == 1, run.stdout
    (check,) = (check for check in run.checks if "counterexample" in check)
    assert check["status"] == "fail"
    assert {"insn", "rs1", "rs2", "expected", "actual", "sequence"} <= check["counterexample"].keys()
    assert b"u_step" in (tmp_path / "out" / check["files"]["waveform"]).read_bytes()
    replayed = isecheck(*shlex.split(check["details"]["rerun"])[1:])
    assert replayed.status == 1, replayed.stdout + replayed.stderr
    assert replay_says in replayed.stdout
    assert isecheck("replay", name, tmp_path / "out" / check["files"]["case"]).status == 0
    return run, check


def mnemonics(check):
    return [step["text"].split()[0] for step in check["counterexample"]["sequence"]]


@pytest.mark.parametrize(
    "name",
    [
        "xacc",
        *(
            pytest.param(n, marks=nightly)
            for n in ("hokster", "eliminate", "crisax-block", "crisax-procedure")
        ),
    ],
)
def test_built_in_units_are_proved(isecheck, name):
    run = isecheck("prove", name, "--json")
    assert (run.status, {check["status"] for check in run.checks}) == (0, {"proved"})


@nightly
def test_the_folder_reruns_with_the_lowering_of_symbiyosys_itself(isecheck, tmp_path):
    run = isecheck("prove", "xpair", "--json")
    assert (run.status, set(run.statuses.values())) == (0, {"proved"})
    config = tmp_path / "out" / run.check("xpair.load")["files"]["proof"]
    results = sby.run(config, ["induction_plain", "reach"], 900, traces=False)
    assert (results["induction_plain"].status, results["reach"].status) == ("PASS", "FAIL")
    assert results["reach"].failed == {f"IsMissed_{number}" for number in range(3)}


@nightly
def test_a_wrong_result_fails_only_its_instruction(isecheck, tmp_path):
    edits = {"is_swap ? sum_q :": "is_swap ? sum_q ^ 32'(sum_q == 32'hcafef00d) :"}
    run, check = refuted(isecheck, tmp_path, "xacc", edits)
    assert run.statuses == dict.fromkeys(run.statuses, "proved") | {"xacc.swap": "fail"}
    found = check["counterexample"]
    assert (found["expected"], found["actual"], len(found["sequence"])) == ("0xcafef00d", "0xcafef00c", 2)


@pytest.mark.nightly
def test_a_call_of_another_sub_unit_disturbs_a_counter(isecheck, tmp_path):
    edits = {".call_i(call[Amc])": ".call_i(call[Amc] || (call[Gsp] && state_gsp_calls_o == 5'd22))"}
    run, check = refuted(isecheck, tmp_path, "hokster", edits)
    assert (check["name"], check["counterexample"]["what"]) == ("gsp", "amc_calls")
    assert mnemonics(check) == ["gsp"] * 23
    other = run.check("amc")
    assert other["status"] == "bounded"
    assert "the fault in gsp breaks the induction" in other["summary"]


@nightly
def test_an_unclaimed_word_disturbs_a_call_counter(isecheck, tmp_path):
    edits = {
        ".call_i(call[Amc])": ".call_i(call[Amc] || (req_valid_i && req_ready_o && insn_i == 32'h1234500b))"
    }
    _, check = refuted(isecheck, tmp_path, "hokster", edits)
    assert check["summary"] == "a word that is not taken changes the state"
    assert check["counterexample"]["insn"] == "0x1234500b"


@nightly
def test_a_fault_46_calls_deep(isecheck, tmp_path):
    edits = {
        "calls_q == 5'd22 ? '0 :": "calls_q == 5'd22 ? 5'(wrapped_q) :",
        "  logic [4:0]       calls_q;": """  logic [4:0] calls_q;
  logic wrapped_q;
  always_ff @(posedge clk_i) wrapped_q <= rst_ni && (wrapped_q || (call_i && calls_q == 5'd22));""",
    }
    _, check = refuted(isecheck, tmp_path, "hokster", edits)
    assert mnemonics(check) == ["gsp"] * 46


@nightly
def test_a_fault_that_needs_the_whole_state_file_loaded(isecheck, tmp_path):
    needle = "{8{32'hdeadbeef, 32'h0badf00d}}"
    edits = {
        "if (taken) rd_o <= effect.rd;": f"if (taken) rd_o <= effect.rd ^ 32'(is_get && state_o == {needle});"
    }
    _, check = refuted(isecheck, tmp_path, "crisax-atomic-wide", edits)
    assert (check["name"], len(mnemonics(check))) == ("crisax.get", 9)


@pytest.mark.parametrize(
    ("edits", "summary", "shown"),
    [
        pytest.param(
            also("req_valid_i && insn_i == 32'h1234500b", "overflowed_q <= 1'b1"),
            "a word that is not taken changes the state",
            "unclaimed .word 0x1234500b",
            id="foreign word",
        ),
        pytest.param(
            {"      overflowed_q <= 1'b0;\n    end else": "    end else"},
            "state after a reset differs from the specification",
            "reset",
            id="survives reset",
        ),
        pytest.param(
            also(STALLED, "sum_q <= sum_q + 1"),
            SPOILT_SUM,
            "(stalled)",
            id="stall",
            marks=nightly,
        ),
        pytest.param(
            also("req_valid_i && is_swap && !req_ready_o", "sum_q <= rs1_i"),
            SPOILT_SUM,
            "waits xacc.swap",
            id="untaken request",
            marks=nightly,
        ),
        pytest.param(
            {"if (taken) rd_o": "if (req_valid_i && claim_o) rd_o"},
            "rd_o changes under a stall",
            "waits xacc",
            id="answer changes",
            marks=nightly,
        ),
    ],
)
def test_faults_between_requests_fail_every_instruction(isecheck, tmp_path, edits, summary, shown):
    run, check = refuted(isecheck, tmp_path, "xacc", edits)
    assert run.statuses == dict.fromkeys(run.statuses, "fail") | {"decode": "proved"}
    assert re.fullmatch(summary, check["summary"])
    assert shown in check["details"]["cycles"]
    assert len(mnemonics(check)) <= 3


@nightly
def test_a_port_that_shows_the_right_state_cannot_hide_a_wrong_one(isecheck, tmp_path):
    honest = """logic [31:0] shown_q;
  always_ff @(posedge clk_i)
    shown_q <= !rst_ni ? 1 : !taken || is_overflow ? shown_q : is_swap ? rs1_i : shown_q + rs1_i;
  assign state_sum_o = shown_q;"""
    edits = {SUM_PORT: honest, "sum_q        <= rs1_i;": "sum_q <= rs1_i ^ 32'h100;"}
    run = isecheck("prove", "xacc", *planted(tmp_path, "xacc", edits), "--json")
    assert run.status == 1
    assert "proved" not in {run.statuses[name] for name in ("xacc.swap", "xacc.add")}
    check = run.check("xacc.swap")
    assert (check["property"], mnemonics(check)) == ("ResultMatchesSpec", ["xacc.swap"] * 2)
    assert isecheck(*shlex.split(check["details"]["rerun"])[1:]).status == 1


@nightly
def test_a_constant_port_proves_nothing(isecheck, tmp_path):
    run = isecheck(
        "prove", "xacc", *planted(tmp_path, "xacc", {SUM_PORT: "assign state_sum_o = 1;"}), "--json"
    )
    assert (run.status, run.statuses["xacc.overflow"]) == (1, "bounded")
    assert run.check("xacc.add")["details"]["differs"] == "sum, as state_sum_o shows it"


@nightly
def test_a_hidden_copy_of_the_state_needs_no_invariant_from_the_user(isecheck, tmp_path):
    copy = """logic [31:0] inverse_q;
  always_ff @(posedge clk_i)
    inverse_q <= !rst_ni ? ~32'd1 : !taken || is_overflow ? inverse_q : is_swap ? ~rs1_i : ~total;
  assign state_sum_o = ~inverse_q;"""
    run = isecheck("prove", "xacc", *planted(tmp_path, "xacc", {SUM_PORT: copy}), "--json")
    assert (run.status, set(run.statuses.values())) == (0, {"proved"})


NEXT_PHASE = "phase_q    <= index_q ? Answer : Offer;"


@pytest.mark.parametrize(
    ("edits", "rule", "access", "actual"),
    [
        pytest.param(
            {"mem_wdata_o  = pair_q[index_q];": "mem_wdata_o = pair_q[index_q] ^ 32'(index_q);"},
            "AccessMatchesSpec", 2, r"store 0x00000001 at 0x00000004", id="wrong", marks=nightly,
        ),
        pytest.param(
            {NEXT_PHASE: "phase_q <= index_q || mem_write_o ? Answer : Offer;"},
            "NoAccessIsMissing", 2, "none", id="missing", marks=nightly,
        ),
        pytest.param(
            {
                "  logic taken;": "  logic taken, again_q;",
                NEXT_PHASE: "phase_q <= index_q && !again_q ? Answer : Offer; if (index_q) again_q <= 1'b0;",
                "mem_write_o <= is_store;": "mem_write_o <= is_store; again_q <= is_store;",
                "mem_addr_o <= mem_addr_o + 32'd4;": "if (!index_q) mem_addr_o <= mem_addr_o + 32'd4;",
            },
            "AccessMatchesSpec", 3, "store 0x00000000 at 0x00000004", id="doubled", marks=nightly,
        ),
        pytest.param(
            {
                "mem_addr_o  <= rs1_i;": "mem_addr_o <= is_store ? rs1_i + 32'd4 : rs1_i;",
                "mem_addr_o + 32'd4;": "mem_write_o ? mem_addr_o - 32'd4 : mem_addr_o + 32'd4;",
                "mem_wdata_o  = pair_q[index_q];": "mem_wdata_o = pair_q[!index_q];",
            },
            "AccessMatchesSpec", 1, "store 0x00000000 at 0x00000004", id="reordered",
        ),
    ],
)  # fmt: skip
def test_faulty_memory_accesses(isecheck, tmp_path, edits, rule, access, actual):
    run, check = refuted(isecheck, tmp_path, "xpair", edits)
    found = check["counterexample"]
    assert (check["name"], check["property"], found["what"]) == ("xpair.store", rule, f"access {access}")
    assert re.fullmatch(actual, found["actual"])
    assert run.statuses["xpair.xor"] == "proved"


@nightly
def test_latency_that_depends_on_loaded_data(isecheck, tmp_path):
    edits = {
        NEXT_PHASE: f"{NEXT_PHASE} slow_q <= index_q && !mem_write_o && mem_rdata_i == 32'h600d;",
        "  logic taken;": "  logic taken, slow_q;",
        "    if (!rst_ni) begin": "    slow_q <= 1'b0;\n    if (!rst_ni) begin",
        "(phase_q == Answer && rsp_ready_i);": "(rsp_valid_o && rsp_ready_i);",
        "(phase_q == Answer && rsp_ready_i) begin": "(rsp_valid_o && rsp_ready_i) begin",
        "rsp_valid_o  = phase_q == Answer;": "rsp_valid_o = phase_q == Answer && !slow_q;",
    }
    _, check = refuted(isecheck, tmp_path, "xpair", edits, "latency depends on operand values")
    assert (check["name"], check["property"]) == ("xpair.load", "TimingIgnoresOperands")


@nightly
@pytest.mark.parametrize(
    ("name", "edits", "rule"),
    [
        ("xpair", {"(phase_q == Offer && mem_ready_i)": "(phase_q == Offer)"}, "AccessWaitsForReady"),
        ("xacc", {"if (req_ready_o) rsp_valid_o <= taken;": "rsp_valid_o <= taken;"}, "AnswerWaitsForReady"),
        ("xacc", {"rsp_valid_o <= taken;": "rsp_valid_o <= req_valid_i;"}, "AnswerHasRequest"),
        ("xpair", {NEXT_PHASE: "phase_q <= index_q ? Wait : Offer;"}, "RequestIsAnswered"),
        ("eliminate-area", {"(take && !is_access) || (done &&": "take || (done &&"}, "ClearIsAllowed"),
    ],
)
def test_broken_handshakes(isecheck, tmp_path, name, edits, rule):
    _, check = refuted(isecheck, tmp_path, name, edits)
    assert check["property"] == rule


@nightly
def test_results_are_proved_although_the_decoder_claims_too_much(isecheck, tmp_path):
    run, check = refuted(isecheck, tmp_path, "xacc", {"1000000_00000_?????_010": "1000000_????0_?????_010"})
    assert run.statuses == dict.fromkeys(run.statuses, "proved") | {"decode": "fail"}
    assert "bits 21..24 are ignored" in check["details"]["findings"]
    assert "no illegal word" in run.check("xacc.add")["assumptions"][0]


def test_a_wrong_guess_proves_nothing(tmp_path):
    ise = load_ise("xpair")
    design = StatefulDesign(ise, elaborate(ise), Review((), ()), ProofDir(tmp_path, 900))
    control = find_control(design)
    plan = planned(design, control)
    short = [dataclasses.replace(case, second_flush=min(case.second_flush, 2)) for case in plan.cases[:-1]]
    idle_only = dataclasses.replace(control, cubes=tuple(c for c in control.cubes if c & WordPattern(0, 1)))
    data = next(bit for bit in design.wiring.visible_bits if bit not in control.bits)
    first = Induction(design, control, dataclasses.replace(plan, cases=tuple(short))).prove()
    assert {"CasesAreComplete", "FlushesEnd"} <= first.failed
    second = Induction(design, idle_only, plan, {data: Idle(None, False)}).prove()
    assert {"ControlIsAsListed", "HiddenDataIsAsGuessed"} <= second.failed


def test_leaving_out_legal_words_proves_nothing(tmp_path, monkeypatch):
    ise = load_ise("xacc")
    design = StatefulDesign(ise, elaborate(ise), Review((), ()), ProofDir(tmp_path, 900))
    # Each register field is taken for a constant.
    narrow = [
        dataclasses.replace(f, fixed=WordPattern(f.fixed.match, 2**32 - 1)) for f in families(design.table)
    ]
    monkeypatch.setattr("isecheck.stages.prove.stateful.induction.families", lambda _: narrow)
    control = find_control(design)
    assert "CasesAreComplete" in Induction(design, control, planned(design, control)).prove().failed


def test_running_out_of_time_is_no_proof(isecheck):
    run = isecheck("prove", "xacc", "--json", "--no-cache", "--timeout", "0.001")
    assert (run.status, set(run.statuses.values())) == (3, {"timeout"})


def test_checks_that_take_each_instruction_alone_say_so(isecheck):
    run = isecheck("prove", "xpair", "--core", "picorv32", "--json")
    assert (run.status, run.statuses) == (3, {"picorv32": "skipped"})
    assert all("memory" in check["summary"] for check in run.checks)
    run = isecheck("speed", "xpair")
    assert (run.status, "has state or memory" in run.stderr) == (2, True)
