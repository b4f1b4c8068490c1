"""Units with an interface other than the native one, from their manifest to their verdicts."""

import pytest
from attached_units import FAULTS, UNITS, attached_ise
from folders import REPOSITORY
from isolation import nightly
from units import XORROL_CLAIM, XORROL_RESULT, write_ise, xorrol

XORROL = "xoodyak.xorrol"
CORE_DECODES = ("cfu", "rocc", "rocc_accumulator")
PASS_THROUGH = f"""
module link (
  input  logic clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  assign claim_o = {XORROL_CLAIM};
  assign {{req_ready_o, rsp_valid_o}} = {{rsp_ready_i, req_valid_i && claim_o}};
  assign rd_o = {XORROL_RESULT};
endmodule
"""
AS_CFU = """interface = "cfu"
[rtl.ports]
clk_i = "clk"
rst_ni = "!reset"
req_valid_i = "cmd_valid"
req_ready_o = "cmd_ready"
insn_i = "{cmd_payload_function_id[9:3], 10'b0, cmd_payload_function_id[2:0], 12'h02b}"
rs1_i = "cmd_payload_inputs_0"
rs2_i = "cmd_payload_inputs_1"
rsp_valid_o = "rsp_valid"
rsp_ready_i = "rsp_ready"
rd_o = "rsp_payload_outputs_0"
"""
IGNORES_RS2 = """
union clause instruction = ROL5 : (regidx, regidx, regidx)
mapping clause encdec = ROL5(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
mapping clause assembly = ROL5(rs2, rs1, rd)
  <-> "rol5" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute ROL5(rs2, rs1, rd) = { X(rd) = X(rs1) <<< 5; RETIRE_SUCCESS }
"""


def rarely_wrong(operand):
    return {"wire [31:0] right = ": f"wire [31:0] right = 32'({operand} == 32'h1badcafe) ^ "}


@pytest.mark.parametrize(
    "unit",
    [
        "fixed",
        "cfu",
        "pcpi",
        "rocc",
        "xif_1_0",
        *map(nightly, ["xif_0_2", "rocc_accumulator"]),
        pytest.param(
            "xif_accumulator",
            marks=[pytest.mark.nightly, pytest.mark.xfail(reason="PDR does not close it, so it is bounded")],
        ),
    ],
)
def test_a_right_unit_is_proved(isecheck, tmp_path, unit):
    run = isecheck("prove", attached_ise(tmp_path, unit), "--json")
    *instructions, decode = run.checks
    assert {check["status"] for check in instructions} == {"proved"}, run.stdout
    assert decode["status"] == ("skipped" if unit in CORE_DECODES else "proved")
    assert all(check["assumptions"] and check["covers"] for check in instructions)
    assert run.status == 0


@pytest.mark.parametrize(
    ("unit", "operand"),
    [
        ("fixed", "a_q"),
        nightly("cfu", "a_q"),
        nightly("pcpi", "pcpi_rs1"),
        nightly("rocc", "a"),
        nightly("xif_1_0", "a"),
        nightly("xif_0_2", "a_q"),
    ],
)
def test_a_rare_fault_in_the_datapath_is_refuted_and_replayed(isecheck, tmp_path, unit, operand):
    folder = attached_ise(tmp_path, unit, rarely_wrong(operand))
    check = isecheck("prove", folder, "--json").check(XORROL)
    found = {name: int(value, 16) for name, value in check["counterexample"].items()}
    assert (check["status"], found["rs1"]) == ("fail", 0x1BADCAFE)
    assert found["expected"] == xorrol(found["rs1"], found["rs2"]) == found["actual"] ^ 1
    case = tmp_path / "out" / check["files"]["case"]
    assert isecheck("replay", folder, case, "--on", "rtl").status == 1
    assert isecheck("replay", attached_ise(tmp_path / "right", unit), case, "--on", "rtl").status == 0


@pytest.mark.parametrize(
    ("unit", "fault"), [("cfu", "ReadsOperandTooLate"), nightly("xif_0_2", "ReadsOperandTooSoon")]
)
def test_a_result_that_needs_a_polite_core_is_refuted(isecheck, tmp_path, unit, fault):
    check = isecheck("prove", attached_ise(tmp_path, unit, FAULTS[unit][fault]), "--json").check(XORROL)
    assert (check["status"], check["property"], check["single_request"]) == (
        "fail",
        "AnswerIsAsAlone",
        "proved",
    )


def test_a_broken_rule_is_shown_on_the_pins_and_the_result_is_checked_too(isecheck, tmp_path):
    edits = {" || rsp_valid && !rsp_ready": "", "<= right;": "<= right ^ 32'(a_q == 5);"}
    check = isecheck("prove", attached_ise(tmp_path, "cfu", edits), "--json").check(XORROL)
    assert (check["status"], check["properties"]) == ("fail", ["ResponseWaitsForReady"])
    assert check["clause"] in check["details"]["rule"]
    assert "cmd_valid inputs_0=" in check["details"]["cycles"]
    assert (check["single_request"], check["single_request_counterexample"]["rs1"]) == ("fail", "0x00000005")


