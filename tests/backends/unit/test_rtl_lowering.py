"""Constructs that Yosys does not read keep their meaning in the words that it is given."""

import pytest
from units import RTL, write_ise, xoodyak_unit

from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

RIGHT = (RTL / "lowered_constructs.sv").read_text()
# Each with the bit of the result that it spoils.
FAULTS = {
    "$onehot": ("($onehot(s))", "($onehot0(s))", 0),
    "$onehot0": ("= $onehot0(s)", "= $onehot(s)", 1),
    "$countones": ("$countones(s)", "$countones(s[2:0])", 2),
    "do": ("do copy[3] = s[3]; while (n > 0);", "while (n > 0) copy[3] = s[3];", 3),
    "disable": ("disable search;", "disable round;", 4),
    "inout": ("quarter(x, y);", "quarter(y, x);", 5),
}


def test_the_right_unit_is_proved(isecheck, tmp_path):
    run = isecheck("prove", write_ise(tmp_path / "right", RIGHT), "--json")
    assert run.statuses == {"xoodyak.xorrol": "proved", "decode": "proved"}


@pytest.mark.parametrize(("old", "new", "bit"), FAULTS.values(), ids=FAULTS)
def test_a_wrong_twin_is_refuted(isecheck, tmp_path, old, new, bit):
    run = isecheck("prove", write_ise(tmp_path / "wrong", RIGHT.replace(old, new)), "--json")
    found = run.check("xoodyak.xorrol")["counterexample"]
    assert int(found["expected"], 16) ^ int(found["actual"], 16) == 1 << bit


REFUSED = {
    "a read that a disable leaves unassigned": (
        "always @* begin begin : b if (rs1_i[0]) disable b; v = right; end y = v; end",
        '"v" may be read here before',
    ),
    "a read before the first round": (
        "always_comb begin do y = v; while (0); v = right; end",
        '"v" may be read here before',
    ),
    "a task that is disabled": (
        "task t(output [31:0] o); begin o = rs1_i; disable t; end endtask always_comb t(y);",
        "tools differ on disabling a task",
    ),
    "a disable under a promise": (
        "always @* begin : b y = right; unique case (1) rs1_i[0]: disable b; right[1]:; endcase y++; end",
        "cannot check the promise",
    ),
    "a break out of a disabled block": (
        "always @* begin y = 0; repeat (2) begin : b if (right) disable b; if (rs1_i) break; y++; end end",
        "leaves a block that is also disabled",
    ),
}


@pytest.mark.parametrize(("body", "message"), REFUSED.values(), ids=REFUSED)
def test_what_has_no_agreed_meaning_is_refused(tmp_path, body, message):
    folder = write_ise(tmp_path / "unit", xoodyak_unit(f"logic [31:0] v, y; assign rd_o = y; {body}"))
    with pytest.raises(InputError, match=f"unit.sv:9: .*{message}"):
        elaborate(load_ise(str(folder)))
