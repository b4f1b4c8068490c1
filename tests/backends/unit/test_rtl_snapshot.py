"""A verdict belongs to the RTL that was read, and the tools read only a snapshot of it."""

import pytest
from units import write_ise, xoodyak_unit

from isecheck.backends.unit import elaborate
from isecheck.backends.unit.sources import snapshot
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

RIGHT, WRONG = "`define FLIP 0\n", "`define FLIP 1\n"


def flipped(include):
    return xoodyak_unit("assign rd_o = right ^ `FLIP;", before=include)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def netlist(folder):
    return elaborate(load_ise(str(folder))).netlist.read_bytes()


@pytest.fixture(scope="module")
def netlists(tmp_path_factory):
    """Those of the right and the wrong unit."""
    found = [netlist(write_ise(tmp_path_factory.mktemp("plain"), flipped(text))) for text in (RIGHT, WRONG)]
    assert found[0] != found[1]
    return found


def test_a_retargeted_link_changes_the_verdict(isecheck, tmp_path):
    folder = write_ise(tmp_path / "mine", flipped('`include "flip.svh"'))
    write(folder, {"a/flip.svh": '`include "value.svh"', "a/value.svh": RIGHT, "b/flip.svh": WRONG})
    (folder / "flip.svh").symlink_to("a/flip.svh")
    assert isecheck("prove", "mine").status == 0
    (folder / "flip.svh").unlink()
    (folder / "flip.svh").symlink_to("b/flip.svh")
    assert isecheck("prove", "mine").status == 1


INCLUDES = {
    "in a subfolder": '`include "sub/flip.h"',
    "named by a macro": '`define NAME(folder) `"folder/flip.h`"\n`include `NAME(sub)',
    "through a parent": '`include "../first/../second/sub/none.h"\n`include "sub/flip.h"',
}


@pytest.mark.parametrize("include", INCLUDES.values(), ids=INCLUDES)
def test_a_new_file_earlier_on_the_include_path_is_read(tmp_path, netlists, include):
    write_ise(tmp_path, flipped(include), 'include_dirs = ["first", "second"]')
    write(tmp_path, {"first/sub/other": "", "second/sub/flip.h": RIGHT, "second/sub/none.h": ""})
    before = netlist(tmp_path)
    write(tmp_path, {"first/sub/flip.h": WRONG})
    assert [before, netlist(tmp_path)] == netlists


def test_an_absolute_include_is_part_of_the_snapshot(tmp_path, netlists):
    folder = write_ise(tmp_path / "mine", flipped(f'`include "{tmp_path}/far/flip.svh"'))
    write(tmp_path, {"far/flip.svh": RIGHT})
    ise = load_ise(str(folder))
    assert tmp_path / "far/flip.svh" in snapshot(ise.rtl).files
    write(tmp_path, {"far/flip.svh": WRONG})
    assert [elaborate(ise).netlist.read_bytes(), netlist(folder)] == netlists


def test_an_edit_during_a_run_reaches_no_tool_and_no_key(tmp_path, netlists):
    ise = load_ise(str(write_ise(tmp_path, flipped(RIGHT))))
    snapshot(ise.rtl)
    write_ise(tmp_path, flipped(WRONG))
    during, after = elaborate(ise), elaborate(load_ise(str(tmp_path)))
    assert [during.netlist.read_bytes(), after.netlist.read_bytes()] == netlists
    assert RIGHT in during.sources[1].read_text()
    assert during.digest != after.digest


def test_an_include_that_tools_find_in_different_places_is_refused(tmp_path, netlists):
    write_ise(tmp_path, flipped('`include "flip.svh"'), 'include_dirs = ["inc"]')
    write(tmp_path, {"flip.svh": RIGHT, "inc/flip.svh": RIGHT})
    assert netlist(tmp_path) == netlists[0]
    write(tmp_path, {"inc/flip.svh": WRONG})
    with pytest.raises(InputError, match=r"unit\.sv:1: some tools include .* and others .*inc/flip\.svh"):
        netlist(tmp_path)


@pytest.mark.parametrize(
    ("value", "literal"),
    [
        ('"2\'b01"', "1"),
        (2**31, "64'h80000000"),
        (2**40, "64'h10000000000"),
        (-(2**31) - 1, "-64'sd2147483649"),
    ],
)
def test_a_parameter_keeps_its_value(tmp_path, value, literal):
    def with_parameter(folder, given):
        rtl = xoodyak_unit(f"if (P != {literal}) nowhere missing (); assign rd_o = right;")
        rtl = rtl.replace("my_unit (", "my_unit #(parameter P = 0) (")
        return netlist(write_ise(tmp_path / folder, rtl, f"parameters = {{ P = {given} }}"))

    assert with_parameter("same", value)
    with pytest.raises(InputError, match="unknown module 'nowhere'"):
        with_parameter("other", 2)
