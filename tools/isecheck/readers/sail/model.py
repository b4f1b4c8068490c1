"""Finds an extension's clauses in a checkout of sail-riscv, and the definitions there that they need."""

import graphlib
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from isecheck.errors import InputError, suggestion
from isecheck.readers.inputs import input_text
from isecheck.readers.sail.definitions import Definition, definitions, excerpt, needed
from isecheck.readers.sail.guards import may_hold, needs_one_of
from isecheck.readers.sail.tokens import without_comments
from isecheck.readers.text import read_text
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.records.ise import OfficialModel, SailSources
from isecheck.resources import ROOT, shown
from isecheck.runtime.disk import view

__all__ = ["configuration", "excerpts", "prelude_names", "read_model"]

_PROJECT = "riscv.sail_project"
_MAX_FILES = 2000
# What a file may define, at a glance, so that only a few need to be split into definitions.
_HEAD = re.compile(
    r"^\s*(?:private\s+)?(?:(?:enum|union)\s+(?!clause)[^{}=]*=?\s*(?:\{[^}]*|.*)"
    r"|(?:val|function|mapping|let|type|newtype|struct|bitfield|register|overload|scattered|infix\w?)\s[^(\n]*)",
    re.MULTILINE,
)
_CALLED = ("val", "function", "mapping", "overload", "function clause", "mapping clause")
_OF_INSTRUCTIONS = ("instruction", "encdec", "execute", "assembly")
_ZKN = ("Zbkb", "Zbkc", "Zbkx", "Zkne", "Zknd", "Zknh")
_ZKS = ("Zbkb", "Zbkc", "Zbkx", "Zksed", "Zksh")
# The model lacks the standard's names for these groups. Zkr and Zkt have no instructions.
_GROUPS = {"Zk": _ZKN, "Zkn": _ZKN, "Zks": _ZKS, "K": (*_ZKN, *_ZKS)}
_CONDITIONALS = ("$if", "$else", "$endif", "$define")


def prelude_names() -> set[str]:
    """Those that every specification has."""
    texts = (
        path.read_text() for path in (ROOT / "specs" / "prelude").glob("*.sail") if path.stem != "library"
    )
    return {name for text in texts for one in definitions(text) for name in one.names}


def _guard(clause: Definition) -> Sequence[str]:
    """Of an encdec clause. It is empty, and so true, unless it follows the last word "when"."""
    starts = [at + 1 for at, word in enumerate(clause.words) if word == "when"]
    guard = clause.words[starts[-1] :] if starts else ()
    return next((guard[: guard.index(arrow)] for arrow in ("<->", "=>") if arrow in guard), guard)


def _uses(one: Definition) -> Iterator[str]:
    """A call has a bracket before its name. A variable of its own hides a global, such as the register x1."""
    words = ["", *one.words, ""]
    has_pattern = one.kind.startswith("function") or one.kind == "mapping clause"
    head = words.index("<->" if "<->" in words else "=") if has_pattern and "=" in words else 0
    triples = list(enumerate(zip(words, words[1:], words[2:], strict=False), 1))
    own = {
        word
        for at, (before, word, after) in triples
        if at > 2
        and (before in ("let", "var") or after == "from" or (at < head and before in "(," and after in ",):"))
        and word[0].islower()
    }
    for _, (_, word, after) in triples:
        if after == "(" or one.kind == "overload" or not word[0].isalpha():
            yield "(" + re.sub("_(forwards|backwards)(_matches)?$", "", word)
        if word not in own:
            yield word
    yield f"({one.name}"


