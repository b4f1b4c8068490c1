"""What a failed check shows of its case."""

import pytest

from isecheck.backends import sail
from isecheck.backends.counterexample import CASE_FILE, Counterexample
from isecheck.errors import ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Step


@pytest.fixture(scope="module")
def rotation():
    """A word of Xoodyak on two zeros, for which the Sail gives 0."""
    ise = load_ise("xoodyak")
    instruction = sail.table(ise).instructions[0]
    word = instruction.encode(instruction.variants[0], rd=10, rs1=11, rs2=12)
    return Counterexample(ise, [Step(Operands(word, 0, 0))])


@pytest.mark.parametrize(
    "said", [{"claimed": False}, {"claimed": True, "rd": 1}, {"rd": 1}, {"holds": False}]
)
def test_what_the_sail_does_not_bear_out_is_an_error(rotation, said):
    rotation.confirm(claimed=True, rd=0)
    with pytest.raises(ToolError, match="does not confirm the counterexample"):
        rotation.confirm(**said)


def test_the_json_the_lines_and_the_case_agree(rotation, tmp_path):
    found, word, zero = rotation.comparing(0, 0x30), f"{rotation.steps[0].operands.insn:#010x}", "0x00000000"
    assert found.to_json() == {
        "insn": word,
        "rs1": zero,
        "rs2": zero,
        "expected": zero,
        "actual": "0x00000030",
    }
    assert found.instruction_lines(packed=True)["rs1"] == f"{zero}      rs2  {zero}"
    assert found.value_lines("from the file") == {
        "expected": f"{zero}      from the file",
        "actual": "0x00000030      differs in bits 4..5",
    }
    assert found.write_case(tmp_path) == f"isecheck replay xoodyak {tmp_path / CASE_FILE} --on rtl"
    assert (tmp_path / CASE_FILE).read_text().splitlines() == [
        "mnemonic,imm,insn,rs1,rs2,rd",
        f"{found.instruction.mnemonic},0,{word},{zero},{zero},{zero}",
    ]


def test_the_cycle_table_tells_each_request_and_answer(rotation):
    word = rotation.steps[0].operands.insn
    offer = {
        "rst_ni": 1,
        "req_valid_i": 1,
        "claim_o": 1,
        "req_ready_o": 1,
        "rsp_valid_o": 0,
        "rsp_ready_i": 1,
        "insn_i": word,
    }
    answer = offer | {"req_ready_o": 0, "rsp_valid_o": 1, "rsp_ready_i": 0, "rd_o": 5}
    text = rotation.table.disassemble(word)
    lines = rotation.cycle_table([{"rst_ni": 0}, offer | {"rs1_i": 1}, answer], loops=True).splitlines()
    assert [" ".join(line.split()) for line in lines] == [
        "request answer",
        "0 reset",
        f"1 taken {text}: 0x00000001 0x00000000 -",
        f"2 waits {text} 0x00000005 (stalled)",
        "and so on: the unit is back in an earlier state",
    ]
