"""An interface's table of rules is that of its monitor."""

from rule_sources import in_hdl

from isecheck.backends.interfaces import NATIVE


def test_each_rule_has_one_monitor():
    assert sorted(in_hdl(NATIVE.monitor.read_text())) == sorted(rule.name for rule in NATIVE.rules)
