"""A proof's status claims no more than was shown."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from units import XORROL_CLAIM, XORROL_RESULT, planted, write_ise, xoodyak_unit

from isecheck.backends.netlist import aig
from isecheck.backends.unit.decode_findings import group_by_cause
from isecheck.flows import prove
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Field, Instruction, InstructionSet, Variant
from isecheck.records.words import WordPattern, count_words, subtract
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.writers.terminal import check_text

XORROL = "xoodyak.xorrol"
NOT_RD_2 = f"{XORROL_CLAIM} && insn_i[11:7] != 2"
ONE_WORD = "insn_i == 32'h4000702b"
SPECIFIED = '[decoder]\npasses = "specified"\n'
SAME_AS_SPECIFIED = "[decoder]\npasses = [{ opcode = 0x2b, funct3 = 7, funct7 = 0x20 }]\n"


def waivers(*findings):
    return "".join(f'[[waivers]]\nfinding = "{finding}"\nreason = "reserved"\n' for finding in findings)


def combinational(claim):
    return xoodyak_unit(claim=claim)


def clocked(claim):
    return f"""
module my_unit (
  input  logic        clk_i, rst_ni, req_valid_i, rsp_ready_i,
  input  logic [31:0] insn_i, rs1_i, rs2_i,
  output logic        claim_o, req_ready_o, rsp_valid_o,
  output logic [31:0] rd_o
);
  assign claim_o = {claim};
  assign req_ready_o = !rsp_valid_o;
  always_ff @(posedge clk_i) begin
    rsp_valid_o <= rst_ni && (rsp_valid_o ? !rsp_ready_i : req_valid_i && claim_o);
    if (req_ready_o) rd_o <= {XORROL_RESULT};
  end
