"""The architectural tests pass a right unit, and find each kind of fault where it is."""

import dataclasses
import json
import shlex

import pytest
from folders import TEST_DATA

from isecheck.backends import core, riscv_cc, sail
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.records.check import Status, outcome
from isecheck.records.instruction import Operands
from isecheck.resources import ROOT
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.archtest import jobs_for, stimulus
from isecheck.stages.archtest.case import AssemblyStep
from isecheck.stages.archtest.program_job import ProgramJob

LO, HI, UNDEFINED = "ascon.sigma.lo", "ascon.sigma.hi", "undefined-encodings"
ASCON_RTL = [ROOT / "rtl/units/ise_pkg.sv", ROOT / "rtl/units/ascon_unit.sv"]
FAULTY_RTL = [*ASCON_RTL, TEST_DATA / "archtest/faulty_ascon.sv"]


def faulty(top):
    return [*(word for path in FAULTY_RTL for word in ("--rtl", path)), "--top", top]


def program_job(ise, name, settings, **options):
    (job,) = jobs_for(load_ise(ise), **options)
    return next(program for program in job.run(settings) if program.name == name)


@pytest.fixture
def settings(tmp_path):
    return Settings(tmp_path, use_cache=False)


def test_ascon_passes_with_full_coverage(isecheck, tmp_path):
    run = isecheck("archtest", "ascon", "--json", "--no-cache")
    assert (run.status, run.statuses) == (0, {LO: "pass", HI: "pass", UNDEFINED: "pass"})
    assert not any("cases" in check for check in run.checks)
    coverpoints = run.check(HI)["coverage"]["coverpoints"]
    assert all(point["hit"] == point["bins"] for point in coverpoints.values())
    assert {name: point["bins"] for name, point in coverpoints.items()} == {
        "immediates": 5,
        "registers": 3 * 32,
        "equal-registers": 4,
        "corners": 8 * 8,
        "walking-bits": 2 * 2 * 32,
        "random": 64,
        "other-registers": 31,
        "forward-in": 2 * (2 * 3 + 1),
        "forward-out": 5 * 3 + 1,
        "after-load": 2 * 2 * 3,
        "after-multiply": 2 * 2 * 3,
        "write-after-write": 8 * 3,
        "shadow": 3 * 2,
        "alignment": 2,
    }
    assert run.check(UNDEFINED)["coverage"]["coverpoints"]["undefined-immediates"] == {"hit": 54, "bins": 54}
    assert f"{HI} a3, a4, a5, 4" in (tmp_path / "out" / run.check(HI)["files"]["program"]).read_text()


def test_wrong_immediates_fail_their_own_checks(isecheck):
    run = isecheck("archtest", "ascon", "--json", *faulty("wrong_immediates"))
    assert (run.status, run.statuses) == (1, {LO: "fail", HI: "pass", UNDEFINED: "fail"})
    found = {key: int(value, 16) for key, value in run.check(LO)["counterexample"].items()}
    row = Operands(found["insn"], found["rs1"], found["rs2"])
    assert row.insn >> 25 == 3
    assert sail.model(load_ise("ascon")).evaluate([row]) == [found["expected"]] == [found["actual"] ^ 0x20]
    assert run.check(LO)["details"]["actual"].endswith("differs in bit 5")
    claimed = run.check(UNDEFINED)
    assert claimed["summary"] == "an undefined word did not trap"
    assert int(claimed["counterexample"]["insn"], 16) >> 25 == 0b01_10101
    # Both commands that the failure offers show it again.
    for label in ("unit alone", "rerun"):
        assert isecheck(*shlex.split(run.check(LO)["details"][label])[1:]).status == 1


def test_wrong_registers_are_named(isecheck):
    run = isecheck("archtest", "ascon", "--json", *faulty("wrong_registers"))
    assert run.status == 1
    assert run.check(HI)["details"]["coverpoint"].startswith("registers: rs2 = x3 ")
    assert run.check(LO)["details"]["coverpoint"].startswith("registers: rd = x2 ")
    assert run.check(LO)["counterexample"]["actual"] == "illegal"
    assert "with bit 12 flipped" in run.check(UNDEFINED)["details"]["coverpoint"]


def test_waived_words_are_left_out_and_stated(isecheck, tmp_path):
    (tmp_path / "mine").mkdir()
    manifest = [
        'version = 1\ntitle = "Mine"\nxlen = 32\n[spec]\nbuiltin = "ascon"',
        f'[rtl]\nsources = {json.dumps([str(path) for path in FAULTY_RTL])}\ntop = "wrong_registers"',
        '[[waivers]]\nfinding = "bit 12 is ignored"\nreason = "the core checks it"',
        '[[waivers]]\nfinding = "rd 2 is not claimed"\nreason = "sp is reserved"',
    ]
    (tmp_path / "mine/ise.toml").write_text("\n".join(manifest))
    run = isecheck("archtest", "mine", "--json")
    # The wrong result is no finding of the decoder's, so no waiver hides it.
    assert run.statuses == {LO: "pass", HI: "fail", UNDEFINED: "pass"}
    assert run.check(LO)["coverage"]["coverpoints"]["registers"]["bins"] == 3 * 32 - 1
    assert "the core checks it" in run.check(UNDEFINED)["assumptions"][-1]


