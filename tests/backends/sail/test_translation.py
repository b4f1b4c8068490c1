"""The prelude's library, the parts in which Sail is translated, and the limit on an ISE's size."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sail_clauses import r_type
from units import write_ise

from isecheck.backends import sail
from isecheck.backends.sail.translation import systemverilog
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.readers.sail.definitions import definitions, excerpt
from isecheck.records.instruction import Operands
from isecheck.runtime import cache

PIECES = [
    "function f(x : bits(8)) -> bits(8) = { let y = x; y }\n",
    "private val g : unit -> unit // function h() = ()\n",
    '$[note "let"]\nlet s = "val /* "\n',
    "enum e = {A, B}\n",
    "mapping clause m = A <-> 0b1\n  when true\n",
    "scattered function k\n",
]


def ise_of(folder, text):
    return load_ise(str(write_ise(folder, "", sail=text)))


def test_names_of_sail_riscv_load_unless_the_specification_has_its_own(tmp_path):
    body = "X(rd) = if X(rs1) >_s X(rs2) then to_bits(32, unsigned(X(rs1)) % 3329) "
    body += "else reverse_bits(rev8(X(rs1)))"
    ise = ise_of(tmp_path, "function rev8(x : xlenbits) -> xlenbits = x\n" + r_type("op", 0, body))
    rows = [Operands(0x700B, 3334, 0xFFFF_FFFF), Operands(0x700B, 1, 2)]
    assert list(sail.model(ise).evaluate(rows)) == [5, 1 << 31]


def test_the_c_model_keeps_nothing_in_the_numbers_that_it_reuses(tmp_path):
    """The vector has more wide values than the model keeps spare."""
    body = """
      var v : vector(300, bits(96)) = vector_init(sail_zeros(96));
      foreach (i from 0 to 299) v[i] = (X(rs1) @ X(rs2) @ X(rs1)) + i;
      var sum : bits(96) = sail_zeros(96);
      foreach (i from 0 to 299) sum = sum + v[i];
      X(rd) = sum[95..64] ^ to_bits_truncate(unsigned(sum) * signed(X(rs2)))"""
    ones = 2**32 - 1
    pairs = [(ones, ones), (0, 0), (ones, 1 << 31), (1, 2), (0, 0)] * 2

    def expected(a, b):
        total = sum((a << 64 | b << 32 | a) + i for i in range(300)) % 2**96
        return (total >> 64 ^ total * b) & ones

    model = sail.model(ise_of(tmp_path, r_type("op", 0, body)))
    assert model.evaluate([Operands(0x700B, *pair) for pair in pairs]) == [expected(*pair) for pair in pairs]


def test_an_unknown_name_gets_its_line_and_a_suggestion(tmp_path):
    with pytest.raises(InputError, match=r'(?s)spec\.sail:4.*did you mean "reverse_bits"'):
        sail.table(ise_of(tmp_path, r_type("op", 0, "X(rd) = revers_bits(X(rs1))")))


def test_an_edit_changes_the_key_of_only_the_part_that_calls_it(tmp_path, monkeypatch):
    def keys(folder, helper):
        bodies = ["X(rd) = helper(X(rs1))"] + ["X(rd) = X(rs2)"] * 8
        clauses = "".join(r_type(f"op{n}", n, body) for n, body in enumerate(bodies))
        ise = ise_of(tmp_path / folder, f"function helper(x : xlenbits) -> xlenbits = {helper}\n{clauses}")
        step, table = systemverilog.step_function(ise)
        found = []
        with monkeypatch.context() as patch:
            (tmp_path / "part.sv").write_text("")
            patch.setattr(cache, "build", lambda _kind, key, _fill: found.append(key) or tmp_path)
            for part in systemverilog.parts(systemverilog.sources(ise), step):
                systemverilog._part_text(ise, part, table, 128, "")
        return found

    before, after = keys("before", "x"), keys("after", "\n\n~(x)")
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, True]


def test_an_ise_past_the_limit_is_refused_before_sail_runs(isecheck, tmp_path):
    write_ise(tmp_path / "huge", "", sail="".join(r_type(f"op{n}", n % 128) for n in range(257)))
    run = isecheck("show", "huge")
    assert run.status == 2
    assert "spec.sail:1026: more than the limit of 256 encdec clauses" in run.stderr


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.booleans())))
def test_an_excerpt_has_the_kept_definitions_on_their_own_lines(pieces):
    text = "".join(piece for piece, _ in pieces)
    kept = [one for one, (_, keep) in zip(definitions(text), pieces, strict=True) if keep]
    found = definitions(excerpt(text, kept))
    assert [(one.line, one.words) for one in found] == [(one.line, one.words) for one in kept]


@given(st.lists(st.sampled_from("".join(PIECES).split() + list("(){}\n"))))
def test_any_text_is_split_without_a_crash(words):
    found = definitions(" ".join(words))
    assert all(one.end <= following.start for one, following in itertools.pairwise(found))


@pytest.mark.nightly
def test_a_division_by_a_variable_is_proved_or_refuted_whatever_its_width_and_sign(isecheck, tmp_path):
    body = (
        "let (a, b) = ({0}(X(rs1)), {0}(X(rs2))); X(rd) = to_bits_truncate(if b == 0 then 0 else {1}(a, b))"
    )
    kinds = [("signed", "tdiv_int"), ("signed", "tmod_int"), ("unsigned", "tdiv_int"), ("signed", "tmod_int")]
    unit = """module unit(input [31:0] insn_i, rs1_i, rs2_i, output claim_o, output [31:0] rd_o);
      wire signed [39:0] a = $signed(rs1_i), b = $signed(rs2_i), quotient = a / b, rest = a % b;
      wire [39:0] results[4];
      assign results[0] = quotient, results[1] = rest, results[2] = quotient;
      assign results[3] = a < 0 && b < 0 ? -rest : rest;
      assign claim_o = (insn_i & 32'hf800707f) == 32'h0000700b, rd_o = b == 0 ? 0 : results[insn_i[26:25]];
    endmodule"""
    text = "".join(r_type(f"op{n}", n, body.format(*kind)) for n, kind in enumerate(kinds))
    run = isecheck("prove", write_ise(tmp_path / "div", unit, sail=text), "--json")
    assert list(run.statuses.values()) == ["proved", "proved", "fail", "fail", "proved"]
