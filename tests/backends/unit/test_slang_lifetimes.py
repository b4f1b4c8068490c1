"""pyslang aborts the process if it allocates at the address of a handle whose compilation is gone."""

import gc
import sys

import pytest
from pyslang import ast, syntax
from units import RTL, write_ise

from isecheck.backends.unit.frontend.design import read
from isecheck.backends.unit.frontend.readings import readings
from isecheck.backends.unit.sources import sources
from isecheck.readers.manifest import load_ise

CLASSES = [one for module in (ast, syntax) for one in vars(module).values() if isinstance(one, type)]


def handles():
    """Each instance holds a reference to its class."""
    return {one.__name__: sys.getrefcount(one) for one in CLASSES}


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_a_handle_is_counted(no_collector):
    before = handles()
    root = ast.Compilation().getRoot()
    assert handles()[type(root).__name__] == before[type(root).__name__] + 1


@pytest.mark.parametrize("name", ["interfaces", "structs", "right_constructs.sv", "lowered_constructs.sv"])
def test_no_handle_waits_for_the_collector(tmp_path, no_collector, name):
    project = (
        write_ise(tmp_path, (RTL / name).read_text()) if name.endswith(".sv") else RTL / "port_maps" / name
    )
    taken = sources(load_ise(str(project)).rtl)
    before = handles()
    design = read(taken, readings(taken.snapshot.files.values())[0])
    assert design.text.lines
    assert handles() == before
