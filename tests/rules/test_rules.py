"""rules.toml lists every rule by which a check can fail, so that none can come or go unnoticed."""

import ast
import functools
import tomllib

from folders import REPOSITORY
from rule_sources import UNNAMED, all_rules, in_cxx, in_hdl, in_python

TESTS = REPOSITORY / "tests"
LISTED = tomllib.loads((TESTS / "rules" / "rules.toml").read_text())
ENTRIES = [
    (file, name, {"test": entry} if isinstance(entry, str) else entry)
    for file, rules in LISTED.items()
    for name, entry in rules.items()
]


@functools.cache
def source_of_tests(file):
    """By name, each with its parameters."""
    (path,) = TESTS.rglob(file)
    body = ast.parse(path.read_text()).body
    return {node.name: ast.unparse(node) for node in body if isinstance(node, ast.FunctionDef)}


def test_the_list_has_exactly_the_rules_of_the_sources():
    found = {(file, name) for file, names in all_rules().items() for name in names}
    listed = {(file, name) for file, name, _ in ENTRIES}
    assert {"not listed": found - listed, "gone": listed - found} == {"not listed": set(), "gone": set()}


def test_each_rule_has_a_test_that_names_it_or_a_note():
    lacking = []
    for file, name, entry in ENTRIES:
        if "untested" in entry:
            continue
        test_file, _, test = entry["test"].partition("::")
        source = source_of_tests(test_file).get(test)
        # A rule in Python has no name at run time.
        if not source or not (name in source or file.endswith(".py") or "note" in entry):
            lacking.append((file, name))
    assert lacking == []


def test_assertions_are_found_in_each_form():
    text = """
      // Gone: assert (a);
      always_comb Plain: assert (a);
      Each_{{ loop.index0 }}: cover (b);
      Clocked : assert property (c);
      assert(d);
      assign Wired_fails = e;
      {% call holds("Held_%d" % n) %}f{% endcall %}
    """
    assert in_hdl(text) == ["Plain", "Each", "Clocked", UNNAMED, "Wired", "Held"]


def test_the_rules_of_monitors_are_found_in_each_form():
    text = """
      if (a) finish({"mismatch", "it is wrong", record, {"state", x}});
      misbehaved(unit, b ? "it is late"
                         : "it is early");
      if (c) return "it is lost";
      finish({"unit-fault", why});
    """
    assert in_cxx(text) == ["it is wrong", "it is late", "it is early", "it is lost"]


def test_comparisons_are_found_in_each_form():
    text = """def compare(a):
      if a.status is Status.FAIL: return check.verdict(Status.FAIL, f"word {a} differs")
      if a: return CallFault(Blame.KERNEL, "slow", "it is slow")
      if a: raise ToolError("Yosys does not confirm it")
      raise ToolError("Yosys is missing")"""
    assert in_python(text) == [
        "compare: word {} differs",
        "compare: slow",
        "compare: Yosys does not confirm it",
    ]
