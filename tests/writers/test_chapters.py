"""What a chapter says of an ISE's instructions, its opcode space and its latency."""

import re

import pytest
from exports import checkout
from stored_results import check, described, document, instruction, stored
from test_report import converted

from isecheck.readers.opcode_map import load_opcode_map
from isecheck.readers.results import read_results
from isecheck.records.words import WordPattern, subtract
from isecheck.writers.report import write_chapters


def chapter(folder, *instructions, checks=(), xlen=32):
    run = document(*(checks or [check()]), ises={"mine": described(*instructions, xlen=xlen)})
    (path,) = write_chapters(read_results(stored(folder, run)), folder)
    return " ".join(converted(path).split())


def with_words(mnemonic, *words):
    """An R-type instruction whose rs2 field is an immediate. The first pattern gives its constant bits."""
    match = int(words[0][:8], 16)
    places = [("", 25, 7), ("imm", 20, 5), ("rs1", 15, 5), ("", 12, 3), ("rd", 7, 5), ("", 0, 7)]
    fields = [
        {"name": name, "low": low, "width": width}
        | ({"kind": "register" if name != "imm" else "immediate"} if name else {})
        | ({} if name else {"kind": "constant", "value": match >> low & (1 << width) - 1})
        for name, low, width in places
    ]
    return instruction(mnemonic) | {"fields": fields, "words": list(words)}


def test_synopsis_and_description_are_the_doc_comments(tmp_path):
    words = {"synopsis": "Mix, *well*", "description": "Adds `rs1`, to `a_b_`.\n1. NOTE: <b>not</b> a list"}
    text = chapter(tmp_path, instruction() | words)
    assert "op rd, imm Mix, *well* Opcode space" in text
    assert "Synopsis Mix, *well* Mnemonic" in text
    assert "Description Adds rs1, to a_b_. 1. NOTE: <b>not</b> a list Operation" in text


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["0000000b/fe00707f"], "Reserved encodings None."),
        (["0000000b/ffc0707f", "0040000b/fff0707f"], "27,648 are reserved, and illegal in the Sail: those with imm, in bits 24 to 20, equal to 5 to 31 Description"),  # noqa: E501
        (["0000000b/fe0070ff"], "those with rd, in bits 11 to 7, equal to 1, 3, 5,"),
        (["0000000b/fe1070ff", "0010008b/fe1070ff"], "those that equal 0x0000008b under the mask 0xfe1070ff"),
    ],
)  # fmt: skip
def test_reserved_encodings(tmp_path, words, said):
    assert said in chapter(tmp_path, with_words("op", *words))


def test_registers_that_the_operands_do_not_show(tmp_path):
    plain = with_words("op", "0000000b/fe00707f")
    assert "Further registers" not in chapter(tmp_path, plain)
    text = chapter(tmp_path, plain | {"reads_rd": True, "pair": True})
    assert "Computes rd and rd + 1 from rs1 and rd," in text
    assert "Further registers It reads the old value of rd. It writes the register after rd" in text


def test_another_instructions_words_are_not_reserved(tmp_path):
    text = chapter(tmp_path, with_words("low", "0000000b/ff00707f"), with_words("high", "0100000b/ff00707f"))
    assert "None. Shared encoding Other words with these constant bits belong to high." in text


@pytest.mark.parametrize(
    ("mnemonic", "words", "xlen", "said"),
    [
        ("op", "0000002b/fe00707f", 32, "custom-1 (0101011) 32,768 (0.098%) op All words lie in the custom"),
        ("op", "02000033/fe00707f", 32, "Clash: op has words of mul in M, such as 0x02000033."),
        ("pack", "08004033/fe00707f", 32, "As Zbkb encodes them: pack. No word has another meaning"),
        ("op", "0000003b/fe00707f", 64, "Clash: op has words of addw in I"),
        ("op", "0000003b/fe00707f", 32, "ratified extension of RV32. Outside the custom opcodes"),
        ("op", "00000053/fe00707f", 32, "Possible clash: op lies in the space of floating point"),
    ],
)
def test_opcode_space(tmp_path, mnemonic, words, xlen, said):
    assert said in chapter(tmp_path, with_words(mnemonic, words), xlen=xlen)


@pytest.mark.parametrize(
    ("proof", "said"),
    [
        (check(), "this is proved of every instruction"),
        (check(status="pass"), "except on the words that the proof leaves out"),
        (check(status="fail", property="TimingIgnoresOperands"), "its latency depends on operand values"),
        (check(status="fail", property="AnswerHasRequest"), "proved of 0 of the 1 instructions"),
        (check(status="bounded", depth=9), "Not shown to be independent"),
        (check(status="pass", stage="archtest"), "Not shown to be independent"),
    ],
)
def test_latency_is_stated_from_the_proofs(tmp_path, proof, said):
    assert said in chapter(tmp_path, checks=[proof])


@pytest.mark.parametrize("xlen", [32, 64])
def test_the_opcode_map_agrees_with_riscv_opcodes(xlen):
    theirs = []
    for file in (checkout("ISECHECK_RISCV_OPCODES") / "extensions").glob("rv*"):
        lines = file.read_text().splitlines() if file.name.startswith(("rv_", f"rv{xlen}_")) else []
        for line in (line for line in lines if "=" in line and not line.startswith("#")):
            match = mask = 0
            for high, low, value in re.findall(r"(?<!\S)(\d+)(?:\.\.(\d+))?=(\w+)", line):
                match |= int(value, 0) << int(low or high)
                mask |= (2 << int(high)) - (1 << int(low or high))
            theirs += [WordPattern(match, mask)] if match & 3 == 3 else []
    ours = load_opcode_map(xlen)
    listed = [one.words for one in ours.instructions]
    assert len(theirs) > 800
    assert subtract(theirs, [*ours.spaces, *listed]) == []
    # The map gives Zilsd the odd registers too, which it reserves.
    assert {one.extension for one in ours.instructions if one.words not in theirs} <= {"Zilsd"}