@pytest.mark.parametrize(
    ("fault", "where"),
    [
        (core.Fault(swap_operands=True), "immediates"),
        (core.Fault(dropped_register=29), "registers: rd = x29"),
        (core.Fault(missed_bypass=("rs1", "memory")), "forward-in: alu to rs1 at distance 1"),
        (core.Fault(missed_bypass=("rs2", "writeback")), "forward-in: alu to rs2 at distance 2"),
        (core.Fault(missed_bypass=("rs2", "load")), "after-load: load hit to rs2 at distance 1"),
    ],
)
def test_a_broken_integration_fails_a_right_unit(fault, where, settings):
    (check,) = program_job("ascon", LO, settings, fault=fault).run(settings)
    assert check.status is Status.FAIL
    assert check.details["coverpoint"].startswith(where)


def test_a_missed_bypass_shows_where_random_operands_give_zero(settings):
    fault = core.Fault(missed_bypass=("rs1", "memory"))
    (check,) = program_job("zbkx", "xperm8", settings, fault=fault).run(settings)
    assert check.details["coverpoint"].startswith("forward-in: alu to rs1 at distance 1")


def with_cases(job, change):
    """The same job with its planned cases changed, and the same bins to hit."""

    class Changed(ProgramJob):
        def plan(self, *arguments):
            plan = super().plan(*arguments)
            return dataclasses.replace(plan, cases=change(plan.cases))

    return Changed(**vars(job))


def test_a_missing_case_is_a_hole(settings):
    missing = {"rs1 zero at bit 17", "load miss to rs2 at distance 2", "behind a taken jalr"}
    job = with_cases(
        program_job("ascon", LO, settings), lambda cases: [c for c in cases if c.title not in missing]
    )
    (check,) = job.run(settings)
    assert check.status is Status.VACUOUS
    assert outcome([check]).exit_status == 3
    assert check.data["holes"] == {
        "walking-bits": ["rs1 zero at bit 17"],
        "after-load": ["load miss to rs2 at distance 2"],
        "shadow": ["slot 1 behind a taken jalr", "slot 2 behind a taken jalr"],
    }


def test_a_hazard_that_a_cache_miss_hides_is_a_hole(settings):
    def split_across_lines(cases):
        case = next(case for case in cases if case.title == "alu to rs2 at distance 2")
        case.steps[1:1] = [AssemblyStep("nop")] * 14
        return cases

    (check,) = with_cases(program_job("ascon", LO, settings), split_across_lines).run(settings)
    assert check.data["holes"] == {"forward-in": ["alu to rs2 at distance 2"]}


def test_a_write_to_another_register_fails(settings):
    def clobber(cases):
        next(case for case in cases if case.coverpoint == "other-registers").step("not", 3, 3)
        return cases

    (check,) = with_cases(program_job("ascon", LO, settings), clobber).run(settings)
    assert (check.status, check.summary) == (Status.FAIL, "gp is wrong after the instruction")


def test_the_stimulus_is_what_the_unit_sees(settings):
    ise = load_ise("ascon")
    run_jobs(jobs_for(ise), settings)
    built, seen = core.build([ise]), set()
    for source in settings.out.rglob("test.S"):
        trace = core.run(built, riscv_cc.compile_program([source], extensions=()), trace=True).trace
        seen |= {Operands(r.insn, r.rs1, r.rs2) for r in trace if r.by_unit or r.trapped}
    assert seen == set(stimulus(ise))


def test_rocc_runs_all_but_the_traps(isecheck):
    run = isecheck("archtest", "xoodyak", "--rocc", "--json")
    assert (run.status, run.statuses) == (0, {"xoodyak.xorrol": "pass", UNDEFINED: "skipped"})
    assert run.check("xoodyak.xorrol")["port"] == "rocc"
    assert "cannot trap" in run.check(UNDEFINED)["summary"]


def test_nothing_passes_where_rocc_cannot_hold_the_unit(isecheck):
    run = isecheck("archtest", "zbkx", "--rocc", "--json")
    assert run.status == 3
    assert "custom opcodes" in run.check("core", status="skipped")["summary"]


def test_ises_that_do_not_clash_share_a_core(isecheck):
    run = isecheck("archtest", "ascon", "photon", "--together", "--json")
    assert run.status == 0
    assert {check["ise"] for check in run.checks} == {"ascon", "photon"}
    assert all(check["units"][:2] == ["ascon", "photon"] for check in run.checks)


def test_ises_that_clash_are_refused(isecheck):
    run = isecheck("archtest", "ascon", "xoodyak", "--together")
    assert run.status == 2
    assert all(text in run.stderr for text in ("0x4000702b", HI, "xoodyak.xorrol"))


@pytest.mark.nightly
def test_ises_that_share_an_instruction_share_a_core(isecheck):
    run = isecheck("archtest", "gift-bs", "gift-fs", "--together", "--json")
    assert run.status == 0
    assert [check["ise"] for check in run.checks if check["name"] == "gift.key.updstd"] == [
        "gift-bs",
        "gift-fs",
    ]


@pytest.mark.nightly
def test_a_missed_bypass_to_the_third_source_fails(settings):
    fault = core.Fault(missed_bypass=("rs3", "writeback"))
    (check,) = program_job("mp-full", "cadd", settings, fault=fault).run(settings)
    assert check.details["coverpoint"].startswith("forward-in: alu to rs3 at distance 2")


@pytest.mark.nightly
@pytest.mark.parametrize("ise", [*builtin_names(), *map(str, sorted(ROOT.glob("specs/examples/*/")))])
def test_every_shipped_ise_passes(isecheck, ise):
    assert isecheck("archtest", ise).status == 0
