"""The report's figures of `bench`."""

import pytest
from stored_results import check, document
from test_report_page import page as page

from isecheck.errors import InputError
from isecheck.readers.results import read_results
from isecheck.writers.bench import bench_tables


def row(ise, name="encrypt-128", status="pass", **keys):
    return check(name, status, "bench", ise, algorithm="cipher", work="encrypt-128", **keys)


def software(name, cycles, **keys):
    return row(name, base_implementation=name, base_cycles=cycles, base_bytes=900, **keys)


def titles(element):
    return sorted(title.text for title in element.all("title"))


MINE = row("mine", base_cycles=1000, base_bytes=700, ise_cycles=100, ise_bytes=300, luts=40, total_luts=50)


def test_the_fastest_baseline_is_that_of_all_runs_under_the_same_conditions(page):
    unlike = [
        software("cold", 101, cache="cold"),
        software("small", 102, icache_kib=4),
        software("elsewhere", 103, host="ibex"),
        software("masked", 104, protection="masked"),
        software("wrong", 105, status="fail"),
    ]
    later = document(software("<i>quick</i>", 250, compiler="gcc", level="O3"), *unlike, minute=1)
    (cells,) = [tr.all("td") for tr in page(document(MINE), later).one("against-fastest").all("tr")[1:]]
    assert [cell.text for cell in cells[2:8]] == [
        *("100", "10.00\u00d7", "2.50\u00d7", "<i>quick</i> gcc -O3 zbk", "250", "50")
    ]


def test_cycles_are_plotted_against_code_size_for_every_build(page):
    small = row("mine", "encrypt-128 [Os]", level="Os", ise_cycles=200, ise_bytes=150)
    plot = page(document(MINE, small)).one("cycles-against-size")
    assert titles(plot) == [
        "base [clang -O2 zbk]: 1,000 cycles in 700 bytes",
        "mine [clang -O2 zbk]: 100 cycles in 300 bytes",
        "mine [clang -Os zbk]: 200 cycles in 150 bytes",
    ]
    base, fast, smallest = sorted(plot.all("circle"), key=lambda circle: circle.text)
    across, down = ([float(one.attributes[key]) for one in (base, fast, smallest)] for key in ("cx", "cy"))
    assert across[0] > across[1] > across[2]
    assert down[0] < down[2] < down[1]


def test_cycles_stand_beside_the_area_of_all_an_implementations_units(page, tmp_path):
    units = {"total_luts": 5000, "total_flip_flops": 512, "area_units": ["big", "helper"]}
    checks = [row("big", ise_cycles=20, luts=4000, **units), MINE | {"area_units": ["mine"]}]
    assert titles(page(document(*checks)).one("cycles-against-area")) == [
        "big: 20 cycles for 5,000 LUTs and 512 flip-flops",
        "mine: 100 cycles for 50 LUTs and 0 flip-flops",
    ]
    tables = bench_tables(read_results([tmp_path / "run0.json"]).checks)
    assert [line.split()[2:] for line in tables.splitlines()[-2:]] == [
        ["50", "-", "100", "-", "mine"],
        ["5000", "512", "20", "-", "big", "+", "helper"],
    ]


def test_damaged_baselines_are_refused(page):
    with pytest.raises(InputError, match=r"baselines\[0\].cycles must be a whole number"):
        page(document(MINE | {"baselines": [{"implementation": "a", "settings": "b", "cycles": "many"}]}))
