"""Right units are proved, and wrong ones are refuted with the operands that show it."""

import os
import shlex
import subprocess

import pytest
from units import ascon_unit, write_ise, xoodyak_unit, xorrol

from isecheck.backends.formal import sby

RV32_ISES = [
    *("zbkb", "zbkx", "zbkc", "zkne", "zknd", "ascon", "elephant", "gift-bs", "gift-fs", "grain"),
    *("photon", "romulus-tb", "romulus-fs", "sparkle", "tinyjambu", "xoodyak"),
]


@pytest.fixture
def prove(isecheck, tmp_path):
    def run(ise, text, *options):
        (tmp_path / "unit.sv").write_text(text)
        return isecheck("prove", ise, "--rtl", "unit.sv", "--top", "my_unit", "--json", *options)

    return run


def values(check):
    return {name: int(value, 16) for name, value in check["counterexample"].items()}


@pytest.mark.nightly
def test_every_built_in_rv32_unit_is_proved(isecheck):
    run = isecheck("prove", *RV32_ISES, "--json")
    assert (run.status, run.document["status"]) == (0, "pass")
    assert {check["status"] for check in run.checks} == {"proved"}
    assert [c["ise"] for c in run.checks if c["name"] == "decode"] == RV32_ISES
    # 47 of Cheng et al., one of them twice; 12 + 2 + 2 of Zbkb, Zbkx and Zbkc; 4 of AES.
    assert len(run.checks) - len(RV32_ISES) == 48 + 16 + 4
    assert run.document["tools"].keys() >= {"sail", "yosys", "bitwuzla"}
    assert not run.document["tools"].keys() & {"java", "verilator", "clang"}


def test_a_right_unit_of_another_structure_is_proved(prove):
    run = prove("ascon", ascon_unit())
    assert run.statuses == {"ascon.sigma.lo": "proved", "ascon.sigma.hi": "proved", "decode": "proved"}
    assert run.status == 0


def test_one_wrong_operand_pair_is_found_and_can_be_replayed(prove, isecheck, tmp_path):
    wrong = "assign rd_o = right ^ {rs1_i == 32'hdeadbeef && rs2_i == 32'h01234567, 31'b0};"
    run = prove("xoodyak", xoodyak_unit(wrong))
    assert run.status == 1
    assert run.statuses == {"xoodyak.xorrol": "fail", "decode": "proved"}
    check = run.check("xoodyak.xorrol")
    found, right = values(check), xorrol(0xDEADBEEF, 0x01234567)
    assert (found["rs1"], found["rs2"]) == (0xDEADBEEF, 0x01234567)
    assert (found["expected"], found["actual"]) == (right, right ^ 1 << 31)
    assert check["details"]["instruction"] == "xoodyak.xorrol a3, a4, a5"
    assert "differs in bit 31" in check["details"]["actual"]
    assert "xoodyak.sail:" in check["details"]["expected"]
    assert "$enddefinitions" in (tmp_path / "out" / check["files"]["waveform"]).read_text()

    assert isecheck(*shlex.split(check["details"]["rerun"])[1:]).status == 1
    assert isecheck("replay", "xoodyak", tmp_path / "out" / check["files"]["case"]).status == 0


@pytest.mark.parametrize(("low", "number"), [(7, 0), (15, 17), (20, 0)], ids=["rd", "rs1", "rs2"])
def test_one_wrong_register_number_is_found(prove, low, number):
    run = prove("xoodyak", xoodyak_unit(f"assign rd_o = right ^ (insn_i[{low}+:5] == {number});"))
    assert run.status == 1
    assert values(run.check("xoodyak.xorrol"))["insn"] >> low & 31 == number


def test_equal_register_numbers_do_not_tie_the_operands(prove):
    body = "assign rd_o = right ^ (insn_i[19:15] == insn_i[24:20] && rs1_i != rs2_i);"
    found = values(prove("xoodyak", xoodyak_unit(body)).check("xoodyak.xorrol"))
    assert found["expected"] == xorrol(found["rs1"], found["rs2"]) != found["actual"]


