"""Proofs of units with a clock: right ones are proved, and each fault is refuted for its own reason."""

import dataclasses
import json

import pytest
from folders import REPOSITORY, TEST_DATA
from hypothesis import given
from hypothesis import strategies as st

from isecheck.backends import sail
from isecheck.backends.formal import ProofDir
from isecheck.backends.netlist import transition
from isecheck.backends.unit import elaborate
from isecheck.readers.manifest import load_ise
from isecheck.stages.prove.clocked import answers, mining
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.survey import survey
from isecheck.stages.prove.unproved import NoInvariant

RTL = REPOSITORY / "rtl"
UNITS = TEST_DATA / "rtl" / "clocked"
XORROL = "xoodyak.xorrol"


def write_ise(folder, spec, sources, **parameters):
    """An ISE whose top module is named after the last source."""
    folder = folder / "mine"
    folder.mkdir()
    (folder / "ise.toml").write_text(
        f'version = 1\ntitle = "Mine"\nxlen = 32\n[spec]\nbuiltin = "{spec}"\n'
        f'[rtl]\nsources = {json.dumps([str(s) for s in sources])}\ntop = "{sources[-1].stem}"\n'
        "[rtl.parameters]\n" + "".join(f"{name} = {json.dumps(v)}\n" for name, v in parameters.items())
    )
    return folder


def own_unit(folder, name, fault=None, spec="xoodyak"):
    datapath = "sparkle_pkg.sv" if spec == "sparkle" else f"{spec}_unit.sv"
    sources = [RTL / "units/ise_pkg.sv", RTL / "units" / datapath, UNITS / f"{name}_unit.sv"]
    return write_ise(folder, spec, sources, **({"Fault": f'"{fault}"'} if fault else {}))


def assert_proved(run):
    assert set(run.statuses.values()) == {"proved"}, run.stdout
    assert run.status == 0


def xorrol(rs1, rs2):
    return (rs1 << 5 | rs1 >> 27) & 0xFFFF_FFFF ^ (rs2 << 14 | rs2 >> 18) & 0xFFFF_FFFF


@pytest.mark.parametrize("name", ["sparkle-pipelined", "xclmul"])
def test_the_examples_are_proved(isecheck, tmp_path, name):
    run = isecheck("prove", name, "--json", "--no-cache")
    assert_proved(run)
    assert list(run.statuses) == [*(i.mnemonic for i in sail.table(load_ise(name)).instructions), "decode"]
    files = run.checks[0]["files"]
    assert set(files) - {"bitwuzla"} == {"proof", "handshake", "induction"}
    assert all((tmp_path / "out" / file).is_file() for file in files.values())


@pytest.mark.nightly
@pytest.mark.parametrize("name", ["mp-full-two-stage", "mp-reduced-two-stage"])
def test_the_two_stage_multipliers_are_proved(isecheck, name):
    assert_proved(isecheck("prove", name, "--json"))


@pytest.mark.nightly
@pytest.mark.parametrize("bits", [1, 32])
def test_the_multiplier_is_proved_at_other_speeds(isecheck, tmp_path, bits):
    folder = write_ise(tmp_path, "xclmul", [RTL / "examples/clmul_iterative_unit.sv"], BitsPerCycle=bits)
    assert_proved(isecheck("prove", folder, "--json"))


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("queue", "xoodyak"),
        pytest.param("machine", "xoodyak", marks=pytest.mark.nightly),
        ("skid", "xoodyak"),
        pytest.param("uneven", "ascon", marks=pytest.mark.nightly),
        pytest.param("buffered", "sparkle", marks=pytest.mark.nightly),
    ],
)
def test_right_units_of_other_styles_are_proved(isecheck, tmp_path, name, spec):
    assert_proved(isecheck("prove", own_unit(tmp_path, name, spec=spec), "--json"))


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("drops", "drops an answer under a stall"),
        ("twice", "an answer that no request is waiting for"),
        ("answers_unclaimed", "an answer that no request is waiting for"),
        ("early_on_zero", "latency depends on operand values"),
        ("never_answers", "never answered"),
        ("never_ready", "never taken"),
    ],
)
def test_a_fault_in_the_handshake_is_refuted(isecheck, tmp_path, fault, reason):
    run = isecheck("prove", own_unit(tmp_path, "machine", fault), "--json")
    check = run.check(XORROL)
    assert (run.status, run.statuses) == (1, {XORROL: "fail", "decode": "proved"})
    assert reason in check["summary"]
    assert ("unclaimed" in check["details"]["cycles"]) or fault != "answers_unclaimed"
    assert "rsp_valid_o" in (tmp_path / "out" / check["files"]["waveform"]).read_text()