def test_a_pass_through_handshake_is_no_native_one_but_a_cfu(isecheck, tmp_path):
    native = isecheck("prove", write_ise(tmp_path / "native", PASS_THROUGH), "--json").check(XORROL)
    assert (native["status"], native["single_request"]) == ("fail", "proved")
    run = isecheck("prove", write_ise(tmp_path / "link", PASS_THROUGH, AS_CFU), "--json")
    assert run.statuses == {XORROL: "proved", "decode": "skipped"}


@pytest.mark.nightly
@pytest.mark.parametrize(("latency", "status"), [(1, "fail"), (2, "proved"), (3, "fail")])
def test_a_bare_pipeline_is_held_to_its_latency(isecheck, tmp_path, latency, status):
    edits = {
        "clk_i, rst_ni, req_valid_i": "clk_i",
        "claim_o, rsp_valid_o": "claim_o",
        "    {rsp_valid_o, valid_q} <= rst_ni ? {valid_q, req_valid_i && claim_o} : 2'b00;": "",
    }
    folder = attached_ise(tmp_path, "fixed", edits, f'interface = "fixed"\nlatency = {latency}')
    assert isecheck("prove", folder, "--json").statuses == {XORROL: status, "decode": "proved"}


@pytest.mark.nightly
@pytest.mark.parametrize("unit", ["pcpi", "xif_1_0"])
def test_an_illegal_word_that_the_unit_takes_is_found_replayed_and_waived(isecheck, tmp_path, unit):
    edits = {"32'hfe00707f": "32'hfc00707f"}
    run = isecheck("prove", folder := attached_ise(tmp_path, unit, edits), "--json")
    assert run.statuses == {XORROL: "proved", "decode": "fail"}
    (finding,) = run.check("decode")["findings"]
    assert finding["cause"] == "bit 25 is ignored"
    assert (
        isecheck(
            "replay", folder, tmp_path / "out" / run.check("decode")["files"]["case"], "--on", "rtl"
        ).status
        == 1
    )
    waived = f'{UNITS[unit][1]}\n[[waivers]]\nfinding = "bit 25 is ignored"\nreason = "it is reserved"'
    run = isecheck("prove", attached_ise(tmp_path, unit, edits, waived), "--json")
    assert run.statuses == {XORROL: "proved", "decode": "pass"}


@pytest.mark.nightly
def test_a_unit_that_misses_an_early_commit_needs_a_core_that_sends_none(isecheck, tmp_path):
    edits = {"goes_on && early_commit_q || ": "", "goes_on && early_kill_q || ": ""}
    check = isecheck("prove", attached_ise(tmp_path, "xif_1_0", edits), "--json").check(XORROL)
    assert check["status"] == "fail" and "RequestIsAnswered" in check["properties"]
    folder = attached_ise(tmp_path, "xif_1_0", edits, 'interface = "cv-x-if"\nearly_commit = false')
    check = isecheck("prove", folder, "--json").check(XORROL)
    assert check["status"] == "proved" and "only after the cycle of its issue" in check["assumptions"][-1]


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("unit", "fault", "rule"),
    [
        ("rocc_accumulator", "SwapsUnderStall", "ResultMatchesSpec"),
        # A swap that follows at once reads the wrong sum before the unit is idle.
        ("rocc_accumulator", "RarelyAddsWrongly", "StateMatchesSpec ResultMatchesSpec"),
        ("xif_accumulator", "AddsWhenKilled", "StateMatchesSpec"),
    ],
)
def test_a_fault_in_state_is_refuted(isecheck, tmp_path, unit, fault, rule):
    folder = attached_ise(
        tmp_path, unit, FAULTS[unit][fault], UNITS[unit][1].replace("\n", "\nstate_latency = 0\n", 1)
    )
    run = isecheck("prove", folder, "--json")
    assert run.status == 1
    assert run.check("xacc.add")["property"] in rule.split()


@pytest.mark.nightly
@pytest.mark.parametrize(("fault", "result"), [(None, "proved"), ("RarelyAddsWrongly", "fail")])
def test_the_datapath_of_a_unit_with_state_is_checked_beside_a_broken_rule(isecheck, tmp_path, fault, result):
    edits = {"!io_resp_valid || io_resp_ready;": "1'b1;", **FAULTS["rocc_accumulator"].get(fault, {})}
    check = isecheck("prove", attached_ise(tmp_path, "rocc_accumulator", edits), "--json").check("xacc.add")
    assert (check["status"], check["property"]) == ("fail", "BusyWhileUnanswered")
    assert check["single_request"] == result


