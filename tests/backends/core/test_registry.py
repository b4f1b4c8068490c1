"""A core is one module and one folder of RTL, and no other code tests its name."""

import ast

import pytest

from isecheck.backends import core
from isecheck.backends.core.hosting import module_of
from isecheck.readers.cores import CORES
from isecheck.resources import PACKAGE, ROOT


@pytest.mark.parametrize("name", CORES)
def test_a_cores_module_has_what_its_traits_promise(name):
    traits, offered = CORES[name], set(module_of(CORES[name]).__all__)
    assert ({"choose_port", "simulator"} <= offered) == traits.simulated
    assert ({"formal_sources", "formal_latency"} <= offered) == bool(traits.formal)
    assert (ROOT / "rtl" / name / "formal" / "cuts.ys").is_file() == bool(traits.formal)


def test_no_module_compares_with_a_cores_name():
    places = [
        f"{file.relative_to(PACKAGE)}:{node.lineno}"
        for file in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Compare | ast.MatchValue)
        and any(isinstance(part, ast.Constant) and part.value in CORES for part in ast.walk(node))
    ]
    assert places == []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"host": "picorv32"}, "PicoRV32 has no simulator"),
        ({"host": "ibex", "xlen": 64}, "Ibex is a 32-bit core"),
    ],
)
def test_what_a_core_lacks_is_refused(options, reason):
    with pytest.raises(core.CannotAttach, match=reason):
        core.build([], base=False, **options)
