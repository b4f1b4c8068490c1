"""Each assertion of a manifest's further properties has a fault that only it catches."""

import pytest
from isolation import FILES, status, status_without
from planted import with_fault, with_sail_fault
from test_properties import AREA, leakage
from units import write_ise

from isecheck.backends.core import ibex
from isecheck.backends.formal import ProofDir
from isecheck.errors import ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.ise import RoundTrip, Seed
from isecheck.runtime.jobs import Settings
from isecheck.stages.properties import no_overwrite, round_trip
from isecheck.stages.properties.round_trip import MaskJob, RoundTripJob

pytestmark = pytest.mark.nightly


@pytest.fixture(scope="module")
def shares(tmp_path_factory):
    spec = f'types = ["{FILES}/shares_types.sail"]\nsources = ["{FILES}/shares.sail"]'
    return load_ise(str(write_ise(tmp_path_factory.mktemp("shares"), "", spec=spec)))


def check_of(job, ise, store, load, folder):
    (check,) = job(ise, RoundTrip(store, load, Seed("key"))).run(Settings(folder))
    return check


@pytest.mark.parametrize("job", [RoundTripJob, MaskJob])
def test_the_right_pair_is_proved(shares, tmp_path, job):
    assert check_of(job, shares, "put", "get", tmp_path).status == "proved"


@pytest.mark.parametrize(
    ("rule", "job", "store", "load"),
    [
        ("StoreWritesAndLoadReads", RoundTripJob, "put.reading", "get.high"),
        ("OnlyTheNamedSeedChanges", RoundTripJob, "put.rekeying", "get"),
        ("LoadReturnsWhatWasStored", RoundTripJob, "put", "get.inverted"),
        ("AccessComesAlone", MaskJob, "put.twice", "get"),
        ("MaskFollowsWordAndSeed", MaskJob, "put", "get.inverted"),
    ],
)
def test_a_wrong_pair_breaks_one_rule(shares, tmp_path, rule, job, store, load):
    check = check_of(job, shares, store, load, tmp_path)
    assert (check.status, check.data["assertion"]) == ("fail", rule)
    assert status_without([rule], tmp_path / check.files["proof"], "proof.sv", "prove") == "PASS"


@pytest.mark.parametrize(
    ("cover", "job", "store", "load"),
    [
        ("LoadFollowsLater", RoundTripJob, "put", "get.wiping"),
        ("MaskIsReused", MaskJob, "put.low", "get.high"),
    ],
)
def test_a_pair_that_never_meets_misses_its_cover(shares, tmp_path, cover, job, store, load):
    assert (job.cover, check_of(job, shares, store, load, tmp_path).status) == (cover, "vacuous")


def test_a_register_that_misses_a_write_breaks_only_the_lemma(tmp_path):
    # NoDirectTransition is proved on a model of the registers, so RegisterFileLemma alone sees the real ones.
    edit = {"file": "isecheck_ibex.sv", "anchor": ".we_a_i          (rf_we)"}
    faulty = ibex.edited(ibex.sources(), [edit | {"becomes": ".we_a_i(rf_we && rf_waddr != 13)"}])
    name = edit["file"]
    config = leakage(AREA, replaced={name: faulty[name]}).write(ProofDir(tmp_path, 1))
    # A step of an induction that fails is UNKNOWN to SymbiYosys.
    assert (status(config, "registers"), status(config, "prove")) == ("UNKNOWN", "PASS")


def test_a_unit_that_stores_only_zeros_misses_its_cover(tmp_path, monkeypatch):
    # It leaks nothing, so the task of WorkIsNeverDone must find no trace. That of the right unit is short.
    monkeypatch.setattr(no_overwrite, "_DEPTH", 20)
    idle = with_fault(AREA, tmp_path, "access == StoreShare ? data_q : '0", "'0")
    found = [status(leakage(ise).write(ProofDir(tmp_path / "proof", 1)), "cover") for ise in (AREA, idle)]
    assert found == ["FAIL", "PASS"]


def test_a_false_counterexample_is_an_error(shares, tmp_path, monkeypatch):
    # The netlist has a fault that the C model lacks, as after a mistranslation.
    wrong = with_sail_fault(shares, tmp_path, "=> load_word(X(rs1)) ^ key,", "=> ~(load_word(X(rs1))) ^ key,")
    netlist = round_trip.spec_netlist(wrong, allow_state=True)
    monkeypatch.setattr(round_trip, "spec_netlist", lambda *arguments, **options: netlist)
    with pytest.raises(ToolError, match="C model does not confirm"):
        check_of(RoundTripJob, shares, "put", "get", tmp_path)