class _Model:
    def __init__(self, texts: Mapping[Path, str]) -> None:
        self.texts, self._ours = texts, prelude_names()
        self.homes: dict[Definition, Path] = {}
        self._heads = {
            path: set(re.findall(r"\w+|[^\w\s\",(){}]\S*", " ".join(_HEAD.findall(text))))
            for path, text in texts.items()
        }

    def _definitions(self, path: Path) -> Sequence[Definition]:
        found = definitions(self.texts[path])
        if not found:
            raise InputError(f"{shown(path)}: isecheck cannot split this file of the model into definitions")
        self.homes |= dict.fromkeys(found, path)
        return found

    def _mentioning(self, names: Collection[str]) -> list[Definition]:
        """The definitions of the files that have clauses of instructions, and any of these names."""
        pattern = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
        paths = [
            p
            for p, text in self.texts.items()
            if names
            and re.search(r"clause\s+(encdec|execute|assembly|instruction)\b", text)
            and pattern.search(text)
        ]
        return [one for path in paths for one in self._definitions(path)]

    def _providers(self, use: str) -> Iterator[Definition]:
        name = use.removeprefix("(") if len(use) > 1 else use
        if name in self._ours:
            return
        for path in (path for path, heads in self._heads.items() if name in heads):
            for one in self._definitions(path):
                # The prelude has its own overloads of the operators.
                is_ours = one.name in self._ours or (one.kind == "overload" and one.is_operator)
                if name in one.names and not is_ours and (one.kind not in _CALLED or use != name):
                    yield one

    def encdecs(self, enabled: Collection[str]) -> list[Definition]:
        """A clause that is lost would let a unit pass without it, so Sail gets all that are in doubt."""
        clauses = (
            one for one in self._mentioning(enabled) if (one.kind, one.name) == ("mapping clause", "encdec")
        )
        return [one for one in clauses if may_hold(_guard(one), enabled)]

    def select(self, enabled: Collection[str]) -> set[Definition]:
        """Every clause of each constructor that these extensions decode, and what those need."""
        encdecs = self.encdecs(enabled)
        applied = {
            word
            for one in encdecs
            for word, after in zip(one.words, one.words[1:], strict=False)
            if after == "(" and word[0].isupper()
        }
        nearby = [
            one
            for one in self._mentioning(applied)
            if one.kind.endswith(" clause") and one.name in _OF_INSTRUCTIONS
        ]
        constructors = {one.members[0] for one in nearby if one.name == "instruction"}
        chosen = constructors & applied
        roots = [one for one in nearby if next((w for w in one.words if w in constructors), None) in chosen]
        kept = needed([*roots, *encdecs], self._providers, _uses)
        if registers := [one for one in kept if one.kind == "register"]:
            one = min(registers, key=lambda one: one.name)
            raise InputError(
                f'{shown(self.homes[one])}:{one.line}: these extensions need the register "{one.name}", '
                "which is state of the hart; isecheck takes only instructions that compute rd from operands"
            )
        return kept

    def in_order(self, kept: Collection[Definition]) -> tuple[tuple[Path, ...], tuple[Path, ...]]:
        """The files without clauses of instructions, each after those that it needs, and then the others."""
        with_clauses = {self.homes[one] for one in kept if one.name in _OF_INSTRUCTIONS}
        needs: dict[Path, list[Path]] = {
            path: [] for path in self.texts if path in {self.homes[one] for one in kept} - with_clauses
        }
        for one in sorted((one for one in kept if self.homes[one] in needs), key=lambda one: one.start):
            homes = {self.homes[other] for use in _uses(one) for other in self._providers(use)}
            needs[self.homes[one]] += [path for path in needs if path in homes and path != self.homes[one]]
        try:
            types = tuple(
                graphlib.TopologicalSorter({p: sorted(before) for p, before in needs.items()}).static_order()
            )
        except graphlib.CycleError as error:
            raise InputError(
                f"these files of the model need each other: {', '.join(map(shown, error.args[1]))}"
            ) from None
        return types, tuple(path for path in self.texts if path in with_clauses)


