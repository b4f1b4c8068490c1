"""Each thing that `equiv` holds a kernel to, broken in a few lines of assembly, beside right twins."""

import json
import subprocess
import sys

import pytest
from users_kernels import planted_sigmas

RARE = "is_input 0x89abcdef, 0x01234567"
FLIP_IF_77 = "addi t4, t4, -77; seqz t4, t4; xor t2, t2, t4"
# The lines, and then what the failure says. The probe's frame has 8 bytes of input, 4 unused, and ra.
WRONG = {
    "clobbers": (f"{RARE}; xor s4, s4, t6", "callee-saved register s4"),
    "reads-past": ("lw t4, 8(a0)", "reads outside its buffers"),
    "writes-past": ("sw t0, 8(a0)", "writes outside its output"),
    "reads-a-saved-register": ("lw t4, 12(sp)", "reads outside its buffers"),
    "below-sp": ("sw t0, -4(sp)", "below sp"),
    "unset-register": (FLIP_IF_77, "what t4 held on entry"),
    "no-argument": (f"mv t4, a1; {FLIP_IF_77}", "what a1 held on entry"),
    "unset-stack": (f"addi sp, sp, -16; lw t4, 0(sp); addi sp, sp, 16; {FLIP_IF_77}", "never wrote"),
    "second-call": (
        "la t4, variable; lw t5, 0(t4); sw t0, 0(t4); xor t2, t2, t5",
        "differs from the reference",
    ),
}
RIGHT = {
    "kernel": "",
    "own-frame": "addi sp, sp, -16; sw s0, 12(sp); mv s0, t2; mv t2, s0; lw s0, 12(sp); addi sp, sp, 16",
    "masked-out": "add t4, t0, t1; sub t4, t4, t0; xor t4, t4, t1; la t5, variable; add t5, t5, t4; "
    "sw t0, 4(t5); beqz t4, 1f; xor t2, t2, t0; 1:",
}
LEAKY = {
    "branch": (f"{RARE}; beqz t6, 1f; nop; nop; 1:", "a branch depends on a secret"),
    "address": ("andi t4, t0, 0x40; la t5, variable; add t5, t5, t4; lw t5, 0(t5)", "an address depends"),
    "multiply": ("mul t4, t0, t1", "reaches a multiplication"),
    "divide": ("li t4, 3; divu t4, t0, t4", "reaches a division"),
    "later": ("la t4, variable; lw t5, 0(t4); sw t0, 0(t4); beqz t5, 1f; nop; 1:", "a branch depends"),
}


@pytest.fixture(scope="module")
def checks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    planted_sigmas(folder / "mine", {name: lines for name, (lines, _) in WRONG.items()} | RIGHT)
    command = [sys.executable, "-m", "isecheck", "equiv", "sigma", "--ise", "mine", "--json"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert run.returncode == 1, run.stderr
    return {check["name"]: check for check in json.loads(run.stdout)["checks"]}


@pytest.mark.parametrize("name", WRONG)
def test_a_broken_rule_fails_for_its_reason(checks, name):
    assert checks[name]["status"] == "fail"
    assert WRONG[name][1] in checks[name]["summary"]


@pytest.mark.parametrize("name", [*RIGHT, "constant-time"])
def test_a_right_twin_is_proved_with_nothing_left_out(checks, name):
    check = checks[name]
    assert (check["status"], check.get("not_covered"), check.get("assumptions")) == ("proved", None, None)


@pytest.mark.parametrize(
    "name",
    [
        "branch",
        "multiply",
        *(pytest.param(n, marks=pytest.mark.nightly) for n in ("address", "divide", "later")),
    ],
)
def test_a_leak_fails_only_constant_time(isecheck, tmp_path, name):
    lines, reason = LEAKY[name]
    planted_sigmas(tmp_path / "mine", {"kernel": lines})
    run = isecheck("equiv", "sigma", "--ise", "mine", "--json")
    assert run.statuses == {"kernel": "proved", "constant-time": "fail"}
    assert reason in run.checks[1]["summary"]
    assert "planted.h:" in run.checks[1]["source"]
