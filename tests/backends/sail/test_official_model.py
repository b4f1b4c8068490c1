"""spec.model: on a small model in sail-riscv's layout, and on the checkout that ISECHECK_SAIL_RISCV names."""

import hashlib
import itertools
import json

import pytest
from exports import checkout
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st
from sail_clauses import r_type

from isecheck.backends.sail.sources import sources
from isecheck.errors import InputError
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.manifest import load_ise
from isecheck.readers.sail.guards import may_hold
from isecheck.readers.sail.tokens import Tokens

COMMIT = "0123456789abcdef0123456789abcdef01234567"
EXTENSIONS = ("Xa", "Xb", "Xab", "Xstate", "Xbare", "Zksh")
MODEL = {
    "riscv.sail_project": """
        // gone.sail is only a comment.
        core { files core/extensions.sail, core/regs.sail, core/helpers.sail }
        X { requires core files x/one.sail, x/state.sail }""",
    "core/extensions.sail": "".join(f"enum clause extension = Ext_{name}\n" for name in EXTENSIONS),
    "core/regs.sail": "register PC : xlenbits\nval unrelated : unknown_type -> unit\n",
    "core/helpers.sail": "function twice(x : xlenbits) -> xlenbits = x + x\n",
    "x/one.sail": "function clause currentlyEnabled(Ext_Xa) = hartSupports(Ext_Xa) | hartSupports(Ext_Xab)\n"
    "function clause currentlyEnabled(Ext_Xb) = hartSupports(Ext_Xb) | currentlyEnabled(Ext_Xab)\n"
    "function has_xa() -> bool = currentlyEnabled(Ext_Xa)\n"
    + r_type("first", 0, "X(rd) = twice(X(rs1))", "currentlyEnabled(Ext_Xa)")
    + r_type("second", 1, when="currentlyEnabled(Ext_Xb) | currentlyEnabled(Ext_Zksh)")
    + r_type("hidden", 2, when="has_xa()"),
    "x/state.sail": r_type("where", 3, "X(rd) = PC", "currentlyEnabled(Ext_Xstate)"),
}
UNIT = """module unit(input [31:0] insn_i, rs1_i, rs2_i, output claim_o, output [31:0] rd_o);
  assign claim_o = (insn_i & 32'hfa00707f) == 32'h0000700b;
  assign rd_o = rs1_i + (insn_i[26] ? rs2_i : rs1_i);
endmodule
"""
RATIFIED = ("Zbkb", "Zbkc", "Zbkx", "Zknd", "Zkne", "Zknh", "Zksed", "Zksh")


def taking(folder, model, extensions, xlen=32, rest=""):
    (home := folder / "official").mkdir(exist_ok=True)
    (home / "ise.toml").write_text(
        f"version = 1\nxlen = {xlen}\n[spec]\nmodel = {json.dumps(str(model))}\n"
        f"extensions = {json.dumps(extensions)}\n{rest}"
    )
    return str(home)


@pytest.fixture
def model(tmp_path):
    git = {"../.git/HEAD": "ref: refs/heads/main\n", "../.git/packed-refs": f"{COMMIT} refs/heads/main\n"}
    for name, text in (MODEL | git).items():
        (path := tmp_path / "checkout/model" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "checkout"


def test_a_verdict_follows_the_checkout_and_records_it(isecheck, tmp_path, model):
    (tmp_path / "unit.sv").write_text(UNIT)
    command = "prove", taking(tmp_path, model, ["Xa"]), "--rtl", "unit.sv", "--json"
    run = isecheck(*command)
    assert run.statuses == dict.fromkeys(["x.first", "x.hidden", "decode"], "proved")
    used = "riscv.sail_project", "core/helpers.sail", "x/one.sail"
    hashes = {name: hashlib.sha256(MODEL[name].encode()).hexdigest() for name in used}
    facts = run.document["ises"]["official"]
    assert facts["model"] == {"commit": COMMIT, "extensions": ["Xa"], "sha256": hashes}
    assert (facts["instructions"][0]["file"], facts["instructions"][0]["line"]) == (
        "checkout/model/x/one.sail",
        7,
    )
    assert isecheck("report", "out/results.json", "--out", "report.html").status == 0
    assert COMMIT in (tmp_path / "report.html").read_text()

    (model / "model/core/helpers.sail").write_text(MODEL["core/helpers.sail"].replace("x + x", "x + x + 1"))
    assert isecheck(*command).statuses == {"x.first": "fail", "x.hidden": "proved", "decode": "proved"}


def test_an_extension_brings_those_that_it_enables(tmp_path, model):
    def text(*extensions):
        return "".join(sources(load_ise(taking(tmp_path, model, extensions))).copies)

    assert "x.second" not in text("Xa")
    assert "x.second" in text("xab") and "x.first" in text("xab")
    assert "unrelated" not in text("Xab")


def test_the_kernels_of_a_ratified_extension_run_on_the_official_text(tmp_path, model):
    found = implementations_for(load_ise(taking(tmp_path, model, ["Zksh"], 64)))
    assert [(one.algorithm.name, one.name) for one in found] == [("sm3", "zksh-rv64")]


@pytest.mark.parametrize(
    ("extensions", "rest", "cause"),
    [
        (["Xstat"], "", 'no extension "Xstat"; did you mean "Xstate"'),
        (["Xstate"], "", 'regs.sail:1: these extensions need the register "PC"'),
        (["Xbare"], "", '"Xbare", so it has no instruction'),
        ([], "", '"spec.extensions" is missing'),
        (["Xa"], 'builtin = "zksh"', '"spec.builtin" cannot stand beside "model"'),
    ],
)
def test_what_cannot_be_taken_is_refused(tmp_path, model, extensions, rest, cause):
    with pytest.raises(InputError, match=f"ise.toml: .*{cause}"):
        load_ise(taking(tmp_path, model, extensions, rest=rest))


@pytest.mark.parametrize(
    ("lost", "cause"), [("riscv.sail_project", "has no model/riscv.sail_project"), ("x/one.sail", "one.sail")]
)
def test_a_checkout_that_lacks_a_file_is_refused(tmp_path, model, lost, cause):
    (model / "model" / lost).unlink()
    with pytest.raises(InputError, match=cause):
        load_ise(taking(tmp_path, model, ["Xa"]))


GUARDS = st.recursive(
    st.sampled_from(["currentlyEnabled(A)", "hartSupports(B)", "xlen == 32"]),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{} & {}", "{} | {}", "({} | {})", "(not({}) | {})"]), inner, inner
    ),
    max_leaves=8,
)


