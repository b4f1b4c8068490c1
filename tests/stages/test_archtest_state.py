"""The architectural tests, kat and fuzz on ISEs with state or memory: each fault is found for its reason."""

import dataclasses
import functools
import shlex
import shutil

import pytest
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st
from users_kernels import replace_once

from isecheck.backends import core, sail
from isecheck.errors import ToolError, ToolTimeout
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Status
from isecheck.records.sequence import shortened
from isecheck.runtime import process
from isecheck.runtime.jobs import Settings
from isecheck.stages.archtest import ArchtestJob, CoreChoice, sequence
from isecheck.stages.archtest.program_job import ProgramJob
from isecheck.stages.archtest.stateful.plan import sampled

TALLY = TEST_DATA / "archtest" / "tally"


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path, use_cache=False)


@pytest.fixture(scope="module")
def tally(tmp_path_factory):
    """The folder of a copy whose unit has the numbered fault, or whose kernel has the named one."""

    @functools.cache
    def folder(fault=0, define=None):
        copy = shutil.copytree(TALLY, tmp_path_factory.mktemp("copy") / "tally")
        if fault:
            replace_once(copy / "tally_unit.sv", "FAULT = 0", f"FAULT = {fault}")
        if define:
            replace_once(copy / "kernels.toml", '.c"]', f'.c"]\ndefines = {{ {define} = 1 }}')
        return str(copy)

    return folder


def job_for(names, mnemonic, settings, fault=None, **changes):
    ises = tuple(map(load_ise, names))
    jobs = ArchtestJob(ises[0], CoreChoice(ises, fault=fault)).run(settings)
    return dataclasses.replace(next(job for job in jobs if job.name == mnemonic), **changes)


def checked(names, mnemonic, settings, **options):
    (check,) = job_for(names, mnemonic, settings, **options).run(settings)
    return check


def bins_of(check):
    return {name: point["bins"] for name, point in check.data["coverage"]["coverpoints"].items()}


def test_an_effect_that_nothing_shows_is_vacuous(isecheck, tally):
    run = isecheck("archtest", tally(), "--json")
    assert run.status == 3
    assert run.statuses == {
        **dict.fromkeys(("tally.byte", "tally.point", "tally.put", "tally.lock"), "pass"),
        "tally.note": "vacuous",
        "undefined-encodings": "skipped",
    }
    assert run.check("tally.note")["holes"] == {"read-back": ["its effect is seen"]}
    assert run.check("tally.note")["unread"] == ["note"]
    # Four values of the counter, and two of the lock.
    assert run.check("tally.byte")["coverage"]["coverpoints"]["state"] == {"hit": 6, "bins": 6}
    # The pointer is null after reset.
    assert run.check("tally.put")["unreached"] == ["reset: the first call after reset"]


def test_a_store_meets_hits_misses_and_the_cores_own_accesses(settings):
    check = checked(["xpair"], "xpair.store", settings)
    assert check.status is Status.PASS
    assert bins_of(check).items() >= {("memory", 2 + 4), ("memory-order", 4 * 3), ("replay", 2 * 3)}
    # Its one source is an address.
    assert not {"corners", "walking-bits", "forward-out"} & bins_of(check).keys()


def test_cases_without_their_read_back_leave_holes(settings):
    class Unread(ProgramJob):
        def plan(self, *arguments):
            plan = super().plan(*arguments)
            gone = {"1 behind a store that misses", "behind a taken jal"}
            for case in plan.cases:
                case.expected = {}
                if case.helper or case.title in gone or "between" in case.title:
                    case.steps = []
            return plan

    (check,) = Unread(**vars(job_for(["xacc"], "xacc.add", settings))).run(settings)
    assert check.status is Status.VACUOUS
    assert check.data["holes"]["read-back"] == ["sum", "overflowed", "its effect is seen"]
    assert check.data["holes"]["replay"] == ["1 behind a store that misses"]
    assert check.data["holes"]["shadow"] == ["slot 1 behind a taken jal", "slot 2 behind a taken jal"]
    assert "sum is read at its reset value" in check.data["holes"]["reset"]


@pytest.mark.parametrize("lockstep", [True, False], ids=["lock-step", "the program alone"])
@pytest.mark.parametrize(
    ("ise", "mnemonic", "fault", "where"),
    [
        ("xacc", "xacc.add", "runs_squashed", "shadow: behind a taken branch"),
        ("xacc", "xacc.add", "runs_replayed", "load miss to rs1 at distance 1"),
        ("xpair", "xpair.load", "unordered_memory", "memory-order: unit to store at distance 1"),
    ],
)
def test_a_broken_integration_fails_a_right_unit(ise, mnemonic, fault, where, lockstep, settings):
    check = checked([ise], mnemonic, settings, fault=core.Fault(**{fault: True}), lockstep=lockstep)
    assert check.status is Status.FAIL
    assert where in check.details["coverpoint"]
    assert "did not fail on these calls by itself" in check.details["alone"]


@pytest.mark.parametrize("lockstep", [True, False], ids=["lock-step", "the program alone"])
def test_a_counter_that_another_units_call_disturbs_is_caught(tally, settings, lockstep):
    check = checked([tally(1), "xacc"], "tally.byte", settings, lockstep=lockstep)
    assert check.status is Status.FAIL
    assert "behind an instruction of another unit" in check.details["coverpoint"]
    assert not lockstep or check.details["what"] in ("calls", "rd")


def test_state_that_is_lost_while_idle_is_caught(tally, settings):
    check = checked([tally(2)], "tally.note", settings)
    assert (check.status, check.details["what"]) == (Status.FAIL, "word")
    assert check.details["actual"] == "0x00000000"