def test_only_the_wrong_instruction_fails(prove):
    run = prove("ascon", ascon_unit(flip="insn_i[30] && imm == 3"))
    assert run.statuses == {"ascon.sigma.lo": "proved", "ascon.sigma.hi": "fail", "decode": "proved"}
    assert values(run.check("ascon.sigma.hi"))["insn"] >> 25 == 0b01_00011


def test_claiming_an_undefined_immediate_is_refuted(prove):
    run = prove("ascon", ascon_unit(defined="imm < 5 || imm == 20"))
    assert run.status == 1
    assert run.statuses == {"ascon.sigma.lo": "proved", "ascon.sigma.hi": "proved", "decode": "fail"}
    found = values(run.check("decode"))
    assert (found["insn"] >> 25 & 31, found["expected"], found["actual"]) == (20, 0, 1)
    assert [finding["cause"] for finding in run.check("decode")["findings"]] == ["imm 20 is accepted"]


def test_claiming_nothing_is_refuted_and_proves_no_result(prove):
    run = prove("xoodyak", xoodyak_unit(claim="1'b0"))
    assert run.status == 1
    assert run.statuses == {"xoodyak.xorrol": "vacuous", "decode": "fail"}
    assert values(run.check("decode"))["insn"] & 0xFE00707F == 0x4000702B
    assert "never claimed" in run.check("decode")["details"]["findings"]


def test_a_claim_that_depends_on_an_operand_is_refuted(prove):
    run = prove("xoodyak", xoodyak_unit(claim="(insn_i & 32'hfe00707f) == 32'h4000702b && rs2_i != 77"))
    assert values(run.check("decode"))["rs2"] == 77
    assert "more than insn_i" in run.check("decode")["details"]["findings"]


# Each is wrong only where `hit` is set.
HIDING_PLACES = {
    "x in a mux": "assign r = hit ? 'x : right;",
    "x in a process": "always_comb begin r = 'x; if (!hit) r = right; end",
    "x in a case": "always_comb case (rs1_i) 42: r = 'x; default: r = right; endcase",
    "x that would be harmless as 0": "assign r = right | (32'bx & {32{hit}});",
    "z": "assign r = hit ? 'z : right;",
    "z on an inner net": "wire [31:0] w = hit ? 'z : right; assign r = ~(~w);",
    "undriven net": "wire loose; assign r = right ^ (loose && hit);",
    "select out of range": "wire [1:0] zeros = 0; assign r = right ^ zeros[{hit, 1'b0}];",
    "slice out of range": "wire [39:0] wide = right; assign r = right ^ wide[(hit ? 38 : 32)+:4];",
    "division by zero": "wire [3:0] q = 4'(rs2_i[0]) / 4'(!hit); assign r = right ^ (hit && q != '1);",
    "overlapping unique case": "always_comb unique case (1'b1) 1'(rs1_i >= 42): r = right; "
    "1'(rs1_i <= 42): r = right | 0 * rs2_i; endcase",
    "immediate assume": "always_comb assume (!hit); assign r = right ^ hit;",
    "concurrent assume": "assume property (@(posedge insn_i[0]) !hit); assign r = right ^ hit;",
    "false assume": "always_comb assume (0); assign r = right ^ hit;",
    "ifdef FORMAL": "\n`ifdef FORMAL\nassign r = right;\n`else\nassign r = right ^ hit;\n`endif\n",
}


@pytest.mark.parametrize("body", HIDING_PLACES.values(), ids=HIDING_PLACES)
def test_a_bug_cannot_hide(prove, body):
    run = prove("xoodyak", xoodyak_unit(f"wire hit = rs1_i == 42; logic [31:0] r; {body} assign rd_o = r;"))
    assert run.status == 1
    found = values(run.check("xoodyak.xorrol"))
    assert found["rs1"] == 42
    assert found["expected"] == xorrol(42, found["rs2"]) != found["actual"]


