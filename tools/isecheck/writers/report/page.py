"""The HTML page."""

import collections
import shlex
from pathlib import Path

from isecheck import __version__
from isecheck.records.check import Status
from isecheck.records.results import Results, StoredRun
from isecheck.writers.report import panels, plots
from isecheck.writers.report.benchmarks import bench_rows, studies_of
from isecheck.writers.report.caveats import caveats_of, standing_limits
from isecheck.writers.report.chain import chain_of
from isecheck.writers.report.collisions import collisions_of
from isecheck.writers.report.counterexample import compared
from isecheck.writers.report.designs import designs_of, severity
from isecheck.writers.report.geometry import short_number, shortened
from isecheck.writers.report.matrix import matrix_of, tone
from isecheck.writers.report.output import write_rendered

__all__ = ["write_report"]


def _seeds(results: Results, run: StoredRun) -> list[str]:
    seeded = [e.check for e in results.entries if e.run is run and "seed" in e.check.data]
    own = [f"run {run.about['seed']}"] if "seed" in run.about else []
    return own + list(dict.fromkeys(f"{check.stage} {check.data['seed']}" for check in seeded))


def _tools(results: Results) -> dict[str, dict[str, list[int]]]:
    """For each tool, the runs that used each version."""
    found: dict[str, dict[str, list[int]]] = {}
    for number, run in enumerate(results.runs, 1):
        own = {"isecheck": run.about["isecheck"]} if "isecheck" in run.about else {}
        for tool, version in {**own, **run.mapping("tools")}.items():
            found.setdefault(tool, {}).setdefault(version, []).append(number)
    return dict(sorted(found.items()))


def write_report(results: Results, path: Path) -> None:
    designs = designs_of(results)
    rows = bench_rows(designs)
    studies = studies_of(rows)
    counts = collections.Counter(check.status for check in results.checks)
    write_rendered(
        path,
        "page.html.j2",
        results=results,
        version=__version__,
        tally=[f"{counts[status]:,} {status}" for status in Status if counts[status]],
        failures=[entry for entry in results.entries if severity(entry.check) == 0],
        undecided=[entry for entry in results.entries if severity(entry.check) == 1],
        designs=designs,
        matrix=matrix_of(designs),
        caveats={design: caveats_of(design, results) for design in designs},
        chain_of=chain_of,
        limits=standing_limits(),
        collisions=collisions_of(designs),
        bench=rows,
        studies=studies,
        sizes=panels.cycles_against_size(studies),
        areas=panels.cycles_against_area(studies),
        short_number=short_number,
        scatter=plots.speed_against_area(rows),
        strips=plots.against_published(rows),
        runs=[(run, shlex.join(run.about.get("command", ())), _seeds(results, run)) for run in results.runs],
        tools=_tools(results),
        tone=tone,
        compared=compared,
        shortened=shortened,
    )
