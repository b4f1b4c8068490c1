"""An instruction in words, from the Sail's doc comments.

Sail's documentation bundle has the comments of function clauses only, so these are read from the snapshot.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from isecheck.backends.sail.sources import sources
from isecheck.readers.sail.tokens import without_comments
from isecheck.records.instruction import Instruction
from isecheck.records.ise import Ise

__all__ = ["DocComment", "doc_comment"]

_START = re.compile(r'"(?:\\.|[^"\\])*"|(///(?!/)[^\n]*(?:\n[ \t]*///[^\n]*)*)|//[^\n]*|/\*', re.DOTALL)
_MARK = re.compile(r"/\*|\*/")
_ATTRIBUTES = re.compile(r"(?:\s|\$\[[^\]]*\]|private\b)*")
_DEFINITION = re.compile(r"(?:function|mapping|union|enum|val|let|register|type|struct|overload|end)\b")


@dataclass(frozen=True)
class DocComment:
    """The first line is the synopsis. Paragraphs of the description are one line each."""

    synopsis: str
    description: str


def _parsed(text: str) -> DocComment:
    if all(line.lstrip().startswith("*") for line in text.split("\n")[1:] if line.strip()):
        text = re.sub(r"\n[ \t]*\*", "\n", text)
    first, *others = text.strip().split("\n")
    paragraphs = (" ".join(one.split()) for one in re.split(r"\n\s*\n", "\n".join(others)))
    return DocComment(" ".join(first.split()).removesuffix("."), "\n".join(filter(None, paragraphs)))


def _comments(text: str) -> Iterator[tuple[str, int]]:
    """The text of each doc comment, and where it ends."""
    position = 0
    while found := _START.search(text, position):
        position, depth = found.end(), int(found[0] == "/*")
        while depth and (mark := _MARK.search(text, position)):
            position, depth = mark.end(), depth + (1 if mark[0] == "/*" else -1)
        if found[1]:
            yield re.sub(r"(?m)^[ \t]*///", "", found[1]), position
        elif text.startswith("/*!", found.start()):
            yield text[found.start() + 3 : position - 2], position


@functools.lru_cache(maxsize=256)
def _documented(text: str) -> list[tuple[DocComment, int, str]]:
    """Each comment with the line and the code of the clause or mapping arm that follows it."""
    code, found = without_comments(text), []
    for comment, end in _comments(text):
        start = skipped.end() if (skipped := _ATTRIBUTES.match(code, end)) else end
        if keyword := _DEFINITION.match(code, start):
            following = _DEFINITION.search(code, keyword.end())
            stop = following.start() if following else len(code)
        else:
            stop = arm.end() if (arm := re.compile(r'[^"}]*"[^"]*"').match(code, start)) else start
        if (parsed := _parsed(comment)).synopsis:
            found.append((parsed, code.count("\n", 0, start) + 1, code[start:stop]))
    return found


def doc_comment(ise: Ise, instruction: Instruction) -> DocComment | None:
    """That of its mnemonic, or else of its execute clause, or else of its constructor's other clauses."""
    files = sources(ise)
    comments = [
        (comment, (index, line), code)
        for index, text in enumerate(files.copies)
        for comment, line, code in _documented(text)
    ]
    quoted = re.escape(f'"{instruction.mnemonic}"')
    of_mnemonic = rf"(?s)(mapping\s+clause\b|(?!{_DEFINITION.pattern})).*<->\s*{quoted}"
    place = instruction.included or (instruction.file_index, instruction.line)
    ranked = [comment for comment, _, code in comments if re.match(of_mnemonic, code)]
    ranked += [comment for comment, where, _ in comments if where == tuple(place)]
    if constructor := re.search(r"\bexecute[\s(]*([A-Za-z_][\w']*)", without_comments(instruction.sail)):
        for clause in (r"union\s+clause\s+instruction", r"mapping\s+clause\s+encdec"):
            start = rf"{clause}\s*=\s*{re.escape(constructor[1])}(?![\w'])"
            ranked += [comment for comment, _, code in comments if re.match(start, code)]
    return next(iter(ranked), None)
