"""Results documents for the tests of `report`, and a reading of its page."""

import hashlib
import json
from html.parser import HTMLParser

from isecheck import __version__


def check(name="op", status="proved", stage="prove", ise="mine", **keys):
    return {"stage": stage, "name": name, "status": status, **({"ise": ise} if ise else {}), **keys}


def instruction(mnemonic="op", opcode=0x0B, file="mine.sail"):
    fields = [
        {"kind": "immediate", "name": "imm", "low": 12, "width": 20, "defined": "0..4"},
        {"kind": "register", "name": "rd", "low": 7, "width": 5},
        {"kind": "constant", "name": "", "low": 0, "width": 7, "value": opcode},
    ]
    return {
        **{"mnemonic": mnemonic, "operands": ["rd", "imm"], "fields": fields, "variants": 5},
        **{"words": [f"{opcode:08x}/0000007f"], "execute": "X(rd) = imm", "file": file, "line": 3},
    }


def described(*instructions, xlen=32, **keys):
    return {"title": "A title", "xlen": xlen, "instructions": list(instructions or [instruction()]), **keys}


def document(*checks, minute=0, rtl="module a", **keys):
    """Its stored status is a lie unless all checks pass."""
    digest = hashlib.sha256(rtl.encode()).hexdigest()
    return {
        **{
            "schema": 1,
            "status": "pass",
            "isecheck": __version__,
            "command": ["isecheck", "prove", "my ise"],
        },
        **{"started": f"2026-01-01T00:{minute:02}:00+00:00", "tools": {"yosys": "0.69"}},
        **{"inputs": {"unit.sv": digest}, "digests": {"mine/": digest}, "ises": {"mine": described()}},
        **{"checks": list(checks), **keys},
    }


def stored(folder, *documents):
    paths = [folder / f"run{index}.json" for index in range(len(documents))]
    for path, one in zip(paths, documents, strict=True):
        path.write_text(json.dumps(one))
    return paths


class Element:
    def __init__(self, tag="", attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def all(self, tag=None, **attributes):
        found = []
        for child in (child for child in self.children if isinstance(child, Element)):
            if tag in (None, child.tag) and attributes.items() <= child.attributes.items():
                found.append(child)
            found += child.all(tag, **attributes)
        return found

    def one(self, name):
        (found,) = self.all(id=name)
        return found

    @property
    def raw(self):
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw.split())

    @property
    def matrix(self):
        """From each row's name to the text of its cells, by column."""
        rows = self.one("matrix").all("tr")[1:]
        return {r.all("th")[0].text: {c.attributes["data-column"]: c.text for c in r.all("td")} for r in rows}


class _Builder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element()]

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        self.open += [] if tag == "meta" else [element]

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parsed(html):
    builder = _Builder()
    builder.feed(html)
    (root,) = builder.open
    return root
