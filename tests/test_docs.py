"""The manual's links lead somewhere, and its commands are ones that isecheck takes."""

import re
import shlex

import pytest
from folders import REPOSITORY

from isecheck.cli.main import parse

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def dead_links(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\(([^)\s]+)\)", FENCED.sub("", page.read_text()))
    return [link for link in links if not leads_somewhere(link)]


def commands(page):
    blocks = "\n".join(FENCED.findall(page.read_text()))
    lines = re.findall(r"^(?:\$ )?isecheck ([^&\n]*)", blocks, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


@each_page
def test_links_lead_somewhere(page):
    assert dead_links(page) == []


def test_a_dead_link_is_found(tmp_path):
    (page := tmp_path / "page.md").write_text("# A `b`, c\n[x](#a-b-c) [y](page.md#d) [z](gone.md)\n")
    assert dead_links(page) == ["page.md#d", "gone.md"]


def test_the_readme_names_every_page():
    named = set(re.findall(r"\]\((docs/[\w/-]+\.md)", PAGES[0].read_text()))
    assert named == {str(page.relative_to(REPOSITORY)) for page in PAGES[1:]}


def test_the_code_names_only_pages_that_exist():
    sources = (REPOSITORY / "tools").rglob("*.py")
    named = {name for source in sources for name in re.findall(r"docs/[\w/-]+\.md", source.read_text())}
    assert named and [name for name in named if not (REPOSITORY / name).exists()] == []


def test_every_command_parses():
    listed = [command for page in PAGES for command in commands(page)]
    assert len(listed) > 50
    for command in listed:
        assert parse(command).argv == command