def test_x_on_unclaimed_words_and_the_units_own_assertions_do_no_harm(prove):
    assert (
        prove("xoodyak", xoodyak_unit("assign rd_o = claim_o ? right : 'x; always_comb assert (0);")).status
        == 0
    )


def test_a_time_out_is_no_verdict_and_is_not_cached(prove):
    unit = xoodyak_unit("assign rd_o = ~(~right);")
    run = prove("xoodyak", unit, "--timeout", "0.001", "--no-cache")
    assert (run.status, run.document["status"]) == (3, "inconclusive")
    assert set(run.statuses.values()) == {"timeout"}
    assert prove("xoodyak", unit).status == 0


@pytest.mark.parametrize(
    ("body", "verdict"), [("assign rd_o = right;", "PASS"), ("assign rd_o = 1;", "FAIL")]
)
def test_the_proof_folder_reruns_under_plain_sby(prove, tmp_path, body, verdict):
    prove("xoodyak", xoodyak_unit(body), "--out", "first")
    # The second run may come from the cache, and must leave the folder all the same.
    config = tmp_path / "out" / prove("xoodyak", xoodyak_unit(body)).check("decode")["files"]["proof"]
    rerun = subprocess.run(
        [*sby.launcher(), "-f", config.name],
        cwd=config.parent,
        env=os.environ | sby.environment(),
        check=False,
    )
    assert (config.parent / "prove_all" / "status").read_text().startswith(verdict)
    assert (rerun.returncode == 0) == (verdict == "PASS")


def sail_of(expression):
    return f"""
union clause instruction = OP : (regidx, regidx, regidx)
mapping clause encdec = OP(rs2, rs1, rd)
  <-> 0b0100000 @ encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0101011
mapping clause assembly = OP(rs2, rs1, rd)
  <-> "op" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1) ^ sep() ^ reg_name(rs2)
function clause execute OP(rs2, rs1, rd) = {{
  X(rd) = {expression};
  RETIRE_SUCCESS
}}
"""


def test_the_preludes_operations_translate_faithfully(isecheck, tmp_path):
    expression = (
        "shift_bits_right_arith(X(rs1), X(rs2)[4..0]) + sign_extend(X(rs2)[7..0]) - (X(rs1) <<< X(rs2)[9..5])"
        " + (if X(rs1) <_s X(rs2) then zero_extend(0b1) else zeros())"
    )
    body = """wire [31:0] shifted = $signed(rs1_i) >>> rs2_i[4:0];
      wire [63:0] twice = {rs1_i, rs1_i} << rs2_i[9:5];
      wire less = $signed(rs1_i) < $signed(rs2_i);
      assign rd_o = shifted + {{24{rs2_i[7]}}, rs2_i[7:0]} - twice[63:32] + less;"""
    write_ise(tmp_path / "mix", xoodyak_unit(body), sail=sail_of(expression))
    assert isecheck("prove", "mix", "--json").statuses == {"op": "proved", "decode": "proved"}


def test_a_result_with_constant_and_repeated_bits_is_proved(isecheck, tmp_path):
    unit = xoodyak_unit("assign rd_o = {{2{rs1_i[7:0]}}, 4'b1010, rs2_i[7:0], 4'b0001};")
    write_ise(tmp_path / "pad", unit, sail=sail_of("X(rs1)[7..0] @ X(rs1)[7..0] @ 0xA @ X(rs2)[7..0] @ 0x1"))
    assert isecheck("prove", "pad", "--json").statuses == {"op": "proved", "decode": "proved"}


def test_sail_that_reads_rd_needs_a_third_port(isecheck, tmp_path):
    write_ise(tmp_path / "acc", xoodyak_unit("assign rd_o = rs1_i;"), sail=sail_of("X(rs1) ^ X(rd)"))
    run = isecheck("prove", "acc")
    assert run.status == 2
    assert 'no port "rs3_i", on which op gets the old value of rd' in run.stderr