def _commit(checkout: Path) -> str | None:
    """None for a copy that is not under git."""
    git = checkout / ".git"
    try:
        if git.is_file():
            git = checkout / git.read_text().removeprefix("gitdir:").strip()
        head = (git / "HEAD").read_text().removeprefix("ref:").strip()
        if (git / "commondir").exists():
            git /= (git / "commondir").read_text().strip()
        if head.startswith("refs/") and (git / head).exists():
            head = (git / head).read_text().strip()
        elif head.startswith("refs/"):
            packed = (line.split() for line in (git / "packed-refs").read_text().splitlines())
            head = next((line[0] for line in packed if line[1:] == [head]), "")
    except (OSError, ValueError):
        return None
    return head if re.fullmatch("[0-9a-f]{40,64}", head) else None


def _enabled(texts: Mapping[Path, str], named: Collection[str]) -> tuple[str, ...]:
    """With those that the model enables along with them, as it does Zbb with B."""
    clause = r"function\s+clause\s+currentlyEnabled\s*\(\s*\w+\s*\)\s*=.*(?:\n[ \t]+\S.*)*"
    rules = [
        one.words
        for text in texts.values()
        for found in re.findall(clause, text)
        for one in definitions(found)[:1]
    ]
    enabled = set(named)
    while more := {words[4] for words in rules if needs_one_of(words[7:], enabled)} - enabled:
        enabled |= more
    return tuple(sorted(enabled))


def read_model(checkout: Path, extensions: Sequence[str]) -> SailSources:
    """The files that these extensions need. Raises InputError without the manifest's place."""
    project = next(
        (p for p in (checkout / "model" / _PROJECT, checkout / _PROJECT) if view.current().is_file(p)), None
    )
    if project is None:
        raise InputError(
            f"{shown(checkout)} has no model/{_PROJECT}; name a checkout of sail-riscv that has one"
        )
    names = dict.fromkeys(
        re.findall(r"[\w./-]+\.sail\b", without_comments(input_text(project, MAX_SOURCE_BYTES)))
    )
    if len(names) > _MAX_FILES:
        raise InputError(f"{shown(project)} lists more than the limit of {_MAX_FILES} files")
    texts = {project.parent / name: read_text(project.parent / name, MAX_SOURCE_BYTES) for name in names}
    known = [
        name
        for text in texts.values()
        for name in re.findall(r"enum\s+clause\s+extension\s*=\s*Ext_(\w+)", text)
    ]
    model = _Model(texts)
    members = [one for name in extensions for one in _GROUPS.get(name.capitalize(), [name.capitalize()])]
    for name in members:
        if name not in known:
            raise InputError(f'the model has no extension "{name}"{suggestion(name, [*known, *_GROUPS])}')
        if not model.encdecs(_enabled(texts, [f"Ext_{name}"])):
            raise InputError(
                f'no encdec clause of the model is enabled by "{name}", so it has no instruction'
            )
    enabled = _enabled(texts, [f"Ext_{name}" for name in members])
    commit = _commit(project.parent.parent)
    return SailSources(
        *model.in_order(model.select(enabled)),
        model=OfficialModel(project, tuple(extensions), enabled, commit),
    )


def excerpts(texts: Mapping[Path, str], official: OfficialModel) -> list[str]:
    """Of each file, the definitions that the extensions need, unedited and on their own lines."""
    kept = _Model(texts).select(official.enabled)
    return [
        excerpt(text, kept | {one for one in definitions(text) if one.name.startswith(_CONDITIONALS)})
        for text in texts.values()
    ]


def configuration(copies: Sequence[str], official: OfficialModel) -> str:
    """Stands for the model's configuration and for misa: a hart has just the named extensions."""
    names = sorted({name for text in copies for name in re.findall(r"\bExt_\w+", text)})
    return "".join(
        f"enum clause extension = {name}\n"
        + "".join(
            f"function clause {asks}({name}) = {str(name in official.enabled).lower()}\n"
            for asks in ("hartSupports", "currentlyEnabled")
        )
        for name in names
    )
