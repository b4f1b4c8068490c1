"""A Chisel accelerator, found by its class name in a folder that is laid out as Chipyard's builds are."""

import pytest

from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise, with_rtl

PORTS = "(\n  input clock, // @[a;b]\n  input [6:0] io_cmd_bits_inst_funct\n);"
FILES = {
    "Summer.sv": f"module Summer{PORTS}\n  Queue2 q (); // Tile\nendmodule\n",
    "Queue2.sv": "module Queue2();\n  ram_ext r ();\nendmodule\n",
    "top.mems.v": "module other_ext();\nendmodule\nmodule ram_ext();\nendmodule\n",
    "Tile.sv": "module Tile(input io_rocc_cmd_bits_inst_funct);\n  Summer s ();\nendmodule\n",
}


@pytest.fixture
def build(tmp_path):
    (folder := tmp_path / "cy/sims/verilator/generated-src/My/gen-collateral").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)
    (folder.parent / "My.fir").write_text("circuit T :\n  module Summer :\n  module Hidden :\n")
    return folder


def rtl(tmp_path, source, top=None):
    text = f'version = 1\n[spec]\nbuiltin = "xacc"\n[rtl]\nsources = ["{source}"]\n'
    (tmp_path / "ise.toml").write_text(text + (f'top = "{top}"\n' if top else ""))
    return load_ise(str(tmp_path)).rtl


@pytest.mark.parametrize(("up", "top"), [(0, "Summer"), (1, "my.accel.Summer"), (2, None), (5, "Summer")])
def test_the_class_is_found_with_only_what_it_instantiates(tmp_path, build, up, top):
    found = rtl(tmp_path, (build / "x").parents[up], top)
    assert (found.top, found.interface) == ("Summer", "rocc")
    assert [file.name for file in found.sources] == ["top.mems.v", "Queue2.sv", "Summer.sv"]


def test_the_options_find_it_too(build):
    found = with_rtl(load_ise("xacc"), [build], "Summer").rtl
    assert (found.top, found.interface, len(found.sources)) == ("Summer", "rocc", 3)
    assert found.options == ("--rtl", str(build), "--top", "Summer")


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("Hidden", 'Hidden was inlined into its tile; add "override def shouldBeInlined = false"'),
        ("Sumer", 'did you mean "Summer"'),
        ("Tile", "Tile has no RoCC port; its RoCC accelerators are: Summer"),
    ],
)
def test_a_class_that_is_not_there_is_explained(tmp_path, build, top, message):
    with pytest.raises(InputError, match=message):
        rtl(tmp_path, build, top)


def test_nothing_is_chosen_among_several(tmp_path, build):
    (build / "Summer_1.sv").write_text(f"module Summer_1{PORTS}\nendmodule\n")
    for top, message in (("Summer", "several forms: Summer, Summer_1"), (None, "name the class")):
        with pytest.raises(InputError, match=message):
            rtl(tmp_path, build, top)
    assert rtl(tmp_path, build, "Summer_1").top == "Summer_1"
    (build.parents[1] / "Other/gen-collateral").mkdir(parents=True)
    with pytest.raises(InputError, match="several configurations; name one of My, Other"):
        rtl(tmp_path, build.parents[1], "Summer")
