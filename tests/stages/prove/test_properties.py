"""The further properties of a manifest: each holds of eLIMInate, and fails for the right reason."""

import re

import pytest
from planted import with_fault, with_sail_fault

from isecheck.backends import sail
from isecheck.backends.core import ibex
from isecheck.backends.formal import ProofDir, Refuted, Task
from isecheck.backends.netlist.probes import probed_unit
from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.flows import prove
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Status
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.properties import no_overwrite
from isecheck.stages.properties.names import pair_of, protected_instructions
from isecheck.stages.properties.no_overwrite import NoOverwriteJob
from isecheck.stages.properties.round_trip import MaskJob, RoundTripJob

LATENCY, AREA = load_ise("eliminate"), load_ise("eliminate-area")
nightly = pytest.mark.nightly


def verdict(job, tmp_path):
    (check,) = run_jobs([job], Settings(tmp_path / "out"))
    return check


def leakage(ise, **options):
    return NoOverwriteJob(ise, ise.properties.no_overwrite, **options)


def last_line(check):
    return check.data["counterexample"]["sequence"][-1]


def manifest(tmp_path, text="", spec="", top=""):
    (tmp_path / "unit.sv").write_text("")
    (tmp_path / "ise.toml").write_text(
        f'version = 1\n{top}\n[spec]\nbuiltin = "eliminate"\n{spec}\n[rtl]\nsources = ["unit.sv"]\n{text}\n'
    )
    return load_ise(str(tmp_path))


TRIP = '[properties.round-trip]\nstore = "sec.sw"\nload = "sec.lw"\n'
PROMISE = '[properties.no-overwrite]\ninstructions = ["sec.xor"]\n'


def test_each_property_is_a_check_of_prove():
    def expected_checks(ise):
        return {check.name for job in prove.jobs_for(ise) for check in job.expected_checks()}

    assert expected_checks(LATENCY) >= {"sec.sw", "decode", "round-trip", "memory-mask", "no-overwrite"}
    assert expected_checks(AREA) - expected_checks(LATENCY) == set()
    assert {"round-trip", "no-overwrite"} <= expected_checks(AREA)


def test_rtl_for_a_built_in_specification_gets_the_properties_that_apply(tmp_path):
    assert manifest(tmp_path).properties == LATENCY.properties
    logic = manifest(tmp_path, spec='instructions = ["sec.xor"]').properties
    assert (logic.round_trip, logic.no_overwrite.instructions) == (None, ("sec.xor",))
    assert manifest(tmp_path, top='core = "rocket"').properties.no_overwrite is None
    assert manifest(tmp_path, "[properties]").properties.round_trip is None


@pytest.mark.parametrize(
    ("text", "top", "cause"),
    [
        ("[properties.round_trip]", "", 'did you mean "properties.round-trip"'),
        ('[properties.round-trip]\nstore = "sec.sw"', "", '"properties.round-trip.load" is missing'),
        ("[properties.no-overwrite]", "", '"properties.no-overwrite.instructions" is missing'),
        (PROMISE, 'core = "rocket"', 'needs core = "ibex"'),
        (TRIP + PROMISE + "masked = true", "", "with a seed"),
        (TRIP.replace("sec.sw", "sec.sv"), "", 'no instruction "sec.sv"; did you mean'),
        (TRIP.replace("sec.sw", "sec.xor"), "", "must access memory"),
        (TRIP.replace("sec.lw", "sec.sw"), "", "must load from memory"),
        (TRIP + 'seed = { register = "seeds" }', "", 'no register "seeds"'),
        (TRIP + 'seed = { register = "mask_seeds" }', "", "a vector needs one"),
        (TRIP + 'seed = { register = "mask_seeds", index = "imm" }', "", 'has no immediate "imm"'),
        (PROMISE.replace("sec.xor", "xor"), "", 'no instruction "xor"'),
    ],
)
def test_a_wrong_property_is_refused_with_its_cause(tmp_path, text, top, cause):
    def look_up():
        ise = manifest(tmp_path, text, top=top)
        if trip := ise.properties.round_trip:
            pair_of(ise, trip)
        protected_instructions(ise, ise.properties.no_overwrite)

    with pytest.raises(InputError, match=rf"ise\.toml: .*{re.escape(cause)}"):
        look_up()