@pytest.mark.parametrize(
    ("name", "fault", "reason"),
    [
        ("machine", "decays", "rd_o changes under a stall"),
        ("machine", "reads_late", "differs from the one that its request gets alone"),
        ("machine", "survives_reset", "differs from the one that its request gets alone"),
        ("machine", "one_pair", "result differs from the specification"),
        # The fifth entry overwrites the first, which is then on offer.
        pytest.param("queue", "overflows", "rd_o changes under a stall", marks=pytest.mark.nightly),
        # Too deep for the bounded search, so random traffic must find it.
        pytest.param("machine", "twentieth", "differs from the one", marks=pytest.mark.nightly),
        ("queue", "reorders", "differs from the one that its request gets alone"),
    ],
)
def test_a_wrong_answer_is_refuted(isecheck, tmp_path, name, fault, reason):
    run = isecheck("prove", own_unit(tmp_path, name, fault), "--json")
    check = run.check(XORROL)
    assert (run.status, run.statuses) == (1, {XORROL: "fail", "decode": "proved"})
    assert reason in check["summary"]
    found = {key: int(value, 16) for key, value in check["counterexample"].items()}
    assert found["expected"] == xorrol(found["rs1"], found["rs2"]) != found["actual"]
    assert (found["rs1"], found["rs2"]) == (0x0123_4567, 0x89AB_CDEF) or fault != "one_pair"
    assert "taken xoodyak.xorrol" in check["details"]["cycles"]
    assert "rsp_valid_o" in (tmp_path / "out" / check["files"]["waveform"]).read_text()


def test_a_claim_that_depends_on_state_fails_the_decoder(isecheck, tmp_path):
    run = isecheck("prove", own_unit(tmp_path, "machine", "claims_when_idle"), "--json")
    assert (run.status, set(run.statuses.values())) == (1, {"fail"})
    decode = run.check("decode")
    assert decode["summary"] == "claim_o depends on more than insn_i"
    assert decode["counterexample"]["actual"] == "not claimed"


@pytest.mark.parametrize("fault", ["worn_result", "worn_handshake"])
def test_a_fault_after_100000_requests_is_only_bounded(isecheck, tmp_path, fault):
    run = isecheck("prove", own_unit(tmp_path, "machine", fault), "--json")
    check = run.check(XORROL)
    assert (run.status, check["status"]) == (3, "bounded")
    assert 8 < check["depth"] < 100_000


@pytest.mark.nightly
def test_results_are_proved_although_the_decoder_claims_too_much(isecheck, tmp_path):
    run = isecheck("prove", own_unit(tmp_path, "machine", "ignores_funct3"), "--json")
    assert (run.status, run.statuses) == (1, {XORROL: "proved", "decode": "fail"})
    assert "funct3" in run.check("decode")["details"]["findings"]


def test_running_out_of_time_is_no_proof(isecheck):
    run = isecheck("prove", "sparkle-pipelined", "--json", "--no-cache", "--timeout", "0.001")
    assert (run.status, set(run.statuses.values())) == (3, {"timeout"})


def without_last_abstract_state(invariant):
    return dataclasses.replace(invariant, abstract_states=invariant.abstract_states[:-1])


def without_data(invariant):
    def constants(abstract_state):
        facts = abstract_state.facts and {
            bit: source for bit, source in abstract_state.facts.items() if source < 2
        }
        return dataclasses.replace(abstract_state, facts=facts)

    return dataclasses.replace(invariant, abstract_states=tuple(map(constants, invariant.abstract_states)))


@pytest.mark.parametrize("spoil", [without_last_abstract_state, without_data])
def test_a_wrong_guess_proves_nothing(tmp_path, monkeypatch, spoil):
    ise = load_ise(str(own_unit(tmp_path, "skid")))
    step, table = transition.step_of(elaborate(ise)), sail.table(ise)
    surveyed = survey(step, table)
    monkeypatch.setattr(answers, "guess", lambda *arguments: spoil(mining.guess(*arguments)))
    monkeypatch.setattr(answers, "_GUESSES", 1)
    with pytest.raises(NoInvariant, match="not inductive"):
        answers.by_induction(
            ClockedDesign(step, surveyed.cycles, ProofDir(tmp_path / "proof", 300)), surveyed, table
        )


@given(st.lists(st.dictionaries(st.integers(0, 11), st.integers(0, 3), min_size=1), min_size=1, max_size=6))
def test_the_harness_imposes_and_tests_exactly_the_facts_of_each_abstract_state(all_facts):
    abstract_states = tuple(mining.AbstractState(0, facts) for facts in all_facts)
    values = template_values(mining.Invariant((), abstract_states), state_bits=3)
    groups, slices = values["groups"], values["slices"]
    assert sorted(bit for piece in slices for bit in piece.bits) == list(range(12))
    for index, facts in enumerate(all_facts):
        tested = [groups[number] for number in values["groups_of"][index]]
        imposed = [
            fact
            for piece in slices
            for number, sources in piece.sources.items()
            if index in groups[number].abstract_states
            for fact in zip(piece.bits, sources, strict=True)
        ]
        assert sorted(imposed) == sorted(facts.items())
        assert sorted(f for g in tested for f in zip(g.bits, g.sources, strict=True)) == sorted(facts.items())
