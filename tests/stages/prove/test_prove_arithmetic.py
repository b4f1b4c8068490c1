"""Products and reductions, each with a twin that is wrong on a few operands."""

import importlib.metadata
import json

import pytest
from folders import TEST_DATA
from test_prove import sail_of
from units import write_ise, xoodyak_unit

from isecheck.backends.arithmetic import by_rewriting, smt
from isecheck.backends.core import ibex
from isecheck.cli.main import main

nightly = pytest.mark.nightly
REDUCTIONS, MULTIPLIER = TEST_DATA / "arithmetic/reductions", TEST_DATA / "arithmetic/multiplier"
METHODS = ["barrett", "montgomery", "plantard", "fold", "centred"]
PRODUCTS = ["mul", "mulh", "mulhsu", "mulhu"]


def manifest(folder, sail, instructions, sources, parameters, *, xlen=32, rtl=""):
    (folder / "ise.toml").write_text(
        f"version = 1\nxlen = {xlen}\n[spec]\nsources = {json.dumps(list(map(str, sail)))}\n"
        f"instructions = {json.dumps(instructions)}\n"
        '[decoder]\npasses = "specified"\n'
        f"[rtl]\nsources = {json.dumps(list(map(str, sources)))}\n{rtl}\n[rtl.parameters]\n"
        + "".join(f"{name} = {json.dumps(value)}\n" for name, value in parameters.items())
    )
    return folder


def verdicts(run):
    return {name: status for name, status in run.statuses.items() if name != "decode"}


def values(check):
    return {name: int(value, 16) for name, value in check["counterexample"].items()}


def signed(value, bits):
    return value % 2**bits - (value >> bits - 1 & 1) * 2**bits