@given(GUARDS, st.sets(st.sampled_from("AB")))
def test_a_guard_that_can_hold_is_never_ruled_out(guard, enabled):
    names = {"A": "A", "B": "B", **dict.fromkeys(["currentlyEnabled", "hartSupports"], enabled.__contains__)}
    python = guard.replace("&", "and").replace("|", "or")
    holds = any(eval(python, names | {"xlen": xlen}) for xlen in (32, 64))
    told = may_hold(Tokens(guard).words, enabled)
    assert told >= holds
    assert told == holds or "not" in guard


@pytest.mark.parametrize(("name", "xlen"), list(itertools.product(RATIFIED, (32, 64))))
def test_a_built_in_ise_equals_the_official_text(isecheck, tmp_path, name, xlen):
    official = taking(tmp_path, checkout("ISECHECK_SAIL_RISCV").absolute(), [name], xlen)
    run = isecheck("compare", name.lower() + ("-rv64" if xlen == 64 else ""), official, "--json")
    assert (run.status, set(run.statuses.values())) == (0, {"proved"})
    assert not any(check.get("summary") for check in run.checks), "a mnemonic differs"


@pytest.mark.parametrize("xlen", [32, 64])
@pytest.mark.parametrize(("name", "wrong"), [("Zbb", {"ctz", "ctzw"}), ("Zicond", {"czero.nez"})])
def test_a_unit_is_proved_against_the_official_text(isecheck, tmp_path, name, wrong, xlen):
    def statuses(faulty):
        rtl = (
            f"[rtl]\nsources = [{json.dumps(str(TEST_DATA / 'sail/zbb_zicond_unit.sv'))}]\n[rtl.parameters]\n"
            f"XLEN = {xlen}\nZbb = {int(name == 'Zbb')}\nZicond = {int(name != 'Zbb')}\nFaulty = {faulty}\n"
        )
        official = taking(tmp_path, checkout("ISECHECK_SAIL_RISCV").absolute(), [name], xlen, rtl)
        return isecheck("prove", official, "--json").statuses

    right = statuses(0)
    assert set(right.values()) == {"proved"}
    assert len(right) - 1 == {"Zicond": 2, "Zbb": 18 if xlen == 32 else 24}[name]
    assert statuses(1) == right | dict.fromkeys(wrong & right.keys(), "fail")


@pytest.mark.nightly
@pytest.mark.parametrize(("xlen", "count"), [(32, 8), (64, 13)])
def test_a_unit_is_proved_against_the_official_m(isecheck, tmp_path, xlen, count):
    rtl = f"[rtl]\nsources = [{json.dumps(str(TEST_DATA / 'sail/m_unit.sv'))}]\nparameters.XLEN = {xlen}\n"
    official = taking(tmp_path, checkout("ISECHECK_SAIL_RISCV").absolute(), ["M"], xlen, rtl)
    assert list(isecheck("prove", official, "--json").statuses.values()) == ["proved"] * (count + 1)