@pytest.mark.parametrize("ise", [AREA, pytest.param(LATENCY, marks=nightly)], ids=lambda ise: ise.name)
def test_a_load_returns_what_was_stored(tmp_path, ise):
    check = verdict(RoundTripJob(ise, ise.properties.round_trip), tmp_path)
    assert check.status is Status.PROVED
    assert (tmp_path / "out" / check.files["cover"]).is_file()


def test_a_load_that_mixes_in_the_scratch_word_is_refuted(tmp_path):
    right = "let _ = load_word(scratch);\n  load_word(address)"
    ise = with_sail_fault(
        AREA, tmp_path, right, "let zero = load_word(scratch);\n  load_word(address) & zero"
    )
    check = verdict(RoundTripJob(ise, ise.properties.round_trip), tmp_path)
    assert (check.status, check.data["assertion"]) == (Status.FAIL, "LoadReturnsWhatWasStored")
    assert [line.split()[0] for line in check.data["counterexample"]["sequence"]] == ["sec.sw", "sec.lw"]


@nightly
def test_a_load_and_a_store_that_disagree_on_the_seed_are_refuted(tmp_path):
    ise = with_sail_fault(
        LATENCY, tmp_path, "share ^ load_store_mask(address, ms)", "share ^ load_store_mask(address, 0b00)"
    )
    check = verdict(RoundTripJob(ise, ise.properties.round_trip), tmp_path)
    assert (check.status, check.data["assertion"]) == (Status.FAIL, "LoadReturnsWhatWasStored")
    seeding, storing, loading = (line.split()[0] for line in check.data["counterexample"]["sequence"])
    assert (seeding[:7], storing, loading) == ("sec.csr", "sec.sw", "sec.lw")
    mask = verdict(MaskJob(ise, ise.properties.round_trip), tmp_path)
    assert (mask.status, mask.data["assertion"]) == (Status.FAIL, "MaskFollowsWordAndSeed")


@nightly
def test_a_mask_that_leaves_a_bit_bare_is_refuted(tmp_path):
    ise = with_sail_fault(LATENCY, tmp_path, "output.y1[11..0] @", "0b0 @ output.y1[10..0] @")
    check = verdict(MaskJob(ise, ise.properties.round_trip), tmp_path)
    assert (check.status, check.details["bits"]) == (Status.FAIL, "0x80000000")


def test_the_buffers_of_a_unit_are_found_without_being_named():
    assert [buffer.name for buffer in probed_unit(elaborate(AREA)).buffers] == ["data_q", "word_q"]


