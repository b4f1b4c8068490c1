"""A large report on a phone, in the dark, under the keyboard and on paper."""

import pytest
from browser import browser_page, measured
from stored_results import check, described, document, instruction, stored

from isecheck.readers.results import read_results
from isecheck.writers.report import write_report

# A4, less the page's margins.
PAPER_WIDTH = 680
WAIVER = {"finding": "funct3 is ignored", "reason": "the compiler never emits it"}
FIGURES = {"base_cycles": 123456789, "ise_cycles": 23456789, "published_ise_cycles": 34567890, "luts": 12345}
FIGURES |= dict.fromkeys(("base_instructions", "ise_instructions", "published_base_cycles"), 123456789)
FIGURES |= {"base_bytes": 123456, "ise_bytes": 23456, "work": "encrypt-128", "implementation": "fixsliced"}


@pytest.fixture(scope="module")
def page():
    with browser_page() as opened:
        yield opened


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder, names = tmp_path_factory.mktemp("large"), [f"crisax-procedure-{n}" for n in range(36)]
    wide = {"expected": "0x" + "ab" * 8, "actual": "0x" + "ac" * 8}
    checks = [
        check(),
        check("decode", "pass", assumptions=["waived: {finding}, because {reason}".format(**WAIVER)]),
        check("rocket", "bounded", core="rocket", depth=17),
        check("constant-time", "skipped", "fuzz", algorithm="cipher", summary="it looks up tables"),
        check(status="fail", ise=names[0], counterexample=wide),
        check(status="timeout", ise=names[1], summary="no answer"),
        check(status="pass", stage="replay", ise=names[2], cases=5),
        *(
            check("encrypt-128", "pass", "bench", name, algorithm="photon-beetle", **FIGURES)
            for name in names
        ),
    ]
    ises = {name: described(instruction(name), sail={"a.sail": "// " + "wide " * 60}) for name in names}
    run = document(*checks, ises={"mine": described(waivers=[WAIVER]), **ises})
    write_report(read_results(stored(folder, run)), folder / "report.html")
    return folder / "report.html"


def test_one_place_has_the_waiver_the_bound_and_the_skip(page, report):
    measured(page, report, 360, unfolded=False)
    page.locator("#matrix").get_by_role("link", name="mine", exact=True).click()
    rows = [" ".join(text.split()) for text in page.locator(":target tr").all_inner_texts()]
    assert "waived funct3 is ignored, because the compiler never emits it prove" in rows
    assert "bounded to depth 17, and not proved prove in rocket" in rows
    assert "skipped it looks up tables fuzz cipher constant-time" in rows
    assert page.locator(":target .chain li").count() == 4
    assert "no answer" not in page.locator(":target").inner_text()


def test_a_phone_does_not_scroll_sideways(page, report):
    seen = measured(page, report, 360)
    assert (seen["overflow"], seen["deadLinks"]) == (0, [])
    # Only figures have frames of their own to scroll in.
    assert page.evaluate(
        "[...document.querySelectorAll('header *, #caveats *')].every(e => e.scrollWidth <= 360)"
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_stands_out(page, report, scheme):
    seen = measured(page, report, 1280, scheme=scheme)
    assert (seen["brightness"] < 0.1, seen["faint"]) == (scheme == "dark", [])


def test_print_is_light_and_has_nothing_folded_or_cut_off(page, report):
    assert measured(page, report, PAPER_WIDTH, unfolded=False)["hidden"]
    assert measured(page, report, PAPER_WIDTH)["cutOff"]
    seen = measured(page, report, PAPER_WIDTH, unfolded=False, media="print", scheme="dark")
    assert (seen["overflow"], seen["hidden"], seen["cutOff"], seen["brightness"]) == (0, [], [], 1)


def test_the_keyboard_follows_links_unfolds_and_scrolls(page, report):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
                return
        pytest.fail(f"Tab does not reach {selector}")

    measured(page, report, 360, unfolded=False)
    tab_to("nav a[href='#performance']")
    page.keyboard.press("Enter")
    tab_to("#performance summary")
    page.keyboard.press("Enter")
    tab_to("#performance details[open] .scroll")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    assert page.locator(".scroll:not([tabindex='0'][aria-label])").count() == 0
