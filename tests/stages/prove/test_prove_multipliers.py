"""Proofs with real 64 by 64 multipliers."""

import pytest
from test_prove import sail_of
from units import RTL, write_ise, xoodyak_unit

ALL_PROVED = dict.fromkeys(["maddlu", "maddhu", "cadd", "decode"], "proved")


@pytest.fixture
def prove(isecheck, tmp_path):
    def run(*defines, options=()):
        lines = [f"+define+{name}" for name in defines] + [f'"{RTL / "multiply_add.sv"}"']
        (tmp_path / "unit.f").write_text("\n".join(lines))
        return isecheck("prove", "mp-full", "--rtl", "unit.f", "--json", *options)

    return run


def values(check):
    return {name: int(value, 16) for name, value in check["counterexample"].items()}


def test_both_built_in_units_are_proved(isecheck):
    run = isecheck("prove", "mp-full", "mp-reduced", "--json")
    assert [check["status"] for check in run.checks] == ["proved"] * 10


def test_a_multiplier_behind_a_mux_is_proved(prove):
    assert prove().statuses == ALL_PROVED


def test_a_dropped_carry_is_refuted(prove):
    run = prove("DROP_CARRY")
    assert run.statuses == ALL_PROVED | {"maddhu": "fail"}
    found = values(run.check("maddhu"))
    assert found["expected"] == found["rs1"] * found["rs2"] + found["rs3"] >> 64 == found["actual"] + 1


def test_a_single_wrong_pair_of_factors_is_refuted(prove):
    found = values(prove("ONE_PAIR").check("maddlu"))
    assert (found["rs1"], found["rs2"]) == (0x0123456789ABCDEF, 0xFEDCBA9876543211)


def test_four_32_bit_products_are_proved(prove):
    assert prove("HALVES").statuses == ALL_PROVED


def test_a_dropped_carry_between_32_bit_products_is_refuted(prove):
    assert prove("HALVES", "DROP_MIDDLE_CARRY").statuses == ALL_PROVED | {"maddhu": "fail"}


@pytest.mark.nightly
def test_an_array_of_partial_products_is_proved(prove):
    assert prove("ROWS").statuses == ALL_PROVED


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("second", "status"), [("$signed(rs2_i)", "proved"), ("$signed({1'b0, rs2_i})", "fail")]
)
def test_a_signed_product(isecheck, tmp_path, second, status):
    unit = xoodyak_unit(f"wire signed [63:0] p = $signed(rs1_i) * {second}; assign rd_o = p[63:32];")
    sail = sail_of("get_slice_int(32, signed(X(rs1)) * signed(X(rs2)), 32)")
    assert isecheck("prove", write_ise(tmp_path / "mulh", unit, sail=sail), "--json").statuses["op"] == status
