"""The export for riscv-arch-test, and its official tests on the core."""

import csv
import os
from pathlib import Path

import pytest
from folders import TEST_DATA

from isecheck.backends import core, riscv_cc
from isecheck.backends.core import spike
from isecheck.errors import SetupError
from isecheck.flows.export.arch_test import export
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.archtest import CoreChoice, OfficialJob

HERE = TEST_DATA / "archtest"


@pytest.fixture
def with_spike():
    try:
        spike.locate()
    except SetupError as error:
        pytest.skip(str(error))


def test_exported_tests_give_the_sails_signature_only_on_a_right_core(tmp_path):
    ise = load_ise("ascon")
    written = export(ise, tmp_path)
    assert set(written) == {path for path in tmp_path.rglob("*") if path.is_file()}
    with (tmp_path / "testplans/Xascon.csv").open() as plan:
        assert [row["Instruction"] for row in csv.DictReader(plan)] == ["ascon.sigma.lo", "ascon.sigma.hi"]
    right, broken = core.build([ise]), core.build([ise], fault=core.Fault(swap_operands=True))
    for part, extensions in enumerate(["['I']", "['I', 'M']", "['I', 'Zca']"]):
        source = tmp_path / f"tests/rv32i/Xascon/Xascon-ascon.sigma.hi-{part:02}.S"
        assert f"# REQUIRED_EXTENSIONS: {extensions}\n" in source.read_text()
        for_reference, for_core = (
            riscv_cc.compile_program([source], include_dirs=[HERE / "act4"], defines=defines)
            for defines in ({"SIGNATURE": 1}, {})
        )
        reference, tested = core.run(broken, for_reference), core.run(right, for_core)
        assert reference.ok and tested.ok
        assert tested.unit_words and not reference.unit_words
        assert reference.output == tested.output != core.run(broken, for_core).output


def test_official_tests_are_held_to_spike(with_spike, tmp_path):
    def statuses(fault):
        job = OfficialJob(CoreChoice((load_ise("ascon"),), fault=fault), HERE / "official")
        return {
            check.name.removeprefix("official/"): check.status
            for check in run_jobs([job], Settings(tmp_path))
        }

    assert statuses(None) == {"I/sub-01": "pass", "K/xperm8-01": "pass", "others": "skipped"}
    swapped = core.Fault(swap_operands=True)
    assert statuses(swapped) == {"I/sub-01": "pass", "K/xperm8-01": "fail", "others": "skipped"}


def test_a_folder_without_the_tests_is_refused(isecheck, tmp_path):
    run = isecheck("archtest", "ascon", "--official", "nowhere")
    assert run.status == 2
    assert "nowhere has no riscv-test-suite" in run.stderr
    (tmp_path / "act4/testplans").mkdir(parents=True)
    assert "old-framework-3.x" in isecheck("archtest", "ascon", "--official", "act4").stderr


def test_a_missing_spike_gives_no_verdict(isecheck):
    run = isecheck("archtest", "ascon", "--official", HERE / "official", env={"ISECHECK_SPIKE": "absent"})
    assert run.status == 3
    assert 'ISECHECK_SPIKE names "absent"' in run.stderr


@pytest.mark.nightly
def test_the_units_leave_the_base_isa_intact(isecheck, with_spike):
    if not (checkout := os.environ.get("ISECHECK_ARCH_TEST")):
        pytest.skip("ISECHECK_ARCH_TEST does not name a checkout of riscv-arch-test 3")
    ises = ["ascon", "zbkc", "zkne", "zknd"]
    run = isecheck("archtest", *ises, "--together", "--json", "--official", Path(checkout).absolute())
    assert run.status == 0
    passed = {name.split("/")[1] for name, status in run.statuses.items() if status == "pass"}
    assert passed == {"I", "M", "C", "B", "K"}