def assert_replays(isecheck, command, most):
    replayed = isecheck(*shlex.split(command)[1:], "--json")
    assert replayed.status == 1
    assert sum(check["cases"] for check in replayed.checks) <= most
    # The right unit passes the same file.
    assert isecheck("replay", TALLY, shlex.split(command)[3], "--on", "rtl").status == 0


def test_a_wrong_store_gives_a_short_sequence(isecheck, tally, settings):
    check = checked([tally(3)], "tally.put", settings)
    assert check.summary == "the memory accesses differ from the specification"
    expected, actual = (check.data["counterexample"][key].split() for key in ("expected", "actual"))
    assert (int(expected[1], 16) ^ int(actual[1], 16), expected[3]) == (0x200, actual[3])
    assert_replays(isecheck, check.details["unit alone"], most=2)


@pytest.mark.nightly
@pytest.mark.parametrize("lockstep", [True, False], ids=["lock-step", "the program alone"])
def test_a_wrong_reset_value_is_caught(tally, settings, lockstep):
    check = checked([tally(4)], "tally.lock", settings, lockstep=lockstep)
    assert check.details["coverpoint"].startswith("read-back: ")
    assert "after reset" in check.details["coverpoint"]
    assert "alone" not in check.details


def test_fuzz_blames_a_wrong_store_on_the_hardware(isecheck, tally):
    failed = isecheck("fuzz", "--ise", tally(3), "--check", "kernel", "--json").check("kernel")
    assert (failed["status"], failed["blame"]) == ("fail", "hardware")
    assert failed["summary"] == "tally.put in tally: the memory accesses differ from the specification"
    assert_replays(isecheck, failed["details"]["replay"], most=2)


def test_fuzz_passes_a_right_kernel_and_names_what_it_never_used(isecheck, tally):
    run = isecheck("fuzz", "--ise", tally(), "--cases", 20, "--json")
    assert (run.status, run.statuses) == (0, {"kernel": "pass", "constant-time": "pass"})
    assert run.check("kernel")["never_used"] == ["tally.lock", "tally.note"]


def test_state_left_by_an_earlier_call_is_blamed_on_the_kernel(isecheck, tally):
    run = isecheck("fuzz", "--ise", tally(define="UNFINISHED"), "--check", "kernel", "--json")
    failed = run.check("kernel")
    assert (failed["status"], failed["blame"]) == ("fail", "kernel")
    assert failed["details"]["input"].endswith("after 1 other calls")
    assert "nothing resets tally between calls" in failed["details"]["state"]
    assert isecheck(*shlex.split(failed["details"]["rerun"])[1:]).status == 1
    (failed,) = isecheck(
        "kat", "reverse", "--on", "core", "--ise", tally(define="UNFINISHED"), "--json"
    ).checks
    assert failed["summary"].startswith("four bytes")
    assert "nothing resets tally between calls" in failed["details"]["state"]


@pytest.mark.nightly
def test_a_latency_that_depends_on_secret_state_is_blamed_on_the_hardware(isecheck, tally):
    run = isecheck("fuzz", "--ise", tally(5), "--check", "constant-time", "--json")
    failed = run.check("constant-time")
    assert (failed["blame"], failed["summary"]) == (
        "hardware",
        "a unit's latency depends on a secret in reverse",
    )


@pytest.mark.nightly
def test_the_sequence_for_mutation_has_resets_and_loads():
    ise = load_ise("xpair")
    steps = sequence(ise)
    assert steps[0].reset
    assert {sail.table(ise).find(step.operands.insn).mnemonic for step in steps if step.loads} == {
        "xpair.load"
    }


@pytest.mark.nightly
def test_ibex_tests_sp_traps_and_a_sample_of_wide_immediates(settings):
    check = checked(["eliminate-area"], "sec.lw", settings)
    assert check.status is Status.PASS
    # The ALU, a load, a multiplication and a division write rs1 and sp. No load misses.
    assert bins_of(check).items() >= {("immediates", 128), ("after-load", 2 * 3), ("alignment", 1)}
    assert "replay" not in bins_of(check)
    assert checked(["eliminate"], "undefined-encodings", settings).status is Status.PASS
    swapped = checked(["eliminate"], "sec.sw", settings, fault=core.Fault(swap_operands=True))
    assert swapped.status is Status.FAIL

    (load,) = (
        each for each in sail.table(load_ise("eliminate-area")).instructions if each.mnemonic == "sec.lw"
    )
    kept = {variant.word >> 20 for variant in sampled(load).variants}
    assert kept >= {0, 0xFFF, *(1 << bit for bit in range(12)), *(0xFFF ^ 1 << bit for bit in range(12))}


@given(st.sets(st.integers(0, 98), max_size=4))
def test_shortening_keeps_just_what_a_failure_needs(needed):
    needed = needed | {99}
    assert shortened(tuple(range(100)), lambda items: items if needed <= set(items) else None) == tuple(
        sorted(needed)
    )


def test_a_dialogue_ends_when_its_program_dies_or_takes_too_long():
    with process.dialogue(["cat"], 60) as ask:
        assert [ask(b"ab", 2), ask(b"c", 1)] == [b"ab", b"c"]
    with process.dialogue(["cat"], 0.1) as ask, pytest.raises(ToolTimeout):
        ask(b"a", 2)
    with process.dialogue(["false"], 60) as ask, pytest.raises(ToolError, match="false"):
        ask(b"a", 1)