endmodule
"""


@pytest.fixture
def proof(isecheck, tmp_path):
    def run(rtl, manifest="", *options):
        return isecheck("prove", write_ise(tmp_path / "mine", rtl, manifest), "--json", *options)

    return run


@given(st.lists(st.tuples(st.integers(0, 63), st.integers(0, 63)), max_size=6))
def test_words_are_counted_once(pairs):
    patterns = [WordPattern(match & mask, mask) for match, mask in pairs]
    assert count_words(patterns) == sum(any(low in p for p in patterns) for low in range(64)) << 26


@pytest.mark.parametrize("unit", [combinational, clocked])
def test_a_few_waived_words_pass_with_their_count(proof, unit):
    run = proof(unit(NOT_RD_2), waivers("rd 2 is not claimed"))
    assert (run.status, run.statuses) == (0, {XORROL: "pass", "decode": "pass"})
    check = run.check(XORROL, words=32768, covered_words=31744)
    assert check["summary"] == "holds on 31,744 of its 32,768 words; the others are not claimed, and waived"
    assert check["assumptions"] == run.check("decode")["assumptions"]


@pytest.mark.parametrize(
    ("rtl", "covered"),
    [(combinational(ONE_WORD), 1), (clocked(f"{XORROL_CLAIM} && !insn_i[7] && !insn_i[15]"), 8192)],
    ids=["combinational", "clocked"],
)
def test_a_mostly_waived_instruction_does_not_pass(proof, rtl, covered):
    run = proof(rtl, waivers("some words are not claimed"))
    assert (run.status, run.statuses) == (3, {XORROL: "vacuous", "decode": "pass"})
    assert f"only {covered:,} of its 32,768 words" in run.check(XORROL, covered_words=covered)["summary"]


def test_a_wrong_result_on_the_words_that_are_left_still_fails(proof):
    wrong = xoodyak_unit("assign rd_o = ~right;", ONE_WORD)
    assert proof(wrong, waivers("some words are not claimed")).statuses[XORROL] == "fail"


def test_a_waiver_of_illegal_words_leaves_the_instruction_proved(proof):
    run = proof(combinational("(insn_i & 32'hfe00007f) == 32'h4000002b"), waivers("funct3 is ignored"))
    assert (run.status, run.statuses) == (0, {XORROL: "proved", "decode": "pass"})


def test_words_that_are_missed_without_a_waiver_are_counted(proof):
    run = proof(combinational(NOT_RD_2))
    assert run.statuses == {XORROL: "pass", "decode": "fail"}
    assert run.check(XORROL)["summary"] == "holds on 31,744 of its 32,768 words; the others are not claimed"


def test_words_that_a_filter_keeps_away_are_counted(proof):
    even_rd = "[decoder]\npasses = [{ match = 0x2b, mask = 0xff }]\n"
    run = proof(combinational(XORROL_CLAIM), even_rd)
    assert run.statuses == {XORROL: "pass", "decode": "fail"}
    assert "kept away by the core's decoder" in run.check(XORROL, covered_words=16384)["summary"]


@pytest.mark.parametrize(("claim", "status"), [(XORROL_CLAIM, "proved"), (NOT_RD_2, "pass")])
def test_a_decoder_too_large_to_list_leaves_proved_to_its_proof(tmp_path, monkeypatch, claim, status):
    monkeypatch.setattr(aig, "_MAX_CUBES", 0)
    # The proof of everything at once would settle the decoder first.
    monkeypatch.setattr("isecheck.stages.prove.combinational._WHOLE_SECONDS", 0.001)
    ise = load_ise(str(write_ise(tmp_path / "mine", combinational(claim))))
    instruction, _ = run_jobs(prove.jobs_for(ise), Settings(tmp_path / "out", use_cache=False))
    assert instruction.status == status


def test_a_stateful_instruction_that_is_partly_claimed_is_not_proved(isecheck, tmp_path):
    whole = "32'b1000010_00000_00000_100_?????_0101011"
    run = isecheck(
        "prove", "xacc", *planted(tmp_path, "xacc", {whole: f"{whole} && insn_i[11:7] != 2"}), "--json"
    )
    (partly,) = (check for check in run.checks if check["status"] == "pass")
    assert (partly["covered_words"], partly["words"]) == (31, 32)
    assert sorted(run.statuses.values()) == ["fail", "pass", "proved", "proved"]


@pytest.mark.parametrize(
    ("unit", "decoder"),
    [(combinational, SPECIFIED), (combinational, SAME_AS_SPECIFIED), (clocked, SPECIFIED)],
)
def test_a_decoder_that_is_wholly_assumed_is_skipped(proof, unit, decoder):
    run = proof(unit("1'b1"), decoder)
    assert (run.status, run.statuses) == (0, {XORROL: "proved", "decode": "skipped"})
    assert "assumed to stop every illegal word" in run.check("decode")["summary"]


def test_a_decoder_that_is_wholly_waived_is_skipped(proof):
    run = proof(
        combinational("1'b1"),
        "[decoder]\npasses = [{ opcode = 0x2b, funct7 = 0x20 }]\n" + waivers("funct3 is ignored"),
    )
    assert (run.status, run.statuses) == (0, {XORROL: "proved", "decode": "skipped"})


def test_behind_such_a_decoder_a_missed_word_and_a_wrong_result_still_fail(proof):
    assert proof(combinational("insn_i[11:7] != 2"), SPECIFIED).statuses["decode"] == "fail"
    wrong = proof(xoodyak_unit("assign rd_o = ~right;", "1'b1"), SPECIFIED)
    assert wrong.statuses == {XORROL: "fail", "decode": "skipped"}


def test_the_top_is_shown_once_and_a_module_above_it_is_pointed_out(isecheck, tmp_path):
    folder = write_ise(tmp_path / "mine", xoodyak_unit(), 'top = "my_unit"')
    for _ in ("fresh", "cached"):
        said = isecheck("prove", folder).stdout
        assert (said.count("top          my_unit\n"), "not checked" in said) == (1, False)
    outer = "module outer (input [31:0] a, output [31:0] y); my_unit u (a, a, a, , y); endmodule\n"
    write_ise(folder, xoodyak_unit() + outer, 'top = "my_unit"')
    check = isecheck("prove", folder, "--json").check(XORROL, top="my_unit")
    assert [module.split()[0] for module in check["above_top"]] == ["outer"]
    said = isecheck("prove", folder).stdout
    assert "from the cache" in said
    assert said.count("not checked  outer (") == 1


def test_an_overlap_is_shown_with_a_proved_instruction():
    check = Check("prove", "a", "mine", status=Status.PROVED, data={"overlap": "a takes 2 words of b"})
    assert check_text(check, Path()) == "PROVED  mine  a\n  overlap      a takes 2 words of b"


@pytest.mark.nightly
def test_the_check_of_a_core_counts_its_waived_words(proof):
    run = proof(combinational(NOT_RD_2), waivers("rd 2 is not claimed"), "--core", "picorv32")
    assert "on 31,744 of the 32,768 legal words" in run.check("picorv32", status="bounded")["summary"]


def causes(claimed, *encodings, excluded=()):
    """The findings on a unit that claims these patterns, for instructions with these funct7 and funct3."""
    fields = (
        Field("constant", "funct7", 25, 7),
        Field("constant", "funct3", 12, 3),
        Field("register", "rd", 7, 5),
        Field("constant", "opcode", 0, 7),
    )
    words = [funct7 << 25 | funct3 << 12 | 0x0B for funct7, funct3 in encodings]
    instructions = tuple(
        Instruction(f"i{n}", (), fields, word, 0xFE00707F, (Variant(word, ()),), 0, 1, "", excluded=excluded)
        for n, word in enumerate(words)
    )
    claims = aig.Claims(claimed, subtract([WordPattern(0, 0)], claimed))
    return [
        (finding.cause, finding.instruction)
        for finding in group_by_cause(InstructionSet(32, instructions), claims)
    ]


def test_a_bit_that_tells_instructions_apart_is_not_called_ignored():
    found = causes([WordPattern(0x0B, 0xFC00007F)], (0, 7), (1, 6))
    assert found == [("funct3 is ignored", "i0"), ("funct3 is ignored", "i1")]


def test_a_bit_that_is_ignored_as_well_is_still_found():
    found = causes(
        [WordPattern(0x0B, 0xFC00007F), WordPattern(0x8000000B, 0xFC00007F)], (0, 7), (1, 6), (64, 0)
    )
    assert [name for cause, name in found if cause == "funct3 is ignored"] == ["i0", "i1", "i2"]
    assert len(found) > 3
    assert not [cause for cause, _ in found if cause.startswith("other words")]


def test_a_register_that_a_guard_excludes_is_named():
    found = causes([WordPattern(0x700B, 0xFE00707F)], (0, 7), excluded=(WordPattern(0x800, 0x800),))
    assert found == [("rd 16..31 is accepted", "i0")]