@pytest.mark.nightly
def test_a_unit_need_not_wait_for_a_source_that_the_sail_ignores(isecheck, tmp_path):
    edits = {"(&xif.issue_req.rs_valid &&": "(xif.issue_req.rs_valid[0] &&"}
    check = isecheck("prove", attached_ise(tmp_path, "xif_0_2", edits), "--json").check(XORROL)
    assert (check["status"], check["property"]) == ("fail", "AcceptWaitsForOperands")
    folder = attached_ise(tmp_path, "xif_0_2", {**edits, " ^ {b_q[17:0], b_q[31:18]}": ""})
    (folder / "rol.sail").write_text(IGNORES_RS2)
    manifest = folder / "ise.toml"
    manifest.write_text(manifest.read_text().replace('builtin = "xoodyak"', 'sources = ["rol.sail"]'))
    assert isecheck("prove", folder, "--json").statuses == {"rol5": "proved", "decode": "proved"}


@pytest.mark.nightly
def test_a_unit_with_state_is_held_to_its_decoder(isecheck, tmp_path):
    edits = {"32'hfff07fff": "32'hffe07fff", "writeback_o = swap || overflow": "writeback_o = swap"}
    decode = isecheck("prove", attached_ise(tmp_path, "xif_accumulator", edits), "--json").check("decode")
    assert (decode["status"], decode["findings"][0]["cause"]) == ("fail", "bit 20 is ignored")


@pytest.mark.nightly
def test_a_native_unit_needs_no_state_ports(isecheck, tmp_path):
    text = (REPOSITORY / "rtl" / "examples" / "xacc_unit.sv").read_text().replace("state_", "hidden_")
    state = '[rtl.state]\nsum = "sum_q"\noverflowed = "overflowed_q"'
    run = isecheck("prove", write_ise(tmp_path / "mine", text, state, 'builtin = "xacc"'), "--json")
    assert set(run.statuses.values()) == {"proved"}


@pytest.mark.nightly
@pytest.mark.parametrize("unit", UNITS)
def test_a_unit_runs_on_the_core(isecheck, tmp_path, unit):
    run = isecheck("archtest", attached_ise(tmp_path, unit), "--json")
    assert run.status == 0 and "pass" in run.statuses.values(), run.stdout


@pytest.mark.nightly
@pytest.mark.parametrize("unit", ["fixed", "cfu"])
def test_mutants_of_the_unit_are_killed(isecheck, tmp_path, unit):
    (check,) = isecheck("mutate", attached_ise(tmp_path, unit), "--mutants", 4, "--json").checks
    assert check["status"] == "pass" and check["killed"] > 0


@pytest.mark.parametrize(
    ("unit", "manifest", "edits", "message"),
    [
        (
            "fixed",
            'interface = "fixed"',
            {},
            '"rtl.latency" is missing; the interface "fixed" needs the rising',
        ),
        ("fixed", 'interface = "fixed"\nlatency = 65', {}, '"rtl.latency" must be from 0 to 64'),
        (
            "cfu",
            'interface = "cfu"\nlatency = 1',
            {},
            'has no effect with the interface "cfu"; it belongs to "fixed"',
        ),
        ("cfu", 'interface = "cvxif"', {}, 'did you mean "cv-x-if"'),
        ("cfu", 'interface = "pcpi"', {}, 'no port "pcpi_valid", which the interface "pcpi" has'),
        (
            "xif_1_0",
            None,
            {"logic [2:0] id_t": "logic [7:0] id_t"},
            "issue_req.id has 8 bits, and the limit is 5",
        ),
        ("rocc_accumulator", 'interface = "rocc"', {}, "name the signal that holds the Sail's register sum"),
        (
            "rocc_accumulator",
            'interface = "rocc"\nstate.summ = "x"',
            {},
            'no register of the Sail; did you mean "sum"',
        ),
        (
            "rocc_accumulator",
            'interface = "rocc"\nstate.sum = "a; b"',
            {},
            "must name a signal below the top module",
        ),
        (
            "rocc_accumulator",
            None,
            {"x_q, sum_q;": "x_q;\n  logic [32:0] sum_q;"},
            "rtl.state.sum must name 32 bits",
        ),
        (
            "rocc_accumulator",
            'interface = "rocc"\nstate = {sum = "sum", overflowed = "overflowed_q"}',
            {},
            "'sum'",
        ),
    ],
)
def test_bad_input_is_refused_with_its_cause(isecheck, tmp_path, unit, manifest, edits, message):
    run = isecheck("prove", attached_ise(tmp_path, unit, edits, manifest))
    assert run.status == 2 and message in run.stderr, run.stderr