def test_a_buffer_cannot_hide_in_narrow_registers(tmp_path):
    bits = """logic [31:0] shadow;
      for (genvar i = 0; i < 32; i++) begin : gen_bit
        logic q;
        always_ff @(posedge clk_i) q <= rs2_i[i];
        assign shadow[i] = q;
      end
      assign mem_wdata_o = access == StoreShare ? shadow : '0;"""
    ise = with_fault(AREA, tmp_path, "assign mem_wdata_o = access == StoreShare ? data_q : '0;", bits)
    pooled = probed_unit(elaborate(ise)).buffers[-1]
    assert (pooled.width, pooled.name.endswith("and 29 more")) == (32, True)


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("right", "wrong", "place", "culprit"),
    [
        pytest.param(
            "rd_clear_o  = (take && !is_access) ||", "rd_clear_o =", "register ", r"sec\.[^l]", id="rd"
        ),
        pytest.param(
            "access == StoreShare ? data_q : '0",
            "access == ClearScratch ? '0 : idle ? rs2_i : data_q",
            "memory",
            r"sec\.sw",
            id="word",
        ),
        pytest.param(
            "|| (done && access_q == LoadScratch);", ";", "register ", r"sec\.lw", id="load", marks=nightly
        ),
        pytest.param(
            "rsp_ready_i ? '0 : rd_o;", "rd_o;", "the unit's data_q", "", id="buffer", marks=nightly
        ),
        pytest.param(
            "? ClearTarget : ClearScratch",
            "? ClearTarget : LoadShare",
            "",
            r"sec\.lw",
            id="path",
            marks=nightly,
        ),
    ],
)
def test_a_skipped_clearing_step_is_refuted(tmp_path, right, wrong, place, culprit):
    check = verdict(leakage(with_fault(AREA, tmp_path, right, wrong)), tmp_path)
    assert check.status is Status.FAIL
    found = check.data["counterexample"]
    assert place in found["place"]
    assert re.search(culprit, last_line(check))
    assert len({0, int(found["from"], 16), int(found["to"], 16)}) == 3


@nightly
def test_a_spare_register_that_is_not_cleared_is_refuted(tmp_path):
    name, clearing = "isecheck_renaming_registers.sv", "else if (write && replaced == 6'(i)) value_q <= '0;"
    faulty = ibex.edited(ibex.sources(), [{"file": name, "anchor": clearing, "becomes": ""}])
    check = verdict(leakage(LATENCY, replaced={name: faulty[name]}), tmp_path)
    assert check.status is Status.FAIL
    assert check.data["counterexample"]["place"].startswith("physical register")
    assert "sec." in last_line(check)


@nightly
def test_two_stores_with_one_seed_leak(tmp_path):
    leakage(LATENCY).write(proof := ProofDir(tmp_path, 900))
    result = proof.solve(Task("leakage", "reuse"))
    assert isinstance(result, Refuted)
    first, second = [cycle for cycle in result.cycles()[:-1] if cycle["store"]][-2:]
    assert {sail.table(LATENCY).find(cycle["insn"]).mnemonic for cycle in (first, second)} == {"sec.sw"}
    assert first["address"] == second["address"]
    assert first["word_new"] != first["rs2"]
    assert first["word_new"] ^ second["word_new"] == first["rs2"] ^ second["rs2"] != 0


@pytest.mark.nightly
def test_the_area_optimised_core_overwrites_no_share(tmp_path):
    check = verdict(leakage(AREA), tmp_path)
    assert check.status is Status.PROVED
    assert "data_q" in check.details["buffers"]
    assert all((tmp_path / "out" / check.files[name]).is_file() for name in ("proof", "cover", "control"))


@nightly
def test_the_ordinary_instructions_leak_on_the_whole_of_plain_ibex(tmp_path):
    leakage(AREA).write(proof := ProofDir(tmp_path, 900), whole=True)
    result = proof.solve(Task("leakage", "control"))
    assert isinstance(result, Refuted)
    assert {cycle["insn"] & 0x7F for cycle in result.cycles() if cycle["direct"]} > {0x03, 0x23}


@nightly
def test_a_property_that_cannot_fail_is_vacuous(tmp_path, monkeypatch):
    monkeypatch.setattr(no_overwrite, "_DEPTH", 3)
    (check,) = leakage(AREA).run(Settings(tmp_path))
    assert check.status is Status.VACUOUS
    assert "ordinary instructions" in check.summary


@nightly
def test_a_masked_promise_is_not_proved_without_the_checks_that_it_rests_on(tmp_path):
    bare = with_fault(LATENCY, tmp_path, "is_store(insn_i) ? rs2_i ^ mask", "is_store(insn_i) ? rs2_i")
    statuses = {check.name: check.status for check in run_jobs(prove.jobs_for(bare), Settings(tmp_path))}
    assert (statuses["sec.sw"], statuses["no-overwrite"]) == (Status.FAIL, Status.SKIPPED)