def reductions(folder, q, instructions, fault):
    n = q.bit_length()
    r = 2 ** (n + 2)
    constants = {"N": n, "Q": q, "HALF": q // 2, "INVERSE_OF_R": pow(r, -1, q)}
    constants["MINUS_INVERSE_OF_R2"] = pow(-r * r, -1, q)
    (folder / "q.sail").write_text("".join(f"let {k} : int({v}) = {v}\n" for k, v in constants.items()))
    sail = ["q.sail", REDUCTIONS / "reductions.sail"]
    parameters = {"N": n, "Q": q, "Fault": fault}
    return manifest(folder, sail, instructions, [REDUCTIONS / "reductions.sv"], parameters)


MODULI = [
    (3329, ["barrett", "montgomery"]),
    pytest.param(3329, [*METHODS[2:], "packed", "inverse"], marks=nightly),
    pytest.param(8380417, METHODS, marks=nightly),
    pytest.param(7681, METHODS, marks=nightly),
]


@pytest.mark.parametrize(("q", "methods"), MODULI)
def test_a_reduction_is_proved(isecheck, tmp_path, q, methods):
    run = isecheck("prove", reductions(tmp_path, q, methods, 0), "--json")
    assert verdicts(run) == dict.fromkeys(methods, "proved")


@pytest.mark.parametrize(("q", "methods"), MODULI)
def test_a_reduction_that_is_rarely_wrong_is_refuted_with_real_operands(isecheck, tmp_path, q, methods):
    run = isecheck("prove", reductions(tmp_path, q, methods, 1), "--json")
    assert verdicts(run) == dict.fromkeys(methods, "fail")
    if "barrett" in methods:
        found, size = values(run.check("barrett")), 2 ** q.bit_length()
        assert found["expected"] == found["rs1"] % size * (found["rs2"] % size) % q != found["actual"]


def multiplier(folder, instructions, xlen=32, **parameters):
    sail, rtl = [MULTIPLIER / "multiply.sail"], [MULTIPLIER / "multiplier.sv"]
    quoted = {name: f'"{value}"' if isinstance(value, str) else value for name, value in parameters.items()}
    return manifest(folder, sail, instructions, rtl, {"Xlen": xlen, **quoted}, xlen=xlen)


ARCHITECTURES = [
    (32, "booth", "wallace", "plus", ["mulhsu"]),
    pytest.param(32, "booth", "compressors", "kogge-stone", PRODUCTS, marks=nightly),
    pytest.param(32, "simple", "array", "ripple", ["mulh"], marks=nightly),
    pytest.param(32, "simple", "wallace", "select", ["mulhu"], marks=nightly),
    pytest.param(64, "simple", "wallace", "sklansky", ["mulhu"], marks=nightly),
]


@pytest.mark.parametrize(("xlen", "rows", "tree", "adder", "products"), ARCHITECTURES)
def test_a_multiplier_from_gates_is_proved(isecheck, tmp_path, xlen, rows, tree, adder, products):
    run = isecheck("prove", multiplier(tmp_path, products, xlen, Rows=rows, Tree=tree, Adder=adder), "--json")
    assert verdicts(run) == dict.fromkeys(products, "proved")
    assert "rewriting" in run.check(products[-1])["engine"]


@pytest.mark.parametrize(("xlen", "rows", "tree", "adder", "products"), ARCHITECTURES)
def test_a_multiplier_that_loses_a_bit_once_in_2_to_the_40_is_refuted(
    isecheck, tmp_path, xlen, rows, tree, adder, products
):
    folder = multiplier(tmp_path, products[-1:], xlen, Rows=rows, Tree=tree, Adder=adder, Fault=1)
    found = values(isecheck("prove", folder, "--json").check(products[-1], status="fail"))
    assert (found["rs1"] >> 4 & 0xFFFFF, found["rs2"] >> 8 & 0xFFFFF) == (0x5A3C7, 0x19E6D)
    a = found["rs1"] if products[-1] == "mulhu" else signed(found["rs1"], xlen)
    b = signed(found["rs2"], xlen) if products[-1] == "mulh" else found["rs2"]
    assert found["expected"] == (a * b >> xlen) % 2**xlen != found["actual"]


def ibex_multiplier(folder, kind, fault):
    root = importlib.metadata.distribution(ibex.PACKAGE).locate_file("pythondata_cpu_ibex/system_verilog")
    sources = [root / "rtl/ibex_pkg.sv", root / "rtl/ibex_multdiv_fast.sv", MULTIPLIER / "ibex_stage.sv"]
    rtl = f'include_dirs = ["{root}/vendor/lowrisc_ip/ip/prim/rtl"]\ndefines = {{ SYNTHESIS = 1 }}'
    parameters = {"Kind": f"ibex_pkg::{kind}", "Fault": fault}
    return manifest(folder, [MULTIPLIER / "multiply.sail"], PRODUCTS, sources, parameters, rtl=rtl)


@nightly
def test_the_multiplier_of_ibex_is_proved_as_its_package_has_it(isecheck, tmp_path):
    run = isecheck("prove", ibex_multiplier(tmp_path, "RV32MFast", 0), "--json")
    assert verdicts(run) == dict.fromkeys(PRODUCTS, "proved")


@nightly
def test_the_multiplier_of_ibex_is_refuted_if_one_pair_loses_its_signs(isecheck, tmp_path):
    run = isecheck("prove", ibex_multiplier(tmp_path, "RV32MFast", 1), "--json")
    assert verdicts(run) == {"mul": "proved", "mulh": "fail", "mulhsu": "fail", "mulhu": "proved"}
    found = values(run.check("mulh"))
    assert (found["rs1"], found["rs2"]) == (0x8BADF00D, 0xDEADBEEF)


@pytest.mark.parametrize(
    ("fault", "status"), [("0", "proved"), ("{rs1_i, rs2_i} == 64'h1234_5678_9abc_def1", "fail")]
)
def test_a_long_sum_in_another_order(isecheck, tmp_path, fault, status):
    lanes = range(0, 32, 8)
    added = " + ".join(f"rs1_i[{n} +: 8] + rs2_i[{n} +: 8]" for n in lanes)
    halves = (" + ".join(f"zero_extend(32, X({x})[{n + 7} .. {n}])" for n in lanes) for x in ("rs1", "rs2"))
    sail = sail_of("({}) + ({})".format(*halves))
    folder = write_ise(tmp_path / "sum", xoodyak_unit(f"assign rd_o = {added} + ({fault});"), sail=sail)
    assert isecheck("prove", folder, "--json").statuses["op"] == status


@nightly
@pytest.mark.parametrize("broken", ["rewriting", "z3"])
def test_a_prover_that_accepts_anything_is_caught_by_its_planted_fault(tmp_path, monkeypatch, capsys, broken):
    if broken == "rewriting":
        monkeypatch.setattr(by_rewriting, "vanishes", lambda *_: True)
        folder = multiplier(tmp_path, ["mulhu"])
    else:
        ask = smt.ask
        monkeypatch.setattr(
            smt, "ask", lambda *a: smt.Answer(unsatisfiable=True) if a[0] == "z3" else ask(*a)
        )
        folder = reductions(tmp_path, 8380417, ["barrett"], 0)
    status = main(["prove", str(folder), "--timeout", "20", "--no-cache", "--out", str(tmp_path / "out")])
    assert (status, "does not confirm the fault that was planted" in capsys.readouterr().out) == (3, True)
