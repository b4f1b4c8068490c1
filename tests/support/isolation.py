"""Shows that a planted fault is caught by one assertion and by no other."""

import dataclasses
import re

import pytest
from folders import TEST_DATA

from isecheck.backends.formal import sby
from isecheck.readers.manifest import load_ise
from isecheck.records.ise import Rtl

FILES = TEST_DATA / "rules"
SECONDS = 900


def nightly(*values):
    return pytest.param(*values, marks=pytest.mark.nightly)


def lawless(fault):
    rtl = Rtl((FILES / "lawless_xpair.sv",), "lawless_xpair", parameters={"Fault": f'"{fault}"'})
    return dataclasses.replace(load_ise("xpair"), rtl=rtl)


def edited(text, edits):
    for old, new in edits.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def status(config, task):
    return sby.run(config, [task], SECONDS)[task].concluded(SECONDS).status


def status_without(rules, config, harness, task):
    """Reruns a task of a proof folder, with these assertions of its harness made true."""
    path = config.with_name(harness)
    text = path.read_text()
    for rule in rules:
        text, count = re.subn(rf"\b({rule}): assert (\(.*?\));", r"\1: assert (1 || \2);", text, flags=re.S)
        assert count == 1
    path.write_text(text)
    return status(config, task)
