"""A task's outcome claims no more than SymbiYosys has shown."""

import pytest
from folders import TEST_DATA

from isecheck.backends.formal import Bounded, ProofDir, Proved, Refuted, Task
from isecheck.errors import ToolError, ToolTimeout


@pytest.fixture
def proof(tmp_path):
    folder = ProofDir(tmp_path / "proof", 300)
    folder.copy(*(TEST_DATA / "proof_dir").iterdir())
    return folder


def test_a_true_assertion_is_proved(proof):
    outcome = proof.solve(Task("counter", "holds"))
    assert isinstance(outcome, Proved)
    assert outcome.engine == "abc pdr"


def test_a_false_assertion_is_refuted_with_its_cycles(proof):
    outcome = proof.solve(Task("counter", "fails"))
    assert isinstance(outcome, Refuted)
    assert outcome.failed == {"NeverFive"}
    assert outcome.cycles()[-1]["count"] == 5


@pytest.mark.parametrize("task", ["fails_in_pdr", "fails_in_base_case"])
def test_a_counterexample_takes_nothing_from_a_failed_induction(proof, task):
    outcome = proof.solve(Task("race", task))
    assert outcome.failed == {"NeverFive"}
    assert [(cycle["count"], cycle["stray"]) for cycle in outcome.cycles()] == [(n, 0) for n in range(6)]


def test_a_proof_stands_beside_a_failed_induction(proof):
    outcome = proof.solve(Task("race", "holds"))
    assert isinstance(outcome, Proved)
    assert outcome.engine == "abc pdr"


def test_a_search_that_stops_short_of_the_fault_is_only_bounded(proof):
    outcome = proof.solve(Task("counter", "shallow"))
    assert isinstance(outcome, Bounded)
    assert (outcome.depth, outcome.finished) == (3, True)


def test_only_the_covers_that_are_reached_have_waveforms(proof):
    assert proof.solve(Task("counter", "cover")).reached.keys() == {"ReachesTwo"}


def test_a_task_that_does_not_count_its_assertions_has_no_outcome(proof):
    with pytest.raises(ToolError, match="does not count its assertions"):
        proof.solve(Task("counter", "empty"))


def test_a_harness_that_cuts_a_result_short_has_no_outcome(proof, tmp_path):
    harness = tmp_path / "proof" / "counter.sv"
    text = harness.read_text().replace("endmodule", "wire [1:0] low; wide u_wide (.rd_o(low)); endmodule")
    harness.write_text(f"{text}module wide (output [3:0] rd_o); assign rd_o = 0; endmodule\n")
    with pytest.raises(ToolError, match=r"u_wide\.rd_o to a wire of another width"):
        proof.solve(Task("counter", "holds"))


def test_nothing_is_solved_after_the_deadline(proof):
    with pytest.raises(ToolTimeout, match="no verdict within 300 s"):
        proof.within(0).solve(Task("counter", "holds"))
    assert proof.within(0).attempt([Task("counter", "holds")], 40, 1) == {}
