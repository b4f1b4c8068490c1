"""Port maps with expressions, fields, interfaces and several top modules, each with a wrong twin."""

import operator
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyslang import ast, syntax
from units import RTL, xorrol

from isecheck.backends.unit import elaborate
from isecheck.backends.unit.ports.expressions import parse
from isecheck.backends.unit.ports.outline import Pin
from isecheck.backends.unit.ports.usual_names import bearers
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

PROVED = {"xoodyak.xorrol": "proved", "decode": "proved"}


def copied(tmp_path, name, old="", new=""):
    """One of the projects in tests/data, with an edit in its manifest or its RTL."""
    folder = shutil.copytree(RTL / "port_maps" / name, tmp_path / name)
    if old:
        (file,) = (file for file in folder.iterdir() for _ in range(file.read_text().count(old)))
        file.write_text(file.read_text().replace(old, new))
    return folder


@pytest.mark.parametrize("name", ["structs", "interfaces", "apart"])
def test_the_unit_is_proved_as_it_is(isecheck, tmp_path, name):
    run = isecheck("prove", copied(tmp_path, name), "--json")
    assert run.statuses == PROVED
    stated = (
        ["the core has the logic that the port map gives for alu.op_i, claim_o"] if name == "apart" else []
    )
    assert run.check("decode").get("assumptions", []) == stated


def test_verilator_reads_an_interface_as_the_proof_does(isecheck, tmp_path):
    rows = tmp_path / "rows.csv"
    rows.write_text(
        f"mnemonic,rs1,rs2,imm,insn,rd\nxoodyak.xorrol,0x12,0x34,,0x4000702b,{xorrol(0x12, 0x34):#x}\n"
    )
    assert isecheck("replay", copied(tmp_path, "interfaces"), rows, "--on", "rtl").status == 0


WRONG = {
    "elements swapped": ("structs", '"request_i.rs[0]" = "rs1_i"', '"request_i.rs[0]" = "rs1_i ^ rs2_i"'),
    "a free field": ("structs", "= 14", '= "any"'),
    "a parameter of the interface": ("interfaces", "offload_if.ROTATION = 5", "issue.ROTATION = 6"),
    "a constant of a package": ("apart", "? apart_pkg::OpRotate", "? apart_pkg::OpPass"),
}


@pytest.mark.parametrize(("name", "old", "new"), WRONG.values(), ids=WRONG)
def test_a_wrong_twin_is_refuted(isecheck, tmp_path, name, old, new):
    run = isecheck("prove", copied(tmp_path, name, old, new), "--json")
    assert run.statuses["xoodyak.xorrol"] == "fail"


REFUSED = {
    "a loose field": ("structs", "request_i.enable = 1", "", 'nothing drives the input "request_i.enable"'),
    "a field twice": ("structs", "request_i.enable = 1", '"request_i.rs[0][3]" = 0', "another entry drives"),
    "a misspelt field": ("structs", "request_i.enable =", "request_i.enabel =", 'mean "request_i.enable"?'),
    "an unknown type": ("structs", "word_t [1:0]", "wort_t [1:0]", "as the manifest says: .*wort_t"),
    "a second declaration": ("structs", '[WIDTH-1:0]"', '[31:0] a; wire"', "one expression or one type"),
    "a second parameter": ("structs", "WIDTH = 32", 'WIDTH = "32), .X(1"', "one expression or one type"),
    "a directive": ("structs", "WIDTH = 32", 'WIDTH = "`define A 32"', "one expression or one type"),
    "a comment": ("structs", "WIDTH = 32", 'WIDTH = "32 //"', "one expression or one type"),
    "a statement": ("apart", '| decoder.other_o"', '; assign rd_o = 0"', "cannot read"),
    "a loose member": ("interfaces", "issue.enable = 1", "", 'nothing drives the input "issue.enable"'),
    "a race in an interface": (
        "interfaces",
        "always_comb result.data",
        "always @(issue.rs[0]) result.data",
        "sensitivity list",
    ),
    "unequal operands": ("apart", "| decoder.other_o", "| insn_i", '"|" has 1 bits, and the other 32'),
    "an unknown constant": ("apart", "? apart_pkg::OpRotate", "? apart_pkg::OpX", "no constant of a package"),
    "a loop between the tops": (
        "apart",
        'alu.a_i = "rs1_i"',
        'alu.a_i = "rs1_i ^ alu.y_o"',
        "combinational loop",
    ),
}


