"""What a long run shows. The clock is the test's own, so nothing here is timed."""

import io
import json
import sys
import threading
from dataclasses import dataclass

import pytest

from isecheck.cli import main
from isecheck.cli.commands.checks import prove
from isecheck.records.check import Check, Status
from isecheck.runtime import cache, progress
from isecheck.runtime.jobs import Job


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Terminal(io.StringIO):
    def isatty(self):
        return True

    def screen(self):
        """The lines as they look, once each erased one is gone."""
        text = self.getvalue().replace("\x1b[?7l", "").replace("\x1b[?7h", "")
        return [line.rpartition("\r\x1b[K")[2] for line in text.split("\n")]


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    return Clock()


@pytest.mark.parametrize("stream", [io.StringIO, Terminal])
def test_a_quick_run_shows_nothing(clock, stream):
    display = progress.Display("list", output := stream(), clock)
    clock.now = 1.5
    display.tick()
    display.erase()
    assert output.getvalue() == ""


@pytest.mark.parametrize(("stream", "term"), [(io.StringIO, "xterm"), (Terminal, "dumb")])
def test_a_log_gets_a_plain_line_within_every_ten_seconds(clock, monkeypatch, stream, term):
    monkeypatch.setenv("TERM", term)
    display = progress.Display("show", log := stream(), clock)
    for clock.now in range(25):
        display.tick()
    assert log.getvalue() == "".join(f"isecheck: 0:00:{n:02} so far; running show\n" for n in (8, 16, 24))


def test_a_terminal_keeps_other_output_whole_and_is_left_clean(clock, monkeypatch):
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setattr(sys, "stderr", terminal)
    with progress.shown("prove", clock) as display, progress.doing("my\x1b[2J\nise"):
        clock.now = 3661
        display.tick()
        print("half a", end="")
        display.tick()
        print(" line")
        display.tick()
        progress.note("a note")
        display.tick()
        assert terminal.screen()[-1] == "isecheck: 1:01:01 so far; my?[2J?ise"
    assert terminal.screen() == ["half a line", "isecheck: a note", ""]


class Log(io.StringIO):
    def __init__(self):
        super().__init__()
        self.has_line = threading.Event()

    def flush(self):
        self.has_line.set()


@dataclass(frozen=True)
class Building(Job):
    fill: object

    def expected_checks(self):
        return [Check("prove", "slow", "toy")]

    def run(self, settings):
        cache.build("sail-verilog", "key", self.fill)
        return [check.verdict(Status.PROVED) for check in self.expected_checks()]


@dataclass(frozen=True)
class Quick(Building):
    def run(self, settings):
        return [Check("prove", "quick", "toy", status=Status.PROVED), Building(self.fill)]


def test_a_command_names_its_job_and_build_and_keeps_its_json_clean(clock, monkeypatch, tmp_path, capsys):
    log, shown = Log(), progress.shown

    def fill(entry):
        clock.now = 9
        assert log.has_line.wait(30)

    def run(arguments):
        return prove.exit_status(prove.run_checks([Quick(fill)], arguments))

    monkeypatch.setenv("ISECHECK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "stderr", log)
    monkeypatch.setattr(progress, "shown", lambda command: shown(command, clock))
    monkeypatch.setattr(prove, "run", run)
    monkeypatch.setattr(main.signal, "signal", lambda number, handler: None)
    assert main.main(["prove", "--json", "--out", str(tmp_path / "out")]) == 0
    assert (
        log.getvalue() == "isecheck: 0:00:09 so far; 1 check done; toy prove slow (building sail-verilog)\n"
    )
    assert [check["name"] for check in json.loads(capsys.readouterr().out)["checks"]] == ["quick", "slow"]