@pytest.mark.parametrize(("name", "old", "new", "message"), REFUSED.values(), ids=REFUSED)
def test_a_bad_map_is_refused(tmp_path, name, old, new, message):
    with pytest.raises(InputError, match=message if ".*" in message else re.escape(message)):
        elaborate(load_ise(str(copied(tmp_path, name, old, new))))


def test_usual_names_are_found_as_projects_spell_them():
    def found(*paths, usual="issue_req.instr"):
        return bearers([usual], {path: Pin("input", 32, path, 0, None) for path in paths})

    for path in ("req_i.issue_req.instr", "xif.issue_req.instr", "x_issue_req_i.instr", "issue_req_instr_i"):
        assert found(path, "compressed_req.instr") == [path]
    assert found("bus.register.rs[0]", "bus.register.rs[1]", usual="register.rs[1]") == ["bus.register.rs[1]"]
    assert found("xif.result_valid", "xif.mem_result_valid", usual="result_valid") == ["xif.result_valid"]
    assert found("a_issue_req_instr", "b_issue_req_instr") == []


def constant_names(name):
    if name not in ("a", "b"):
        raise InputError(name)
    return 4, {"a": "4'd9", "b": "4'd12"}[name]


def evaluated(verilog):
    compilation = ast.Compilation()
    compilation.addSyntaxTree(syntax.SyntaxTree.fromText(f"package p; localparam P = {verilog}; endpackage"))
    assert not [diagnostic for diagnostic in compilation.getAllDiagnostics() if diagnostic.isError()]
    value = compilation.getPackage("p").find("P").value.value
    return value.bitWidth, int(value)


OPERATORS = {"+": operator.add, "-": operator.sub, "&": operator.and_, "|": operator.or_, "^": operator.xor}


def compound(inner):
    return st.one_of(
        inner.map(lambda x: (f"~{x[0]}", ~x[1] & 15)),
        st.tuples(inner, st.sampled_from(sorted(OPERATORS)), inner).map(
            lambda x: (f"({x[0][0]} {x[1]} {x[2][0]})", OPERATORS[x[1]](x[0][1], x[2][1]) & 15)
        ),
        st.tuples(inner, inner).map(
            lambda x: (f"(a < {x[0][0]} ? {x[1][0]} : b)", x[1][1] if x[0][1] > 9 else 12)
        ),
        inner.map(lambda x: (f"{{4{{(b ^ {x[0]}) ==? 4'b?10}}}}", 15 * ((12 ^ x[1]) & 3 == 2))),
    )


@given(
    st.recursive(
        st.sampled_from([("a", 9), ("b", 12), ("7", 7), ("4'hA", 10), ("'1", 15)]), compound, max_leaves=8
    )
)
def test_an_expression_keeps_its_value(expression):
    text, value = expression
    assert evaluated(parse(text, 4, "here", constant_names)[1]) == (4, value)


@given(
    st.lists(
        st.sampled_from([*'ab(){}?:,;`\\"~!&|+1 ', "==", "==?", "4'h3", "4'b?", "'0", "//", "$x"]), max_size=8
    )
)
def test_any_text_is_one_expression_or_is_refused(pieces):
    try:
        width, verilog = parse("".join(pieces), None, "here", constant_names)
    except InputError:
        return
    assert evaluated(verilog)[0] == width
